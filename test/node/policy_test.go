//go:build node

package node

import (
	"fmt"

	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/node/internal/given"
)

const stranger = `
apiVersion: v1
kind: Pod
metadata: {name: stranger}
spec:
  terminationGracePeriodSeconds: 0
  containers: [{name: shell, image: %q, command: [sleep, "3600"]}]
`

// probeNetworkPolicies connects from a pod that is no part of Argo CD. That Argo CD's own pods get through is what the other jobs show.
func probeNetworkPolicies(a *instance) {
	a.needs(given.Enforcer)
	a.Apply(fmt.Sprintf(stranger, a.Get(harness.Redis).Field("{.spec.template.spec.containers[0].image}")))
	a.Expect("pod/stranger", "{.status.phase}", "Running")
	expect := func(service, port, want string) {
		a.t.Helper()
		const script = `if nc -w 5 "$0" "$1" -e true; then echo open; else echo closed; fi`
		a.retry(func() error {
			result := a.kubectl("", "exec", "stranger", "--", "sh", "-c", script, a.Get("service/"+service).Field("{.spec.clusterIP}"), port)
			if result.Stdout != want+"\n" {
				return fmt.Errorf("%s:%s should be %s: %s%s", service, port, want, result.Stdout, result.Stderr)
			}
			return nil
		})
	}
	expect("argocd-server", "443", "open")
	expect("argocd-repo-server", "8084", "open")
	expect("argocd-repo-server", "8081", "closed")
	expect("argocd-redis", "6379", "closed")

	a.t.Log("without its policy the repo server is open, and Redis still is not")
	a.change("networkPolicy: {enabled: false}")
	expect("argocd-repo-server", "8081", "open")
	expect("argocd-redis", "6379", "closed")
	a.change("networkPolicy: null")
	a.Delete("pod/stranger")
}
