package pattern_test

import (
	"strings"
	"testing"

	"github.com/argolog/argolog/planners/components/internal/pattern"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct{ pattern, matches, misses string }{
		{"team-a", "team-a", "team-ab my-team-a"},
		{"team-*", "team- team-a", "team my-team-a"},
		{"team-?", "team-a", "team- team-ab"},
		{"team-[a-c]", "team-b", "team-d"},
		{"team-[!a-c]", "team-d", "team-b"},
		{"{dev,test}-*", "dev-a test-b", "prod-a"},
		{"a.c", "a.c", "abc"},
		{"/team/", "team my-team-a", "tea"},
		{"/^team-[0-9]+$/", "team-12", "team- team-1a"},
		{"/^((?!kube-).)*$/", "apps kube", "kube-system my-kube-x"},
		{"/(?<=prod-)db/", "prod-db", "dev-db"},
		{"/(?<!prod-)db/", "dev-db", "prod-db"},
		// A backtracking matcher would not finish these.
		{"/^(a+)+$/", strings.Repeat("a", 63), strings.Repeat("a", 62) + "b"},
		{"/^((?=a*)(a|aa)*)*$/", strings.Repeat("a", 63), strings.Repeat("a", 62) + "b"},
		{strings.Repeat("*a", 30) + "b", strings.Repeat("a", 62) + "b", strings.Repeat("a", 63)},
	} {
		p, err := pattern.Compile(c.pattern)
		if err != nil {
			t.Fatalf("%s: %v", c.pattern, err)
		}
		for names, want := range map[string]bool{c.matches: true, c.misses: false} {
			for name := range strings.FieldsSeq(names) {
				if p.Match(name) != want {
					t.Errorf("%s on %s: want %v", c.pattern, name, want)
				}
			}
		}
	}
}

func TestWhatCannotBeMatchedIsRefused(t *testing.T) {
	for _, text := range []string{`/(a)\1/`, "/(/", "team-[", "{a,b", "team-[a-z0-9]", strings.Repeat("a", 1025)} {
		if _, err := pattern.Compile(text); err == nil {
			t.Errorf("%.20s compiles", text)
		}
	}
}
