package draw

import (
	"fmt"
	"maps"
	"slices"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
)

// Replayed prints each plan. It lists the desired objects of a single instance, and only counts those of several.
func Replayed(p *show.Printer, r *history.Replayed) {
	p.Line("%s", show.Dim.Of(fmt.Sprintf("At entry %d, %s:", r.Seq, words.Time(r.Time))))
	if len(r.Plans) == 0 {
		p.Line("there is no instance.")
		return
	}
	first, last := r.Plans[0].Plan, r.Plans[len(r.Plans)-1].Plan
	severalInstances := first.Namespace != last.Namespace
	for _, n := range r.Plans {
		count := words.Count(len(n.Desired), "object")
		if severalInstances {
			namespacePlan(p, n, ", "+count+" desired")
			continue
		}
		namespacePlan(p, n, "")
		p.Line("%s desired:", count)
		desiredObjects(p, n)
	}
}

func desiredObjects(p *show.Printer, n *history.NamespacePlan) {
	byComponent := map[string][]string{}
	for _, d := range n.Desired {
		byComponent[d.Component] = append(byComponent[d.Component], words.ObjectFrom(n.Plan.Namespace, d.Ref))
	}
	var rows [][]any
	for _, component := range slices.Sorted(maps.Keys(byComponent)) {
		heading := component
		for _, name := range byComponent[component] {
			rows = append(rows, []any{show.Dim.Of("  " + heading), name})
			heading = ""
		}
	}
	p.Table(rows)
}

func namespacePlan(p *show.Printer, n *history.NamespacePlan, suffix string) {
	summary := history.SummarisePlan(&n.Plan)
	if n.Waiting {
		summary = "no plan, since it needs Secrets or ConfigMaps that had not been fetched"
	} else if n.Idle() {
		summary = "nothing to do"
	}
	p.Line("%s: %s%s", show.Bold.Of(words.Scope(n.Plan.Unit, n.Plan.Instance)), summary, suffix)
	for _, a := range listedActions(&n.Plan) {
		action(p, "  ", n.Plan.Namespace, a)
		shortDiff(p, "    ", n.Diffs[a.Ref.String()], a.Fields)
	}
	problems(p, "  ", n.Plan.Problems)
}

// Verified prints the first difference, the totals, and what is left to do.
func Verified(p *show.Printer, v *history.Verified) {
	if d := v.First; d != nil {
		p.Line("%s", show.Red.Of(fmt.Sprintf("Plan %d for %s differs, recorded → replayed:", d.Seq, words.Scope(d.Unit, d.Instance))))
		shortDiff(p, "  ", d.Diff, nil)
		if d.Build != v.Build {
			p.Line("argolog %s recorded it, and this is %s.", d.Build, v.Build)
		}
	}
	p.Line("Replayed %s: %s came out the same, %d differently.", words.Count(v.Events, "event"), words.Count(v.Same, "plan"), v.Different)
	if v.Reworded > 0 {
		p.Line("%s would make the same writes, and only the wording differs.", words.Count(v.Reworded, "more plan"))
	}
	if v.Damaged {
		p.Line("%s", show.Yellow.Of("Part of the log is damaged, so the plans in that part are not verified."))
	}
	for _, reason := range slices.Sorted(maps.Keys(v.Unverifiable)) {
		p.Line("%s", show.Yellow.Of(words.Count(v.Unverifiable[reason], "plan")+" cannot be verified, because "+reason+"."))
	}
	if len(v.Pending) == 0 {
		p.Line("At the end of the log there is nothing left to do.")
		return
	}
	p.Line("At the end of the log this build plans:")
	for _, n := range v.Pending {
		namespacePlan(p, n, "")
	}
}
