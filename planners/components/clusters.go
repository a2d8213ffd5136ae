package components

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store/record"
)

const (
	inCluster     = "https://kubernetes.default.svc"
	namespacesKey = "namespaces"
)

// clusters tells Argo CD which namespaces of its own cluster it may use. With no list, that is all of them.
func clusters(b *builder) {
	found, err := b.clusterSecrets()
	rules := record.Rules{Mode: record.Keys, Remove: []string{namespacesKey}}
	if !b.wide {
		namespaces, unknown := b.managedNamespaces()
		rules, err = record.Rules{Mode: record.Keys, Lists: map[string][]string{namespacesKey: namespaces}}, cmp.Or(err, unknown)
	}
	b.known(err)
	for _, name := range found.local {
		theirs := rules
		theirs.Existing = true
		b.add(kinds.Secret, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: b.Namespace}}, theirs)
	}
	if found.generated {
		meta := b.dataMeta(b.clusterSecretName())
		meta.Labels[kinds.SecretTypeLabel] = "cluster"
		rules.Defaults = map[string]string{"name": "in-cluster", "server": inCluster, "config": `{"tlsClientConfig":{"insecure":false}}`}
		b.generate(meta, nil, rules)
	}
}

func (i *instance) clusterSecretName() string { return i.name("default-cluster-config") }

// clusterSecrets is what the Secrets that register clusters with Argo CD come to.
type clusterSecrets struct {
	// count includes the generated one, even before it exists.
	count int32
	// local names the user's Secrets for the instance's own cluster.
	local     []string
	generated bool
}

func (i *instance) clusterSecrets() (found clusterSecrets, err error) {
	names, err := i.Cluster.List(kinds.Secret, i.Namespace)
	others := []string{argoSecretName, i.name("ca"), i.name("tls"), i.name("cluster"), i.redisPasswordSecret()}
	for _, name := range names {
		if name == i.clusterSecretName() {
			found.generated = true
		} else if !slices.Contains(others, name) {
			if s := i.secret(name); s.object != nil && s.object.Labels[kinds.SecretTypeLabel] == "cluster" {
				if found.count++; s.value("server") == inCluster {
					found.local = append(found.local, name)
				}
			}
		}
	}
	if found.generated = found.generated || (!i.wide && len(found.local) == 0); found.generated {
		found.count++
	}
	return found, err
}
