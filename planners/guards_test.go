package planners_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// Each of these fails if one guard is taken out.

func managing(t *testing.T) *world {
	w := installed(t, `{}`)
	w.put(`{kind: Namespace, metadata: {name: app, labels: {argocd.argoproj.io/managed-by: cd}}}`)
	w.converge()
	return w
}

func TestNoRightIsRevokedWhileNamespacesCannotBeListed(t *testing.T) {
	w := managing(t).restarted(record.Settings{Build: "one"}, func(event *record.Event) {
		switch {
		case event.Ref.Kind != kinds.Namespace:
		case event.Ref.Name == "":
			event.Type, event.Error = record.Unknown, "forbidden"
		default:
			event.Type, event.Object = record.Forgotten, nil
		}
	})
	w.expectNone("deleted", deletions(w.converge()))
}

func TestAnotherInstancesRoleIsNotOverwritten(t *testing.T) {
	for _, theirs := range []string{
		`annotations: {argolog/instance: other/argocd}`,
		`ownerReferences: [{apiVersion: a/v1, kind: Tenant, name: a, uid: a, controller: true}]`,
	} {
		w := installed(t, `{}`)
		w.put(`{kind: ArgoCD, metadata: {name: argocd, namespace: other}}`)
		w.converge()
		w.put(`{kind: Namespace, metadata: {name: app, labels: {argocd.argoproj.io/managed-by: cd}}}`)
		w.put(`{kind: Role, metadata: {name: argocd-argocd-server, namespace: app, %s}}`, theirs)
		plan := w.Plan(record.Unit{Namespace: home, Target: "app"})
		if w.expectText(fmt.Sprint(plan.Problems), "belongs to another instance or controller"); len(plan.Actions) > 0 {
			t.Errorf("it would %s %s", plan.Actions[0].Verb, plan.Actions[0].Ref)
		}
	}
}

func TestAnAggregationRuleIsNoRevocation(t *testing.T) {
	w := installed(t, `{}`)
	w.put(`{kind: ClusterRole, metadata: {name: x}, rules: [{verbs: [get], apiGroups: [""], resources: [pods]}]}`)
	const aggregating = `{kind: ClusterRole, metadata: {name: x}, aggregationRule: {clusterRoleSelectors: [{}]}}`
	if w.allows("", aggregating, record.Rules{Mode: record.Own}) {
		t.Error("a namespaced instance may make a ClusterRole aggregate")
	}
}

func TestAnAdoptionKeepsARoleThatOthersUse(t *testing.T) {
	w := helmRelease(t, "argocd")
	w.put(`{kind: ClusterRoleBinding, metadata: {name: theirs, labels: %s}, roleRef: {kind: ClusterRole, name: argocd-server},
		subjects: [{kind: ServiceAccount, name: a, namespace: b}]}`, helmLabels("server"))
	w.apply(`{}`)
	w.release()
	if w.Get(record.Ref{Kind: kinds.ClusterRole, Name: "argocd-server"}) == nil {
		t.Error("the role is gone")
	}
}

func TestNothingIsPlannedWhileTheInstancesAreUnknownOrUnwatched(t *testing.T) {
	unlisted := func(event *record.Event) {
		if event.Ref.Kind == kinds.ArgoCD && event.Ref.Name == "" {
			event.Type, event.Error = record.Unknown, "forbidden"
		} else if event.Ref.Kind == kinds.ArgoCD {
			event.Type, event.Object = record.Forgotten, nil
		}
	}
	unstarted := func(event *record.Event) {
		if event.Ref.Kind == kinds.Pod {
			event.Type, event.Ref = record.Woken, record.Ref{}
		}
	}
	w := managing(t)
	w.Delete(record.Ref{Kind: kinds.Role, Namespace: "app", Name: "argocd-argocd-server"})
	for name, w := range map[string]*world{
		"unlisted":  w.restarted(record.Settings{Build: "one"}, unlisted),
		"unstarted": w.restarted(record.Settings{Build: "one"}, unstarted),
		"unwatched": w.restarted(record.Settings{Build: "one", Namespaces: []string{"app"}}),
	} {
		if plan := w.Plan(record.Unit{Namespace: home, Target: "app"}); len(plan.Actions)+len(plan.Problems) > 0 {
			t.Errorf("%s: %+v", name, plan)
		}
	}
}

func TestAForgottenVariableCostsNoClusterScope(t *testing.T) {
	w := newWorld(t, map[string]string{"ARGOCD_CLUSTER_CONFIG_NAMESPACES": home})
	w.put(`{kind: Namespace, metadata: {name: team}}`)
	w.apply(`{sourceNamespaces: [team]}`)
	w = w.restarted(record.Settings{Build: "two"}, forgetRevision, func(event *record.Event) {
		if event.Object != nil {
			upstream := `"argocds.argoproj.io/namespace":"cd","example.com/instance"`
			event.Object = rewritten(event.Object, strings.NewReplacer(`"argolog/instance"`, upstream))
		}
	})
	w.expectNone("disturbed", disturbances(w.converge()))
	w.expectText(w.condition("Held"), "Takeover", "delete ClusterRoleBinding")
	w.expectText(w.condition("Warnings"), "ARGOCD_CLUSTER_CONFIG_NAMESPACES")
	w.expectNone("an edit disturbed", disturbances(w.apply(`{sourceNamespaces: [team], version: v3.4.2}`)))
	if w.Get(ref(kinds.Secret, "argocd-default-cluster-config")) != nil {
		t.Error("Argo CD is kept to a list of namespaces")
	}
	w.expectText(strings.Join(summarize(w.release()), "\n"), "delete ClusterRoleBinding/argocd-cd-argocd-application-controller")
}
