package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
	"github.com/argolog/argolog/test/internal/harness"
)

// drawSpec picks, for each field, one of its values or none.
func drawSpec(random *rand.Rand) string {
	var spec []string
	for _, choices := range [][]string{
		{"version: v3.1.0", "version: v3.2.0"},
		{"server: {replicas: 2, pdb: {}}", "server: {autoscale: {enabled: true}, ingress: {enabled: true}, insecure: true}",
			"server: {enabled: false}"},
		{"repo: {env: [{name: A, value: b}]}", "repo: {resources: {limits: {cpu: 1000m}}, pdb: {minAvailable: 1}}",
			"repo: {remote: 'repo:8081'}"},
		{"controller: {sharding: {enabled: true, replicas: 2}}", "controller: {logLevel: debug, serviceAccountAnnotations: {a: b}}"},
		{"ha: {enabled: true}", "redis: {labels: {a: b}}"},
		{"sso: {provider: dex, dex: {config: 'connectors: []'}}", "sso: {provider: dex, dex: {config: '{connectors: [], issuer: a}'}}"},
		{"applicationSet: {}", "commitServer: {enabled: true}"},
		{"notifications: {enabled: true}"},
		{"localUsers: [{name: ci}]", "rbac: {policy: 'g, a, role:admin'}"},
		{"cmdParams: {server.enable.gzip: 'false'}", "extraConfig: {ui.cssurl: a}"},
		{"networkPolicy: {enabled: false}", "priorityClassName: system-cluster-critical"},
	} {
		if i := random.IntN(len(choices) + 1); i < len(choices) {
			spec = append(spec, choices[i])
		}
	}
	return "{" + strings.Join(spec, ", ") + "}"
}

type previewed struct {
	Verb                          record.Verb
	Ref                           record.Ref
	Reason                        string
	Restarts, Replace, Unverified bool
}

// The writes come from the API server's audit log and the restarts from the pod templates, so neither rests on argolog's word.
func TestPlanPredictsWhatTheOperatorDoes(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			h, random := harness.New(t), rand.New(rand.NewPCG(seed, 4))
			tenant := h.AddNamespace("tenant")
			h.Run()
			for range 4 {
				manifests := fmt.Sprintf("{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {name: argocd, namespace: %s}, spec: %s}\n---\n"+
					"{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {%s: %s}}}",
					h.Namespace, drawSpec(random), tenant, kinds.ManagedByLabel, []string{h.Namespace, "nobody"}[random.IntN(2)])
				want := predict(h, manifests)
				if diff := cmp.Diff(want, perform(h, manifests)); diff != "" || len(want) == 0 {
					t.Fatalf("%s\n(-predicted +done)\n%s", manifests, diff)
				}
			}
		})
	}
}

func predict(h *harness.Test, manifests string) (effects []string) {
	result := h.Argolog(manifests, "plan", "--cluster", "-f", "-", "-o", "json")
	h.Must(result.Err())
	var report struct {
		Instances []struct{ Actions []previewed }
	}
	h.Must(json.Unmarshal([]byte(result.Stdout), &report))
	for _, instance := range report.Instances {
		for _, a := range instance.Actions {
			if a.Unverified || strings.HasPrefix(a.Reason, "its owner") { // the garbage collector's doing
				continue
			}
			verb := strings.Replace(string(a.Verb), "rollout", "update", 1)
			effects = append(effects, fmt.Sprint(verb, " ", kinds.Get(a.Ref.Kind).Resource, "/", a.Ref.Namespace, "/", a.Ref.Name))
			if a.Restarts {
				effects = append(effects, "restart "+a.Ref.Name)
			}
		}
	}
	slices.Sort(effects)
	return effects
}

func perform(h *harness.Test, manifests string) (effects []string) {
	templates := func() map[string]string {
		found := map[string]string{}
		for _, workload := range append(h.List("deployments"), h.List("statefulsets")...) {
			found[workload.Field("{.metadata.name}")] = workload.Field("{.metadata.uid}{.spec.template}")
		}
		return found
	}
	before, skip := templates(), len(h.Requests())
	// With the operator stopped, both manifests arrive at once, as they do in the plan.
	h.Operator.Stop()
	h.Apply(manifests)
	h.Start()
	h.Ready()
	h.Quiet(500 * time.Millisecond)

	net := map[string]string{}
	for _, r := range h.Requests()[skip:] {
		bookkeeping := r.Resource == "events" || strings.HasPrefix(r.Resource, "argocds") || r.Name == "argocd-argolog-rollout"
		if !r.Write() || r.Code >= 300 || bookkeeping {
			continue
		}
		object, verb := r.Resource+"/"+r.Namespace+"/"+r.Name, strings.Replace(r.Verb, "patch", "update", 1)
		if r.Resource == "namespaces" {
			object = "namespaces//" + r.Name
		}
		if net[object] == "delete" && verb == "create" {
			net[object] = "update"
		} else if net[object] == "" || verb == "delete" {
			net[object] = verb
		}
	}
	for _, object := range slices.Sorted(maps.Keys(net)) {
		effects = append(effects, net[object]+" "+object)
	}
	for name, template := range templates() {
		if old, existed := before[name]; existed && old != template {
			effects = append(effects, "restart "+name)
		}
	}
	slices.Sort(effects)
	return effects
}

func TestPlanReadsTheClusterAndTheLog(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Install("server: {replicas: 2}")
	h.Converged()
	plan := func(stdin string, code int, want []string, args ...string) {
		t.Helper()
		result := h.Argolog(stdin, append([]string{"plan", "--exit-code", "-n", h.Namespace}, args...)...)
		if err := harness.Contains(result.Stdout+result.Stderr, want...); err != nil || result.Code != code {
			t.Errorf("plan %s: exit code %d, want %d: %v\n%s", args, result.Code, code, err, result.Stdout)
		}
	}
	const instance = "{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {name: %s}, spec: {server: {replicas: %d}}}"
	const certificate = "{apiVersion: v1, kind: Secret, metadata: {name: argocd-repo-server-tls}, type: " +
		"kubernetes.io/tls, stringData: {tls.crt: a, tls.key: b}}"
	const ownKey = "{apiVersion: v1, kind: Secret, metadata: {name: argocd-secret}, stringData: {oidc.secret: a}}"
	for _, baseline := range []string{"--cluster", "--log=" + h.Operator.DataDir} {
		plan("", 0, []string{"No changes"}, baseline)
		plan(fmt.Sprintf(instance, "argocd", 2), 0, []string{"No changes"}, baseline, "-f", "-")
		plan(fmt.Sprintf(instance, "argocd", 3), 2, []string{"spec.replicas: 2 → 3", "0 to create, 1 to update"}, baseline, "-f", "-")
		plan(fmt.Sprintf(instance, "second", 2), 1, []string{"second is ignored"}, baseline, "-f", "-")
		plan(certificate, 2, []string{"Deployment argocd-repo-server  (restarts pods; Secret argocd-repo-server-tls was created)"},
			baseline, "-f", "-")
		plan(ownKey, 2, []string{"- metadata.ownerReferences", "0 to create, 2 to update"}, baseline, "-f", "-")
	}

	earlier := time.Now()
	h.Install("server: {replicas: 3}")
	h.Converged()
	plan(fmt.Sprintf(instance, "argocd", 3), 2, []string{"spec.replicas: 2 → 3"}, "--log",
		h.Operator.DataDir, "--at", earlier.Format(time.RFC3339Nano), "-f", "-")

	h.Operator.Stop()
	h.Patch(harness.Server, "spec: {replicas: 5}")
	plan("", 2, []string{"(repairs drift)", "spec.replicas: 5 → 3"}, "--cluster")
	h.Expect(harness.Server, "{.spec.replicas}", "5")
	h.Start()
}

func TestAccessAndTheGateReadTheClustersProjects(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Install(`rbac: {policy: "g, ops, role:admin"}`)
	const project = `{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: shop}, spec: {sourceRepos: [%q],
		roles: [{name: owner, groups: [dev], policies: ["p, proj:shop:owner, applications, delete, shop/*, allow"]}]}}`
	h.Apply(fmt.Sprintf(project, "a"))
	h.Apply(`{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: web}, spec: {project: shop, destination: {}}}`)
	h.Converged()
	answer := h.Argolog("", "access", "delete", "application", "web", "--cluster", "-n", h.Namespace)
	h.Must(harness.Contains(answer.Stdout+answer.Stderr, "user admin", "group ops, through the policy", "group dev, through the AppProject"))
	for repository, code := range map[string]int{"a": 0, "*": 2} {
		result := h.Argolog(fmt.Sprintf(project, repository), "plan", "--cluster", "-n", h.Namespace, "-f", "-", "--fail-on=grant")
		if result.Code != code {
			t.Errorf("with the repository %s, the exit code is %d: %s%s", repository, result.Code, result.Stdout, result.Stderr)
		}
	}
}

func TestPlanTakesTheOperatorsCatalogue(t *testing.T) {
	h := harness.New(t)
	h.Apply(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: operator}, spec: {replicas: 0, selector: {matchLabels: {a: b}},
		template: {metadata: {labels: {a: b}}, spec: {volumes: [{name: known, configMap: {name: known}}], containers: [
			{name: argolog, image: a, args: [run, --catalogue=/known/new.yaml], volumeMounts: [{name: known, mountPath: /known}]}]}}}}`)
	plan := func(want string) {
		t.Helper()
		const instance = "{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {name: argocd}, spec: {version: 3.5.x}}"
		result := h.Argolog(instance, "plan", "--cluster", "-n", h.Namespace, "-f", "-", "--operator", h.Namespace+"/operator")
		h.Must(harness.Contains(result.Stdout+result.Stderr, want))
	}
	plan("Not read from it: --catalogue")
	h.Apply(`{apiVersion: v1, kind: ConfigMap, metadata: {name: known},
		data: {new.yaml: "{date: 2027-06-01, releases: [{newest: v3.5.99}]}"}}`)
	plan("3.5.x is v3.5.99")
}
