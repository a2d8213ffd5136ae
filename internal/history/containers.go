package history

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

const crashLoop = "CrashLoopBackOff"

// The exit codes of a process that a signal ended: 128 and the signal's number.
const (
	exitKilled     = 137
	exitTerminated = 143
)

// explainRestarts returns a sentence for each container that restarted, or entered a crash loop, between two statuses of a pod.
func explainRestarts(pod string, was, is record.Pod) (sentences []string) {
	for _, now := range is.Containers {
		before := findContainer(was, now.Name)
		subject := fmt.Sprintf("container %s of pod %s", now.Name, pod)
		if now.Name == "" {
			subject = "a container of pod " + pod
		}
		restarted := now.Restarts > before.Restarts
		looping := now.Waiting == crashLoop
		switch {
		case looping && (restarted || before.Waiting != crashLoop):
			sentences = append(sentences, subject+explainCrashLoop(now))
		case restarted:
			sentences = append(sentences, subject+explainRestart(before, now))
		}
	}
	return sentences
}

// findContainer returns the zero Container for one that has never ended.
func findContainer(pod record.Pod, name string) record.Container {
	i := slices.IndexFunc(pod.Containers, func(c record.Container) bool { return c.Name == name })
	if i < 0 {
		return record.Container{}
	}
	return pod.Containers[i]
}

func explainCrashLoop(c record.Container) string {
	loop := fmt.Sprintf(" is in a crash loop (%s) after %s", crashLoop, words.Count(int(c.Restarts), "restart"))
	if c.LastExit == nil {
		return loop + ", and the reason was not recorded"
	}
	return fmt.Sprintf("%s: it last ended (%s)%s", loop, describeExit(c.LastExit), probeSuspicion(c, c.LastExit))
}

func explainRestart(before, now record.Container) string {
	exit := exitBehindRestart(before, now)
	if exit == nil {
		return " was restarted, and the reason was not recorded"
	}
	return fmt.Sprintf(" ended (%s) and was restarted%s", describeExit(exit), probeSuspicion(now, exit))
}

// exitBehindRestart returns the end of the run that was restarted, or nil if no status showed it.
// A kubelet may leave lastState out, or repeat the one of an earlier restart.
func exitBehindRestart(before, now record.Container) *record.Exit {
	repeated := now.LastExit != nil && before.LastExit != nil && *now.LastExit == *before.LastExit
	switch {
	case now.LastExit != nil && !repeated:
		return now.LastExit
	case before.Exit != nil:
		return before.Exit
	case before.Waiting != "": // while a container waits, lastState is the run that has just ended
		return before.LastExit
	}
	return nil
}

// describeExit returns the exit code in place of the runtime's words Completed and Error, which only say whether it is 0.
func describeExit(exit *record.Exit) string {
	if exit.Reason == "" || (exit.Code != record.UnknownCode && (exit.Reason == "Completed" || exit.Reason == "Error")) {
		return fmt.Sprint("exit code ", exit.Code)
	}
	return exit.Reason
}

// probeSuspicion names the liveness probe if the facts fit one: the container has such a probe, ran long
// enough to fail it, and ended as a process does when it is told to stop. A pod's status never proves it.
func probeSuspicion(c record.Container, exit *record.Exit) string {
	if c.LivenessSeconds == nil || exit.Started.IsZero() {
		return ""
	}
	stopped := slices.Contains([]int32{0, exitTerminated, exitKilled}, exit.Code)
	otherReason := exit.Reason != "Completed" && exit.Reason != "Error"
	ranFor := exit.Finished.Sub(exit.Started) + time.Second // the times are in whole seconds
	tooSoon := ranFor < time.Duration(*c.LivenessSeconds)*time.Second
	switch {
	case !stopped || otherReason || tooSoon:
		return ""
	case c.StartupProbe:
		return ", probably because its startup or liveness probe failed"
	}
	return ", probably because its liveness probe failed"
}

// describePod returns a pod's state in a few words, as the STATUS and RESTARTS columns of kubectl do.
func describePod(pod record.Pod, terminating bool) string {
	if terminating {
		return "Terminating"
	}
	detail := cmp.Or(pod.Stuck, pod.Disruption, pod.Phase, "Pending")
	if detail == "Running" && !pod.Ready {
		detail += ", not ready"
	}
	if pod.Restarts == 0 {
		return detail
	}
	detail += ", " + words.Count(int(pod.Restarts), "restart")
	if last := findContainer(pod, pod.Container); last.LastExit != nil {
		detail += ", last " + describeExit(last.LastExit) + probeSuspicion(last, last.LastExit)
	}
	return detail
}
