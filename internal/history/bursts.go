package history

import (
	"cmp"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// The verbs of a burst.
const (
	Fail    record.Verb = "fail"
	Recover record.Verb = "recover"
)

const (
	// burstGap is a usual round of Argo CD's, in which one fault reaches each Application.
	burstGap = 3 * time.Minute
	// shortly is how long before a failure a change is worth naming.
	shortly = 30 * time.Minute
)

// Burst is Applications of one namespace that began to fail in the same way, or recovered, one soon after the other.
type Burst struct {
	Count int `json:"count"`
	// Failure is the first one's. After a recovery, it is what that had.
	Failure record.Failure `json:"failure"`

	last time.Time
}

// bursts turns events about Applications into changes. A change's Ref is its first Application.
type bursts struct {
	failures map[record.Ref]record.Failure
	open     map[burstKey]*Change
}

type burstKey struct {
	instance, namespace string
	verb                record.Verb
	class               record.FailureClass
}

func newBursts() bursts {
	return bursts{map[record.Ref]record.Failure{}, map[burstKey]*Change{}}
}

// instanceOf gives the namespace of the instance that an Application belongs to.
func instanceOf(event *record.Event) string {
	return cmp.Or(event.Application.Controller, event.Ref.Namespace)
}

// read gives a change if the entry begins a burst. Later entries add to it.
func (b bursts) read(entry record.Entry, inSnapshot bool) *Change {
	event := entry.Event
	if event.Application == nil {
		delete(b.failures, event.Ref)
		return nil
	}
	was, is := b.failures[event.Ref], event.Application.Failure
	if b.failures[event.Ref] = is; inSnapshot || event.Found || was.Class == is.Class {
		return nil
	}
	verb, failure := Fail, is
	if is.Class == "" {
		verb, failure = Recover, was
	}
	key := burstKey{instanceOf(event), event.Ref.Namespace, verb, failure.Class}
	if c := b.open[key]; c != nil && entry.Time.Sub(c.Applications.last) < burstGap {
		c.Applications.Count, c.Applications.last = c.Applications.Count+1, entry.Time
		return nil
	}
	// The same fault after a recovery is a new burst, and so is the recovery after that.
	delete(b.open, burstKey{key.instance, key.namespace, map[record.Verb]record.Verb{Fail: Recover, Recover: Fail}[verb], key.class})
	b.open[key] = &Change{
		Seq: entry.Seq, Time: entry.Time, Ref: event.Ref, Namespace: key.instance, Component: "applications", Verb: verb,
		Applications: &Burst{Count: 1, Failure: failure, last: entry.Time},
	}
	return b.open[key]
}

// counted is like "42 Applications began to fail".
func (c *Change) counted() string {
	return words.Count(c.Applications.Count, "Application") + map[record.Verb]string{Fail: " began to fail", Recover: " recovered"}[c.Verb]
}

func (c *Change) describeBurst() {
	if c.Summary = c.counted(); c.Verb == Fail {
		c.Summary += ": " + c.Applications.Failure.Text
	}
}

// laterThan is like "42 Applications began to fail 8 s later". It tells the order, and claims no cause.
func (c *Change) laterThan(earlier time.Time) string {
	return c.counted() + " " + words.Took(c.Time.Sub(earlier)) + " later"
}

// noteAftermaths tells each burst on a timeline to the last change of its instance before it.
func noteAftermaths(steps []*Step) {
	latest := map[string]*Step{}
	for _, step := range steps {
		if step.Applications == nil {
			for _, namespace := range step.Concerns {
				latest[namespace] = step
			}
		} else if before := latest[step.Namespace]; before != nil && step.Time.Sub(before.Time) < shortly {
			before.Afterwards = append(before.Afterwards, step.laterThan(before.Time))
		}
	}
}

// noteAftermaths tells each burst to the last generation or upgrade before it, if that or its rollout was recent.
func (r *generationReader) noteAftermaths() {
	var lastStep time.Time
	for _, c := range r.steps {
		if c.Applications == nil {
			lastStep = c.Time
			continue
		}
		var origin *Followed
		var at time.Time
		for _, g := range r.generations {
			if g.Time.Before(c.Time) && !g.Found {
				origin, at = &g.Followed, g.Time
			}
		}
		for _, boot := range r.boots {
			if boot.Move != "" && boot.Time.Before(c.Time) && boot.Time.After(at) {
				origin, at = &boot.Followed, boot.Time
			}
		}
		if origin != nil && c.Time.Sub(slices.MaxFunc([]time.Time{at, lastStep}, time.Time.Compare)) < shortly {
			origin.Applications = append(origin.Applications, c.laterThan(at))
		}
	}
}
