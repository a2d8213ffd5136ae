// Package catalogue knows Argo CD's published releases, their end of support and their security advisories.
package catalogue

import (
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/argocd"
)

// Catalogue is what was known on one day. Its YAML form is a published format. It is never modified once it is read.
type Catalogue struct {
	Date   string `json:"date"`
	Source string `json:"source"`
	// Releases has one item for each minor version, oldest first.
	Releases   []Line     `json:"releases"`
	Advisories []Advisory `json:"advisories,omitempty"`
}

// Line is one minor version.
type Line struct {
	Newest       argocd.Version `json:"newest"`
	SupportEnded string         `json:"supportEnded,omitempty"`
}

// Advisory is one published vulnerability.
type Advisory struct {
	ID       string  `json:"id"`
	Severity string  `json:"severity"`
	Summary  string  `json:"summary,omitempty"`
	Affects  []Range `json:"affects"`
}

// Range holds the versions from From up to, and without, Fixed. If they got no fix, Through is the last one. A missing end is open.
type Range struct {
	From    argocd.Version `json:"from,omitzero"`
	Fixed   argocd.Version `json:"fixed,omitzero"`
	Through argocd.Version `json:"through,omitzero"`
}

// severities are GitHub's, the gravest first.
func severities() []string { return []string{"critical", "high", "medium", "low", "unknown"} }

//go:embed catalogue.yaml
var builtIn []byte

// BuiltIn gives the catalogue of this build.
var BuiltIn = sync.OnceValue(func() *Catalogue {
	c, err := Parse(builtIn)
	if err != nil {
		panic(err)
	}
	return c
})

// Parse reads and checks a catalogue in YAML or JSON.
func Parse(text []byte) (*Catalogue, error) {
	c := &Catalogue{}
	if err := yaml.UnmarshalStrict(text, c); err != nil {
		return nil, err
	}
	if err := c.Check(); err != nil {
		return nil, err
	}
	slices.SortFunc(c.Releases, func(a, b Line) int { return a.Newest.Compare(b.Newest) })
	return c, nil
}

var idPattern = regexp.MustCompile(`^[\w.-]{1,64}$`)

// Check names the first field that is wrong.
func (c *Catalogue) Check() error {
	isDate := func(text string) bool {
		_, err := time.Parse(time.DateOnly, text)
		return err == nil
	}
	if len(c.Releases) == 0 {
		return errors.New("releases: there are none")
	} else if !isDate(c.Date) {
		return fmt.Errorf("date: %q is not a day such as 2027-01-31", c.Date)
	}
	for i, line := range c.Releases {
		switch {
		case !line.Newest.Known() || line.Newest.Patch < 0:
			return fmt.Errorf("releases[%d].newest: give a whole version, such as %s", i, argocd.ExampleVersion)
		case c.line(line.Newest) != &c.Releases[i]:
			return fmt.Errorf("releases[%d].newest: %s is listed twice", i, line.Newest.MinorName())
		case line.SupportEnded != "" && !isDate(line.SupportEnded):
			return fmt.Errorf("releases[%d].supportEnded: %q is not a day such as 2027-01-31", i, line.SupportEnded)
		}
	}
	for i, a := range c.Advisories {
		switch {
		case !idPattern.MatchString(a.ID):
			return fmt.Errorf("advisories[%d].id: %q is not an advisory's name", i, a.ID)
		case !slices.Contains(severities(), a.Severity):
			return fmt.Errorf("advisories[%d].severity: %q is not one of %v", i, a.Severity, severities())
		case len(a.Affects) == 0:
			return fmt.Errorf("advisories[%d].affects: there are no versions", i)
		}
		for j, r := range a.Affects {
			if min(r.From.Patch, r.Fixed.Patch, r.Through.Patch) < 0 || !r.Has(r.From) {
				return fmt.Errorf("advisories[%d].affects[%d]: give whole versions, with from below fixed", i, j)
			}
		}
	}
	return nil
}

// Merge gives all that two catalogues know, so that an old file hides nothing from a new build. The later one wins for an advisory.
func Merge(a, b *Catalogue) *Catalogue {
	if a.Date > b.Date {
		a, b = b, a
	}
	merged := &Catalogue{Date: b.Date, Source: b.Source, Releases: slices.Clone(b.Releases), Advisories: slices.Clone(b.Advisories)}
	for _, line := range a.Releases {
		known := merged.line(line.Newest)
		if known == nil {
			merged.Releases = append(merged.Releases, line)
			continue
		}
		known.Newest.Patch, known.SupportEnded = max(known.Newest.Patch, line.Newest.Patch), max(known.SupportEnded, line.SupportEnded)
	}
	slices.SortFunc(merged.Releases, func(a, b Line) int { return a.Newest.Compare(b.Newest) })
	for _, advisory := range a.Advisories {
		if !slices.ContainsFunc(b.Advisories, func(other Advisory) bool { return other.ID == advisory.ID }) {
			merged.Advisories = append(merged.Advisories, advisory)
		}
	}
	return merged
}

func (c *Catalogue) line(v argocd.Version) *Line {
	for i := range c.Releases {
		if c.Releases[i].Newest.CompareMinor(v) == 0 {
			return &c.Releases[i]
		}
	}
	return nil
}

// Patches gives the newest release of each minor version, which is all of a catalogue that bears on pods.
func (c *Catalogue) Patches() (newest []argocd.Version) {
	for _, line := range c.Releases {
		newest = append(newest, line.Newest)
	}
	return newest
}

// Newest gives the newest release of a minor version, or one of those that run if that is newer. It is unknown if there is neither.
func (c *Catalogue) Newest(minor argocd.Version, running ...argocd.Version) (newest argocd.Version) {
	for _, v := range append(c.Patches(), running...) {
		if v.CompareMinor(minor) == 0 && v.Patch >= 0 && v.Compare(newest) > 0 {
			newest = v
		}
	}
	return newest
}
