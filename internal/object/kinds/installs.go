package kinds

import (
	"path"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The parts of an Argo CD, as its manifests and its Helm chart name them in the component label.
const (
	ControllerPart     = "application-controller"
	ApplicationSetPart = "applicationset-controller"
	NotificationsPart  = "notifications-controller"
	ServerPart         = "server"
	RepoPart           = "repo-server"
	RedisPart          = "redis"
)

// DrainSeconds is how long an adopted server's old pods run on after its Service has left them, so that proxies can follow.
const DrainSeconds = 20

func parts() []string {
	return []string{
		ControllerPart, ApplicationSetPart, NotificationsPart, ServerPart, RepoPart, RedisPart,
		"dex-server", "commit-server", "redis-secret-init",
	}
}

// mayBindArgoRole reports whether a binding's role is named as Argo CD's installers name theirs. An adoption keeps a role that is in use.
func mayBindArgoRole(obj metav1.Object) bool {
	var role string
	switch binding := obj.(type) {
	case *rbacv1.RoleBinding:
		role = binding.RoleRef.Name
	case *rbacv1.ClusterRoleBinding:
		role = binding.RoleRef.Name
	}
	endsInPart := slices.ContainsFunc(parts(), func(part string) bool { return strings.HasSuffix(role, "-"+part) })
	return endsInPart || strings.Contains(role, "-redis-ha")
}

// PartOf names the part of Argo CD that a workload runs or that a role is for, whoever installed it. It gives nothing for other objects.
func PartOf(obj metav1.Object) string {
	var candidates []string
	if pod := PodOf(obj); pod != nil {
		for _, container := range pod.Spec.Containers {
			if name, isArgoCD := strings.CutPrefix(Program(container), "argocd-"); isArgoCD {
				candidates = append(candidates, name, name+"-controller", name+"-server") // as for argocd-notifications and argocd-dex
			}
		}
	}
	if labels := obj.GetLabels(); labels[PartOfLabel] == "argocd" {
		candidates = append(candidates, labels[ComponentLabel], strings.TrimPrefix(labels[NameLabel], "argocd-"))
	}
	if i := slices.IndexFunc(candidates, func(name string) bool { return slices.Contains(parts(), name) }); i >= 0 {
		return candidates[i]
	}
	return ""
}

// Program gives the first word of a container's command or, if the image's entry point runs it, of its arguments.
func Program(c corev1.Container) string {
	line := c.Command
	if len(line) == 0 {
		line = c.Args
	}
	if len(line) == 0 {
		return ""
	}
	return path.Base(line[0])
}

// PodOf gives the pod template of a Deployment or StatefulSet, and nil for any other object.
func PodOf(obj metav1.Object) *corev1.PodTemplateSpec {
	switch workload := obj.(type) {
	case *appsv1.Deployment:
		return &workload.Spec.Template
	case *appsv1.StatefulSet:
		return &workload.Spec.Template
	}
	return nil
}

// SelectorOf gives the selector of a Deployment or StatefulSet, and nil for any other object.
func SelectorOf(obj metav1.Object) *metav1.LabelSelector {
	switch workload := obj.(type) {
	case *appsv1.Deployment:
		return workload.Spec.Selector
	case *appsv1.StatefulSet:
		return workload.Spec.Selector
	}
	return nil
}

// RedisChartRelease names the Helm release of an object from the redis-ha chart, which Argo CD's chart
// uses for HA and which has none of Argo CD's labels. It gives nothing for other objects.
func RedisChartRelease(obj metav1.Object) string {
	if !strings.HasPrefix(obj.GetLabels()["chart"], "redis-ha-") {
		return ""
	}
	return obj.GetLabels()["release"]
}

// HelmReleaseAnnotation names the Helm release that an object belongs to.
const HelmReleaseAnnotation = "meta.helm.sh/release-name"

// Claim is a mark by which another tool says that it manages an object.
type Claim struct {
	// Owner is like "Helm release argocd".
	Owner string
	// Mark is like "annotation meta.helm.sh/release-name".
	Mark string
}

// Claims lists the marks of Helm, Argo CD and Flux on an object.
func Claims(obj metav1.Object) (claims []Claim) {
	for _, mark := range []struct{ owner, place, key string }{
		{"Helm release", "annotation", HelmReleaseAnnotation},
		{"Argo CD Application", "annotation", "argocd.argoproj.io/tracking-id"},
		{"Argo CD Application", "label", "argocd.argoproj.io/instance"},
		{"Flux HelmRelease", "label", "helm.toolkit.fluxcd.io/name"},
		{"Flux Kustomization", "label", "kustomize.toolkit.fluxcd.io/name"},
	} {
		value := obj.GetLabels()[mark.key]
		if mark.place == "annotation" {
			value = obj.GetAnnotations()[mark.key]
		}
		if name, _, _ := strings.Cut(value, ":"); name != "" {
			claims = append(claims, Claim{Owner: mark.owner + " " + name, Mark: mark.place + " " + mark.key})
		}
	}
	return claims
}
