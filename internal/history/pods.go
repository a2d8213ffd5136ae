package history

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// readPod keeps track of a pod. If report is set, it records the restarts that no change of the workload accounts for.
func (t *tracker) readPod(entry record.Entry, before *record.Object, report bool) {
	name, after := entry.Event.Ref.Name, entry.Event.Object
	was, is := statusOf[record.Pod](before), statusOf[record.Pod](after)
	workload := cmp.Or(is.Workload, was.Workload)
	if !t.wants(workload) {
		return
	}
	if t.livePods[workload] == nil {
		t.livePods[workload] = map[string]bool{}
	}
	live := t.livePods[workload]
	samePod := before != nil && after != nil && before.UID == after.UID
	evicted := is.Disruption != ""
	manifestChanged := hashOf(before) != hashOf(after)
	deleted := after == nil || (manifestChanged && t.terminating(after))

	if report && live[name] {
		switch {
		case evicted:
			c := t.addRestart(entry, workload, fmt.Sprintf("the cluster removed pod %s (%s)", name, is.Disruption))
			c.message = strings.TrimSuffix(is.DisruptionMessage, ".")
		case deleted && !t.removesItsPods(workload, was.Revision):
			t.addRestart(entry, workload, "someone deleted pod "+name)
		case samePod:
			for _, summary := range explainRestarts(name, was, is) {
				t.addRestart(entry, workload, summary)
			}
		}
	}
	if evicted || deleted {
		delete(live, name)
	} else if !samePod {
		live[name] = true
	}
}

func (t *tracker) addRestart(entry record.Entry, workload record.Ref, summary string) *Change {
	component := componentOf(t.file.Body(hashOf(t.track(workload).object)))
	c := &Change{Ref: workload, Pod: entry.Event.Ref.Name, Component: component, Verb: Restart, Restarts: true, Summary: summary}
	t.add(entry, c)
	return c
}

func (t *tracker) terminating(object *record.Object) bool {
	return isTerminating(t.file.Body(hashOf(object)))
}

// removesItsPods reports whether a workload has its own reason to remove a pod of some revision:
// it is rolling out, scaling down or being deleted.
func (t *tracker) removesItsPods(workload record.Ref, revision string) bool {
	tracked := t.track(workload)
	if tracked.object == nil || tracked.beingWritten() || t.terminating(tracked.object) {
		return true
	}
	for name := range t.livePods[workload] {
		other := t.track(record.Ref{Kind: kinds.Pod, Namespace: workload.Namespace, Name: name}).object
		if other != nil && statusOf[record.Pod](other).Revision != revision {
			return true
		}
	}
	status := statusOf[record.Workload](tracked.object)
	rollingOut := status.Stale || status.Updated < status.Total
	podIsOutdated := status.Revision != "" && status.Revision != revision
	scalingDown := len(t.livePods[workload]) > int(status.Wanted)
	return rollingOut || podIsOutdated || scalingDown
}
