package tenancy

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

const namespacesKey = "namespaces"

// RegisterCluster tells Argo CD which namespaces of its own cluster it may use. With no list, that is all of them.
func RegisterCluster(b *build.Builder) {
	found, err := FindClusterSecrets(b)
	namespaces, unknown := managedNamespaces(b)
	if !b.ClusterScoped {
		err = cmp.Or(err, unknown)
	}
	b.Known(err)
	for _, name := range found.local {
		theirs := listRules(b, name, namespaces)
		theirs.Existing = true
		b.Add(kinds.Secret, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: b.Namespace}}, theirs)
	}
	if found.generated {
		meta, rules := b.DataMeta(clusterSecretName(b)), listRules(b, clusterSecretName(b), namespaces)
		meta.Labels[kinds.SecretTypeLabel] = "cluster"
		rules.Defaults = map[string]string{"name": "in-cluster", "server": build.InClusterURL, "config": `{"tlsClientConfig":{"insecure":false}}`}
		b.GenerateSecret(meta, nil, rules)
	}
}

// listRules keep the managed namespaces in a Secret's list. With cluster scope the list goes, unless it has other entries.
func listRules(b *build.Builder, name string, managed []string) record.Rules {
	rules, s := record.Rules{Mode: record.Keys}, b.Secret(name)
	if !b.ClusterScoped {
		rules.Lists = map[string][]string{namespacesKey: managed}
		return rules
	}
	if s.Object == nil {
		return rules
	}
	own := merge.ManagedList(s.Object, namespacesKey)
	if name == clusterSecretName(b) && !s.CreatedByArgolog() { // argocd-operator kept no record
		own = slices.Concat(own, managed)
	}
	entries := strings.FieldsFunc(s.Value(namespacesKey), func(r rune) bool { return r == ',' || r == ' ' })
	if !slices.ContainsFunc(entries, func(entry string) bool { return !slices.Contains(own, entry) }) {
		rules.Remove = []string{namespacesKey}
	}
	return rules
}

func clusterSecretName(b *build.Builder) string { return b.Name("default-cluster-config") }

// clusterSecrets describes the Secrets that register clusters with Argo CD.
type clusterSecrets struct {
	// Count includes the generated one, even before it exists.
	Count int32
	// local names the user's Secrets for the instance's own cluster.
	local []string
	// generated means that argolog provides the Secret for that cluster.
	generated bool
}

// FindClusterSecrets looks through the Secrets in the instance's namespace.
func FindClusterSecrets(b *build.Builder) (found clusterSecrets, err error) {
	names, err := b.Cluster.List(kinds.Secret, b.Namespace)
	notClusters := []string{argocd.SettingsSecret, b.Name("ca"), b.Name("tls"), b.Name("cluster"), b.RedisPasswordSecret()}
	for _, name := range names {
		if name == clusterSecretName(b) {
			found.generated = true
			continue
		}
		if slices.Contains(notClusters, name) {
			continue
		}
		secret := b.Secret(name)
		if secret.Object == nil || secret.Object.Labels[kinds.SecretTypeLabel] != "cluster" {
			continue
		}
		found.Count++
		if secret.Value("server") == build.InClusterURL {
			found.local = append(found.local, name)
		}
	}
	// Without cluster scope, some Secret has to list the namespaces that Argo CD may use.
	if !b.ClusterScoped && len(found.local) == 0 {
		found.generated = true
	}
	if found.generated {
		found.Count++
	}
	return found, err
}
