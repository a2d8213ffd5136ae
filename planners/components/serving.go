package components

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store/record"
)

// The annotations of OpenShift's service CA.
const (
	servingCertAnnotation = "service.beta.openshift.io/serving-cert-secret-name"
	originAnnotation      = "service.beta.openshift.io/originating-service-name"
)

// servingCertificate is a certificate that the user or the cluster gives to a component.
type servingCertificate struct {
	used    bool
	trigger record.Trigger
}

// checksum gives the Secret's, or the one in the status if it cannot be read.
func (s secret) checksum(stored string) string {
	if s.unknown {
		return stored
	}
	return s.facts.Checksum
}

func (i *instance) certificateIn(s secret, name, triggerName string, used bool) servingCertificate {
	c := servingCertificate{used: used, trigger: trigger(triggerName, "", i.ref(kinds.Secret, name))}
	if c.trigger.Unknown = s.unknown; used {
		c.trigger.Hash = cmp.Or(s.facts.Checksum, s.facts.Bundles[corev1.TLSCertKey])
	}
	return c
}

func (i *instance) repoCertificate() servingCertificate {
	s := i.secret(repoTLSSecret)
	i.out.Status.RepoTLSChecksum = s.checksum(i.cr.Status.RepoTLSChecksum)
	return i.certificateIn(s, repoTLSSecret, "repo-tls", true)
}

// redisCertificate turns TLS on only for a Secret that is meant for the instance: by its annotation, or by its owner.
func (i *instance) redisCertificate() servingCertificate {
	s := i.secret(redisTLSSecret)
	i.out.Status.RedisTLSChecksum = s.checksum(i.cr.Status.RedisTLSChecksum)
	used := s.unknown && i.cr.Status.RedisTLSChecksum != ""
	if s.object != nil {
		_, annotated := s.object.Annotations[kinds.UpstreamNameAnnotation]
		used = (annotated && len(s.object.OwnerReferences) == 0) ||
			s.ownedByService(i.name("redis"), i.name("redis-ha-haproxy"), i.name("repo-server"))
	}
	return i.certificateIn(s, redisTLSSecret, "redis-tls", used)
}

func (s secret) ownedByService(names ...string) bool {
	return slices.ContainsFunc(s.object.OwnerReferences, func(owner metav1.OwnerReference) bool {
		return owner.Kind == kinds.Service && slices.Contains(names, owner.Name)
	})
}

// supplied reports whether a Service's certificate exists, and is not the service CA's.
func (i *instance) supplied(service, secretName string) bool {
	s := i.secret(secretName)
	if s.unknown { // the Service tells what was found last time
		live, _, _ := get[*corev1.Service](i, i.ref(kinds.Service, service))
		return live != nil && live.Annotations[servingCertAnnotation] == ""
	}
	return s.object != nil && (s.annotation(originAnnotation) != service || !s.ownedByService(service))
}

// askForCertificate has OpenShift's service CA issue a certificate, unless the user has supplied one.
func (b *builder) askForCertificate(service *corev1.Service, secretName string) {
	openShift, err := b.Cluster.Serves(kinds.Route)
	if err != nil {
		live, _, _ := get[*corev1.Service](b.instance, b.ref(kinds.Service, service.Name))
		openShift = live != nil && live.Annotations[servingCertAnnotation] != ""
	}
	if openShift && !b.supplied(service.Name, secretName) {
		metav1.SetMetaDataAnnotation(&service.ObjectMeta, servingCertAnnotation, secretName)
	}
}

// autoTLS follows the value of field.autotls.
func (b *builder) autoTLS(service *corev1.Service, secretName, field, provider string) {
	if field += ".autotls"; b.oneOf(field, provider, "openshift") != "" && b.served(kinds.Route, field) {
		b.askForCertificate(service, secretName)
	}
}
