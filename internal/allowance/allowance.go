// Package allowance limits how much one tenant may use of something, where the amount is known only afterwards.
package allowance

import (
	"time"

	"golang.org/x/time/rate"
)

// Allowance is spent after the use, so it can go into debt.
type Allowance struct{ limiter *rate.Limiter }

// New gives a whole allowance of burst, which grows back by perSecond.
func New(burst, perSecond int) Allowance {
	return Allowance{rate.NewLimiter(rate.Limit(perSecond), burst)}
}

// Spend takes an amount, but no more than the whole allowance at once.
func (a Allowance) Spend(amount int) { a.limiter.ReserveN(time.Now(), min(amount, a.limiter.Burst())) }

// Until gives how long it takes for a share of the allowance to be left. With 0, that is until the debt is made up.
func (a Allowance) Until(share float64) time.Duration {
	lacking := max(share*float64(a.limiter.Burst())-a.limiter.Tokens(), 0)
	return time.Duration(lacking / float64(a.limiter.Limit()) * float64(time.Second))
}
