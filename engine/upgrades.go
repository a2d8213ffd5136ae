package engine

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// Naming the instance that the waves wait for rewrites the status of every held instance.
// So the more of them there are, the longer a wave has to take before that is done.
const (
	stallAfter   = 5 * time.Second
	stallPerHeld = time.Second
	stallAtMost  = 10 * time.Minute
)

// upgrades releases held instances in waves. A wave starts when the one before
// is over, so an instance that was Ready and does not become Ready again stops the rest.
type upgrades struct {
	size   int
	submit func(record.Event)

	// mu guards the rest. The maps are all keyed by namespace.
	mu sync.Mutex
	// unplanned holds the instances that this process has not planned yet. An earlier process may have left them mid-upgrade.
	unplanned map[string]bool
	// inWave holds the instances of the current wave that have not finished.
	inWave map[string]record.Ref
	// held holds the instances that wait for a wave.
	held map[string]planners.Summary
	// releasedAfter holds each instance's LastRelease at the time of its newest release.
	// While its plans still show that value, they were made before the release arrived.
	releasedAfter map[string]uint64
	// awaited is the first instance of the wave, while others are held. stall names it unless it finishes in time.
	awaited record.Ref
	stall   *time.Timer
	// stalled means that it has been named.
	stalled bool
}

func newUpgrades(size int, submit func(record.Event)) *upgrades {
	return &upgrades{
		size: size, submit: submit,
		unplanned: map[string]bool{}, inWave: map[string]record.Ref{}, held: map[string]planners.Summary{}, releasedAfter: map[string]uint64{},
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
	defer u.watchForStall()
	delete(u.unplanned, namespace)
	delete(u.held, namespace)
	held := instance != nil && instance.Hold == record.Upgrade
	_, inWave := u.inWave[namespace]
	switch {
	case held && inWave:
		after, released := u.releasedAfter[namespace]
		releaseOnItsWay := released && after == instance.LastRelease
		if !releaseOnItsWay { // the instance was edited after its release, and keeps its place in the wave
			u.release(namespace, *instance)
		}
	case held:
		u.held[namespace] = *instance
	case instance != nil && instance.Upgrading:
		u.inWave[namespace] = instance.Ref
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
	u.inWave[namespace], u.releasedAfter[namespace] = instance.Ref, instance.LastRelease
	delete(u.held, namespace)
}

// watchForStall keeps the Stalled event up to date. The caller holds mu.
func (u *upgrades) watchForStall() {
	var awaited record.Ref
	if len(u.held) > 0 && len(u.inWave) > 0 {
		awaited = slices.MinFunc(slices.Collect(maps.Values(u.inWave)), record.Ref.Compare)
	}
	if awaited == u.awaited {
		return
	}
	if u.stall != nil {
		u.stall.Stop()
	}
	if u.stalled {
		u.submit(record.Event{Type: record.Stalled})
	}
	u.awaited, u.stall, u.stalled = awaited, nil, false
	if awaited == (record.Ref{}) {
		return
	}
	u.stall = time.AfterFunc(min(stallAfter+time.Duration(len(u.held))*stallPerHeld, stallAtMost), func() {
		u.mu.Lock()
		defer u.mu.Unlock()
		if u.awaited == awaited {
			u.stalled = true
			u.submit(record.Event{Type: record.Stalled, WaitsFor: awaited})
		}
	})
}
