// Package review runs the checks on what the components have rendered. It reports
// their findings as problems, and keeps invalid values out of the cluster.
package review

import (
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// maxReported is how many problems one check may report for an instance. All its invalid values are still kept out.
const maxReported = 20

type review struct {
	*build.Builder
	done []*build.Builder
	// wanted has the objects that are checked, by their manifests.
	wanted map[metav1.Object]wanted
	// These remember what was read, as an object may have thousands of findings.
	lives     map[*build.Object]kinds.Object
	sources   map[record.Ref]checks.Source
	processes map[metav1.Object]*effective.Process
}

// wanted is an object, and the component that wants it.
type wanted struct {
	*build.Object
	owner *build.Builder
}

// Run adds problems to the finished components, and changes what they want where a value is invalid.
func Run(b *build.Builder, done []*build.Builder) {
	if b.ArgoCD != nil && !b.Active() {
		return
	}
	r := &review{
		Builder: b, done: done, wanted: map[metav1.Object]wanted{},
		lives: map[*build.Object]kinds.Object{}, sources: map[record.Ref]checks.Source{}, processes: map[metav1.Object]*effective.Process{},
	}
	silenced := r.silenced()
	findings := slices.DeleteFunc(checks.Run(r.input()), func(f checks.Finding) bool { return slices.Contains(silenced, f.Check) })
	for i, finding := range findings {
		findings[i].Invalid = finding.Invalid && !b.Settings.ChecksWarnOnly && !r.alreadyApplied(finding)
	}
	r.report(findings)
	for _, finding := range findings {
		if finding.Invalid {
			r.keepOut(finding)
		}
	}
}

// report lists the invalid values first, so that the limit never hides all of them.
func (r *review) report(findings []checks.Finding) {
	counts, seen := map[checks.ID]int{}, map[record.Problem]bool{}
	for _, invalid := range []bool{true, false} {
		for _, finding := range findings {
			problem := describe(finding)
			if finding.Invalid != invalid || seen[problem] { // several processes may read one key
				continue
			}
			seen[problem] = true
			if counts[finding.Check]++; counts[finding.Check] <= maxReported {
				owner := &r.wanted[finding.Object].owner.Component
				owner.Problems = append(owner.Problems, problem)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(counts)) {
		if more := counts[id] - maxReported; more > 0 {
			r.Component.Problems = append(r.Component.Problems, record.Problem{
				Severity: record.Warning, Check: string(id), Message: fmt.Sprintf("this check found %d more, which are not listed", more),
			})
		}
	}
}

// silenced reads the instance's annotation, and takes back the components' own warnings if it names their check.
func (r *review) silenced() []checks.ID {
	if r.ArgoCD == nil {
		return nil
	}
	ids := checks.Silenced(r.ArgoCD.Annotations)
	if len(ids) == 0 {
		return nil
	}
	var known []string
	for _, check := range checks.Catalog() {
		known = append(known, string(check.ID))
	}
	unknown := func(id checks.ID) bool { return !slices.Contains(known, string(id)) }
	if i := slices.IndexFunc(ids, unknown); i >= 0 {
		r.Warn(fmt.Sprintf("metadata.annotations[%q]", checks.SilenceAnnotation),
			"there is no check %.80q; the nearest is %s", ids[i], words.Closest(string(ids[i]), known))
	}
	ids = slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(ids, unknown))))
	for _, other := range r.done {
		other.Component.Problems = slices.DeleteFunc(other.Component.Problems, func(problem record.Problem) bool {
			return problem.Severity == record.Warning && slices.Contains(ids, checks.Of(problem))
		})
	}
	return ids
}

func describe(finding checks.Finding) record.Problem {
	problem := record.Problem{
		Severity: record.Warning, Check: string(finding.Check), Message: finding.Message,
		Resource: finding.Resource, Field: finding.Field, Line: finding.Line,
	}
	if problem.Line > 0 {
		problem.Message = fmt.Sprintf("line %d: %s", problem.Line, problem.Message)
	}
	if finding.Invalid {
		problem.Severity, problem.KeptOut = record.Invalid, true
	}
	return problem
}
