package planners_test

import (
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/store/record"
)

func (w *world) expectValue(configMap, key, want string) {
	w.t.Helper()
	if got := merge.Values(w.Get(ref(kinds.ConfigMap, configMap)))[key]; got != want {
		w.t.Fatalf("%s has %q for %s, and not %q", configMap, got, key, want)
	}
}

func TestTheLastGoodValueStays(t *testing.T) {
	const dex = `server: {host: cd.example.com}, sso: {provider: dex, dex: {config: "connectors: []"}}`
	w := installed(t, `{rbac: {policy: "g, ops, role:admin"}, cmdParams: {server.log.level: warn}, `+dex+`}`)
	changes := w.apply(`{rbac: {policy: "g, ops role:admin"}, cmdParams: {server.log.level: loud}, helpChatText: hello,
		server: {host: cd.example.com}, oidcConfig: "a: b: c", repo: {extraRepoCommandArgs: [--nonsense]}}`)
	w.expect(changes, "update ConfigMap/cd/argocd-cm")
	w.expectValue("argocd-rbac-cm", "policy.csv", "g, ops, role:admin")
	w.expectValue("argocd-cm", "dex.config", "connectors: []")
	w.expectValue("argocd-cm", "help.chatText", "hello")
	w.expectText(w.condition("Reconciled"), "False", "spec.rbac.policy: line 1", "not applied", "[policy-syntax]", "--nonsense")

	w.apply(`{}`)
	w.expectValue("argocd-rbac-cm", "policy.csv", "")
	w.expectText(w.condition("Ready"), "True")
}

func TestAMistakeThatIsAlreadyAppliedOnlyWarns(t *testing.T) {
	const spec = `{rbac: {policy: "g, ops role:admin"}, server: {extraCommandArgs: [--nonsense]}}`
	w := newWorld(t, nil)
	w.Configure(record.Settings{ChecksWarnOnly: true})
	w.apply(spec)
	w.expectValue("argocd-rbac-cm", "policy.csv", "g, ops role:admin")

	w.Configure(record.Settings{})
	w.expect(w.converge())
	w.expectText(w.condition("Ready"), "True")
	w.expectText(w.condition("Warnings"), "[policy-syntax]", "[unknown-flag]")
}

func TestAPolicyTooLargeForItsConfigMap(t *testing.T) {
	w := installed(t, `{rbac: {policy: "`+strings.Repeat("#", 1<<20+1)+`"}}`)
	w.expectValue("argocd-rbac-cm", "policy.csv", "")
	w.expectText(w.condition("Ready"), "False", "[too-large]")
}

func TestAReferenceIsFollowed(t *testing.T) {
	w := newWorld(t, nil)
	w.put(`{kind: Secret, metadata: {name: corp, namespace: cd, labels: {app.kubernetes.io/part-of: argocd}}, stringData: {id: x}}`)
	w.apply(`{server: {host: cd.example.com}, oidcConfig: "{issuer: 'https://id.example.com', clientID: $corp:id}"}`)
	if warnings := w.condition("Warnings"); warnings != "" {
		t.Fatal(warnings)
	}
	w.Delete(ref(kinds.Secret, "corp"))
	w.expect(w.converge())
	w.expectText(w.condition("Warnings"), "the Secret corp does not exist")
}

func TestForeignPolicyIsShownOrRemoved(t *testing.T) {
	w := installed(t, `{rbac: {extraPolicies: {shop: "g, shop, role:readonly"}}}`)
	w.edit(ref(kinds.ConfigMap, "argocd-rbac-cm"), "kubectl", `"policy.csv":""`, `"policy.csv":"","policy.extra.csv":"g, guests, role:admin"`)
	w.expect(w.converge(), "update ConfigMap/cd/argocd-rbac-cm") // it loses its owner
	w.set(configMap("argocd-rbac-cm"), values{"policy.matchMode": "glob"})
	w.converge()
	w.expectText(w.condition("Warnings"), "policy.extra.csv", "g, guests, role:admin")
	if warnings := w.condition("Warnings"); strings.Contains(warnings, "matchMode") {
		t.Errorf("Argo CD's own default counts as foreign: %s", warnings)
	}

	w.apply(`{rbac: {exclusive: true}}`)
	w.expectValue("argocd-rbac-cm", "policy.extra.csv", "")
	w.expectValue("argocd-rbac-cm", "policy.shop.csv", "")
	w.expectValue("argocd-rbac-cm", "policy.default", "")
}

func TestReadyNamesTheCause(t *testing.T) {
	w := installed(t, `{}`)
	observe := func(at record.Ref, body record.Body, status string) {
		object := record.Object{UID: "pod", Body: body, Status: []byte(status)}
		if live := w.State().Object(at); live != nil {
			object = *live
			object.Status = []byte(status)
		}
		w.Emit(record.Event{Type: record.Observed, Ref: at, Object: &object})
		w.converge()
	}
	repo := ref(kinds.Deployment, "argocd-repo-server")
	observe(repo, record.Body{}, `{"wanted":1,"failure":"exceeded quota"}`)
	w.expectText(w.condition("Ready"), "False", "Deployment argocd-repo-server (exceeded quota)")

	observe(repo, record.Body{}, `{"wanted":1,"total":1}`)
	for status, want := range map[string]string{
		`"stuck":"ImagePullBackOff","stuckOn":"argocd:v9"`:                 "cannot pull the image argocd:v9",
		`"stuck":"CrashLoopBackOff","container":"repo","exit":"OOMKilled"`: "the container repo last crashed with OOMKilled",
		`"stuck":"Unschedulable","stuckOn":"Insufficient cpu"`:             "Insufficient cpu",
	} {
		observe(ref(kinds.Pod, "repo-1"), record.NewBody([]byte(`{"metadata":{"name":"repo-1","namespace":"cd"}}`)),
			`{"workload":{"kind":"Deployment","namespace":"cd","name":"argocd-repo-server"},`+status+`}`)
		w.expectText(w.condition("Ready"), want)
	}
}
