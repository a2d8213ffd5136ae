package history

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

const (
	// expiryNotice is how long before a credential expires that is worth knowing.
	expiryNotice = 30 * 24 * time.Hour
	// killNotice is how long a kill for memory is worth knowing.
	killNotice = 24 * time.Hour
)

// Concern is something about an instance that needs attention.
type Concern struct {
	// Urgency is "broken" for what fails now, "soon" for what will or might, and "note" for the rest.
	Urgency string `json:"urgency"`
	Text    string `json:"text"`
	// Next is the step to take.
	Next string `json:"next,omitempty"`
}

// The urgencies.
const Broken, Soon, Note = "broken", "soon", "note"

// findConcerns fills in Attention, the most serious first. The instance has been assessed.
func (in *Instance) findConcerns(state *planners.State) {
	add := func(urgency, text, next string) { in.Attention = append(in.Attention, Concern{urgency, text, next}) }
	why := func(ref record.Ref) string {
		return "argolog why " + ref.Kind + "/" + ref.Name + " -n " + ref.Namespace
	}
	apps := cmp.Or(in.Applications, &planners.Applications{})
	switch working := apps.Working; working.Status {
	case metav1.ConditionUnknown:
		add(Soon, "it is not known whether Argo CD works: "+working.Message, "restore the operator's right to list Applications")
	case metav1.ConditionFalse:
		add(Broken, "Argo CD does not work: "+working.Message, why(apps.Suspect))
	}
	for _, outage := range apps.Outages[:min(len(apps.Outages), 5)] {
		add(Broken, outage.String(), why(outage.First))
	}
	for _, c := range in.Components {
		for _, o := range c.Objects {
			if pod := killedForMemory(state, o); pod != "" {
				add(map[bool]string{true: Broken, false: Soon}[o.Health == Degraded], "the pod "+pod+" was killed for lack of memory",
					"raise the memory limit in the resources of the "+c.Name+" in the spec")
			} else if o.Health == Degraded {
				add(Broken, words.Object(o.Ref)+" is Degraded: "+o.trouble(), why(o.Ref))
			}
		}
	}
	for _, p := range in.Problems {
		next := words.Prefixed("change ", p.Field)
		if p.Severity != record.Warning {
			add(Broken, string(p.Severity)+": "+p.String(), cmp.Or(next, "remove the obstacle; argolog tries again by itself"))
		} else if p.Component != planners.ApplicationsComponent {
			add(Note, "warning: "+p.String(), next)
		}
	}
	if r := in.Rollout; r != nil && slices.Contains([]api.RolloutPhase{api.PhaseFailed, api.PhaseRolledBack}, r.Phase) {
		add(Soon, "the upgrade failed: "+r.Message, "argolog history -n "+in.Ref.Namespace)
	}
	in.findExpiries(state, add)
	if in.Risk != nil {
		add(map[bool]string{true: Soon, false: Note}[in.Risk.Grave()], in.Risk.String(),
			words.Prefixed("argolog rehearse -n "+in.Ref.Namespace+" --version ", in.Risk.Nearest.String()))
	}
	if in.Held > 0 {
		add(Note, in.HeldChanges(), in.Advice)
	}
	order := []string{Broken, Soon, Note}
	slices.SortStableFunc(in.Attention, func(a, b Concern) int { return slices.Index(order, a.Urgency) - slices.Index(order, b.Urgency) })
}

// HeldChanges is like "2 changes held (paused)".
func (in *Instance) HeldChanges() string {
	return words.Count(in.Held, "change") + " held (" + string(in.Hold) + ")"
}

// trouble says what ails a workload. Its count of ready pods does not, as old pods stay ready while a new one is stuck.
func (o *Object) trouble() string {
	for _, pod := range o.Pods {
		if pod.Health == Degraded {
			return o.Detail + "; pod " + pod.Ref.Name + ": " + pod.Detail
		}
	}
	return o.Detail
}

// killedForMemory names one of a workload's pods that recently was, or gives nothing.
func killedForMemory(state *planners.State, workload *Object) string {
	for _, pod := range workload.Pods {
		for _, c := range statusOf[record.Pod](state.Object(pod.Ref)).Containers {
			exit := cmp.Or(c.Exit, c.LastExit, &record.Exit{})
			if exit.Reason == "OOMKilled" && (exit.Finished.IsZero() || state.Now().Sub(exit.Finished) < killNotice) {
				return pod.Ref.Name
			}
		}
	}
	return ""
}

func (in *Instance) findExpiries(state *planners.State, add func(urgency, text, next string)) {
	for _, ref := range state.Refs(in.Ref.Namespace) {
		if ref.Kind != kinds.Secret {
			continue
		}
		const next = "put a new one in that Secret"
		what := "the certificate or token in " + words.Object(ref)
		switch at := statusOf[record.Secret](state.Object(ref)).Expires; {
		case at.IsZero() || at.Sub(state.Now()) > expiryNotice:
		case at.Before(state.Now()):
			add(Broken, what+" expired at "+words.Time(at), next)
		default:
			add(Soon, what+" expires in "+words.Age(at.Sub(state.Now()))+", at "+words.Time(at), next)
		}
	}
}
