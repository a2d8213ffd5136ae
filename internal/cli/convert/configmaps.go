package convert

import (
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/yamltext"
	"github.com/argolog/argolog/planners/api"
)

// rbac fills the policy.
func (c *converter) rbac() {
	spec, data := &c.spec.RBAC, c.input.data(argocd.RBACConfigMap)
	if !c.input.take(kinds.ConfigMap, argocd.RBACConfigMap) {
		c.needs("The input has no ConfigMap %s, so there is no default role. If the cluster has one, convert with it.", argocd.RBACConfigMap)
	}
	if role := data["policy.default"]; role != "" {
		spec.DefaultPolicy = &role
	}
	fields := map[string]**string{"policy.csv": &spec.Policy, "scopes": &spec.Scopes, "policy.matchMode": &spec.PolicyMatcherMode}
	for _, key := range sortedKeys(data) {
		switch value, field := data[key], fields[key]; {
		case key == "policy.default", field != nil && value == c.settingDefault(key):
		case field != nil:
			*field = &value
		case strings.HasPrefix(key, "policy.") && strings.HasSuffix(key, ".csv"):
			put(&spec.ExtraPolicies, strings.TrimSuffix(strings.TrimPrefix(key, "policy."), ".csv"), value)
		default:
			c.lost("The key %s of %s has no field, as Argo CD does not read it.", key, argocd.RBACConfigMap)
		}
	}
}

// trust fills the host keys and certificates that a new instance would start with. The ConfigMaps that exist are kept anyway.
func (c *converter) trust(builtIn *rendering) {
	c.input.take(kinds.ConfigMap, argocd.TLSCertsConfigMap)
	for host, certificate := range c.input.data(argocd.TLSCertsConfigMap) {
		put(&c.spec.TLS.InitialCerts, host, certificate)
	}
	if len(c.input.data(argocd.GPGKeysConfigMap)) == 0 { // otherwise it is listed among what stays
		c.input.take(kinds.ConfigMap, argocd.GPGKeysConfigMap)
	}
	if !c.input.take(kinds.ConfigMap, argocd.KnownHostsConfigMap) {
		return
	}
	entries := func(data map[string]string) (lines []string) {
		for line := range strings.Lines(data[argocd.KnownHostsKey]) {
			if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
				lines = append(lines, line+"\n")
			}
		}
		return lines
	}
	known, standard := entries(c.input.data(argocd.KnownHostsConfigMap)), entries(builtIn.data(argocd.KnownHostsConfigMap))
	spec := &c.spec.InitialSSHKnownHosts
	spec.ExcludeDefaultHosts = slices.ContainsFunc(standard, func(line string) bool { return !slices.Contains(known, line) })
	if !spec.ExcludeDefaultHosts {
		known = without(known, standard)
	}
	spec.Keys = strings.Join(known, "")
}

// notifications writes the default NotificationsConfiguration, even an empty one, so that argolog does not add its own triggers.
func (c *converter) notifications() {
	data := c.input.data(argocd.NotificationsConfigMap)
	c.input.take(kinds.ConfigMap, argocd.NotificationsConfigMap)
	if !c.spec.Notifications.Enabled && len(data) == 0 {
		return
	}
	var resource api.NotificationsConfiguration
	resource.SetGroupVersionKind(kinds.Get(kinds.NotificationsConfiguration).GVK)
	resource.Name, resource.Namespace = "default-notifications-configuration", c.namespace
	spec := &resource.Spec
	for key, value := range data {
		switch {
		case key == "context":
			if _, fault := yamltext.Decode(value, &spec.Context); fault != nil {
				spec.Context = nil
				put(&spec.Templates, key, value)
			}
		case strings.HasPrefix(key, "template."):
			put(&spec.Templates, key, value)
		case strings.HasPrefix(key, "trigger.") || strings.HasPrefix(key, "defaultTriggers"):
			put(&spec.Triggers, key, value)
		case key == "subscriptions":
			put(&spec.Subscriptions, key, value)
		default:
			put(&spec.Services, key, value)
		}
	}
	c.companions = append(c.companions, untyped(resource))
}
