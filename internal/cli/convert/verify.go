package convert

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// verify renders the finished resource as the operator will, and reports all that still differs.
func (c *converter) verify() {
	result := c.render(strict)
	if c.silenceChecks(result.problems) {
		result = c.render(strict)
	}
	if c.dropRefusedOverrides(result.problems) {
		result = c.render(strict)
	}
	if len(c.spec.Overrides) > 0 {
		c.needs("The resource has overrides, so the operator must not run with --no-overrides.")
	}
	for _, problem := range result.problems {
		if note := mask.New().Text(problem.String()); problem.Severity == record.Warning {
			addNote(&c.Warnings, "%s", note)
		} else {
			c.needs("Correct this by hand: %s", note)
		}
	}
	for _, p := range c.processes() {
		for _, d := range c.compareProcess(p, result.settings) {
			c.lost("The value of %s in %s changes.", d.name, p.workload)
		}
	}
	for _, key := range c.changedKeys(argocd.SettingsConfigMap, result.objects) {
		c.lost("The value of %s in %s changes.", key, argocd.SettingsConfigMap)
	}
	c.compareObjects(result)
	c.compareRights(result)
}

// silenceChecks lets through the values that the install has today but a check would keep out. It reports whether there are any.
func (c *converter) silenceChecks(problems []record.Problem) bool {
	var ids []string
	for _, problem := range problems {
		id := checks.ID(problem.Check)
		if problem.Severity == record.Invalid && id != "" && id != checks.RefusedByKubernetes && id != checks.TooLarge {
			ids, problem.KeptOut = append(ids, problem.Check), false
			c.needs("The install has a value that Argo CD cannot read, so the check %s is turned off to keep it: %s",
				id, mask.New().Text(problem.String()))
		}
	}
	if len(ids) > 0 {
		slices.Sort(ids)
		metav1.SetMetaDataAnnotation(&c.resource.ObjectMeta, checks.SilenceAnnotation, strings.Join(slices.Compact(ids), ","))
	}
	return len(ids) > 0
}

// compareObjects reports what the successors lack, which have other names, and which objects are new.
func (c *converter) compareObjects(result *rendering) {
	var renamed, added []string
	for _, p := range c.pairs {
		gap, exists := p.gap(result)
		switch {
		case !exists:
			c.lost("%s has no successor.", p.old)
			continue
		case len(gap) > 0:
			var paths []string
			for _, change := range fields.Leaves(nil, gap) {
				paths = append(paths, change.Path)
			}
			c.lost("%s: %s.", p.old, words.And(paths))
		}
		result.take(p.kind, p.name)
		own := usersOwn(result.get(p.kind, p.name).GetAnnotations())
		for _, key := range sortedKeys(own) {
			if _, had := p.old.GetAnnotations()[key]; !had {
				c.differs("%s gets the annotation %s: %s.", p.old, key, own[key])
			}
		}
		if p.old.GetName() != p.name && p.part == nil {
			renamed = append(renamed, p.old.String()+" by "+p.name)
		}
	}
	if len(renamed) > 0 {
		c.differs("These are succeeded under another name; delete the old ones once the adoption has ended: %s.", strings.Join(renamed, ", "))
	}
	for _, o := range result.objects {
		notable := kinds.Get(o.GetKind()).Stage == kinds.StageAround && !o.is(kinds.ServiceMonitor)
		if !o.handled && (notable || (o.is(kinds.ServiceMonitor) && c.spec.Prometheus.Enabled)) {
			added = append(added, o.String())
		}
	}
	if len(added) > 0 {
		c.differs("argolog also creates %s.", words.And(added))
	}
	for _, p := range c.parts {
		updatedInPlace := p.workload.GetName() == c.nameOf(p.suffix()) // its pods then keep their labels
		if !updatedInPlace && p.labels[kinds.ComponentLabel] != "" {
			c.differs("The pods that succeed those of %s lack the installer's labels, such as %s. Change what selects them by those.",
				p.workload, kinds.ComponentLabel)
		}
	}
}
