package convert

import (
	"cmp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/internal/argocd/effective"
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
	for _, problem := range result.problems {
		if note := mask.New().Text(problem.String()); problem.Severity == record.Warning {
			addNote(&c.Warnings, "%s", note)
		} else {
			c.needs("Correct this by hand: %s", note)
		}
	}
	settings := result.settings()
	for _, p := range c.processes() {
		for _, d := range slices.Concat(c.compareFlags(p, settings), c.compareVariables(p, settings)) {
			c.lost("The value of %s in %s changes.", d.name, p.workload)
		}
	}
	old, own := c.input.data(argocd.SettingsConfigMap), result.data(argocd.SettingsConfigMap)
	for _, key := range sortedKeys(old) {
		value := cmp.Or(own[key], c.settingDefault(key))
		if key == reconciliationKey {
			value = cmp.Or(own[key], c.spec.Controller.AppSync, value)
		}
		if !sameSetting(cmp.Or(old[key], c.settingDefault(key)), value) {
			c.lost("The value of %s in %s changes.", key, argocd.SettingsConfigMap)
		}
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
			ids = append(ids, problem.Check)
			c.needs("The install has a value that Argo CD cannot read, so the check %s is turned off to keep it: %s",
				id, mask.New().Text(strings.Replace(problem.String(), " (not applied)", "", 1)))
		}
	}
	if len(ids) > 0 {
		slices.Sort(ids)
		metav1.SetMetaDataAnnotation(&c.resource.ObjectMeta, checks.SilenceAnnotation, strings.Join(slices.Compact(ids), ","))
	}
	return len(ids) > 0
}

// difference is a flag or variable of a process whose value would change. known says whether the value of today is known.
type difference struct {
	name, was string
	known     bool
}

func (c *converter) compareFlags(p *part, future *effective.Instance) (all []difference) {
	successor := future.Running(p.name)
	if successor == nil {
		return nil
	}
	for _, flag := range sortedKeys(p.process.Process.Flags) {
		was, known := valueOf(p.process, flag)
		is, _ := valueOf(successor.Process, flag)
		if p.process.Process.Flags[flag].Type == "stringSlice" {
			was, is = strings.Join(p.process.List(flag), ","), strings.Join(successor.Process.List(flag), ",")
		}
		if was != is && !c.isWiring(p, flag) {
			// The flags for these take a number of seconds, where their variables take a duration.
			all = append(all, difference{flag, was, known && !strings.Contains(flag, "-resync")})
		}
	}
	return all
}

// compareVariables covers the variables that stand for no flag, and that have a value at hand.
func (c *converter) compareVariables(p *part, future *effective.Instance) (all []difference) {
	successor := future.Running(p.name)
	if successor == nil {
		return nil
	}
	ofFlags := map[string]bool{}
	for _, flag := range p.process.Process.Flags {
		ofFlags[flag.Variable] = true
	}
	value := func(process *effective.Process, name string) string {
		if v := process.Variable(name); v != nil {
			return v.Value
		}
		return ""
	}
	for _, key := range sortedKeys(p.process.Process.Params) {
		name := p.process.Process.Params[key]
		if !ofFlags[name] && value(p.process, name) != value(successor.Process, name) {
			all = append(all, difference{name: name})
		}
	}
	return all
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
			c.lost("%s: %s.", p.old, words.And(paths("", gap)))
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
			c.differs("The pods that succeed those of %s lack the installer's labels, such as %s. Change what selects them by those.", p.workload, kinds.ComponentLabel)
		}
	}
}
