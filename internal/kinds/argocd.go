package kinds

import (
	"path"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// RunsArgoCD reports whether an object is a workload that runs Argo CD, whoever installed it and under whatever name.
func RunsArgoCD(obj metav1.Object) bool {
	var pod *corev1.PodSpec
	switch workload := obj.(type) {
	case *appsv1.Deployment:
		pod = &workload.Spec.Template.Spec
	case *appsv1.StatefulSet:
		pod = &workload.Spec.Template.Spec
	default:
		return false
	}
	labels := obj.GetLabels()
	partOfArgoCD := labels[PartOfLabel] == "argocd"
	if partOfArgoCD && isArgoCDProgram(labels[NameLabel]) {
		return true
	}
	return slices.ContainsFunc(pod.Containers, func(c corev1.Container) bool {
		return startsArgoCD(c) || (partOfArgoCD && isArgoCDImage(c.Image))
	})
}

// startsArgoCD looks at the first word of a container's command or, if the image's entry point runs it, of its arguments.
func startsArgoCD(c corev1.Container) bool {
	line := c.Command
	if len(line) == 0 {
		line = c.Args
	}
	return len(line) > 0 && isArgoCDProgram(path.Base(line[0]))
}

func isArgoCDProgram(name string) bool {
	return name == "argocd-application-controller" || name == "argocd-server" || name == "argocd-repo-server"
}

func isArgoCDImage(image string) bool {
	name, _, _ := strings.Cut(path.Base(image), "@")
	name, _, _ = strings.Cut(name, ":")
	return name == "argocd" || name == "argo-cd"
}

// NeedsArgoCD reports whether one of the finalizers is Argo CD's, which only its controllers remove.
func NeedsArgoCD(finalizers []string) bool {
	return slices.ContainsFunc(finalizers, func(name string) bool { return strings.Contains(name, "finalizer.argocd.argoproj.io") })
}
