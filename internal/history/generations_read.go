package history

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// generationReader collects an instance's generations, and what each led to. It is given the files oldest first.
type generationReader struct {
	ref         record.Ref
	masker      *mask.Masker
	generations []*Generation
	// latest is the resource as it was last seen.
	latest *record.Object
	// boots holds the starts of argolog, and boot the latest.
	boots   []*Upgrade
	boot    *Upgrade
	tracker tracker
	// credits holds what each write that has no final outcome yet counts for.
	credits map[*Change]credit
	// steps holds the steps of its rollouts and the bursts of its Applications, oldest first.
	steps  []*Change
	bursts bursts
	// holding lists what the latest plan holds actions of, and lastOrigins what each object's latest write counted for.
	holding     []*Followed
	lastOrigins map[record.Ref][]*Followed
	// lastSeq is the last entry of the previous file.
	lastSeq uint64
}

func (l *Log) readGenerations(pattern record.Ref) (*generationReader, error) {
	ref, err := l.locate(pattern)
	if err != nil {
		return nil, err
	}
	r := &generationReader{ref: ref, masker: l.Masker(), credits: map[*Change]credit{}, lastOrigins: map[record.Ref][]*Followed{}}
	r.bursts = newBursts()
	r.tracker.wants = func(record.Ref) bool { return true }
	r.tracker.reset(nil) // it is given no events, so it needs no manifests
	for f := range l.Files() {
		r.startFile(f)
		current := len(r.generations) - 1
		for entry, inSnapshot := range allEntries(f, ref.Namespace, ref.Name) {
			if entry.Plan != nil {
				r.readPlan(entry)
			} else if entry.Event.Ref == ref {
				r.readEvent(f, entry, inSnapshot)
			}
		}
		r.readOutcomes(f)
		r.readApplications(f)
		for _, g := range r.generations[max(current, 0):] {
			g.Followed.Incomplete = g.Followed.Incomplete || (len(f.Damage) > 0 && g.Followed.Ready.IsZero())
		}
	}
	if len(r.generations) == 0 {
		return nil, l.notFound(pattern)
	}
	slices.SortStableFunc(r.steps, func(a, b *Change) int { return a.Time.Compare(b.Time) })
	r.noteAftermaths()
	return r, nil
}

func (r *generationReader) readApplications(f *store.File) {
	for entry, inSnapshot := range allEntries(f, string(record.Compared), r.ref.Namespace) {
		if entry.Event == nil || entry.Event.Type != record.Compared {
			continue
		}
		if c := r.bursts.read(entry, inSnapshot); c != nil && c.Namespace == r.ref.Namespace {
			c.Replica, r.steps = f.Replica, append(r.steps, c)
		}
	}
}

// startFile notes a start of argolog, and what was under way when the log was interrupted.
func (r *generationReader) startFile(f *store.File) {
	interrupted := f.Boot || f.At > r.lastSeq
	r.lastSeq, _ = f.Last()
	if slices.Contains(f.Dropped, r.ref.Namespace) {
		interrupted, r.lastSeq = true, 0 // so that the next file counts as interrupted too
	}
	if !interrupted {
		return
	}
	for _, followed := range r.holding {
		followed.Incomplete = true
	}
	for _, credit := range r.credits {
		for _, followed := range credit.origins {
			followed.Incomplete = true
		}
	}
	if g := r.current(); !g.observed {
		g.Followed.Incomplete = true
	}
	r.tracker.reset(nil)
	clear(r.credits)
	clear(r.lastOrigins)
	for entry := range f.Snapshot(string(record.Configured)) {
		if entry.Event.Type == record.Configured && (f.Boot || r.boot == nil || r.boot.Seq != entry.Seq) {
			r.startBoot(f, entry)
		}
	}
}

func (r *generationReader) startBoot(f *store.File, configured record.Entry) {
	boot := &Upgrade{Seq: configured.Seq, Time: configured.Time, Replica: f.Replica, Build: configured.Event.Settings.Build}
	boot.Followed.Incomplete = !f.Boot
	if r.boot != nil && r.boot.Build != boot.Build {
		boot.From = r.boot.Build
	}
	r.boot, r.boots = boot, append(r.boots, boot)
}

// current returns the newest generation so far, or a blank one.
func (r *generationReader) current() *Generation {
	if len(r.generations) == 0 {
		return &Generation{}
	}
	return r.generations[len(r.generations)-1]
}

func (r *generationReader) readEvent(f *store.File, entry record.Entry, inSnapshot bool) {
	event := entry.Event
	if event.Type == record.Absent {
		r.current().Deleted = true
	}
	if event.Type != record.Observed || !f.Fill(entry) {
		return
	}
	object := event.Object
	onlyStatusChanged := object.UID == r.current().uid && object.Body.Hash() == hashOf(r.latest)
	if !onlyStatusChanged {
		r.readManifest(f, entry, inSnapshot)
	}
	if step := rolloutStep(entry, r.latest); step != nil && !inSnapshot {
		step.Replica, r.steps = f.Replica, append(r.steps, step)
	}
	r.latest = object
	g := r.current()
	if !inSnapshot && statusOf[api.ArgoCDStatus](object).ObservedGeneration == g.Generation {
		g.observed = true
	}
	if !inSnapshot && g.Followed.Ready.IsZero() && isReadyAt(object, g.Generation) {
		g.Followed.Ready = entry.Time
	}
}

// readManifest starts a generation if the resource has a new one.
func (r *generationReader) readManifest(f *store.File, entry record.Entry, inSnapshot bool) {
	object, previous := entry.Event.Object, r.current()
	metadata := metadataOf(object.Body)
	sameResource := object.UID == previous.uid
	if sameResource && metadata.DeletionTimestamp != nil { // a deletion raises metadata.generation too
		previous.Deleted = true
		return
	}
	if sameResource && metadata.Generation == previous.Generation {
		return
	}
	foundAtBoot := inSnapshot && f.Boot
	next := &Generation{
		Generation: metadata.Generation, Seq: entry.Seq, Time: entry.Time, Replica: f.Replica, Author: object.Manager,
		Found: entry.Event.Found || foundAtBoot, uid: object.UID, body: object.Body,
	}
	// If the log begins later, or argolog was not running, it knows only the result. A new instance has none yet.
	isNew := statusOf[api.ArgoCDStatus](object).Phase == ""
	next.Followed.Incomplete = (inSnapshot && !f.Boot) || (next.Found && !isNew)
	if sameResource {
		next.Skipped = max(metadata.Generation-previous.Generation-1, 0)
	}
	r.generations = append(r.generations, next)
}

func isReadyAt(instance *record.Object, generation int64) bool {
	status := statusOf[api.ArgoCDStatus](instance)
	if r := status.Rollout; r != nil && r.Wanted != r.Running && (r.Origin == api.Edit || r.Origin == api.HeldEdit) {
		return false // what is ready is still the version from before the edit
	}
	ready := meta.FindStatusCondition(status.Conditions, api.ReadyCondition)
	return ready != nil && ready.Status == metav1.ConditionTrue && ready.ObservedGeneration == generation
}
