package planners_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/rehearsaljob"
	"github.com/argolog/argolog/store/record"
)

// app is an Application that is fine. The options change that.
func (w *world) app(namespace, name string, options ...func(*record.Application)) {
	app := &record.Application{Sync: "Synced", Repository: "https://git.test/shop", Cluster: "https://kubernetes.default.svc"}
	for _, option := range options {
		option(app)
	}
	w.Emit(record.Event{Type: record.Compared, Ref: record.Ref{Kind: kinds.Application, Namespace: namespace, Name: name}, Application: app})
}

func (w *world) apps(namespace, prefix string, count int, options ...func(*record.Application)) {
	for i := range count {
		w.app(namespace, fmt.Sprint(prefix, i), options...)
	}
	w.converge()
}

func (w *world) failing(class record.FailureClass, of string) func(*record.Application) {
	return func(app *record.Application) {
		app.Failure = record.Failure{Class: class, Of: of, Text: "a " + string(class) + " error", Since: w.State().Now()}
	}
}

func (w *world) overdue() func(*record.Application) {
	last := w.State().Now()
	return func(app *record.Application) { app.Overdue = last }
}

func TestWorking(t *testing.T) {
	t.Run("it is absent without Applications, and unknown while they cannot be listed", func(t *testing.T) {
		w := installed(t, `{}`)
		if working := w.condition("Working"); working != "" {
			t.Fatal(working)
		}
		w.Emit(record.Event{Type: record.Compared, Ref: record.Ref{Kind: kinds.Application}, Error: "forbidden"})
		w.expect(w.apply(`{repo: {replicas: 2}}`), "update "+repo)
		w.expectText(w.condition("Working"), "Unknown", "forbidden")
	})
	t.Run("more than half and at least three must fail, and not by their teams' mistakes", func(t *testing.T) {
		w := installed(t, `{}`)
		w.apps(home, "a", 2, w.failing(record.BadCredential, record.OfRepository))
		w.expectText(w.condition("Working"), "True")
		w.expectText(w.condition("Warnings"), "2 Applications of the repository https://git.test/shop cannot be compared since 2026")
		w.apps(home, "b", 3, w.failing(record.Unrenderable, ""))
		w.apps(home, "a", 3, w.failing(record.BrokenTool, ""))
		w.expectText(w.condition("Working"), "True")
		w.apps(home, "a", 4, w.failing(record.BrokenTool, ""))
		w.expectText(w.condition("Working"), "False Failing: 4 of 7 Applications cannot be compared: a tool error")
		w.expectText(w.condition("Ready"), "True")
	})
	t.Run("one source namespace cannot turn it false, and one that is none does not count", func(t *testing.T) {
		w := inhabitedWorld(t, true)
		w.apply(`{sourceNamespaces: ["team-*"]}`)
		w.apps(home, "a", 1)
		w.apps("team-a", "a", 9, w.failing(record.BrokenTool, ""))
		w.apps("stranger", "a", 9, w.failing(record.BrokenTool, ""), func(app *record.Application) { app.Controller = home })
		w.expectText(w.condition("Working"), "True")
		w.apps("team-b", "a", 1, w.failing(record.BrokenTool, ""))
		w.expectText(w.condition("Working"), "False Failing: 10 of 11")
	})
	t.Run("another namespace excuses it only if it is fine, and a controller that is turned off does not", func(t *testing.T) {
		w := inhabitedWorld(t, true)
		w.apply(`{sourceNamespaces: ["team-*"]}`)
		w.apps(home, "a", 9, w.failing(record.BrokenTool, ""))
		w.apps("team-a", "a", 1, w.failing(record.NoConnection, ""))
		w.expectText(w.condition("Working"), "False Failing: 10 of 10")
		w = installed(t, `{controller: {enabled: false}}`)
		w.apps(home, "a", 2, w.overdue())
		w.Advance(time.Hour)
		w.converge()
		w.expectText(w.condition("Working"), "False Stopped")
	})
	t.Run("a stop is judged by the instance's own rounds", func(t *testing.T) {
		for config, want := range map[string]string{
			`timeout.reconciliation: 1m, timeout.reconciliation.jitter: 0s`: "False Stopped",
			`timeout.reconciliation: 1m`:                                    "True", `timeout.reconciliation: 0s`: "True",
		} {
			w := installed(t, `{extraConfig: {`+config+`}}`)
			w.apps(home, "a", 2, w.overdue())
			w.apps(home, "skipped", 1, func(app *record.Application) { app.Idle = true })
			w.expectText(w.condition("Working"), "True")
			w.Advance(4*time.Minute + time.Second)
			w.converge()
			w.expectText(w.condition("Working"), want)
		}
	})
	t.Run("and from the controller's start at the earliest", func(t *testing.T) {
		w := installed(t, `{}`)
		w.apps(home, "a", 2, w.overdue())
		w.Advance(time.Hour)
		w.put(`{kind: Pod, metadata: {name: argocd-application-controller-0, namespace: cd,
			ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: argocd-application-controller, uid: a, controller: true}]}}`)
		w.converge()
		w.expectText(w.condition("Working"), "True")
		w.Advance(10 * time.Minute)
		w.converge()
		w.expectText(w.condition("Working"), "False Stopped")
	})
	t.Run("one shard can stop, but not for a cluster that it is told to skip", func(t *testing.T) {
		const cluster = `{kind: Secret, stringData: {name: prod, server: "https://prod", shard: "1"}, metadata: {name: prod, namespace: cd,
			labels: {argocd.argoproj.io/secret-type: cluster}, annotations: {argocd.argoproj.io/skip-reconcile: "%v"}}}`
		w := installed(t, `{controller: {sharding: {enabled: true, replicas: 2}}}`)
		w.put(cluster, true)
		w.put(`{kind: Secret, stringData: {server: "https://kubernetes.default.svc", shard: "0"},
			metadata: {name: local, namespace: cd, labels: {argocd.argoproj.io/secret-type: cluster}}}`)
		w.Delete(ref(kinds.Secret, "argocd-default-cluster-config"))
		w.apps(home, "a", 3)
		w.apps(home, "b", 2, w.overdue(), func(app *record.Application) { app.Cluster = "prod" })
		w.Advance(time.Hour)
		w.converge()
		w.expectText(w.condition("Working"), "True")
		w.put(cluster, false)
		w.converge()
		w.expectText(w.condition("Working"), "False Stopped: the controller's shard 1 has compared none of its 2 Applications")
	})
}

// refreshes plays the controller until the upgrade asks for no more, and gives the Applications that it refreshed.
func (w *world) refreshes(result func(name string, app *record.Application)) (names []string) {
	for again := true; again; {
		w.converge()
		again = false
		for _, app := range w.State().Applications(home) {
			if next := *app.Application; next.Refreshing {
				w.Advance(time.Second)
				next.Refreshing, next.Refreshed, next.Failure = false, w.State().Now(), record.Failure{}
				result(app.Ref.Name, &next)
				w.Emit(record.Event{Type: record.Compared, Ref: app.Ref, Application: &next})
				names, again = append(names, app.Ref.Name), true
			}
		}
	}
	return names
}

func TestVerifying(t *testing.T) {
	const before, after = `{version: v3.4.1, upgrade: {rehearse: false}}`, `{version: v3.4.2, upgrade: {rehearse: false}}`
	t.Run("three of each repository are refreshed, more after a failure, and none that would sync", func(t *testing.T) {
		w := installed(t, before)
		w.apps(home, "a", 9)
		w.apps(home, "b", 9, func(app *record.Application) { app.Repository = "other" })
		w.apps(home, "auto", 3, func(app *record.Application) { app.Repository, app.Automated = "third", true })
		w.apps(home, "broken", 3, func(app *record.Application) { app.Tool = "Helm" }, w.failing(record.BrokenTool, ""))
		w.Advance(time.Minute)
		w.apply(after)
		w.expectRollout("Verifying Applications v3.4.1")
		names := w.refreshes(func(name string, app *record.Application) {
			if name == "b0" {
				w.failing(record.Unrenderable, "")(app)
			}
		})
		w.expectText(strings.Join(names, " ")+".", "a0 a1 a2 b0 b1 b2 b3 b4 b5.")
		w.expectRollout("Complete Upgraded v3.4.2")
	})
	t.Run("going back by hand clears the cache too, and a second edit keeps the way back", func(t *testing.T) {
		w := installed(t, before)
		w.apps(home, "a", 4)
		w.apply(after)
		w.apply(`{version: v3.4.3, upgrade: {rehearse: false}}`)
		w.expectRollout("Verifying Applications v3.4.1")
		cache := w.body(ref(kinds.Deployment, "argocd-redis"))
		w.apply(before)
		if w.expectRollout("Complete Applied v3.4.1"); w.body(ref(kinds.Deployment, "argocd-redis")) == cache {
			t.Error("the cache still has what the version rendered")
		}
	})
	t.Run("at the deadline, only a controller that has answered nothing fails", func(t *testing.T) {
		for want, answers := range map[string]bool{"Complete Upgraded v3.4.2": true, "RolledBack Applications v3.4.1": false} {
			w := installed(t, before)
			w.apps(home, "a", 3)
			w.apply(after)
			if answers {
				w.app(home, "a0", func(app *record.Application) { app.Refreshed = w.State().Now() })
			}
			w.Advance(record.DefaultTimeout)
			w.converge()
			w.expectRollout(want)
		}
	})
	t.Run("those that become overdue meanwhile still count, and those that were so before do not", func(t *testing.T) {
		for want, age := range map[string]time.Duration{"RolledBack Applications v3.4.1": time.Minute, "Complete Upgraded v3.4.2": time.Hour} {
			w := installed(t, before)
			w.apps(home, "a", 3)
			overdue := w.overdue()
			w.Advance(age)
			w.apply(after)
			w.Advance(record.DefaultTimeout - time.Minute)
			w.apps(home, "a", 3, overdue, func(app *record.Application) { app.Refreshing = true })
			w.Advance(time.Minute)
			w.converge()
			w.expectRollout(want)
		}
	})
	t.Run("no refresh is waited for where no controller runs", func(t *testing.T) {
		for _, c := range []struct{ metadata, spec string }{{"", "controller: {enabled: false}"}, {kinds.CopyAnnotation + ": prod", ""}} {
			w := installed(t, before)
			w.apps(home, "a", 3)
			for _, version := range []string{"v3.4.1", "v3.4.2"} {
				w.put(`{kind: ArgoCD, metadata: {name: argocd, namespace: cd, annotations: {%s}}, spec: {version: %s, upgrade: {rehearse: false}, %s}}`,
					c.metadata, version, c.spec)
				w.converge()
			}
			w.expectRollout("Complete Upgraded v3.4.2")
		}
	})
	t.Run("it waits while they cannot be listed, but follows the spec", func(t *testing.T) {
		w := installed(t, before)
		w.apps(home, "a", 3)
		w.apply(after)
		w.Emit(record.Event{Type: record.Compared, Ref: record.Ref{Kind: kinds.Application}, Error: "forbidden"})
		w.Advance(time.Hour)
		w.converge()
		w.expectRollout("Verifying Applications v3.4.1")
		w.apply(before)
		w.expectText(w.body(ref(kinds.Deployment, "argocd-repo-server")), "v3.4.1")
	})
	t.Run("a version that breaks them is undone, with what it left in the cache", func(t *testing.T) {
		w := installed(t, before)
		w.apps(home, "a", 4)
		w.apply(after)
		cache := w.body(ref(kinds.Deployment, "argocd-redis"))
		w.refreshes(func(_ string, app *record.Application) {
			if strings.Contains(w.body(ref(kinds.Deployment, "argocd-repo-server")), "v3.4.2") {
				w.failing(record.Unrenderable, "")(app)
			}
		})
		w.expectRollout("RolledBack Applications v3.4.1")
		w.expectText(w.condition("Held"), "4 of 4 Applications from https://git.test/shop that were fine failed", "a render error")
		if w.body(ref(kinds.Deployment, "argocd-redis")) == cache || w.State().Applications(home)[3].Failure.Class != "" {
			t.Error("the cache still has what the version rendered")
		}
	})
	t.Run("its fix starts only when that is cleared, also if it comes before the verdict", func(t *testing.T) {
		for _, failed := range [][]string{{"a0"}, {"a0", "a1", "a2"}} {
			w := installed(t, before)
			w.apps(home, "a", 3)
			w.apply(after)
			w.Advance(time.Minute)
			for _, name := range failed {
				w.app(home, name, w.failing(record.BrokenTool, ""), func(app *record.Application) { app.Refreshed = w.State().Now() })
			}
			w.Advance(time.Minute)
			w.converge()
			w.apply(`{version: v3.4.3, upgrade: {rehearse: false}}`)
			w.expectRollout("Clearing Applications v3.4.1")
			w.expectText(w.condition("Held"), "it is going back from quay.io/argoproj/argocd:v3.4.2 first")
			w.refreshes(func(string, *record.Application) {})
			if w.expectRollout("Complete Upgraded v3.4.3"); w.State().Applications(home)[0].Failure.Class != "" {
				t.Error("the Applications still fail")
			}
		}
	})
}

func TestRehearsing(t *testing.T) {
	rehearsing := func(t *testing.T) *world {
		w := newWorld(t, map[string]string{"ARGOLOG_IMAGE": "argolog"})
		w.apply(`{version: v3.4.1}`)
		w.apps(home, "a", 2, func(app *record.Application) { app.Automated = true })
		w.expectNone("disturbed", disturbances(w.apply(`{version: v3.4.2}`)))
		w.expectRollout("Rehearsing Applications v3.4.1")
		return w
	}
	leftOver := func(w *world) bool {
		return slices.ContainsFunc(w.State().Refs(home), func(at record.Ref) bool { return strings.Contains(at.Name, "rehearsal") })
	}
	t.Run("one that passes lets the stable Applications be verified", func(t *testing.T) {
		w := rehearsing(t)
		w.report(home, rehearsaljob.Result{Done: true, Stable: []string{"cd/a0", "cd/a1"}, Uncompared: []string{"cd/a0"}})
		w.expectText(fmt.Sprint(w.refreshes(func(string, *record.Application) {})), "[a1]")
		if w.expectRollout("Complete Upgraded v3.4.2"); leftOver(w) {
			t.Error(w.State().Refs(home))
		}
	})
	t.Run("an objection waits for the user, as does no answer", func(t *testing.T) {
		for want, happen := range map[string]func(*world){
			"a0 renders differently": func(w *world) { w.report(home, rehearsaljob.Result{Done: true, Objection: "a0 renders differently"}) },
			"did not end in time":    func(w *world) { w.Advance(record.DefaultTimeout) },
		} {
			w := rehearsing(t)
			happen(w)
			w.converge()
			w.apply(`{version: v3.4.2, repo: {replicas: 2}}`)
			w.expectText(w.condition("Held"), want, "To go ahead anyway")
			if w.expectRollout("Waiting Rehearsal v3.4.1"); leftOver(w) {
				t.Error(w.State().Refs(home))
			}
			w.release()
			w.expectRollout("Complete Upgraded v3.4.2")
		}
	})
}

// report plays the rehearsal's Job, and reports whether there is one that has not answered.
func (w *world) report(namespace string, result rehearsaljob.Result) bool {
	for _, at := range w.State().Refs(namespace) {
		if at.Kind != kinds.Job {
			continue
		}
		if job := w.Get(at); job.GetAnnotations()[rehearsaljob.ResultAnnotation] == "" {
			job.GetAnnotations()[rehearsaljob.ResultAnnotation] = marshal(result)
			w.Put(kinds.Get(kinds.Job), job)
			return true
		}
	}
	return false
}
