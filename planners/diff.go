package planners

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store/record"
)

const (
	podTemplate = "spec.template"
	stampPath   = podTemplate + `.metadata.annotations["` + kinds.RestartAnnotation + `"]`
	maxFields   = 8
)

// compare gives the action that brings one object of any kind in sync, or nil.
func (p *planner) compare(w Wanted) *record.Action {
	served, _ := p.serves(w.Ref.Kind)
	e, err := p.look(w.Ref)
	if !served || err != nil {
		return nil
	}
	blocked := p.blocked[w.Component] && w.Desired.Mode != record.Status
	if blocked && p.inside(w.Ref) {
		return nil
	}
	action := &record.Action{Component: w.Component, Ref: w.Ref, Desired: w.Desired, Desire: hashDesired(w.Desired), Needs: w.needs}
	var changed bool
	switch {
	case e == nil || e.object == nil:
		changed = p.create(action, e)
	case w.Desired.Mode == record.Status:
		changed = p.updateStatus(action, e)
	case e.object.Body.Hash() == w.Desired.Body.Hash() && merge.Unaltered(w.manifest, &w.Desired.Rules):
		// Most objects are stored as they were sent, and need not be decoded.
	default:
		changed = p.update(action, e)
	}
	p.watchFight(action, e)
	if !changed {
		return nil
	}
	if blocked {
		// A blocked component still gives up rights in other namespaces.
		mayRevoke := p.obstacle(w) == "" && (p.revokes(action) || p.swapsCustomRole(action))
		if !mayRevoke {
			return nil
		}
	}
	action.Stage = p.stage(w, 0)
	if action.Verb != record.Create {
		action.UID, action.Seen = e.object.UID, e.object.Body.Hash()
	}
	return action
}

// inside reports whether an object is in the instance's own namespace.
func (p *planner) inside(ref record.Ref) bool { return ref.Namespace == p.unit.Namespace }

func (p *planner) create(action *record.Action, e *entry) bool {
	patchOnly := action.Desired.Existing || action.Desired.Mode == record.Status
	if patchOnly || p.namespaceTerminating(action.Ref.Namespace) {
		return false
	}
	action.Verb = record.Create
	p.classify(action, e)
	p.noteDetail(action, detail{})
	return true
}

func (p *planner) updateStatus(action *record.Action, e *entry) bool {
	var manifest struct{ Status any }
	_ = json.Unmarshal(action.Desired.Body.JSON(), &manifest)
	wanted, _ := json.Marshal(manifest.Status) // with sorted keys, as it is recorded
	if bytes.Equal(wanted, e.object.Status) || confirmedInSync(e.receipt, action.Desire, record.Sum(e.object.Status)) {
		return false
	}
	action.Verb, action.Reason = record.Update, "the status changed"
	for _, change := range fields.Diff(e.object.Status, wanted) {
		action.Fields = append(action.Fields, "status."+change.Path)
	}
	action.Fields = action.Fields[:min(len(action.Fields), maxFields)]
	return true
}

// confirmedInSync reports whether the API server has already turned this desired object into this live one.
// Any difference between the two is then the work of its defaults and webhooks.
func confirmedInSync(receipt *record.Receipt, desired, live record.Hash) bool {
	if receipt == nil || receipt.Differs {
		return false
	}
	return receipt.Desire == desired && receipt.Answer == live
}

func (p *planner) update(action *record.Action, e *entry) bool {
	recipes := action.Desired.Recipes
	renewal := slices.IndexFunc(recipes, func(r record.Recipe) bool { return r.When == record.Now })
	if renewal < 0 && confirmedInSync(e.receipt, action.Desire, e.object.Body.Hash()) {
		return false
	}
	if matched := e.matches.Load(); matched != nil && *matched == action.Desire {
		return false
	}
	kind, before := kinds.Get(e.ref.Kind), e.object.Body.JSON()
	live, err := kind.Decode(before)
	if err == nil && live.GetDeletionTimestamp() != nil && !action.Desired.Existing {
		return false // it is created again once it has gone
	}
	var result merge.Result
	if err == nil {
		result, err = merge.Apply(kind, live, action.Desired)
	}
	if err != nil {
		p.report(record.Problem{Severity: record.Invalid, Component: action.Component, Message: label(e.ref) + ": " + err.Error()})
		return false
	}
	sanitize.Conceal(kind, result.Object)
	var changes []fields.Change
	if after := kind.Encode(result.Object); !bytes.Equal(before, after) {
		changes = fields.Diff(before, after)
	}
	due, doubtful := dueKeys(kind, result.Object, action.Desired)
	if len(changes)+len(due)+len(doubtful) == 0 {
		e.matches.Store(new(action.Desire))
		return false
	}

	action.Verb, p.diffs[e.ref] = record.Update, changes
	describe(action, changes, slices.Concat(due, doubtful), result)
	p.noteDetail(action, detail{changes: changes, due: due, doubtful: doubtful, fired: result.Fired, immutable: result.Immutable})
	seen := p.classify(action, e)
	// A difference that was only found, with no earlier write to compare with, may come from the server's defaults.
	unexplained := e.receipt == nil && !seen
	plainUpdate := action.Desired.Mode == record.Own && !action.Replace && len(result.Fired) == 0
	action.Verify = unexplained && plainUpdate
	onlyDoubtfulKeys := len(changes) == 0 && !seen
	maybeDefaults := action.Verify && !p.certain(changes, e)
	action.Unverified = len(due) == 0 && (onlyDoubtfulKeys || maybeDefaults)
	if len(result.Fired) > 0 {
		action.Verb = record.Rollout
	}
	action.Drift = action.Drift && len(result.Fired) == 0 && renewal < 0
	return true
}

// describe notes what an update changes. The pod template comes first, as it matters most.
func describe(action *record.Action, changes []fields.Change, keys []string, result merge.Result) {
	var pods, others []string
	for _, change := range changes {
		if strings.HasPrefix(change.Path, podTemplate) && change.Path != stampPath {
			pods = append(pods, change.Path)
		} else if !strings.Contains(change.Path, `["argolog/`) {
			others = append(others, change.Path)
		}
	}
	if all := slices.Concat(pods, keys, others); len(all) > 0 {
		action.Fields = all[:min(len(all), maxFields)]
	}
	action.Replace = result.Immutable != "" || slices.ContainsFunc(result.Fired, func(t record.Trigger) bool { return t.Recreate })
	action.Restarts = kinds.Get(action.Ref.Kind).Workload() && (action.Replace || len(pods)+len(result.Fired) > 0)
}

// certain reports whether some of the changes cannot be explained by what the API server adds to an object.
func (p *planner) certain(changes []fields.Change, e *entry) bool {
	sameDesire := p.cr != nil && p.stored().Revision == p.revision && !p.specIsNew()
	asArgologLeftIt := e.object.Manager == kinds.FieldManager && sameDesire
	return slices.ContainsFunc(changes, func(c fields.Change) bool {
		dropsSpecField := c.After == nil && strings.HasPrefix(c.Path, "spec.")
		if !dropsSpecField {
			return true
		}
		// Defaults never add a list or an item. A webhook can, but then it does so in argolog's own write.
		_, isList := c.Before.([]any)
		isItem := strings.HasSuffix(c.Path, "]")
		return (isList || isItem) && !asArgologLeftIt
	})
}
