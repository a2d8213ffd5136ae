package history

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/mask"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

const readyCondition = "Ready"

// Argo CD's words for sync and health.
const (
	synced      = "Synced"
	outOfSync   = "OutOfSync"
	unknown     = "Unknown"
	healthy     = "Healthy"
	progressing = "Progressing"
	missing     = "Missing"
	degraded    = "Degraded"
)

// instanceStatus is the part of an ArgoCD's status that queries read.
type instanceStatus struct {
	Phase      string
	Conditions []metav1.Condition
}

// Status is how instances stood at an entry of the log.
type Status struct {
	Answer
	Seq       uint64      `json:"seq"`
	Time      time.Time   `json:"time"`
	Instances []*Instance `json:"instances"`

	brief bool
}

// Instance is one ArgoCD resource.
type Instance struct {
	Ref        record.Ref `json:"ref"`
	Generation int64      `json:"generation"`
	Phase      string     `json:"phase,omitempty"`
	Sync       string     `json:"sync"`
	Health     string     `json:"health"`
	// Pods and ReadyPods count over all its workloads.
	Pods      int32 `json:"pods"`
	ReadyPods int32 `json:"readyPods"`
	// Held counts the actions that wait, for Hold, and Advice says how to release them.
	Held       int              `json:"held,omitempty"`
	Hold       record.Hold      `json:"hold,omitempty"`
	Advice     string           `json:"advice,omitempty"`
	Problems   []record.Problem `json:"problems,omitempty"`
	Components []*Component     `json:"components,omitempty"`
}

// Component is a part of an instance.
type Component struct {
	Name    string    `json:"name"`
	Objects []*Object `json:"objects"`
}

// Object is an object that a component has or should have, or a pod of one.
type Object struct {
	Ref    record.Ref `json:"ref"`
	Sync   string     `json:"sync,omitempty"`
	Health string     `json:"health,omitempty"`
	// Detail explains the health.
	Detail string `json:"detail,omitempty"`
	// Verb, Reason and Hold are those of the action that would bring it in sync.
	Verb   record.Verb `json:"verb,omitempty"`
	Reason string      `json:"reason,omitempty"`
	Hold   record.Hold `json:"hold,omitempty"`
	Pods   []*Object   `json:"pods,omitempty"`
}

// Status gives the instances that fit a namespace and a name, either of which
// may be empty. It leaves out the components if asked to be brief, or several fit.
func (l *Log) Status(namespace, name string, at Point, brief bool) (*Status, error) {
	moment, err := l.StateAt(at)
	if err != nil {
		return nil, err
	}
	status := &Status{Seq: moment.Seq, Time: moment.Time, Instances: []*Instance{}}
	pattern := record.Ref{Kind: kinds.ArgoCD, Namespace: namespace, Name: name}
	units := map[string][]record.Unit{}
	for _, unit := range moment.State.Units() {
		if units[unit.Namespace] = append(units[unit.Namespace], unit); unit.Target != "" {
			continue
		}
		for _, ref := range moment.State.Refs(unit.Namespace) {
			if matches(pattern, ref) {
				status.Instances = append(status.Instances, &Instance{Ref: ref})
			}
		}
	}
	if len(status.Instances) == 0 && (namespace != "" || name != "") {
		return nil, fmt.Errorf("there is no %s%s at entry %d of the log", label(pattern), prefixed(" in namespace ", namespace), moment.Seq)
	}
	status.brief = brief || len(status.Instances) != 1
	defer l.Progress.Clear()
	for i, instance := range status.Instances {
		l.Progress.Step("planning instance", i+1, len(status.Instances))
		if instance.survey(moment.State, units[instance.Ref.Namespace], l.masker()); status.brief {
			instance.Components = nil
		}
	}
	status.Answer = l.answer()
	return status, nil
}

func (in *Instance) survey(state *planners.State, units []record.Unit, masker *mask.Masker) {
	resource := state.Object(in.Ref)
	stored := statusOf[instanceStatus](resource)
	in.Generation, in.Phase, in.Sync, in.Health = metadata(resource.Body.JSON()).Generation, stored.Phase, synced, healthy
	for _, unit := range units {
		decision := state.Plan(unit)
		if unit.Target == "" && (decision.Instance == nil || decision.Instance.Ref != in.Ref) {
			in.Sync, in.Health = unknown, unknown
			in.Problems = append(decision.Plan.Problems, record.Problem{Severity: record.Blocked, Message: neglect(decision, in.Ref)}) //nolint:gocritic // the plan is not used again
			return
		} else if unit.Target == "" {
			in.Phase, in.Hold = decision.Instance.Phase, decision.Instance.Hold
		}
		in.take(state, state.Desired(unit), decision.Plan)
	}
	if held := meta.FindStatusCondition(stored.Conditions, "Held"); held != nil && in.Held > 0 {
		in.Advice = advice(held.Message)
	}
	if reconciled := meta.FindStatusCondition(stored.Conditions, "Reconciled"); reconciled != nil && reconciled.Status == metav1.ConditionFalse && len(in.Problems) == 0 && in.Sync != synced {
		in.Problems = []record.Problem{{Severity: record.Blocked, Message: reconciled.Message}}
	}
	for i := range in.Problems {
		in.Problems[i].Message = masker.Text(in.Problems[i].Message)
	}
}

// neglect says why the planner has nothing to say of an instance.
func neglect(decision planners.Decision, ref record.Ref) string {
	switch {
	case decision.Waiting:
		return "its Secrets and ConfigMaps had not been fetched yet"
	case decision.Plan.Instance != ref.Name:
		return "an older instance, " + decision.Plan.Instance + ", is in charge of the namespace"
	}
	return "this operator does not serve it"
}

// take adds one unit's objects: those that are desired, and those that are to go.
func (in *Instance) take(state *planners.State, desired []planners.Wanted, plan record.Plan) {
	objects := map[record.Ref]*Object{}
	object := func(component string, ref record.Ref) *Object {
		if objects[ref] == nil {
			objects[ref] = in.add(state, component, ref)
		}
		return objects[ref]
	}
	for _, w := range desired {
		if w.Desired.Mode == record.Status || w.Desired.Existing && state.Object(w.Ref) == nil {
			continue
		}
		o := object(w.Component, w.Ref)
		if slices.ContainsFunc(plan.Problems, func(p record.Problem) bool { return p.Severity == record.Blocked && p.Component == w.Component }) {
			o.Sync = unknown
		}
	}
	for _, a := range slices.Concat(plan.Actions, plan.Held) {
		if a.Unverified || a.DryRun || a.Ref == in.Ref || a.Desired != nil && a.Desired.Mode == record.Status {
			continue
		}
		o := object(a.Component, a.Ref)
		o.Sync, o.Verb, o.Reason, o.Hold, in.Sync = outOfSync, a.Verb, a.Reason, a.Hold, outOfSync
		if a.Hold != "" {
			in.Held, in.Hold = in.Held+1, cmp.Or(in.Hold, a.Hold)
		}
	}
	in.Problems = append(in.Problems, plan.Problems...)
	if in.Sync == synced && slices.ContainsFunc(plan.Problems, func(p record.Problem) bool { return p.Severity == record.Blocked }) {
		in.Sync = unknown
	}
}

func (in *Instance) add(state *planners.State, component string, ref record.Ref) *Object {
	o := &Object{Ref: ref, Sync: synced}
	i := slices.IndexFunc(in.Components, func(c *Component) bool { return c.Name == component })
	if i < 0 {
		i, in.Components = len(in.Components), append(in.Components, &Component{Name: component})
	}
	in.Components[i].Objects = append(in.Components[i].Objects, o)
	if live := state.Object(ref); live == nil {
		o.Health = missing
	} else if kinds.Get(ref.Kind).Workload() {
		w := statusOf[record.Workload](live)
		in.Pods, in.ReadyPods = in.Pods+w.Wanted, in.ReadyPods+w.Ready
		o.surveyWorkload(state, w)
	}
	in.Health = worse(in.Health, o.Health)
	return o
}

func (o *Object) surveyWorkload(state *planners.State, w record.Workload) {
	o.Health, o.Detail = healthy, fmt.Sprintf("%d/%d ready%s", w.Ready, w.Wanted, prefixed(", ", w.Failure))
	if w.Failure != "" {
		o.Health = degraded
	} else if !w.Complete() {
		o.Health = progressing
	}
	for _, ref := range state.Refs(o.Ref.Namespace) {
		if ref.Kind != kinds.Pod {
			continue
		}
		object := state.Object(ref)
		pod := statusOf[record.PodDetail](object)
		if pod.Workload != o.Ref {
			continue
		}
		terminating := isTerminating(object.Body)
		o.Pods = append(o.Pods, &Object{Ref: ref, Health: podHealth(pod.Pod, terminating), Detail: describePod(pod, terminating)})
		if pod.Stuck != "" && !terminating {
			o.Health = degraded
		}
	}
}

func podHealth(pod record.Pod, terminating bool) string {
	switch {
	case terminating:
		return progressing
	case pod.Stuck != "" || pod.Phase == "Failed":
		return degraded
	case pod.Ready:
		return healthy
	}
	return progressing
}

func worse(a, b string) string {
	order := []string{healthy, progressing, missing, degraded}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}
