package config

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/policy"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// argocd-operator and argolog's first release gave users more rights by default than Argo CD does. An instance that runs with those
// values keeps them until its spec says otherwise, or someone takes them out of the ConfigMap.
const (
	inheritanceKey = "server.rbac.disableApplicationFineGrainedRBACInheritance"
	// defaultsAnnotation marks a ConfigMap that has left the former value behind. If that turns up again, it is an edit like any other.
	defaultsAnnotation = "argolog/defaults"
)

// keepFormer keeps a key that still has its former default, and reports whether it has.
func keepFormer(b *build.Builder, rules *record.Rules, configMap, key, former string, stated bool) bool {
	live := build.Live[*corev1.ConfigMap](b, b.Ref(kinds.ConfigMap, configMap))
	inherited := live != nil && live.Data[key] == former && live.Annotations[defaultsAnnotation] == ""
	if inherited && !stated && !slices.Contains(merge.ManagedData(live), key) {
		rules.Keep = append(rules.Keep, key)
		return true
	}
	rules.Notes = map[string]string{defaultsAnnotation: "argo-cd"}
	return false
}

func keepFormerRole(b *build.Builder, rules *record.Rules, othersLogIn bool) {
	if keepFormer(b, rules, argocd.RBACConfigMap, policy.DefaultKey, "role:readonly", b.Spec.RBAC.DefaultPolicy != nil) && othersLogIn {
		b.Warn("spec.rbac.defaultPolicy", "is not set, and the instance still has the former default, with which everyone who logs in "+
			`can read everything: set it to role:readonly to keep that, or to "" to drop it`)
	}
}

func keepFormerInheritance(b *build.Builder, rules *record.Rules, settings map[string]string) {
	_, stated := settings[inheritanceKey]
	stated = stated || slices.Contains(b.Spec.OmitConfig, inheritanceKey)
	if keepFormer(b, rules, argocd.SettingsConfigMap, inheritanceKey, "false", stated) && letsOthersLogIn(settings) {
		b.Warn(fmt.Sprintf("spec.extraConfig[%q]", inheritanceKey), "is not set, and the instance still has the former default, with which "+
			`the right to update or delete an application covers its resources: set it to "false" to keep that, or to "true" to drop it`)
	}
}

// letsOthersLogIn reports whether the keys of argocd-cm let in anyone but the admin.
func letsOthersLogIn(settings map[string]string) bool {
	for key, capabilities := range settings {
		name, isAccount := strings.CutPrefix(key, "accounts.")
		if isAccount && name != "admin" && !strings.Contains(name, ".") && capabilities != "" && settings[key+".enabled"] != "false" {
			return true
		}
	}
	return settings[DexKey] != "" || settings[OIDCKey] != "" || settings["users.anonymous.enabled"] == "true"
}
