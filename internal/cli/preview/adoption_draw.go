package preview

import (
	"maps"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// adoptionOutline gives the summary that a report opens with. It fits on one screen, unless verbose has it list everything.
func (in *Instance) adoptionOutline(verbose bool) []line {
	a, shown := in.Adoption, 3
	if verbose {
		shown = 1000
	}
	lines := []line{{0, "+", "No setting, credential or right would be lost.", ""}}
	switch {
	case a.Stuck:
		lines[0] = line{0, "!", "The handover would not finish, so what it would lose is not known. Correct the problems below first.", ""}
	case len(a.Lost.Settings)+len(a.Lost.Credentials)+len(a.Lost.Rights) > 0:
		lines[0] = line{0, "!", "Something would be lost. Correct that before you release the hold.", ""}
	case len(a.Narrowed) > 0:
		lines[0].text = "No setting or credential would be lost, and no right that you added."
	}
	add := func(mark, heading, text string) {
		if text != "" {
			lines = append(lines, line{0, mark, heading + ": " + text, ""})
		}
	}
	add("-", "Settings lost", words.List(a.Lost.Settings, shown))
	add("-", "Credentials lost", words.List(a.Lost.Credentials, shown))
	addEach := func(mark, heading string, rights []string) {
		for _, right := range rights[:min(len(rights), shown)] {
			add(mark, heading, right)
		}
		if len(rights) > shown {
			add(mark, heading, "those of "+words.Count(len(rights)-shown, "more role")+" (see --verbose)")
		}
	}
	addEach("-", "Rights lost", a.Lost.Rights)
	addEach("~", "Default rights that go", a.Narrowed)
	add("~", "Changed", words.List(a.Changed, shown))
	add("~", "Ports renamed", words.List(a.Renamed, shown))
	add("+", "New containers", words.List(a.Added, shown))
	add("~", "Server", a.Server)
	add("~", "ServiceAccounts no longer used", words.List(a.Accounts, shown))
	add("~", "Restarted in place", listRefs(a.Updated, verbose))
	add("-", "Deleted", listRefs(a.Deleted, verbose))
	add(" ", "Left for you to delete", listRefs(a.Left, verbose))
	if len(a.Owners) > 0 {
		add("!", "Still managed by", words.And(a.Owners)+". First stop whatever applies it: see docs/move/adoption.md")
	}
	add(" ", "To release", "kubectl annotate -n "+in.Namespace+" argocd/"+in.Name+" "+kinds.ReleaseAnnotation+"=true")
	return lines
}

// listRefs counts objects by kind, unless there are few or it is verbose.
func listRefs(refs []record.Ref, verbose bool) string {
	var texts []string
	counts := map[string]int{}
	for _, ref := range refs {
		texts = append(texts, words.Object(ref))
		counts[ref.Kind]++
	}
	if verbose || len(refs) <= 2 {
		return strings.Join(texts, ", ")
	}
	texts = nil
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		texts = append(texts, strings.Replace(words.Count(counts[kind], kind), "sss", "sses", 1))
	}
	return strings.Join(texts, ", ")
}
