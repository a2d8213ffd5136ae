package planners_test

import (
	"time"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
)

// wander lets anything happen at any step.
func (f *fleet) wander(base *world, size, steps int) {
	f.populate(base, members(), size)
	for range steps {
		switch roll := f.dice.IntN(100); {
		case roll < 43:
			for range 4 {
				f.operate()
			}
		case roll < 58:
			f.runPods()
		case roll < 64:
			f.heal()
		default:
			f.strike(f.names()[f.dice.IntN(size)])
		}
	}
}

// followBadImage brings a bad image to one more instance than a wave holds.
func (f *fleet) followBadImage(base *world) {
	f.settings.Waves.Size, f.settings.HoldVersions = []int{1, 1, 1, 2}[f.dice.IntN(4)], true
	f.populate(base, members()[:3], f.settings.Waves.Size+1)
	f.upgrade(true)
	f.follow(4)
}

// followOne takes one instance through an upgrade, which may begin with a takeover or a handover.
func (f *fleet) followOne(base *world) {
	f.populate(base, members()[1:], 1)
	f.upgrade(f.oneIn(2))
	f.follow(2)
}

func (f *fleet) upgrade(bad bool) {
	if f.oneIn(2) {
		f.changeSettings("argocd", bad)
	} else {
		f.editVersions(f.names(), f.newImage("", bad)[1:])
	}
}

// follow lets the rollouts run their course, and strikes in one of every few phases. Steps at random seldom reach the late ones.
func (f *fleet) follow(few int) {
	seen, strikes, waits := map[string]string{}, 0, 0
	for range 150 {
		for _, ns := range f.names() {
			r := f.rolloutOf(ns)
			if step := string(r.Phase) + "/" + string(r.Reason); step != seen[ns] && strikes < 4 {
				if seen[ns] = step; f.oneIn(few) {
					strikes++
					f.strike(ns)
				}
			}
		}
		if f.failing > 0 && f.oneIn(4) {
			f.heal()
		}
		if f.operate() {
			continue
		}
		if f.heal(); f.operate() || f.runPods() {
			continue
		}
		if waits++; waits > 2 {
			return
		}
		for _, ns := range f.names() {
			if f.waitsForUser(ns) && f.rolloutOf(ns).Phase == api.PhaseWaiting {
				f.annotate(ns)
			}
		}
		f.wait(11 * time.Minute)
	}
}

// strike is one fault, or one thing that a user does.
func (f *fleet) strike(ns string) {
	switch roll := f.dice.IntN(100); {
	case roll < 12:
		f.changeSettings([]string{"argocd", "redis"}[f.dice.IntN(2)], f.oneIn(3))
	case roll < 20:
		f.editVersions(f.names()[:1+f.dice.IntN(len(f.members))], f.newImage("", f.oneIn(3))[1:])
	case roll < 32:
		f.editOther(ns)
	case roll < 40:
		f.annotate(ns)
	case roll < 60:
		f.loseStatus(ns)
	case roll < 65:
		f.orphan(ns)
	case roll < 72:
		f.restart()
	case roll < 82:
		f.hide(kinds.Deployment, kinds.StatefulSet)
	case roll < 87:
		f.hide(kinds.ConfigMap, kinds.Service, kinds.Secret)
	case roll < 95:
		f.failWrites([]float64{0.2, 0.6}[f.dice.IntN(2)])
	default:
		f.wait([]time.Duration{time.Minute, 11 * time.Minute}[f.dice.IntN(2)])
	}
}
