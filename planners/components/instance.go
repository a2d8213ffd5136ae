package components

import (
	"encoding/json"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// instance is what the components of one rendering have in common.
type instance struct {
	Inputs
	// cr is nil, and spec empty, if the namespace has no ArgoCD.
	cr   *api.ArgoCD
	spec *api.ArgoCDSpec
	// short is the instance's name as it starts the names of its objects.
	short string
	// wide means that the instance has cluster scope.
	wide     bool
	platform platform

	repoTLS, redisTLS servingCertificate
	// params is the data of argocd-cmd-params-cm.
	params map[string]string
	// argoConfig and argoSecret gather the components' keys for argocd-cm and argocd-secret.
	argoConfig, argoSecret sharedKeys

	out Output
}

// sharedKeys are the keys of an object to which several components contribute.
type sharedKeys struct {
	data map[string]string
	record.Rules
}

func newInstance(in Inputs) *instance {
	i := &instance{Inputs: in, cr: in.ArgoCD, spec: &api.ArgoCDSpec{}, wide: ClusterScoped(in.Settings, in.Namespace)}
	if i.cr != nil {
		i.spec, i.short = modernize(&i.cr.Spec), shorten(i.cr.Name, maxPrefix)
	}
	return i
}

// survey reads what several components depend on.
func (i *instance) survey() {
	i.argoConfig.data, i.argoSecret.data = map[string]string{}, map[string]string{}
	i.platform = i.readPlatform()
	i.repoTLS, i.redisTLS = i.repoCertificate(), i.redisCertificate()
	i.params = i.cmdParams()
}

func (i *instance) running() bool { return i.cr != nil && i.cr.DeletionTimestamp == nil }

func (i *instance) wakeAt(t time.Time) {
	if t.After(i.Now) && (i.out.Wake.IsZero() || t.Before(i.out.Wake)) {
		i.out.Wake = t
	}
}

func (i *instance) ref(kind, name string) record.Ref {
	return record.Ref{Kind: kind, Namespace: i.Namespace, Name: name}
}

func (i *instance) owns(obj metav1.Object) bool {
	owner := metav1.GetControllerOfNoCopy(obj)
	return owner != nil && owner.UID == i.cr.UID
}

// get reads an object of a built-in kind. One whose name no object can have is absent.
func get[T kinds.Object](i *instance, ref record.Ref) (obj T, status json.RawMessage, err error) {
	if !validName(ref.Name) {
		return obj, nil, nil
	}
	observed, err := i.Cluster.Get(ref)
	if observed == nil {
		return obj, nil, err
	}
	obj, _ = observed.Object.(T)
	return obj, observed.Status, nil
}

// read decodes an object of any kind, and its status, into a struct of the caller's. It gives nil for one that is absent.
func read[T any](i *instance, ref record.Ref) (*T, error) {
	obj, status, err := get[kinds.Object](i, ref)
	if obj == nil {
		return nil, err
	}
	var value T
	err = json.Unmarshal(kinds.Get(ref.Kind).Encode(obj), &value)
	if err == nil && len(status) > 0 {
		err = json.Unmarshal(fmt.Appendf(nil, `{"status":%s}`, status), &value)
	}
	if err != nil {
		return nil, fmt.Errorf("decode %s: %w", ref, err)
	}
	return &value, nil
}

// secret is a Secret of the instance's namespace. Its object is nil if it is absent or unknown.
type secret struct {
	object  *corev1.Secret
	facts   record.Secret
	unknown bool
}

func (i *instance) secret(name string) secret {
	object, status, err := get[*corev1.Secret](i, i.ref(kinds.Secret, name))
	s := secret{object: object, unknown: err != nil}
	_ = json.Unmarshal(status, &s.facts) // most Secrets have no facts
	return s
}

func (s secret) absent() bool { return s.object == nil && !s.unknown }

// value gives a fingerprint for all but the harmless keys.
func (s secret) value(key string) string {
	if s.object == nil {
		return ""
	}
	return string(s.object.Data[key])
}

func (s secret) annotation(key string) string {
	if s.object == nil {
		return ""
	}
	return s.object.Annotations[key]
}

func validName(name string) bool { return len(validation.IsDNS1123Subdomain(name)) == 0 }

// platform is how the cluster differs from plain Kubernetes.
type platform struct {
	openShift bool
	// dated means OpenShift 4.10 or older, whose restricted policy refuses seccomp profiles on pods.
	dated bool
	// err says why none of this can be told.
	err error
}

func (i *instance) readPlatform() platform {
	served, err := i.Cluster.Serves(kinds.ClusterVersion)
	if !served {
		return platform{err: err}
	}
	version, err := read[struct {
		Status struct{ Desired struct{ Version string } }
	}](i, record.Ref{Kind: kinds.ClusterVersion, Name: "version"})
	p := platform{openShift: true, err: err}
	if version != nil {
		var major, minor int
		_, unreadable := fmt.Sscanf(version.Status.Desired.Version, "%d.%d", &major, &minor)
		p.dated = unreadable == nil && major == 4 && minor <= 10
	}
	return p
}
