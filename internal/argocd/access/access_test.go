package access_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/access"
	"github.com/argolog/argolog/internal/argocd/effective"
)

// state reads the short form that the cases use. An empty text is no Argo CD at all.
func state(t *testing.T, text string) access.State {
	t.Helper()
	var s struct {
		Config, RBAC, Params map[string]string
		Policy               string
		Args                 []string
		Env                  []corev1.EnvVar
		TokenHours           map[string]int
	}
	if err := yaml.UnmarshalStrict([]byte(text), &s); err != nil {
		t.Fatal(err)
	}
	configMap := func(name string, data map[string]string, more ...string) metav1.Object {
		cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: map[string]string{more[0]: more[1]}}
		maps.Copy(cm.Data, data)
		return cm
	}
	server := &appsv1.Deployment{}
	server.Spec.Template.Spec.Containers = []corev1.Container{
		{Name: argocd.Server, Command: append([]string{argocd.Server}, s.Args...), Env: s.Env},
	}
	objects := []metav1.Object{
		server, configMap(argocd.SettingsConfigMap, s.Config, "url", ""), configMap(argocd.ParamsConfigMap, s.Params, "other", ""),
		configMap(argocd.RBACConfigMap, s.RBAC, "policy.csv", strings.ReplaceAll(s.Policy, "; ", "\n")),
	}
	if text == "" {
		objects = nil
	}
	tokens := map[string]time.Duration{}
	for name, hours := range s.TokenHours {
		tokens[name] = time.Duration(hours) * time.Hour
	}
	return access.State{Instance: effective.Read(objects, argocd.Version{}), Tokens: tokens}
}

func sentences(changes []access.Change, granted bool) (all []string) {
	for _, change := range changes {
		for _, clause := range change.Clauses {
			if change.Granted == granted {
				all = append(all, change.Subject+" "+clause)
			}
		}
	}
	return all
}

const (
	github    = `{config: {dex.config: "connectors: [{type: github, id: gh, name: %s, config: {clientID: a, orgs: [%s]}}]"}}`
	authParam = `env: [{name: ARGOCD_SERVER_DISABLE_AUTH, ` +
		`valueFrom: {configMapKeyRef: {name: argocd-cmd-params-cm, key: server.disable.auth}}}]`
	withToken = `{config: {accounts.ci: apiKey}, tokenHours: {ci: %d}}`
)

// Each step is a grant with that sentence. Taken backwards it is no grant, and it revokes something.
func TestStepsThatOnlyWiden(t *testing.T) {
	for _, step := range []struct{ from, to, says string }{
		{`{}`, `{args: [--disable-auth]}`, "anyone can now do everything"},
		{`{args: [--disable-auth=false]}`, `{env: [{name: ARGOCD_SERVER_DISABLE_AUTH, value: "TRUE"}]}`, "anyone can now do everything"},
		{`{` + authParam + `}`, `{params: {server.disable.auth: "true"}, ` + authParam + `}`, "anyone can now do everything"},
		{`{}`, `{env: [{name: ARGOCD_SERVER_DISABLE_AUTH, valueFrom: {secretKeyRef: {name: a, key: b}}}]}`, "if a Secret or ConfigMap sets"},
		{`{}`, `{config: {users.anonymous.enabled: "true"}}`, "anyone can now use the default role"},
		{`{config: {admin.enabled: "false"}}`, `{}`, "user admin can now log in"},
		{`{}`, `{config: {accounts.admin: apiKey}}`, "user admin can now use API tokens"},
		{`{config: {accounts.ci: login, accounts.ci.enabled: "false"}}`, `{config: {accounts.ci: login}}`, "user ci can now log in"},
		{fmt.Sprintf(withToken, 1), fmt.Sprintf(withToken, 48), ""},
		{fmt.Sprintf(withToken, 48), fmt.Sprintf(withToken, 0), ""},
		{`{}`, `{config: {users.session.duration: 7d}}`, ""},
		{`{}`, `{config: {exec.enabled: "true"}}`, "open a terminal"},
		{`{}`, `{rbac: {scopes: "[groups, email]"}}`, "the claim email"},
		{`{}`, `{config: {oidc.config: "{issuer: 'https://id.example.com', clientID: cd}"}}`, "users of https://id.example.com can now log in"},
		{fmt.Sprintf(github, "A", "{name: shop}"), fmt.Sprintf(github, "B", "{name: shop}, {name: lab}"), "if they belong to lab"},
		{fmt.Sprintf(github, "A", "{name: shop}"), fmt.Sprintf(github, "A", ""), ""},
		{`{args: [--application-namespaces, team-a]}`, `{args: [--application-namespaces, "team-*"]}`, ""},
		{`{}`, `{policy: "g, ops, role:admin"}`,
			"group ops can now create, get, override, sync, update and delete applications in every project"},
		{`{policy: "g, ada@example.com, role:a; g, role:a, role:b"}`,
			`{policy: "g, ada@example.com, role:a; g, role:a, role:b; p, role:b, applications, delete, shop/*, allow"}`,
			"user ada@example.com can now delete applications in the project shop"},
		{`{policy: "p, role:a, applications, get, shop/*, allow"}`, `{policy: "p, role:a, applications, *, */*, allow"}`, ""},
		{`{rbac: {policy.default: "role:readonly"}}`, `{rbac: {policy.default: "role:admin"}}`, "every user can now create, override"},
		{`{}`, `{rbac: {policy.extra.csv: "g, guests, role:readonly"}}`, "group guests can now get applications"},
		{`{policy: "g, ops, role:admin; p, ops, clusters, delete, *, deny"}`,
			`{policy: "g, ops, role:admin"}`, "group ops can now delete clusters"},
	} {
		from, to := state(t, step.from), state(t, step.to)
		gains := sentences(access.Compare(from, to), true)
		if len(gains) == 0 || !strings.Contains(strings.Join(gains, "\n"), step.says) {
			t.Errorf("from %s to %s: the gains %q lack %q", step.from, step.to, gains, step.says)
		}
		back := access.Compare(to, from)
		if len(sentences(back, true)) > 0 || len(sentences(back, false)) == 0 {
			t.Errorf("from %s to %s: want only losses, got %v", step.to, step.from, back)
		}
	}
}

func TestStepsThatGrantBothWays(t *testing.T) {
	for from, to := range map[string]string{
		`{}`: `{rbac: {policy.matchMode: regex}}`,
		`{config: {oidc.config: "{issuer: 'https://a.example.com'}"}}`: `{config: {oidc.config: "{issuer: 'https://b.example.com'}"}}`,
		`{policy: "p, role:a, applications, get, *a*, allow"}`:         `{policy: 'p, role:a, applications, get, "x{a,b}", allow'}`,
	} {
		for _, pair := range [][2]string{{from, to}, {to, from}} {
			if len(sentences(access.Compare(state(t, pair[0]), state(t, pair[1])), true)) == 0 {
				t.Errorf("from %s to %s is no grant", pair[0], pair[1])
			}
		}
	}
}

func TestStepsThatGrantNothing(t *testing.T) {
	for _, step := range []struct{ from, to string }{
		{`{policy: "g, ops, role:admin; g, dev, role:readonly"}`,
			`{policy: "# teams; g,dev,role:readonly; g,ops,role:admin; g, ops, role:readonly"}`},
		{`{policy: "g, dev, role:a; p, role:a, applications, get, */*, allow"}`,
			`{policy: "g, dev, role:b; p, role:b, applications, get, *, allow"}`},
		{`{rbac: {policy.default: "role:readonly"}}`, `{rbac: {policy.default: "role:readonly"}, policy: "g, dev, role:readonly"}`},
		{`{rbac: {policy.default: "role:admin"}}`, `{policy: "g, ops, role:admin"}`},
		{`{policy: "g, ops, role:admin; p, ops, applications, delete, */*, deny"}`, `{}`},
		{`{policy: "p, ops, exec, create, *, deny"}`, ``},
	} {
		if gains := sentences(access.Compare(state(t, step.from), state(t, step.to)), true); len(gains) > 0 {
			t.Errorf("from %s to %s: %q", step.from, step.to, gains)
		}
	}
}
