package store

import (
	"cmp"
	"strings"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// migrated supplies what an entry of an older format lacks, so that no other package knows of formats. It modifies the entry.
func migrated(entry record.Entry, format int) record.Entry {
	if format >= 3 {
		return entry
	}
	if event := entry.Event; event != nil {
		const kindsOfFormat1 = 37
		if event.Type == record.Configured {
			event.Kinds = cmp.Or(event.Kinds, kindsOfFormat1)
		}
		event.Own = event.Object != nil && event.Object.Manager == kinds.FieldManager
	}
	if plan := entry.Plan; plan != nil {
		for _, actions := range [][]record.Action{plan.Actions, plan.Held} {
			for i := range actions {
				supplyMoves(&actions[i])
			}
		}
	}
	return entry
}

// supplyMoves reads from the words of formats 1 and 2 which causes are a start of the operator.
func supplyMoves(action *record.Action) {
	moveIn := func(reason string) record.Hold {
		switch {
		case strings.HasPrefix(reason, "argolog took the instance over"):
			return record.Takeover
		case strings.HasPrefix(reason, "argolog's build or settings changed"), strings.Contains(reason, "with another build or other settings"):
			return record.Upgrade
		}
		return ""
	}
	for i := range action.Causes {
		action.Causes[i].Move = moveIn(action.Causes[i].Reason)
	}
	action.Cause.Move = moveIn(action.AllCauses()[0].Reason)
}
