package history

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// assess plans an instance in each of its namespaces, and fills in its sync status, health and components.
func (in *Instance) assess(state *planners.State, units []record.Unit, masker *mask.Masker, brief bool) {
	resource := state.Object(in.Ref)
	stored := statusOf[api.ArgoCDStatus](resource)
	in.Generation, in.Phase = metadataOf(resource.Body).Generation, stored.Phase
	in.Sync, in.Health = Synced, Healthy
	in.Rollout = (*Rollout)(stored.Rollout)
	defer in.mask(masker)

	for _, unit := range units {
		decision := state.Decide(unit)
		if !brief {
			decision.Explain()
		}
		inOwnNamespace := unit.Target == ""
		if inOwnNamespace {
			planned := decision.Instance != nil && decision.Instance.Ref == in.Ref
			if !planned {
				in.Sync, in.Health = Unknown, Unknown
				in.Problems = slices.Concat(decision.Plan.Problems, blockedBy(whyNotPlanned(decision, in.Ref)))
				return
			}
			in.takeSummary(decision.Instance)
		}
		in.addPlan(state, state.Desired(unit), decision.Plan)
	}

	// A failed write is in the resource's status, and not among the plan's problems.
	reconciled := meta.FindStatusCondition(stored.Conditions, api.ReconciledCondition)
	writeFailed := reconciled != nil && reconciled.Status == metav1.ConditionFalse
	unexplained := in.Sync != Synced && len(in.Problems) == 0
	if writeFailed && unexplained {
		in.Problems = blockedBy(reconciled.Message)
	}
}

func (in *Instance) takeSummary(s *planners.Summary) {
	in.Phase, in.Hold, in.Advice, in.Risk, in.Version, in.Ready = s.Phase, s.Hold, s.Advice, s.Risk, s.Version, s.Ready
	if s.Applications.Working.Status != "" {
		in.Working, in.Applications = string(s.Applications.Working.Status), &s.Applications
	}
}

func (in *Instance) mask(masker *mask.Masker) {
	if in.Advice = masker.Text(in.Advice); in.Rollout != nil {
		in.Rollout.Message = masker.Text(in.Rollout.Message)
	}
	for i := range in.Problems {
		in.Problems[i].Message = masker.Text(in.Problems[i].Message)
	}
}

func blockedBy(message string) []record.Problem {
	return []record.Problem{{Severity: record.Blocked, Message: message}}
}

func whyNotPlanned(decision planners.Decision, ref record.Ref) string {
	switch {
	case decision.Waiting:
		return "its Secrets and ConfigMaps had not been fetched yet"
	case decision.Plan.Instance != ref.Name:
		return "an older instance, " + decision.Plan.Instance + ", is in charge of the namespace"
	}
	return "this operator does not serve it"
}

// addPlan adds the objects of one namespace: those that are desired, and those that the plan deletes.
func (in *Instance) addPlan(state *planners.State, desired []planners.Wanted, plan record.Plan) {
	blocked := map[string]bool{}
	for _, problem := range plan.Problems {
		if problem.Severity == record.Blocked {
			blocked[problem.Component] = true
		}
	}
	objects := map[record.Ref]*Object{}
	object := func(component string, ref record.Ref) *Object {
		if objects[ref] == nil {
			objects[ref] = in.addObject(state, component, ref)
		}
		return objects[ref]
	}
	for _, w := range desired {
		neverCreated := w.Desired.Existing && state.Object(w.Ref) == nil
		if neverCreated || writesStatus(w.Desired) {
			continue
		}
		o := object(w.Component, w.Ref)
		if blocked[w.Component] {
			o.Sync = Unknown
		}
	}
	for _, a := range allActions(&plan) {
		if !isChange(a) || a.Unverified || a.Ref == in.Ref {
			continue
		}
		o := object(a.Component, a.Ref)
		o.Verb, o.Reason, o.Hold = a.Verb, a.Reason, a.Hold
		o.Sync, in.Sync = OutOfSync, OutOfSync
		if a.Hold != "" {
			in.Held++
			in.Hold = cmp.Or(in.Hold, a.Hold)
		}
	}
	in.Problems = append(in.Problems, plan.Problems...)
	if in.Sync == Synced && len(blocked) > 0 {
		in.Sync = Unknown
	}
}

func (in *Instance) addObject(state *planners.State, component string, ref record.Ref) *Object {
	o := &Object{Ref: ref, Sync: Synced}
	c := in.component(component)
	c.Objects = append(c.Objects, o)
	live := state.Object(ref)
	if live == nil {
		o.Health = Missing
	} else if isWorkload(ref) {
		status := statusOf[record.Workload](live)
		in.Pods += status.Wanted
		in.ReadyPods += status.Ready
		o.assessWorkload(state, status)
	}
	in.Health = worse(in.Health, o.Health)
	return o
}

// component finds a component by name, or adds it.
func (in *Instance) component(name string) *Component {
	for _, c := range in.Components {
		if c.Name == name {
			return c
		}
	}
	c := &Component{Name: name}
	in.Components = append(in.Components, c)
	return c
}

func (o *Object) assessWorkload(state *planners.State, status record.Workload) {
	o.Detail = fmt.Sprintf("%d/%d ready%s", status.Ready, status.Wanted, words.Prefixed(", ", status.Failure))
	switch {
	case status.Failure != "":
		o.Health = Degraded
	case !status.Complete():
		o.Health = Progressing
	default:
		o.Health = Healthy
	}
	for _, ref := range state.Refs(o.Ref.Namespace) {
		if ref.Kind != kinds.Pod {
			continue
		}
		object := state.Object(ref)
		pod := statusOf[record.Pod](object)
		if pod.Workload != o.Ref {
			continue
		}
		terminating := isTerminating(object.Body)
		o.Pods = append(o.Pods, &Object{Ref: ref, Health: podHealth(pod, terminating), Detail: describePod(pod, terminating)})
		if pod.Stuck != "" && !terminating {
			o.Health = Degraded
		}
	}
}

func podHealth(pod record.Pod, terminating bool) string {
	switch {
	case terminating:
		return Progressing
	case pod.Stuck != "" || pod.Phase == "Failed":
		return Degraded
	case pod.Ready:
		return Healthy
	}
	return Progressing
}

func worse(a, b string) string {
	order := []string{Healthy, Progressing, Missing, Degraded}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}
