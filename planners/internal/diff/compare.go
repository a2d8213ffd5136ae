package diff

import (
	"bytes"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

const maxFields = 8

// Compare gives the change that brings one object of any kind in sync, or nil.
func (d *Draft) Compare(w Wanted) *Change {
	v := d.view
	if !v.Listed(w.Ref.Kind) {
		return nil
	}
	e := v.Entry(w.Ref)
	if !w.unfollowed {
		var err error
		if e, err = v.Look(w.Ref); err != nil {
			return nil
		}
	}
	blocked := d.Blocked[w.Component] && w.Desired.Mode != record.Status
	if blocked && v.Inside(w.Ref) {
		return nil
	}
	if e.Exists() && e.Object.Body.Hash() == w.Desired.Body.Hash() && merge.Unaltered(w.manifest, &w.Desired.Rules) {
		d.watchFight(w.Component, e)
		return nil // most objects are stored as they were sent, and need not be decoded
	}
	c := &Change{Action: record.Action{Component: w.Component, Ref: w.Ref, Desired: w.Desired, Needs: w.needs}, Ahead: w.Ahead}
	c.Desire = w.Hash()
	var changed bool
	switch {
	case !e.Exists():
		changed = d.create(c, e)
	case w.Desired.Mode == record.Status:
		changed = updateStatus(c, e)
	default:
		changed = d.update(c, e, w.manifest)
	}
	if next := d.watchFight(w.Component, e); c.Drift && d.view.Now().Before(next) {
		c.Hold = record.Contested
		d.WakeAt(next)
	}
	if !changed {
		return nil
	}
	// A blocked component still gives up rights in other namespaces.
	if blocked && (d.obstacle(w) != "" || (!Revokes(v, c) && !SwapsCustomRole(v, c))) {
		return nil
	}
	c.Stage = d.stage(w, 0)
	if c.Verb != record.Create {
		c.UID, c.Seen = e.Object.UID, e.Object.Body.Hash()
	}
	return c
}

func (d *Draft) create(c *Change, e *state.Entry) bool {
	patchOnly := c.Desired.Existing || c.Desired.Mode == record.Status
	if patchOnly || d.view.NamespaceTerminating(c.Ref.Namespace) {
		return false
	}
	c.Verb = record.Create
	c.Drift, _ = classify(d.view, c, e)
	return true
}

func updateStatus(c *Change, e *state.Entry) bool {
	wanted := quickjson.Marshal(quickjson.Read[map[string]any](c.Desired.Body.JSON())["status"]) // with sorted keys, as it is recorded
	if bytes.Equal(wanted, e.Object.Status) || confirmedInSync(e.Receipt, c.Desire, record.Sum(e.Object.Status)) {
		return false
	}
	c.Verb, c.Reason = record.Update, "the status changed"
	for _, change := range fields.Diff(e.Object.Status, wanted) {
		c.Fields = append(c.Fields, "status."+change.Path)
	}
	c.Fields = c.Fields[:min(len(c.Fields), maxFields)]
	return true
}

// confirmedInSync reports whether the API server has already turned this desired object into this live one.
// Any difference between the two is then the work of its defaults and webhooks.
func confirmedInSync(receipt *record.Receipt, desired, live record.Hash) bool {
	return receipt != nil && !receipt.Differs && receipt.Desire == desired && receipt.Answer == live
}

func (d *Draft) update(c *Change, e *state.Entry, manifest metav1.Object) bool {
	renews := slices.ContainsFunc(c.Desired.Recipes, func(r record.Recipe) bool { return r.When == record.Now })
	if !renews && confirmedInSync(e.Receipt, c.Desire, e.Object.Body.Hash()) {
		return false
	}
	if matched := e.Matches.Load(); matched != nil && *matched == c.Desire {
		return false
	}
	kind := kinds.Get(e.Ref.Kind)
	if e.Receipt == nil && record.Sum(merge.AsCreated(kind, manifest, &c.Desired.Rules)) == e.Object.Body.Hash() { // as most are at a start
		e.Matches.Store(new(c.Desire))
		return false
	}
	before := e.Object.Body.JSON()
	live, err := kind.Decode(before)
	if err == nil && live.GetDeletionTimestamp() != nil && !c.Desired.Existing {
		return false // it is created again once it has gone
	}
	var result merge.Result
	if err == nil {
		result, err = merge.Apply(kind, live, c.Desired)
	}
	if err != nil {
		d.Report(record.Problem{Severity: record.Invalid, Component: c.Component, Message: words.Object(e.Ref) + ": " + err.Error()})
		return false
	}
	sanitize.Conceal(kind, result.Object)
	if after := kind.Encode(result.Object); !bytes.Equal(before, after) {
		c.Differences = fields.Diff(before, after)
	}
	c.Values = dueValues(kind, result.Object, c.Desired)
	if len(c.Differences)+len(c.Values) == 0 {
		e.Matches.Store(new(c.Desire))
		return false
	}
	c.Verb, c.Fired, c.Immutable = record.Update, result.Fired, result.Immutable
	describe(c)
	drift, seen := classify(d.view, c, e)

	// A difference that was only found, with no earlier write to compare with, may come from the server's defaults.
	plainUpdate := c.Desired.Mode == record.Own && !c.Replace && len(c.Fired) == 0
	c.Verify = e.Receipt == nil && !seen && plainUpdate
	onlyDoubtfulKeys := len(c.Differences) == 0 && !seen
	due := slices.ContainsFunc(c.Values, func(v Value) bool { return !v.Doubtful })
	c.Unverified = !due && (onlyDoubtfulKeys || (c.Verify && !certain(d.view, c.Differences, e)))
	if len(c.Fired) > 0 {
		c.Verb = record.Rollout
	}
	keepsUsersData := c.Desired.Orphan && e.Object.Controller != ""
	c.Drift = drift && len(c.Fired) == 0 && !renews && !keepsUsersData
	return true
}

// describe notes what an update changes. The pod template comes first, as it matters most.
func describe(c *Change) {
	var pods, values, others []string
	for _, change := range c.Differences {
		if OnPodTemplate(change) && !IsStamp(change) {
			pods = append(pods, change.Path)
		} else if !OnOwnMark(change) {
			others = append(others, change.Path)
		}
	}
	for _, value := range c.Values {
		values = append(values, value.Path)
	}
	if all := slices.Concat(pods, values, others); len(all) > 0 {
		c.Fields = all[:min(len(all), maxFields)]
	}
	c.Replace = c.Immutable != "" || slices.ContainsFunc(c.Fired, func(t record.Trigger) bool { return t.Recreate })
	c.Restarts = c.OnWorkload() && (c.Replace || len(pods)+len(c.Fired) > 0)
}

// certain reports whether some of the differences cannot be explained by what the API server adds to an object.
func certain(v *state.View, differences []fields.Change, e *state.Entry) bool {
	sameDesire := v.Instance != nil && v.Stored().Revision == v.Revision() && !specIsNew(v)
	asArgologLeftIt := e.Object.Manager == kinds.FieldManager && sameDesire
	return slices.ContainsFunc(differences, func(c fields.Change) bool {
		// A webhook can add a list or an item, but then it does so in argolog's own write.
		mayBeWebhook := asArgologLeftIt && c.After == nil && c.Under("spec")
		return !MayBeDefault(c) && !mayBeWebhook
	})
}
