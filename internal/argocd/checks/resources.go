package checks

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/argolog/argolog/internal/argocd/policy"
	"github.com/argolog/argolog/internal/text/yamltext"
)

// builtInKinds has every kind of Kubernetes' core group that is stored, and the usual ones of its other groups.
func builtInKinds() map[string]string {
	return map[string]string{
		"": "ComponentStatus ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim Pod PodTemplate " +
			"ReplicationController ResourceQuota Secret Service ServiceAccount",
		"apps": "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet", "batch": "CronJob Job",
		"autoscaling": "HorizontalPodAutoscaler", "policy": "PodDisruptionBudget", "networking.k8s.io": "Ingress IngressClass NetworkPolicy",
		"rbac.authorization.k8s.io": "ClusterRole ClusterRoleBinding Role RoleBinding", "apiextensions.k8s.io": "CustomResourceDefinition",
		"admissionregistration.k8s.io": "MutatingWebhookConfiguration ValidatingWebhookConfiguration",
	}
}

var withVersion = regexp.MustCompile(`(^|/)v\d+((alpha|beta)\d+)?$`)

// whyNoKind says why no resource has a group and a kind. A pattern for either passes.
func whyNoKind(group, kind string) string {
	home, builtIn := "", false
	for candidate, kinds := range builtInKinds() {
		if slices.Contains(strings.Fields(kinds), kind) {
			home, builtIn = candidate, true
		}
	}
	_, ownedByKubernetes := builtInKinds()[group]
	switch {
	case group == "core" || group == "v1":
		return "the core group has no name; leave " + quote(group) + " out"
	case withVersion.MatchString(group):
		return "the group " + quote(group) + " has a version; leave that out"
	case kind == "" || policy.IsPattern(kind):
	case unicode.IsLower(rune(kind[0])) && kind != "postgresql": // Zalando's operator has that one
		return quote(kind) + " is not a kind; write it as in a manifest, such as Deployment"
	case builtIn && ownedByKubernetes && home != group && home == "":
		return kind + " is in the core group; leave the group out"
	case builtIn && ownedByKubernetes && home != group:
		return kind + " is in the group " + home
	case !builtIn && group == "":
		return "the core group has no kind " + quote(kind) + "; give its group"
	}
	return ""
}

func (s site) checkKind(line int, group, kind string) {
	if problem := whyNoKind(group, kind); problem != "" {
		s.reportf(CustomizationEffect, line, "it applies to nothing: %s", problem)
	}
}

// checkResourceFilter checks exclusions or inclusions. Only a group may be a glob there.
func (s site) checkResourceFilter(text string) {
	for _, filter := range yamltext.Items(s.decode(text, &[]struct {
		APIGroups []string `json:"apiGroups"`
		Kinds     []string `json:"kinds"`
		Clusters  []string `json:"clusters"`
	}{})) {
		groups := yamltext.Items(yamltext.Child(filter, "apiGroups"))
		for _, group := range groups {
			s.checkKind(group.Line, textOf(group), "")
		}
		group := "*"
		if len(groups) == 1 && whyNoKind(textOf(groups[0]), "") == "" {
			group = textOf(groups[0])
		}
		for _, item := range yamltext.Items(yamltext.Child(filter, "kinds")) {
			if kind := textOf(item); kind != "*" && policy.IsPattern(kind) {
				s.reportf(CustomizationEffect, item.Line, "it applies to nothing: %s is no kind, and the only pattern for kinds is *", quote(kind))
			} else {
				s.checkKind(item.Line, group, kind)
			}
		}
	}
}

var (
	slashInKey    = regexp.MustCompile(`^(.*/(?:metadata/annotations|metadata/labels|matchLabels|template/spec/nodeSelector)/[^/]+)/([^/]+)$`)
	foreignSyntax = regexp.MustCompile(`/\*(/|$)|\[[\d*]*\]|^/(spec|metadata|status)\.`)
)

// whyNoField says why a JSON pointer finds nothing.
func whyNoField(pointer string) string {
	switch parts := slashInKey.FindStringSubmatch(pointer); {
	case !strings.HasPrefix(pointer, "/"):
		return "write it as in /spec/replicas"
	case foreignSyntax.MatchString(pointer):
		return "write it as in /spec/containers/0/image, or use jqPathExpressions for every item of a list"
	case parts != nil:
		return "write the slash in a key as ~1: " + quote(parts[1]+"~1"+parts[2])
	}
	return ""
}
