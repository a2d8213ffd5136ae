package sanitize_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store/record"
)

// observe sanitises a manifest in YAML, which needs no apiVersion.
func observe(t *testing.T, s *sanitize.Sanitizer, manifest string) *record.Object {
	t.Helper()
	var head struct{ Kind string }
	document, err := yaml.YAMLToJSON([]byte(manifest))
	must(t, err)
	must(t, json.Unmarshal(document, &head))
	obj, err := kinds.Get(head.Kind).Decode(document)
	must(t, err)
	return s.Observe(kinds.Get(head.Kind), obj)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holds(object *record.Object, value string) bool {
	text := string(object.Body.JSON()) + string(object.Status)
	return strings.Contains(text, value) || strings.Contains(text, base64.StdEncoding.EncodeToString([]byte(value)))
}

func TestSecretValuesAreNotRecorded(t *testing.T) {
	const value = "hunter2-hunter2"
	for name, manifest := range map[string]string{
		"data":       `{kind: Secret, data: {password: ` + base64.StdEncoding.EncodeToString([]byte(value)) + `}}`,
		"stringData": `{kind: Secret, stringData: {password: VALUE}}`,
		"a cluster's credentials": `{kind: Secret, metadata: {labels: {argocd.argoproj.io/secret-type: cluster}},
			stringData: {config: VALUE}}`,
		"a repository's name": `{kind: Secret, metadata: {labels: {argocd.argoproj.io/secret-type: repository}},
			stringData: {name: VALUE}}`,
		"a user's token": `{kind: Secret, metadata: {labels: {app.kubernetes.io/component: local-users}},
			stringData: {apiToken: VALUE}}`,
		"harmless keys elsewhere":     `{kind: Secret, stringData: {server: VALUE, user: VALUE, digest: VALUE, accounts.a.tokens: VALUE}}`,
		"an account's password":       `{kind: Secret, metadata: {name: argocd-secret}, stringData: {accounts.a.password: VALUE}}`,
		"a Secret's annotation":       `{kind: Secret, metadata: {annotations: {example.com/note: VALUE}}}`,
		"kubectl's copy of an object": `{kind: ConfigMap, metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: VALUE}}}`,
		"kapp's copy of an object":    `{kind: ConfigMap, metadata: {annotations: {kapp.k14s.io/original: VALUE}}}`,
		"a Route's key":               `{kind: Route, spec: {tls: {key: VALUE}}}`,
		"a pod's variable":            `{kind: Pod, spec: {containers: [{name: a, env: [{name: A, value: VALUE}]}]}}`,
		"a Namespace's metadata":      `{kind: Namespace, metadata: {labels: {team: VALUE}, annotations: {note: VALUE}}}`,
	} {
		object := observe(t, sanitize.New(), strings.ReplaceAll(manifest, "VALUE", value))
		if holds(object, value) {
			t.Errorf("%s is recorded: %s", name, object.Body.JSON())
		}
	}
}

func TestWhatPlansReadIsRecorded(t *testing.T) {
	const value = "plain-to-see"
	for _, manifest := range []string{
		`{kind: Secret, metadata: {labels: {argocd.argoproj.io/secret-type: cluster}}, stringData: {namespaces: VALUE}}`,
		`{kind: Secret, metadata: {name: argocd-secret}, stringData: {accounts.a.tokens: VALUE}}`,
		`{kind: Secret, metadata: {annotations: {argolog/keys: VALUE}}}`,
		`{kind: ConfigMap, data: {url: VALUE}}`,
		`{kind: Route, spec: {tls: {certificate: VALUE}}}`,
		`{kind: Namespace, metadata: {labels: {argocd.argoproj.io/managed-by: VALUE}}}`,
	} {
		if !holds(observe(t, sanitize.New(), strings.ReplaceAll(manifest, "VALUE", value)), value) {
			t.Errorf("the value is lost from %s", manifest)
		}
	}
}

func TestFingerprintsShowAChangeButCannotBeGuessed(t *testing.T) {
	s := sanitize.New()
	hash := func(s *sanitize.Sanitizer, value string) record.Hash {
		return observe(t, s, `{kind: Secret, stringData: {password: `+value+`}}`).Body.Hash()
	}
	first := hash(s, "a")
	if first != hash(s, "a") || first == hash(s, "b") {
		t.Error("fingerprints do not follow values")
	}
	if first == hash(sanitize.New(), "a") {
		t.Error("anyone can compute a value's fingerprint")
	}
}

func TestBookkeepingDoesNotChangeTheBody(t *testing.T) {
	s := sanitize.New()
	bare := observe(t, s, `{kind: Deployment, metadata: {name: a}}`)
	served := observe(t, s, `{kind: Deployment, status: {readyReplicas: 1, observedGeneration: 3}, metadata: {
		name: a, uid: u, resourceVersion: "7", generation: 3, creationTimestamp: "2026-01-01T00:00:00Z",
		annotations: {deployment.kubernetes.io/revision: "2"},
		managedFields: [
			{manager: helm, time: "2026-01-01T00:00:01Z"}, {manager: argolog, time: "2026-01-01T00:00:01Z"},
			{manager: controller, time: "2026-01-01T00:00:02Z", subresource: status}]}}`)
	if bare.Body.Hash() != served.Body.Hash() {
		t.Errorf("the body is %s", served.Body.JSON())
	}
	if got := fmt.Sprintf("%s %s %s %s", served.UID, served.Version, served.Manager, served.Status); got != `u 7 helm {"wanted":1,"ready":1}` {
		t.Errorf("the record has %s", got)
	}
}

func TestAKeyIsComparedByMeaning(t *testing.T) {
	encodings := func() (pkcs8, sec1 string) {
		key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		must(t, err)
		a, err := x509.MarshalPKCS8PrivateKey(key)
		must(t, err)
		b, err := x509.MarshalECPrivateKey(key)
		must(t, err)
		return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: a})),
			string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: b}))
	}
	pkcs8, sec1 := encodings()
	other, _ := encodings()
	s := sanitize.New()
	secret := func(key string) (record.Hash, record.Secret) {
		var facts record.Secret
		object := observe(t, s, fmt.Sprintf(`{kind: Secret, type: kubernetes.io/tls, stringData: {tls.crt: crt, tls.key: %q}}`, key))
		must(t, json.Unmarshal(object.Status, &facts))
		return object.Body.Hash(), facts
	}
	body, before := secret(pkcs8)
	if before.Checksum != fmt.Sprintf("%x", sha256.Sum256([]byte("crt"+pkcs8))) {
		t.Error("the checksum is not the one that running instances have on record")
	}
	for _, key := range []string{sec1, strings.ReplaceAll(pkcs8, "\n", "\r\n"), "a comment\n" + sec1} {
		sameBody, after := secret(key)
		if sameBody != body || !slices.Contains(after.Equivalents[after.Checksum], before.Checksum) {
			t.Errorf("this counts as another key:\n%s", key)
		}
	}
	if sanitize.SameValue("tls.key", pkcs8, other) || sanitize.SameValue("tls.key", "not PEM", "nor this") {
		t.Error("different keys count as the same")
	}
}
