package kinds

import (
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// RunsArgoCD reports whether an object is a workload that runs Argo CD, whoever installed it and under whatever name.
func RunsArgoCD(obj metav1.Object) bool {
	pod := PodOf(obj)
	if pod == nil {
		return false
	}
	labels := obj.GetLabels()
	partOfArgoCD := labels[PartOfLabel] == "argocd"
	namesProgram := isArgoCDProgram(labels[NameLabel]) || isArgoCDProgram("argocd-"+labels[ComponentLabel])
	if partOfArgoCD && namesProgram {
		return true
	}
	return slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool {
		return isArgoCDProgram(Program(c)) || (partOfArgoCD && isArgoCDImage(c.Image))
	})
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
