package status

import (
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/store/record"
)

const setRelease = "set the annotation " + kinds.ReleaseAnnotation + "=true"

// mainHold gives the most far-reaching reason why something waits. The steps of a rollout that is under way are none.
func (in instance) mainHold() record.Hold {
	r := in.rollout
	holds := func(hold record.Hold) bool { return in.Any(func(c *diff.Change) bool { return c.Hold == hold }) }
	switch {
	case in.Deleting():
		return ""
	case rollout.Awaits(r, api.Adoption) || r.Phase == api.PhaseHandingOver:
		return record.Adoption
	case holds(record.Paused):
		return record.Paused
	case rollout.Awaits(r, api.Takeover):
		return record.Takeover
	case r.Phase == api.PhaseRolledBack || (r.Phase == api.PhaseWaiting && r.Reason != api.ForResume):
		return record.Upgrade
	case holds(record.Upgrade) && r.Wanted != r.Trying:
		return record.Upgrade
	case holds(record.NoPrune):
		return record.NoPrune
	case holds(record.Contested):
		return record.Contested
	}
	return ""
}

func reasonOf(hold record.Hold) string {
	if hold == record.NoPrune {
		return "PruneDisabled"
	}
	return strings.ToUpper(string(hold[:1])) + string(hold[1:])
}

// describeHeld lists the changes that wait, as the start of a message.
func (in instance) describeHeld(hold record.Hold) string {
	var held []string
	for _, c := range in.Changes {
		if !c.Runs() {
			held = append(held, string(c.Verb)+" "+words.Object(c.Ref))
		}
	}
	if len(held) == 0 || hold == record.Adoption {
		return ""
	}
	slices.Sort(held)
	return "changes are held: " + words.List(slices.Compact(held), mostListed) + "; "
}

// advice says what a hold waits for, and how to end it.
func (in instance) advice(hold record.Hold) string {
	switch hold {
	case record.Adoption:
		return in.describeAdoption()
	case record.Paused:
		return "to apply them, remove the annotation " + kinds.PausedAnnotation
	case record.NoPrune:
		return "to apply them, remove the annotation " + kinds.PruneAnnotation
	case record.Contested:
		return "they are tried again within a minute"
	case record.Takeover, record.Upgrade:
		return in.describeStall() + in.describeWait()
	}
	return ""
}

func (in instance) describeWait() string {
	r := in.rollout
	images := rollout.AwaitedImages(r)
	what := "the change of the Argo CD image from " + r.Running.Image + " to " + words.And(images)
	switch {
	case r.Phase == api.PhaseRolledBack:
		return "it went back from " + words.And(images) + ", because " + r.Message + "; to try that again, " + setRelease
	case rollout.GoingBack(r):
		return "it is going back from " + r.Trying.Image + " first, because " + r.Message
	case len(images) == 0 && r.Reason != api.ForWindow:
		return "to release them, change the spec or " + setRelease
	case len(images) == 0:
		what = "the upgrade"
	}
	switch r.Reason {
	case api.ForRelease:
		return what + " waits for you; to release it, " + setRelease
	case api.ForCRDs:
		return what + " waits, because " + r.Message + "; to mend that, run `argolog crds mend`"
	case api.ForReview:
		return what + " waits, because " + r.Message + "; `argolog rehearse` shows more. To go ahead anyway, " + setRelease
	case api.ForWindow:
		return what + " waits for the window in spec.upgrade; to release it now, " + setRelease
	}
	return what + " waits for an upgrade wave; to release it now, " + setRelease
}

// describeStall names the instance that the waves have been waiting for, if there is one.
func (in instance) describeStall() string {
	event := in.Last(record.Stalled).Event
	if event == nil || event.WaitsFor == (record.Ref{}) {
		return ""
	}
	return "the upgrade waves stopped at " + event.WaitsFor.Namespace + "/" + event.WaitsFor.Name + ", whose status.rollout says why; "
}

func (in instance) describeAdoption() string {
	if in.rollout.Phase == api.PhaseHandingOver {
		return "the instance is taking over from the other Argo CD. What is left of that is deleted once the instance's workloads are ready"
	}
	namespace, found := in.Unit.Namespace, "had an Argo CD that was installed some other way, and its settings may still be there"
	if _, foreign := in.Workloads(); len(foreign) > 0 {
		var names []string
		for _, w := range foreign {
			names = append(names, words.Object(w.Ref))
		}
		found = "has an Argo CD that was installed some other way (" + words.List(names, mostListed) + ")"
	}
	return "namespace " + namespace + " " + found + ", so nothing is written. " +
		"To take it over, get its settings with `argolog convert --cluster -n " + namespace + "`, " +
		"check what would change with `argolog plan --cluster -n " + namespace + "`, " +
		"stop the tool that applies it, and then " + setRelease + ". To keep it, delete this ArgoCD resource"
}
