package draw

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// Status prints one instance as a tree, or a table with a line for each instance.
func Status(p *show.Printer, s *history.Status) {
	switch {
	case len(s.Instances) == 0 && s.Hidden > 0:
		p.Line("No instance is in such a state.")
	case len(s.Instances) == 0:
		p.Line("There is no instance.")
	case s.Brief:
		instanceTable(p, s.Instances)
		waves(p, s)
	default:
		instanceTree(p, s.Instances[0])
	}
	footer := fmt.Sprintf("As of entry %d, %s.", s.Seq, words.Time(s.Time))
	if !s.Since.IsZero() {
		footer += fmt.Sprintf(" The log goes back %s, to %s.", words.Age(s.Time.Sub(s.Since)), words.Time(s.Since))
	}
	p.Line("\n%s", show.Dim.Of(footer))
	if !s.Brief && len(s.Instances) == 1 {
		attention(p, s.Instances[0].Attention)
	}
}

func attention(p *show.Printer, concerns []history.Concern) {
	if len(concerns) > 0 {
		p.Line("\n%s", show.Bold.Of("Needs attention:"))
	}
	for _, c := range concerns {
		p.Line("- %s", map[string]show.Style{history.Broken: show.Red, history.Soon: show.Yellow}[c.Urgency].Of(c.Text))
		if c.Next != "" {
			p.Line("  %s %s", show.Dim.Of("next:"), c.Next)
		}
	}
}

// applicationCells gives the columns WORKING and APPS: those that Argo CD can compare, and all.
func applicationCells(in *history.Instance) (working show.Styled, apps string) {
	if in.Applications == nil {
		return show.Plain.Of("-"), "-"
	}
	a := in.Applications
	return coloured(in.Working), fmt.Sprintf("%d/%d", a.Total-a.Failing-a.Mistaken, a.Total)
}

func instanceTable(p *show.Printer, instances []*history.Instance) {
	rows := [][]any{{
		"NAMESPACE", "NAME", "PHASE", "SYNC", "HEALTH", "PODS", "WORKING", "APPS", "VERSION", "WANTED", "ROLLOUT", "SINCE", "NOTE",
	}}
	for _, in := range instances {
		wanted, state, since := rolloutCells(in.Rollout)
		working, apps := applicationCells(in)
		rows = append(rows, []any{
			in.Ref.Namespace, in.Ref.Name, cmp.Or(in.Phase, history.Unknown), coloured(in.Sync), coloured(in.Health),
			fmt.Sprintf("%d/%d", in.ReadyPods, in.Pods), working, apps, cmp.Or(in.Version, history.Unknown), wanted, state, since, note(in),
		})
	}
	p.Table(rows)
}

// note counts an instance's problems and held changes, the gravest first.
func note(in *history.Instance) show.Styled {
	var notes []string
	style := show.Yellow
	for _, severity := range []record.Severity{record.Blocked, record.Invalid} {
		if count := in.Count(severity); count > 0 {
			notes, style = append(notes, fmt.Sprint(count, " ", severity)), show.Red
		}
	}
	if in.Risk != nil {
		notes, style = append(notes, "has "+in.Risk.Brief()+words.Prefixed(", fixed in ", in.Risk.Nearest.String())), show.Red
	}
	if in.Held > 0 {
		notes = append(notes, in.HeldChanges())
	}
	if in.Turn != nil && in.Turn.For.Name != "" {
		notes = append(notes, "waits for "+instanceName(in.Turn.For))
	}
	if count := in.Count(record.Warning); count > 0 {
		notes = append(notes, words.Count(count, "warning"))
	}
	return style.Of(strings.Join(notes, ", "))
}

func instanceTree(p *show.Printer, in *history.Instance) {
	namespace := in.Ref.Namespace
	p.Line("%s in %s, generation %d: %s, %s, %s",
		show.Bold.Of(words.Object(in.Ref)), namespace, in.Generation,
		cmp.Or(in.Phase, history.Unknown), coloured(in.Sync), coloured(in.Health))
	rollout(p, in)
	if a := in.Applications; a != nil {
		p.Line("Working: %s. Applications: %d in all, %d failing, %d with errors of their own, %d overdue, %d OutOfSync, %d Degraded",
			coloured(in.Working), a.Total, a.Failing, a.Mistaken, a.Overdue, a.OutOfSync, a.Degraded)
	}

	var rows [][]any
	for i, component := range in.Components {
		branch, underComponent := treeLines(i, len(in.Components))
		rows = append(rows, []any{branch + component.Name})
		for j, object := range component.Objects {
			branch, underObject := treeLines(j, len(component.Objects))
			rows = append(rows, objectRow(object, underComponent+branch, namespace))
			for k, pod := range object.Pods {
				branch, _ := treeLines(k, len(object.Pods))
				rows = append(rows, objectRow(pod, underComponent+underObject+branch, namespace))
			}
		}
	}
	p.Table(rows)
}

// treeLines returns what to print before item i of n, and before that item's children.
func treeLines(i, n int) (item, children string) {
	if i == n-1 {
		return "└─ ", "   "
	}
	return "├─ ", "│  "
}

func objectRow(o *history.Object, margin, instanceNamespace string) []any {
	var details []string
	if o.Detail != "" {
		details = append(details, o.Detail)
	}
	if o.Verb != "" {
		state := "due"
		if o.Hold != "" {
			state = "held"
		}
		details = append(details, fmt.Sprintf("%s %s: %s", o.Verb, state, o.Reason))
	}
	return []any{margin + words.ObjectFrom(instanceNamespace, o.Ref), coloured(o.Sync), coloured(o.Health), strings.Join(details, "; ")}
}

// coloured colours a sync status or a health.
func coloured(word string) show.Styled {
	switch word {
	case history.Synced, history.Healthy, "True":
		return show.Green.Of(word)
	case history.Degraded, history.Missing, "False":
		return show.Red.Of(word)
	}
	return show.Yellow.Of(word)
}
