package planners_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/argolog/argolog/actuators"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

func manually(image string) record.Settings {
	return record.Settings{Build: "two", Env: map[string]string{"ARGOCD_IMAGE": image}}
}

func (w *world) expectRollout(want string) {
	w.t.Helper()
	r := w.status().Rollout
	if got := fmt.Sprint(r.Phase, " ", r.Reason, " ", r.Running.Version); got != want {
		w.t.Fatalf("the rollout is %s, want %s: %+v", got, want, r)
	}
}

func TestAKeptWorkloadDoesNotFailAnUpgrade(t *testing.T) {
	w := installed(t, `{version: v3.4.1, applicationSet: {}}`)
	w.apply(`{version: v3.4.2}`, `argolog/prune: "false"`)
	w.expectRollout("Complete Upgraded v3.4.2")
}

func TestARestoreBeforeTheWorkloadsReleasesNoVersion(t *testing.T) {
	w := installed(t, `{}`).restarted(manually("argocd:v3.5.1"))
	w.converge()
	running := w.status().Version
	w = w.restarted(w.State().Settings(), func(event *record.Event) {
		if event.Object != nil && kinds.Get(event.Ref.Kind).Workload() {
			event.Type, event.Object = record.Forgotten, nil
		} else if event.Object != nil && event.Ref.Kind == kinds.ArgoCD {
			event.Object = &record.Object{UID: "restored", Body: event.Object.Body}
		}
	})
	w.converge()
	w.expectRollout("Waiting Wave " + running)
	w.expectText(w.body(ref(kinds.Deployment, "argocd-server")), "argocd:"+running)
}

func TestMendingARefusedSpecReleasesNoVersion(t *testing.T) {
	w := installed(t, `{}`)
	running := w.status().Version
	w.apply(`{repo: {resources: {limits: {cpu: 1e-999999999x}}}}`)
	w = w.restarted(manually("argocd:v3.5.1"))
	w.converge()
	w.apply(`{}`)
	w.expectRollout("Waiting Wave " + running)
}

func TestAnOverriddenImageIsNotTakenForTheInstances(t *testing.T) {
	const spec = `{version: v3.4.1, overrides: [{target: {kind: StatefulSet},
		patch: "spec: {template: {spec: {containers: [{name: argocd-application-controller, image: patched}]}}}"}]}`
	w := installed(t, spec)
	w.expectText(w.body(ref(kinds.StatefulSet, "argocd-application-controller")), `"patched"`)
	w = w.restarted(record.Settings{Build: "two"}, forgetRevision)
	w.expect(w.converge())
	w.expectRollout("Complete Applied v3.4.1")
}

func TestAVersionThatTheLastReleaseHeldReleasesNoBuild(t *testing.T) {
	w := installed(t, `{version: v3.4.1}`)
	w.put(`{kind: ArgoCD, metadata: {name: argocd, namespace: cd}, spec: {version: v3.4.2}}`)
	w = w.restarted(newRedisImage(), func(event *record.Event) {
		if event.Object != nil && event.Ref.Kind == kinds.ArgoCD {
			event.Object = &record.Object{UID: event.Object.UID, Body: event.Object.Body, Status: []byte(`{"phase": "Available", "revision": "old",
				"observedGeneration": 1, "conditions": [{"type": "Held", "status": "True", "reason": "Upgrade", "observedGeneration": 2}]}`)}
		}
	})
	w.expect(w.converge())
	w.expectRollout("Waiting Wave v3.4.1")
}

// refusing fails every write of one kind.
type refusing struct {
	actuators.Client
	kind string
}

func (c refusing) Update(ctx context.Context, k *kinds.Kind, obj kinds.Object, dryRun bool) (kinds.Object, error) {
	if k.Name == c.kind {
		return nil, errors.New("denied")
	}
	return c.Client.Update(ctx, k, obj, dryRun)
}

func TestABuildWhoseWritesAreRefusedFails(t *testing.T) {
	w := installed(t, `{}`)
	w.edit(ref(kinds.Role, "argocd-argocd-server"), "argolog", `"get"`, `"older"`)
	w = w.restarted(record.Settings{Build: "two"})
	w.converge()
	w.Intercept = func(client actuators.Client) actuators.Client { return refusing{client, kinds.Role} }
	w.wave()
	for range 4 {
		if _, err := w.Run(w.Plan(record.Unit{Namespace: home})); err != nil && !strings.Contains(err.Error(), "denied") {
			t.Fatal(err)
		}
		w.Advance(6 * time.Minute)
	}
	if r := w.status().Rollout; r.Phase != api.PhaseFailed {
		t.Fatalf("%+v", r)
	}
}
