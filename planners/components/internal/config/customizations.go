package config

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// customize adds the keys whose names the user has a part in.
func customize(b *build.Builder, data map[string]string, origins origin.Map) {
	set := func(field, key, value string) {
		if faults := validation.IsConfigMapKey(key); strings.Contains(key, "*") {
			b.Reject(field, "a group or kind cannot have a wildcard here; "+
				"Argo CD takes those only below the key resource.customizations, which extraConfig can set")
		} else if len(faults) > 0 {
			b.Reject(field, "%q is not a valid key: %s", key, faults[0])
		} else {
			data[key] = value
		}
	}
	script := func(field, name, key, text string) {
		set(field, key, text)
		origins.Set(origin.Part{Key: key}, field+name)
	}
	ignored := func(field, name string, of api.GroupKind, fields api.IgnoredFields) {
		key := customizationKey("ignoreDifferences", of)
		set(field, key, ignoredFields(b, fields))
		origins.Put(origin.Part{Key: key}, origin.Origin{Field: field, Rewritten: true})
		if _, replaced := b.Spec.ExtraConfig[key]; replaced {
			return
		}
		items := func(list string, texts []string) {
			for i, text := range texts {
				origins.Put(origin.Part{Key: key, Item: text}, origin.Origin{Field: fmt.Sprintf("%s%s.%s[%d]", field, name, list, i), Rewritten: true})
			}
		}
		items("jqPathExpressions", fields.JQPathExpressions)
		items("jsonPointers", fields.JSONPointers)
	}
	for i, v := range b.Spec.KustomizeVersions {
		set(fmt.Sprintf("spec.kustomizeVersions[%d]", i), "kustomize.version."+v.Version, v.Path)
	}
	for i, check := range b.Spec.ResourceHealthChecks {
		script(fmt.Sprintf("spec.resourceHealthChecks[%d]", i), ".check", customizationKey("health", check.GroupKind), check.Check)
	}
	for i, action := range b.Spec.ResourceActions {
		script(fmt.Sprintf("spec.resourceActions[%d]", i), ".action", customizationKey("actions", action.GroupKind), action.Action)
	}
	const field = "spec.resourceIgnoreDifferences"
	ignore, allKinds := b.Spec.ResourceIgnoreDifferences, api.GroupKind{Kind: "all"}
	if ignore == nil {
		return
	}
	for i, id := range ignore.ResourceIdentifiers {
		ignored(fmt.Sprintf("%s.resourceIdentifiers[%d]", field, i), ".customization", id.GroupKind, id.Customization)
	}
	switch all := ignore.All; {
	case all == nil:
		data[customizationKey("ignoreDifferences", allKinds)] = "null\n" // as upstream writes it, so that a takeover changes nothing
	case len(all.JQPathExpressions)+len(all.JSONPointers)+len(all.ManagedFieldsManagers) > 0:
		ignored(field+".all", "", allKinds, *all)
	}
}

func customizationKey(topic string, of api.GroupKind) string {
	if of.Group != "" {
		of.Group += "_"
	}
	return "resource.customizations." + topic + "." + of.Group + of.Kind
}

// ignoredFields spells out empty lists, under lower-case keys, which Argo CD accepts and upstream writes.
func ignoredFields(b *build.Builder, f api.IgnoredFields) string {
	return b.YAML(build.Fields{
		"jqpathexpressions":     append([]string{}, f.JQPathExpressions...),
		"jsonpointers":          append([]string{}, f.JSONPointers...),
		"managedfieldsmanagers": append([]string{}, f.ManagedFieldsManagers...),
	})
}
