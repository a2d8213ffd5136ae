package audit

import (
	"time"

	"github.com/argolog/argolog/internal/allowance"
)

const (
	// A change is slow if describing it takes this long.
	slowChange = 100 * time.Millisecond
	// A namespace may spend timeBurst milliseconds on slow changes, and regains timeRate each second.
	timeBurst, timeRate = 10_000, 100
)

// budgets keeps one namespace from holding up the audit of the others. It holds only those that have had a slow change.
type budgets map[string]allowance.Allowance

func (b budgets) spend(namespace string, took time.Duration) {
	if took < slowChange || namespace == "" { // cluster-scoped objects are the administrator's
		return
	}
	if _, known := b[namespace]; !known {
		b[namespace] = allowance.New(timeBurst, timeRate)
	}
	b[namespace].Spend(int(took.Milliseconds()))
}

func (b budgets) usedUp(namespace string) bool {
	left, known := b[namespace]
	if known && left.Until(1) == 0 {
		delete(b, namespace)
	}
	return known && left.Until(0) > 0
}
