package history_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// kubelet reports the status of the server's pod, through the sanitiser. Only the container "probed" has a liveness
// probe, which can have failed 25 seconds after the start.
func (s *scene) kubelet(metadata, status string) {
	manifest := fmt.Sprintf(`{
  metadata: {name: argocd-server-a-1, namespace: cd, uid: one, labels: {pod-template-hash: a},
    ownerReferences: [{kind: ReplicaSet, name: argocd-server-a, controller: true}], %s},
  spec: {containers: [{name: plain}, {name: probed, livenessProbe: {initialDelaySeconds: 5, periodSeconds: 10, failureThreshold: 3}}]},
  status: {phase: Running, conditions: [{type: Ready, status: "True"}], %s}}`, metadata, status)
	kind := kinds.Get(kinds.Pod)
	object := s.Sanitizer.Observe(kind, must(kind.Decode(must(yaml.YAMLToJSON([]byte(manifest))))))
	s.Emit(record.Event{Type: record.Observed, Ref: record.Ref{Kind: kinds.Pod, Namespace: "cd", Name: "argocd-server-a-1"}, Object: object})
}

func ended(reason string, code, seconds int) string {
	return fmt.Sprintf(`{terminated: {reason: %s, exitCode: %d, startedAt: "2026-03-01T14:00:00Z", finishedAt: "2026-03-01T14:00:%02dZ"}}`,
		reason, code, seconds)
}

func TestWhyExplainsWhatAKubeletReports(t *testing.T) {
	t.Parallel()
	const (
		probe      = ", probably because its liveness probe failed"
		unrecorded = " was restarted, and the reason was not recorded"
		backOff    = "state: {waiting: {reason: CrashLoopBackOff}}"
	)
	containers := func(list string) string { return "containerStatuses: [" + list + "]" }
	restarted := func(name string, count int, lastState string) string {
		return containers(fmt.Sprintf("{name: %s, restartCount: %d, lastState: %s}", name, count, lastState))
	}
	for name, c := range map[string]struct{ statuses, want []string }{
		"out of memory": {
			[]string{restarted("probed", 1, ended("OOMKilled", 137, 40))},
			[]string{"container probed ended (OOMKilled) and was restarted"},
		},
		"a liveness probe, with a clean stop and with a kill": {
			[]string{restarted("probed", 1, ended("Completed", 0, 30)), restarted("probed", 2, ended("Error", 137, 59))},
			[]string{"container probed ended (exit code 0) and was restarted" + probe,
				"container probed ended (exit code 137) and was restarted" + probe},
		},
		"too soon for the probe": {
			[]string{restarted("probed", 1, ended("Completed", 0, 3))},
			[]string{"container probed ended (exit code 0) and was restarted"},
		},
		"an error of its own": {
			[]string{restarted("probed", 1, ended("Error", 1, 40))},
			[]string{"container probed ended (exit code 1) and was restarted"},
		},
		"no probe": {
			[]string{restarted("plain", 1, ended("Completed", 0, 40))},
			[]string{"container plain ended (exit code 0) and was restarted"},
		},
		"no lastState": {[]string{restarted("plain", 1, "{}")}, []string{"container plain" + unrecorded}},
		"no lastState, but the exit was seen": {
			[]string{containers("{name: plain, state: " + ended("OOMKilled", 137, 9) + "}"), restarted("plain", 1, "{}")},
			[]string{"container plain ended (OOMKilled) and was restarted"},
		},
		"the lastState of an earlier restart": {
			[]string{restarted("plain", 1, ended("OOMKilled", 137, 9)), restarted("plain", 2, ended("OOMKilled", 137, 9))},
			[]string{"container plain ended (OOMKilled) and was restarted", "container plain" + unrecorded},
		},
		"the lastState of another container": {
			[]string{
				restarted("plain", 1, ended("OOMKilled", 137, 9)),
				containers("{name: plain, restartCount: 1, lastState: " + ended("OOMKilled", 137, 9) + "}, {name: probed, restartCount: 1}"),
			},
			[]string{"container plain ended (OOMKilled) and was restarted", "container probed" + unrecorded},
		},
		"a crash loop": {
			[]string{
				restarted("plain", 1, ended("Error", 2, 1)),
				containers("{name: plain, restartCount: 1, " + backOff + ", lastState: " + ended("Error", 2, 2) + "}"),
				restarted("plain", 2, ended("Error", 2, 2)),
			},
			[]string{
				"container plain ended (exit code 2) and was restarted",
				"container plain is in a crash loop (CrashLoopBackOff) after 1 restart: it last ended (exit code 2)",
				"container plain ended (exit code 2) and was restarted",
			},
		},
		"an eviction": {
			[]string{`reason: Evicted, message: "The node was low on resource: memory. "`},
			[]string{"the cluster removed pod argocd-server-a-1 (Evicted): The node was low on resource: memory"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.apply("cd", "")
			s.kubelet("", "")
			for _, status := range c.statuses {
				s.kubelet("", status)
			}
			var got []string
			for _, change := range slices.Backward(must(s.open().Why(server, 100)).Changes) {
				if change.Pod != "" {
					got = append(got, strings.NewReplacer(" of pod argocd-server-a-1", "", notOurs, "").Replace(change.Summary))
				}
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestATerminatingPodIsNeitherHealthyNorRunning(t *testing.T) {
	t.Parallel()
	const deleted = `deletionTimestamp: "2026-03-01T14:00:00Z"`
	s := newScene(t)
	s.apply("cd", "")
	s.kubelet("", "")
	wantInOrder(t, text(must(s.open().Status("cd", "", history.Point{}, false))), "Pod argocd-server-a-1 Healthy Running")
	since := history.Point{Seq: s.seq() + 1}
	s.kubelet(deleted, "")
	s.kubelet(deleted, "containerStatuses: [{name: plain, state: "+ended("Completed", 0, 9)+"}]")
	wantInOrder(t, text(must(s.open().Status("cd", "", history.Point{}, false))), "Pod argocd-server-a-1 Progressing Terminating")
	wantInOrder(t, listed(s.open(), history.Listing{Filter: history.Filter{Since: since}}), "Terminating", "Terminating")
}
