package components

import (
	"cmp"
	"crypto/sha1" //nolint:gosec // upstream's names are made with it
	"fmt"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
)

// Names and labels are upstream's, because selectors cannot change and takeover is in place.

const (
	maxName   = 63
	maxPrefix = 37
	// maxStatefulSet leaves room for the revision that is added to the name in a label.
	maxStatefulSet = 52
)

// The names that Argo CD fixes.
const (
	argoConfigMap       = "argocd-cm"
	paramsConfigMap     = "argocd-cmd-params-cm"
	knownHostsConfigMap = "argocd-ssh-known-hosts-cm"
	tlsCertsConfigMap   = "argocd-tls-certs-cm"
	gpgKeysConfigMap    = "argocd-gpg-keys-cm"
	argoSecretName      = "argocd-secret"
	serverTLSSecret     = "argocd-server-tls"         //nolint:gosec // a name
	repoTLSSecret       = "argocd-repo-server-tls"    //nolint:gosec // a name
	redisTLSSecret      = "argocd-operator-redis-tls" //nolint:gosec // a name
)

// shorten keeps a long name unique by ending it in a part of its hash.
func shorten(name string, limit int) string {
	if len(name) <= limit {
		return name
	}
	return fmt.Sprintf("%s-%x", name[:limit-8], sha1.Sum([]byte(name)))[:limit] //nolint:gosec // see the import
}

func (i *instance) name(suffix string) string { return shorten(i.short+"-"+suffix, maxName) }

// wideName is for objects outside the instance's namespace.
func (i *instance) wideName(suffix string) string {
	return i.cr.Name + "-" + i.Namespace + "-" + suffix
}

func (i *instance) domain() string { return cmp.Or(i.spec.ClusterDomain, "cluster.local") }

// address ends the host in a dot, which spares the resolver its search list.
func (i *instance) address(service string, port int) string {
	return service + "." + i.Namespace + ".svc." + i.domain() + ".:" + strconv.Itoa(port)
}

func standardLabels(owner, name string) map[string]string {
	return map[string]string{kinds.NameLabel: shorten(name, maxName), kinds.PartOfLabel: "argocd", kinds.InstanceLabel: shorten(owner, maxName)}
}

func (i *instance) labels(name string) map[string]string { return standardLabels(i.cr.Name, name) }

func byName(name string) map[string]string { return map[string]string{kinds.NameLabel: name} }

func ownedBy(kind string, owner metav1.Object) []metav1.OwnerReference {
	return []metav1.OwnerReference{*metav1.NewControllerRef(owner, kinds.Get(kind).GVK)}
}

// metaIn gives an owner only in the instance's namespace, as Kubernetes allows no other.
func (i *instance) metaIn(namespace, name string, labels map[string]string) metav1.ObjectMeta {
	meta := metav1.ObjectMeta{Name: name, Namespace: namespace, Labels: labels}
	if namespace == i.Namespace {
		meta.OwnerReferences = ownedBy(kinds.ArgoCD, i.cr)
	}
	return meta
}

func (i *instance) metaWith(name string, labels map[string]string) metav1.ObjectMeta {
	return i.metaIn(i.Namespace, name, labels)
}

func (i *instance) meta(name string) metav1.ObjectMeta { return i.metaWith(name, i.labels(name)) }

func (i *instance) componentMeta(name, component string) metav1.ObjectMeta {
	meta := i.meta(name)
	meta.Labels[kinds.ComponentLabel] = component
	return meta
}

// dataMeta is for Secrets and ConfigMaps.
func (i *instance) dataMeta(name string) metav1.ObjectMeta {
	meta := i.meta(name)
	meta.Labels[kinds.TrackedLabel] = "argocd"
	return meta
}

func trackedOnly() map[string]string { return map[string]string{kinds.TrackedLabel: "argocd"} }
