//go:build node

package node

import (
	"fmt"
	"strings"
	"testing"
)

// The overrides fit Redis HA on one slow node: no anti-affinity, one HAProxy, and fewer probes and health checks.
const haSpec = `
ha: {enabled: true}
overrides:
  - target: {kind: StatefulSet, name: argocd-redis-ha-server}
    patch: |
      spec:
        template:
          spec:
            affinity: null
            containers:
              - {name: redis, livenessProbe: {periodSeconds: 600}, readinessProbe: {initialDelaySeconds: 5, periodSeconds: 40}}
              - {name: sentinel, livenessProbe: {periodSeconds: 600},
                 readinessProbe: {initialDelaySeconds: 5, exec: null, tcpSocket: {port: 26379}}}
  - target: {kind: Deployment, name: argocd-redis-ha-haproxy}
    patch: |
      spec:
        replicas: 1
        template:
          spec:
            containers:
              - name: haproxy
                livenessProbe: {periodSeconds: 60}
                readinessProbe: {periodSeconds: 10}
                command: [sh, -c]
                args:
                  - |
                    cd /usr/local/etc/haproxy
                    sed 's/inter 1s/inter 15s/; s/timeout check 2s/timeout check 30s/; s/timeout connect 4s/timeout connect 30s/' \
                      haproxy.cfg >patient.cfg
                    exec haproxy -W -db -f patient.cfg
`

func TestRedisHA(t *testing.T) {
	a := install(t, haSpec)
	app := a.deploy("shop")

	master := a.redisMaster()
	t.Logf("the master %s is killed", master)
	a.saveLogs()
	a.Must(a.kubectl("", "delete", "pod", master, "--grace-period=0", "--force").Err())
	app.release("second")

	a.settle()
	if next := a.redisMaster(); next == master {
		t.Errorf("%s is the master again, so there was no failover", master)
	}
	app.release("third")
}

// redisMaster waits until a member is master with two replicas, and gives its pod's name.
func (a *instance) redisMaster() (pod string) {
	a.t.Helper()
	const script = `REDISCLI_AUTH=$(cat /app/config/redis-auth/auth) redis-cli info replication`
	a.retry(func() error {
		var answers string
		for member := range 3 {
			pod = fmt.Sprint("argocd-redis-ha-server-", member)
			result := a.kubectl("", "exec", pod, "--container=redis", "--", "sh", "-c", script)
			if strings.Contains(result.Stdout, "role:master") && strings.Count(result.Stdout, "state=online") == 2 {
				return nil
			}
			answers += result.Stdout + result.Stderr
		}
		return fmt.Errorf("no member is master with two replicas:\n%s", answers)
	})
	return pod
}
