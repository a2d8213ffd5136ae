//go:build node

package node

import (
	"fmt"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/node/internal/given"
)

// Only Redis runs, as its pod starts soonest. It gets one more container, with Redis's image.
const troubleSpec = `
server: {enabled: false}
repo: {enabled: false}
controller: {enabled: false}
overrides:
  - target: {kind: Deployment, name: argocd-redis}
    patch: |
      - {op: add, path: /spec/template/spec/terminationGracePeriodSeconds, value: 10}
      - {op: add, path: /spec/template/spec/volumes/-, value: {name: small, emptyDir: {sizeLimit: 1Mi}}}
      - {op: add, path: /spec/template/spec/containers/-, value: {name: %s, volumeMounts: [{name: small, mountPath: /small}], %s}}
      - {op: copy, from: /spec/template/spec/containers/0/image, path: /spec/template/spec/containers/1/image}
`

func TestWhy(t *testing.T) {
	a := prepare(t)
	argolog := filepath.Join(t.TempDir(), "argolog")
	a.Must(cluster.BuildArgolog(t.Context(), argolog, given.OperatorVersion))
	for _, trouble := range []struct{ name, container, podStatus, want string }{
		{
			"hungry", `command: [sh, -c, "sleep 3; exec tail /dev/zero"], resources: {limits: {memory: 32Mi}}`,
			"OOMKilled", `container hungry of pod \S+ .*OOMKilled`,
		},
		{
			"stuck", `command: [sh, -c, "trap exit TERM; sleep 3600 & wait"], ` +
				`livenessProbe: {tcpSocket: {port: 1}, periodSeconds: 1, initialDelaySeconds: 5}`,
			`"restartCount":1`, `container stuck of pod \S+ .*liveness probe failed`,
		},
		{
			"crashing", `command: [sh, -c, "exit 3"]`,
			"CrashLoopBackOff", `container crashing of pod \S+ is in a crash loop .*exit code 3`,
		},
		{
			"filling", `command: [sh, -c, "trap exit TERM; head -c 2000000 /dev/zero >/small/file; sleep 3600 & wait"]`,
			"Evicted", `pod \S+ \(Evicted\).*exceeds the limit`,
		},
	} {
		t.Run(trouble.name, func(t *testing.T) {
			a, want := a.in(t), regexp.MustCompile(".*"+trouble.want+".*")
			a.create(fmt.Sprintf(troubleSpec, trouble.name, trouble.container))
			a.Eventually(func() error {
				var statuses string
				for _, pod := range a.List("pod") {
					if pod.Field("{.spec.containers[1].name}") == trouble.name {
						statuses += pod.Field("{.status}")
					}
				}
				return harness.Contains(statuses, trouble.podStatus)
			})
			a.retry(func() error {
				result := tool(t.Context(), "", argolog, "why", harness.Redis, "--namespace", a.Namespace, "--cluster", "--limit", "50")
				if !want.MatchString(result.Stdout) {
					return fmt.Errorf("no line matches %s:\n%s%s", trouble.want, result.Stdout, result.Stderr)
				}
				t.Log(want.FindString(result.Stdout))
				return nil
			})
		})
	}
}
