package convert

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/text/yamltext"
	"github.com/argolog/argolog/planners/api"
)

const (
	reconciliationKey = "timeout.reconciliation"
	trackingKey       = "application.resourceTrackingMethod"
	instanceLabelKey  = "application.instanceLabelKey"
)

// settingDefault gives what Argo CD does without a key of argocd-cm or of argocd-rbac-cm, for the keys that installers always write.
func (c *converter) settingDefault(key string) string {
	if version, _ := c.settings.Release(); key == trackingKey && version.Major < 3 {
		return "" // it was label before Argo CD 3, which an image of unknown version may be
	}
	return map[string]string{
		"admin.enabled": "true", "application.sync.impersonation.enabled": "false", "exec.enabled": "false", "statusbadge.enabled": "false",
		reconciliationKey: "120s", "timeout.reconciliation.jitter": "60s", "timeout.hard.reconciliation": "0s",
		trackingKey: "annotation", instanceLabelKey: "app.kubernetes.io/instance",
		"ga.anonymizeusers": "false", "users.anonymous.enabled": "false", "scopes": "[groups]", "policy.matchMode": "glob",
	}[key]
}

// config fills the fields that stand for keys of argocd-cm.
func (c *converter) config() {
	data, s := c.input.data(argocd.SettingsConfigMap), c.spec
	_, release := c.settings.Release()
	s.DisableAdmin = data["admin.enabled"] == "false"
	for key, field := range map[string]*bool{
		"exec.enabled": &s.WebTerminalEnabled, "statusbadge.enabled": &s.StatusBadgeEnabled,
		"users.anonymous.enabled": &s.UsersAnonymousEnabled, "ga.anonymizeusers": &s.GAAnonymizeUsers,
	} {
		*field = data[key] == "true"
	}
	for key, field := range map[string]*string{
		instanceLabelKey: &s.ApplicationInstanceLabelKey, "installationID": &s.InstallationID, "ga.trackingid": &s.GATrackingID,
		"help.chatUrl": &s.HelpChatURL, "help.chatText": &s.HelpChatText, "kustomize.buildOptions": &s.KustomizeBuildOptions,
		"resource.inclusions": &s.ResourceInclusions, "resource.exclusions": &s.ResourceExclusions,
	} {
		if !sameSetting(data[key], release.Defaults[key]) {
			*field = unless(data[key], c.settingDefault(key))
		}
	}
	if slices.Contains([]string{"label", "annotation+label"}, data[trackingKey]) {
		s.ResourceTrackingMethod = data[trackingKey]
	}
	if slices.Contains([]string{"normal", "strict"}, data["resource.respectRBAC"]) {
		s.Controller.RespectRBAC = data["resource.respectRBAC"]
	}
	if s.SSO != nil { // the two fields exclude each other
		s.SSO.Dex.Config = data[dexKey]
	} else {
		s.OIDCConfig = data["oidc.config"]
	}
	if content := data["ui.bannercontent"]; content != "" {
		s.Banner = &api.Banner{
			Content: content, URL: data["ui.bannerurl"], Position: data["ui.bannerposition"], Permanent: data["ui.bannerpermanent"] == "true",
		}
	}
	c.reconciliation(data[reconciliationKey])
	c.customizations(data)
	c.host(data["url"])
}

// reconciliation uses the field for a time in seconds, which is the form that the field passes on.
// A variable of the controller's own wins over the key today, but would not with argolog.
func (c *converter) reconciliation(period string) {
	if controller := c.part(argocd.Controller); controller != nil {
		if v := controller.process.Variable("ARGOCD_RECONCILIATION_TIMEOUT"); v != nil && v.ValueFrom == nil {
			period = v.Value
		}
	}
	if regexp.MustCompile(`^(0|[1-9]\d{0,8})s$`).MatchString(period) {
		c.spec.Controller.AppSync = unless(period, c.settingDefault(reconciliationKey))
	}
}

func (c *converter) customizations(data map[string]string) {
	groupKind := func(name string) (api.GroupKind, bool) {
		group, kind, grouped := strings.Cut(name, "_")
		if !grouped {
			return api.GroupKind{Kind: name}, true
		}
		return api.GroupKind{Group: group, Kind: kind}, group != ""
	}
	for _, key := range sortedKeys(data) {
		if name, is := strings.CutPrefix(key, "resource.customizations.health."); is {
			if of, ok := groupKind(name); ok {
				c.spec.ResourceHealthChecks = append(c.spec.ResourceHealthChecks, api.ResourceHealthCheck{GroupKind: of, Check: data[key]})
			}
		}
		if name, is := strings.CutPrefix(key, "resource.customizations.actions."); is {
			if of, ok := groupKind(name); ok {
				c.spec.ResourceActions = append(c.spec.ResourceActions, api.ResourceAction{GroupKind: of, Action: data[key]})
			}
		}
		if version, is := strings.CutPrefix(key, "kustomize.version."); is {
			c.spec.KustomizeVersions = append(c.spec.KustomizeVersions, api.KustomizeVersion{Version: version, Path: data[key]})
		}
	}
}

// host takes the server's host from its Ingress or Route, which the field also sets, and otherwise from the URL.
func (c *converter) host(url string) {
	if host, secure := strings.CutPrefix(url, "https://"); secure && validHost(host) {
		c.spec.Server.Host = unless(host, c.nameOf("server"))
	}
	if host := c.exposedHost(); validHost(host) {
		c.spec.Server.Host = host
	}
}

func validHost(host string) bool {
	return len(validation.IsDNS1123Subdomain(strings.TrimPrefix(host, "*."))) == 0
}

// extraConfig makes argocd-cm mean what it means today: it adds the keys that no field gave, and omits those that argolog would add.
func (c *converter) extraConfig(builtIn *rendering) {
	old, own := c.input.data(argocd.SettingsConfigMap), builtIn.data(argocd.SettingsConfigMap)
	for key, value := range old {
		written, set := own[key]
		switch {
		case set && sameSetting(value, written):
		case !set && value == c.settingDefault(key) && !argocd.HasOpenEnd(key):
		case key == reconciliationKey && value == c.spec.Controller.AppSync:
		default:
			put(&c.spec.ExtraConfig, key, value)
		}
	}
	for _, key := range sortedKeys(own) {
		if _, set := old[key]; !set && own[key] != c.settingDefault(key) {
			c.spec.OmitConfig = append(c.spec.OmitConfig, key)
		}
	}
	if slices.Contains(c.spec.OmitConfig, trackingKey) {
		c.needs("Before you upgrade from Argo CD 2, set spec.resourceTrackingMethod in place of its entry in spec.omitConfig. " +
			"The default changes from label to annotation.")
	}
}

// sameSetting reports whether two values are the same text, or the same list or map in YAML.
func sameSetting(a, b string) bool {
	if a == b {
		return true
	}
	var first, second any
	_, firstFault := yamltext.Decode(a, &first)
	_, secondFault := yamltext.Decode(b, &second)
	_, isList := first.([]any)
	_, isMap := first.(map[string]any)
	return firstFault == nil && secondFault == nil && (isList || isMap) && reflect.DeepEqual(first, second)
}
