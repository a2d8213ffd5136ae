package review

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/internal/argocd/policy"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// maxFollowed is how many Secrets and ConfigMaps the checks may have the operator fetch and follow for an instance.
const maxFollowed = 100

func (r *review) input() checks.Input {
	in := checks.Input{Patched: len(r.Spec.Overrides) > 0, BuiltIn: r.builtIn, UserNamed: userNames(*r.Spec), Lookup: r.lookup}
	in.Version, _ = argocd.ParseVersion(r.Spec.ArgoCDVersion) // unknown if it is not set
	for _, other := range r.done {
		for _, object := range other.Component.Objects {
			if object.Existing || object.Mode == record.Status {
				continue
			}
			in.Objects = append(in.Objects, checks.Object{Kind: object.Kind, Manifest: object.Manifest})
			if object.Kind == kinds.ConfigMap && object.Manifest.GetName() == argocd.RBACConfigMap {
				in.ForeignPolicy = r.foreignPolicy(object)
			}
		}
	}
	return in
}

func (r *review) builtIn(configMap, key, value string) bool {
	switch configMap {
	case argocd.SettingsConfigMap:
		return r.origins[key].Field == ""
	case argocd.ParamsConfigMap:
		_, set := r.Spec.CmdParams[key]
		return !set
	case argocd.NotificationsConfigMap:
		return r.notifications.BuiltIn(key, value)
	}
	return false
}

// userNames gives a test of whether a name occurs anywhere in the parts of the spec that shape pods.
func userNames(spec api.ArgoCDSpec) func(name string) bool {
	spec.Config, spec.RBAC, spec.LocalUsers = api.Config{}, api.RBAC{}, nil // these can be large
	isSeparator := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-", r)
	}
	names := sync.OnceValue(func() map[string]bool {
		text, _ := json.Marshal(spec) // it came from JSON
		found := map[string]bool{}
		for name := range strings.FieldsFuncSeq(string(text), isSeparator) {
			found[name] = true
		}
		return found
	})
	return func(name string) bool { return names()[name] || strings.ContainsFunc(name, isSeparator) }
}

func (r *review) lookup(kind, name string) checks.Source {
	ref := r.Ref(kind, name)
	source, seen := r.sources[ref]
	if seen || len(r.sources) >= maxFollowed {
		return source
	}
	object, _, err := build.Get[kinds.Object](r.Builder, ref)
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

// liveConfigMap gives nil for one that is absent or unknown.
func (r *review) liveConfigMap(name string) *corev1.ConfigMap {
	live, seen := r.configMaps[name]
	if !seen {
		live, _, _ = build.Get[*corev1.ConfigMap](r.Builder, r.Ref(kinds.ConfigMap, name))
		r.configMaps[name] = live
	}
	return live
}

// foreignPolicy gives the keys of argocd-rbac-cm that matter to Argo CD, that others have set, and that will stay.
func (r *review) foreignPolicy(wanted build.Object) map[string]string {
	if wanted.Mode == record.Own {
		return nil
	}
	live := r.liveConfigMap(argocd.RBACConfigMap)
	if live == nil {
		return nil
	}
	own, _ := wanted.Manifest.(*corev1.ConfigMap)
	foreign, earlier := map[string]string{}, merge.ManagedData(live)
	for _, key := range append(policy.Files(live.Data), policy.DefaultKey, policy.MatchModeKey, policy.ScopesKey) {
		_, inSpec := own.Data[key]
		if value := live.Data[key]; value != "" && value != wanted.Defaults[key] && !inSpec && !slices.Contains(earlier, key) {
			foreign[key] = value
		}
	}
	return foreign
}
