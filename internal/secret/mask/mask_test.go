package mask

import (
	"bytes"
	"encoding/base64"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
)

func document(t *testing.T, text string) []byte {
	t.Helper()
	data, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestInlineSecretsAreHiddenAndTheirChangesShow(t *testing.T) {
	for _, text := range []string{
		`spec: {server: {env: [{name: ANYTHING, value: CANARY}]}}`,
		`env: [{name: ARGOCD_AUTH_TOKEN, value: CANARY}]`,
		`env: [{name: A, value: $aCANARY}]`,
		`env: [{name: REDIS_AUTH, value: CANARY}]`,
		`env: [{name: ARGOCD_ENV_DB, value: CANARY}]`,
		`env: [{name: HTTPS_PROXY, value: "http://me:CANARY@proxy:3128"}]`,
		`env: {HTTPS_PROXY: "http://me:CANARY@proxy:3128"}`,
		`sso: {dex: {config: "connectors:\n- type: ldap\n  config:\n    odd: CANARY\n"}}`,
		`sso: {dex: {config: "# was CANARY\nconnectors: []\n"}}`,
		`sso: {dex: {config: "name: x # CANARY"}}`,
		`sso: {dex: {config: '{"connectors": [{"config": {"odd": "CANARY"}}]}'}}`,
		`oidcConfig: "name: x\r\nclientSecret: |\r\n  name: CANARY\r\n"`,
		`data: {oidc.config: "clientSecret:\n  CANARY"}`,
		`extraConfig: {dex.config: "bindPW: CANARY"}`,
		`extraConfig: {webhook.github.secret: CANARY}`,
		`extraConfig: {repositories: "- url: x\n  password: CANARY two"}`,
		`extraConfig: {help.chatUrl: "https://chat/x?token=CANARY&a=b"}`,
		`services: {service.slack: "token: CANARY"}`,
		`services: {service.webhook.x: "headers:\n- name: Authorization\n  value: Bearer CANARYCANARY"}`,
		`route: {tls: {key: CANARY}}`,
		`route: {tls: {certificate: "a\n-----BEGIN PRIVATE KEY-----\nCANARY"}}`,
		`env: [{name: HELM_REGISTRY_KEY, value: CANARY}]`,
		`env: [{name: REDIS_PASS, value: CANARY}]`,
		`env: [{name: ARGOCD_PIN, value: CANARY}]`,
		`env: [{name: ARGOCD_OPTS, value: CANARY}]`,
		`env: [{name: REDIS_PASSWORD_OLD, value: CANARY}]`,
		`env: [{name: ARGOCD_TOKEN_2, value: CANARY}]`,
		`tolerations: [{value: "https://me:CANARY@host"}]`,
		`data: {oidc.config: "odd: CANARY"}`,
		`oidcConfig: "odd: CANARY"`,
		`oidcConfig: "name: {odd: CANARY}"`,
		`oidcConfig: "name: x\nCANARY"`,
		`oidcConfig: "issuer: https://me:CANARY@host"`,
		`extraConfig: {dex.config: "odd: CANARY"}`,
		`script: 'curl -H "X: Bearer CANARYCANARY"'`,
		`script: 'post {"password": "CANARY two"}'`,
		`patch: [{op: add, path: /metadata/annotations/example.com~1dex.config, value: "odd: CANARY"}]`,
		`x: "a\n-----BEGIN EC PRIVATE KEY-----\nCANARY\n-----END EC PRIVATE KEY-----\n"`,
		`args: [--redis-password, CANARY]`,
		`args: [--redis-password=CANARY]`,
		`command: [sh, -c, "login --password CANARY"]`,
		`args: [--unheard-of, CANARY]`,
		`args: [--insecure, CANARY]`,
		`args: [-pCANARY]`,
		`annotations: {nginx.org/server-snippets: "odd CANARY;"}`,
		`annotations: {a: 'proxy_set_header X-Api-Key "CANARY";'}`,
		`annotations: {a: '{"config": "{\"password\":\"CANARY two\",\"a\":1}"}'}`,
		`annotations: {a: '{\\\"bearerToken\\\": \\\"CANARY\\\"}'}`,
		`check: "local token = [[CANARY]]"`,
		`check: "local token = [==[\nCANARY\n]==]"`,
		`check: 'h["token"] = "CANARY"'`,
		`extraConfig: {help.chatUrl: "https://bot:CANARY/b@c@chat"}`,
		`extraCommandArgs: [--otlp-headers=a=CANARY]`,
		`extraCommandArgs: [--redis, "me:CANARY@redis"]`,
		`env: [{name: ARGOCD_GITHUB_PAT, value: CANARY}]`,
		`env: [{name: HTTPS_PROXY, value: "me:a/b@CANARY@proxy"}]`,
		`env: [{name: EXTENSION_URL, value: "https://host/a.tar?sig=CANARY"}]`,
		`env: [{name: A, value: "$(CANARY and more)"}]`,
		`services: {service.pagerdutyv2: "serviceKeys:\n  shop: CANARY"}`,
		`extraConfig: {unheard.of: CANARY}`,
		`cmdParams: {otlp.headers: a=CANARY}`,
		`overrides: [{patch: "spec:\n  env:\n  - name: A\n    value: CANARY"}]`,
		`overrides: [{patch: {env: [{name: A, value: CANARY}]}}]`,
		`patch: [{op: add, path: /spec/env/0/value, value: CANARY}]`,
		`patch: [{op: add, path: /data/dex.config, value: "odd: CANARY"}]`,
		`patch: [{op: add, path: /spec/env/-, value: {name: A, value: CANARY}}]`,
	} {
		before, after := document(t, text), document(t, strings.ReplaceAll(text, "CANARY", "CANARY2"))
		changes := Diff("ArgoCD", before, after, false)
		shown := quickjson.Marshal(changes)
		if len(changes) != 1 || bytes.Contains(shown, []byte("CANARY")) || !Masked(shown) {
			t.Errorf("%s: %s", text, shown)
		}
		if shown = quickjson.Marshal(Diff("ArgoCD", before, after, true)); !bytes.Contains(shown, []byte("CANARY2")) {
			t.Errorf("%s: unmasked: %s", text, shown)
		}
	}
}

func TestHarmlessValuesKeepTheirBytes(t *testing.T) {
	for _, text := range []string{
		`env: [{name: ARGOCD_LOG_LEVEL, value: debug}, {name: WORKERS, value: "4"}, {name: A, valueFrom: {secretKeyRef: {name: a, key: b}}}]`,
		`oidcConfig: "name: Okta\nissuer: https://okta\nclientSecret: $oidc.okta.secret\nrequestedScopes:\n- openid\n"`,
		`tolerations: [{key: a, value: b}]`,
		`annotations: {argolog/token: abc}`,
		`args: [--use-token, --verbose, --loglevel, debug, --repo-server=repo:8081]`,
		`url: "oci://registry:5000/chart@sha256:12345a"`,
		`image: "redis:8@sha256:12345a"`,
		`message: "spec.repositoryCredentials: has no effect; spec.repositoryCredentials: has no effect"`,
		`volumes: [{name: a, secret: {secretName: b}}]`,
		`{kind: Secret, data: {admin.password: aGlkZGVuOjAw}}`,
		`rbac: {policy: "p, role:a, applications, get, */*, allow\ng, me@example.com, role:a"}`,
	} {
		if in := document(t, text); !bytes.Equal(New().Document(in), in) {
			t.Errorf("%s became %s", text, New().Document(in))
		}
	}
}

func TestTextThatIsNotJSONIsDropped(t *testing.T) {
	if masked := New().Document([]byte(`{"password": "CANARY`)); masked != nil {
		t.Errorf("got %s", masked)
	}
}

func TestALongNumberInAVariableIsHidden(t *testing.T) {
	if masked := New().Document(document(t, `env: [{name: CODE, value: "4711"}]`)); !Masked(masked) {
		t.Errorf("got %s", masked)
	}
}

func TestADiffOfASecretShowsNoFingerprintOrCredential(t *testing.T) {
	for _, value := range []string{FingerprintPrefix + "CANARY", "https://me:CANARY@cluster"} {
		encoded := base64.StdEncoding.EncodeToString([]byte(value))
		changes := Diff(kinds.Secret, document(t, `{kind: Secret, data: {server: YQ==}}`),
			document(t, `{kind: Secret, data: {server: `+encoded+`}}`), false)
		shown := quickjson.Marshal(changes)
		if !Masked(shown) || bytes.Contains(shown, []byte("CANARY")) {
			t.Errorf("%s: %s", value, shown)
		}
	}
}

// The audit stream masks each change of a policy, and leaves gaps if that is slow. Each pattern that is tried allocates.
func TestTheLinesOfAPolicyMeetNoPattern(t *testing.T) {
	const lines = 2000
	policy, masker := strings.Repeat("p, role:shop, applications, get, shop/*, allow\n", lines), New()
	if allocations := testing.AllocsPerRun(1, func() { masker.Text(policy) }); allocations > lines/10 {
		t.Errorf("%d lines took %.0f allocations", lines, allocations)
	}
}
