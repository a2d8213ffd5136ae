package preview

import (
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

const oldInstall = `
kind: Namespace
metadata: {name: cd}
---
kind: ConfigMap
metadata: {name: argocd-cm, namespace: cd, annotations: {meta.helm.sh/release-name: old}}
data: {accounts.ci: apiKey, exec.enabled: "false"}
---
kind: Secret
metadata: {name: argocd-secret, namespace: cd}
stringData: {server.secretkey: signing, admin.password: hash, accounts.ci.tokens: "[{}]"}
---
kind: ServiceAccount
metadata: {name: cloud, namespace: cd, annotations: {example.com/role: deployer}}
---
kind: Deployment
metadata: {name: old-server, namespace: cd}
spec:
  selector: {matchLabels: {app: server}}
  template:
    metadata: {labels: {app: server}}
    spec:
      serviceAccountName: cloud
      containers:
        - {name: server, args: [argocd-server, --insecure], env: [{name: TZ, value: UTC}]}
        - {name: proxy}
---
kind: Service
metadata: {name: old-server, namespace: cd}
spec: {type: LoadBalancer, selector: {app: server}, ports: [{name: web, port: 443}]}
---
kind: ClusterRole
metadata: {name: old-server, labels: {app.kubernetes.io/part-of: argocd, app.kubernetes.io/component: server}}
rules: [{apiGroups: [""], resources: [events], verbs: [list, create]}]
---
kind: ClusterRoleBinding
metadata: {name: old-server, labels: {app.kubernetes.io/part-of: argocd, app.kubernetes.io/component: server}}
roleRef: {kind: ClusterRole, name: old-server}
subjects: [{kind: ServiceAccount, name: cloud, namespace: cd}]
---
kind: ArgoCD
metadata: {name: argocd, namespace: cd}
spec: `

// adoptionSummary gives the text up to the first empty line of a plan for the old install and a spec.
func adoptionSummary(t *testing.T, clusterScope, spec string) string {
	t.Helper()
	settings := record.Settings{Env: map[string]string{"ARGOCD_CLUSTER_CONFIG_NAMESPACES": clusterScope}}
	cluster := simulate.New(settings, time.Unix(0, 0), func(k *kinds.Kind) bool { return k.GVK.Group == "argoproj.io" })
	cluster.Fetch = func(record.Ref) (kinds.Object, error) { return nil, nil }
	for text := range strings.SplitSeq(oldInstall+spec, "\n---\n") {
		document, err := yaml.YAMLToJSON([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		kind := kinds.Get(strings.Fields(text)[1])
		obj, err := kind.Decode(document)
		if err != nil {
			t.Fatal(err)
		}
		cluster.Put(kind, obj)
	}
	var out strings.Builder
	report, err := (&Baseline{cluster: cluster}).Plan(nil, Options{})
	if err == nil {
		err = report.WriteText(&out, true)
	}
	if err != nil {
		t.Fatal(err)
	}
	summary, _, _ := strings.Cut(out.String(), "\n\n")
	return summary
}

func TestTheSummaryOfAnAdoption(t *testing.T) {
	const faithful = `{extraConfig: {accounts.ci: apiKey}, server: {insecure: true, env: [{name: TZ, value: UTC}],
  sidecarContainers: [{name: proxy, image: proxy}], serviceAccountName: cloud, service: {name: old-server, type: LoadBalancer}}}`
	for name, c := range map[string]struct {
		clusterScope, spec string
		want               []string
	}{
		"a faithful spec": {"cd", faithful, []string{
			"Adoption by ArgoCD cd/argocd\n  + No setting or credential would be lost, and no right that you added.",
			"Default rights that go: server in the whole cluster: create on events", "Service old-server keeps its address and load balancer",
			"Deleted: ClusterRole old-server, ClusterRoleBinding old-server, Deployment old-server", "Still managed by: Helm release old",
		}},
		"an empty spec": {"cd", "{}", []string{
			"Something would be lost",
			"accounts.ci in argocd-cm, --insecure of the server, variable TZ of the server, container proxy of the server",
			"Credentials lost: the annotations of ServiceAccount cloud", "Service old-server would lead nowhere",
		}},
		"no cluster scope": {"", faithful, []string{"Something would be lost", "Rights lost: server in the whole cluster: list on events"}},
		"a new sidecar": {"cd", "{server: {service: {name: old-server}, sidecarContainers: [{name: extra, image: extra}]}}", []string{
			"New containers: extra in argocd-server", "Ports renamed: web to https in Service old-server",
		}},
		"another type":           {"cd", "{server: {service: {name: old-server}}}", []string{"Service old-server would change its type"}},
		"a user who is disabled": {"cd", "{localUsers: [{name: ci, enabled: false}]}", []string{"accounts.ci.tokens in Secret argocd-secret"}},
		"a blocked component":    {"cd", `{server: {host: "not a host", ingress: {enabled: true}}}`, []string{"The handover would not finish"}},
	} {
		summary := adoptionSummary(t, c.clusterScope, c.spec)
		for _, part := range c.want {
			if !strings.Contains(summary, part) {
				t.Errorf("%s: the summary lacks %q:\n%s", name, part, summary)
			}
		}
	}
}
