package history

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/mask"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// generationReader collects an instance's generations, and what each led to. It is given the files oldest first.
type generationReader struct {
	ref         record.Ref
	masker      *mask.Masker
	generations []*Generation
	// latest is the resource as it was last seen.
	latest record.Body
	// running holds the plans that have no final outcome yet, by sequence number.
	running map[uint64]runningPlan
}

// runningPlan holds the actions of one plan that a generation caused.
type runningPlan struct {
	generation *Generation
	actions    []record.Action
}

func (l *Log) readGenerations(pattern record.Ref) (*generationReader, error) {
	ref, err := l.locate(pattern)
	if err != nil {
		return nil, err
	}
	r := &generationReader{ref: ref, masker: l.Masker(), running: map[uint64]runningPlan{}}
	for f := range l.Files() {
		if f.Boot {
			clear(r.running)
		}
		for entry, inSnapshot := range allEntries(f, ref.Namespace, ref.Name) {
			if entry.Plan != nil {
				r.readPlan(entry)
			} else if entry.Event.Ref == ref {
				r.readEvent(f, entry, inSnapshot)
			}
		}
		r.readOutcomes(f)
	}
	if len(r.generations) == 0 {
		return nil, l.notFound(pattern)
	}
	return r, nil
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
	onlyStatusChanged := object.UID == r.current().uid && object.Body.Hash() == r.latest.Hash()
	if !onlyStatusChanged {
		r.readManifest(f, entry, inSnapshot)
	}
	g := r.current()
	if !inSnapshot && g.Followed.Ready.IsZero() && isReadyAt(object, g.Generation) {
		g.Followed.Ready = entry.Time
	}
}

// readManifest starts a generation if the resource has a new one.
func (r *generationReader) readManifest(f *store.File, entry record.Entry, inSnapshot bool) {
	object, previous := entry.Event.Object, r.current()
	r.latest = object.Body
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
	if sameResource {
		next.Skipped = max(metadata.Generation-previous.Generation-1, 0)
	}
	r.generations = append(r.generations, next)
}

func isReadyAt(instance *record.Object, generation int64) bool {
	ready := meta.FindStatusCondition(statusOf[instanceStatus](instance).Conditions, readyCondition)
	return ready != nil && ready.Status == metav1.ConditionTrue && ready.ObservedGeneration == generation
}

func (r *generationReader) readPlan(entry record.Entry) {
	plan := entry.Plan
	if plan.Namespace != r.ref.Namespace || plan.Instance != r.ref.Name {
		return
	}
	g := r.generationOf(plan)
	if g == nil {
		return
	}
	inOwnNamespace := plan.Target == ""
	if inOwnNamespace {
		held := r.causedBySpec(plan.Held)
		g.Followed.Held, g.Followed.Hold = len(held), ""
		if len(held) > 0 {
			g.Followed.Hold = held[0].Hold
		}
	}
	for _, problem := range plan.Problems {
		addOnce(&g.Followed.Problems, r.masker.Text(problem.String()))
	}
	if actions := r.causedBySpec(plan.Actions); len(actions) > 0 {
		r.running[entry.Seq] = runningPlan{g, actions}
	}
}

// generationOf is not always the newest, because a plan can be logged after the next generation has arrived.
func (r *generationReader) generationOf(plan *record.Plan) *Generation {
	for _, g := range slices.Backward(r.generations) {
		if g.Generation <= plan.Generation {
			return g
		}
	}
	return nil
}

// causedBySpec keeps the real writes that the resource caused to other objects.
func (r *generationReader) causedBySpec(actions []record.Action) []record.Action {
	return slices.DeleteFunc(actions, func(a record.Action) bool {
		return a.Cause.Ref != r.ref || a.Ref == r.ref || a.DryRun
	})
}

// readOutcomes counts the results that a file has for the running plans.
func (r *generationReader) readOutcomes(f *store.File) {
	for entry := range f.Entries(r.ref.Namespace, string(record.Acted)) {
		if len(r.running) == 0 {
			return
		}
		if entry.Event == nil || entry.Event.Outcome == nil {
			continue
		}
		outcome := entry.Event.Outcome
		plan := r.running[outcome.Plan]
		if !mayRunAgain(outcome) {
			delete(r.running, outcome.Plan)
		}
		for _, result := range outcome.Results {
			i := slices.IndexFunc(plan.actions, func(a record.Action) bool { return a.Ref == result.Ref })
			if i >= 0 {
				plan.generation.Followed.count(plan.actions[i], result.Effect, r.masker.Text(result.Error))
			}
		}
	}
}

func (f *Followed) count(action record.Action, effect record.Effect, failure string) {
	if effect == record.Failed {
		addOnce(&f.Problems, failure)
	}
	if effect != record.Applied {
		return
	}
	if f.Applied == nil {
		f.Applied = map[record.Verb]int{}
	}
	f.Applied[action.Verb]++
	if action.Restarts {
		addOnce(&f.Restarted, action.Ref.Name)
	}
}

func addOnce(list *[]string, item string) {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
}
