package engine

import (
	"maps"
	"slices"
	"sync"

	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// upgrades releases held instances in waves. A wave starts when the one before
// is over, so an instance that was Ready and does not become so again stops the rest.
type upgrades struct {
	size   int
	submit func(record.Event)

	mu sync.Mutex
	// All three are by namespace. An instance that is unseen may have been left mid-upgrade by an earlier process.
	unseen, moving map[string]bool
	held           map[string]record.Ref
}

func newUpgrades(size int, submit func(record.Event)) *upgrades {
	return &upgrades{size: size, submit: submit, unseen: map[string]bool{}, moving: map[string]bool{}, held: map[string]record.Ref{}}
}

func (u *upgrades) expect(units []record.Unit) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, unit := range units {
		u.unseen[unit.Namespace] = true
	}
}

// update takes how a namespace's instance stands, or nil if it has none.
func (u *upgrades) update(namespace string, instance *planners.Summary) {
	u.mu.Lock()
	defer u.mu.Unlock()
	delete(u.unseen, namespace)
	delete(u.held, namespace)
	switch {
	case instance != nil && instance.Hold == record.Upgrade:
		if !u.moving[namespace] { // or else its release is still on the way
			u.held[namespace] = instance.Ref
		}
	case instance != nil && instance.Upgrading:
		u.moving[namespace] = true
	default:
		delete(u.moving, namespace)
	}
	if len(u.unseen)+len(u.moving) > 0 || u.size == 0 {
		return
	}
	waiting := slices.Sorted(maps.Keys(u.held))
	for _, next := range waiting[:min(len(waiting), u.size)] {
		u.submit(record.Event{Type: record.Released, Ref: u.held[next]})
		u.moving[next] = true
		delete(u.held, next)
	}
}
