package e2e

import (
	"testing"

	"golang.org/x/crypto/bcrypt"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

// expectation is what a template gives for an object.
type expectation struct{ ref, template, want string }

// Each spec takes the place of the one before, and the last step shows that none leaves a trace.
func TestFields(t *testing.T) {
	h := harness.New(t)
	h.Apply("{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}")
	h.Run()
	h.Install("")
	plain := h.Objects()
	for _, c := range []struct {
		name, spec string
		want       []expectation
	}{
		{"overrides", `
overrides:
  - target: {kind: Deployment, name: argocd-server}
    patch: "spec: {template: {spec: {containers: [{name: argocd-server, workingDir: /tmp}]}}}"
  - target: {kind: Service, name: argocd-repo-server}
    patch: "[{op: add, path: /spec/sessionAffinity, value: ClientIP}]"`, []expectation{
			{harness.Server, pod("containers[*]['name','workingDir']"), "argocd-server /tmp"},
			{"service/argocd-repo-server", "{.spec.sessionAffinity}", "ClientIP"},
		}},
		{"scheduling, where a component wins", `
priorityClassName: high
imagePullSecrets: [{name: everyone}]
nodePlacement: {nodeSelector: {pool: shared}, tolerations: [{key: dedicated, operator: Exists}]}
topologySpreadConstraints: [{maxSkew: 2, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]
repo:
  imagePullSecrets: [{name: repo}]
  nodePlacement: {nodeSelector: {pool: large}}
  affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: host}]}}`, []expectation{
			{harness.Controller, pod("priorityClassName") + " " + pod("imagePullSecrets[*].name") + " " + pod("nodeSelector.pool"),
				"high everyone shared"},
			{harness.Redis, pod("topologySpreadConstraints[*].maxSkew") + " " + pod("tolerations[*].key"), "2 dedicated"},
			{harness.RepoServer, pod("priorityClassName") + " " + pod("imagePullSecrets[*].name") + " " + pod("nodeSelector.pool"),
				"high repo large"},
			{harness.RepoServer, pod("affinity.podAntiAffinity..topologyKey"), "host"},
		}},
		{"pdb and autoscale", `
server: {pdb: {minAvailable: 50%}}
controller: {pdb: {maxUnavailable: 1}}
repo: {autoscale: {enabled: true}}`, []expectation{
			{"poddisruptionbudget/argocd-server", "{.spec.minAvailable} {.spec.selector.matchLabels.*}", "50% argocd-server"},
			{"poddisruptionbudget/argocd-application-controller", "{.spec.maxUnavailable}", "1"},
			{"horizontalpodautoscaler/argocd-repo-server", "{.spec.scaleTargetRef.name}", "argocd-repo-server"},
		}},
		{"ha.replicas", "ha: {enabled: true, replicas: 5}", []expectation{
			{"statefulset/argocd-redis-ha-server", "{.status.readyReplicas}", "5"},
			{"service/argocd-redis-ha-announce-4", "{.spec.selector['statefulset\\.kubernetes\\.io/pod-name']}", "argocd-redis-ha-server-4"},
		}},
		{"server.service and other metadata", `
prometheus: {enabled: true, serviceMonitorLabels: {release: main}}
controller: {serviceAccountAnnotations: {identity: deployer}}
server:
  service:
    {type: LoadBalancer, annotations: {scheme: internal}, labels: {tier: edge},
     loadBalancerClass: example.com/internal, loadBalancerSourceRanges: [10.0.0.0/8]}`, []expectation{
			{"service/argocd-server", "{.metadata.annotations.scheme} {.metadata.labels.tier}", "internal edge"},
			{"service/argocd-server", "{.spec.loadBalancerClass} {.spec.loadBalancerSourceRanges[*]}", "example.com/internal 10.0.0.0/8"},
			{"serviceaccount/argocd-argocd-application-controller", "{.metadata.annotations.identity}", "deployer"},
			{"servicemonitor/argocd-metrics", "{.metadata.labels.release}", "main"},
		}},
		{"another class replaces the Service", "server: {service: {type: LoadBalancer, loadBalancerClass: example.com/other}}", []expectation{
			{"service/argocd-server", "{.spec.loadBalancerClass}", "example.com/other"},
		}},
		{"commitServer", "commitServer: {enabled: true}", []expectation{
			{"deployment/argocd-commit-server", "{.status.readyReplicas}", "1"},
			{"service/argocd-commit-server", "{.spec.ports[0].port}", "8086"},
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			h := h.For(t)
			h.Install(c.spec)
			for _, e := range c.want {
				h.Expect(e.ref, e.template, e.want)
			}
			h.Converged()
		})
	}
	h.Install("")
	h.ExpectObjects(plain)
}

func TestNoOverridesTurnsThemOff(t *testing.T) {
	h := harness.New(t)
	h.Settings = []string{"--no-overrides"}
	h.Run()
	h.Install(`
overrides: [{target: {kind: Deployment}, patch: "spec: {template: {spec: {hostNetwork: true}}}"}]
server: {serviceAccountAnnotations: {identity: admin}}`)
	h.Expect(harness.Server, pod("hostNetwork"), "")
	h.Expect("serviceaccount/argocd-argocd-server", "{.metadata.annotations.identity}", "")
	h.ExpectPart(harness.Instance, harness.Condition("Warnings", "message"), "spec.overrides")
	h.ExpectPart(harness.Instance, harness.Condition("Warnings", "message"), "serviceAccountAnnotations")
}

func TestAutoscalerKeepsItsReplicas(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Install("repo: {autoscale: {enabled: true}}")
	h.Patch(harness.RepoServer, "spec: {replicas: 3}", "scale")
	h.Install("repo: {autoscale: {enabled: true}, env: [{name: A, value: b}]}")
	h.Expect(harness.RepoServer, "{.spec.replicas} "+pod(`containers[0].env[?(@.name=="A")].value`), "3 b")
}

func TestGatewayRoutes(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Install(`
server:
  insecure: true
  httpRoute: {enabled: true, parentRefs: [{name: edge, sectionName: https}], hostnames: [cd.example.com]}
  grpcRoute: {enabled: true, parentRefs: [{name: edge}], hostnames: [grpc.example.com]}`)
	const summary = "{.spec.parentRefs[*].name} {.spec.hostnames[*]} {.spec.rules[*].backendRefs[*].name}"
	h.Expect("httproute/argocd-server", summary, "edge cd.example.com argocd-server")
	h.Expect("grpcroute/argocd-grpc", summary, "edge grpc.example.com argocd-server")

	// The CRDs' defaults are no drift, even with no memory of the write.
	h.Operator.Kill()
	before := len(cluster.Writes(h.Requests()))
	h.Start()
	h.Converged()
	if writes := cluster.Writes(h.Requests())[before:]; len(writes) > 0 {
		t.Errorf("a restart made %v", writes)
	}

	h.Patch("httproute/argocd-server", "spec: {hostnames: [other.example.com]}")
	h.Expect("httproute/argocd-server", "{.spec.hostnames[*]}", "cd.example.com")
	h.Install("")
	h.ExpectGone("httproute/argocd-server", "grpcroute/argocd-grpc")
}

func TestAdminPasswordFollowsItsSecret(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Spec("adminPasswordSecretRef: {name: mine, key: password}")
	h.ExpectPart(harness.Instance, "{.status.conditions[*].message}", "spec.adminPasswordSecretRef")
	for _, password := range []string{"the first", "the second"} {
		h.Apply(secret("mine", "password: "+password))
		h.Eventually(func() error {
			return bcrypt.CompareHashAndPassword([]byte(h.SecretValue("argocd-secret", "admin.password")), []byte(password))
		})
	}
	h.Ready()
}

func TestRemoteRedisFollowsItsSecrets(t *testing.T) {
	h := harness.New(t)
	h.Apply(secret("redis", "user: argo, password: the first"))
	h.Apply(harness.TLSSecret("redis-ca"))
	h.Run()
	h.Install(`
redis:
  remote: redis.example.com:6380
  usernameSecretRef: {name: redis, key: user}
  passwordSecretRef: {name: redis, key: password}
  caSecretRef: {name: redis-ca, key: tls.crt}`)
	h.ExpectGone(harness.Redis)
	h.ExpectPart(harness.Server, pod("containers[0].command"), "--redis-ca-certificate")
	clients := []string{harness.Server, harness.RepoServer, harness.Controller}
	h.Converged()
	rolled(t, h, func() { h.Apply(secret("redis", "user: argo, password: the second")) }, clients...)
	rolled(t, h, func() { h.Apply(harness.TLSSecret("redis-ca")) }, clients...)
	rolled(t, h, func() {
		h.Operator.Kill()
		h.Start()
	})
}
