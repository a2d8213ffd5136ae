package components

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/pattern"
	"github.com/argolog/argolog/store/record"
)

// visit is how an instance stands to one namespace.
type visit struct {
	name string
	// namespace is nil if it does not exist, or the operator cannot see namespaces.
	namespace *corev1.Namespace
	// requests are the NamespaceManagements there that name the instance.
	requests []*api.NamespaceManagement
	// managed means that the namespace has handed itself to the instance.
	managed bool
	// These say what the namespace is a source of.
	applications, applicationSets, notifications bool
}

func (i *instance) visit(name string) visit {
	v := visit{name: name}
	v.namespace, _, _ = get[*corev1.Namespace](i, record.Ref{Kind: kinds.Namespace, Name: name})
	if !i.running() || v.terminating() {
		return v
	}
	if name != i.Namespace {
		v.requests = i.requestsIn(name)
		v.managed = v.label(kinds.ManagedByLabel) == i.Namespace || (len(v.requests) > 0 && i.admits(name))
	}
	if i.wide && v.namespace != nil && v.label(kinds.ManagedByLabel) == "" && matcher(i.spec.SourceNamespaces)(name) {
		claim := v.label(applicationsLabel)
		v.applications = claim == "" || claim == i.Namespace // the first claim wins
		v.applicationSets = i.runsApplicationSets() && matcher(i.spec.ApplicationSet.SourceNamespaces)(name)
		v.notifications = i.spec.Notifications.Enabled && slices.Contains(i.spec.Notifications.SourceNamespaces, name)
	}
	return v
}

func (v visit) label(key string) string {
	if v.namespace == nil {
		return ""
	}
	return v.namespace.Labels[key]
}

func (v visit) terminating() bool { return v.namespace != nil && v.namespace.DeletionTimestamp != nil }

func (i *instance) requestsIn(namespace string) (requests []*api.NamespaceManagement) {
	names, _ := i.Cluster.List(kinds.NamespaceManagement, namespace) // while they are unknown, nothing is revoked
	for _, name := range names {
		request, _ := read[api.NamespaceManagement](i, record.Ref{Kind: kinds.NamespaceManagement, Namespace: namespace, Name: name})
		if request != nil && request.Spec.ManagedBy == i.Namespace {
			requests = append(requests, request)
		}
	}
	return requests
}

func (i *instance) takesRequests() bool { return i.Settings.Env[namespaceManagementVariable] == "true" }

// admits reports whether the instance agrees to manage a namespace that asks.
func (i *instance) admits(namespace string) bool {
	return i.takesRequests() && slices.ContainsFunc(i.spec.NamespaceManagement, func(entry api.ManagedNamespaces) bool {
		glob, err := pattern.Glob(entry.Name)
		return entry.AllowManagedBy && err == nil && glob.Match(namespace)
	})
}

// managedNamespaces gives the instance's own namespace and all that it manages.
func (i *instance) managedNamespaces() ([]string, error) {
	namespaces := append([]string{i.Namespace}, i.Cluster.Labelled(i.Namespace)...)
	_, err := i.Cluster.Serves(kinds.Namespace)
	if err == nil && i.takesRequests() && len(i.spec.NamespaceManagement) > 0 {
		_, err = i.Cluster.Serves(kinds.NamespaceManagement)
		for _, name := range i.Cluster.Applicants(i.Namespace) {
			if i.admits(name) {
				namespaces = append(namespaces, name)
			}
		}
	}
	slices.Sort(namespaces)
	return slices.Compact(namespaces), err
}

// managed gives the instance the rights to deploy to a namespace that has agreed, and answers the requests from there.
func managed(b *builder, v visit) {
	for _, request := range v.requests {
		b.answer(request)
	}
	if !v.managed {
		return
	}
	if on(b.spec.Controller.Enabled) {
		b.grant(b.controllerIdentity(), v.name, controllerRules())
	}
	if on(b.spec.Server.Enabled) {
		b.grant(b.serverIdentity(), v.name, b.serverRules())
	}
	if instances, _ := b.Cluster.List(kinds.ArgoCD, v.name); len(instances) > 0 { // as upstream does
		if b.redisRoles(v.name); b.spec.SSO != nil && ssoFault(b.spec.SSO) == "" {
			b.grant(b.identity(dexProcess), v.name, dexRules())
		}
	}
}

func (b *builder) answer(request *api.NamespaceManagement) {
	condition := metav1.Condition{
		Type: "Reconciled", Status: metav1.ConditionTrue, Reason: "Success", LastTransitionTime: metav1.NewTime(b.Now.Truncate(time.Second)),
	}
	if !b.admits(request.Namespace) {
		condition.Status, condition.Reason = metav1.ConditionFalse, "ErrorOccurred"
		condition.Message = "Namespace " + request.Namespace + " is not permitted for management by ArgoCD instance " + b.Namespace + " based on NamespaceManagement rules"
		if !b.takesRequests() {
			condition.Message = "NamespaceManagement is off: the operator's " + namespaceManagementVariable + " is not true"
		}
	}
	meta.SetStatusCondition(&request.Status.Conditions, condition)
	b.setStatus(kinds.NamespaceManagement, request, request.Status)
}
