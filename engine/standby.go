package engine

import (
	"sync"
	"time"

	"github.com/argolog/argolog/store/record"
)

// recently is how long before the start a change may have gone unanswered by the last leader.
const recently = 2 * time.Minute

// standby lets a replica fold events while it waits for the Lease, so that it has nothing to list when it gets it.
// It keeps the settings back, and without them the state has not started: nothing is logged, planned or written.
type standby struct {
	mu       sync.Mutex
	waiting  bool
	settings *record.Event
	// changed is when something last changed in a namespace, before the start.
	changed map[string]time.Time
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
	case event.Ref.Name != "" && !event.Found:
		event.Found = true
		if event.Type != record.Compared {
			s.changed[event.Ref.Namespace] = time.Now()
		}
	}
	return true
}

// takeChanged gives the namespaces that changed recently.
func (s *standby) takeChanged() map[string]bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	recent := map[string]bool{}
	for namespace, at := range s.changed {
		recent[namespace] = time.Since(at) < recently
	}
	clear(s.changed)
	return recent
}

// Lead ends the wait of an engine that was made as a standby.
func (e *Engine) Lead() {
	e.standby.mu.Lock()
	defer e.standby.mu.Unlock()
	if e.standby.waiting = false; e.standby.settings != nil {
		e.journal.push(submission{event: e.standby.settings})
	}
}
