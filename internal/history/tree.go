package history

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/argolog/argolog/internal/show"
	"github.com/argolog/argolog/internal/words"
	"github.com/argolog/argolog/store/record"
)

// Print draws one instance as a tree, and otherwise one line for each.
func (s *Status) Print(p *show.Printer) {
	if !s.brief {
		s.Instances[0].print(p)
		p.Line("\n%s", show.Dim.Of(fmt.Sprintf("As of entry %d, %s.", s.Seq, words.Time(s.Time))))
		return
	}
	if len(s.Instances) == 0 {
		p.Line("There is no instance as of entry %d, %s.", s.Seq, words.Time(s.Time))
		return
	}
	rows := [][]any{{"NAMESPACE", "NAME", "PHASE", "SYNC", "HEALTH", "PODS", "NOTE"}}
	for _, in := range s.Instances {
		note := in.held()
		if len(in.Problems) > 0 {
			note = strings.TrimPrefix(note+", "+words.Count(len(in.Problems), "problem"), ", ")
		}
		rows = append(rows, []any{in.Ref.Namespace, in.Ref.Name, cmp.Or(in.Phase, unknown), tint(in.Sync), tint(in.Health), fmt.Sprintf("%d/%d", in.ReadyPods, in.Pods), note})
	}
	p.Table(rows)
}

func (in *Instance) held() string {
	if in.Held == 0 {
		return ""
	}
	return fmt.Sprintf("%s held (%s)", words.Count(in.Held, "change"), in.Hold)
}

// advice takes what to do from the end of the Held condition's message.
func advice(message string) string {
	return strings.TrimSpace(message[strings.LastIndex(message, ";")+1:])
}

func (in *Instance) print(p *show.Printer) {
	p.Line("%s in %s, generation %d: %s, %s, %s", show.Bold.Of(label(in.Ref)), in.Ref.Namespace, in.Generation, cmp.Or(in.Phase, unknown), tint(in.Sync), tint(in.Health))
	if in.Held > 0 {
		p.Line("%s", show.Yellow.Of(in.held()+prefixed("; ", in.Advice)))
	}
	printProblems(p, "", in.Problems)
	var rows [][]any
	for i, c := range in.Components {
		branch, trunk := twig(i, len(in.Components))
		rows = append(rows, []any{branch + c.Name})
		for j, o := range c.Objects {
			branch, stem := twig(j, len(c.Objects))
			rows = append(rows, o.row(trunk+branch, in.Ref.Namespace))
			for k, pod := range o.Pods {
				branch, _ := twig(k, len(o.Pods))
				rows = append(rows, pod.row(trunk+stem+branch, in.Ref.Namespace))
			}
		}
	}
	p.Table(rows)
}

// twig gives what to draw before item i of n, and before the items under it.
func twig(i, n int) (branch, trunk string) {
	if i == n-1 {
		return "└─ ", "   "
	}
	return "├─ ", "│  "
}

func (o *Object) row(margin, home string) []any {
	detail := o.Detail
	if o.Verb != "" {
		pending := string(o.Verb) + " due"
		if o.Hold != "" {
			pending = string(o.Verb) + " held"
		}
		detail = strings.TrimPrefix(detail+"; "+pending+": "+o.Reason, "; ")
	}
	return []any{margin + labelFrom(home, o.Ref), tint(o.Sync), tint(o.Health), detail}
}

// labelFrom names an object, with its namespace unless that is home.
func labelFrom(home string, ref record.Ref) string {
	if ref.Namespace == home || ref.Namespace == "" {
		return label(ref)
	}
	return ref.Kind + " " + ref.Namespace + "/" + ref.Name
}

func tint(word string) show.Styled {
	switch word {
	case synced, healthy:
		return show.Green.Of(word)
	case degraded, missing:
		return show.Red.Of(word)
	}
	return show.Yellow.Of(word)
}

func printProblems(p *show.Printer, indent string, problems []record.Problem) {
	for _, problem := range problems {
		style := show.Red
		if problem.Severity == record.Warning {
			style = show.Yellow
		}
		p.Line("%s%s %s", indent, style.Of(string(problem.Severity)+":"), problem)
	}
}
