package engine

import (
	"sync"

	"github.com/argolog/argolog/store/record"
)

// standby lets a replica fold events while it waits for the Lease, so that it has nothing to list when it gets it.
// It keeps the settings back, and without them the state has not started: nothing is logged, planned or written.
type standby struct {
	mu       sync.Mutex
	waiting  bool
	settings *record.Event
}

// admit reports whether an event goes on to the fold. What a standby sees is another process's doing, so it counts as found.
func (s *standby) admit(event *record.Event) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case !s.waiting:
	case event.Type == record.Configured:
		s.settings = event
		return false
	case event.Ref.Name != "":
		event.Found = true
	}
	return true
}

// Lead ends the wait of an engine that was made as a standby.
func (e *Engine) Lead() {
	e.standby.mu.Lock()
	defer e.standby.mu.Unlock()
	if e.standby.waiting = false; e.standby.settings != nil {
		e.journal.push(submission{event: e.standby.settings})
	}
}
