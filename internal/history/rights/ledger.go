package rights

import (
	"maps"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/access"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// Ledger holds the objects that decide rights, and says what each change of one grants and revokes.
type Ledger struct {
	// objects is by namespace.
	objects map[string]map[record.Ref]record.Body
	// clusterRoleOf holds the role of each RoleBinding that binds a ClusterRole.
	clusterRoleOf map[record.Ref]record.Ref
}

// NewLedger gives an empty Ledger.
func NewLedger() *Ledger {
	return &Ledger{objects: map[string]map[record.Ref]record.Body{}, clusterRoleOf: map[record.Ref]record.Ref{}}
}

// Decides reports whether an object belongs in a Ledger.
func Decides(ref record.Ref) bool {
	kind := kinds.Get(ref.Kind)
	return kind != nil && (kind.RBAC() || kind.Name == kinds.AppProject || HoldsSettings(ref))
}

// Get gives an object's manifest, or the zero Body if it is absent.
func (l *Ledger) Get(ref record.Ref) record.Body { return l.objects[ref.Namespace][ref] }

// Refs lists the objects, in order.
func (l *Ledger) Refs() (refs []record.Ref) {
	for _, inNamespace := range l.objects {
		refs = slices.AppendSeq(refs, maps.Keys(inNamespace))
	}
	slices.SortFunc(refs, record.Ref.Compare)
	return refs
}

// Set stores an object's manifest or, with the zero Body, its absence.
func (l *Ledger) Set(ref record.Ref, body record.Body) {
	delete(l.clusterRoleOf, ref)
	if body.IsZero() {
		if delete(l.objects[ref.Namespace], ref); len(l.objects[ref.Namespace]) == 0 {
			delete(l.objects, ref.Namespace)
		}
		return
	}
	if l.objects[ref.Namespace] == nil {
		l.objects[ref.Namespace] = map[record.Ref]record.Body{}
	}
	l.objects[ref.Namespace][ref] = body
	if ref.Kind == kinds.RoleBinding {
		binding := quickjson.Read[rbacv1.RoleBinding](body.JSON())
		if role := kinds.RoleOf(binding.RoleRef, ref.Namespace); role.Kind == kinds.ClusterRole {
			l.clusterRoleOf[ref] = role
		}
	}
}

// Change is Set, and gives the rights that differ because of it.
func (l *Ledger) Change(ref record.Ref, body record.Body) []Right {
	old := l.Get(ref)
	if old.Hash() == body.Hash() {
		return nil
	}
	defer l.Set(ref, body)
	switch {
	case ref.Kind == kinds.AppProject:
		return Within(ref.Namespace, access.CompareProjects(ref.Name, old.JSON(), body.JSON()))
	case HoldsSettings(ref):
		return InArgoCD(ref.Namespace, l.argoCDWith(ref, old), l.argoCDWith(ref, body))
	}
	return InKubernetes([]record.Ref{ref}, l.nearby(ref), l.manifestsWith(ref, old), l.manifestsWith(ref, body))
}

// nearby lists the objects in the namespaces where a role or binding has an effect.
func (l *Ledger) nearby(ref record.Ref) (refs []record.Ref) {
	namespaces := map[string]bool{ref.Namespace: true}
	if ref.Kind == kinds.ClusterRole {
		for binding, role := range l.clusterRoleOf {
			if role == ref {
				namespaces[binding.Namespace] = true
			}
		}
	}
	for namespace := range namespaces {
		refs = slices.AppendSeq(refs, maps.Keys(l.objects[namespace]))
	}
	return refs
}

// manifestsWith gives the ledger's manifests, with another for one role or binding.
func (l *Ledger) manifestsWith(changed record.Ref, body record.Body) Manifests {
	return func(ref record.Ref) []byte {
		switch {
		case ref != changed:
			return l.Get(ref).JSON()
		case body.IsZero():
			return []byte("{}") // it is known to give nothing, unlike a role that argolog does not see
		}
		return body.JSON()
	}
}

// argoCDWith reads the Argo CD in an object's namespace, with another manifest for that object.
func (l *Ledger) argoCDWith(changed record.Ref, body record.Body) access.State {
	documents := map[record.Ref][]byte{}
	for ref, other := range l.objects[changed.Namespace] {
		// Each local user has a Secret. Only the accounts in a ConfigMap give those a meaning.
		otherUser := ref.Kind == kinds.Secret && changed.Kind != kinds.ConfigMap
		if HoldsSettings(ref) && !otherUser {
			documents[ref] = other.JSON()
		}
	}
	documents[changed] = body.JSON()
	if documents[record.Ref{Kind: kinds.ConfigMap, Namespace: changed.Namespace, Name: argocd.SettingsConfigMap}] == nil {
		clear(documents) // without its settings Argo CD does not start, so its policy gives nothing yet
	}
	return ReadArgoCD(documents)
}
