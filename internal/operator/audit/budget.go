package audit

import (
	"time"

	"golang.org/x/time/rate"
)

// A namespace may spend timeBurst on slow changes, and regains timeRate each second. A change is slow if describing it takes slowChange or longer.
const slowChange, timeBurst, timeRate = 100 * time.Millisecond, 10 * time.Second, 100 * time.Millisecond

// budgets keeps one namespace from holding up the audit of the others. It holds only those that have had a slow change.
type budgets map[string]*rate.Limiter

func (b budgets) spend(namespace string, took time.Duration) {
	if took < slowChange || namespace == "" { // cluster-scoped objects are the administrator's
		return
	}
	if b[namespace] == nil {
		b[namespace] = rate.NewLimiter(rate.Limit(timeRate.Milliseconds()), int(timeBurst.Milliseconds()))
	}
	b[namespace].ReserveN(time.Now(), int(min(took, timeBurst).Milliseconds()))
}

func (b budgets) usedUp(namespace string) bool {
	limiter := b[namespace]
	if limiter != nil && limiter.Tokens() >= float64(limiter.Burst()) {
		delete(b, namespace)
	}
	return limiter != nil && limiter.Tokens() < 0
}
