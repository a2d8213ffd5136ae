package preview

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/internal/history/rights"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// line is one line of the outline that text and Markdown share.
type line struct {
	depth int
	// mark is +, -, ~, ! or a space, and empty for a heading.
	mark, text string
	// note follows the text, in a colour of its own.
	note string
}

// section is a part of the outline under a title of its own.
type section struct {
	title string
	lines []line
}

// sections gives the summary of each adoption first, and then each instance.
func (r *Report) sections(verbose bool) []section {
	var adoptions, instances []section
	for _, in := range r.Instances {
		if in.Adoption != nil {
			adoptions = append(adoptions, section{"Adoption by " + in.title(), in.adoptionOutline(verbose)})
		}
		instances = append(instances, section{in.title(), in.outline(verbose)})
	}
	return append(adoptions, instances...)
}

// WriteText draws the report for a terminal. Unless verbose, it shortens rights and unverified differences.
func (r *Report) WriteText(out io.Writer, verbose bool) error {
	p := show.NewPrinter(out)
	styles := map[string]show.Style{
		"": show.Bold, "+": show.Green, "-": show.Red, "~": show.Yellow, "!": show.Red, " ": show.Dim, "?": show.Dim,
	}
	for _, s := range r.sections(verbose) {
		p.Line("%s", show.Bold.Of(s.title))
		for _, l := range s.lines {
			text := l.text
			if l.mark != "" {
				text = l.mark + " " + text
			}
			p.Line("%s%s  %s", strings.Repeat("  ", l.depth+1), styles[l.mark].Of(text), show.Cyan.Of(l.note))
		}
		p.Line("")
	}
	if len(r.Assumptions) > 0 {
		p.Line("%s", show.Dim.Of("Assumed"))
		for _, assumption := range r.Assumptions {
			p.Line("  %s", show.Dim.Of(assumption))
		}
		p.Line("")
	}
	p.Line("%s", show.Bold.Of(r.headline()))
	return p.Flush()
}

// WriteMarkdown draws it for a pull request. Users' text stays inside code blocks.
// It cannot end a block, because every line starts with a mark or four spaces.
func (r *Report) WriteMarkdown(out io.Writer, verbose bool) error {
	p := show.NewPrinter(out)
	p.Line("**%s**", r.headline())
	for _, s := range r.sections(verbose) {
		p.Line("\n### %s\n\n```diff", s.title)
		for _, l := range s.lines {
			mark := strings.NewReplacer("~", "!", "?", "#").Replace(cmp.Or(l.mark, "#"))
			p.Line("%s %s%s  %s", mark, strings.Repeat("  ", l.depth), l.text, l.note)
		}
		p.Line("```")
	}
	if len(r.Assumptions) > 0 {
		p.Line("\n<details><summary>Assumed</summary>\n")
		for _, assumption := range r.Assumptions {
			p.Line("    %s", assumption)
		}
		p.Line("\n</details>")
	}
	return p.Flush()
}

func (in *Instance) title() string {
	if in.Name == "" {
		return "Namespace " + in.Namespace
	}
	return "ArgoCD " + in.Namespace + "/" + in.Name
}

func (in *Instance) outline(verbose bool) (lines []line) {
	var current string
	add := func(heading string, more ...line) {
		if heading != current {
			lines, current = append(lines, line{text: heading}), heading
		}
		lines = append(lines, more...)
	}
	if in.Version != nil {
		add("Version", versionOutline(*in.Version)...)
	}
	if in.Resolved.Known() {
		add("Version", line{1, " ", in.Resolved.MinorName() + ".x is " + in.Resolved.String(), ""})
	}
	if in.Risk != nil && (verbose || !in.Risk.Grave()) { // a grave one is among the problems
		add("Version", riskOutline(in.Risk, verbose)...)
	}
	for _, a := range in.Actions {
		add(a.Component, a.outline(in.Namespace, verbose)...)
	}
	for _, right := range in.Rights {
		add("Rights", outlineRight(right, verbose)...)
	}
	for _, doubt := range in.Doubts {
		add("Not supplied, so not shown", line{1, "~", doubt.Message, ""})
	}
	for _, problem := range in.Problems {
		add("Problems", line{1, "!", problem.describe(), ""})
	}
	return lines
}

func versionOutline(move argocd.Move) []line {
	head := line{1, "~", fmt.Sprintf("Argo CD %s → %s", move.From, move.To), ""}
	if step := describeStep(move); step != "" {
		head.note = "(" + step + ")"
		return []line{head} // the warning has the notes
	}
	lines := []line{head}
	for _, address := range move.Notes {
		lines = append(lines, line{2, " ", "upgrade notes: " + address, ""})
	}
	return lines
}

func riskOutline(risk *catalogue.Risk, verbose bool) []line {
	const shown = 5
	lines := []line{{1, "!", risk.Headline(), ""}}
	for i, a := range risk.Advisories {
		if !verbose && i == shown {
			return append(lines, line{2, " ", fmt.Sprintf("and %d more (see --verbose)", len(risk.Advisories)-i), ""})
		}
		lines = append(lines, line{2, " ", a.String() + words.Prefixed(": ", a.Summary), ""})
	}
	return lines
}

func (a Action) outline(home string, verbose bool) []line {
	head := line{depth: 1, mark: "~", text: words.ObjectFrom(home, a.Ref), note: a.note()}
	switch {
	case a.Unverified:
		head.mark = "?"
	case a.Verb == record.Create:
		head.mark = "+"
	case a.Verb == record.Delete:
		head.mark = "-"
	}
	lines := []line{head}
	if a.Unverified && !verbose {
		return lines
	}
	for _, l := range show.Lines(a.Changes) {
		depth := 3
		if l.Nested {
			depth = 5
		}
		lines = append(lines, line{depth, l.Mark, l.Text, ""})
	}
	return lines
}

// note gives what the differences do not show.
func (a Action) note() string {
	if a.Unverified {
		return "(unverified)"
	}
	var notes []string
	add := func(holds bool, note string) {
		if holds {
			notes = append(notes, note)
		}
	}
	add(a.Restarts, "restarts pods")
	add(a.Replace, "deleted and created again")
	add(a.Verb == record.Rollout, a.Reason)
	add(a.Drift, "repairs drift")
	add(a.Verb == record.Update && len(a.Changes) == 0, "argolog's own annotations only")
	add(a.Hold != "", "held: "+string(a.Hold))
	if len(notes) == 0 {
		return ""
	}
	return "(" + strings.Join(notes, "; ") + ")"
}

func outlineRight(r rights.Right, verbose bool) []line {
	const shown = 2
	mark, place := "+", "in "+r.Namespace
	if !r.Granted {
		mark = "-"
	}
	if r.Namespace == "" {
		place = "in the whole cluster"
	}
	lines, rules := []line{{1, mark, r.Subject + " " + place, ""}}, r.Rules
	if r.ArgoCD {
		lines[0].text, rules = r.Subject+" "+rules[0], rules[1:]
	}
	for i, rule := range rules {
		if !verbose && i == shown && len(rules) > shown+1 {
			return append(lines, line{2, " ", "and " + words.Count(len(rules)-i, "more rule") + " (see --verbose)", ""})
		}
		if !verbose && i < len(r.Clauses) && len(r.Clauses[i].Resources) > shown+1 {
			rule = r.Clauses[i].Verbs + " on " + words.List(r.Clauses[i].Resources, shown)
		}
		lines = append(lines, line{2, " ", rule, ""})
	}
	return lines
}
