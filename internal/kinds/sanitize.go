package kinds

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/store/record"
)

// Sanitizer turns objects into observations. Its fingerprints of Secret values
// depend on a key that lives only in it, so they compare only with each other.
type Sanitizer struct{ key []byte }

// NewSanitizer makes a Sanitizer with a new key.
func NewSanitizer() *Sanitizer { return &Sanitizer{key: []byte(rand.Text())} }

// Observe reduces obj, which it uses up, to what the log may hold.
func (s *Sanitizer) Observe(k *Kind, obj Object) *record.Object {
	observed := &record.Object{UID: string(obj.GetUID()), Version: obj.GetResourceVersion()}
	observed.Manager, _ = k.LastWriter(obj)
	if owner := metav1.GetControllerOfNoCopy(obj); owner != nil {
		observed.Controller = string(owner.UID)
	}
	if status := takeStatus(k, obj); status != nil {
		observed.Status = marshal(status)
	}
	trimMetadata(k, obj)
	switch o := obj.(type) {
	case *corev1.Secret:
		s.fingerprint(o)
	case *corev1.Pod:
		o.Spec, o.Annotations, o.Labels = corev1.PodSpec{}, nil, nil
	case *corev1.Namespace:
		o.Spec, o.Annotations = corev1.NamespaceSpec{}, nil
		maps.DeleteFunc(o.Labels, func(key, _ string) bool { return !strings.HasPrefix(key, NamespaceLabelPrefix) })
	}
	k.Conceal(obj)
	observed.Body = record.NewBody(k.Encode(obj))
	return observed
}

// Conceal replaces a Route's private key by its hash. Doing so twice changes nothing.
func (k *Kind) Conceal(obj Object) {
	const prefix = "sha256:"
	route, ok := obj.(*unstructured.Unstructured)
	if !ok || k.Name != Route {
		return
	}
	if key, _, _ := unstructured.NestedString(route.Object, "spec", "tls", "key"); key != "" && !strings.HasPrefix(key, prefix) {
		_ = unstructured.SetNestedField(route.Object, fmt.Sprintf("%s%x", prefix, sha256.Sum256([]byte(key))), "spec", "tls", "key")
	}
}

func trimMetadata(k *Kind, obj Object) {
	obj.SetUID("")
	obj.SetResourceVersion("")
	obj.SetManagedFields(nil)
	obj.SetDeletionGracePeriodSeconds(nil)
	if k.Use != Input || k.Cluster {
		obj.SetGeneration(0)
		obj.SetCreationTimestamp(metav1.Time{})
	}
	annotations := obj.GetAnnotations()
	maps.DeleteFunc(annotations, func(key, _ string) bool { return !recorded(k, key) })
	if len(annotations) == 0 {
		annotations = nil
	}
	obj.SetAnnotations(annotations)
}

// recorded reports whether an annotation is kept. Those left out are copies of
// the object, which may hold secrets, or status in disguise.
func recorded(k *Kind, key string) bool {
	switch key {
	case corev1.LastAppliedConfigAnnotation, "kapp.k14s.io/original", "objectset.rio.cattle.io/applied",
		"deployment.kubernetes.io/revision",
		"autoscaling.alpha.kubernetes.io/conditions", "autoscaling.alpha.kubernetes.io/current-metrics":
		return false
	}
	if k.Name != Secret {
		return true
	}
	domain, _, _ := strings.Cut(key, "/")
	switch domain {
	case "argolog", "argocds.argoproj.io", "service.beta.openshift.io", "service.alpha.openshift.io":
		return true
	}
	return key == corev1.ServiceAccountNameKey
}

// LastWriter names who set a field last, and when. The server's times are in whole
// seconds; a tie goes to the other party, since argolog knows its own writes.
func (k *Kind) LastWriter(obj Object) (manager string, unixTime int64) {
	var latest metav1.ManagedFieldsEntry
	for _, entry := range obj.GetManagedFields() {
		if entry.Time == nil || entry.Subresource == "status" || (k.Name == ArgoCD && entry.Manager == FieldManager) {
			continue
		}
		if latest.Time == nil || latest.Time.Before(entry.Time) || (latest.Time.Equal(entry.Time) && entry.Manager != FieldManager) {
			latest = entry
		}
	}
	if latest.Time == nil {
		return "", 0
	}
	return latest.Manager, latest.Time.Unix()
}
