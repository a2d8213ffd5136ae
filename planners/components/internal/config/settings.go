package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/exposure"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/store/record"
)

// maskKey lists the annotations of Secrets that the UI hides.
const maskKey = "resource.sensitive.mask.annotations"

const (
	DexKey  = "dex.config"
	OIDCKey = "oidc.config"
)

func settingsConfigMap(b *build.Builder) map[string]string {
	origins := origin.Map{}
	data := settings(b, origins)
	customize(b, data, origins)
	data = withKeys(b, data, origins, "spec.extraConfig", b.Spec.ExtraConfig)
	maps.Copy(data, b.ArgoConfig.Data)
	maps.Copy(origins, b.ArgoConfig.Origins)
	for i, key := range b.Spec.OmitConfig {
		if _, set := data[key]; !set && key != inheritanceKey {
			b.Warn(fmt.Sprintf("spec.omitConfig[%d]", i), "has no effect, because nothing sets the key %.80q", key)
		}
	}
	maps.DeleteFunc(data, func(key, _ string) bool { return slices.Contains(b.Spec.OmitConfig, key) })
	if b.Platform.Err != nil {
		b.ArgoConfig.Keep = append(b.ArgoConfig.Keep, maskKey)
	} else if b.Platform.OpenShift {
		data[maskKey] = build.WithListEntries(data[maskKey], "openshift.io/token-secret.value")
	}
	rules := record.Rules{Mode: record.Own, Keep: b.ArgoConfig.Keep}
	keepFormerInheritance(b, &rules, data)
	add(b, argocd.SettingsConfigMap, data, origins, rules)
	return data
}

// settings gives the keys that have a field of their own. It records the origins of those whose text is left to the checks.
func settings(b *build.Builder, origins origin.Map) map[string]string {
	fromUser := func(key, field, text string) string {
		if text != "" {
			origins.Set(origin.Part{Key: key}, field)
		}
		return text
	}
	exclusions := fromUser("resource.exclusions", "spec.resourceExclusions", b.Spec.ResourceExclusions)
	spec, defaults := b.Spec, pods.Release(b, argocd.Controller).Defaults
	tracking := b.OneOf("spec.resourceTrackingMethod", spec.ResourceTrackingMethod, "annotation", "label", "annotation+label")
	data := map[string]string{
		"admin.enabled":                      strconv.FormatBool(!spec.DisableAdmin),
		"application.instanceLabelKey":       cmp.Or(spec.ApplicationInstanceLabelKey, "app.kubernetes.io/instance"),
		"application.resourceTrackingMethod": cmp.Or(tracking, "annotation"),
		build.TerminalKey:                    strconv.FormatBool(spec.WebTerminalEnabled),
		"ga.anonymizeusers":                  strconv.FormatBool(spec.GAAnonymizeUsers),
		"ga.trackingid":                      spec.GATrackingID,
		"help.chatText":                      spec.HelpChatText,
		"help.chatUrl":                       spec.HelpChatURL,
		"kustomize.buildOptions":             fromUser("kustomize.buildOptions", "spec.kustomizeBuildOptions", spec.KustomizeBuildOptions),
		OIDCKey:                              fromUser(OIDCKey, "spec.oidcConfig", spec.OIDCConfig),
		"resource.exclusions":                cmp.Or(exclusions, defaults["resource.exclusions"]),
		"resource.inclusions":                fromUser("resource.inclusions", "spec.resourceInclusions", spec.ResourceInclusions),
		"statusbadge.enabled":                strconv.FormatBool(spec.StatusBadgeEnabled),
		"users.anonymous.enabled":            strconv.FormatBool(spec.UsersAnonymousEnabled),
	}
	data = build.Merged(defaults, data)
	fromUser("admin.enabled", "spec.disableAdmin", build.IfSet("true", spec.DisableAdmin))
	url, err := exposure.URL(b)
	data["url"] = fromUser("url", build.ServerField+".host", url)
	if err != nil {
		b.ArgoConfig.Keep = append(b.ArgoConfig.Keep, "url")
	}
	set := func(key, value string) {
		if value != "" {
			data[key] = value
		}
	}
	set("installationID", spec.InstallationID)
	set("resource.respectRBAC", b.OneOf(build.ControllerField+".respectRBAC", spec.Controller.RespectRBAC, "normal", "strict"))
	if banner := spec.Banner; banner != nil && banner.Content != "" {
		set("ui.bannercontent", banner.Content)
		set("ui.bannerurl", banner.URL)
		set("ui.bannerposition", fromUser("ui.bannerposition", "spec.banner.position", banner.Position))
		set("ui.bannerpermanent", build.IfSet("true", banner.Permanent))
	}
	return data
}
