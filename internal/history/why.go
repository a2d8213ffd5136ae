package history

import (
	"slices"
	"time"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// podNamePrefix is how many characters of a workload's name Kubernetes always keeps in the names of its pods.
const podNamePrefix = 57

// Why is the latest changes to one object, newest first.
type Why struct {
	Answer
	Ref record.Ref `json:"ref"`
	// Pod is the pod that was asked about, if Ref is its workload.
	Pod     string    `json:"pod,omitempty"`
	Changes []*Change `json:"changes"`
	// Application is set if Ref is one. Changes are then those of other objects, shortly before it began to fail.
	Application *Application `json:"application,omitempty"`
	// Since is how far back the log was read, and More means that the limit cut the list short.
	Since time.Time `json:"since"`
	More  bool      `json:"more,omitempty"`
}

// Why returns at most limit changes to an object. The namespace may be empty if only one has an object of that name.
func (l *Log) Why(asked record.Ref, limit int) (*Why, error) {
	if asked.Kind == kinds.Application {
		return l.whyApplication(asked, limit)
	}
	why, err := l.startWhy(asked)
	if err != nil {
		return nil, err
	}
	ref := why.Ref
	nameTerm := ref.Name
	if isWorkload(ref) {
		nameTerm = ref.Name[:min(len(ref.Name), podNamePrefix)] + "*" // also finds its pods
	}
	t := tracker{wants: func(r record.Ref) bool { return r == ref }}
	for f := range l.filesNewestFirst() {
		if slices.Contains(f.Dropped, ref.Namespace) {
			continue
		}
		changes := withoutRepairedDrift(t.read(f, ref.Namespace, nameTerm))
		room := limit - len(why.Changes)
		for _, c := range changes[:min(len(changes), room)] {
			l.describe(f, c)
			why.Changes = append(why.Changes, c)
		}
		why.More = len(changes) > room
		if !f.Time.IsZero() {
			why.Since = f.Time
		}
		if len(changes) >= room {
			break
		}
	}
	slices.SortStableFunc(why.Changes, func(a, b *Change) int { return b.Time.Compare(a.Time) })
	why.Answer = l.Answer()
	return why, nil
}

// startWhy finds the object that a question is about, and returns an answer with no changes yet.
func (l *Log) startWhy(asked record.Ref) (*Why, error) {
	ref, err := l.locate(asked)
	if err == nil {
		why := &Why{Ref: ref, Changes: []*Change{}}
		if asked.Kind != ref.Kind {
			why.Pod = asked.Name
		}
		return why, nil
	}
	if asked.Kind != kinds.Pod {
		return nil, err
	}
	// A name with no kind was taken for a pod's, but may be a workload's.
	for _, kind := range []string{kinds.Deployment, kinds.StatefulSet} {
		workload, notFound := l.locate(record.Ref{Kind: kind, Namespace: asked.Namespace, Name: asked.Name})
		if notFound == nil {
			return &Why{Ref: workload, Changes: []*Change{}}, nil
		}
	}
	return nil, err
}

// withoutRepairedDrift drops other people's changes that argolog undid, because the repair names them as its cause.
func withoutRepairedDrift(changes []*Change) []*Change {
	repaired := map[uint64]bool{}
	for _, c := range changes {
		for _, cause := range c.Causes {
			repaired[cause.Seq] = repaired[cause.Seq] || (c.Drift && cause.Ref == c.Ref)
		}
	}
	return slices.DeleteFunc(changes, func(c *Change) bool { return !c.ByArgolog && repaired[c.Seq] })
}
