package draw

import (
	"cmp"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// rollout prints one instance's status.rollout, and what it waits for.
func rollout(p *show.Printer, in *history.Instance) {
	r := in.Rollout
	if r == nil {
		return
	}
	p.Line("Rollout: %s%s%s", r.State(), words.Prefixed(" since ", since(r)), words.Prefixed(": ", r.Message))
	target := func(verb string, t, other api.Target) {
		if name := history.NameTarget(t, other); name != "" {
			p.Line("  %s %s", verb, name)
		}
	}
	target("runs", r.Running, cmp.Or(r.Trying, r.Wanted))
	target("tries", r.Trying, r.Running)
	if newest := cmp.Or(r.Trying, r.Running); r.Wanted != newest {
		target("wants", r.Wanted, newest)
	}
	if in.Turn != nil {
		turn(p, "waits", *in.Turn)
	}
}

// rolloutCells gives the columns WANTED, ROLLOUT and SINCE.
func rolloutCells(r *history.Rollout) (wanted, state, when string) {
	if r == nil {
		return "-", "-", "-"
	}
	if r.Wanted != r.Running {
		wanted = history.NameTarget(r.Wanted, r.Running)
	}
	return cmp.Or(wanted, "-"), r.State(), cmp.Or(since(r), "-")
}

func since(r *history.Rollout) string {
	if r.Since.IsZero() {
		return ""
	}
	return words.Time(r.Since.Time)
}

// waves says how far each awaited target has come. Under it, the instances that wait for the same thing share a line.
func waves(p *show.Printer, s *history.Status) {
	for _, wave := range s.Waves {
		p.Line("\n%s %d running it, %d trying it, %d waiting", show.Bold.Of("Waves of "+wave.Name+":"), wave.Running, wave.Trying, wave.Waiting)
		var turns []history.Turn
		waiting := map[history.Turn][]string{}
		for _, in := range s.Instances {
			if in.Turn == nil || in.Rollout == nil || in.Rollout.Wanted != wave.Target {
				continue
			}
			if waiting[*in.Turn] == nil {
				turns = append(turns, *in.Turn)
			}
			waiting[*in.Turn] = append(waiting[*in.Turn], instanceName(in.Ref))
		}
		for _, t := range turns {
			turn(p, words.List(waiting[t], 5)+": waiting", t)
		}
	}
}

// turn says what some instances wait for, and how to go past that if it is an instance.
func turn(p *show.Printer, who string, t history.Turn) {
	other := instanceName(t.For)
	what, known := map[string]string{
		"":          "the release, which is due",
		"manual":    "a release by hand (--upgrades=manual); set the annotation " + kinds.ReleaseAnnotation + "=true",
		"window":    "the window in spec.upgrade",
		"crds":      "`argolog crds mend`",
		"soak":      "the end of the soak, at " + words.Time(t.Until),
		"unplanned": other + ", which this operator has yet to plan",
		"order":     other + ", which has a lower order",
		"wave":      other + ", which is in the current wave",
		"failure":   other + ", on which it failed",
		"unhealthy": other + ", which has taken it and is not healthy",
	}[t.Wait]
	if !known {
		what = t.Wait + words.Prefixed(" of ", other)
	}
	p.Line("  %s for %s", who, what)
	if other != "" {
		p.Line("    %s", show.Dim.Of("to go past "+other+", set the label "+kinds.SkipWavesLabel+"=true on its namespace or on that ArgoCD"))
	}
}

func instanceName(ref record.Ref) string { return ref.Namespace + words.Prefixed("/", ref.Name) }
