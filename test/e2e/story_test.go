package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

var keepStory = flag.String("keep-story", "", "copy the log of TestOneDay to this new folder")

// TestOneDay tells the story of docs/troubleshoot/debugging.md, and holds the commands to that page's transcripts.
func TestOneDay(t *testing.T) {
	h := harness.New(t).In("cd")
	h.Apply("{apiVersion: v1, kind: Namespace, metadata: {name: cd}}")
	h.Operator.Env = append(h.Operator.Env, "WATCH_NAMESPACE=cd")
	h.Apply(harness.TLSSecret("argocd-repo-server-tls"))
	h.Run()
	settle := func() { h.Ready(); h.Quiet(300 * time.Millisecond) }

	t.Log("an instance is installed, and its certificate rotates")
	h.Spec("server: {replicas: 2}")
	settle()
	rolled(t, h, func() { h.Apply(harness.TLSSecret("argocd-repo-server-tls")) }, harness.RepoServer, harness.Server, harness.Controller)
	settle()

	t.Log("someone edits by hand")
	h.Patch(harness.Server, "spec: {replicas: 5}")
	h.Expect(harness.Server, "{.spec.replicas}", "2")
	settle()

	t.Log("Redis runs out of memory, and someone restarts it")
	h.Patch("pod/"+podOf(h, "argocd-redis"), `[{op: add, path: /status/containerStatuses/0/restartCount, value: 1},
		{op: add, path: /status/containerStatuses/0/lastState, value: {terminated: {reason: OOMKilled, exitCode: 137}}}]`, "status")
	h.Eventually(func() error { return harness.Contains(h.Argolog("", "why", harness.Redis).Stdout, "OOMKilled") })
	h.Patch(harness.Redis, "spec: {template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: '2026-03-01T14:05:00Z'}}}}")
	h.Expect(harness.Redis, "{.status.observedGeneration} {.status.updatedReplicas} {.status.replicas}", "2 1 1")
	settle()

	t.Log("the spec changes, and is rolled back")
	h.Spec("{server: {replicas: 2}, repo: {env: [{name: GIT_TOKEN, value: hunter2}]}}")
	settle()
	replace(t, h, h.Argolog("", "history", "argocd", "-n", "cd", "--generation", "1", "-o", "yaml"))
	h.Expect(harness.Instance, "{.metadata.generation} {.spec.repo}", "3 ")
	settle()

	t.Log("the instance is paused, and a change waits")
	h.Patch(harness.Instance, "metadata: {annotations: {argolog/paused: 'true'}}")
	h.Patch(harness.Instance, "spec: {server: {replicas: 3}}")
	h.Expect(harness.Instance, condition("Held"), "True Paused")
	h.Quiet(300 * time.Millisecond)

	checkGuide(t, h)
	h.Operator.Stop()
	checkGuide(t, h)
	if *keepStory != "" {
		keep(h, *keepStory)
	}
	h.Start()
	h.Patch(harness.Instance, "metadata: {annotations: {argolog/paused: null}}")
	h.Expect(harness.Server, "{.spec.replicas}", "3")
}

func podOf(h *harness.Test, workload string) string {
	pods, err := h.Cluster.In(h.Namespace).List(context.Background(), "pods", "app.kubernetes.io/name="+workload)
	h.Must(err)
	return pods[0].GetName()
}

// replace does what kubectl replace -f - does with a command's output.
func replace(t *testing.T, h *harness.Test, manifest cluster.Result) {
	h.Must(manifest.Err())
	objects, err := cluster.Parse(manifest.Stdout)
	h.Must(err)
	objects[0].SetResourceVersion(h.Get(harness.Instance).GetResourceVersion())
	resource := schema.GroupVersionResource{Group: "argoproj.io", Version: "v1beta1", Resource: "argocds"}
	_, err = h.Cluster.Dynamic.Resource(resource).Namespace(h.Namespace).Update(t.Context(),
		objects[0].Unstructured, metav1.UpdateOptions{FieldManager: "kubectl-replace"})
	h.Must(err)
}

func keep(h *harness.Test, folder string) {
	files, err := filepath.Glob(filepath.Join(h.Operator.DataDir, "*.db"))
	h.Must(errors.Join(err, os.Mkdir(folder, 0o700)))
	for _, file := range files {
		data, err := os.ReadFile(file)
		h.Must(errors.Join(err, os.WriteFile(filepath.Join(folder, filepath.Base(file)), data, 0o600)))
	}
}

// checkGuide runs each command that follows a prompt in the guide, and compares its output with what stands under it.
func checkGuide(t *testing.T, h *harness.Test) {
	guide, err := os.ReadFile(filepath.Join("..", "..", "docs", "troubleshoot", "debugging.md"))
	h.Must(err)
	transcripts := regexp.MustCompile("(?m)^\\$ argolog (.*)\n((?:(?:[^$`\n].*)?\n)*)").FindAllStringSubmatch(string(guide), -1)
	if len(transcripts) == 0 {
		t.Fatal("the guide has no transcript")
	}
	names := regexp.MustCompile(`argocd-redis-\w{6,}-\w{5}`)
	folder := t.TempDir() + "/"
	here := strings.NewReplacer("--out ", "--out "+folder, "--data-dir ", "--data-dir "+folder)
	for _, transcript := range transcripts {
		result := h.Argolog("", strings.Fields(here.Replace(names.ReplaceAllString(transcript[1], podOf(h, "argocd-redis"))))...)
		got := strings.ReplaceAll(result.Stdout+result.Stderr, folder, "")
		if strings.Contains(got, "hunter2") || !transcriptPattern(transcript[2]).MatchString(steady(got)) {
			t.Errorf("the guide says:\n%s\nbut the output is:\n%s", transcript[0], got)
		}
	}
}

// transcriptPattern matches a transcript, in which a line that is only … stands for any lines.
func transcriptPattern(transcript string) *regexp.Regexp {
	return regexp.MustCompile(fmt.Sprintf(`^%s$`, strings.ReplaceAll(regexp.QuoteMeta(steady(transcript)), "…\n", `(?:.*\n)*`)))
}

// steady takes out what differs from run to run: times, durations, counts, sequence numbers, pods' names and alignment.
func steady(text string) string {
	varying := regexp.MustCompile(`(?m)^ *\d+  |\d{4}-\d\d-\d\d \d\d:\d\d:\d\d|[\d.]+ m?s\b|\b(event|plan|outcome|entry) \d+|` +
		`\d+ (entries|events|plans|objects|creates|changes)|back \d+ \w+|\bv3\.\d+\.\d+|-\w{6,10}-[^aeiou\W]{5}\b`)
	var lines strings.Builder
	for line := range strings.Lines(varying.ReplaceAllString(text, "N")) {
		lines.WriteString(strings.Join(strings.Fields(line), " ") + "\n")
	}
	return lines.String()
}
