package preview

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// tally adds up the plans of a simulation, to one net change for each object.
type tally struct {
	cluster *simulate.Cluster
	// start holds the objects as they were before the first plan.
	start map[record.Ref]*record.Object
	// instances and actions are by the instance's namespace.
	instances map[string]*Instance
	actions   map[string]map[record.Ref]*Action
	// reported holds the problems that instances have, so that each is listed once.
	reported map[instanceProblem]bool
}

type instanceProblem struct {
	namespace string
	record.Problem
}

func newTally(cluster *simulate.Cluster) *tally {
	t := &tally{
		cluster: cluster, start: map[record.Ref]*record.Object{},
		instances: map[string]*Instance{}, actions: map[string]map[record.Ref]*Action{}, reported: map[instanceProblem]bool{},
	}
	for _, entry := range cluster.State().Snapshot() {
		if entry.Event.Object != nil {
			t.start[entry.Event.Ref] = entry.Event.Object
		}
	}
	return t
}

func (t *tally) converge() error {
	steps, err := t.cluster.Converge()
	if err != nil {
		return err
	}
	for _, step := range steps {
		t.instance(step.Namespace, step.Instance)
		for _, change := range step.Changes {
			if change.Effect == record.Applied || change.Unverified {
				t.add(step.Plan, change)
			}
		}
	}
	t.collectGarbage()
	for _, plan := range t.cluster.Outstanding() {
		for _, held := range plan.Held {
			change, err := t.cluster.Preview(held)
			if err != nil {
				return err
			}
			t.add(plan, change)
		}
		for _, problem := range plan.Problems {
			t.report(plan.Namespace, plan.Instance, problem)
		}
	}
	return nil
}

// instance gives the report for a namespace. The name is empty where it is not known.
func (t *tally) instance(namespace, name string) *Instance {
	if t.instances[namespace] == nil {
		t.instances[namespace], t.actions[namespace] = &Instance{Namespace: namespace}, map[record.Ref]*Action{}
	}
	instance := t.instances[namespace]
	instance.Name = cmp.Or(instance.Name, name)
	return instance
}

func (t *tally) report(namespace, name string, problem record.Problem) {
	instance, key := t.instance(namespace, name), instanceProblem{namespace, problem}
	if !t.reported[key] {
		t.reported[key] = true
		instance.Problems = append(instance.Problems, Problem{Problem: problem})
	}
}

func (t *tally) add(plan record.Plan, change simulate.Change) {
	if change.Ref.Kind == kinds.ArgoCD || (change.Desired != nil && change.Desired.Mode == record.Status) {
		return
	}
	t.instance(plan.Namespace, plan.Instance)
	a := t.actions[plan.Namespace][change.Ref]
	if a != nil && change.Unverified {
		return
	}
	if a == nil || a.Unverified {
		a = &Action{
			Component: change.Component, Verb: record.Update, Ref: change.Ref, Reason: change.Reason,
			Drift: change.Drift, Unverified: change.Unverified, stage: change.Stage, before: change.Before,
		}
		if was := t.start[change.Ref]; was != nil {
			a.before = was.Body.JSON()
			// An object that existed at the start and is now created was deleted with its owner. That is no drift.
			a.Drift = a.Drift && change.Verb != record.Create
		}
		t.actions[plan.Namespace][change.Ref] = a
	}
	if change.Verb == record.Rollout {
		a.Verb, a.Reason = change.Verb, change.Reason
	}
	a.after, a.Hold = change.After, change.Hold
	a.Restarts = a.Restarts || change.Restarts
	a.Replace = a.Replace || change.Replace || change.Verb == record.Create
}

// collectGarbage adds the objects that Kubernetes deleted with their owner. No plan has an action for those.
func (t *tally) collectGarbage() {
	for ref, was := range t.start {
		if was.Controller == "" || t.cluster.State().Object(ref) != nil || t.actions[ref.Namespace][ref] != nil {
			continue
		}
		metadata := quickjson.Read[metav1.PartialObjectMetadata](was.Body.JSON())
		if owner := metav1.GetControllerOfNoCopy(&metadata); kinds.Ours(owner) {
			t.add(record.Plan{Unit: record.Unit{Namespace: ref.Namespace}}, simulate.Change{Action: record.Action{
				Component: cmp.Or(metadata.Annotations[kinds.ComponentAnnotation], "cleanup"), Verb: record.Delete, Ref: ref,
				Reason: "its owner, " + owner.Kind + " " + owner.Name + ", is deleted", Stage: kinds.StageDelete,
			}})
		}
	}
}
