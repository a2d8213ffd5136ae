package catalogue

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/text/words"
)

// Risk is what speaks against running one version.
type Risk struct {
	Version argocd.Version `json:"version"`
	// Advisories are sorted, the gravest first.
	Advisories   []Finding `json:"advisories,omitempty"`
	OutOfSupport bool      `json:"outOfSupport,omitempty"`
	// Nearest is the oldest later release that is supported and has no known advisory. There may be none.
	Nearest argocd.Version `json:"nearestFixed,omitzero"`
	// Date is the catalogue's.
	Date string `json:"catalogueDate"`
}

// Finding is an advisory as it affects one version.
type Finding struct {
	ID       string `json:"id"`
	Severity string `json:"severity"`
	Summary  string `json:"summary,omitempty"`
	// Fixed is the next release with its fix, if there is one.
	Fixed argocd.Version `json:"fixed,omitzero"`
}

// Has reports whether a whole version is in the range.
func (r Range) Has(v argocd.Version) bool {
	return r.From.Compare(v) <= 0 && (!r.Fixed.Known() || v.Compare(r.Fixed) < 0) && (!r.Through.Known() || v.Compare(r.Through) <= 0)
}

// Assess gives the risk of the version that has the most advisories, or nil if nothing is known against any.
func (c *Catalogue) Assess(versions ...argocd.Version) (worst *Risk) {
	for _, v := range versions {
		if v.Major < 2 { // unknown, or a vendor's own number
			continue
		}
		if risk := c.riskOf(v); risk != nil && (worst == nil || len(risk.Advisories) > len(worst.Advisories)) {
			worst = risk
		}
	}
	if worst == nil {
		return nil
	}
	candidates := c.Patches()
	for _, a := range c.Advisories {
		for _, r := range a.Affects {
			candidates = append(candidates, r.Fixed)
		}
	}
	slices.SortFunc(candidates, argocd.Version.Compare)
	for _, v := range slices.Compact(candidates) {
		if published := v.Compare(c.Newest(v)) <= 0; published && v.Compare(worst.Version) > 0 && c.riskOf(v) == nil {
			worst.Nearest = v
			break
		}
	}
	return worst
}

func (c *Catalogue) riskOf(v argocd.Version) *Risk {
	line := c.line(v)
	risk := Risk{Version: v, Date: c.Date, OutOfSupport: v.CompareMinor(c.Releases[0].Newest) < 0 || (line != nil && line.SupportEnded != "")}
	if v.Patch < 0 { // only what holds for every patch is certain
		v.Patch = math.MaxInt
	}
	for _, a := range c.Advisories {
		if i := slices.IndexFunc(a.Affects, func(r Range) bool { return r.Has(v) }); i >= 0 {
			risk.Advisories = append(risk.Advisories, Finding{a.ID, a.Severity, a.Summary, a.Affects[i].Fixed})
		}
	}
	if len(risk.Advisories) == 0 && !risk.OutOfSupport {
		return nil
	}
	slices.SortStableFunc(risk.Advisories, func(a, b Finding) int {
		return cmp.Compare(slices.Index(severities(), a.Severity), slices.Index(severities(), b.Severity))
	})
	return &risk
}

// Grave reports whether an advisory is critical, or no more fixes will come.
func (r *Risk) Grave() bool { return r.OutOfSupport || r.Advisories[0].Severity == severities()[0] }

// Brief says what the version has, such as "15 advisories (4 critical)".
func (r *Risk) Brief() string {
	var parts []string
	if len(r.Advisories) > 0 {
		gravest, noun := r.Advisories[0].Severity, "advisories"
		if len(r.Advisories) == 1 {
			noun = "advisory"
		}
		parts = append(parts, fmt.Sprintf("%d %s (%d %s)", len(r.Advisories), noun, r.BySeverity()[gravest], gravest))
	}
	if r.OutOfSupport {
		parts = append(parts, "reached its end of support")
	}
	return strings.Join(parts, " and has ")
}

// BySeverity counts the advisories.
func (r *Risk) BySeverity() map[string]int {
	counts := map[string]int{}
	for _, a := range r.Advisories {
		counts[a.Severity]++
	}
	return counts
}

// Headline says what is wrong and what to do, without naming the advisories.
func (r *Risk) Headline() string {
	advice := "the nearest fixed version is " + r.Nearest.String()
	if !r.Nearest.Known() {
		advice = "no supported release is free of advisories"
	}
	return fmt.Sprintf("Argo CD %s has %s; %s, as of %s", r.Version, r.Brief(), advice, r.Date)
}

// String is the headline with the gravest advisories.
func (r *Risk) String() string {
	const mostNamed = 6
	var names []string
	for _, a := range r.Advisories {
		names = append(names, a.String())
	}
	return r.Headline() + words.Prefixed(": ", words.List(names, mostNamed))
}

func (f Finding) String() string {
	return f.ID + " (" + f.Severity + words.Prefixed(", fixed in ", f.Fixed.String()) + ")"
}
