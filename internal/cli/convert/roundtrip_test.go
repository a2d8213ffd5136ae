package convert_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/cli/preview"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// drawSpec picks, for each field, one of its values or none.
func drawSpec(random *rand.Rand) string {
	some := func(fields ...string) string {
		var picked []string
		for _, choices := range fields {
			values := strings.Split(choices, " | ")
			if i := random.IntN(len(values) + 1); i < len(values) {
				picked = append(picked, values[i])
			}
		}
		return strings.Join(picked, ", ")
	}
	block := func(name, always string, fields ...string) string {
		common := some(
			"resources: {limits: {memory: 1Gi}} | resources: {requests: {cpu: 100m}}", "labels: {team: a}", "annotations: {note: 'yes'}",
			"nodePlacement: {nodeSelector: {pool: own}}", "pdb: {} | pdb: {minAvailable: 50%}", "serviceAccountName: "+strings.ToLower(name),
			"envFrom: [{secretRef: {name: more, optional: true}}]",
			"probes: {startup: {failureThreshold: 9}} | probes: {liveness: {enabled: false}}")
		parts := strings.FieldsFunc(always+"\n"+common+"\n"+some(fields...), func(r rune) bool { return r == '\n' })
		return name + ": {" + strings.Join(parts, ", ") + "}"
	}
	const (
		env     = "env: [{name: GOGC, value: '50'}] | env: [{name: TOKEN, valueFrom: {secretKeyRef: {name: a, key: b}}}]"
		level   = "logLevel: debug | logFormat: json"
		storage = "volumes: [{name: data, emptyDir: {sizeLimit: 1Gi}}], volumeMounts: [{name: data, mountPath: /tmp}]"
		more    = "sidecarContainers: [{name: side, image: 'side:1'}] | initContainers: [{name: first, image: 'first:1', command: [sleep]}]"
		plugin  = "'{kind: ConfigManagementPlugin, metadata: {name: a}, spec: {generate: {command: [sh]}}}'"
	)
	return some(
		"version: v3.1.2 | version: v3.5.0 | image: example.com/argocd, version: v3.3.1", "imagePullPolicy: Always", "revisionHistoryLimit: 2",
		"priorityClassName: high", "nodePlacement: {tolerations: [{key: tools, operator: Exists}]}", "imagePullSecrets: [{name: pull}]",
		"topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}]",
		"resourceTrackingMethod: label | resourceTrackingMethod: annotation+label", "applicationInstanceLabelKey: example.com/app",
		"rbac: {defaultPolicy: ''} | rbac: {policy: 'g, a, role:admin', scopes: '[email]', extraPolicies: {team: 'g, b, role:readonly'}}",
		"disableAdmin: true", "webTerminalEnabled: true", "banner: {content: 'on: off', permanent: true}", "kustomizeBuildOptions: --enable-helm",
		"resourceExclusions: '[{kinds: [Widget]}]'", "resourceHealthChecks: [{group: a.example, kind: B, check: 'return {}'}]",
		"resourceIgnoreDifferences: {all: {jsonPointers: [/spec/replicas]}}", "localUsers: [{name: ci}]", "sourceNamespaces: [team-*]",
		"extraConfig: {ui.cssurl: a.css, timeout.reconciliation.jitter: 5s} | extraConfig: {timeout.reconciliation: 5m} | omitConfig: [url]",
		"cmdParams: {reposerver.parallelism.limit: '3', server.rootpath: /cd} | "+
			"cmdParams: {controller.log.level: warn, controller.resource.health.persist: 'false'}",
		"networkPolicy: {enabled: false}", "prometheus: {enabled: true, serviceMonitorLabels: {team: a}}",
		"overrides: [{target: {kind: Deployment}, patch: '{spec: {template: {spec: {hostAliases: [{ip: 192.0.2.1, hostnames: [a]}]}}}}'}]",
		block("controller", "", env, level, storage, more, "processors: {status: 50}", "parallelismLimit: 3", "appSync: 90s",
			"sharding: {enabled: true, replicas: 3, algorithm: round-robin} | sharding: {dynamicDistribution: true}",
			"extraCommandArgs: [--self-heal-timeout-seconds, '9']"),
		block("server", "host: cd.example.com", env, level, storage, more, "insecure: true",
			"replicas: 3 | autoscale: {enabled: true, targetMemoryUtilizationPercentage: 70}",
			"service: {type: NodePort, nodePorts: {http: 30080}} | service: {name: front, type: LoadBalancer, annotations: {a: b}}",
			"ingress: {enabled: true} | ingress: {enabled: true, extraHosts: [b.example.com], disableDefaultTLS: true, pathType: Prefix}",
			"grpc: {host: grpc.example.com, ingress: {enabled: true}}", "httpRoute: {enabled: true, parentRefs: [{name: public}]}",
			"extensions: [{name: ui, url: 'https://example.com/a.tar'}]",
			"certificate: {enabled: true, issuerRef: {name: public}}")+" | server: {enabled: false}",
		block("repo", "", env, level, storage, more, "replicas: 2", "execTimeout: 200", "mountsatoken: true",
			"verifytls: true", "version: v3.4.1",
			"plugins: [{name: a, config: "+plugin+"}, {name: b, image: 'b:1', env: [{name: A, value: b}]}]")+
			" | repo: {remote: 'repo.example.com:8081'}",
		block("redis", "", "metrics: {enabled: true}", "extraCommandArgs: [--maxmemory, 1gb]")+
			" | ha: {enabled: true, replicas: 5} | redis: {remote: 'cache.example.com:6379'}",
		block("applicationSet", "", env, level, storage, "replicas: 2", "scmProviders: ['https://git.example.com']",
			"webhookServer: {host: hooks.example.com, ingress: {enabled: true}}"),
		block("notifications", "enabled: true", env, level), block("commitServer", "enabled: true", env, level),
		"oidcConfig: '{name: a, issuer: \"https://a.example\", clientID: a}' | sso: {provider: dex, "+
			block("dex", "config: 'connectors: []'", env, "metrics: {enabled: true}")+"}",
	)
}

// render gives the objects that the operator would create, as one manifest.
func render(t *testing.T, reader *manifest.Reader, manifests string, clusterWide bool) string {
	t.Helper()
	objects, err := reader.Read([]string{"-"}, strings.NewReader(manifests), "cd")
	must(t, err)
	var settings record.Settings
	if clusterWide {
		settings.Env = map[string]string{"ARGOCD_CLUSTER_CONFIG_NAMESPACES": "cd"}
	}
	baseline, err := preview.Offline(settings, []string{"monitoring.coreos.com/v1", "gateway.networking.k8s.io/v1", "cert-manager.io/v1"}, nil)
	must(t, err)
	rendering, err := baseline.Render(objects, nil)
	must(t, err)
	if rendering.Incomplete {
		t.Fatalf("%s\ndoes not render: %q", manifests, rendering.Notes)
	}
	return list(t, rendering.Objects)
}

// effectiveSettings describes what Argo CD is told and how its pods run, whichever field, key, variable or flag says so.
func effectiveSettings(t *testing.T, manifests string) map[string]string {
	t.Helper()
	var all struct{ Items []json.RawMessage }
	must(t, json.Unmarshal([]byte(manifests), &all))
	facts := map[string]string{}
	note := func(name string, value any) {
		text, err := json.Marshal(value)
		must(t, err)
		facts[name] = string(text)
	}
	var objects []metav1.Object
	for _, item := range all.Items {
		var head struct {
			Kind     string
			Metadata struct{ Name string }
			Spec     any
		}
		must(t, json.Unmarshal(item, &head))
		kind := kinds.Get(head.Kind)
		object, err := kind.Decode(item)
		must(t, err)
		objects = append(objects, object)
		if kind.Stage == kinds.StageAround || kind.Name == kinds.Service || kind.Name == kinds.NetworkPolicy {
			note(head.Kind+" "+head.Metadata.Name, []any{head.Spec, object.GetAnnotations()})
		}
	}
	instance := effective.Read(objects, argocd.Version{})
	for name, data := range instance.ConfigMaps {
		for key, value := range data {
			if name != argocd.ParamsConfigMap { // its keys count where a process reads them
				facts[name+" "+key] = value
			}
		}
	}
	for _, w := range instance.Workloads {
		name, pod := w.Object.GetName(), w.Pod.DeepCopy()
		note(name+" replicas", w.Replicas)
		if p := w.Process; p != nil {
			ofFlags := map[string]bool{}
			for flag, about := range p.Process.Flags {
				value, _ := p.Value(flag)
				facts[name+" "+flag], ofFlags[about.Variable] = value, true
			}
			for _, variable := range p.Env {
				if !ofFlags[variable.Name] {
					note(name+" "+variable.Name, variable)
				}
			}
			main := &pod.Spec.Containers[0]
			main.Command, main.Args, main.Env = nil, nil, nil
		}
		for _, container := range append(pod.Spec.InitContainers, pod.Spec.Containers...) {
			for _, mount := range container.VolumeMounts {
				for _, volume := range pod.Spec.Volumes {
					if volume.Name == mount.Name {
						note(name+" "+container.Name+" "+mount.MountPath, []any{mount.SubPath, mount.ReadOnly, volume.VolumeSource})
					}
				}
			}
			container.VolumeMounts = nil
			note(name+" "+container.Name, container)
		}
		pod.Spec.InitContainers, pod.Spec.Containers, pod.Spec.Volumes = nil, nil, nil
		note(name+" pod", pod)
	}
	return facts
}

func TestRenderingAConvertedInstanceGivesTheSameSettings(t *testing.T) {
	reader := manifest.NewReader()
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 14))
			spec, clusterWide := drawSpec(random), random.IntN(2) == 0
			resource := "{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {name: demo}, spec: {" + spec + "}}"
			first := render(t, reader, resource, clusterWide)
			result := mustConvert(t, first)
			converted := list(t, result.Objects)
			second := render(t, reader, converted, clusterWide)
			if diff := gocmp.Diff(effectiveSettings(t, first), effectiveSettings(t, second)); diff != "" {
				t.Errorf("%s\nbecomes %s\n(-before +after):\n%s", resource, converted, diff)
			}
		})
	}
}
