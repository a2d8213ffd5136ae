package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

// inherited is what another operator leaves behind: an ArgoCD CRD whose webhook is gone, and one of Argo CD's.
const inherited = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: argocds.argoproj.io
  labels: {owner: platform}
  annotations: {cert-manager.io/inject-ca-from: operators/serving-cert}
spec:
  group: argoproj.io
  scope: Namespaced
  names: {kind: ArgoCD, plural: argocds}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig: {service: {namespace: operators, name: webhook}}
  versions:
    - {name: v1alpha1, served: true, storage: false,
       schema: &any {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
    - {name: v1beta1, served: true, storage: true, schema: *any}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: applications.argoproj.io}
spec:
  group: argoproj.io
  scope: Namespaced
  names: {kind: Application, plural: applications}
  versions:
    - {name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, description: the full one}}}
`

func TestCRDsInstallOverAnotherOperators(t *testing.T) {
	t.Parallel()
	h := harness.Bare(t, cluster.Options{})
	h.Apply(inherited)
	install := func(want ...string) {
		t.Helper()
		result := h.Argolog("", "crds", "install")
		h.Must(result.Err())
		h.Must(harness.Contains(result.Stdout, want...))
	}
	install("argocds.argoproj.io updated", "argocdexports.argoproj.io created",
		"applications.argoproj.io kept", "appprojects.argoproj.io created")
	h.Expect("customresourcedefinitions/argocds.argoproj.io",
		"{.spec.conversion} {.metadata.labels.owner} {.metadata.annotations}", `{"strategy":"None"} platform `)
	h.Expect("customresourcedefinitions/applications.argoproj.io", "{.spec.versions[0].schema.openAPIV3Schema.description}", "the full one")

	h.Eventually(func() error {
		return h.Cluster.In(h.Namespace).Apply(t.Context(),
			"{apiVersion: argoproj.io/v1alpha1, kind: ArgoCD, metadata: {name: argocd}, spec: {dex: {config: old}}}")
	})
	h.Expect(harness.Instance, "{.apiVersion} {.spec.dex.config}", "argoproj.io/v1beta1 old")
	install("argocds.argoproj.io unchanged", "argocdexports.argoproj.io unchanged", "appprojects.argoproj.io unchanged")

	// One Application with a number for a string would make every typed list of Applications fail.
	inNamespace := h.Cluster.In(h.Namespace)
	const set = "{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: " +
		"shop}, spec: {newField: kept, template: {spec: {source: {targetRevision: %s}}}}}"
	h.Eventually(func() error { return inNamespace.Apply(t.Context(), fmt.Sprintf(set, "'1.2'")) })
	h.Expect("applicationsets/shop", "{.spec.newField}", "kept")
	if err := inNamespace.Apply(t.Context(), fmt.Sprintf(set, "1.2")); err == nil || !strings.Contains(err.Error(), "targetRevision") {
		t.Errorf("a number as targetRevision gives %v, and not a refusal that names the field", err)
	}

	full := strings.NewReplacer("applications", "applicationsets", "Application", "ApplicationSet").Replace(inherited)
	result := h.Argolog(full, "crds", "install", "--from", "-")
	h.Must(result.Err())
	h.Must(harness.Contains(result.Stdout, "applicationsets.argoproj.io updated", "argocds.argoproj.io unchanged"))
	install("applicationsets.argoproj.io kept")
}

// Each rule of the CRD, which the reader repeats in Go, is here on both of its sides.
func TestPlanRefusesWhatTheAPIServerRefuses(t *testing.T) {
	h := harness.New(t)
	const ref = "{name: a, key: b}"
	for spec, valid := range map[string]bool{
		"sso: {}, oidcConfig: ''":                           false,
		"oidcConfig: a":                                     true,
		"ha: {enabled: true, replicas: 6}":                  false,
		"ha: {enabled: true, replicas: 1}":                  false,
		"ha: {enabled: yes, replicas: 5.0}":                 true,
		"ha: {}":                                            false,
		"repo: {pdb: {minAvailable: 0, maxUnavailable: 1}}": false,
		"repo: {pdb: {minAvailable: 101%}}":                 false,
		"repo: {pdb: {minAvailable: 50%}}, server: {pdb: {maxUnavailable: 2}}":                                    true,
		"redis: {caSecretRef: " + ref + "}":                                                                       false,
		"redis: {usernameSecretRef: " + ref + "}":                                                                 false,
		"redis: {remote: a, passwordSecretRef: " + ref + "}":                                                      true,
		"server: {service: {type: NodePort, loadBalancerSourceRanges: []}}":                                       false,
		"server: {service: {type: LoadBalancer, loadBalancerSourceRanges: [10.0.0.1]}}":                           false,
		"server: {service: {type: LoadBalancer, loadBalancerSourceRanges: ['fd00::/8']}}":                         true,
		"server: {httpRoute: {enabled: true, parentRefs: []}}":                                                    false,
		"server: {grpcRoute: {enabled: true}}":                                                                    false,
		"server: {httpRoute: {enabled: false}}":                                                                   true,
		"webhookSecrets: {azureDevOps: {passwordSecretRef: " + ref + "}}":                                         false,
		"webhookSecrets: {azureDevOps: {}}":                                                                       true,
		"repo: {resources: {limits: {cpu: 0.5}}}":                                                                 false,
		"repo: {resources: {limits: {memory: 1GB}}}":                                                              false,
		"repo: {resources: {limits: {cpu: 1, memory: 1Gi}}}":                                                      true,
		"repo: {sidecarContainers: [{name: a, ports: [&p {containerPort: 1}, *p]}]}":                              false,
		"repo: {sidecarContainers: [{name: a, ports: [{containerPort: 1}]}]}":                                     true,
		"server: {replica: 1}":                                                                                    false,
		"version: 3.10":                                                                                           false,
		"version: 2026-01-01":                                                                                     true,
		"overrides: [{target: {kind: Secret}, patch: a}]":                                                         false,
		"server: {route: {enabled: true, tls: {termination: passthrough}}}":                                       true,
		"server: {route: {enabled: true, tls: {termination: passthrough, insecureEdgeTerminationPolicy: Allow}}}": false,
	} {
		server := h.TrySpec("{" + spec + "}")
		plan := h.Argolog(fmt.Sprintf("{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {name: argocd}, spec: {%s}}", spec), "plan",
			"-f", "-")
		if (server == nil) != valid || (plan.Code == 0) != valid || strings.Contains(plan.Stderr, "<stdin>:1: spec") == valid {
			t.Errorf("%s: want valid=%t\nthe API server: %v\nplan: %v", spec, valid, server, plan.Err())
		}
	}
}
