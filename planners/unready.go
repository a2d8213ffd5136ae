package planners

import (
	"fmt"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// whyUnready gives the cause that keeps a workload's pods from being ready, in brackets, or nothing if none is known.
func (p *planner) whyUnready(ref record.Ref) string {
	e := p.entry(ref)
	if e == nil || e.object == nil {
		return ""
	}
	workload := status[record.Workload](e)
	if workload.Failure != "" {
		return " (" + workload.Failure + ")"
	}
	// Of several pods, the cause that sorts first is given, so that the message does not flap.
	var cause string
	for _, pod := range p.entriesOf(kinds.Pod, ref.Namespace) {
		if pod.object == nil {
			continue
		}
		detail := status[record.PodDetail](pod)
		if trouble := podTrouble(detail); detail.Workload == ref && trouble != "" && (cause == "" || trouble < cause) {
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
func podTrouble(pod record.PodDetail) string {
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
