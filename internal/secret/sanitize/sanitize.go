// Package sanitize reduces an object to what the log may hold: no Secret value,
// no private key, and none of the server's bookkeeping. It does no I/O.
package sanitize

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/lru"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/application"
	"github.com/argolog/argolog/store/record"
)

// Sanitizer turns objects into records. It replaces Secret values by fingerprints, made with a random key
// that is never stored. So only fingerprints from the same Sanitizer can be compared.
type Sanitizer struct {
	key []byte
	// pairs holds what was found out about the last few certificates and their keys, by checksum. Most are in two Secrets.
	pairs *lru.Cache
}

// New makes a Sanitizer with a new key.
func New() *Sanitizer { return &Sanitizer{key: []byte(rand.Text()), pairs: lru.New(32)} }

// Observe gives the record of an object. It modifies obj, which the caller must not use afterwards.
func (s *Sanitizer) Observe(k *kinds.Kind, obj kinds.Object) *record.Object {
	observed := &record.Object{UID: string(obj.GetUID()), Version: obj.GetResourceVersion()}
	observed.Manager, _ = LastWriter(k, obj)
	if owner := metav1.GetControllerOfNoCopy(obj); owner != nil {
		observed.Controller = string(owner.UID)
	}
	if status := s.takeStatus(k, obj); status != nil {
		observed.Status = quickjson.Marshal(status)
	}
	trimMetadata(k, obj)
	if k.Use == kinds.Audited { // only its spec gives rights
		obj.SetAnnotations(nil)
		obj.SetLabels(nil)
	}
	switch o := obj.(type) {
	case *corev1.Pod:
		o.Spec, o.Annotations, o.Labels = corev1.PodSpec{}, nil, nil
	case *corev1.Namespace:
		o.Spec, o.Annotations = corev1.NamespaceSpec{}, nil
		maps.DeleteFunc(o.Labels, func(key, _ string) bool {
			return !strings.HasPrefix(key, kinds.NamespaceLabelPrefix) && key != kinds.SkipWavesLabel
		})
	}
	Conceal(k, obj)
	observed.Body = record.NewBody(k.Encode(obj))
	return observed
}

// Conceal replaces a Route's private key by its hash. Doing so twice changes nothing.
func Conceal(k *kinds.Kind, obj kinds.Object) {
	const prefix = "sha256:"
	route, ok := obj.(*unstructured.Unstructured)
	if !ok || k.Name != kinds.Route {
		return
	}
	tls := fields.MapAt(route.Object, "spec", "tls")
	if key, _ := tls["key"].(string); key != "" && !strings.HasPrefix(key, prefix) {
		tls["key"] = fmt.Sprintf("%s%x", prefix, sha256.Sum256([]byte(key)))
	}
}

func trimMetadata(k *kinds.Kind, obj kinds.Object) {
	obj.SetUID("")
	obj.SetResourceVersion("")
	obj.SetManagedFields(nil)
	obj.SetDeletionGracePeriodSeconds(nil)
	customResource := k.Use == kinds.Input && !k.Cluster
	if !customResource { // plans read the generation and age of argolog's own resources only
		obj.SetGeneration(0)
		obj.SetCreationTimestamp(metav1.Time{})
	}
	annotations := obj.GetAnnotations()
	maps.DeleteFunc(annotations, func(key, _ string) bool { return !Recorded(k, key) })
	if len(annotations) == 0 {
		annotations = nil
	}
	obj.SetAnnotations(annotations)
}

// RevisionAnnotation is where the Deployment controller counts rollouts.
const RevisionAnnotation = "deployment.kubernetes.io/revision"

// Recorded reports whether an annotation is kept. Those left out hold a copy of the object, which may
// include secrets, or a controller's status. A Secret keeps only the annotations that plans read.
func Recorded(k *kinds.Kind, key string) bool {
	switch key {
	case corev1.LastAppliedConfigAnnotation, "kapp.k14s.io/original", "objectset.rio.cattle.io/applied", RevisionAnnotation,
		"autoscaling.alpha.kubernetes.io/conditions", "autoscaling.alpha.kubernetes.io/current-metrics":
		return false
	}
	if k.Name != kinds.Secret {
		return true
	}
	domain, _, _ := strings.Cut(key, "/")
	switch domain {
	case "argolog", "argocds.argoproj.io", "service.beta.openshift.io", "service.alpha.openshift.io":
		return true
	}
	return key == corev1.ServiceAccountNameKey || key == application.SkipAnnotation
}

// LastWriter names the field manager that set a field last, and says when. The server's times are in
// whole seconds. In a tie the other manager wins over argolog, which knows its own writes anyway.
func LastWriter(k *kinds.Kind, obj kinds.Object) (manager string, unixTime int64) {
	var latest metav1.ManagedFieldsEntry
	for _, entry := range obj.GetManagedFields() {
		byArgolog := entry.Manager == kinds.FieldManager
		bookkeeping := entry.Subresource == "status" || (k.Name == kinds.ArgoCD && byArgolog)
		if entry.Time == nil || bookkeeping {
			continue
		}
		later := latest.Time == nil || latest.Time.Before(entry.Time)
		winsTie := latest.Time.Equal(entry.Time) && !byArgolog
		if later || winsTie {
			latest = entry
		}
	}
	if latest.Time == nil {
		return "", 0
	}
	return latest.Manager, latest.Time.Unix()
}
