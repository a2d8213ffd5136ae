package planners

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// upstreamKeepsOfName is how much of an instance's name is always left where upstream shortens an object's name.
const upstreamKeepsOfName = 29

// facts are what the indexes need of an object. They follow from its body alone.
type facts struct {
	terminating bool
	// adopted means that a workload has the annotation argolog/adopted.
	adopted bool
	// otherOwners are the tools that say they manage a workload or argocd-cm.
	otherOwners []kinds.Claim
	// argocd is set on ArgoCD resources. If refused says why, its spec lacks some fields or all.
	argocd  *api.ArgoCD
	refused *record.Problem
	// claim is the instance that an object outside that instance's namespace belongs to.
	claim record.Ref
	// marked means that the claim comes from the annotation argolog/instance, and not from upstream's labels.
	marked bool
	// role is the role that a claimed binding refers to.
	role record.Ref
	// manager is the namespace whose instance a Namespace or NamespaceManagement asks to be managed by.
	manager string
	// instanceNamespaces are the namespaces of all the instances that the object refers to.
	instanceNamespaces []string
}

var noFacts = &facts{}

// outline is the part of any manifest that facts are read from.
type outline struct {
	metav1.ObjectMeta `json:"metadata"`
	Subjects          []rbacv1.Subject `json:"subjects"`
	RoleRef           rbacv1.RoleRef   `json:"roleRef"`
	Spec              struct {
		ManagedBy string `json:"managedBy"`
	} `json:"spec"`
}

func readOutline(object *record.Object) *outline {
	var o outline
	_ = quickjson.Unmarshal(object.Body.JSON(), &o) // only the spec can have another type, and it comes after the metadata
	return &o
}

func readFacts(e, old *entry) *facts {
	kind := kinds.Get(e.ref.Kind)
	switch {
	case kind.Name == kinds.ArgoCD:
		return instanceFacts(e, old)
	case kind.Name == kinds.Namespace:
		return namespaceFacts(readOutline(e.object))
	case kind.Name == kinds.NamespaceManagement:
		o := readOutline(e.object)
		return &facts{terminating: o.DeletionTimestamp != nil, manager: o.Spec.ManagedBy, instanceNamespaces: []string{o.Spec.ManagedBy}}
	case kind.Workload() || (kind.Name == kinds.ConfigMap && e.ref.Name == argocd.SettingsConfigMap):
		if old != nil && old.object != nil && old.object.Body.Hash() == e.object.Body.Hash() {
			return old.facts
		}
		o := readOutline(e.object)
		if adopted, owners := o.Annotations[kinds.AdoptedAnnotation] != "", kinds.Claims(o); adopted || len(owners) > 0 {
			return &facts{adopted: adopted, otherOwners: owners}
		}
	case e.object.Controller == "" && (kind.RBAC() || kind.Name == kinds.NotificationsConfiguration):
		return claimFacts(e.ref, readOutline(e.object))
	}
	return noFacts
}

func instanceFacts(e, old *entry) *facts {
	f := &facts{}
	sameBody := old != nil && old.object != nil && old.object.Body.Hash() == e.object.Body.Hash()
	if sameBody {
		f.argocd, f.refused = new(*old.argocd), old.refused
	} else {
		f.argocd, f.refused = decodeInstance(e.object)
	}
	f.argocd.Name, f.argocd.Namespace, f.argocd.UID = e.ref.Name, e.ref.Namespace, types.UID(e.object.UID)
	f.argocd.Status = status[api.ArgoCDStatus](e)
	f.terminating = f.argocd.DeletionTimestamp != nil
	return f
}

func decodeInstance(object *record.Object) (*api.ArgoCD, *record.Problem) {
	cr := &api.ArgoCD{}
	document, refused := withinLimits(object.Body.JSON())
	if err := kjson.Unmarshal(document, cr); err != nil {
		return &api.ArgoCD{ObjectMeta: readOutline(object).ObjectMeta}, &record.Problem{Severity: record.Blocked, Field: "spec", Message: err.Error()}
	}
	return cr, refused
}

// status decodes an object's recorded status. What does not parse counts as empty.
func status[T any](e *entry) (value T) {
	if e != nil && e.object != nil && len(e.object.Status) > 0 {
		_ = json.Unmarshal(e.object.Status, &value)
	}
	return value
}

func namespaceFacts(o *outline) *facts {
	f := &facts{terminating: o.DeletionTimestamp != nil, manager: o.Labels[kinds.ManagedByLabel]}
	for key, instanceNamespace := range o.Labels {
		if key == kinds.ManagedByLabel || strings.HasSuffix(key, "managed-by-cluster-argocd") {
			f.instanceNamespaces = append(f.instanceNamespaces, instanceNamespace)
		}
	}
	slices.Sort(f.instanceNamespaces)
	return f
}

func claimFacts(ref record.Ref, o *outline) *facts {
	f := &facts{claim: record.Ref{Kind: kinds.ArgoCD}}
	f.claim.Namespace, f.claim.Name, f.marked = strings.Cut(o.Annotations[kinds.InstanceAnnotation], "/")
	if !f.marked {
		f.claim.Namespace, f.claim.Name = upstreamInstanceNamespace(ref, o), o.Labels[kinds.InstanceLabel]
	}
	if f.claim.Namespace == "" || f.claim.Namespace == ref.Namespace {
		return noFacts
	}
	f.instanceNamespaces = []string{f.claim.Namespace}
	f.role = record.Ref{Kind: o.RoleRef.Kind, Name: o.RoleRef.Name}
	if f.role.Kind == kinds.Role {
		f.role.Namespace = ref.Namespace
	}
	return f
}

// upstreamInstanceNamespace gives the namespace of the instance for which upstream made an
// object, or "". Labels alone prove nothing: most instances are called argocd,
// and charts and users set the same labels. So the name has to fit as well.
func upstreamInstanceNamespace(ref record.Ref, o *outline) string {
	instance, instanceNamespace := o.Labels[kinds.InstanceLabel], o.Annotations[kinds.UpstreamSpaceAnnotation]
	if instance == "" || !strings.HasPrefix(o.Labels[kinds.PartOfLabel], "argocd") {
		return ""
	}
	annotated := instanceNamespace != ""
	if ref.Kind != kinds.ClusterRole {
		instanceNamespace = subjectsNamespace(o.Subjects)
	}
	fits := strings.HasPrefix(ref.Name, instance+"-"+instanceNamespace+"-")
	if ref.Namespace != "" {
		namedForInstance := strings.HasPrefix(ref.Name, instance[:min(len(instance), upstreamKeepsOfName)])
		forSourceNamespace := strings.Contains(ref.Name, "_")
		fits = namedForInstance && (annotated || forSourceNamespace)
	}
	if !fits {
		return ""
	}
	return instanceNamespace
}

// subjectsNamespace gives the one namespace whose ServiceAccounts the subjects are, or "".
func subjectsNamespace(subjects []rbacv1.Subject) (namespace string) {
	for _, subject := range subjects {
		namespace = cmp.Or(namespace, subject.Namespace)
		if subject.Kind != rbacv1.ServiceAccountKind || subject.Namespace != namespace {
			return ""
		}
	}
	return namespace
}
