package planners

import (
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// render gives what a unit should have with some images of Argo CD. With none, it takes those that the spec asks for.
func render(v *state.View, r api.Rollout, images api.Images) components.Output {
	in := inputs(v, r, images)
	switch refusal := v.Refusal(); {
	case v.HasTarget():
		return components.RenderIn(in, v.Unit.Target)
	case refusal != nil:
		parts := []components.Component{{Problems: []record.Problem{*refusal}}}
		if refusal == v.Instance.Refused { // what is left of the spec is enough to tell the user's data
			parts = append(parts, components.Leftovers(in))
		}
		return components.Output{Components: parts}
	}
	// An adopted workload keeps its selector. During an adoption, any that has no owner may be one.
	for _, kind := range []string{kinds.Deployment, kinds.StatefulSet} {
		for ref, e := range v.Of(kind, v.Unit.Namespace) {
			if v.Instance != nil && e.Exists() && (e.Adopted || (in.Adopting && e.Object.Controller == "")) {
				in.Adopted = append(in.Adopted, ref)
			}
		}
	}
	output := components.Render(in)
	if r.Phase == api.PhaseClearing {
		emptyCache(output, r)
	}
	return output
}

func inputs(v *state.View, r api.Rollout, images api.Images) components.Inputs {
	in := components.Inputs{Namespace: v.Unit.Namespace, Settings: v.Settings(), Now: v.Now(), Cluster: v, Images: images}
	in.Catalogue, in.Running = v.Catalogue(), rollout.Reached(r)
	if v.Instance != nil {
		in.ArgoCD, in.Adopting = v.Instance.ArgoCD, rollout.Awaits(r, api.Adoption) || r.Phase == api.PhaseHandingOver
	}
	if r.Phase == api.PhaseRehearsing {
		in.Rehearsal = &components.Rehearsal{From: r.Running.Images, To: r.Trying.Images}
	}
	return in
}

// emptyCache restarts the cache once after a rollback. Its keys do not name the version that filled it.
func emptyCache(output components.Output, r api.Rollout) {
	for _, c := range output.Components {
		group := slices.ContainsFunc(c.Objects, func(o components.Object) bool { return o.Kind == kinds.StatefulSet })
		for i := range c.Objects {
			if o := &c.Objects[i]; components.TraitsOf(c.Name).Cache && kinds.Get(o.Kind).Workload() && group == (o.Kind == kinds.StatefulSet) {
				trigger := record.Trigger{Name: "cache", Hash: r.Began.UTC().String(), Once: true, Recreate: group}
				o.Triggers = slices.Concat(o.Triggers, []record.Trigger{trigger})
			}
		}
	}
}

// renderFor gives what a unit should have at this point of its rollout. While other images are wanted, ahead is the same for those.
func renderFor(v *state.View, r api.Rollout) (now components.Output, ahead *components.Output) {
	target, first := rollout.Rendered(r)
	output := func(images api.Images) components.Output {
		out := render(v, r, images)
		for i := range out.Components {
			out.Components[i].Ahead = images == r.Wanted.Images || images == api.Images{}
		}
		return out
	}
	now = output(target.Images)
	if target.Image == "" || (target.Images == r.Wanted.Images && first == target.Images) || !v.Alive() {
		return now, nil
	}
	ahead = new(output(r.Wanted.Images))
	if first != target.Images && !v.HasTarget() {
		for _, c := range output(first).Components {
			i := slices.IndexFunc(now.Components, func(o components.Component) bool { return o.Name == c.Name })
			if i >= 0 && components.TraitsOf(c.Name).First {
				now.Components[i] = c
			}
		}
	}
	return now, ahead
}

// renderTrial renders a state that might have been, to find causes.
func renderTrial(past *state.View, r api.Rollout, ahead bool) components.Output {
	target, _ := rollout.Rendered(r)
	if ahead {
		target.Images = api.Images{}
	}
	return render(past, r, target.Images)
}

func collect(v *state.View, output *components.Output) *diff.Draft {
	if output == nil {
		return nil
	}
	return diff.Collect(v, *output, nil)
}

// followDesired asks for the instance's own Secrets and ConfigMaps along with its inputs, so that all are fetched at once.
func followDesired(v *state.View, output components.Output) {
	for _, c := range output.Components {
		for _, o := range c.Objects {
			if kinds.Get(o.Kind).Bulky {
				v.Follow = append(v.Follow, o.Ref())
			}
		}
	}
}
