package review

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/internal/argocd/policy"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// blameKey gives the field that set a key of a ConfigMap. It gives the finding's line only if the field has the same lines.
func (r *review) blameKey(finding checks.Finding) (field string, line int) {
	switch key := finding.Key; finding.ConfigMap {
	case argocd.ParamsConfigMap:
		return fmt.Sprintf("spec.cmdParams[%q]", key), finding.Line
	case argocd.NotificationsConfigMap:
		return r.notifications.Field(key), finding.Line
	case argocd.RBACConfigMap:
		return r.blamePolicy(finding), finding.Line
	case argocd.SettingsConfigMap:
		origin := r.origins[key]
		if !origin.Rewritten {
			return origin.Field, finding.Line
		}
		if path := r.findValue(origin.Field, func(v specValue) bool { return v.text == finding.Text }); path != "" && finding.Text != "" {
			return path, 0
		}
		return origin.Field, 0
	}
	return "spec", 0
}

func (r *review) blamePolicy(finding checks.Finding) string {
	spec := &r.Spec.RBAC
	name := strings.TrimSuffix(strings.TrimPrefix(finding.Key, "policy."), ".csv")
	_, extra := spec.ExtraPolicies[name]
	switch {
	case finding.Key == policy.MainKey && spec.Policy != nil:
		return "spec.rbac.policy"
	case finding.Key == policy.DefaultKey && spec.DefaultPolicy != nil:
		return "spec.rbac.defaultPolicy"
	case finding.Key == policy.ScopesKey && spec.Scopes != nil:
		return "spec.rbac.scopes"
	case finding.Key == policy.MatchModeKey && spec.PolicyMatcherMode != nil:
		return "spec.rbac.policyMatcherMode"
	case extra:
		return fmt.Sprintf("spec.rbac.extraPolicies[%q]", name)
	}
	return "spec.rbac"
}

// blamePart finds the field behind a part of an object, by looking for the finding's text in the spec.
// It looks in the component's own block, then in the fields that all components share, and then in the patches.
func (r *review) blamePart(place checks.Place, component string, object *build.Object) string {
	if place.Part == "metadata.name" {
		return place.Part
	}
	block := r.blockOf(component, object)
	isSidecar := func(v specValue) bool { return strings.Contains(v.path, "Containers[") }
	sidecar := r.findValue(block, func(v specValue) bool {
		namesContainer := strings.HasSuffix(v.path, "].name") && strings.Count(v.path, "[") == 1
		return v.text == place.Container && isSidecar(v) && namesContainer
	})
	part := "." + place.Part
	if place.Part == "command" {
		part = "Args["
	}
	inPart := func(v specValue) bool { return strings.Contains(v.path, part) && (sidecar != "" || !isSidecar(v)) }
	if sidecar != "" {
		block = strings.TrimSuffix(sidecar, ".name")
	}
	for _, below := range []string{block, "spec.nodePlacement", "spec.version"} {
		if path := r.findValue(below, func(v specValue) bool { return inPart(v) && v.text == place.Text }); path != "" {
			return path
		}
	}
	for i, override := range r.Spec.Overrides {
		aims := override.Target.Kind == object.Kind && (override.Target.Name == "" || override.Target.Name == object.Manifest.GetName())
		if aims && strings.Contains(override.Patch, cmp.Or(place.Text, place.Part)) {
			return fmt.Sprintf("spec.overrides[%d].patch", i)
		}
	}
	if path := r.findValue(block, inPart); path != "" && place.Part != "command" {
		return path[:strings.Index(path, part)+len(part)]
	}
	return block
}

// blockOf gives the path of the block in the spec that an object comes from.
func (r *review) blockOf(component string, object *build.Object) string {
	switch {
	case object.Kind == kinds.Ingress && strings.HasSuffix(object.Manifest.GetName(), "-grpc"):
		return build.ServerField + ".grpc.ingress"
	case object.Kind == kinds.GRPCRoute:
		return build.ServerField + ".grpcRoute"
	case component == "redis" && r.Spec.HA.Enabled:
		return build.HAField
	}
	return cmp.Or(map[string]string{
		"controller": build.ControllerField, "server": build.ServerField, "repo": build.RepoField, "redis": build.RedisField,
		"dex": build.DexField, "applicationset": build.ApplicationSetField, "notifications": build.NotificationsField,
		"commit-server": build.CommitServerField, "image-updater": build.UpdaterField, "principal": build.PrincipalField, "agent": build.AgentField,
		"ingress": build.ServerField + ".ingress", "route": build.ServerField + ".route", "gateway": build.ServerField + ".httpRoute",
	}[component], "spec")
}

// specValue is one string, number or boolean in the spec.
type specValue struct{ path, text string }

// findValue gives the path of the last value at or below a path that matches, or nothing.
func (r *review) findValue(below string, matches func(specValue) bool) string {
	if r.specValues == nil {
		var spec any
		text, _ := json.Marshal(r.Spec) // it came from JSON
		_ = json.Unmarshal(text, &spec)
		r.specValues = appendValues([]specValue{}, "spec", spec)
	}
	for _, v := range slices.Backward(r.specValues) {
		rest, isBelow := strings.CutPrefix(v.path, below)
		if isBelow && (rest == "" || rest[0] == '.' || rest[0] == '[') && matches(v) {
			return v.path
		}
	}
	return ""
}

func appendValues(all []specValue, path string, value any) []specValue {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			all = appendValues(all, path+"."+key, value[key])
		}
	case []any:
		for i, item := range value {
			all = appendValues(all, fmt.Sprintf("%s[%d]", path, i), item)
		}
	default:
		all = append(all, specValue{path, fmt.Sprint(value)})
	}
	return all
}
