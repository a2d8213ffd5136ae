package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/crypto/bcrypt"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

func TestInstall(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Install("")
	password := h.SecretValue("argocd-cluster", "admin.password")

	t.Run("the status says that all runs", func(t *testing.T) {
		h := h.For(t)
		h.Expect(harness.Instance, "{.status['phase','applicationController','server','repo','redis','observedGeneration']}",
			"Available Running Running Running Running 1")
		h.Expect(harness.Instance, "{.status.conditions[*].type} {.status.conditions[*].status}", "Reconciled Ready True True")
		h.Expect(harness.Instance, "{.metadata.finalizers[*]}", "argoproj.io/finalizer")
	})
	t.Run("the StatefulSet's Service exists", func(t *testing.T) {
		h := h.For(t)
		h.Expect("service/"+h.Get(harness.Controller).Field("{.spec.serviceName}"), "{.spec.clusterIP}", "None")
	})
	t.Run("the generated password logs in", func(t *testing.T) {
		h := h.For(t)
		h.Must(bcrypt.CompareHashAndPassword([]byte(h.SecretValue("argocd-secret", "admin.password")), []byte(password)))
	})
	t.Run("the certificate is the CA's and names the Service", func(t *testing.T) {
		h := h.For(t)
		pair, err := tls.X509KeyPair([]byte(h.SecretValue("argocd-secret", "tls.crt")), []byte(h.SecretValue("argocd-secret", "tls.key")))
		h.Must(err)
		roots := x509.NewCertPool()
		roots.AppendCertsFromPEM([]byte(h.Get("configmap/argocd-ca").Field(`{.data.tls\.crt}`)))
		_, err = pair.Leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: "argocd-server." + h.Namespace + ".svc"})
		h.Must(err)
	})
	t.Run("no output holds a secret value", func(t *testing.T) {
		h := h.For(t)
		log := h.Argolog("", "log", "--output=json")
		h.Must(log.Err())
		h.Must(harness.Contains(log.Stdout, "argocd-cluster"))
		output := log.Stdout + h.Operator.Log() + fmt.Sprint(h.List("events"))
		for _, value := range []string{password, h.SecretValue("argocd-redis-initial-password", "admin.password")} {
			if strings.Contains(output, value) || strings.Contains(output, base64.StdEncoding.EncodeToString([]byte(value))) {
				t.Error("a password was shown")
			}
		}
	})
	t.Run("the operator's output is JSON lines", func(t *testing.T) {
		for line := range strings.Lines(h.Operator.Log()) {
			if !json.Valid([]byte(line)) {
				t.Errorf("not JSON: %s", line)
			}
		}
	})
}

func TestTLSSecretRollsItsReadersOnce(t *testing.T) {
	const name = "argocd-repo-server-tls"
	h := harness.New(t)
	h.Run()
	h.Install("")
	readers := []string{harness.Server, harness.RepoServer, harness.Controller}

	rolled(t, h, func() { h.Apply(harness.TLSSecret(name)) }, readers...)
	h.ExpectEvent("argocd-repo-server", name)
	h.Must(harness.Contains(h.Operator.Log(), name))
	checksum := h.ExpectChange(harness.Instance, "{.status.repoTLSChecksum}", "")

	rolled(t, h, func() { h.Patch("secret/"+name, "metadata: {labels: {only: metadata}}") })
	rolled(t, h, func() {
		h.Operator.Kill()
		h.Apply(harness.TLSSecret(name))
		h.Start()
	}, readers...)
	h.ExpectChange(harness.Instance, "{.status.repoTLSChecksum}", checksum)
}

func TestDrift(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Install("")
	for _, c := range []struct{ ref, field, patch string }{
		{harness.Server, pod("containers[0].image"), "[{op: replace, path: /spec/template/spec/containers/0/image, value: tampered}]"},
		{harness.Redis, pod("containers[*].name"), "[{op: add, path: /spec/template/spec/containers/-, value: {name: extra, image: extra}}]"},
		{"role/argocd-argocd-server", "{.rules}", "[{op: add, path: /rules/-, value: {apiGroups: ['*'], resources: ['*'], verbs: ['*']}}]"},
		{"rolebinding/argocd-argocd-server", "{.subjects}", "[{op: add, path: /subjects/-, value: {kind: User, name: someone}}]"},
		{"configmap/argocd-cm", "{.data}", "data: {admin.enabled: 'false', extra: key}"},
		{"service/argocd-server", "{.spec.selector}", "spec: {selector: {other: pods}}"},
	} {
		t.Run("an edit of "+c.ref+" is undone", func(t *testing.T) {
			h := h.For(t)
			want := h.Get(c.ref).Field(c.field)
			h.Patch(c.ref, c.patch)
			h.Expect(c.ref, c.field, want)
		})
	}
	t.Run("an Event says who made the edit", func(t *testing.T) { h.For(t).ExpectEvent("argocd-server", "kubectl-edit") })
	t.Run("a deleted object comes back", func(t *testing.T) {
		h := h.For(t)
		uid := h.Get("service/argocd-repo-server").Field("{.metadata.uid}")
		h.Delete("service/argocd-repo-server")
		h.ExpectChange("service/argocd-repo-server", "{.metadata.uid}", uid)
	})
	t.Run("what is other people's stays", func(t *testing.T) {
		h := h.For(t)
		h.Patch(harness.RepoServer, "{metadata: {labels: {team: a}}, spec: {template: {metadata: {annotations: {restartedAt: noon}}}}}")
		h.Patch("secret/argocd-secret", "stringData: {admin.password: changed-in-the-ui}")
		h.Patch("configmap/argocd-ssh-known-hosts-cm", "data: {ssh_known_hosts: mine}")
		h.Install("repo: {replicas: 2}")
		h.Expect(harness.RepoServer, "{.spec.replicas} {.metadata.labels.team} {.spec.template.metadata.annotations.restartedAt}", "2 a noon")
		h.Expect("configmap/argocd-ssh-known-hosts-cm", "{.data.ssh_known_hosts}", "mine")
		if h.SecretValue("argocd-secret", "admin.password") != "changed-in-the-ui" {
			t.Error("the password was put back")
		}
	})
}

func TestComponentsComeAndGo(t *testing.T) {
	const all = `{ha: {enabled: true}, notifications: {enabled: true}, applicationSet: {}, rbac: {policy: "g, admins, role:admin"},
sso: {provider: dex, dex: {config: "connectors: []"}}, server: {ingress: {enabled: true}}}`
	extras := []string{
		"statefulset/argocd-redis-ha-server", "deployment/argocd-redis-ha-haproxy", "deployment/argocd-notifications-controller",
		"deployment/argocd-applicationset-controller", "deployment/argocd-dex-server", "ingress/argocd-server",
	}
	h := harness.New(t)
	h.Run()
	h.Install("")
	plain := h.Objects()

	h.Install(all)
	for _, ref := range extras {
		h.Get(ref)
	}
	h.ExpectGone(harness.Redis)
	h.Expect(harness.Instance, "{.status['sso','notificationsController','applicationSetController']}", "Running Running Running")

	h.Install("")
	h.ExpectGone(extras...)
	h.ExpectEvent("argocd-dex-server")
	h.ExpectObjects(plain)
}

func TestStuckRolloutShowsAndRecovers(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Install("controller: {sharding: {enabled: true, replicas: 2}}")

	sidecar := "{name: extra, image: " + cluster.BrokenImage + "}"
	h.Spec("{controller: {sharding: {enabled: true, replicas: 2}, sidecarContainers: [" + sidecar + "]}}")
	h.ExpectPart("pod/argocd-application-controller-1", "{.status.containerStatuses[*].state}", "ImagePullBackOff")
	h.Expect(harness.Instance, condition("Ready"), "False Progressing")
	h.ExpectPart(harness.Instance, harness.Condition("Ready", "message"), "argocd-application-controller")
	healthy := h.Get("pod/argocd-application-controller-0").Field("{.metadata.uid}")

	h.Install("controller: {sharding: {enabled: true, replicas: 2}}")
	h.Expect("pod/argocd-application-controller-0", "{.metadata.uid}", healthy)
}

func TestDeletionLeavesNothing(t *testing.T) {
	h := harness.New(t)
	app := h.In(h.AddNamespace("app"))
	h.Operator.Env = append(h.Operator.Env, "ARGOCD_CLUSTER_CONFIG_NAMESPACES="+h.Namespace)
	h.Run()
	app.ManageFrom(h.Namespace)
	h.Install("")
	clusterRole := "clusterrole/argocd-" + h.Namespace + "-argocd-server"
	h.Get(clusterRole)
	app.Get("rolebinding/argocd-argocd-server")

	h.Operator.Kill()
	h.Delete(harness.Instance)
	h.ExpectChange(harness.Instance, "{.metadata.deletionTimestamp}", "")
	h.Start()
	h.ExpectGone(harness.Instance, clusterRole)
	h.ExpectObjects(nil)
	app.ExpectObjects(nil)
}

func TestSecondInstanceInANamespaceIsTurnedAway(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Install("")
	h.Apply("{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {name: second}}")
	h.Expect("argocd/second", condition("Ready"), "False Duplicate")
	h.ExpectGone("deployment/second-server")

	h.Delete(harness.Instance)
	h.ExpectGone(harness.Instance, harness.Server)
	h.Ready()
	h.Get("deployment/second-server")
}
