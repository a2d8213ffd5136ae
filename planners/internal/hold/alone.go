package hold

import (
	"cmp"
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// keepAlone creates no workload beside one that it must never run with, such as the controller under an older name or kind.
// The old one is deleted in the foreground, so it stays in sight until its pods have gone, and only a later plan creates the new one.
func (h holder) keepAlone() {
	waits := map[record.Ref]bool{}
	var orphans []*diff.Change
	for i := range h.Changes {
		c := &h.Changes[i]
		if c.Verb != record.Create || !c.OnWorkload() || !c.Runs() {
			continue
		}
		others, err := h.rivals(c)
		waits[c.Ref] = err != nil || len(others) > 0
		for _, other := range others {
			j := slices.IndexFunc(h.Changes, func(d diff.Change) bool { return d.Ref == other.Ref && d.Verb == record.Delete })
			switch {
			case j >= 0:
				h.Changes[j].Foreground, c.Hold = true, cmp.Or(c.Hold, h.Changes[j].Hold)
			case state.OutlineOf(other.Object).DeletionTimestamp != nil:
			case h.OrphanedByNamesake(state.OutlineOf(other.Object)) && rollout.Revision(h.rollout) == h.Revision():
				if deletion, _ := h.Deletion(other); deletion != nil { // it has lost its owner, so it is not pruned
					deletion.Foreground, orphans = true, append(orphans, deletion)
				}
			default:
				h.Warn(c.Component, words.Object(c.Ref)+" is not created while "+words.Object(other.Ref)+" does the same job")
			}
		}
	}
	for _, deletion := range orphans {
		h.Add(deletion)
	}
	h.Drop(func(c *diff.Change) bool { return waits[c.Ref] && c.Runs() })
}

// rivals gives the workloads that a new one has to wait for. With an error, there may be more.
func (h holder) rivals(c *diff.Change) (others []*state.Entry, err error) {
	traits := components.TraitsOf(c.Component)
	for _, kind := range []string{kinds.Deployment, kinds.StatefulSet} {
		names, unknown := h.Names(kind, c.Ref.Namespace)
		if traits.Alone {
			err = cmp.Or(err, unknown)
		}
		for _, name := range names {
			e := h.Entry(record.Ref{Kind: kind, Namespace: c.Ref.Namespace, Name: name})
			if h.Find(e.Ref) != nil {
				continue
			}
			// The members of a group find each other by their labels, so two groups would mix.
			own := e.Object.Controller == h.Instance.Object.UID
			sameGroup := traits.Together && own && kind == kinds.StatefulSet && c.Ref.Kind == kind
			sameJob := (traits.Alone || sameGroup) && h.Decode(e) != nil && kinds.PartOf(h.Decode(e)) == traits.Part
			if sameJob || (own && name == c.Ref.Name) {
				others = append(others, e)
			}
		}
	}
	return others, err
}
