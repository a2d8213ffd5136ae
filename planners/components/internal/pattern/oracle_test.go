package pattern_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/dlclark/regexp2"
	"github.com/gobwas/glob"

	"github.com/argolog/argolog/planners/components/internal/pattern"
)

// These tests hold the package to the two libraries that Argo CD matches namespaces with.

type generator struct{ *rand.Rand }

func (g generator) draw(most int, parts ...string) (text string) {
	for range 1 + g.IntN(most) {
		text += parts[g.IntN(len(parts))]
	}
	return text
}

func (g generator) name() string { return g.draw(6, "a", "b", "c", "-", "1") }

// libraryIsWrong knows two faults of the glob library, which are not copied. It lets the two ends of
// a pattern such as a*a share a character, and it miscounts an alternative that is empty or has a star.
func libraryIsWrong(text, name string) bool {
	literals := strings.NewReplacer("*", "", `\`, "").Replace(text)
	endsOverlap := !strings.ContainsAny(text, "[{?") && len(name) < len(literals)
	return endsOverlap || oddAlternative.MatchString(text)
}

var oddAlternative = regexp.MustCompile(`\{.*\*.*\}|\{.*,[,}]|\{,`)

func TestGlobsMatchAsInArgoCD(t *testing.T) {
	g, compared := generator{rand.New(rand.NewPCG(1, 1))}, 0
	for range 5000 {
		text := g.draw(5, "a", "b", "-", "1", ".", "*", "**", "?", "[ab]", "[a-c]", "[!a]",
			"[!a-b]", "{a,b-}", "[a-c1-9]", `\a`, "[", "]", "{", "}", ",")
		want, wantErr := glob.Compile(text)
		got, err := pattern.Compile(text)
		if wantErr != nil && err == nil {
			t.Fatalf("%s compiles, but Argo CD refuses it: %v", text, wantErr)
		}
		if err != nil {
			continue // the user is told, and the pattern grants nothing
		}
		compared++
		for range 10 {
			name := g.name()
			if got.Match(name) != want.Match(name) && !libraryIsWrong(text, name) {
				t.Fatalf("%s on %s: Argo CD says %t", text, name, want.Match(name))
			}
		}
	}
	if compared < 2000 {
		t.Errorf("only %d globs compile", compared)
	}
}

func TestExpressionsMatchAsInArgoCD(t *testing.T) {
	g, compared := generator{rand.New(rand.NewPCG(1, 1))}, 0
	for range 5000 {
		expr := g.draw(7, "a", "b", "-", "1", ".", "[ab]", "[^a]", `\d`, `\w`, "*", "+", "?", "{2}", "{1,3}", "|", "(", ")", "(a|b-)",
			"^", "$", `\b`, "(?=a)", "(?!b-)", "(?<=a)", "(?<!b)", "(?:", "(?!", "(?i)A")
		want, wantErr := regexp2.Compile(expr, 0)
		got, err := pattern.Compile("/" + expr + "/")
		if wantErr != nil && err == nil {
			t.Fatalf("/%s/ compiles, but Argo CD refuses it: %v", expr, wantErr)
		}
		if err != nil {
			continue
		}
		compared++
		for range 10 {
			name := g.name()
			if matches, err := want.MatchString(name); err != nil || got.Match(name) != matches {
				t.Fatalf("/%s/ on %s: Argo CD says %t, %v", expr, name, matches, err)
			}
		}
	}
	if compared < 1000 {
		t.Errorf("only %d expressions compile", compared)
	}
}
