package rehearse

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/rehearsaljob"
)

// Report is the result of a rehearsal.
type Report struct {
	Namespace    string         `json:"namespace"`
	From         Images         `json:"from"`
	To           Images         `json:"to"`
	Summary      Summary        `json:"summary"`
	Applications []*Application `json:"applications"`
}

// Summary counts the Applications by outcome.
type Summary struct {
	Same       int `json:"same"`
	Differs    int `json:"differs"`
	Fails      int `json:"fails"`
	Uncompared int `json:"uncompared"`
}

// count adds an Application, and gives how many there are so far.
func (s *Summary) count(app *Application) int {
	*map[Outcome]*int{Same: &s.Same, Differs: &s.Differs, Fails: &s.Fails, Uncompared: &s.Uncompared}[app.Outcome]++
	return s.Same + s.Differs + s.Fails + s.Uncompared
}

func (r *Report) mostUncompared() bool { return 2*r.Summary.Uncompared > len(r.Applications) }

// exitCode is 2 if the new version changes or breaks an Application, 1 if too few were compared to tell, and otherwise 0.
func (r *Report) exitCode() int {
	switch {
	case r.Summary.Differs+r.Summary.Fails > 0:
		return 2
	case r.mostUncompared():
		return 1
	}
	return 0
}

func (r *Report) nameOf(app *Application) string {
	return strings.TrimPrefix(app.Namespace+"/"+app.Name, r.Namespace+"/")
}

func (r *Report) result() rehearsaljob.Result {
	result := rehearsaljob.Result{Done: true, Objection: r.objection(), Stable: r.stable()}
	for _, app := range r.Applications {
		if app.Outcome == Uncompared && len(result.Uncompared) < rehearsaljob.MostStable {
			result.Uncompared = append(result.Uncompared, app.Namespace+"/"+app.Name)
		}
	}
	return result
}

// objection says why an upgrade should wait, or nothing. It goes into a status, so it holds no value of a field.
func (r *Report) objection() string {
	var clauses []string
	for _, app := range r.Applications {
		switch app.Outcome {
		case Fails:
			clauses = append(clauses, fmt.Sprintf("the Application %s fails only with the new version (%s)", r.nameOf(app), app.Error))
		case Differs:
			first := app.Objects[0]
			where := first.Change
			if len(first.Fields) > 0 {
				where = first.Fields[0].Path
			}
			clauses = append(clauses, fmt.Sprintf("the Application %s renders differently (%.200s: %.200s)", r.nameOf(app), first.Object, where))
		}
	}
	if len(clauses) == 0 && r.mostUncompared() {
		first := r.Applications[slices.IndexFunc(r.Applications, func(app *Application) bool { return app.Outcome == Uncompared })]
		return fmt.Sprintf("the rehearsal could not compare %d of %s, such as %s (%s)",
			r.Summary.Uncompared, words.Count(len(r.Applications), "Application"), r.nameOf(first), first.Error)
	}
	return words.List(clauses, 3)
}

// stable gives Applications that sync by themselves and that a refresh cannot change. Each repository and tool gets its share.
func (r *Report) stable() (names []string) {
	place, taken := map[string]int{}, map[string]int{}
	for _, app := range r.Applications {
		if app.automated && app.Outcome == Same && !app.Varies && !app.HasSecrets && taken[app.group] < rehearsaljob.StablePerGroup {
			name := app.Namespace + "/" + app.Name
			names, place[name] = append(names, name), taken[app.group]
			taken[app.group]++
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(place[a], place[b]) })
	return names[:min(len(names), rehearsaljob.MostStable)]
}

func (r *Report) headline() string {
	s := r.Summary
	return fmt.Sprintf("Rehearsed %s: %d the same, %d different, %d failing only with the new version, %d not compared.",
		words.Count(len(r.Applications), "Application"), s.Same, s.Differs, s.Fails, s.Uncompared)
}

// line is one line of the outline that text and Markdown share.
type line struct {
	depth int
	show.Line
}

func (r *Report) outline() (lines []line) {
	add := func(depth int, mark, text string) {
		lines = append(lines, line{depth, show.Line{Mark: mark, Text: text}})
	}
	add(0, "#", "From "+r.From.Repo+" to "+r.To.Repo)
	var varying, secret []string
	for _, app := range r.Applications {
		switch name := r.nameOf(app); app.Outcome {
		case Differs:
			add(0, "~", name+" renders differently")
		case Fails:
			add(0, "-", name+" fails only with the new version: "+app.Error)
		case Uncompared:
			add(0, "#", name+" was not compared: "+app.Error)
		}
		for _, o := range app.Objects {
			add(1, map[string]string{"added": "+", "removed": "-", "changed": "~"}[o.Change], o.Object)
			for _, l := range show.Lines(o.Fields) {
				add(map[bool]int{false: 2, true: 4}[l.Nested], l.Mark, l.Text)
			}
		}
		if app.Varies {
			varying = append(varying, r.nameOf(app))
		}
		if app.HasSecrets {
			secret = append(secret, r.nameOf(app))
		}
	}
	if len(varying) > 0 {
		add(0, "#", "Not compared: values that change with each rendering, in "+words.List(varying, 5))
	}
	if len(secret) > 0 {
		add(0, "#", "Not compared: the values of Secrets, in "+words.List(secret, 5))
	}
	return lines
}

func (r *Report) write(out io.Writer, format string) error {
	p := show.NewPrinter(out)
	switch format {
	case "json":
		return show.JSON(out, r)
	case "markdown": // users' text stays inside the code block, behind a mark
		p.Line("**%s**\n\n```diff", r.headline())
		for _, l := range r.outline() {
			p.Line("%s %s%s", strings.NewReplacer("~", "!", " ", "#").Replace(l.Mark), strings.Repeat("  ", l.depth), l.Text)
		}
		p.Line("```")
	default:
		for _, l := range r.outline() {
			p.Line("%s%s", strings.Repeat("  ", l.depth), show.StyleOf(l.Mark).Of(l.Mark+" "+l.Text))
		}
		p.Line("\n%s", show.Bold.Of(r.headline()))
	}
	return p.Flush()
}
