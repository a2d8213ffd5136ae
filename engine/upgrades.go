package engine

import (
	"maps"
	"slices"
	"sync"

	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// upgrades releases held instances in waves. A wave starts when the one before
// is over, so an instance that was Ready and does not become Ready again stops the rest.
type upgrades struct {
	size   int
	submit func(record.Event)

	// mu guards the maps, which are all keyed by namespace.
	mu sync.Mutex
	// unplanned holds the instances that this process has not planned yet. An earlier process may have left them mid-upgrade.
	unplanned map[string]bool
	// inWave holds the instances of the current wave that have not finished.
	inWave map[string]bool
	// held holds the instances that wait for a wave.
	held map[string]planners.Summary
	// releasedAfter holds each instance's LastRelease at the time of its newest release.
	// While its plans still show that value, they were made before the release arrived.
	releasedAfter map[string]uint64
}

func newUpgrades(size int, submit func(record.Event)) *upgrades {
	return &upgrades{
		size: size, submit: submit,
		unplanned: map[string]bool{}, inWave: map[string]bool{}, held: map[string]planners.Summary{}, releasedAfter: map[string]uint64{},
	}
}

// expect keeps the first wave back until each of these units has been planned.
func (u *upgrades) expect(units []record.Unit) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, unit := range units {
		u.unplanned[unit.Namespace] = true
	}
}

// update takes the summary of a namespace's instance, or nil if it has none, and starts the next wave if that is due.
func (u *upgrades) update(namespace string, instance *planners.Summary) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.size == 0 {
		return // the user releases each instance
	}
	delete(u.unplanned, namespace)
	delete(u.held, namespace)
	held := instance != nil && instance.Hold == record.Upgrade
	switch {
	case held && u.inWave[namespace]:
		after, released := u.releasedAfter[namespace]
		releaseOnItsWay := released && after == instance.LastRelease
		if !releaseOnItsWay { // the instance was edited after its release, and keeps its place in the wave
			u.release(namespace, *instance)
		}
	case held:
		u.held[namespace] = *instance
	case instance != nil && instance.Upgrading:
		u.inWave[namespace] = true
	default:
		delete(u.inWave, namespace)
		delete(u.releasedAfter, namespace)
	}
	if len(u.unplanned) > 0 || len(u.inWave) > 0 {
		return
	}
	waiting := slices.Sorted(maps.Keys(u.held))
	for _, next := range waiting[:min(len(waiting), u.size)] {
		u.release(next, u.held[next])
	}
}

func (u *upgrades) release(namespace string, instance planners.Summary) {
	u.submit(record.Event{Type: record.Released, Ref: instance.Ref})
	u.inWave[namespace], u.releasedAfter[namespace] = true, instance.LastRelease
	delete(u.held, namespace)
}
