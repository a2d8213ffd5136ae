package build

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
)

func (b *Builder) AgentLabels(half string) map[string]string {
	labels := b.Labels(b.AgentName(half))
	labels[kinds.PartOfLabel], labels[kinds.ComponentLabel] = "argocd-agent", half
	return labels
}

func StandardLabels(owner, name string) map[string]string {
	return map[string]string{kinds.NameLabel: Shorten(name, MaxName), kinds.PartOfLabel: "argocd", kinds.InstanceLabel: Shorten(owner, MaxName)}
}

func (b *Builder) Labels(name string) map[string]string { return StandardLabels(b.ArgoCD.Name, name) }

func ByName(name string) map[string]string { return map[string]string{kinds.NameLabel: name} }

func OwnedBy(kind string, owner metav1.Object) []metav1.OwnerReference {
	return []metav1.OwnerReference{*metav1.NewControllerRef(owner, kinds.Get(kind).GVK)}
}

// MetaIn gives an owner only in the instance's namespace, as Kubernetes allows no other.
func (b *Builder) MetaIn(namespace, name string, labels map[string]string) metav1.ObjectMeta {
	meta := metav1.ObjectMeta{Name: name, Namespace: namespace, Labels: labels}
	if namespace == b.Namespace {
		meta.OwnerReferences = OwnedBy(kinds.ArgoCD, b.ArgoCD)
	}
	return meta
}

func (b *Builder) MetaWith(name string, labels map[string]string) metav1.ObjectMeta {
	return b.MetaIn(b.Namespace, name, labels)
}

func (b *Builder) Meta(name string) metav1.ObjectMeta { return b.MetaWith(name, b.Labels(name)) }

func (b *Builder) ComponentMeta(name, component string) metav1.ObjectMeta {
	meta := b.Meta(name)
	meta.Labels[kinds.ComponentLabel] = component
	return meta
}

// DataMeta is for Secrets and ConfigMaps.
func (b *Builder) DataMeta(name string) metav1.ObjectMeta {
	meta := b.Meta(name)
	meta.Labels[kinds.TrackedLabel] = "argocd"
	return meta
}

func TrackedLabel() map[string]string { return map[string]string{kinds.TrackedLabel: "argocd"} }
