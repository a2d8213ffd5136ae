package components

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

const terminalKey = "exec.enabled"

var (
	//go:embed data/exclusions.yaml
	defaultExclusions string
	//go:embed data/known_hosts
	defaultKnownHosts string
)

func config(b *builder) {
	b.argoConfigMap()
	b.paramsConfigMap()
	b.rbacConfigMap()

	hosts := b.spec.InitialSSHKnownHosts.Keys
	if !b.spec.InitialSSHKnownHosts.ExcludeDefaultHosts {
		hosts = defaultKnownHosts + hosts
	}
	seed := func(name string, data map[string]string) {
		b.add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.dataMeta(name), Data: data}, record.Rules{Mode: record.Seed, Adopt: true})
	}
	seed(knownHostsConfigMap, map[string]string{"ssh_known_hosts": hosts})
	seed(tlsCertsConfigMap, b.withKeys(nil, "spec.tls.initialCerts", b.spec.TLS.InitialCerts))
	seed(gpgKeysConfigMap, nil)
}

func (b *builder) argoConfigMap() {
	data := b.withKeys(b.customize(b.settings()), "spec.extraConfig", b.spec.ExtraConfig)
	maps.Copy(data, b.argoConfig.data)
	if b.platform.err != nil {
		b.argoConfig.Keep = append(b.argoConfig.Keep, maskKey)
	} else if b.platform.openShift {
		data[maskKey] = withEntry(data[maskKey], "openshift.io/token-secret.value")
	}
	b.add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.dataMeta(argoConfigMap), Data: data}, record.Rules{Mode: record.Own, Keep: b.argoConfig.Keep})
}

// maskKey lists the annotations of Secrets that the UI hides.
const maskKey = "resource.sensitive.mask.annotations"

func withEntry(list, entry string) string {
	if slices.ContainsFunc(strings.Split(list, ","), func(e string) bool { return strings.TrimSpace(e) == entry }) {
		return list
	}
	return strings.TrimPrefix(list+","+entry, ",")
}

func (b *builder) settings() map[string]string {
	spec := b.spec
	tracking := b.oneOf("spec.resourceTrackingMethod", spec.ResourceTrackingMethod, "annotation", "label", "annotation+label")
	data := map[string]string{
		"admin.enabled":                      strconv.FormatBool(!spec.DisableAdmin),
		"application.instanceLabelKey":       cmp.Or(spec.ApplicationInstanceLabelKey, "app.kubernetes.io/instance"),
		"application.resourceTrackingMethod": cmp.Or(tracking, "annotation"),
		terminalKey:                          strconv.FormatBool(spec.WebTerminalEnabled),
		"ga.anonymizeusers":                  strconv.FormatBool(spec.GAAnonymizeUsers),
		"ga.trackingid":                      spec.GATrackingID,
		"help.chatText":                      spec.HelpChatText,
		"help.chatUrl":                       spec.HelpChatURL,
		"kustomize.buildOptions":             spec.KustomizeBuildOptions,
		oidcKey:                              spec.OIDCConfig,
		"resource.exclusions":                cmp.Or(spec.ResourceExclusions, defaultExclusions),
		"resource.inclusions":                spec.ResourceInclusions,
		"statusbadge.enabled":                strconv.FormatBool(spec.StatusBadgeEnabled),
		"users.anonymous.enabled":            strconv.FormatBool(spec.UsersAnonymousEnabled),

		"server.rbac.disableApplicationFineGrainedRBACInheritance": "false",
	}
	var err error
	if data["url"], err = b.url(); err != nil {
		b.argoConfig.Keep = append(b.argoConfig.Keep, "url")
	}
	set := func(key, value string) {
		if value != "" {
			data[key] = value
		}
	}
	set("installationID", spec.InstallationID)
	set("resource.respectRBAC", b.oneOf(controllerField+".respectRBAC", spec.Controller.RespectRBAC, "normal", "strict"))
	if banner := spec.Banner; banner != nil && banner.Content != "" {
		set("ui.bannercontent", banner.Content)
		set("ui.bannerurl", banner.URL)
		set("ui.bannerposition", banner.Position)
		set("ui.bannerpermanent", explicit("true", banner.Permanent))
	}
	return data
}

// customize adds the keys whose names the user has a part in.
func (b *builder) customize(data map[string]string) map[string]string {
	set := func(field string, index int, key, value string) {
		if faults := validation.IsConfigMapKey(key); len(faults) > 0 {
			b.reject(fmt.Sprintf("spec.%s[%d]", field, index), "%q is not a valid key: %s", key, faults[0])
		} else {
			data[key] = value
		}
	}
	for i, v := range b.spec.KustomizeVersions {
		set("kustomizeVersions", i, "kustomize.version."+v.Version, v.Path)
	}
	for i, check := range b.spec.ResourceHealthChecks {
		set("resourceHealthChecks", i, customizationKey("health", check.GroupKind), check.Check)
	}
	for i, action := range b.spec.ResourceActions {
		set("resourceActions", i, customizationKey("actions", action.GroupKind), action.Action)
	}
	ignore, allKey := b.spec.ResourceIgnoreDifferences, customizationKey("ignoreDifferences", api.GroupKind{Kind: "all"})
	if ignore == nil {
		return data
	}
	for i, id := range ignore.ResourceIdentifiers {
		set("resourceIgnoreDifferences.resourceIdentifiers", i, customizationKey("ignoreDifferences", id.GroupKind), ignoredFields(id.Customization))
	}
	switch all := ignore.All; {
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
	return toYAML(fields{
		"jqpathexpressions":     append([]string{}, f.JQPathExpressions...),
		"jsonpointers":          append([]string{}, f.JSONPointers...),
		"managedfieldsmanagers": append([]string{}, f.ManagedFieldsManagers...),
	})
}

// toYAML is for maps, lists and scalars, which always marshal.
func toYAML(value any) string {
	text, _ := yaml.Marshal(value)
	return string(text)
}

// rbacConfigMap shares its keys with the user. One whose field is unset goes back to its default.
func (b *builder) rbacConfigMap() {
	spec, data := &b.spec.RBAC, map[string]string{}
	for key, value := range map[string]*string{
		"policy.csv": spec.Policy, "policy.default": spec.DefaultPolicy, "scopes": spec.Scopes, "policy.matchMode": spec.PolicyMatcherMode,
	} {
		if value != nil {
			data[key] = *value
		}
	}
	b.add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.dataMeta("argocd-rbac-cm"), Data: data}, record.Rules{
		Mode: record.Keys, Adopt: true,
		Defaults: map[string]string{"policy.csv": "", "policy.default": "role:readonly", "scopes": "[groups]"},
	})
}
