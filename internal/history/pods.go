package history

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// readPod keeps track of a pod. If report is set, it returns the restarts that no change of the workload accounts for.
func (t *tracker) readPod(entry record.Entry, before *record.Object, report bool) (changes []*Change) {
	name, after := entry.Event.Ref.Name, entry.Event.Object
	was, is := statusOf[record.Pod](before), statusOf[record.Pod](after)
	workload := cmp.Or(is.Workload, was.Workload)
	if !t.wants(workload) {
		return nil
	}
	if t.livePods[workload] == nil {
		t.livePods[workload] = map[string]bool{}
	}
	live := t.livePods[workload]
	evicted, deleted := is.Disruption != "", after == nil || t.terminating(after)
	restart := func(summary string) *Change {
		return &Change{
			Seq: entry.Seq, Time: entry.Time, Ref: workload, Namespace: workload.Namespace, Pod: name, Verb: Restart, Restarts: true,
			Component: componentOf(t.file.Body(hashOf(t.track(workload).object))), Summary: summary,
		}
	}
	switch {
	case !report || !live[name]:
	case evicted:
		changes = append(changes, restart(fmt.Sprintf("the cluster removed pod %s (%s)", name, is.Disruption)))
		changes[0].message = strings.TrimSuffix(is.DisruptionMessage, ".")
	case deleted && !t.removesItsPods(workload, was.Revision):
		changes = append(changes, restart("someone deleted pod "+name))
	case before != nil && after != nil && before.UID == after.UID:
		for _, summary := range explainRestarts(name, was, is) {
			changes = append(changes, restart(summary))
		}
	}
	if live[name] = true; evicted || deleted {
		delete(live, name)
	}
	return changes
}

func (t *tracker) terminating(object *record.Object) bool {
	return isTerminating(t.file.Body(hashOf(object)))
}

// removesItsPods reports whether a workload has its own reason to remove a pod of some revision:
// it is rolling out, scaling down or being deleted.
func (t *tracker) removesItsPods(workload record.Ref, revision string) bool {
	tracked := t.track(workload)
	if tracked.object == nil || t.terminating(tracked.object) {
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
