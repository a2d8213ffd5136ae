package catalogue

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/argocd"
)

const sample = `date: 2027-02-01
releases: [{newest: v3.5.4}, {newest: v3.4.9}, {newest: v3.3.2, supportEnded: 2026-11-04}]
advisories:
  - {id: A, severity: low, affects: [{fixed: v3.4.3}, {from: v3.5.0, fixed: v3.5.1}]}
  - {id: B, severity: high, affects: [{from: v3.4.2, fixed: v3.4.6}]}
  - {id: C, severity: low, affects: [{from: v3.5.3, fixed: v3.5.7}]}
`

func parse(t *testing.T, text string) *Catalogue {
	t.Helper()
	c, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestRisks(t *testing.T) {
	c := parse(t, "\ufeff"+strings.ReplaceAll(sample, "\n", "\r\n"))
	for text, want := range map[string]string{
		"v3.4.1":  "[A (low, fixed in v3.4.3)] false v3.4.6", // v3.4.3 has another
		"v3.4.2":  "[B (high, fixed in v3.4.6) A (low, fixed in v3.4.3)] false v3.4.6",
		"v3.3.2":  "[A (low, fixed in v3.4.3)] true v3.4.6",
		"v2.14.0": "[A (low, fixed in v3.4.3)] true v3.4.6",
		"v3.5.3":  "[C (low, fixed in v3.5.7)] false ", // its fix is not known to be published
		"v3.4.6":  "", "v3.4": "", "v3.9.0": "", "v1.18.0": "", "latest": "",
	} {
		version, _ := argocd.ParseVersion(text)
		var got string
		if risk := c.Assess(version); risk != nil {
			got = fmt.Sprint(risk.Advisories, " ", risk.OutOfSupport, " ", risk.Nearest)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestTheDefaultVersionHasNothingAgainstIt(t *testing.T) {
	version := BuiltIn().Newest(argocd.DefaultMinor())
	if risk := BuiltIn().Assess(version); !version.Known() || risk != nil {
		t.Fatal(version, risk)
	}
}

func TestAnOlderCatalogueHidesNothing(t *testing.T) {
	newer := parse(t, `{date: 2027-03-01, releases: [{newest: v3.4.12, supportEnded: 2027-02-20}, {newest: v3.5.2}],
  advisories: [{id: A, severity: critical, affects: [{}]}]}`)
	for _, merged := range []*Catalogue{Merge(newer, parse(t, sample)), Merge(parse(t, sample), newer)} {
		got := fmt.Sprint(merged.Date, merged.Releases, len(merged.Advisories), merged.Advisories[0].Severity)
		if want := "2027-03-01[{v3.3.2 2026-11-04} {v3.4.12 2027-02-20} {v3.5.4 }] 3critical"; got != want {
			t.Errorf("got %q", got)
		}
	}
}

func TestMistakesNameTheirField(t *testing.T) {
	for _, c := range [][3]string{
		{sample, "", "releases: there are none"},
		{"2027-02-01", "today", "date:"},
		{"v3.4.9", "v3.4", "releases[1].newest"},
		{"v3.4.9", "v3.5.9", "3.5 is listed twice"},
		{"v3.4.9", "latest", `"latest" is not a version`},
		{"2026-11-04", "soon", "releases[2].supportEnded"},
		{"id: B", "id: 'a b'", "advisories[1].id"},
		{"high", "grave", "advisories[1].severity"},
		{"from: v3.4.2", "from: v3.4.7", "advisories[1].affects[0]"},
		{"from: v3.4.2", "since: v3.4.2", `unknown field "since"`},
	} {
		if _, err := Parse([]byte(strings.Replace(sample, c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %q: %v", c[1], err)
		}
	}
}
