package components_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/http/httpproxy"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
)

// rendered is what a scene comes to.
type rendered struct {
	components.Output
	t *testing.T
}

func render(t *testing.T, scene string, args ...any) rendered {
	t.Helper()
	return rendered{components.Render(parseScene(t, fmt.Sprintf(scene, args...)).inputs()), t}
}

// json gives an object's manifest and rules, or nothing.
func (r rendered) json(kind, name string) string {
	for _, c := range r.Components {
		for _, o := range c.Objects {
			if o.Kind == kind && o.Manifest.GetName() == name {
				return fmt.Sprintf("%s %+v", kinds.Get(kind).Encode(o.Manifest), o.Rules)
			}
		}
	}
	return ""
}

// main gives the first container of a workload.
func (r rendered) main(name string) corev1.Container {
	r.t.Helper()
	for _, c := range r.Components {
		for _, o := range c.Objects {
			if o.Manifest.GetName() != name {
				continue
			}
			switch workload := o.Manifest.(type) {
			case *appsv1.Deployment:
				return workload.Spec.Template.Spec.Containers[0]
			case *appsv1.StatefulSet:
				return workload.Spec.Template.Spec.Containers[0]
			}
		}
	}
	r.t.Fatalf("there is no workload %s", name)
	return corev1.Container{}
}

// variable gives the value of a workload's variable, or the key that it comes from, or nothing.
func (r rendered) variable(workload, name string) (value string) {
	for _, v := range r.main(workload).Env {
		switch {
		case v.Name != name:
		case v.ValueFrom == nil:
			value = v.Value
		case v.ValueFrom.SecretKeyRef != nil:
			value = v.ValueFrom.SecretKeyRef.Name + "/" + v.ValueFrom.SecretKeyRef.Key
		default:
			value = v.ValueFrom.ConfigMapKeyRef.Name + "/" + v.ValueFrom.ConfigMapKeyRef.Key
		}
	}
	return value
}

func (r rendered) mounts(workload, path string) bool {
	return slices.ContainsFunc(r.main(workload).VolumeMounts, func(m corev1.VolumeMount) bool { return m.MountPath == path })
}

func (r rendered) problems() (text string) {
	for _, c := range r.Components {
		for _, problem := range c.Problems {
			text += problem.String() + "\n"
		}
	}
	return text
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func expectText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from %s", part, text)
		}
	}
}

const (
	controller    = "demo-application-controller"
	server        = "demo-server"
	repo          = "demo-repo-server"
	sets          = "demo-applicationset-controller"
	notifications = "demo-notifications-controller"
	dex           = "demo-dex-server"

	allProcesses = "applicationSet: {}, notifications: {enabled: true}, commitServer: {enabled: true}, " +
		"sso: {provider: dex, dex: {config: 'connectors: []'}}"
)

func TestEachVersionGetsWhatItNeeds(t *testing.T) {
	for _, minor := range argocd.Minors() {
		t.Run(minor.MinorName(), func(t *testing.T) {
			r := render(t, "spec: {version: %s.1, server: {host: cd.example.com, enableRolloutsUI: true}, %s}", minor, allProcesses)
			expect(t, "the status", r.Status.Version, minor.String()+".1")
			expect(t, "the problems", r.problems(), "")
			for _, client := range []string{controller, server, repo} {
				expect(t, "whether "+client+" has REDIS_PASSWORD", r.variable(client, "REDIS_PASSWORD") != "", minor.Minor < 3)
			}
			for _, workload := range []string{controller, server, repo, sets, notifications} {
				expect(t, "whether "+workload+" mounts the client certificates", r.mounts(workload, "/app/config/reposerver/mtls"), minor.Minor >= 5)
			}
			expect(t, "whether the extension is for React 19", strings.Contains(r.json(kinds.Deployment, server), "/v0.4.0/"), minor.Minor >= 5)
			expect(t, "whether the server may update finalizers",
				strings.Contains(r.json(kinds.Role, "demo-argocd-server"), "*/finalizers"), minor.Minor >= 6)
		})
	}
}

func TestEveryParameterReachesItsProcess(t *testing.T) {
	workloads := map[string]string{
		argocd.Controller: controller, argocd.Server: server, argocd.RepoServer: repo, argocd.Dex: dex,
		argocd.ApplicationSet: sets, argocd.Notifications: notifications, argocd.CommitServer: "demo-commit-server",
	}
	for _, minor := range argocd.Minors() {
		s := parseScene(t, fmt.Sprintf("spec: {version: %s.0, cmdParams: {}, %s}", minor, allProcesses))
		processes := argocd.Nearest(minor).Processes
		for _, process := range processes {
			for key := range process.Params {
				s.Spec.CmdParams[key] = "1"
			}
			for key := range process.Mounts[argocd.ParamsConfigMap].Files {
				s.Spec.CmdParams[key] = "true"
			}
		}
		r := rendered{components.Render(s.inputs()), t}
		for name, process := range processes {
			for _, variable := range process.Params {
				expectText(t, r.variable(workloads[name], variable), argocd.ParamsConfigMap+"/")
			}
			if at := process.Mounts[argocd.ParamsConfigMap].Path; at != "" && !r.mounts(workloads[name], at) {
				t.Errorf("%s of %s does not mount %s", name, minor, at)
			}
		}
	}
}

func TestTheVersionIsFoundOrAskedFor(t *testing.T) {
	const oldDefault = "sha256:a8532a23ed5f6e65afaf2a082b65fc74614549e54774f6b25fe3c993faa7bea3"
	for _, c := range []struct{ spec, image, version, problem string }{
		{"", "quay.io/argoproj/argocd:v3.4.15", "v3.4.15", ""},
		{"image: example.com/argocd, version: 3.1.8-debian-12-r0", "example.com/argocd:3.1.8-debian-12-r0", "v3.1.8", ""},
		{"version: '" + oldDefault + "'", "quay.io/argoproj/argocd@" + oldDefault, "v3.2.1", ""},
		{"version: 'v3.5.1@sha256:00'", "quay.io/argoproj/argocd:v3.5.1@sha256:00", "v3.5.1", ""},
		{"image: 'example.com/argocd:old'", "example.com/argocd:v3.4.15", "v3.4.15", "does not choose what runs"},
		{"version: latest", "quay.io/argoproj/argocd:latest", "", "state the version in spec.argoCDVersion"},
		{"version: v1.18.0, argoCDVersion: '3.1'", "quay.io/argoproj/argocd:v1.18.0", "v3.1", ""},
		{"version: v3.5.1, argoCDVersion: v3.4.2", "quay.io/argoproj/argocd:v3.5.1", "v3.4.2", "the image is tagged v3.5.1"},
		{"argoCDVersion: new", "quay.io/argoproj/argocd:v3.4.15", "v3.4.15", `"new" is not a version`},
		{"version: v2.14.4", "quay.io/argoproj/argocd:v2.14.4", "v2.14.4",
			"outside the supported versions, 3.0 to 3.6, so the pods are set up for 3.0"},
		{"version: v4.0.0", "quay.io/argoproj/argocd:v4.0.0", "v4.0.0", "set up for 3.6"},
		{"cmdParams: {server.webhook.refresh.workers: '4'}", "quay.io/argoproj/argocd:v3.4.15", "v3.4.15", "Argo CD 3.4"},
	} {
		r := render(t, "spec: {%s}", c.spec)
		expect(t, c.spec+": the image", r.main(server).Image, c.image)
		expect(t, c.spec+": the version", r.Status.Version, c.version)
		expect(t, c.spec+": whether there is a problem", r.problems() != "", c.problem != "")
		expectText(t, r.problems(), c.problem)
	}
}

func TestRedisPasswordsReachOldAndUnknownVersions(t *testing.T) {
	expect(t, "an unknown version's password", render(t, "spec: {version: latest}").variable(server, "REDIS_PASSWORD"),
		"demo-redis-initial-password/admin.password")

	mixed := render(t, "spec: {repo: {version: v3.2.0}}")
	expect(t, "whether an older repo server has it", mixed.variable(repo, "REDIS_PASSWORD") != "", true)
	expect(t, "the server's", mixed.variable(server, "REDIS_PASSWORD"), "")

	remote := render(t, "spec: {version: v3.0.0, redis: {remote: 'redis:6379', passwordSecretRef: {name: r, key: p}}}")
	expect(t, "the remote password", remote.variable(controller, "REDIS_PASSWORD"), "demo-redis-credentials/auth")
	expect(t, "the remote user", remote.variable(controller, "REDIS_USERNAME"), "demo-redis-credentials/auth_username")
}

func TestCallsInsideTheClusterBypassTheProxy(t *testing.T) {
	for _, scene := range []string{
		"{settings: {env: {HTTPS_PROXY: 'http://proxy', NO_PROXY: '.cluster.local,.svc'}}, spec: {%s}}",
		"{settings: {env: {https_proxy: 'http://proxy'}}, spec: {clusterDomain: corp.example, %s}}",
	} {
		r := render(t, scene, allProcesses)
		for _, workload := range []string{controller, server, sets, notifications} {
			command := r.main(workload).Command
			address := command[slices.IndexFunc(command, func(word string) bool { return strings.HasSuffix(word, ":8081") })]
			proxyFor := (&httpproxy.Config{HTTPSProxy: "http://proxy", NoProxy: r.variable(workload, "NO_PROXY")}).ProxyFunc()
			for host, proxied := range map[string]bool{address: false, "kubernetes.default.svc": false, "git.example.com": true} {
				proxy, err := proxyFor(&url.URL{Scheme: "https", Host: host})
				must(t, err)
				expect(t, "whether "+workload+" uses the proxy for "+host, proxy != nil, proxied)
			}
		}
	}
	r := render(t, "spec: {repo: {env: [{name: HTTP_PROXY, value: p}, {name: no_proxy, valueFrom: {configMapKeyRef: {name: c, key: k}}}]}}")
	expect(t, "the user's list", r.variable(repo, "GIVEN_no_proxy"), "c/k")
	expectText(t, r.variable(repo, "no_proxy"), "$(GIVEN_no_proxy),.svc,")
	expect(t, "NO_PROXY without a proxy", r.variable(server, "NO_PROXY"), "")
}

func TestStrictChecksComeWithTheirCertificates(t *testing.T) {
	for _, spec := range []string{"repo: {verifytls: true}", "cmdParams: {applicationsetcontroller.repo.server.strict.tls: 'true'}"} {
		expectText(t, render(t, "spec: {%s, %s}", spec, allProcesses).json(kinds.Deployment, sets), "/app/config/reposerver/tls", "Name:repo-tls")
	}
	r := render(t, "spec: {repo: {verifytls: true}, %s}", allProcesses)
	expectText(t, r.json(kinds.Deployment, sets), "--repo-server-strict-tls")
	expectText(t, r.json(kinds.Deployment, notifications), "--argocd-repo-server-strict-tls", "Name:repo-tls")

	for _, spec := range []string{"cmdParams: {server.dex.server.strict.tls: 'true'}",
		"server: {extraCommandArgs: [--dex-server-strict-tls]}"} {
		r := render(t, "spec: {%s, %s}", spec, allProcesses)
		expectText(t, r.json(kinds.Deployment, server), "/app/config/dex/tls", "Name:dex-tls")
		expectText(t, r.json(kinds.Deployment, dex), `"/tls"`, "Name:dex-tls")
		expectText(t, r.problems(), "needs the Secret argocd-dex-server-tls")
	}
}

func TestTimeoutsReachTheProcessesThatReadThem(t *testing.T) {
	r := render(t, "spec: {controller: {appSync: 2m}, extraConfig: {timeout.hard.reconciliation: 1h, timeout.reconciliation.jitter: 9s}}")
	expect(t, "the repo server's period", r.variable(repo, "ARGOCD_RECONCILIATION_TIMEOUT"), "120s")
	expect(t, "the hard period", r.variable(controller, "ARGOCD_HARD_RECONCILIATION_TIMEOUT"), "argocd-cm/timeout.hard.reconciliation")
	expect(t, "the jitter", r.variable(controller, "ARGOCD_RECONCILIATION_JITTER"), "argocd-cm/timeout.reconciliation.jitter")

	const scene = "spec: {extraConfig: {timeout.reconciliation: %s}}"
	if render(t, scene, "1m").json(kinds.Deployment, repo) == render(t, scene, "2m").json(kinds.Deployment, repo) {
		t.Error("a new period does not restart the repo server")
	}
}

func TestProxiesSpeakWhatTheServerSpeaks(t *testing.T) {
	const ways = "ingress: {enabled: true, annotations: {a: b}}, grpc: {ingress: {enabled: true}}, " +
		" httpRoute: {enabled: true, parentRefs: [{name: g}]}"
	for spec, tls := range map[string]bool{
		"server: {%s}":                 true,
		"server: {%s, insecure: true}": false,
		"server: {%s}, cmdParams: {server.insecure: 'true'}":                 false,
		"server: {%s, extraCommandArgs: [--insecure]}":                       false,
		"server: {%s, env: [{name: ARGOCD_SERVER_INSECURE, value: 'true'}]}": false,
		"server: {%s, insecure: true, extraCommandArgs: [--insecure=false]}": true,
	} {
		r, secure := render(t, "spec: {"+spec+"}", ways), map[bool]string{true: "S"}[tls]
		port := `"port":{"name":"http` + strings.ToLower(secure) + `"}`
		expectText(t, r.json(kinds.Ingress, server), `backend-protocol":"HTTP`+secure+`"`, port)
		expectText(t, r.json(kinds.Ingress, "demo-grpc"), `backend-protocol":"GRPC`+secure+`"`, port)
		expect(t, spec+": whether there is a BackendTLSPolicy", r.json(kinds.BackendTLSPolicy, server) != "", tls)
	}
	expectText(t, render(t, "{missingAPIs: [BackendTLSPolicy], spec: {server: {%s}}}", ways).problems(), "redirect loop")

	const users = "{spec: {server: {%s}}, objects: [{kind: Secret, metadata: {name: argocd-server-tls, namespace: cd}, status: %s}]}"
	public := render(t, users, ways, "{certificate: {hosts: [cd.example.com]}}")
	expectText(t, public.json(kinds.BackendTLSPolicy, server), `"hostname":"cd.example.com"`, `"wellKnownCACertificates":"System"`)
	private := render(t, users, ways, "{bundles: {ca.crt: hash}}")
	expectText(t, private.json(kinds.BackendTLSPolicy, server), `"name":"demo-gateway-ca"`)
	expectText(t, private.json(kinds.ConfigMap, "demo-gateway-ca"), "Secret:argocd-server-tls Key:ca.crt")
}

func TestTheOldRedisStaysUntilItsClientsHaveLeft(t *testing.T) {
	const single, proxy = "demo-redis", "demo-redis-ha-haproxy"
	deployment := func(name, redis string, ready int) string {
		const format = "{kind: Deployment, metadata: {name: %s, namespace: cd}, spec: {template: {spec: " +
			"{containers: [{name: c, command: ['%s.cd.svc.cluster.local.:6379']}]}}}, " +
			"status: {wanted: 1, total: 1, updated: 1, ready: %d}}"
		return fmt.Sprintf(format, name, redis, ready)
	}
	for ha, move := range map[bool]struct{ from, to string }{true: {single, proxy}, false: {proxy, single}} {
		old, next := deployment(move.from, "", 1), deployment(move.to, "", 1)
		for _, c := range []struct {
			name      string
			live      []string
			called    string
			oldIsKept bool
		}{
			{"the new one is starting", []string{old, deployment(move.to, "", 0), deployment(server, move.from, 1)}, move.from, true},
			{"the new one is ready", []string{old, next, deployment(server, move.from, 1)}, move.to, true},
			{"a client is rolling", []string{old, next, deployment(server, move.to, 0)}, move.to, true},
			{"the clients have left", []string{old, next, deployment(server, move.to, 1)}, move.to, false},
			{"the old one is down anyway", []string{deployment(move.from, "", 0)}, move.to, false},
		} {
			r := render(t, "{spec: {ha: {enabled: %t}}, objects: [%s]}", ha, strings.Join(c.live, ", "))
			expectText(t, strings.Join(r.main(server).Command, " "), "--redis "+c.called+".cd")
			expect(t, c.name+": whether "+move.from+" is kept", strings.Contains(r.json(kinds.Deployment, move.from), "Mode:seed"), c.oldIsKept)
		}
	}
}

func TestAPluginThatWouldCrashLeavesTheRepoServerAsItIs(t *testing.T) {
	for plugin, want := range map[string]string{
		`{name: a, config: "kind: [ConfigManagementPlugin"}`: "blocked spec.repo.plugins[0].config",
		`{name: a, config: "generate: {command: [sh]}"}`:     "blocked spec.repo.plugins[0].config",
		`{name: copyutil}`: "invalid spec.repo.plugins[0].name",
	} {
		var got []string
		for _, c := range render(t, "spec: {repo: {plugins: [%s]}}", plugin).Components {
			for _, problem := range c.Problems {
				got = append(got, fmt.Sprint(problem.Severity, " ", problem.Field))
			}
		}
		if !slices.Contains(got, want) {
			t.Errorf("%s raises %q, want %q", plugin, got, want)
		}
	}
}
