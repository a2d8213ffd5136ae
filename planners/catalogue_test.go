package planners_test

import (
	"fmt"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// knowing gives settings whose catalogue has one patch of 3.4 and of 3.5.
func knowing(patch int, advisories string) record.Settings {
	const text = `{"date": "2027-02-01", "releases": [{"newest": "v3.4.%d"}, {"newest": "v3.5.%[1]d"}], "advisories": [%s]}`
	return record.Settings{Build: "one", Catalogue: fmt.Appendf(nil, text, patch, advisories)}
}

func (w *world) expectVersion(want string) {
	w.t.Helper()
	w.converge()
	w.expectText(w.body(ref(kinds.Deployment, "argocd-server")), "argocd:"+want+`"`)
	if status := w.status(); status.Version != want {
		w.t.Fatalf("the version is %s, not %s: %+v", status.Version, want, status.Rollout)
	}
}

func TestACatalogueMovesInstancesInWavesAndNeverBack(t *testing.T) {
	loseStatus := func(event *record.Event) {
		if event.Ref.Kind == kinds.ArgoCD && event.Object != nil {
			object := *event.Object
			object.Status, event.Object = nil, &object
		}
	}
	for spec, minor := range map[string]string{`{version: 3.5.x}`: "v3.5", `{}`: "v3.4"} {
		t.Run(minor, func(t *testing.T) {
			w := newWorld(t, nil).restarted(knowing(20, ""))
			w.apply(spec)
			w.expectVersion(minor + ".20")

			w = w.restarted(knowing(21, ""))
			w.expectVersion(minor + ".20")
			w.expectText(w.condition("Held"), "Upgrade")
			w.wave()
			w.expectVersion(minor + ".21")

			for _, meanwhile := range [][]func(*record.Event){nil, {loseStatus}} {
				w = w.restarted(knowing(20, ""), meanwhile...)
				w.converge()
				w.wave()
				w.expectVersion(minor + ".21")
			}
			w.apply(`{version: ` + minor + `.20}`)
			w.expectVersion(minor + ".20")
		})
	}
}

func TestAMinorVersionThatTheCatalogueLacksChangesNothing(t *testing.T) {
	w := installed(t, `{version: v3.5.1}`)
	w.expect(w.apply(`{version: 3.99.x}`))
	w.expectText(w.condition("Reconciled"), "spec.version", "no release of Argo CD 3.99")
}

func TestANewAdvisoryShowsWithoutARollout(t *testing.T) {
	w := newWorld(t, nil).restarted(knowing(20, ""))
	w.apply(`{repo: {version: v3.4.18}}`)
	revision := w.status().Revision
	if risk := w.condition("Vulnerable"); risk != "" {
		t.Fatal(risk)
	}
	w = w.restarted(knowing(20, `{"id": "GHSA-test", "severity": "high", "affects": [{"from": "v3.4.0", "fixed": "v3.4.19"}]}`))
	w.expect(w.converge())
	w.expectText(w.condition("Vulnerable"), "v3.4.18", "GHSA-test", "nearest fixed version is v3.4.19")
	if w.apply(`{}`); w.status().Revision != revision || w.condition("Vulnerable") != "" {
		t.Fatalf("the revision is %s, and was %s; %s", w.status().Revision, revision, w.condition("Vulnerable"))
	}
}
