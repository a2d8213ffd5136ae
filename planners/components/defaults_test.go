package components_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// expect checks an object's manifest for some parts. One that starts with ! must be absent.
func (r rendered) expect(kind, name string, parts ...string) {
	r.t.Helper()
	text := r.json(kind, name)
	for _, part := range parts {
		if bare, absent := strings.CutPrefix(part, "!"); strings.Contains(text, bare) == absent {
			r.t.Errorf("%s %s does not fit %s: %s", kind, name, part, text)
		}
	}
}

func (r rendered) rejects(field string) bool {
	return slices.ContainsFunc(r.Components, func(c components.Component) bool {
		return slices.ContainsFunc(c.Problems, func(p record.Problem) bool { return p.Field == field && p.Severity == record.Invalid })
	})
}

const clusterScope = `settings: {env: {ARGOCD_CLUSTER_CONFIG_NAMESPACES: cd}}`

func TestRedisHasNoRightsAndNoToken(t *testing.T) {
	const noToken = `"automountServiceAccountToken":false`
	single, group := render(t, `{}`), render(t, `{spec: {ha: {enabled: true}}}`)
	single.expect(kinds.Deployment, "demo-redis", noToken)
	group.expect(kinds.Deployment, "demo-redis-ha-haproxy", noToken)
	group.expect(kinds.StatefulSet, "demo-redis-ha-server", noToken)
	group.expect(kinds.NetworkPolicy, "demo-redis-ha-server-network-policy", `"demo-redis-ha"`, `"demo-redis-ha-haproxy"`, "!9121")
	for _, name := range []string{"demo-argocd-redis", "demo-argocd-redis-ha"} {
		group.expect(kinds.Role, name, name, "!verbs")
	}
}

func TestTheRightsOfNotificationsFollowWhatItWatches(t *testing.T) {
	const name, team = "demo-cd-argocd-notifications-controller", `objects: [{kind: Namespace, metadata: {name: team}}]`
	for spec, c := range map[string]struct {
		cluster []string
		patches bool
	}{
		`notifications: {enabled: true}`: {[]string{"!verbs"}, false},
		`notifications: {enabled: true}, cmdParams: {application.namespaces: team}`: {
			[]string{"applications", "!secrets", "!patch"}, true,
		},
		`notifications: {enabled: true, extraCommandArgs: [--application-namespaces=other]}`: {[]string{"patch", "!secrets"}, false},
		`notifications: {enabled: true, sourceNamespaces: [team]}`: {
			[]string{`"resources":["secrets"],"resourceNames":["argocd-notifications-secret"]`, "!patch"}, true,
		},
	} {
		scene := fmt.Sprintf(`{%s, %s, spec: {sourceNamespaces: [team], %s}}`, clusterScope, team, spec)
		render(t, "%s", scene).expect(kinds.ClusterRole, name, c.cluster...)
		role := rendered{components.RenderIn(parseScene(t, scene).inputs(), "team"), t}.json(kinds.Role, "demo-cd-notifications")
		if strings.Contains(role, "patch") != c.patches || strings.Contains(role, "secrets") {
			t.Errorf("%s: the Role in the source namespace is %s", spec, role)
		}
	}
}

func TestTheTerminalMayExecWhereverItIsOn(t *testing.T) {
	for spec, part := range map[string]string{
		`{webTerminalEnabled: true}`: "pods/exec", `{extraConfig: {exec.enabled: "true"}}`: "pods/exec",
		`{webTerminalEnabled: true, extraConfig: {exec.enabled: "false"}}`: "!pods/exec",
	} {
		r := render(t, `{%s, spec: %s}`, clusterScope, spec)
		r.expect(kinds.ClusterRole, "demo-cd-argocd-server", part)
		r.expect(kinds.Role, "demo-argocd-server", part)
	}
}

func TestPluginsGetTheTimeoutAndGitsCredentials(t *testing.T) {
	const config = `"{kind: ConfigManagementPlugin, metadata: {name: a}, spec: {generate: {command: [a]}, provideGitCreds: %t}}"`
	r := render(t, `{spec: {repo: {execTimeout: 300, plugins: [{name: a, config: `+config+`}],
		sidecarContainers: [{name: b, command: [/var/run/argocd/argocd-cmp-server]}, {name: c}]}}}`, true)
	repo := r.json(kinds.Deployment, "demo-repo-server")
	if strings.Count(repo, `"300s"`) != 3 || strings.Count(repo, `"mountPath":"/var/run/argocd-askpass"`) != 2 {
		t.Error(repo)
	}
	r.expect(kinds.Deployment, "demo-repo-server", `"mountPath":"/usr/local/bin/argocd"`, "ARGOCD_ASK_PASS_SOCK")
	render(t, `{spec: {repo: {plugins: [{name: a, config: `+config+`}]}}}`, false).expect(kinds.Deployment, "demo-repo-server", "!askpass")
}

func TestContainersWithANamedUserGetItsNumber(t *testing.T) {
	r := render(t, `{spec: {server: {enableRolloutsUI: true, resources: {limits: {cpu: 7}}},
		sso: {provider: dex, dex: {image: mirror.example/dex, config: "connectors: []"}}}}`)
	r.expect(kinds.Deployment, "demo-dex-server", `"runAsUser":1001`)
	server := r.json(kinds.Deployment, "demo-server")
	if !strings.Contains(server, `"runAsUser":1000`) || strings.Count(server, `"cpu":"7"`) != 2 {
		t.Error(server)
	}
}

func TestOneIssuerFillsTheServersCertificate(t *testing.T) {
	const serviceCA = "serving-cert-secret-name"
	r := render(t, `{openShift: true, spec: {server: {host: cd.example, ingress: {enabled: true}, route: {enabled: true},
		certificate: {enabled: true, issuerRef: {name: a}}}}}`)
	r.expect(kinds.Ingress, "demo-server", `"secretName":"argocd-server-tls"`)
	r.expect(kinds.Service, "demo-server", "!"+serviceCA)
	r.expect(kinds.Route, "demo-server", "passthrough")
	render(t, `{openShift: true, spec: {server: {httpRoute: {enabled: true, parentRefs: [{name: a}]}}}}`).
		expect(kinds.Service, "demo-server", "!"+serviceCA)
	render(t, `{openShift: true}`).expect(kinds.Service, "demo-server", serviceCA)
}

func TestANamespacedOperatorKnowsOpenShiftByItsRoutes(t *testing.T) {
	render(t, `{openShift: true, settings: {namespaced: true}}`).expect(kinds.Deployment, "demo-redis", "!runAsUser")
	render(t, `{settings: {namespaced: true}}`).expect(kinds.Deployment, "demo-redis", "runAsUser")
}

func TestAGRPCRouteTakesNoHostFromOthers(t *testing.T) {
	const route = `{enabled: true, parentRefs: [{name: a}]}`
	render(t, `{spec: {server: {host: cd.example, grpcRoute: %s}}}`, route).expect(kinds.GRPCRoute, "demo-grpc", `"hostnames":["cd.example"]`)
	r := render(t, `{spec: {server: {host: cd.example, grpcRoute: %s, httpRoute: %[1]s}}}`, route)
	r.expect(kinds.GRPCRoute, "demo-grpc", "Existing:true", "!parentRefs")
	if !r.rejects("spec.server.grpcRoute.hostnames") {
		t.Error("nothing says why no route is made")
	}
}

func TestAScrapeTimeoutAboveItsIntervalIsLeftOut(t *testing.T) {
	r := render(t, `{spec: {prometheus: {enabled: true}, server: {metrics: {interval: 30s, scrapeTimeout: 1m}}}}`)
	r.expect(kinds.ServiceMonitor, "demo-server-metrics", `"interval":"30s"`, "!scrapeTimeout")
	if !r.rejects("spec.server.metrics.scrapeTimeout") {
		t.Error("nothing says so")
	}
}

func TestTrustBundlesAreFollowedInEitherVersion(t *testing.T) {
	trigger := func(kind, missing, bundle string) string {
		text := render(t, `{missingAPIs: [%s], objects: [{kind: %s, metadata: {name: a}, spec: {trustBundle: %s}}],
			spec: {repo: {systemCATrust: {clusterTrustBundles: [{name: a, path: a}]}}}}`, missing, kind, bundle).
			json(kinds.Deployment, "demo-repo-server")
		return regexp.MustCompile(`ca-trust Hash:\w*`).FindString(text)
	}
	beta, stable := kinds.ClusterTrustBundle, kinds.ClusterTrustBundleV1
	if one := trigger(beta, stable, "one"); one != trigger(stable, beta, "one") || one == trigger(stable, beta, "two") {
		t.Errorf("the hash %q does not follow the bundle alone", one)
	}
}
