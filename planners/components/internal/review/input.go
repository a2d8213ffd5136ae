package review

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/internal/argocd/policy"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// maxFollowed is how many Secrets and ConfigMaps the checks may have the operator fetch and follow for an instance.
const maxFollowed = 100

func (r *review) input() checks.Input {
	in := checks.Input{Lookup: r.lookup}
	if r.Spec.ArgoCDVersion != "" {
		in.Version, _ = argocd.ParseVersion(r.Images.Version)
	}
	for _, owner := range r.done {
		for i := range owner.Component.Objects {
			object := &owner.Component.Objects[i]
			if object.Existing || object.Mode == record.Status {
				continue
			}
			r.wanted[object.Manifest] = wanted{object, owner}
			in.Objects = append(in.Objects, checks.Object{Kind: object.Kind, Manifest: object.Manifest, Origins: object.Origins})
			if object.Kind == kinds.ConfigMap && object.Manifest.GetName() == argocd.RBACConfigMap {
				in.ForeignPolicy = r.foreignPolicy(object)
			}
		}
	}
	return in
}

func (r *review) lookup(kind, name string) checks.Source {
	ref := r.Ref(kind, name)
	source, seen := r.sources[ref]
	if seen || len(r.sources) >= maxFollowed {
		return source
	}
	object, err := build.Get[kinds.Object](r.Builder, ref)
	source = checks.Source{Known: err == nil, Exists: object != nil}
	if object != nil {
		source.Labels, source.Keys = object.GetLabels(), slices.Sorted(maps.Keys(merge.Values(object)))
	}
	if configMap, ok := object.(*corev1.ConfigMap); ok {
		source.Keys = append(source.Keys, slices.Sorted(maps.Keys(configMap.BinaryData))...)
	}
	r.sources[ref] = source
	return source
}

// live gives the cluster's version of a wanted object, or nil if that is absent or unknown.
func (r *review) live(object *build.Object) kinds.Object {
	live, seen := r.lives[object]
	if !seen {
		live = build.Live[kinds.Object](r.Builder, r.Ref(object.Kind, object.Manifest.GetName()))
		r.lives[object] = live
	}
	return live
}

// foreignPolicy gives the keys of argocd-rbac-cm that matter to Argo CD, that others have set, and that will stay.
func (r *review) foreignPolicy(wanted *build.Object) map[string]string {
	if wanted.Mode == record.Own {
		return nil
	}
	live, _ := r.live(wanted).(*corev1.ConfigMap)
	if live == nil {
		return nil
	}
	own, _ := wanted.Manifest.(*corev1.ConfigMap)
	foreign, earlier := map[string]string{}, merge.ManagedData(live)
	for _, key := range append(policy.Files(live.Data), policy.DefaultKey, policy.MatchModeKey, policy.ScopesKey) {
		_, inSpec := own.Data[key]
		value := live.Data[key]
		isDefault := value == "" || value == wanted.Defaults[key] || (key == policy.MatchModeKey && value == "glob")
		formerDefault := slices.Contains(wanted.Keep, key) // it has a warning of its own
		if !isDefault && !formerDefault && !inSpec && !slices.Contains(earlier, key) {
			foreign[key] = value
		}
	}
	return foreign
}
