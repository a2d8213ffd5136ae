package rights

import (
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/access"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// InArgoCD compares who may do what in two states of the Argo CD in a namespace.
func InArgoCD(namespace string, before, after access.State) []Right {
	return Within(namespace, access.Compare(before, after))
}

// InProject compares two manifests of an AppProject. Where the project default is absent, Argo CD makes one that allows everything.
func InProject(ref record.Ref, before, after []byte) []Right {
	const open = `{"spec": {"sourceRepos": ["*"], "destinations": [{"server": "*", "namespace": "*"}],
		"clusterResourceWhitelist": [{"group": "*", "kind": "*"}]}}`
	if ref.Name == "default" && before == nil {
		before = []byte(open)
	} else if ref.Name == "default" && after == nil {
		after = []byte(open)
	}
	return Within(ref.Namespace, access.CompareProjects(ref.Name, before, after))
}

// Within gives the Rights for changes in the Argo CD of a namespace.
func Within(namespace string, changes []access.Change) (rights []Right) {
	for _, change := range changes {
		rights = append(rights, Right{
			Granted: change.Granted, Subject: change.Subject, Namespace: namespace, ArgoCD: true, Rules: change.Clauses,
		})
	}
	return rights
}

// HoldsSettings reports whether ReadArgoCD needs an object.
func HoldsSettings(ref record.Ref) bool {
	switch ref.Kind {
	case kinds.ConfigMap:
		return ref.Name == argocd.SettingsConfigMap || ref.Name == argocd.ParamsConfigMap || ref.Name == argocd.RBACConfigMap
	case kinds.Secret:
		return strings.HasSuffix(ref.Name, "-local-user")
	}
	return ref.Kind == kinds.ArgoCD || ref.Kind == kinds.Deployment || ref.Kind == kinds.StatefulSet
}

// ReadArgoCD takes the manifests of an instance's namespace. One that is nil is absent.
func ReadArgoCD(documents map[record.Ref][]byte) access.State {
	var objects []metav1.Object
	var stated argocd.Version
	tokens := map[string]time.Duration{}
	for _, ref := range slices.SortedFunc(maps.Keys(documents), record.Ref.Compare) {
		switch document := documents[ref]; {
		case document == nil:
		case ref.Kind == kinds.ArgoCD:
			cr := quickjson.Read[struct {
				Spec struct {
					Version string `json:"argoCDVersion"`
				} `json:"spec"`
			}](document)
			stated, _ = argocd.ParseVersion(cr.Spec.Version)
		case ref.Kind == kinds.Secret:
			data := quickjson.Read[corev1.Secret](document).Data
			lifetime, _ := time.ParseDuration(string(data["tokenLifetime"])) //nolint:errcheck // without one it is zero, which is for ever
			tokens[string(data["user"])] = lifetime
		default:
			if object, err := kinds.Get(ref.Kind).Decode(document); err == nil {
				objects = append(objects, object)
			}
		}
	}
	return access.State{Instance: effective.Read(objects, stated), Tokens: tokens}
}
