package history

import (
	"maps"

	"github.com/argolog/argolog/store/record"
)

// spareBodies is how many manifests that are no longer needed may always stay.
const spareBodies = 256

// bodyCache stands in for a file of the log where entries arrive one by one.
type bodyCache struct {
	byHash map[record.Hash]record.Body
	// needed is how many were left after the last clean-up.
	needed int
}

func (b *bodyCache) Body(hash record.Hash) record.Body { return b.byHash[hash] }

func (b *bodyCache) add(body record.Body) {
	if b.byHash == nil {
		b.byHash = map[record.Hash]record.Body{}
	}
	b.byHash[body.Hash()] = body
}

func (b *bodyCache) crowded() bool { return len(b.byHash) > b.needed+b.needed/2+spareBodies }

// forget drops the manifests and the deleted objects that no later record can need, so that memory does not grow with time.
func (a *Auditor) forget() {
	t, needed := &a.tracker, map[record.Hash]bool{}
	var open []*Change
	for _, changes := range t.running {
		open = append(open, changes...)
	}
	for _, r := range a.unclaimed {
		open = append(open, r.Change)
	}
	for _, c := range open {
		needed[c.before], needed[c.after] = true, true
		if c.desired != nil {
			needed[c.desired.Body.Hash()] = true
		}
	}
	maps.DeleteFunc(t.objects, func(_ record.Ref, tracked *trackedObject) bool {
		needed[hashOf(tracked.object)] = true
		return tracked.object == nil && tracked.lastHeld == nil
	})
	maps.DeleteFunc(t.livePods, func(_ record.Ref, pods map[string]bool) bool { return len(pods) == 0 })
	maps.DeleteFunc(a.lastPlan, func(_ record.Unit, plan uint64) bool { return t.running[plan] == nil })
	maps.DeleteFunc(a.bodies.byHash, func(hash record.Hash, _ record.Body) bool { return !needed[hash] })
	a.bodies.needed = len(a.bodies.byHash)
}
