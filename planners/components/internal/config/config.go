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

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

var (
	//go:embed data/known_hosts
	defaultKnownHosts string
)

// Render desires the ConfigMaps. It runs after the other components, with their keys of argocd-cm.
func Render(b *build.Builder) {
	settingsConfigMap(b)
	paramsConfigMap(b)
	rbacConfigMap(b)

	knownHosts(b)
	certificates := b.WithKeys(nil, "spec.tls.initialCerts", b.Spec.TLS.InitialCerts)
	var entries []record.SeedEntry
	for _, host := range slices.Sorted(maps.Keys(certificates)) {
		entries = append(entries, record.SeedEntry{Key: host, Value: certificates[host]})
	}
	seed(b, build.TLSCertsConfigMap, certificates, entries)
	seed(b, build.GPGKeysConfigMap, nil, nil)
}

// knownHosts writes the default hosts only into a new ConfigMap, as someone may have removed them on purpose.
func knownHosts(b *build.Builder) {
	const key = "ssh_known_hosts"
	spec := &b.Spec.InitialSSHKnownHosts
	var entries []record.SeedEntry
	for line := range strings.Lines(spec.Keys) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "#") {
			entries = append(entries, record.SeedEntry{Key: key, Value: line, Line: true})
		}
	}
	hosts := spec.Keys
	if !spec.ExcludeDefaultHosts {
		hosts = defaultKnownHosts + hosts
	}
	seed(b, build.KnownHostsConfigMap, map[string]string{key: hosts}, entries)
}

// seed desires a ConfigMap that people edit in Argo CD's UI. It starts with data, and later gets only new entries.
func seed(b *build.Builder, name string, data map[string]string, entries []record.SeedEntry) {
	b.Add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.DataMeta(name), Data: data}, record.Rules{Mode: record.Seed, Adopt: true, Entries: entries})
}

// rbacConfigMap shares its keys with the user, unless the spec is exclusive. One whose field is unset goes back to its default.
func rbacConfigMap(b *build.Builder) {
	spec, data := &b.Spec.RBAC, map[string]string{}
	for key, value := range map[string]*string{
		"policy.csv": spec.Policy, "policy.default": spec.DefaultPolicy, "scopes": spec.Scopes, "policy.matchMode": spec.PolicyMatcherMode,
	} {
		if value != nil {
			data[key] = *value
		}
	}
	for _, name := range slices.Sorted(maps.Keys(spec.ExtraPolicies)) {
		key := "policy." + name + ".csv"
		if len(validation.IsConfigMapKey(key)) > 0 {
			b.Reject(fmt.Sprintf("spec.rbac.extraPolicies[%q]", name), "a name can have only letters, digits, dots, dashes and underscores")
			continue
		}
		data[key] = spec.ExtraPolicies[name]
	}
	mode := record.Keys
	if spec.Exclusive {
		mode = record.Own
	}
	b.Add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.DataMeta("argocd-rbac-cm"), Data: data}, record.Rules{
		Mode: mode, Adopt: true,
		Defaults: map[string]string{"policy.csv": "", "policy.default": "role:readonly", "scopes": "[groups]"},
	})
}
