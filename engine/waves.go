package engine

import (
	"github.com/argolog/argolog/store/record"
)

// runWaves logs what the waves call for. The next batch starts with those events, so they are folded before it is asked again.
func (e *Engine) runWaves() {
	events, wake := e.state.Due()
	if len(events) > 0 {
		e.journal.pushFirst(events...)
	}
	e.wavesWake.set(wake, func() { e.Submit(record.Event{Type: record.Woken}) })
}
