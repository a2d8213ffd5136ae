package github

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/catalogue"
)

type release struct {
	Tag               string `json:"tag_name"`
	Draft, Prerelease bool
	Published         time.Time `json:"published_at"`
}

type advisory struct {
	ID                string `json:"ghsa_id"`
	Summary, Severity string
	Withdrawn         *time.Time `json:"withdrawn_at"`
	Vulnerabilities   []struct {
		Range   string `json:"vulnerable_version_range"`
		Patched string `json:"patched_versions"`
	}
}

// Catalogue lists the releases, and the advisories that affect any, from the oldest version that argolog supports.
func (c Client) Catalogue(ctx context.Context, today time.Time) (*catalogue.Catalogue, error) {
	releases, err := list[release](ctx, c, "releases?per_page=100")
	if err != nil {
		return nil, err
	}
	advisories, err := list[advisory](ctx, c, "security-advisories?state=published&per_page=100")
	if err != nil {
		return nil, err
	}
	oldest := argocd.Minors()[0]
	oldest.Patch = 0
	made := &catalogue.Catalogue{
		Date: today.UTC().Format(time.DateOnly), Source: "The releases and security advisories of argoproj/argo-cd on GitHub",
		Releases: linesOf(releases, oldest),
	}
	for _, a := range advisories {
		var ranges []catalogue.Range
		for _, v := range a.Vulnerabilities {
			ranges = append(ranges, rangesOf(v.Range, v.Patched)...)
		}
		if len(ranges) == 0 && a.Withdrawn == nil {
			c.Note(fmt.Sprintf("%q is left out, because it names no versions", a.ID))
		}
		ranges = slices.DeleteFunc(ranges, func(r catalogue.Range) bool { return r.From.Compare(oldest) < 0 && !r.Has(oldest) })
		if len(ranges) > 0 && a.Withdrawn == nil {
			made.Advisories = append(made.Advisories,
				catalogue.Advisory{ID: a.ID, Severity: cmp.Or(a.Severity, "unknown"), Summary: a.Summary, Affects: ranges})
		}
	}
	if err := made.Check(); err != nil {
		return nil, fmt.Errorf("GitHub's answers make no catalogue: %w", err)
	}
	return made, nil
}

// linesOf follows Argo CD's rule that the three newest minor versions are supported.
func linesOf(releases []release, oldest argocd.Version) (lines []catalogue.Line) {
	const supported = 3
	newest, began := map[string]argocd.Version{}, map[string]time.Time{}
	for _, r := range releases {
		v, _ := argocd.ParseVersion(r.Tag)
		if r.Draft || r.Prerelease || v.String() != r.Tag || v.Patch < 0 || v.Compare(oldest) < 0 {
			continue
		}
		minor := v.MinorName()
		if v.Compare(newest[minor]) > 0 {
			newest[minor] = v
		}
		if began[minor].IsZero() || r.Published.Before(began[minor]) {
			began[minor] = r.Published
		}
	}
	for _, v := range newest {
		lines = append(lines, catalogue.Line{Newest: v})
	}
	slices.SortFunc(lines, func(a, b catalogue.Line) int { return a.Newest.Compare(b.Newest) })
	for i := supported; i < len(lines); i++ {
		lines[i-supported].SupportEnded = began[lines[i].Newest.MinorName()].UTC().Format(time.DateOnly)
	}
	return lines
}

// bound matches a version, with the word before it if that makes it the end of a range.
var bound = regexp.MustCompile(`(?i)(<=|<|before|through|to|-|–|>=|>|=)?\s*v?(\d+\.\d+(?:\.\d+)?)(?:-rc\.?\d+)?`)

// rangesOf reads an advisory's versions. They are free text, such as ">= 2.1.0, < 3.4.10" or "v2.1.0 through v3.3.14, 3.4.0 - 3.4.9".
func rangesOf(affected, patched string) (ranges []catalogue.Range) {
	var starts []argocd.Version
	var ends []catalogue.Range
	endOf := func(r catalogue.Range) argocd.Version { return cmp.Or(r.Fixed, r.Through) }
	addEnd := func(r catalogue.Range) { // a minor version has one, and a fix says more than a bound
		if !slices.ContainsFunc(ends, func(other catalogue.Range) bool { return endOf(other).CompareMinor(endOf(r)) == 0 }) {
			ends = append(ends, r)
		}
	}
	for _, match := range bound.FindAllStringSubmatch(patched, -1) {
		addEnd(catalogue.Range{Fixed: whole(match[2], 0)})
	}
	for _, match := range bound.FindAllStringSubmatch(affected, -1) {
		const lastPatch = 9999
		switch match[1] {
		case "<", "before":
			addEnd(catalogue.Range{Fixed: whole(match[2], 0)})
		case "=":
			starts = append(starts, whole(match[2], 0))
			fallthrough
		case "<=", "through", "to", "-", "–":
			addEnd(catalogue.Range{Through: whole(match[2], lastPatch)})
		default:
			starts = append(starts, whole(match[2], 0))
		}
	}
	slices.SortFunc(starts, argocd.Version.Compare)
	slices.SortFunc(ends, func(a, b catalogue.Range) int { return endOf(a).Compare(endOf(b)) })
	var from argocd.Version
	for _, r := range ends {
		end := endOf(r)
		if len(starts) > 0 && starts[0].Compare(end) <= 0 {
			from = starts[0]
		}
		if r.From = from; r.Has(from) { // it is empty if only release candidates were affected
			ranges = append(ranges, r)
		}
		starts = slices.DeleteFunc(starts, func(v argocd.Version) bool { return v.Compare(end) <= 0 })
		from = argocd.Version{Major: end.Major, Minor: end.Minor + 1}
	}
	if len(starts) > 0 {
		ranges = append(ranges, catalogue.Range{From: starts[0]})
	}
	return ranges
}

// whole gives a minor version a patch number.
func whole(text string, patch int) argocd.Version {
	v, _ := argocd.ParseVersion(text)
	if v.Patch < 0 {
		v.Patch = patch
	}
	return v
}
