package planners_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

type verdicts struct{ actions, several, wrong, unknown, unknownWhileRunning int }

// oracle checks causes by counterfactual, with none of the planner's means: it has the whole history, undoes
// events by code of its own, folds a new state, and compares what the simulated API server would store.
type oracle struct {
	test  *testing.T
	total *verdicts
	story string

	earlierSettings []record.Settings
	restarts        int
	// everChanged holds the objects that changed in earlier boots.
	everChanged map[record.Ref]bool

	// The rest is about the current boot.
	w       *world
	taken   int
	objects map[record.Ref]*record.Object
	edits   []edit
	// pending holds, for each object that is out of sync, the last event at which it was in sync. planned holds that of each unit's last plan.
	pending map[record.Unit]map[record.Ref]uint64
	planned map[record.Unit]uint64
	checked map[string]bool
	// deleting holds the objects that a plan is about to delete.
	deleting map[record.Ref]bool
}

// edit is an event that changed an object.
type edit struct {
	seq           uint64
	ref           record.Ref
	before, after *record.Object
	// pruned means that argolog deleted the object.
	pruned bool
}

func (o *oracle) tell(format string, args ...any) { o.story += "\n  " + fmt.Sprintf(format, args...) }

func (o *oracle) begin(w *world) {
	if o.everChanged == nil {
		o.everChanged = map[record.Ref]bool{}
	}
	for _, e := range o.edits {
		o.everChanged[e.ref] = true
	}
	o.w, o.taken, o.edits, o.objects = w, len(w.Entries()), nil, map[record.Ref]*record.Object{}
	o.pending, o.planned, o.checked = map[record.Unit]map[record.Ref]uint64{}, map[record.Unit]uint64{}, map[string]bool{}
	o.deleting = map[record.Ref]bool{}
	for _, entry := range w.State().Snapshot() {
		o.objects[entry.Event.Ref] = entry.Event.Object
	}
	if o.restarts == 0 {
		for _, unit := range w.State().Units() {
			o.planned[unit] = w.State().Seq()
		}
	}
}

func (o *oracle) catchUp() {
	for _, entry := range o.w.Entries()[o.taken:] {
		event := entry.Event
		if event == nil || event.Ref.Kind == "" {
			continue
		}
		before, after := o.objects[event.Ref], event.Object
		same := before == after || (before != nil && after != nil && before.Body.Hash() == after.Body.Hash())
		if !event.Found && !same {
			o.edits = append(o.edits, edit{entry.Seq, event.Ref, before, after, after == nil && o.deleting[event.Ref]})
			delete(o.deleting, event.Ref)
		}
		o.objects[event.Ref] = after
	}
	o.taken = len(o.w.Entries())
}

// bare is a plan whose causes do not matter.
func bare(c *simulate.Cluster, unit record.Unit) record.Plan {
	if decision := c.State().Decide(unit); !decision.Waiting {
		plan := decision.Plan
		return plan
	}
	return c.Plan(unit)
}

func toCheck(plan record.Plan) []record.Action {
	return slices.DeleteFunc(slices.Concat(plan.Actions, plan.Held), func(a record.Action) bool {
		return a.Ref.Kind == kinds.ArgoCD || a.Stage == kinds.StageSaved || a.Desired != nil && a.Desired.Mode == record.Status
	})
}

// note keeps track of when each object was last in sync. An object that argolog has written is in sync with what that plan knew.
func (o *oracle) note(plan record.Plan) {
	o.catchUp()
	pending := map[record.Ref]uint64{}
	for _, action := range toCheck(plan) {
		since, known := o.pending[plan.Unit][action.Ref]
		if !known {
			since = o.planned[plan.Unit]
		}
		if !known && since == 0 && len(o.edits) > 0 { // the unit is new, with the last event
			since = o.edits[len(o.edits)-1].seq - 1
		}
		pending[action.Ref] = since
	}
	o.pending[plan.Unit], o.planned[plan.Unit] = pending, plan.At
	units := o.w.State().Units()
	maps.DeleteFunc(o.planned, func(unit record.Unit, _ uint64) bool { return !slices.Contains(units, unit) })
	maps.DeleteFunc(o.pending, func(unit record.Unit, _ map[record.Ref]uint64) bool { return !slices.Contains(units, unit) })
}

// check judges a plan that is about to run.
func (o *oracle) check(plan record.Plan) {
	o.note(plan)
	worlds := map[string]map[record.Ref][]string{}
	for _, action := range toCheck(plan) {
		key := fmt.Sprint(action.Ref, action.Desire, action.Seen, action.AllCauses())
		if !o.checked[key] {
			o.checked[key] = true
			o.judge(question{o, plan, action, effectsIn(o.w.Cluster, action), worlds})
		}
	}
	for _, action := range plan.Actions {
		held := slices.ContainsFunc(plan.Held, func(a record.Action) bool { return a.Ref == action.Ref })
		o.deleting[action.Ref] = action.Verb == record.Delete
		if !held && !action.DryRun {
			delete(o.pending[plan.Unit], action.Ref)
		}
	}
}

// question is one action, with the counterfactual plans made so far for its plan.
type question struct {
	*oracle
	plan    record.Plan
	action  record.Action
	effects []string
	worlds  map[string]map[record.Ref][]string
}

func (o *oracle) judge(q question) {
	var faults []string
	causes, unknown := q.action.AllCauses(), false
	for _, cause := range causes {
		if cause.Unknown {
			unknown = true
		} else if !q.isCause(cause) {
			faults = append(faults, fmt.Sprintf("%+v does not matter", cause))
		}
	}
	cutShort := len(causes) > 5
	for i, e := range o.edits {
		named := slices.ContainsFunc(causes, func(c record.Cause) bool { return c.Seq == e.seq })
		// Of argolog's own writes, those of other objects that it reads are causes.
		ownWrite := e.after != nil && e.after.Manager == kinds.FieldManager && (e.ref == q.action.Ref || !isSource(e.ref))
		ownWrite = ownWrite || (e.pruned && e.ref == q.action.Ref)
		// A deletion counts from when it was asked for.
		finishes := e.before != nil && strings.Contains(string(e.before.Body.JSON()), "deletionTimestamp")
		if e.seq > o.pending[q.plan.Unit][q.action.Ref] && !named && !ownWrite && !finishes && !cutShort && q.mattersAlone(i) {
			faults = append(faults, fmt.Sprintf("event %d about %s is missing", e.seq, e.ref))
		}
	}
	o.total.actions++
	if len(causes) > 1 {
		o.total.several++
	}
	if unknown {
		o.total.unknown++
	}
	if unknown && o.restarts == 0 {
		o.total.unknownWhileRunning++
	}
	if len(faults) > 0 || len(causes) == 0 {
		o.total.wrong++
		o.test.Errorf("%s %s (%s): %s\n%v\neffects: %.400s\n%s", q.action.Verb, q.action.Ref, q.action.Hold, q.action.Reason, faults,
			fmt.Sprint(q.effects), o.story)
	}
}

func isSource(at record.Ref) bool {
	return kinds.Get(at.Kind).Bulky || at.Kind == kinds.NotificationsConfiguration
}

func (q question) isCause(cause record.Cause) bool {
	i := slices.IndexFunc(q.edits, func(e edit) bool { return e.seq == cause.Seq && e.ref == cause.Ref })
	switch {
	case i >= 0:
		return q.mattersAlone(i) || q.cameFirst(i)
	case strings.Contains(cause.Reason, "changed before argolog started"):
		return q.everChanged[cause.Ref]
	case strings.Contains(cause.Reason, "build or settings"):
		return slices.ContainsFunc(q.earlierSettings, func(settings record.Settings) bool {
			return len(q.lostIn("settings "+settings.ImageRegistry, nil, &settings)) > 0
		})
	}
	// What is left is a renewal, whose recipe has to give the same reason.
	return cause.Ref == record.Ref{} && q.action.Desired != nil && slices.ContainsFunc(q.action.Desired.Recipes, func(r record.Recipe) bool {
		return r.When == record.Now && strings.HasPrefix(cause.Reason, r.Why)
	})
}

// mattersAlone undoes the fields that one event changed, until they changed again.
func (q question) mattersAlone(i int) bool {
	e := q.edits[i]
	object := e.before
	for _, later := range q.edits[i+1:] {
		switch {
		case later.ref != e.ref:
		case later.before == nil || later.after == nil:
			return false
		case object != nil:
			carried := carry(parseJSON(object.Body.JSON()), parseJSON(later.before.Body.JSON()), parseJSON(later.after.Body.JSON()))
			object = withManifest(e.ref, later.after, carried)
		}
	}
	return len(q.lostIn(fmt.Sprint("alone ", i), map[record.Ref]*record.Object{e.ref: object}, nil)) > 0
}

// cameFirst reports whether the action had an effect from an event on, and lacked it before.
func (q question) cameFirst(i int) bool {
	lostBefore := func(i int) []string {
		objects := map[record.Ref]*record.Object{}
		for _, e := range slices.Backward(q.edits[i:]) {
			if e.after == nil || e.after.Manager != kinds.FieldManager || isSource(e.ref) {
				objects[e.ref] = e.before
			}
		}
		return q.lostIn(fmt.Sprint("from ", i), objects, nil)
	}
	lostAnyway := lostBefore(i + 1)
	return slices.ContainsFunc(lostBefore(i), func(effect string) bool { return !slices.Contains(lostAnyway, effect) })
}

// carry makes in base the changes that lead from before to after.
func carry(base, before, after map[string]any) map[string]any {
	result := map[string]any{}
	maps.Copy(result, base)
	for _, key := range slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after))) {
		inBase, _ := base[key].(map[string]any)
		inBefore, _ := before[key].(map[string]any)
		inAfter, isMap := after[key].(map[string]any)
		switch {
		case reflect.DeepEqual(before[key], after[key]):
		case isMap:
			result[key] = carry(inBase, inBefore, inAfter)
		case after[key] == nil:
			delete(result, key)
		default:
			result[key] = after[key]
		}
	}
	return result
}

// lostIn plans with other objects or settings, and gives the action's effects that this plan lacks.
func (q question) lostIn(name string, objects map[record.Ref]*record.Object, settings *record.Settings) []string {
	if q.worlds[name] == nil {
		state := planners.NewState()
		for _, entry := range q.w.State().Snapshot() {
			event := *entry.Event
			if event.Recent != nil {
				event.Recent = []record.Recent{}
			}
			if event.Settings != nil && settings != nil {
				event.Settings = settings
			}
			entry.Event = &event
			state.Fold(entry)
		}
		other := adopt(q.test, simulate.From(state))
		for at, object := range objects {
			event := record.Event{Type: record.Absent, Ref: at, Found: true}
			if object != nil {
				event.Type, event.Object = record.Observed, new(*object)
			}
			if live := state.Object(at); object != nil && live != nil && at.Kind != kinds.Secret {
				event.Object.Status = live.Status
			}
			other.Emit(event)
		}
		effects := map[record.Ref][]string{}
		for _, action := range toCheck(bare(other.Cluster, q.plan.Unit)) {
			effects[action.Ref] = append(effects[action.Ref], effectsIn(other.Cluster, action)...)
		}
		q.worlds[name] = effects
	}
	return slices.DeleteFunc(slices.Clone(q.effects), func(effect string) bool {
		return slices.Contains(q.worlds[name][q.action.Ref],
			effect)
	})
}

// effectsIn lists what an action would change in a cluster. Generated values are listed by their recipes.
func effectsIn(c *simulate.Cluster, action record.Action) (effects []string) {
	if action.Verb == record.Delete {
		return []string{"delete"}
	}
	if action.Verb == record.Create {
		return []string{"create", action.Desired.Body.Hash().String()}
	}
	desired := *action.Desired
	for _, recipe := range desired.Recipes {
		if slices.ContainsFunc(action.Fields, func(path string) bool { return strings.Contains(path, recipe.Keys[0]) }) {
			effects = append(effects, fmt.Sprint(recipe))
		}
	}
	desired.Recipes, desired.Keep = nil, append(slices.Clone(desired.Keep), generatedKeys(desired.Recipes)...)
	action.Desired, action.Replace = &desired, false
	change, err := c.Preview(action)
	if err != nil {
		panic(err)
	}
	var notes []string
	for _, c := range fields.Diff(change.Before, change.After) {
		switch {
		case strings.Contains(c.Path, kinds.InputsAnnotation):
			before, _ := c.Before.(string)
			after, _ := c.After.(string)
			for _, input := range fields.Diff([]byte(before), []byte(after)) {
				notes = append(notes, fmt.Sprint(input))
				if input.Before != nil && input.After != nil && action.Verb == record.Rollout {
					effects = append(effects, fmt.Sprint(input))
				}
			}
		case strings.Contains(c.Path, "argolog/"):
			notes = append(notes, fmt.Sprint(c))
		default:
			effects = append(effects, fmt.Sprint(c))
		}
	}
	if len(effects) == 0 {
		return notes
	}
	return effects
}

func generatedKeys(recipes []record.Recipe) (keys []string) {
	for _, recipe := range recipes {
		keys = append(keys, recipe.Keys...)
	}
	return keys
}

func parseJSON(document []byte) (manifest map[string]any) {
	manifest = quickjson.Read[map[string]any](document)
	return manifest
}

func withManifest(at record.Ref, object *record.Object, manifest map[string]any) *record.Object {
	decoded, err := kinds.Get(at.Kind).Decode(quickjson.Marshal(manifest))
	if err != nil {
		panic(err)
	}
	changed := *object
	changed.Body = record.NewBody(kinds.Get(at.Kind).Encode(decoded))
	return &changed
}
