package tenancy

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pattern"
	"github.com/argolog/argolog/store/record"
)

func requestsIn(b *build.Builder, namespace string) (requests []*api.NamespaceManagement) {
	for _, name := range b.KnownNames(kinds.NamespaceManagement, namespace) {
		request, err := build.Read[api.NamespaceManagement](b, record.Ref{Kind: kinds.NamespaceManagement, Namespace: namespace, Name: name})
		if err == nil && request != nil && request.Spec.ManagedBy == b.Namespace {
			requests = append(requests, request)
		}
	}
	return requests
}

func takesRequests(b *build.Builder) bool {
	return b.Settings.Env[build.NamespaceManagementVariable] == "true"
}

// admits reports whether the instance agrees to manage a namespace that asks.
func admits(b *build.Builder, namespace string) bool {
	return takesRequests(b) && slices.ContainsFunc(b.Spec.NamespaceManagement, func(entry api.ManagedNamespaces) bool {
		glob, err := pattern.Glob(entry.Name)
		return entry.AllowManagedBy && err == nil && glob.Match(namespace)
	})
}

// AnswerRequest says in a NamespaceManagement's status whether the instance agrees.
func AnswerRequest(b *build.Builder, request *api.NamespaceManagement) {
	condition := metav1.Condition{
		Type: "Reconciled", Status: metav1.ConditionTrue, Reason: "Success", LastTransitionTime: metav1.NewTime(b.Now.Truncate(time.Second)),
	}
	if !admits(b, request.Namespace) {
		condition.Status, condition.Reason = metav1.ConditionFalse, "ErrorOccurred"
		condition.Message = "Namespace " + request.Namespace + " is not permitted for management by ArgoCD instance " +
			b.Namespace + " based on NamespaceManagement rules"
		if !takesRequests(b) {
			condition.Message = "NamespaceManagement is off: the operator's " + build.NamespaceManagementVariable + " is not true"
		}
	}
	meta.SetStatusCondition(&request.Status.Conditions, condition)
	b.SetStatus(kinds.NamespaceManagement, request, request.Status)
}
