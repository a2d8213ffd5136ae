package engine

import (
	"time"

	"github.com/argolog/argolog/store/record"
)

// largeWavesEvery paces the waves of a large fleet. They look at every instance, and would otherwise keep the loop busy.
const largeWavesEvery = 200 * time.Millisecond

// waves is when the loop asks the waves. Only the loop uses it.
type waves struct {
	// stale means that an event may have changed their answer.
	stale     bool
	notBefore time.Time
	// pause ends the wait for notBefore, and wake a soak or a delay.
	pause, wake alarm
}

// runWaves logs what the waves call for. The next batch starts with those events, so they are folded before it is asked again.
func (e *Engine) runWaves() {
	w := &e.waves
	if time.Now().Before(w.notBefore) {
		w.pause.set(w.notBefore, e.journal.signal)
		return
	}
	if w.stale = false; e.state.Len() > largeState {
		w.notBefore = time.Now().Add(largeWavesEvery)
	}
	events, wake := e.state.Due()
	if len(events) > 0 {
		e.journal.pushFirst(events...)
	}
	w.wake.set(wake, func() { e.Submit(record.Event{Type: record.Woken}) })
}
