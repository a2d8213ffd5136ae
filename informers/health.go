package informers

import (
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// outage is how long a kind that was listed may fail before it counts as unknown.
const outage = 30 * time.Second

// health is how one watch fares.
type health struct {
	listed  bool
	failure error
	// since is when the current run of tries began, and tries how many of them failed.
	since time.Time
	tries int
}

// succeeded notes a complete list, and gives how long it took if it was the first.
func (h *health) succeeded() (took time.Duration) {
	if !h.listed {
		took = time.Since(h.since)
	}
	h.listed, h.failure, h.tries = true, nil, 0
	return took
}

// fail notes an error, and reports whether it is worth reporting: it is a refusal, or has lasted.
func (h *health) fail(err error) bool {
	if h.tries++; h.tries == 1 && h.listed {
		h.since = time.Now()
	}
	withinGrace := h.listed && time.Since(h.since) <= outage
	if !apierrors.IsForbidden(err) && (h.tries <= quietFailures || withinGrace) {
		return false
	}
	h.failure = err
	return true
}
