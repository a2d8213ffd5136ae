//go:build tools

package install

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

// release is an Argo CD from Helm. Its name is that of its namespace, as its ClusterRoles are named after it.
type release struct {
	*harness.Test
	t *testing.T
	// kept holds the value of each thing that an adoption must not change.
	kept map[string]string
}

func installRelease(t *testing.T) *release {
	h := harness.New(t)
	r := &release{Test: h, t: t}
	h.Operator.Env = append(h.Operator.Env, "ARGOCD_CLUSTER_CONFIG_NAMESPACES="+h.Namespace)
	r.tool("helm", "install", h.Namespace, inCheckout(h, "test/install/testdata/argo-cd"))
	// Argo CD and the chart's hook write these.
	h.Patch("secret/argocd-secret", `stringData: {server.secretkey: signing, admin.password: hash, accounts.ci.tokens: "[]"}`)
	h.Apply(`{apiVersion: v1, kind: Secret, metadata: {name: argocd-redis}, stringData: {auth: cache}}`)
	h.Expect(r.ref("deployment", "server"), "{.status.readyReplicas}", "1")
	h.Expect(r.ref("statefulset", "application-controller"), "{.status.readyReplicas}", "1")
	r.kept = r.valuables()
	return r
}

func (r *release) ref(kind, part string) string { return kind + "/" + r.Namespace + "-" + part }

func (r *release) tool(command ...string) string {
	r.t.Helper()
	return run(r.t, r.Test, append(command, "--namespace", r.Namespace)...)
}

func (r *release) valuables() map[string]string {
	values := map[string]string{}
	for ref, template := range map[string]string{
		"secret/argocd-secret": `{.data.server\.secretkey} {.data.admin\.password} ` +
			`{.data.accounts\.ci\.tokens} {.data.oidc\.clientSecret}`,
		"secret/argocd-repo-shop":         "{.data}",
		"configmap/argocd-cm":             `{.data.accounts\.ci} {.data.url}`,
		"deployment/exporter":             "{.spec}",
		r.ref("service", "server"):        "{.metadata.uid} {.spec.type} {.spec.clusterIP} {.spec.ports[*].nodePort}",
		r.ref("serviceaccount", "server"): `{.metadata.uid} {.metadata.annotations.example\.com/cloud-role}`,
	} {
		values[ref] = r.Get(ref).Field(template)
	}
	return values
}

func (r *release) expectNothingLost() {
	r.t.Helper()
	if now := r.valuables(); !reflect.DeepEqual(now, r.kept) {
		r.t.Fatalf("what was\n%v\nis now\n%v", r.kept, now)
	}
}

// adopt applies an ArgoCD, releases its hold, and checks the pods at every step of the handover.
func (r *release) adopt(name string) {
	r.t.Helper()
	instance := "argocd/" + name
	r.Run()
	r.Apply(fmt.Sprintf(`{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {name: %s}, spec: {
		extraConfig: {accounts.ci: apiKey, url: "https://cd.example.com"}, controller: {serviceAccountName: %[2]s-application-controller},
		server: {serviceAccountName: %[2]s-server, service: {name: %[2]s-server, type: LoadBalancer}}}}`, name, r.Namespace))
	r.Expect(instance, harness.Condition("Held", "reason"), "Adoption")

	summary, _, _ := strings.Cut(r.Plan("-n", r.Namespace).Stdout, "\n\n")
	r.Must(harness.Contains(summary, "Adoption by ArgoCD", "keeps its address and load balancer",
		"Still managed by: Helm release "+r.Namespace))

	stop := r.watchPods()
	r.Patch(instance, "metadata: {annotations: {argolog/release: 'true'}}")
	r.Ready()
	r.Expect(instance, "{.metadata.annotations}", "")
	r.Converged()
	stop()

	r.expectNothingLost()
	r.ExpectGone(r.ref("deployment", "dex-server"), r.ref("clusterrole", "server"),
		r.ref("clusterrolebinding", "server"), r.ref("role", "redis"))
	r.Expect("deployment/"+name+"-server", "{.spec.template.spec.serviceAccountName}", r.Namespace+"-server")
	if password := r.SecretValue(name+"-redis-initial-password", "auth"); password != "cache" {
		r.t.Errorf("Redis has the new password %q, which the old pods do not know", password)
	}
	r.tool("helm", "uninstall", r.Namespace, "--ignore-not-found")
	r.expectNothingLost()
}

// watchPods checks that there is never a second controller, and that the server's Service has a ready pod when an old one stops.
// The function that it gives ends the watch.
func (r *release) watchPods() (stop func()) {
	ctx, cancel := context.WithCancel(r.t.Context())
	resource := r.Cluster.Dynamic.Resource(schema.GroupVersionResource{Version: "v1", Resource: "pods"}).Namespace(r.Namespace)
	events, err := resource.Watch(ctx, metav1.ListOptions{})
	r.Must(err)
	var watching sync.WaitGroup
	watching.Go(func() {
		controllers := map[string]bool{}
		for event := range events.ResultChan() {
			pod, isPod := event.Object.(metav1.Object)
			if !isPod {
				continue
			}
			isOldServer := pod.GetLabels()["app.kubernetes.io/component"] == "server" && pod.GetLabels()["argolog/adopted"] == ""
			switch {
			case strings.Contains(pod.GetName(), "-application-controller-") && event.Type == watch.Deleted:
				delete(controllers, pod.GetName())
			case strings.Contains(pod.GetName(), "-application-controller-"):
				controllers[pod.GetName()] = true
			case isOldServer && event.Type == watch.Deleted:
				r.expectReadyServer(pod)
			}
			if len(controllers) > 1 {
				r.t.Errorf("two controllers run: %v", controllers)
			}
		}
	})
	stop = func() { cancel(); watching.Wait() }
	r.t.Cleanup(stop)
	return stop
}

func (r *release) expectReadyServer(stopped metav1.Object) {
	ctx, client := context.Background(), r.Cluster.In(r.Namespace)
	var service corev1.Service
	object, err := client.Get(ctx, r.ref("service", "server"))
	if err == nil {
		err = object.Into(&service)
	}
	var pods []cluster.Object
	if err == nil {
		pods, err = client.List(ctx, "pod", labels.Set(service.Spec.Selector).String())
	}
	if err != nil || len(pods) == 0 || pods[0].Field(harness.Condition("Ready", "status")) != "True" {
		r.t.Errorf("when pod %s stopped, the Service had no ready pod (%v)", stopped.GetName(), err)
	}
}

// The commands are those of docs/move/adoption.md.
func TestAHelmReleaseIsAdoptedAndGivenBack(t *testing.T) {
	r := installRelease(t)
	saved := filepath.Join(t.TempDir(), "settings.yaml")
	r.Must(os.WriteFile(saved, []byte(r.tool("kubectl", "get", "configmap", "argocd-cm", "argocd-cmd-params-cm", "--output=yaml")), 0o600))
	workloads := []string{r.ref("deployment", "server"), r.ref("statefulset", "application-controller")}
	identities := func() string {
		return r.Get(workloads[0]).Field("{.metadata.uid}") + r.Get(workloads[1]).Field("{.metadata.uid}")
	}
	before := identities()
	r.adopt(r.Namespace)
	if identities() != before {
		t.Error("a workload was replaced")
	}

	r.tool("kubectl", "delete", "argocd", r.Namespace, "--cascade=orphan")
	r.tool("kubectl", "delete", "deployments,statefulsets,roles,rolebindings,networkpolicies",
		"--selector=app.kubernetes.io/managed-by="+r.Namespace)
	r.tool("kubectl", "replace", "--validate=false", "--force", "--filename", saved)
	r.tool("kubectl", "label", "secrets", "--selector=owner=helm-retired,name="+r.Namespace, "--overwrite", "owner=helm")
	rollback := []string{"helm", "rollback", r.Namespace, "1"}
	if !strings.HasPrefix(r.tool("helm", "version", "--short"), "v3") {
		rollback = append(rollback, "--force-conflicts")
	}
	r.tool(rollback...)
	for _, ref := range workloads {
		r.Expect(ref, "{.status.readyReplicas} {.spec.template.spec.containers[*].image}", "1 example.com/argocd:v3.4.7")
	}
	r.Get(r.ref("clusterrolebinding", "application-controller"))
	r.Expect(r.ref("service", "server"), `{.spec.selector.app\.kubernetes\.io/name}`, "argocd-server")
	r.expectNothingLost()
}

func TestAHelmReleaseWithOtherNamesIsAdoptedAndRetired(t *testing.T) {
	r := installRelease(t)
	r.adopt("new")
	r.ExpectGone(r.ref("deployment", "server"), r.ref("statefulset", "application-controller"))
	r.Expect("argocd/new", harness.Condition("Warnings", "message"), "")
	r.expectNothingLost()
}
