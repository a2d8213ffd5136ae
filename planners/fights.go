package planners

import (
	"fmt"
	"time"

	"github.com/argolog/argolog/store/record"
)

// After this many repairs in quick succession, an object counts as fought over.
const fightRepairs = 5

func fightDelay(repairs int) time.Duration {
	if repairs < fightRepairs {
		return 0
	}
	return min(time.Second<<min(repairs-fightRepairs, 6), time.Minute)
}

// fightWindow is how soon after a repair the next one counts as the same fight.
func fightWindow(repairs int) time.Duration { return fightDelay(repairs) + 10*time.Second }

// watchFight backs off from an object that something else keeps changing, and says so while that lasts.
func (p *planner) watchFight(action *record.Action, e *entry) {
	if e == nil || e.receipt == nil || e.receipt.Repairs < fightRepairs {
		return
	}
	next, over := e.receipt.Repaired.Add(fightDelay(e.receipt.Repairs)), e.receipt.Repaired.Add(fightWindow(e.receipt.Repairs))
	if !p.now.Before(over) {
		return
	}
	p.wakeAt(over)
	p.report(record.Problem{
		Severity: record.Warning, Component: action.Component,
		Message: fmt.Sprintf("another controller keeps changing %s, so repairs are slowed down", label(e.ref)),
	})
	if action.Drift && p.now.Before(next) {
		action.Hold = record.Contested
		p.wakeAt(next)
	}
}
