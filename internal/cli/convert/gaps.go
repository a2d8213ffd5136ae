package convert

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// pair is one of the install's objects, and what its successor among argolog's has to hold.
type pair struct {
	old        *object
	kind, name string
	spec       map[string]any
	// annotations are wanted beside the user's own.
	annotations map[string]string
	// part is set for a workload. Its pod is read late, as steps go on changing it.
	part *part
}

// pair makes argolog's object of a name the successor of one of the install's. The result is valid until the next call.
func (c *converter) pair(old *object, name string, spec any) *pair {
	old.handled = true
	c.pairs = append(c.pairs, pair{old: old, kind: old.GetKind(), name: name, spec: untyped(spec)})
	return &c.pairs[len(c.pairs)-1]
}

// gap gives the patch that the successor still needs. It reports false if there is no successor.
func (p pair) gap(result *rendering) (map[string]any, bool) {
	successor := result.get(p.kind, p.name)
	if successor == nil {
		return nil, false
	}
	metadata := p.old.ownMetadata()
	for key, value := range p.annotations {
		put(&metadata.Annotations, key, value)
	}
	wanted := newObject(map[string]any{"kind": p.kind, "metadata": untyped(metadata), "spec": untyped(p.spec)})
	if p.part != nil {
		wanted.block("spec")["template"] = untyped(p.part.pod)
	}
	dropDefaults(wanted)
	patch := missing(wanted.Object, successor.Object)
	dropEmptyResources(patch)
	return patch, true
}

func patchable(kind string) bool { return kind != kinds.ServiceMonitor && kind != kinds.Certificate }

// closeGaps adds a flag for each setting that would still change, and an override for each object that would still lack something.
func (c *converter) closeGaps() {
	result := c.render(lenient)
	for _, p := range c.processes() {
		for _, d := range c.compareProcess(p, result.settings) {
			if d.known {
				*p.args = append(*p.args, d.name+"="+d.was)
			}
		}
	}

	patches := map[string]map[string]map[string]any{} // by kind and name
	for _, p := range c.pairs {
		patch, _ := p.gap(result)
		if len(patch) == 0 || !patchable(p.kind) {
			continue
		}
		if patches[p.kind] == nil {
			patches[p.kind] = map[string]map[string]any{}
		}
		if earlier := patches[p.kind][p.name]; earlier == nil { // of two objects with one successor, the first wins
			patches[p.kind][p.name] = patch
		}
	}
	for _, kind := range sortedKeys(patches) {
		c.addOverrides(kind, patches[kind], len(result.ofKind(kind)))
	}
}

// addOverrides states once what every object of the kind needs, and then what each needs besides.
func (c *converter) addOverrides(kind string, patches map[string]map[string]any, total int) {
	add := func(name string, patch map[string]any) {
		if len(patch) > 0 {
			text, _ := yaml.Marshal(patch) //nolint:errcheck // it came from JSON
			c.spec.Overrides = append(c.spec.Overrides, api.Override{Target: api.OverrideTarget{Kind: kind, Name: name}, Patch: string(text)})
		}
	}
	names := sortedKeys(patches)
	if len(names) == total && total > 1 {
		shared := patches[names[0]]
		for _, name := range names {
			shared = beyond(shared, beyond(shared, patches[name]))
		}
		add("", shared)
		for _, name := range names {
			patches[name] = beyond(patches[name], shared)
		}
	}
	for _, name := range names {
		add(name, patches[name])
	}
}

// dropRefusedOverrides leaves what they were for to be reported. It reports whether there are any.
func (c *converter) dropRefusedOverrides(problems []record.Problem) bool {
	before := len(c.spec.Overrides)
	for i := range slices.Backward(c.spec.Overrides) {
		refused := slices.ContainsFunc(problems, func(p record.Problem) bool {
			return p.Severity != record.Warning && strings.HasPrefix(p.Field, fmt.Sprintf("spec.overrides[%d]", i))
		})
		if refused {
			c.spec.Overrides = slices.Delete(c.spec.Overrides, i, i+1)
		}
	}
	return len(c.spec.Overrides) < before
}
