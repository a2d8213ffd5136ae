// Package review runs the checks on what the components have rendered. It blames
// each finding on a field of the spec, and keeps invalid values out of the cluster.
package review

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/config"
	"github.com/argolog/argolog/store/record"
)

// maxReported is how many problems one check may report for an instance. All its invalid values are still kept out.
const maxReported = 20

// maxDescribed bounds the searches for a finding's field, where many findings turn out to be the same problem.
const maxDescribed = 5 * maxReported

// Notifications says where the keys of argocd-notifications-cm come from.
type Notifications struct {
	// BuiltIn reports whether a key has the value of argolog's own catalogue.
	BuiltIn func(key, value string) bool
	// Field gives the resource and field that set a key.
	Field func(key string) string
}

type review struct {
	*build.Builder
	done          []*build.Builder
	notifications Notifications
	// origins has the keys of argocd-cm whose values the user wrote.
	origins map[string]config.Origin
	// configMaps, sources and processes remember what was read from the cluster, and specValues is made for the first finding.
	configMaps map[string]*corev1.ConfigMap
	sources    map[record.Ref]checks.Source
	processes  map[*build.Object]processes
	specValues []specValue
}

// Run adds problems to the finished components, and changes what they want where a value is invalid.
func Run(b *build.Builder, done []*build.Builder, notifications Notifications) {
	if b.ArgoCD != nil && !b.Active() {
		return
	}
	r := &review{
		Builder: b, done: done, notifications: notifications, origins: config.Origins(b),
		configMaps: map[string]*corev1.ConfigMap{}, sources: map[record.Ref]checks.Source{}, processes: map[*build.Object]processes{},
	}
	silenced := r.silenced()
	findings := slices.DeleteFunc(checks.Run(r.input()), func(f checks.Finding) bool { return slices.Contains(silenced, f.Check) })
	for i, finding := range findings {
		findings[i].Invalid = finding.Invalid && !b.Settings.ChecksWarnOnly && !r.alreadyApplied(finding.Place)
	}
	r.report(findings)
	for _, finding := range findings {
		if finding.Invalid {
			r.keepOut(finding.Place)
		}
	}
}

// report lists the invalid values first, so that the limit never hides all of them.
func (r *review) report(findings []checks.Finding) {
	counts, described, reported := map[checks.ID]int{}, map[checks.ID]int{}, map[record.Problem]bool{}
	for _, invalid := range []bool{true, false} {
		for _, finding := range findings {
			if finding.Invalid != invalid {
				continue
			}
			if counts[finding.Check] >= maxReported || described[finding.Check] >= maxDescribed {
				counts[finding.Check]++
				continue
			}
			described[finding.Check]++
			owner, object := r.find(finding.Place)
			problem := r.describe(finding, owner.Component.Name, object)
			if !reported[problem] { // several processes may read one key
				reported[problem] = true
				counts[finding.Check]++
				owner.Component.Problems = append(owner.Component.Problems, problem)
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
	if i := slices.IndexFunc(ids, func(id checks.ID) bool { return !slices.Contains(known, string(id)) }); i >= 0 {
		r.Warn(fmt.Sprintf("metadata.annotations[%q]", checks.SilenceAnnotation), "there is no check %.80q; the nearest is %s", ids[i], words.Closest(string(ids[i]), known))
	}
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	ids = slices.DeleteFunc(ids, func(id checks.ID) bool { return !slices.Contains(known, string(id)) })
	for _, other := range r.done {
		other.Component.Problems = slices.DeleteFunc(other.Component.Problems, func(problem record.Problem) bool {
			return problem.Severity == record.Warning && slices.Contains(ids, checks.Of(problem))
		})
	}
	return ids
}

// find gives the object that a place is in, and the component that wants it.
func (r *review) find(place checks.Place) (*build.Builder, *build.Object) {
	for _, owner := range r.done {
		for i := range owner.Component.Objects {
			object := &owner.Component.Objects[i]
			if object.Manifest == place.Object || (object.Kind == kinds.ConfigMap && object.Manifest.GetName() == place.ConfigMap) {
				return owner, object
			}
		}
	}
	panic("a finding is about an object that no component wants")
}

func (r *review) describe(finding checks.Finding, component string, object *build.Object) record.Problem {
	problem := record.Problem{Severity: record.Warning, Check: string(finding.Check), Message: finding.Message}
	if finding.ConfigMap != "" {
		problem.Field, problem.Line = r.blameKey(finding)
	} else {
		problem.Field = r.blamePart(finding.Place, component, object)
	}
	if problem.Line > 0 {
		problem.Message = fmt.Sprintf("line %d: %s", problem.Line, problem.Message)
	}
	if finding.Invalid {
		problem.Severity, problem.Message = record.Invalid, problem.Message+" (not applied)"
	}
	return problem
}
