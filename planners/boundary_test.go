package planners_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// allows reports whether a unit's plan writes a manifest that a faulty component asks for.
func (w *world) allows(target, manifest string, rules record.Rules) bool {
	w.t.Helper()
	kind, obj := w.parse(manifest)
	at := record.Ref{Kind: kind.Name, Namespace: obj.GetNamespace(), Name: obj.GetName()}
	faulty := components.Component{Name: "faulty", Objects: []components.Object{{Kind: kind.Name, Manifest: obj, Rules: rules}}}
	plan := w.State().PlanWith(record.Unit{Namespace: home, Target: target}, faulty)
	planned := slices.ContainsFunc(slices.Concat(plan.Actions, plan.Held), func(a record.Action) bool { return a.Ref == at })
	refused := strings.Contains(fmt.Sprint(plan.Problems), at.String()+" is outside the instance's bounds")
	if planned == refused {
		w.t.Fatalf("%s is planned: %v, and the problems are %v", at, planned, plan.Problems)
	}
	return planned
}

func TestTheBoundaryRefusesWhatIsOutOfBounds(t *testing.T) {
	role := func(namespace string) string {
		return `{kind: Role, metadata: {name: x, namespace: ` + namespace + `}}`
	}
	const clusterRole = `{kind: ClusterRoleBinding, metadata: {name: x}, roleRef: {kind: ClusterRole, name: cluster-admin}}`
	for _, c := range []struct {
		name, target, manifest    string
		namespaced, clusterScoped bool
	}{
		{"its own namespace", "", role(home), true, true},
		{"a cluster-scoped object", "", clusterRole, false, true},
		{"a namespace with the label", "managed", role("managed"), true, true},
		{"a namespace with a request", "tenant", role("tenant"), true, true},
		{"a namespace that did not ask", "kube-system", role("kube-system"), false, true},
		{"a namespace that asked another instance", "theirs", role("theirs"), false, true},
		{"a namespace that is not the unit's", "managed", role("tenant"), false, false},
		{"another namespace, from the main unit", "", role("managed"), false, false},
		{"a cluster-scoped object, from a target's unit", "managed", clusterRole, false, false},
	} {
		for wide, want := range map[bool]bool{false: c.namespaced, true: c.clusterScoped} {
			w := inhabitedWorld(t, wide)
			w.put(`{kind: Namespace, metadata: {name: theirs, labels: {argocd.argoproj.io/managed-by: other}}}`)
			w.put(`{kind: ArgoCD, metadata: {name: argocd, namespace: cd}}`)
			if got := w.allows(c.target, c.manifest, record.Rules{Mode: record.Own}); got != want {
				t.Errorf("%s, with cluster scope %v: allowed is %v", c.name, wide, got)
			}
		}
	}
}

func TestWithoutConsentRightsCanOnlyShrink(t *testing.T) {
	role := func(rules string) string {
		return `{kind: Role, metadata: {name: x, namespace: apps, annotations: {argolog/instance: cd/argocd}}, rules: [` + rules + `]}`
	}
	for _, paused := range []string{"false", "true"} {
		w := inhabitedWorld(t, false)
		w.apply(`{}`, `argolog/paused: "`+paused+`"`)
		w.put("%s", role(`{verbs: [get]}, {verbs: [list]}`))
		for rules, want := range map[string]bool{`{verbs: [get]}`: true, `{verbs: [delete]}`: false,
			`{verbs: [get]}, {verbs: [list]}, {verbs: [delete]}`: false} {
			if got := w.allows("apps", role(rules), record.Rules{Mode: record.Own}); got != want {
				t.Errorf("the rules %s, with paused=%s: allowed is %v", rules, paused, got)
			}
		}
		claim := `{kind: Namespace, metadata: {name: apps, labels: {argocd.argoproj.io/managed-by: cd}}}`
		if w.allows("apps", claim, record.Rules{Mode: record.Keys, Existing: true}) {
			t.Error("the instance can give itself a namespace's consent")
		}
	}
}

func TestOnlyWhatTheInstanceOwnsIsPruned(t *testing.T) {
	const labels = `labels: {app.kubernetes.io/part-of: argocd, app.kubernetes.io/managed-by: argocd}`
	w := inhabitedWorld(t, true)
	w.apply(`{}`)
	owned := func(kind, name, uid string) {
		w.put(`{kind: %s, metadata: {name: %s, namespace: cd, %s,
			ownerReferences: [{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: argocd, uid: %s, controller: true}]}}`, kind, name, labels, uid)
	}
	uid := w.State().Object(ref(kinds.ArgoCD, "argocd")).UID
	owned(kinds.Service, "leftover", uid)
	owned(kinds.PersistentVolumeClaim, "data", uid)
	owned(kinds.Service, "of-another-instance", "another")
	w.put(`{kind: Service, metadata: {name: only-labelled, namespace: cd, %s}}`, labels)
	w.put(`{kind: Role, metadata: {name: leftover, namespace: apps, annotations: {argolog/instance: cd/argocd}}}`)
	w.put(`{kind: RoleBinding, metadata: {name: only-labelled, namespace: apps, %s}, subjects: [{kind: ServiceAccount, name: a,
		namespace: cd}]}`, labels)
	w.put(`{kind: ClusterRole, metadata: {name: only-labelled, %s, annotations: {argocds.argoproj.io/namespace: cd}}}`, labels)
	w.put(`{kind: ClusterRole, metadata: {name: other-cd-argocd-server, annotations: {argocds.argoproj.io/namespace: cd},
		labels: {app.kubernetes.io/part-of: argocd, app.kubernetes.io/managed-by: other}}}`)
	w.expect(w.converge(), "delete Service/cd/leftover", "delete Role/apps/leftover")
}

// The engine's workers share one State, so planning must only read it. The race detector checks that.
func TestConcurrentPlansAgree(t *testing.T) {
	w := inhabitedWorld(t, true)
	w.apply(`{sourceNamespaces: ["*"], applicationSet: {}, notifications: {enabled: true}}`)
	w.put(`{kind: ArgoCD, metadata: {name: argocd, namespace: cd}, spec: {ha: {enabled: true}, sourceNamespaces: [apps]}}`)
	alone := map[record.Unit]int{}
	for _, unit := range w.State().Units() {
		alone[unit] = len(w.Plan(unit).Actions)
	}
	var workers sync.WaitGroup
	for unit, want := range alone {
		for range 2 {
			workers.Go(func() {
				if got := len(w.State().Plan(unit).Plan.Actions); got != want {
					t.Errorf("%v has %d actions, and had %d when planned alone", unit, got, want)
				}
			})
		}
	}
	workers.Wait()
}
