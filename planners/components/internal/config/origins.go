package config

import (
	"fmt"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// Origin is the field of the spec that a key of argocd-cm comes from.
type Origin struct {
	Field string
	// Rewritten means that the key's value is made from the field, and is not its very text.
	Rewritten bool
}

// Origins gives the keys of argocd-cm whose values hold text of the user's that nothing else checks.
func Origins(b *build.Builder) map[string]Origin {
	spec, origins := b.Spec, map[string]Origin{}
	add := func(key, field, text string) {
		if text != "" {
			origins[key] = Origin{Field: field}
		}
	}
	add(OIDCKey, "spec.oidcConfig", spec.OIDCConfig)
	add("resource.exclusions", "spec.resourceExclusions", spec.ResourceExclusions)
	add("resource.inclusions", "spec.resourceInclusions", spec.ResourceInclusions)
	origins["url"] = Origin{Field: build.ServerField + ".host"}
	if spec.Banner != nil {
		add("ui.bannerposition", "spec.banner.position", spec.Banner.Position)
	}
	for i, check := range spec.ResourceHealthChecks {
		origins[customizationKey("health", check.GroupKind)] = Origin{Field: fmt.Sprintf("spec.resourceHealthChecks[%d].check", i)}
	}
	for i, action := range spec.ResourceActions {
		origins[customizationKey("actions", action.GroupKind)] = Origin{Field: fmt.Sprintf("spec.resourceActions[%d].action", i)}
	}
	if ignore := spec.ResourceIgnoreDifferences; ignore != nil {
		const field = "spec.resourceIgnoreDifferences"
		for i, id := range ignore.ResourceIdentifiers {
			origins[customizationKey("ignoreDifferences", id.GroupKind)] = Origin{fmt.Sprintf("%s.resourceIdentifiers[%d]", field, i), true}
		}
		if ignore.All != nil {
			origins[customizationKey("ignoreDifferences", api.GroupKind{Kind: "all"})] = Origin{field + ".all", true}
		}
	}
	var dex api.Dex
	if spec.SSO != nil && spec.SSO.Dex != nil {
		dex = *spec.SSO.Dex
		origins[DexKey] = Origin{Field: build.DexField + ".config"}
		if spec != &b.ArgoCD.Spec { // it was read from the block of v1alpha1
			origins[DexKey] = Origin{Field: "spec.dex.config"}
		}
	}
	for key := range spec.ExtraConfig {
		origins[key] = Origin{Field: fmt.Sprintf("spec.extraConfig[%q]", key)}
	}
	if dex.OpenShiftOAuth {
		origins[DexKey] = Origin{origins[DexKey].Field, true}
	}
	return origins
}
