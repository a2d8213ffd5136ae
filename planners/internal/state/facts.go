package state

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/store/record"
)

// upstreamKeepsOfName is how much of an instance's name is always left where upstream shortens an object's name.
const upstreamKeepsOfName = 29

// facts are what the indexes need of an object. They follow from its body alone.
type facts struct {
	Terminating bool
	// Spared means that an ArgoCD has been deleted, and that argolog/protect keeps it running. It does not count as terminating.
	Spared bool
	// Adopted means that a workload has the annotation argolog/adopted.
	Adopted bool
	// GitOps means that a workload runs the images of OpenShift GitOps, and that argolog has not written it.
	GitOps bool
	// OtherOwners are the tools that say they manage a workload or argocd-cm.
	OtherOwners []kinds.Claim
	// ArgoCD is set on ArgoCD resources. If Refused says why, its spec lacks some fields or all.
	ArgoCD  *api.ArgoCD
	Refused *record.Problem
	// SecretType is cluster, repository or repo-creds for a Secret that gives Argo CD access to something.
	SecretType string
	// Saved is set on the copy of a rollout's record.
	Saved *api.Rollout
	// member is the instance as the waves see it.
	member *rollout.Member
	// skipsWaves means that a Namespace has the label argolog/skip-waves.
	skipsWaves bool
	// Claim is the instance that an object outside that instance's namespace belongs to.
	Claim record.Ref
	// Marked means that the claim comes from the annotation argolog/instance, and not from upstream's labels.
	Marked bool
	// Role is the role that a claimed binding refers to.
	Role record.Ref
	// manager is the namespace whose instance a Namespace or NamespaceManagement asks to be managed by.
	manager string
	// instanceNamespaces are the namespaces of all the instances that the object refers to.
	instanceNamespaces []string
}

var noFacts = &facts{}

// Outline is the part of any manifest that facts are read from.
type Outline struct {
	metav1.ObjectMeta `json:"metadata"`
	Subjects          []rbacv1.Subject `json:"subjects"`
	RoleRef           rbacv1.RoleRef   `json:"roleRef"`
	Spec              struct {
		ManagedBy         string   `json:"managedBy"`
		RestoreNamespaces []string `json:"restoreNamespaces"`
	} `json:"spec"`
}

func readFacts(e, old *Entry) *facts {
	kind := kinds.Get(e.Ref.Kind)
	switch {
	case kind.Name == kinds.ArgoCD:
		return instanceFacts(e, old)
	case kind.Name == kinds.ConfigMap && strings.HasSuffix(e.Ref.Name, kinds.RolloutSuffix):
		return savedFacts(e)
	case kind.Name == kinds.Secret:
		if labels := OutlineOf(e.Object).Labels; kinds.GivesAccess(labels) {
			return &facts{SecretType: labels[kinds.SecretTypeLabel]}
		}
	case kind.Name == kinds.Namespace:
		return namespaceFacts(OutlineOf(e.Object))
	case kind.Name == kinds.NamespaceManagement:
		o := OutlineOf(e.Object)
		manager := o.Spec.ManagedBy
		return &facts{Terminating: o.DeletionTimestamp != nil, manager: manager, instanceNamespaces: []string{manager}}
	case kind.Workload() || (kind.Name == kinds.ConfigMap && e.Ref.Name == argocd.SettingsConfigMap):
		if old != nil && old.Object != nil && old.Object.Body.Hash() == e.Object.Body.Hash() {
			return old.facts
		}
		o := OutlineOf(e.Object)
		gitOps := kind.Workload() && o.Annotations[kinds.InputsAnnotation] == "" &&
			bytes.Contains(e.Object.Body.JSON(), []byte("/openshift-gitops-1/"))
		if adopted, owners := o.Annotations[kinds.AdoptedAnnotation] != "", kinds.Claims(o); adopted || len(owners) > 0 || gitOps {
			return &facts{Adopted: adopted, OtherOwners: owners, GitOps: gitOps}
		}
	case e.Object.Controller == "" && (kind.RBAC() || kind.Name == kinds.NotificationsConfiguration):
		return claimFacts(e.Ref, OutlineOf(e.Object))
	}
	return noFacts
}

func instanceFacts(e, old *Entry) *facts {
	f := &facts{}
	sameBody := old != nil && old.Object != nil && old.Object.Body.Hash() == e.Object.Body.Hash()
	if sameBody {
		f.ArgoCD, f.Refused, f.Spared = new(*old.ArgoCD), old.Refused, old.Spared
	} else {
		f.ArgoCD, f.Refused = decodeInstance(e.Object)
		// While the garbage collector is at work on its objects, making them again would be a fight.
		collecting := slices.ContainsFunc(f.ArgoCD.Finalizers, func(name string) bool {
			return name == metav1.FinalizerDeleteDependents || name == metav1.FinalizerOrphanDependents
		})
		if f.Spared = f.ArgoCD.DeletionTimestamp != nil && Protected(f.ArgoCD) && !collecting; f.Spared {
			f.ArgoCD.DeletionTimestamp = nil
		}
	}
	f.ArgoCD.Name, f.ArgoCD.Namespace, f.ArgoCD.UID = e.Ref.Name, e.Ref.Namespace, types.UID(e.Object.UID)
	f.ArgoCD.Status = Status[api.ArgoCDStatus](e)
	f.Terminating, f.member = f.ArgoCD.DeletionTimestamp != nil, memberOf(e.Ref, f)
	return f
}

// Protected reports whether the finalizer keeps an instance that someone deletes.
func Protected(cr *api.ArgoCD) bool {
	return cr.Annotations[kinds.ProtectAnnotation] == "true" && slices.Contains(cr.Finalizers, kinds.Finalizer)
}

func decodeInstance(object *record.Object) (*api.ArgoCD, *record.Problem) {
	cr := &api.ArgoCD{}
	document, refused := withinLimits(object.Body.JSON())
	if err := quickjson.Unmarshal(document, cr); err != nil {
		refused = &record.Problem{Severity: record.Blocked, Field: "spec", Message: err.Error()}
		cr = &api.ArgoCD{ObjectMeta: OutlineOf(object).ObjectMeta}
	}
	return cr, refused
}

func namespaceFacts(o *Outline) *facts {
	f := &facts{Terminating: o.DeletionTimestamp != nil, manager: o.Labels[kinds.ManagedByLabel]}
	f.skipsWaves = o.Labels[kinds.SkipWavesLabel] == "true"
	for key, instanceNamespace := range o.Labels {
		if kinds.NamesInstance(key) {
			f.instanceNamespaces = append(f.instanceNamespaces, instanceNamespace)
		}
	}
	slices.Sort(f.instanceNamespaces)
	return f
}

func claimFacts(ref record.Ref, o *Outline) *facts {
	f := &facts{Claim: record.Ref{Kind: kinds.ArgoCD}}
	f.Claim.Namespace, f.Claim.Name, f.Marked = strings.Cut(o.Annotations[kinds.InstanceAnnotation], "/")
	if !f.Marked {
		f.Claim.Namespace, f.Claim.Name = upstreamInstanceNamespace(ref, o), o.Labels[kinds.InstanceLabel]
	}
	if f.Claim.Namespace == "" || f.Claim.Namespace == ref.Namespace {
		return noFacts
	}
	f.instanceNamespaces = []string{f.Claim.Namespace}
	f.Role = kinds.RoleOf(o.RoleRef, ref.Namespace)
	return f
}

// upstreamInstanceNamespace gives the namespace of the instance for which upstream made an
// object, or "". Labels alone prove nothing: most instances are called argocd,
// and charts and users set the same labels. So the name has to fit as well.
func upstreamInstanceNamespace(ref record.Ref, o *Outline) string {
	instance, instanceNamespace := o.Labels[kinds.InstanceLabel], o.Annotations[kinds.UpstreamSpaceAnnotation]
	if instance == "" || !strings.HasPrefix(o.Labels[kinds.PartOfLabel], "argocd") {
		return ""
	}
	annotated := instanceNamespace != ""
	if ref.Kind != kinds.ClusterRole {
		instanceNamespace = SubjectsNamespace(o.Subjects)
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

// SubjectsNamespace gives the one namespace whose ServiceAccounts the subjects are, or "".
func SubjectsNamespace(subjects []rbacv1.Subject) (namespace string) {
	for _, subject := range subjects {
		namespace = cmp.Or(namespace, subject.Namespace)
		if subject.Kind != rbacv1.ServiceAccountKind || subject.Namespace != namespace {
			return ""
		}
	}
	return namespace
}

// OutlineOf reads an object's outline.
func OutlineOf(object *record.Object) *Outline {
	return new(quickjson.Read[Outline](object.Body.JSON()))
}

// Status decodes an object's recorded status. What does not parse counts as empty.
func Status[T any](e *Entry) (value T) {
	if e.Exists() && len(e.Object.Status) > 0 {
		value = quickjson.Read[T](e.Object.Status)
	}
	return value
}
