package history

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store/record"
)

// pod follows a pod, and if the entry is news records a restart that no change of its workload accounts for.
func (t *tracker) pod(entry record.Entry, before *record.Object, news bool) {
	name, after := entry.Event.Ref.Name, entry.Event.Object
	was, is := statusOf[record.PodDetail](before), statusOf[record.PodDetail](after)
	workload := cmp.Or(is.Workload, was.Workload)
	if !t.wants(workload) {
		return
	}
	if t.pods[workload] == nil {
		t.pods[workload] = map[string]bool{}
	}
	living := t.pods[workload]
	leaving := after == nil || is.Disruption != "" || hashOf(before) != hashOf(after) && t.terminating(after)
	var summaries []string
	switch {
	case !news || !living[name]:
	case is.Disruption != "":
		summaries = []string{fmt.Sprintf("the cluster removed pod %s (%s)", name, is.Disruption)}
	case leaving && t.steady(workload, was.Pod):
		summaries = []string{"someone deleted pod " + name}
	case after != nil && before != nil && before.UID == after.UID:
		summaries = explainRestarts(name, was, is)
	}
	for _, summary := range summaries {
		component := componentOf(t.file.Body(hashOf(t.trail(workload).object)))
		t.add(entry, &Change{Ref: workload, Pod: name, Component: component, Verb: restart, Restarts: true, Summary: summary + notOurs, message: strings.TrimSuffix(is.DisruptionMessage, ".")})
	}
	if leaving {
		delete(living, name)
	} else if before == nil || before.UID != after.UID {
		living[name] = true
	}
}

func (t *tracker) terminating(object *record.Object) bool {
	return metadata(t.file.Body(hashOf(object)).JSON()).DeletionTimestamp != nil
}

// steady reports whether a workload had no cause of its own to remove a pod: no rollout, no scaling down and no deletion.
func (t *tracker) steady(workload record.Ref, pod record.Pod) bool {
	trail := t.trail(workload)
	if trail.object == nil || trail.writing() || t.terminating(trail.object) {
		return false
	}
	w := statusOf[record.Workload](trail.object)
	for name := range t.pods[workload] {
		other := t.trail(record.Ref{Kind: kinds.Pod, Namespace: workload.Namespace, Name: name}).object
		if other != nil && statusOf[record.Pod](other).Revision != pod.Revision {
			return false
		}
	}
	return !w.Stale && w.Updated >= w.Total && len(t.pods[workload]) <= int(w.Wanted) && cmp.Or(w.Revision, pod.Revision) == pod.Revision
}
