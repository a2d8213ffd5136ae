// Package config builds the ConfigMaps that Argo CD reads its settings from.
package config

import (
	_ "embed"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/kinds"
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

	hosts := b.Spec.InitialSSHKnownHosts.Keys
	if !b.Spec.InitialSSHKnownHosts.ExcludeDefaultHosts {
		hosts = defaultKnownHosts + hosts
	}
	seed := func(name string, data map[string]string) {
		b.Add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.DataMeta(name), Data: data}, record.Rules{Mode: record.Seed, Adopt: true})
	}
	seed(build.KnownHostsConfigMap, map[string]string{"ssh_known_hosts": hosts})
	seed(build.TLSCertsConfigMap, b.WithKeys(nil, "spec.tls.initialCerts", b.Spec.TLS.InitialCerts))
	seed(build.GPGKeysConfigMap, nil)
}

// rbacConfigMap shares its keys with the user. One whose field is unset goes back to its default.
func rbacConfigMap(b *build.Builder) {
	spec, data := &b.Spec.RBAC, map[string]string{}
	for key, value := range map[string]*string{
		"policy.csv": spec.Policy, "policy.default": spec.DefaultPolicy, "scopes": spec.Scopes, "policy.matchMode": spec.PolicyMatcherMode,
	} {
		if value != nil {
			data[key] = *value
		}
	}
	b.Add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.DataMeta("argocd-rbac-cm"), Data: data}, record.Rules{
		Mode: record.Keys, Adopt: true,
		Defaults: map[string]string{"policy.csv": "", "policy.default": "role:readonly", "scopes": "[groups]"},
	})
}
