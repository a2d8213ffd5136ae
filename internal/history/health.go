package history

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// assess plans an instance in each of its namespaces, and fills in its standing and, unless brief is set, its components.
func (in *Instance) assess(state *planners.State, units []record.Unit, brief bool) {
	var standings []*record.Standing
	for _, unit := range units {
		decision := state.Decide(unit)
		if summary := decision.Instance; unit.Target == "" && (summary == nil || summary.Ref != in.Ref) {
			in.takeResource(state)
			in.Sync, in.Health = Unknown, Unknown
			in.Problems = slices.Concat(decision.Plan.Problems, blockedBy(whyNotPlanned(decision, in.Ref)))
			return
		} else if summary != nil {
			in.takeOutlook(summary.Applications, summary.Risk)
		}
		if decision.Standing != nil {
			standings = append(standings, decision.Standing)
		}
		if !brief {
			decision.Explain()
			in.addPlan(state, state.Desired(unit), decision.Plan)
		}
	}
	in.takeStandings(state, standings)
}

func (in *Instance) takeResource(state *planners.State) *api.ArgoCDStatus {
	cr := state.ArgoCD(in.Ref)
	if in.Generation, in.Phase = cr.Generation, cr.Status.Phase; cr.Status.Rollout != nil {
		in.Rollout = new(Rollout(*cr.Status.Rollout))
	}
	return &cr.Status
}

func (in *Instance) takeOutlook(apps planners.Applications, risk *catalogue.Risk) {
	if in.Risk = risk; apps.Working.Status != "" {
		in.Working, in.Applications = string(apps.Working.Status), &apps
	}
}

// takeStandings joins those of the instance's units, of which the main one is first.
func (in *Instance) takeStandings(state *planners.State, standings []*record.Standing) {
	stored, all := in.takeResource(state), *standings[0]
	all.Problems = slices.Clone(all.Problems)
	for _, s := range standings[1:] {
		all.OutOfSync, all.Missing = all.OutOfSync || s.OutOfSync, all.Missing || s.Missing
		all.Held, all.Hold, all.Problems = all.Held+s.Held, cmp.Or(all.Hold, s.Hold), append(all.Problems, s.Problems...)
	}
	in.Phase, in.Version, in.Ready, in.Sync, in.Health = all.Phase, all.Version, all.Ready, syncOf(&all), Healthy
	in.Held, in.Hold, in.Advice, in.Problems = all.Held, all.Hold, all.Advice, all.Problems
	if all.Missing {
		in.Health = Missing
	}
	for _, ref := range all.Workloads {
		if live := state.Object(ref); live != nil {
			o, status := &Object{Ref: ref}, statusOf[record.Workload](live)
			o.assessWorkload(state, status)
			in.Pods, in.ReadyPods, in.Health = in.Pods+status.Wanted, in.ReadyPods+status.Ready, worse(in.Health, o.Health)
		}
	}
	// A failed write is in the resource's status, and not among the plan's problems.
	reconciled := meta.FindStatusCondition(stored.Conditions, api.ReconciledCondition)
	writeFailed := reconciled != nil && reconciled.Status == metav1.ConditionFalse
	unexplained := in.Sync != Synced && len(in.Problems) == 0
	if writeFailed && unexplained {
		in.Problems = blockedBy(reconciled.Message)
	}
}

func syncOf(s *record.Standing) string {
	switch {
	case s.OutOfSync:
		return OutOfSync
	case slices.ContainsFunc(s.Problems, func(p record.Problem) bool { return p.Severity == record.Blocked }):
		return Unknown
	}
	return Synced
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
		if !planners.Mends(a) {
			continue
		}
		o := object(a.Component, a.Ref)
		o.Sync, o.Verb, o.Reason, o.Hold = OutOfSync, a.Verb, a.Reason, a.Hold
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
		o.assessWorkload(state, statusOf[record.Workload](live))
	}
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
