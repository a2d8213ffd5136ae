package planners_test

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	"pgregory.net/rapid"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

func neighbours() []string { return []string{"apps", "kube-system", "managed", "tenant"} }

// inhabitedWorld has neighbours, of which managed and tenant consent, and Secrets that specs may name.
// Its checks only warn, because they would keep most generated values out of the cluster.
func inhabitedWorld(t failer, wide bool) *world {
	env := map[string]string{"ALLOW_NAMESPACE_MANAGEMENT_IN_NAMESPACE_SCOPED_INSTANCES": "true"}
	if wide {
		env["ARGOCD_CLUSTER_CONFIG_NAMESPACES"] = home
	}
	w := newWorld(t, env)
	w.enforceChecks(false)
	for _, name := range neighbours() {
		w.put(`{kind: Namespace, metadata: {name: %s}}`, name)
	}
	w.put(`{kind: Namespace, metadata: {name: managed, labels: {argocd.argoproj.io/managed-by: cd}}}`)
	w.put(`{kind: NamespaceManagement, metadata: {name: please, namespace: tenant}, spec: {managedBy: cd}}`)
	w.put(`{kind: Secret, metadata: {name: one, namespace: cd}, stringData: {one: first, two: second}}`)
	return w
}

func (w *world) enforceChecks(enforce bool) {
	settings := w.State().Settings()
	settings.ChecksWarnOnly = !enforce
	w.Configure(settings)
}

func TestAnExecutedPlanLeavesNothingToDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := inhabitedWorld(t, rapid.Bool().Draw(t, "wide"))
		w.enforceChecks(rapid.Bool().Draw(t, "checks"))
		first, second := specs().Draw(t, "first"), specs().Draw(t, "second")
		for _, change := range w.apply(first) {
			if change.Restarts {
				t.Fatalf("the install restarts %s: %s %v", change.Ref, change.Reason, change.Fields)
			}
		}
		restarts, allowed := map[record.Ref]int{}, 1
		if hasHA(first) != hasHA(second) {
			allowed = 2 // clients move to the new Redis only when it is ready
		}
		running := w.status().Rollout.Running
		changes := w.apply(second)
		if w.status().Rollout.Running != running {
			allowed++ // the rest of the edit does not wait for the repo server
		}
		for _, change := range changes {
			if change.Restarts {
				restarts[change.Ref]++
			}
			if restarts[change.Ref] > allowed {
				t.Fatalf("one change restarts %s too often: %s %v", change.Ref, change.Reason, change.Fields)
			}
		}
		for _, unit := range w.State().Units() {
			if actions := w.Plan(unit).Actions; len(actions) > 0 {
				t.Fatalf("the next plan has %s %s %v", actions[0].Verb, actions[0].Ref, actions[0].Fields)
			}
		}
		steps, err := w.restarted(w.State().Settings()).Converge()
		w.must(err)
		for _, step := range steps {
			for _, change := range step.Changes {
				if change.Effect != record.Unchanged {
					t.Fatalf("a restart leads to %s %s: %v", change.Verb, change.Ref, fields.Diff(change.Before, change.After))
				}
			}
		}
	})
}

func hasHA(text string) bool {
	var spec api.ArgoCDSpec
	return json.Unmarshal([]byte(text), &spec) == nil && spec.HA.Enabled
}

func TestGoingFromAToBEqualsCreatingB(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		wide, a := rapid.Bool().Draw(t, "wide"), specs().Draw(t, "a")
		// A blocked component stays as it was, by design. And only a new instance waits for its restore.
		b := specs().Filter(func(spec string) bool {
			w := inhabitedWorld(t, wide)
			w.apply(spec)
			return w.status().Phase != "Failed" && w.status().Restore == nil
		}).Draw(t, "b")
		created, changed := inhabitedWorld(t, wide), inhabitedWorld(t, wide)
		created.apply(b)
		changed.apply(a)
		changed.apply(b)
		compareWorlds(t, created, changed)
	})
}

func TestHalfAPlanThenAllOfItEndsTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := specs().Draw(t, "a"), specs().Draw(t, "b")
		whole, cut := inhabitedWorld(t, true), inhabitedWorld(t, true)
		whole.apply(a)
		whole.apply(b)
		cut.apply(a)
		cut.put(`{kind: ArgoCD, metadata: {name: argocd, namespace: cd}, spec: %s}`, b)
		plan := cut.Plan(record.Unit{Namespace: home})
		half := plan
		half.Actions = plan.Actions[:rapid.IntRange(0, len(plan.Actions)).Draw(t, "cut")]
		for _, p := range []record.Plan{half, plan, plan} {
			_, err := cut.Run(p)
			cut.must(err)
		}
		cut.converge()
		compareWorlds(t, whole, cut)
	})
}

// compareWorlds leaves out what is allowed to differ: generated values, seeded data, autoscaled replicas, restart stamps and UIDs.
func compareWorlds(t *rapid.T, want, got *world) {
	modes := map[record.Ref]*record.Desired{}
	for _, unit := range want.State().Units() {
		for _, wanted := range want.State().Desired(unit) {
			modes[wanted.Ref] = wanted.Desired
		}
	}
	incidental := regexp.MustCompile(
		`ownerReferences|argolog/|creationTimestamp|generation|lastTransitionTime|observedGeneration|^status.*Checksum|rollout.(reason|since)`)
	for _, namespace := range append(neighbours(), home, "") {
		if diff := cmp.Diff(prunable(want, namespace), prunable(got, namespace)); diff != "" {
			t.Fatalf("different objects (-want +got):\n%s", diff)
		}
		for _, at := range prunable(want, namespace) {
			desired := modes[at]
			if at == ref(kinds.Secret, "one") || (desired != nil && desired.Mode == record.Seed) {
				continue
			}
			for _, change := range fields.Diff(settled(want, at, desired), settled(got, at, desired)) {
				if !incidental.MatchString(change.Path) {
					t.Fatalf("%s: %s is %v, want %v", at, change.Path, change.After, change.Before)
				}
			}
		}
	}
}

// prunable leaves out the ServiceAccounts that a spec names, which are never deleted.
func prunable(w *world, namespace string) []record.Ref {
	return slices.DeleteFunc(slices.Clone(w.State().Refs(namespace)), func(at record.Ref) bool {
		return at.Kind == kinds.ServiceAccount && w.State().Object(at).Controller == ""
	})
}

func settled(w *world, at record.Ref, desired *record.Desired) []byte {
	obj := w.Get(at)
	obj.SetUID("")
	if deployment, ok := obj.(*appsv1.Deployment); ok && w.Get(ref(kinds.HorizontalPodAutoscaler, at.Name)) != nil {
		deployment.Spec.Replicas = nil
	}
	if desired != nil && (at.Kind == kinds.Secret || len(desired.Recipes) > 0) {
		values := merge.Values(obj)
		maps.DeleteFunc(values, func(key, _ string) bool {
			return at.Kind == kinds.Secret && key != "namespaces" && len(desired.Keep) > 0
		})
		for key := range values {
			if key != "namespaces" {
				values[key] = "generated"
			}
		}
		merge.SetValues(obj, values)
	}
	return kinds.Get(at.Kind).Encode(obj)
}

func TestASnapshotAndLaterEventsEqualTheWholeFold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := inhabitedWorld(t, rapid.Bool().Draw(t, "wide"))
		w.apply(specs().Draw(t, "first"))
		w.Delete(rapid.SampledFrom(w.State().Refs(home)).Draw(t, "deleted"))
		w.converge()
		w.Advance(2 * time.Hour)
		w.apply(specs().Draw(t, "second"))

		entries := w.Entries()
		cut := rapid.IntRange(0, len(entries)-1).Draw(t, "cut")
		whole, resumed := planners.NewState(), planners.NewState()
		for _, entry := range entries[:cut] {
			whole.Fold(entry)
		}
		for _, entry := range whole.Snapshot() {
			resumed.Fold(entry)
		}
		for _, entry := range entries[cut:] {
			if plan := entry.Plan; plan != nil {
				expectSameJSON(t, plan, resumed.Plan(plan.Unit).Plan)
			}
			if a, b := whole.Fold(entry), resumed.Fold(entry); !slices.Equal(a, b) {
				t.Fatalf("entry %d wakes %v after a snapshot, and %v without", entry.Seq, b, a)
			}
		}
		expectSameJSON(t, whole.Snapshot(), resumed.Snapshot())
	})
}

func expectSameJSON(t *rapid.T, want, got any) {
	a, b := quickjson.Marshal(want), quickjson.Marshal(got)
	if string(a) != string(b) {
		t.Fatalf("they differ: %+v", fields.Diff(a, b))
	}
}

func TestANamespacedInstanceStaysInBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := inhabitedWorld(t, false)
		changes := append(w.apply(specs().Draw(t, "first")), w.apply(specs().Draw(t, "second"))...)
		w.Delete(ref(kinds.ArgoCD, "argocd"))
		for _, change := range append(changes, w.converge()...) {
			consented := change.Ref.Namespace == "managed" || change.Ref.Namespace == "tenant"
			rights := change.Ref.Kind == kinds.Role || change.Ref.Kind == kinds.RoleBinding || change.Ref.Kind == kinds.NamespaceManagement
			if change.Ref.Namespace != home && (!consented || !rights) {
				t.Fatalf("%s %s is beyond the boundary", change.Verb, change.Ref)
			}
		}
		for _, namespace := range neighbours() {
			if left := slices.DeleteFunc(w.State().Refs(namespace), func(r record.Ref) bool { return r.Name == "please" }); len(left) > 0 {
				t.Fatalf("%v outlive the instance", left)
			}
		}
	})
}
