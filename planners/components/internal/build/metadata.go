package build

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
)

// AgentLabels gives the labels of the "agent" or the "principal".
func (b *Builder) AgentLabels(role string) map[string]string {
	labels := b.Labels(b.AgentName(role))
	labels[kinds.PartOfLabel], labels[kinds.ComponentLabel] = "argocd-agent", role
	return labels
}

// StandardLabels gives the labels of an object that belongs to the resource named owner.
func StandardLabels(owner, name string) map[string]string {
	return map[string]string{
		kinds.NameLabel: Shorten(name, MaxName), kinds.PartOfLabel: "argocd", kinds.InstanceLabel: Shorten(owner, MaxName),
	}
}

// Labels gives the standard labels of one of the instance's objects.
func (b *Builder) Labels(name string) map[string]string { return StandardLabels(b.ArgoCD.Name, name) }

// ByName gives the selector for the pods of a workload.
func ByName(name string) map[string]string { return map[string]string{kinds.NameLabel: name} }

// OwnedBy gives the controller reference to a resource.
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

// MetaWith is Meta with other labels.
func (b *Builder) MetaWith(name string, labels map[string]string) metav1.ObjectMeta {
	return b.MetaIn(b.Namespace, name, labels)
}

// Meta gives the metadata of an object in the instance's namespace, with its owner and the standard labels.
func (b *Builder) Meta(name string) metav1.ObjectMeta { return b.MetaWith(name, b.Labels(name)) }

// ComponentMeta is Meta with the component label.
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

// TrackedLabel gives only the label by which upstream finds its Secrets and ConfigMaps.
func TrackedLabel() map[string]string { return map[string]string{kinds.TrackedLabel: "argocd"} }
