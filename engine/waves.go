package engine

import (
	"time"

	"github.com/argolog/argolog/store/record"
)

// wavesPause is how many times as long as the waves took the loop leaves them alone. They look at every instance.
const wavesPause = 9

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
	start := time.Now()
	events, wake := e.state.Due()
	w.stale, w.notBefore = false, time.Now().Add(min(wavesPause*time.Since(start), time.Second))
	if len(events) > 0 {
		e.journal.pushFirst(events...)
	}
	w.wake.set(wake, func() { e.Submit(record.Event{Type: record.Woken}) })
}
