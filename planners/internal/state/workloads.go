package state

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// Complete reports whether a workload exists, and all its pods are ready and up to date.
func (v *View) Complete(workload record.Ref) bool {
	e := v.entry(workload)
	return e.Exists() && Status[record.Workload](e).Complete()
}

// WhyUnready gives the cause that keeps a workload's pods from being ready, in brackets, or nothing if none is known.
func (v *View) WhyUnready(ref record.Ref) string {
	e := v.entry(ref)
	if !e.Exists() {
		return ""
	}
	workload := Status[record.Workload](e)
	if workload.Failure != "" {
		return " (" + workload.Failure + ")"
	}
	// Of several pods, the cause that sorts first is given, so that the message does not flap.
	var cause string
	for _, e := range v.entriesOf(kinds.Pod, ref.Namespace) {
		pod := Status[record.Pod](e)
		if trouble := podTrouble(pod); pod.Workload == ref && trouble != "" && (cause == "" || trouble < cause) {
			cause = trouble
		}
	}
	switch {
	case cause != "":
		return " (" + cause + ")"
	case ref.Kind == kinds.StatefulSet && !workload.Stale && workload.Total == 0 && workload.Wanted > 0:
		return " (it has no pod; a quota or a policy that refuses one shows in its Events)"
	}
	return ""
}

// podTrouble says why a pod is not ready, or nothing if it may only be starting.
func podTrouble(pod record.Pod) string {
	switch {
	case pod.Ready:
		return ""
	case pod.Stuck == "ErrImagePull" || pod.Stuck == "ImagePullBackOff": // a pod goes back and forth between these
		return "cannot pull the image " + pod.StuckOn
	case pod.StuckOn != "":
		return pod.Stuck + ": " + pod.StuckOn
	case pod.Exit != "" && (pod.Stuck == "" || pod.Stuck == "CrashLoopBackOff"):
		how := pod.Exit
		for _, container := range pod.Containers {
			if container.Name == pod.Container && container.LastExit != nil {
				how = fmt.Sprintf("%s, exit code %d", pod.Exit, container.LastExit.Code)
			}
		}
		return "the container " + pod.Container + " last crashed with " + how
	}
	return pod.Stuck
}

// Workload is a Deployment or StatefulSet with its manifest.
type Workload struct {
	*Entry
	Manifest kinds.Object
}

// Workloads gives those in the instance's namespace that an operator made for it, and those that run another Argo CD.
func (v *View) Workloads() (own, foreign []Workload) {
	for _, kind := range []string{kinds.Deployment, kinds.StatefulSet} {
		for _, e := range v.entriesOf(kind, v.Unit.Namespace) {
			w := Workload{e, v.Decode(e)}
			switch {
			case w.Manifest == nil:
			case kinds.Ours(metav1.GetControllerOfNoCopy(w.Manifest)) || v.OrphanedByNamesake(w.Manifest):
				own = append(own, w)
			case kinds.RunsArgoCD(w.Manifest) && w.Manifest.GetDeletionTimestamp() == nil:
				foreign = append(foreign, w)
			}
		}
	}
	return own, foreign
}

// OrphanedByNamesake reports whether an operator made a workload for an instance of this name, before an orphaning delete or a restore.
func (v *View) OrphanedByNamesake(workload metav1.Object) bool {
	name := v.Instance.Ref.Name
	if workload.GetLabels()[kinds.InstanceLabel] != name {
		return false
	}
	if marks := workload.GetAnnotations(); marks[kinds.ComponentAnnotation] != "" || marks[kinds.AdoptedAnnotation] != "" {
		return true
	}
	// The label is not enough, as "managed-by: argocd" is common. But only upstream names accounts NAME-argocd-COMPONENT.
	for ref := range v.entriesOf(kinds.ServiceAccount, v.Unit.Namespace) {
		rest, named := strings.CutPrefix(ref.Name, name[:min(len(name), upstreamKeepsOfName)])
		if named && strings.Contains(rest, "-argocd-") {
			return true
		}
	}
	return false
}
