package checks

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
)

// checkConfig checks each key of argocd-cm by itself.
func (r *run) checkConfig() {
	for _, key := range slices.Sorted(maps.Keys(r.config)) {
		s, value := r.key(argocd.SettingsConfigMap, key), r.config[key]
		switch {
		case !s.fromUser():
		case strings.HasPrefix(key, customizationsKey):
			s.checkCustomization(key, value)
		case strings.HasPrefix(key, "accounts."):
			s.checkAccount(key, value)
		case strings.HasPrefix(key, "kustomize.version") || strings.HasPrefix(key, "kustomize.path"):
			s.checkKustomize(key)
		default:
			s.checkKeyName(key)
			if value != "" {
				s.checkScalar(key, value)
				s.checkStructure(key, value)
			}
		}
	}
}

func (s site) checkScalar(key, value string) {
	switch key {
	case "exec.enabled", "statusbadge.enabled", "users.anonymous.enabled", "ui.bannerpermanent", "oidc.tls.insecure.skip.verify",
		"application.sync.impersonation.enabled", "helm.enable", "kustomize.enable", "jsonnet.enable":
		s.checkSwitch(value, "true", "false")
	case "cluster.inClusterEnabled", "ga.anonymizeusers":
		s.checkSwitch(value, "false", "true")
	case "admin.enabled", "resource.ignoreResourceUpdatesEnabled", "server.rbac.disableApplicationFineGrainedRBACInheritance",
		"application.sync.requireOverridePrivilegeForRevisionSync":
		s.checkBoolean(value)
	case "timeout.reconciliation", "timeout.hard.reconciliation", "timeout.reconciliation.jitter":
		if !isDuration(value) {
			s.reportf(UnreadableValue, 0, "%s is not a duration such as 180s or 3m", quote(value))
		}
	case "users.session.duration":
		if _, ok := argocd.ParseShortDuration(value); !ok {
			s.reportf(UnreadableValue, 0, "%s is not a whole number with one unit, such as 90m, 12h or 7d", quote(value))
		}
	case "server.maxPodLogsToRender", "webhook.maxPayloadSizeMB":
		if _, err := strconv.ParseInt(value, 10, 64); err != nil {
			s.reportf(UnreadableValue, 0, "%s is not a whole number", quote(value))
		}
	case "passwordPattern":
		if s.isBadRegexp(value) {
			s.reportf(UnreadableValue, 0, "it is not a regular expression in Go's syntax, which has no look-ahead")
		}
	case "resource.respectRBAC":
		s.checkChoice(UnreadableValue, value, "normal", "strict")
	case "application.resourceTrackingMethod":
		s.checkChoice(IgnoredValue, value, "annotation", "label", "annotation+label")
	case "ui.bannerposition":
		s.checkChoice(IgnoredValue, value, "top", "bottom", "both")
	case "url":
		s.checkURL(0, value)
	}
}

// checkSwitch is for a key that Argo CD compares with one exact word, taking all else for the opposite.
func (s site) checkSwitch(value, exact, opposite string) {
	if value != exact && !strings.EqualFold(value, opposite) {
		s.reportf(IgnoredValue, 0, "%s is read as %s; write true or false", quote(value), opposite)
	}
}

func (s site) checkBoolean(value string) {
	if _, err := strconv.ParseBool(value); err != nil {
		s.reportf(UnreadableValue, 0, "%s is not true or false", quote(value))
	}
}

func (s site) checkChoice(id ID, value string, choices ...string) {
	if value != "" && !slices.Contains(choices, value) {
		s.reportf(id, 0, "%s is not one of %s", quote(value), strings.Join(choices, ", "))
	}
}

func (s site) checkStructure(key, text string) {
	switch {
	case key == "oidc.config":
		s.checkOIDC(text)
	case key == "dex.config":
		s.checkDex(text)
	case key == "resource.exclusions" || key == "resource.inclusions":
		s.checkResourceFilter(text)
	case key == "resource.compareoptions":
		s.decode(text, &struct {
			IgnoreAggregatedRoles              bool   `json:"ignoreAggregatedRoles"`
			IgnoreResourceStatusField          string `json:"ignoreResourceStatusField"`
			IgnoreDifferencesOnResourceUpdates bool   `json:"ignoreDifferencesOnResourceUpdates"`
		}{})
	case key == "globalProjects":
		s.decode(text, &[]struct {
			ProjectName   string               `json:"projectName"`
			LabelSelector metav1.LabelSelector `json:"labelSelector"`
		}{})
	case key == "application.links" || key == "project.links" || key == "resource.links":
		s.decode(text, &[]struct {
			URL         string `json:"url"`
			Title       string `json:"title"`
			Description string `json:"description"`
			IconClass   string `json:"icon.class"`
			Condition   string `json:"if"`
		}{})
	case key == "kustomize.buildOptions": // those for other versions of Kustomize may have other flags
		s.checkBuildOptions(text)
	case key == "additionalUrls":
		s.checkAdditionalURLs(text)
	case strings.HasPrefix(key, "extension.config"):
		s.checkSecretReferences(s.decodeLoosely(text, &map[string]any{}))
	}
}

func (s site) checkAccount(key, value string) {
	parts := strings.Split(key, ".")
	_, declared := s.config["accounts."+parts[1]]
	switch {
	case len(parts) == 2:
		for capability := range strings.SplitSeq(value, ",") {
			if capability = strings.TrimSpace(capability); capability != "" && capability != "login" && capability != "apiKey" {
				s.reportf(Account, 0, "a capability is neither apiKey nor login%s", suggest(capability, []string{"apiKey", "login"}))
			}
		}
	case len(parts) == 3 && parts[2] == "enabled":
		if s.checkBoolean(value); !declared && value == "true" {
			s.reportf(Account, 0, "the account %s can neither log in nor have a token; give it the capability login or apiKey", parts[1])
		}
	case len(parts) == 3 && slices.Contains([]string{"password", "passwordMtime", "tokens"}, parts[2]):
		s.reportf(Account, 0, "Argo CD reads this key only from the Secret %s", argocd.SettingsSecret)
	default:
		s.reportf(Account, 0, "Argo CD reads only accounts.NAME and accounts.NAME.enabled, and a name cannot have a dot")
	}
}

func (s site) checkKustomize(key string) {
	version, isPath := strings.CutPrefix(key, "kustomize.path.")
	_, twice := s.config["kustomize.version."+version]
	switch {
	case key == "kustomize.version" || key == "kustomize.path":
		s.reportf(Customization, 0, "the key needs a version at its end, as in kustomize.path.v5.4.3")
	case isPath && twice:
		s.reportf(Customization, 0, "the version %s is also given by kustomizeVersions or kustomize.version.%[1]s; remove one", version)
	default:
		s.checkKeyName(key)
	}
}
