package config

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// customize adds the keys whose names the user has a part in.
func customize(b *build.Builder, data map[string]string) map[string]string {
	set := func(field string, index int, key, value string) {
		if faults := validation.IsConfigMapKey(key); strings.Contains(key, "*") {
			b.Reject(fmt.Sprintf("spec.%s[%d]", field, index), "a group or kind cannot have a wildcard here; Argo CD takes those only below the key resource.customizations, which extraConfig can set")
		} else if len(faults) > 0 {
			b.Reject(fmt.Sprintf("spec.%s[%d]", field, index), "%q is not a valid key: %s", key, faults[0])
		} else {
			data[key] = value
		}
	}
	for i, v := range b.Spec.KustomizeVersions {
		set("kustomizeVersions", i, "kustomize.version."+v.Version, v.Path)
	}
	for i, check := range b.Spec.ResourceHealthChecks {
		set("resourceHealthChecks", i, customizationKey("health", check.GroupKind), check.Check)
	}
	for i, action := range b.Spec.ResourceActions {
		set("resourceActions", i, customizationKey("actions", action.GroupKind), action.Action)
	}
	ignore, allKey := b.Spec.ResourceIgnoreDifferences, customizationKey("ignoreDifferences", api.GroupKind{Kind: "all"})
	if ignore == nil {
		return data
	}
	for i, id := range ignore.ResourceIdentifiers {
		set("resourceIgnoreDifferences.resourceIdentifiers", i, customizationKey("ignoreDifferences", id.GroupKind), ignoredFields(id.Customization))
	}
	all := ignore.All
	switch {
	case all == nil:
		data[allKey] = "null\n" // as upstream writes it, so that a takeover changes nothing
	case len(all.JQPathExpressions)+len(all.JSONPointers)+len(all.ManagedFieldsManagers) > 0:
		data[allKey] = ignoredFields(*all)
	}
	return data
}

func customizationKey(topic string, of api.GroupKind) string {
	if of.Group != "" {
		of.Group += "_"
	}
	return "resource.customizations." + topic + "." + of.Group + of.Kind
}

// ignoredFields spells out empty lists, under lower-case keys, which Argo CD accepts and upstream writes.
func ignoredFields(f api.IgnoredFields) string {
	return build.ToYAML(build.Fields{
		"jqpathexpressions":     append([]string{}, f.JQPathExpressions...),
		"jsonpointers":          append([]string{}, f.JSONPointers...),
		"managedfieldsmanagers": append([]string{}, f.ManagedFieldsManagers...),
	})
}
