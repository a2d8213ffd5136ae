package planners_test

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/actuators"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

func (f *fleet) restart() {
	for _, ns := range f.names() {
		f.struck[string(f.rolloutOf(ns).Phase)+": a restart"]++
	}
	f.note("restart with %v", f.settings.Env)
	f.world, f.planned, f.read = f.restarted(f.settings), map[record.Unit]record.Plan{}, 0
	f.Waves, f.Unexplained = true, true
	f.Intercept = func(client actuators.Client) actuators.Client { return faultyClient{client, f} }
	f.Advance(time.Second)
}

func (f *fleet) changeSettings(repository string, bad bool) {
	variable := map[string]string{"argocd": "ARGOCD_IMAGE", "redis": "ARGOCD_REDIS_IMAGE"}[repository]
	f.settings.Env = maps.Clone(f.settings.Env)
	f.settings.Env[variable] = f.newImage(repository, bad)
	for _, m := range f.members {
		clear(m.took)
	}
	f.restart()
}

func (f *fleet) editVersions(namespaces []string, version string) {
	for _, ns := range namespaces {
		m := f.members[ns]
		m.version = version
		clear(m.took)
		if !f.settings.HoldVersions || f.rolloutOf(ns).Phase == api.PhaseHandingOver {
			f.allow(ns, false, f.wants(ns)[0])
		}
		m.byHandOnly = m.byHandOnly && ns == adopted
		f.applySpec(ns)
	}
}

func (f *fleet) editOther(ns string) {
	m := f.members[ns]
	m.banner, m.order, m.dynamic = f.newImage("banner", false), f.dice.IntN(2), f.dice.IntN(2) == 0
	f.applySpec(ns)
}

func (f *fleet) applySpec(ns string) {
	m := f.members[ns]
	f.note("edit %s: version %q", ns, m.version)
	obj, _ := f.Get(instanceIn(ns)).(*unstructured.Unstructured)
	obj.Object["spec"] = map[string]any{
		"version": m.version, "banner": map[string]any{"content": m.banner}, "upgrade": map[string]any{"order": int64(m.order)},
		"networkPolicy": map[string]any{"enabled": false},
		"controller":    map[string]any{"sharding": map[string]any{"dynamicDistribution": m.dynamic}},
	}
	f.Put(kinds.Get(kinds.ArgoCD), obj)
	f.noteStandingReleases(ns)
}

func (f *fleet) annotate(ns string) {
	f.note("release %s by hand", ns)
	obj := f.Get(instanceIn(ns))
	obj.SetAnnotations(map[string]string{kinds.ReleaseAnnotation: "true"})
	f.Put(kinds.Get(kinds.ArgoCD), obj)
	f.noteStandingReleases(ns)
}

// noteStandingReleases allows what follows from the annotation and from an edit, for as long as argolog has not taken them in.
func (f *fleet) noteStandingReleases(ns string) {
	cr := f.State().ArgoCD(instanceIn(ns))
	if cr.Annotations[kinds.ReleaseAnnotation] != "" {
		f.members[ns].byHandOnly = false
		f.allow(ns, false, f.wants(ns)...)
	}
	edited, phase := cr.Generation > 1 && cr.Generation != cr.Status.ObservedGeneration, f.rolloutOf(ns).Phase
	if edited || phase == api.PhaseHandingOver || f.goingBack(ns) {
		f.allow(ns, false, f.wants(ns)[1])
	}
}

func (f *fleet) loseStatus(ns string) {
	f.note("%s loses its status", ns)
	f.members[ns].lostPhase = cmp.Or(f.rolloutOf(ns).Phase, f.members[ns].lostPhase)
	f.struck[string(f.rolloutOf(ns).Phase)+": a lost status"]++
	object := *f.State().Object(instanceIn(ns))
	object.Status = nil
	f.Emit(record.Event{Type: record.Observed, Ref: instanceIn(ns), Object: &object})
}

// orphan deletes the instance with --cascade=orphan, and creates it again.
func (f *fleet) orphan(ns string) {
	f.note("%s is orphaned and made again", ns)
	instance := f.Get(instanceIn(ns))
	for _, at := range f.State().Refs(ns) {
		if object := *f.State().Object(at); object.Controller == string(instance.GetUID()) {
			obj := f.Get(at)
			obj.SetOwnerReferences(nil)
			obj.SetUID("")
			object.Body, object.Controller = record.NewBody(kinds.Get(at.Kind).Encode(obj)), ""
			f.Emit(record.Event{Type: record.Observed, Ref: at, Object: &object})
		}
	}
	f.Emit(record.Event{Type: record.Absent, Ref: instanceIn(ns)})
	f.noteWaves()
	instance.SetFinalizers(nil)
	f.Put(kinds.Get(kinds.ArgoCD), instance)
}

func (f *fleet) hide(among ...string) {
	kind := among[f.dice.IntN(len(among))]
	f.note("hide %s", kind)
	f.Emit(record.Event{Type: record.Unknown, Ref: record.Ref{Kind: kind}, Error: "forbidden"})
}

func (f *fleet) failWrites(share float64) {
	f.note("writes fail: %v", share)
	f.failing = share
}

func (f *fleet) wait(d time.Duration) {
	f.note("%s passes", d)
	f.Advance(d)
}

// heal ends the faults that last, and has failed writes tried again, as the engine would.
func (f *fleet) heal() {
	f.failing = 0
	f.showAll()
	for _, ns := range slices.Sorted(maps.Keys(f.retry)) {
		f.Emit(record.Event{Type: record.Woken, Ref: record.Ref{Namespace: ns}})
	}
	clear(f.retry)
}

func (f *fleet) showAll() {
	for _, entry := range f.State().Snapshot() {
		if event := entry.Event; event.Type == record.Unknown && event.Ref.Name == "" {
			f.note("show %s", event.Ref.Kind)
			f.Emit(record.Event{Type: record.Listed, Ref: event.Ref})
		}
	}
}
