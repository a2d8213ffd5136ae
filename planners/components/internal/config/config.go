// Package config builds the ConfigMaps that Argo CD reads its settings from.
package config

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/argocd/policy"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

//go:embed data/known_hosts
var defaultKnownHosts string

// Render desires the ConfigMaps. It runs after the other components, with their keys of argocd-cm.
func Render(b *build.Builder) {
	settings := settingsConfigMap(b)
	paramsConfigMap(b)
	rbacConfigMap(b, letsOthersLogIn(settings))

	knownHosts(b)
	origins := origin.Map{}
	certificates := withKeys(b, nil, origins, "spec.tls.initialCerts", b.Spec.TLS.InitialCerts)
	var entries []record.SeedEntry
	for _, host := range slices.Sorted(maps.Keys(certificates)) {
		entries = append(entries, record.SeedEntry{Key: host, Value: certificates[host]})
	}
	seed(b, argocd.TLSCertsConfigMap, certificates, origins, entries)
	seed(b, argocd.GPGKeysConfigMap, nil, nil, nil)
}

// knownHosts writes the default hosts only into a new ConfigMap, as someone may have removed them on purpose.
func knownHosts(b *build.Builder) {
	const key = argocd.KnownHostsKey
	spec := &b.Spec.InitialSSHKnownHosts
	var entries []record.SeedEntry
	addLines := func(text string, initial bool) {
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
				entries = append(entries, record.SeedEntry{Key: key, Value: line, Line: true, Initial: initial})
			}
		}
	}
	hosts := spec.Keys
	if !spec.ExcludeDefaultHosts {
		hosts = defaultKnownHosts + hosts
		addLines(defaultKnownHosts, true)
	}
	addLines(spec.Keys, false)
	var origins origin.Map
	if spec.Keys != "" {
		origins.Put(origin.Part{Key: key}, origin.Origin{Field: "spec.initialSSHKnownHosts.keys", Rewritten: true})
	}
	seed(b, argocd.KnownHostsConfigMap, map[string]string{key: hosts}, origins, entries)
}

// seed desires a ConfigMap that people edit in Argo CD's UI. It starts with data, and later follows only changes to the entries.
func seed(b *build.Builder, name string, data map[string]string, origins origin.Map, entries []record.SeedEntry) {
	add(b, name, data, origins, record.Rules{Mode: record.Seed, Adopt: true, Entries: entries})
}

func add(b *build.Builder, name string, data map[string]string, origins origin.Map, rules record.Rules) {
	manifest := &corev1.ConfigMap{ObjectMeta: b.DataMeta(name), Data: data}
	b.Add(kinds.ConfigMap, manifest, rules)
	*b.Origins(manifest) = origins
}

// withKeys lays the keys of a field over data, and records where they come from.
func withKeys(b *build.Builder, data map[string]string, origins origin.Map, field string, keys map[string]string) map[string]string {
	for key := range keys {
		origins.Set(origin.Part{Key: key}, fmt.Sprintf("%s[%q]", field, key))
	}
	return b.WithKeys(data, field, keys)
}

// rbacConfigMap shares its keys with the user, unless the spec is exclusive. One whose field is unset goes back to its default.
func rbacConfigMap(b *build.Builder, othersLogIn bool) {
	spec, data, origins := &b.Spec.RBAC, map[string]string{}, origin.Map{{}: {Field: "spec.rbac"}}
	set := func(key, field string, value *string) {
		if value != nil {
			data[key] = *value
			origins.Set(origin.Part{Key: key}, field)
		}
	}
	set(policy.MainKey, "spec.rbac.policy", spec.Policy)
	set(policy.DefaultKey, "spec.rbac.defaultPolicy", spec.DefaultPolicy)
	set(policy.ScopesKey, "spec.rbac.scopes", spec.Scopes)
	set(policy.MatchModeKey, "spec.rbac.policyMatcherMode", spec.PolicyMatcherMode)
	for _, name := range slices.Sorted(maps.Keys(spec.ExtraPolicies)) {
		key, field := "policy."+name+".csv", fmt.Sprintf("spec.rbac.extraPolicies[%q]", name)
		if len(validation.IsConfigMapKey(key)) > 0 {
			b.Reject(field, "a name can have only letters, digits, dots, dashes and underscores")
		} else {
			set(key, field, new(spec.ExtraPolicies[name]))
		}
	}
	rules := record.Rules{
		Mode: record.Keys, Adopt: true, Defaults: map[string]string{policy.MainKey: "", policy.DefaultKey: "", policy.ScopesKey: "[groups]"},
	}
	if spec.Exclusive {
		rules.Mode = record.Own
	}
	keepFormerRole(b, &rules, othersLogIn)
	add(b, argocd.RBACConfigMap, data, origins, rules)
}
