package rehearse

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/object/quickjson"
)

const deployments = `
- metadata: {name: repo}
  spec:
    selector: {matchLabels: {app: repo}}
    template:
      metadata: {labels: {app: repo, tier: served, azure.workload.identity/use: "true"}}
      spec:
        automountServiceAccountToken: false
        initContainers: [{name: copyutil, image: "argocd:v3.4.7"}]
        containers:
          - {name: plugin, image: "tool:1", volumeMounts: [{name: tools, readOnly: true}]}
          - name: main
            image: argocd:v3.4.7
            args: [/usr/local/bin/argocd-repo-server, --sentinel, "production:26379", "--sentinel=production:26380"]
            env: [{name: REDIS_PASSWORD, value: production}]
            volumeMounts: [{name: tmp}]
        volumes:
          - {name: tmp, persistentVolumeClaim: {claimName: production}}
          - {name: tools, persistentVolumeClaim: {claimName: tools}}
- metadata: {name: server}
  spec:
    selector: {matchLabels: {app: server}}
    template:
      metadata: {labels: {app: server}}
      spec:
        hostNetwork: true
        initContainers: [{name: proxy, restartPolicy: Always}]
        containers: [{name: main, image: "argocd:v3.4.7", command: [argocd-server]}, {name: proxy}]
- metadata: {name: notifications}
  spec: {template: {spec: {containers: [{command: [argocd-notifications, --argocd-repo-server, argocd-repo-server]}]}}}
- metadata: {name: script}
  spec: {template: {spec: {containers: [{command: [sh, -c, argocd-server]}]}}}
`

func liveInstance(t *testing.T) (live instance) {
	t.Helper()
	var all []appsv1.Deployment
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	check(yaml.Unmarshal([]byte(deployments), &all))
	check(yaml.Unmarshal([]byte("[{spec: {selector: {tier: served}}}]"), &live.services))
	check(yaml.Unmarshal([]byte(`[{spec: {podSelector: {matchLabels: {app: repo}}, 
		policyTypes: [Egress], egress: [{ports: [{port: 443}]}]}}]`),
		&live.policies))
	var err error
	live.repo, err = runnerOf(repoProgram, all, "cd")
	check(err)
	live.server, err = runnerOf(serverProgram, all, "cd")
	check(err)
	return live
}

func expect(t *testing.T, value any, has, lacks []string) {
	t.Helper()
	text := string(quickjson.Marshal(value))
	for _, part := range has {
		if !strings.Contains(text, part) {
			t.Errorf("%s is missing from %s", part, text)
		}
	}
	for _, part := range lacks {
		if strings.Contains(text, part) {
			t.Errorf("%s is in %s", part, text)
		}
	}
}

func TestCopiesShareNothingWithProduction(t *testing.T) {
	live := liveInstance(t)
	_, to := (&Request{Version: "v3.5.1"}).images(live)
	expect(t, live.repoPod(to, "redis:8"),
		[]string{`"labels":{"azure.workload.identity/use":"true"}`, `"automountServiceAccountToken":false`, `"claimName":"tools"`,
			"tool:1", "redis:8", "--redis=127.0.0.1:6379"},
		[]string{"production", "v3.4.7"})
	expect(t, live.serverPod(to, "fd00::1"),
		[]string{"argocd:v3.5.1", "--address=127.0.0.1", "--repo-server=[fd00::1]:8081"}, []string{"proxy", "hostNetwork", `"app"`})
}

func TestCopiesReachOnlyWhatTheOriginalsDo(t *testing.T) {
	live := liveInstance(t)
	expect(t, live.policy("run", repoProgram), []string{`["Ingress","Egress"]`, `"egress":[{"ports":[{"port":443}]}]`, serverProgram}, nil)
	expect(t, live.policy("run", serverProgram), []string{`"policyTypes":["Ingress"]`}, []string{`"ingress"`, `"egress"`})
}

func TestVersionsBecomeTags(t *testing.T) {
	for version, want := range map[string]string{"3.5.1": "v3.5.1", "3.5.1-own": "3.5.1-own", "3.0.x": "v3.0.23", "9.9.x": "", "": ""} {
		if got, err := tagOf(version); got != want || (err != nil) != (version == "9.9.x") {
			t.Errorf("%q gives %q and the error %v", version, got, err)
		}
	}
}
