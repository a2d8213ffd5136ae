package planners_test

import (
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

func TestVersionChangesWaitForAWave(t *testing.T) {
	settings := record.Settings{Build: "one", HoldVersions: true}
	upgrade := []string{"update " + server, "update " + repo, "update " + controller}
	held := func(t *testing.T) *world {
		w := installed(t, `{version: v3.4.1}`).restarted(settings)
		w.expect(w.converge())
		w.expect(w.apply(`{version: v3.4.2}`))
		return w
	}
	t.Run("the condition says what waits, and a release covers one change", func(t *testing.T) {
		w := held(t)
		w.expectText(w.condition("Held"), "True Upgrade", "update Deployment argocd-server", "argocd:v3.4.1 to ", "argocd:v3.4.2 waits")
		w.wave()
		w.expect(w.converge(), upgrade...)
		w.expect(w.apply(`{version: v3.4.3}`))
	})
	t.Run("a restart of the operator does not end the hold", func(t *testing.T) {
		w := held(t).restarted(settings)
		w.expect(w.converge())
		w.expect(w.apply(`{version: v3.4.2}`, `argolog/release: "true"`), upgrade...)
		w.expect(w.apply(`{version: v3.4.3}`))
	})
	t.Run("a further edit does not bring the version in", func(t *testing.T) {
		w := held(t)
		changes := w.apply(`{version: v3.4.2, repo: {replicas: 2}, applicationSet: {}}`)
		w.expectText(strings.Join(summarize(changes), "\n"), "create Deployment/cd/argocd-applicationset-controller", "update "+repo)
		for _, change := range changes {
			if strings.Contains(string(change.After), "argocd:v3.4.2") {
				t.Errorf("%s has the new version", change.Ref)
			}
		}
	})
	t.Run("going back ends the hold, and other changes and repairs do not wait", func(t *testing.T) {
		w := held(t)
		w.expect(w.apply(`{version: v3.4.1, repo: {replicas: 2}}`), "update "+repo)
		w.edit(ref(kinds.Deployment, "argocd-server"), "kubectl-edit", `argocd:v3.4.1`, `argocd:other`)
		w.expect(w.converge(), "update "+server)
	})
	t.Run("a version that does not start keeps the wave open, and can be rolled back", func(t *testing.T) {
		w := held(t)
		w.wave()
		_, err := w.Run(w.Plan(record.Unit{Namespace: home}))
		w.must(err)
		broken := *w.State().Object(ref(kinds.Deployment, "argocd-repo-server"))
		broken.Status = []byte(`{"wanted":1}`)
		w.Emit(record.Event{Type: record.Observed, Ref: ref(kinds.Deployment, "argocd-repo-server"), Object: &broken})
		w = w.restarted(settings)
		w.converge()
		w.expectText(w.condition("Ready"), "False Upgrading")
		w.expect(w.apply(`{version: v3.4.1}`), "update "+repo)
	})
}

func TestTheStatusHasTheVersionThatRuns(t *testing.T) {
	w := installed(t, `{version: v3.4.1}`).restarted(record.Settings{Build: "one", HoldVersions: true})
	w.apply(`{version: v3.5.1}`)
	w.expectText(w.status().Version, "v3.4.1")
	w.apply(`{version: v3.5.1}`, `argolog/release: "true"`)
	w.expectText(w.status().Version, "v3.5.1")
}

func TestABuildThatReadsMoreParametersRestartsNothingBeforeItsWave(t *testing.T) {
	// The earlier build did not know the parameter: its server has neither the variable nor the key in its hash.
	w := installed(t, `{version: v3.5.1}`)
	deployment := *w.State().Object(ref(kinds.Deployment, "argocd-server"))
	w.apply(`{version: v3.5.1, cmdParams: {server.webhook.refresh.workers: "4"}}`)
	w = w.restarted(record.Settings{Build: "two"}, func(event *record.Event) {
		if event.Ref == ref(kinds.Deployment, "argocd-server") {
			event.Object = &deployment
		}
	})
	for _, change := range w.converge() {
		if change.Restarts {
			t.Errorf("%s restarts before its wave", change.Ref)
		}
	}
	w.expectText(w.condition("Held"), "True Upgrade", "argocd-server")
}
