package planners_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

var (
	simulationRuns = flag.Int("simulation.runs", 32, "how many fleets TestRolloutsUnderFaults runs")
	simulationSeed = flag.Int("simulation.seed", 1, "the seed of the first")
)

// TestRolloutsUnderFaults takes a fleet through upgrades, a takeover and a handover, while anything may go wrong at any step.
// The rules are checked at each write, from what the test has done and not from argolog's records.
func TestRolloutsUnderFaults(t *testing.T) {
	t.Parallel()
	base, struck := baseFleet(t), map[string]int{}
	defer func() { t.Log(struck) }()
	for seed := *simulationSeed; seed < *simulationSeed+*simulationRuns; seed++ {
		f := newFleet(t, seed, struck)
		switch { // most faults need few instances and few steps, and such a run costs far less
		case seed%64 == 32:
			f.wander(base, len(members()), 90)
		case seed%4 == 0:
			f.wander(base, 2+f.dice.IntN(2), 24)
		case seed%4 == 1:
			f.followBadImage(base)
		default:
			f.followOne(base)
		}
		f.calmDown()
	}
}

const (
	firstImage = "argocd:v3.4.1"
	takenOver  = "upstream"
	adopted    = "helm"
)

func firstImages() map[string]string {
	return map[string]string{"ARGOCD_IMAGE": firstImage, "ARGOCD_REDIS_IMAGE": "redis:v3.4.1", "ARGOLOG_IMAGE": "argolog"}
}

func members() []string { return []string{"a", "b", "c", takenOver, adopted} }

// baseFleet has three instances of argolog's, one that argocd-operator left, and one beside a Helm release with other names.
func baseFleet(t *testing.T) *world {
	w := newWorld(t, firstImages())
	for _, ns := range members() {
		w.put(`{kind: Namespace, metadata: {name: %s}}`, ns)
		if ns == adopted {
			const old = `{kind: %s, metadata: {name: old-%s, namespace: helm, labels: %s}, spec: {template: {spec: {containers: [{name: a}]}}}}`
			w.put(old, kinds.Deployment, "server", helmLabels("server"))
			w.put(old, kinds.StatefulSet, "application-controller", helmLabels("application-controller"))
		}
		w.put(`{kind: ArgoCD, metadata: {name: argocd, namespace: %s}, spec: {networkPolicy: {enabled: false}}}`, ns)
	}
	w.converge()
	return w.restarted(w.State().Settings(), func(event *record.Event) {
		if event.Ref.Namespace != takenOver || event.Object == nil {
			return
		}
		if forgetRevision(event); kinds.Get(event.Ref.Kind).Workload() {
			event.Object = rewritten(event.Object, strings.NewReplacer("argolog/", "example.com/", firstImage, "argocd:v3.3.1"))
		}
	})
}

func rewritten(object *record.Object, replacer *strings.Replacer) *record.Object {
	copied := *object
	copied.Body = record.NewBody([]byte(replacer.Replace(string(object.Body.JSON()))))
	return &copied
}

// fleet is one run.
type fleet struct {
	*world
	seed     int
	dice     *rand.Rand
	trace    []string
	fault    string
	settings record.Settings
	members  map[string]*member
	// planned holds the plans that have been made and not yet run.
	planned map[record.Unit]record.Plan
	// retry holds the namespaces in which a write has failed.
	retry map[string]bool
	// failing is the share of writes that fail, and read the number of log entries that have been looked at.
	failing float64
	read    int
	serial  int
	// struck counts the faults by the phase in which they came.
	struck map[string]int
}

// member is what the test knows of an instance.
type member struct {
	version, banner string
	order           int
	dynamic         bool
	// allowed holds the images that it has had a release for, and byWave those for which that came from a wave alone.
	allowed, byWave map[string]bool
	// byHandOnly means that it waits after a takeover or an adoption.
	byHandOnly bool
	// took holds the images that it has been given since what it wants last changed.
	took map[string]bool
	// lostPhase is the one that its status had when it was last lost. A plan made before that may still run.
	lostPhase api.RolloutPhase
	// leaving counts the controllers whose pods still run, although their workloads have gone.
	leaving int
}

func newFleet(t *testing.T, seed int, struck map[string]int) *fleet {
	f := &fleet{world: &world{t: t}, struck: struck, seed: seed, members: map[string]*member{}, retry: map[string]bool{}}
	f.dice = rand.New(rand.NewPCG(uint64(seed), 0))
	f.settings = record.Settings{Build: "one", HoldVersions: f.dice.IntN(2) == 0, Env: firstImages()}
	f.settings.Waves = record.Waves{Size: []int{0, 1, 1, 2}[f.dice.IntN(4)], Soak: time.Duration(f.dice.IntN(2)) * time.Minute}
	return f
}

// populate picks some of the base's instances, and gives some of those Applications.
func (f *fleet) populate(base *world, candidates []string, size int) {
	f.Cluster = base.Cluster
	for _, i := range f.dice.Perm(len(candidates))[:size] {
		ns := candidates[i]
		f.members[ns] = &member{allowed: map[string]bool{}, byWave: map[string]bool{}, took: map[string]bool{}, byHandOnly: len(ns) > 1}
		f.members[ns].allowed[f.imageOf(ns, "argocd-server")] = true
		f.members[ns].allowed[f.imageOf(ns, "argocd-redis")] = true
	}
	f.world = f.restarted(f.State().Settings(), func(event *record.Event) {
		if ns := event.Ref.Namespace; ns != "" && f.members[ns] == nil {
			*event = record.Event{Type: record.Woken}
		}
	})
	f.restart()
	for _, ns := range f.names()[:min(size, f.dice.IntN(size+2))] {
		for i := range 3 {
			f.app(ns, fmt.Sprint("app", i))
		}
	}
}

func (f *fleet) names() []string { return slices.Sorted(maps.Keys(f.members)) }

func (f *fleet) note(format string, args ...any) {
	f.trace = append(f.trace, fmt.Sprintf(format, args...))
}

// broken notes a broken rule. The actuator's goroutines call it, and may not end the test.
func (f *fleet) broken(format string, args ...any) {
	f.fault = cmp.Or(f.fault, fmt.Sprintf(format, args...))
}

func (f *fleet) fail(format string, args ...any) {
	f.t.Fatalf("%s\nseed %d, %+v: %s", strings.Join(f.trace, "\n"), f.seed, f.settings, fmt.Sprintf(format, args...))
}

// newImage is never one that was used before. Of the bad ones, some cannot start, and some start but cannot render.
func (f *fleet) newImage(repository string, bad bool) string {
	f.serial++
	flaw := ""
	if bad {
		flaw = "-bad"
	}
	if bad && repository != "redis" && f.dice.IntN(2) == 0 {
		flaw = "-bad-tool"
	}
	return fmt.Sprintf("%s:v3.4.%d%s", repository, f.serial+1, flaw)
}

func (f *fleet) oneIn(n int) bool { return f.dice.IntN(n) == 0 }

// wants gives the images of Argo CD and of Redis that an instance should end with.
func (f *fleet) wants(ns string) []string {
	argo := f.settings.Env["ARGOCD_IMAGE"]
	if version := f.members[ns].version; version != "" {
		argo = "argocd:" + version
	}
	return []string{argo, f.settings.Env["ARGOCD_REDIS_IMAGE"]}
}

func instanceIn(ns string) record.Ref {
	return record.Ref{Kind: kinds.ArgoCD, Namespace: ns, Name: "argocd"}
}

func (f *fleet) rolloutOf(ns string) api.Rollout {
	return *cmp.Or(f.State().ArgoCD(instanceIn(ns)).Status.Rollout, &api.Rollout{})
}

func (f *fleet) imageOf(ns, deployment string) string {
	if obj := f.Get(record.Ref{Kind: kinds.Deployment, Namespace: ns, Name: deployment}); obj != nil {
		return kinds.PodOf(obj).Spec.Containers[0].Image
	}
	return ""
}

// operate takes one unit a step further: it makes its plan, or runs the one that was made earlier. It reports whether there was one.
func (f *fleet) operate() bool {
	units := slices.Concat(f.noteWaves(), slices.SortedFunc(maps.Keys(f.planned), record.Unit.Compare))
	if len(units) == 0 {
		return false
	}
	unit := units[f.dice.IntN(len(units))]
	plan, made := f.planned[unit]
	if !made {
		if plan = f.Plan(unit); len(plan.Actions) == 0 {
			return true
		}
		if f.planned[unit] = plan; f.dice.IntN(4) == 0 {
			return true
		}
	}
	delete(f.planned, unit)
	_, err := f.Run(plan)
	if err != nil {
		f.retry[unit.Namespace] = true
	}
	r := f.rolloutOf(unit.Namespace)
	f.note("%s: %s %s %s, from %s by %s to %s; %v", unit.Namespace, r.Phase, r.Reason, r.Origin,
		r.Running.Image+"/"+r.Running.Revision, r.Trying.Image+"/"+r.Trying.Revision, r.Wanted.Image+"/"+r.Wanted.Revision, err)
	if f.fault != "" {
		f.fail("%s", f.fault)
	}
	return true
}

func (f *fleet) allow(ns string, byWave bool, images ...string) {
	m := f.members[ns]
	for _, image := range images {
		if !byWave || !m.byHandOnly {
			m.byWave[image], m.allowed[image] = byWave && (m.byWave[image] || !m.allowed[image]), true
		}
	}
}

// calmDown stops the faults, and does what the users would: they wait for rollbacks, and then ask for images that work.
func (f *fleet) calmDown() {
	f.note("the faults stop")
	f.heal()
	busy := f.goingBack
	if f.oneIn(2) { // otherwise the fix may come while a bad version is being tried
		busy = f.onTrial
	}
	if slices.ContainsFunc(f.names(), busy) {
		f.await(func(ns string) bool { return !busy(ns) })
	}
	for _, m := range f.members {
		clear(m.took)
	}
	before := f.settings.Env
	f.settings.Env = maps.Clone(before)
	for _, variable := range []string{"ARGOCD_IMAGE", "ARGOCD_REDIS_IMAGE"} {
		if repository, tag, _ := strings.Cut(f.settings.Env[variable], ":"); strings.Contains(tag, "-bad") {
			f.settings.Env[variable] = f.newImage(repository, false)
		}
	}
	if !maps.Equal(before, f.settings.Env) {
		f.restart()
	}
	for _, ns := range f.names() {
		if strings.Contains(f.members[ns].version, "-bad") {
			f.editVersions([]string{ns}, f.newImage("", false)[1:])
		}
	}
	f.await(f.finished)
}

// await runs the fleet in peace until each instance is done, and releases those that wait for their users.
func (f *fleet) await(done func(ns string) bool) {
	for range 40 {
		for steps := 0; f.operate(); steps++ {
			if steps > 500 {
				f.fail("the plans do not settle")
			}
		}
		if f.runPods() {
			continue
		}
		unfinished := slices.DeleteFunc(f.names(), done)
		if len(unfinished) == 0 {
			return
		}
		for _, ns := range unfinished {
			if f.waitsForUser(ns) || f.rolloutOf(ns).Phase == api.PhaseRolledBack {
				f.annotate(ns)
			}
		}
		f.Advance(4 * time.Minute)
		f.retryFailures()
	}
	stuck := slices.DeleteFunc(f.names(), done)
	f.fail("%v never finish: %s", stuck, f.State().Object(instanceIn(stuck[0])).Status)
}

func (f *fleet) waitsForUser(ns string) bool {
	r := f.rolloutOf(ns)
	manual := f.settings.Waves.Size == 0 && r.Phase != api.PhaseComplete && r.Wanted != r.Trying
	return manual || r.Reason == api.ForRelease || r.Reason == api.ForReview
}

func (f *fleet) goingBack(ns string) bool {
	phase := f.rolloutOf(ns).Phase
	return phase == api.PhaseRollingBack || phase == api.PhaseClearing
}

// onTrial reports whether an instance that had something to lose has yet to end its rollout, one way or the other.
// One that a newer build holds is not on trial: it may wait for waves that another's failure has stopped.
func (f *fleet) onTrial(ns string) bool {
	r := f.rolloutOf(ns)
	forward := r.Phase == api.PhaseRolling || r.Phase == api.PhaseVerifying
	return f.goingBack(ns) || (forward && len(r.Watched) > 0 && r.Trying.Revision == r.Wanted.Revision)
}

func (f *fleet) finished(ns string) bool {
	cr := f.State().ArgoCD(instanceIn(ns))
	runs := []string{f.imageOf(ns, "argocd-server"), f.imageOf(ns, "argocd-redis")}
	leftOver := f.Get(record.Ref{Kind: kinds.ConfigMap, Namespace: ns, Name: "argocd-argolog-rollout"}) != nil || len(cr.Annotations) > 0
	ready := meta.IsStatusConditionTrue(cr.Status.Conditions, api.ReadyCondition)
	return f.rolloutOf(ns).Phase == api.PhaseComplete && slices.Equal(runs, f.wants(ns)) && ready && !leftOver
}

// noteWaves lets the waves have their turn, and gives the units that have to be planned.
func (f *fleet) noteWaves() []record.Unit {
	units := f.Due()
	for _, entry := range f.Entries()[f.read:] {
		if event := entry.Event; event != nil && event.Type == record.Released {
			f.note("a wave releases %s", event.Ref.Namespace)
			f.allow(event.Ref.Namespace, true, f.wants(event.Ref.Namespace)...)
		}
	}
	f.read = len(f.Entries())
	return units
}
