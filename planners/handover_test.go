package planners_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// helmLabels are the labels that the chart gives to one part of the release "my".
func helmLabels(part string) string {
	return `{app.kubernetes.io/part-of: argocd, app.kubernetes.io/instance: my, app.kubernetes.io/name: chart-` + part +
		`, app.kubernetes.io/component: ` + part + `}`
}

func helmSelector(part string) string {
	return `{app.kubernetes.io/instance: my, app.kubernetes.io/name: chart-` + part + `}`
}

// helmRelease gives a cluster with a release whose objects' names start with prefix.
func helmRelease(t *testing.T, prefix string) *world {
	w := inhabitedWorld(t, true)
	for _, part := range []string{"server", "repo-server", "redis", "dex-server", "application-controller"} {
		kind := kinds.Deployment
		if part == "application-controller" {
			kind = kinds.StatefulSet
		}
		name := prefix + "-" + part
		w.put(`{kind: %s, metadata: {name: %s, namespace: cd, labels: %s, annotations: {meta.helm.sh/release-name: my}},
			spec: {serviceName: %[2]s, podManagementPolicy: OrderedReady, selector: {matchLabels: %[4]s}, template: {metadata: {labels: %[3]s},
				spec: {containers: [{name: main}]}}},
			status: {replicas: 1, readyReplicas: 1, updatedReplicas: 1, observedGeneration: 1}}`, kind, name, helmLabels(part), helmSelector(part))
		w.put(`{kind: ClusterRole, metadata: {name: %s, labels: %s}}`, name, helmLabels(part))
		w.put(`{kind: ClusterRoleBinding, metadata: {name: %s, labels: %s}, roleRef: {kind: ClusterRole, name: %[1]s},
			subjects: [{kind: ServiceAccount, name: %[1]s, namespace: cd}]}`, name, helmLabels(part))
	}
	w.put(`{kind: Service, metadata: {name: %s-server, namespace: cd, labels: %s}, spec: {clusterIP: 10.0.0.7, selector: %s}}`, prefix,
		helmLabels("server"), helmSelector("server"))
	w.put(`{kind: ConfigMap, metadata: {name: argocd-cm, namespace: cd, labels: %s}}`, helmLabels("server"))
	w.put(`{kind: Secret, metadata: {name: argocd-redis, namespace: cd}, stringData: {auth: old}}`)
	return w
}

func deletions(changes []simulate.Change) []string {
	return slices.DeleteFunc(summarize(changes), func(line string) bool { return !strings.HasPrefix(line, "delete ") })
}

func (w *world) setStatus(at record.Ref, status record.Workload) {
	object := *w.State().Object(at)
	object.Status = []byte(marshal(status))
	w.Emit(record.Event{Type: record.Observed, Ref: at, Object: &object})
}

// releaseStepwise releases the hold, and runs plans until one has an action for which done is true.
func (w *world) releaseStepwise(done func(record.Action) bool) {
	w.t.Helper()
	instance := w.Get(ref(kinds.ArgoCD, "argocd"))
	instance.SetAnnotations(map[string]string{kinds.ReleaseAnnotation: "true"})
	w.Put(kinds.Get(kinds.ArgoCD), instance)
	for range 10 {
		plan := w.Plan(record.Unit{Namespace: home})
		_, err := w.Run(plan)
		w.must(err)
		if slices.ContainsFunc(plan.Actions, done) {
			return
		}
	}
	w.t.Fatalf("the action never came")
}

func TestAHandoverDropsTheAdviceToDeleteWithItsFirstWrite(t *testing.T) {
	w := helmRelease(t, "argocd")
	w.apply(`{}`)
	w.expectText(w.condition("Held"), "delete this ArgoCD resource")
	w.releaseStepwise(func(a record.Action) bool { return a.Stage == kinds.StageRecord })
	if status := marshal(w.status()); strings.Contains(status, "delete this") {
		t.Error(status)
	}
}

func TestHandoverInPlace(t *testing.T) {
	t.Run("workloads keep their selectors, and all that selects their pods follows", func(t *testing.T) {
		w := helmRelease(t, "argocd")
		w.expect(w.apply(`{server: {pdb: {}}}`))
		restarts := map[record.Ref]int{}
		for _, change := range w.release() {
			if change.Restarts {
				restarts[change.Ref]++
			}
			if change.Replace || restarts[change.Ref] > 1 {
				t.Errorf("%s is replaced, or restarts again: %s", change.Ref, change.Reason)
			}
		}
		const selector = `{"app.kubernetes.io/instance":"my","app.kubernetes.io/name":"chart-server"}`
		for _, kind := range []string{kinds.Deployment, kinds.Service, kinds.PodDisruptionBudget} {
			w.expectText(w.body(ref(kind, "argocd-server")), selector)
		}
		w.expectText(w.body(ref(kinds.NetworkPolicy, "argocd-redis-network-policy")), selector, "chart-redis")
		w.expectText(w.body(ref(kinds.Service, "argocd-server")), "10.0.0.7")
		w.expectText(w.condition("Ready"), "True")
		w.expectText(w.condition("Warnings"), "Helm release my still marks")
		if held := w.condition("Held"); held != "" || w.Get(ref(kinds.ArgoCD, "argocd")).GetAnnotations()[kinds.ReleaseAnnotation] != "" {
			t.Errorf("the adoption is not over: %s", held)
		}
		w = w.restarted(w.State().Settings())
		w.expect(w.converge())
	})
	t.Run("the Service leaves the old pods before they stop, and they keep their rights until then", func(t *testing.T) {
		w := helmRelease(t, "argocd")
		deployment, service := ref(kinds.Deployment, "argocd-server"), ref(kinds.Service, "argocd-server")
		narrowed := func() bool { return strings.Contains(w.body(service), `"argolog/adopted":"true"`) }
		w.apply(`{}`)
		w.releaseStepwise(func(a record.Action) bool { return a.Ref == deployment })
		w.expectText(w.body(deployment), `"minReadySeconds":20`)
		for ready, want := range []bool{1: false, 2: true} {
			w.setStatus(deployment, record.Workload{Wanted: 1, Total: 2, Updated: 1, Ready: int32(ready)})
			w.expectNone("deleted", deletions(w.converge()))
			if narrowed() != want {
				t.Fatalf("with %d ready pods, the Service is %s", ready, w.body(service))
			}
		}
		w.expectText(w.condition("Ready"), "False Progressing", "Deployment argocd-server")
		w.setStatus(deployment, record.Workload{Wanted: 1, Total: 1, Updated: 1, Ready: 1})
		w.expectText(strings.Join(deletions(w.converge()), "\n"), "ClusterRoleBinding/argocd-server")
		if narrowed() || strings.Contains(w.body(deployment), "minReadySeconds") {
			t.Errorf("the server is still being drained: %s", w.body(deployment))
		}
	})
	t.Run("an instance that is created with the annotation goes the same way", func(t *testing.T) {
		w := helmRelease(t, "argocd")
		w.expectText(strings.Join(deletions(w.apply(`{}`, `argolog/release: "true"`)), "\n"), "Deployment/cd/argocd-dex-server")
		w.expectText(w.body(ref(kinds.Deployment, "argocd-server")), `"matchLabels":{"app.kubernetes.io/instance":"my"`)
		w.expectText(w.condition("Ready"), "True")
	})
	t.Run("no pod is touched while a component is blocked", func(t *testing.T) {
		w := helmRelease(t, "argocd")
		w.apply(`{server: {host: "not a host", ingress: {enabled: true}}}`)
		for _, change := range w.release() {
			if change.Verb == record.Delete || kinds.Get(change.Ref.Kind).Workload() {
				t.Errorf("%s %s", change.Verb, change.Ref)
			}
		}
	})
}

func TestHandoverUnderOtherNames(t *testing.T) {
	w := helmRelease(t, "old")
	w.apply(`{server: {service: {name: old-server}}}`)
	oldController, newController := ref(kinds.StatefulSet, "old-application-controller"),
		ref(kinds.StatefulSet, "argocd-application-controller")
	w.releaseStepwise(func(a record.Action) bool { return a.Ref == oldController && a.Verb == record.Delete && a.Foreground })
	if w.State().Object(newController) != nil {
		t.Fatal("the new controller was created together with the old one's deletion")
	}
	w.setStatus(ref(kinds.Deployment, "argocd-server"), record.Workload{Wanted: 1, Total: 1, Updated: 1})
	w.expectNone("deleted", deletions(w.converge()))
	w.body(newController)
	w.expectText(w.body(ref(kinds.Service, "old-server")), `"app.kubernetes.io/name":"chart-server"}`)

	w.setStatus(ref(kinds.Deployment, "argocd-server"), record.Workload{Wanted: 1, Total: 1, Updated: 1, Ready: 1})
	w.expectNone("deleted", deletions(w.converge()))
	w.expectText(w.body(ref(kinds.Service, "old-server")), `"selector":{"app.kubernetes.io/name":"argocd-server"}`)
	w.Advance(kinds.DrainSeconds * time.Second)
	w.expectText(strings.Join(deletions(w.converge()), "\n"), "Deployment/cd/old-server", "Deployment/cd/old-redis")
	w.expectText(w.condition("Ready"), "True")
}

func TestWhatAnAdoptionDeletes(t *testing.T) {
	const account = `subjects: [{kind: ServiceAccount, name: a, namespace: cd}]`
	server, redisChart := helmLabels("server"), `{chart: redis-ha-4.0.0, release: my}`
	for _, c := range []struct {
		name, kind, metadata, rest, spec string
		deleted                          bool
	}{
		{"a binding of the chart's", "RoleBinding", `labels: ` + server,
			`roleRef: {kind: Role, name: x}, subjects: [{kind: ServiceAccount, name: a}]`, `{}`, true},
		{"a binding to a role of the user's", "RoleBinding", `labels: ` + server, `roleRef: {kind: ClusterRole, name: admin}, ` + account, `{}`,
			false},
		{"a binding for people", "RoleBinding", `labels: ` + server, `roleRef: {kind: Role, name: x}, subjects: [{kind: Group, name: a}]`, `{}`,
			false},
		{"a binding that is not labelled", "RoleBinding", ``, `roleRef: {kind: Role, name: x}, ` + account, `{}`, false},
		{"a binding that the user keeps", "RoleBinding", `annotations: {argolog/prune: "false"}, labels: ` + server,
			`roleRef: {kind: Role, name: x}, ` + account, `{}`, false},
		{"another namespace's Argo CD", "ClusterRoleBinding", `labels: ` + server,
			`roleRef: {kind: ClusterRole, name: x}, subjects: [{kind: ServiceAccount, name: a, namespace: b}]`, `{}`, false},
		{"a cluster binding of the chart's", "ClusterRoleBinding", `labels: ` + server, `roleRef: {kind: ClusterRole, name: x}, ` + account, `{}`,
			true},
		{"a role with no binding", "ClusterRole", `labels: ` + server, ``, `{}`, false},
		{"a user's workload in the release", "Deployment", `labels: ` + helmLabels("exporter"), ``, `{}`, false},
		{"the release's Redis in HA", "StatefulSet", `labels: ` + redisChart, ``, `{}`, true},
		{"another release's Redis", "StatefulSet", `labels: {chart: redis-ha-4.0.0, release: shop}`, ``, `{}`, false},
		{"a Redis that stays in use", "StatefulSet", `labels: ` + redisChart, ``, `{redis: {remote: "x:6379"}}`, false},
		{"a Service", "Service", `labels: ` + server, ``, `{}`, false},
		{"a Secret", "Secret", `labels: ` + server, ``, `{}`, false},
	} {
		w, at := helmRelease(t, "argocd"), ref(c.kind, "x")
		if kinds.Get(c.kind).Cluster {
			at.Namespace = ""
		}
		w.put(`{kind: %s, metadata: {name: x, namespace: %q, %s}, %s}`, c.kind, at.Namespace, c.metadata, c.rest)
		w.apply(c.spec)
		announced := slices.Contains(w.held(), "delete "+at.String())
		w.release()
		if gone := w.State().Object(at) == nil; gone != c.deleted || announced != c.deleted {
			t.Errorf("%s: announced is %v, and deleted is %v", c.name, announced, gone)
		}
	}
}

func TestAHandoverMakesHelmForgetTheRelease(t *testing.T) {
	w := helmRelease(t, "argocd")
	for _, release := range []string{"my", "my.v2"} {
		w.put(`{kind: Secret, metadata: {name: sh.helm.release.v1.%s.v7, namespace: cd, labels: {owner: helm, name: %[1]s}}}`, release)
	}
	w.expect(w.apply(`{}`))
	w.release()
	for release, want := range map[string]string{"my": "helm-retired", "my.v2": "helm"} {
		if owner := w.Get(secret("sh.helm.release.v1." + release + ".v7")).GetLabels()["owner"]; owner != want {
			t.Errorf("the owner of release %s is %s", release, owner)
		}
	}
	if warnings := w.condition("Warnings"); strings.Contains(warnings, "still marks") {
		t.Error(warnings)
	}
}

func TestARoleThatAUsersBindingUsesStays(t *testing.T) {
	w := helmRelease(t, "old")
	kind, binding := w.parse(`{kind: RoleBinding, metadata: {name: mine, namespace: shop},
		roleRef: {kind: ClusterRole, name: old-dex-server}}`)
	if kind.RelevanceOf(binding) == kinds.Irrelevant {
		t.Error("the informers would drop the binding")
	}
	w.Put(kind, binding)
	w.apply(`{}`)
	w.release()
	w.Advance(kinds.DrainSeconds * time.Second)
	w.converge()
	role := func(name string) kinds.Object { return w.Get(record.Ref{Kind: kinds.ClusterRole, Name: name}) }
	if role("old-dex-server") == nil || role("old-redis") != nil {
		t.Error("only the role that is in use has to stay")
	}
}

func TestAnAbandonedAdoptionLeavesTheNotifications(t *testing.T) {
	w := helmRelease(t, "argocd")
	w.set(configMap("argocd-notifications-cm"), values{"service.slack": "helm's"})
	w.put(`{kind: NotificationsConfiguration, metadata: {name: default-notifications-configuration, namespace: cd}}`)
	w.expect(w.converge())
	w.expect(w.apply(`{notifications: {enabled: true}}`))
	w.Delete(ref(kinds.ArgoCD, "argocd"))
	w.expect(w.converge())
}

func TestEachWorkloadIsKnownByItsPartWhateverTheInstanceIsCalled(t *testing.T) {
	w := newWorld(t, nil)
	w.put(`{kind: ArgoCD, metadata: {name: prod, namespace: cd},
		spec: {notifications: {enabled: true}, applicationSet: {}, sso: {provider: dex, dex: {config: "connectors: []"}}}}`)
	w.converge()
	for _, part := range []string{kinds.NotificationsPart, kinds.ApplicationSetPart, kinds.ServerPart, kinds.RedisPart, "dex-server"} {
		if got := kinds.PartOf(w.Get(ref(kinds.Deployment, "prod-"+part))); got != part {
			t.Errorf("prod-%s is taken for %q", part, got)
		}
	}
}
