//go:build node

package node

import (
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

// The commands in these tests are those of docs/move/adoption.md.

func TestAdoptHelm(t *testing.T) {
	old := useOldInstall(prepareClusterWide(t, "helm"), installChart)
	old.adopt()

	t.Log("someone runs helm uninstall")
	old.helm("uninstall", "argocd", "--ignore-not-found")
	old.Eventually(func() error {
		if warnings := old.Get(harness.Instance).Field(harness.Condition("Warnings", "message")); strings.Contains(warnings, "still marks") {
			return fmt.Errorf("the warning stays: %s", warnings)
		}
		return nil
	})
	old.expectUndisturbed()
	old.stopPolling()
	old.expectAutomatedSync("second")
}

func TestAdoptManifestsAndGoBack(t *testing.T) {
	old := useOldInstall(prepareClusterWide(t, "manifests"), applyManifests)
	old.adopt()
	old.expectUndisturbed()
	old.stopPolling()
	old.goBack(func() { applyManifests(old.instance) })
}

func TestAdoptHelmAndGoBack(t *testing.T) {
	old := useOldInstall(prepareClusterWide(t, "back"), installChart)
	old.adopt()
	old.stopPolling()
	old.goBack(func() {
		old.must("label", "secrets", "--selector=owner=helm-retired,name=argocd", "--overwrite", "owner=helm")
		rollback := []string{"rollback", "argocd", "1"}
		if !strings.HasPrefix(old.helm("version", "--short"), "v3") {
			rollback = append(rollback, "--force-conflicts")
		}
		old.helm(rollback...)
	})
}

// oldInstall is an Argo CD from Helm or plain manifests that is in use: it has a repository, an application and a local user.
type oldInstall struct {
	*instance
	app *application
	// server is the address of its node port, and token is the local user's.
	server, token, password string
	// before is what facts gave before the adoption, and settings is the file of ConfigMaps for the way back.
	before, settings string
	stopPolling      func()
}

func useOldInstall(a *instance, install func(*instance)) *oldInstall {
	a.t.Helper()
	// The installers' own job would make this, at the cost of starting Argo CD's binary once more.
	a.Apply(`{apiVersion: v1, kind: Secret, metadata: {name: argocd-redis}, stringData: {auth: old-password}}`)
	install(a)
	a.awaitOldPods()
	old := &oldInstall{
		instance: a, server: a.address("argocd-server", "https"), password: a.SecretValue("argocd-initial-admin-secret", "password"),
	}
	old.loginAsAdmin()
	old.token = strings.TrimSpace(a.argocd("account", "generate-token", "--account", "ci"))
	r := a.newRepository()
	a.argocd(r.addCommand()...)
	old.app = r.deploy("shop", a.addNamespace("shop"))
	a.Patch("application/shop", "spec: {syncPolicy: {automated: {prune: true, selfHeal: true}}}")
	old.app.expectSynced(r.git("rev-parse", "HEAD"))
	old.before = old.facts()
	return old
}

func (a *instance) awaitOldPods() {
	a.t.Helper()
	for _, ref := range []string{harness.Redis, harness.RepoServer, harness.Server, harness.Controller} {
		a.Expect(ref, "{.status.readyReplicas}", "1")
	}
}

func (old *oldInstall) loginAsAdmin() {
	old.t.Helper()
	old.argocd("login", old.server, "--insecure", "--skip-test-tls", "--username", "admin", "--password", old.password)
}

// facts changes if the application is synced or pruned, or if the server's Service gets another address.
func (old *oldInstall) facts() string {
	old.t.Helper()
	return strings.Join([]string{
		old.Get("application/shop").Field("{.metadata.uid} {.status.operationState.startedAt} {.status.history[*].id}"),
		old.Get(old.app.configMap()).Field("{.metadata.uid} {.metadata.resourceVersion}"),
		old.Get("service/argocd-server").Field("{.metadata.uid} {.spec.clusterIP} {.spec.ports[*].nodePort}"),
	}, "\n")
}

// adopt converts the install, applies the result and releases its hold. The server is polled from before the release on.
func (old *oldInstall) adopt() {
	t := old.t
	t.Helper()
	argolog := func(command string) cluster.Result {
		result := old.argolog(command, "--cluster")
		old.Must(result.Err())
		return result
	}
	converted := argolog("convert")
	t.Logf("convert gave:\n%s\n%s", converted.Stdout, converted.Stderr)
	old.Must(old.kubectl(converted.Stdout, "apply", "--filename=-").Err())
	old.Expect(harness.Instance, harness.Condition("Held", "reason"), "Adoption")
	summary, _, _ := strings.Cut(argolog("plan").Stdout, "\n\n")
	t.Logf("plan opens with:\n%s", summary)
	if err := harness.Contains(summary, "No setting or credential would be lost"); err != nil {
		t.Error(err)
	}

	old.settings = filepath.Join(t.TempDir(), "settings.yaml")
	old.Must(os.WriteFile(old.settings, []byte(old.must("get", "configmap", "argocd-cm", "argocd-cmd-params-cm", "--output=yaml")), 0o600))
	old.saveLogs()
	old.poll()
	old.must("annotate", harness.Instance, "argolog/release=true")
	old.Expect(harness.Instance, "{.metadata.annotations.argolog/release}", "")
	old.settle()
	old.ExpectGone("clusterrolebinding/argocd-application-controller", "role/argocd-server")
	old.Expect(harness.Server, "{.spec.template.spec.serviceAccountName}", "argocd-server")
}

// poll asks for the applications with the token from before, each time on a new connection, until stopPolling is called.
func (old *oldInstall) poll() {
	client := &http.Client{Timeout: 2 * time.Minute, Transport: &http.Transport{
		DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true},
	}}
	stop := make(chan struct{})
	var polling sync.WaitGroup
	polling.Go(func() {
		for requests := 1; ; requests++ {
			if err := old.listApplications(client); err != nil {
				old.t.Errorf("request %d failed at %s: %v", requests, time.Now().Format(time.TimeOnly), err)
			}
			select {
			case <-stop:
				old.t.Logf("the client made %d requests", requests)
				return
			case <-time.After(time.Second):
			}
		}
	})
	old.stopPolling = sync.OnceFunc(func() { close(stop); polling.Wait() })
	old.t.Cleanup(old.stopPolling)
}

func (old *oldInstall) listApplications(client *http.Client) error {
	request, err := http.NewRequest(http.MethodGet, "https://"+old.server+"/api/v1/applications", nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+old.token)
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && (response.StatusCode != http.StatusOK || !strings.Contains(string(body), `"name":"shop"`)) {
		err = fmt.Errorf("%s: %.200s", response.Status, body)
	}
	return err
}

// expectUndisturbed uses the session, the repository, the token and the password from before.
func (old *oldInstall) expectUndisturbed() {
	old.t.Helper()
	old.app.expectSynced(old.app.git("rev-parse", "HEAD"))
	old.answers([]string{"account", "get-user-info", "--auth-token", old.token}, "Logged In: true", "Username: ci")
	old.loginAsAdmin()
	if now := old.facts(); now != old.before {
		old.t.Errorf("the application was synced again, or the Service changed. It was\n%s\nand is\n%s", old.before, now)
	}
}

// expectAutomatedSync takes a new value from Git to the cluster.
func (old *oldInstall) expectAutomatedSync(value string) {
	old.t.Helper()
	old.app.expectSynced(old.app.write(value))
	old.Expect(old.app.configMap(), "{.data.value}", value)
}

// goBack gives Argo CD back to its old owner, whose manifests reapply applies.
func (old *oldInstall) goBack(reapply func()) {
	old.t.Helper()
	old.t.Log("the way back")
	old.saveLogs()
	old.must("delete", harness.Instance, "--cascade=orphan", "--timeout", patience.String())
	old.must("delete", "deployments,statefulsets,roles,rolebindings,networkpolicies", "--selector=app.kubernetes.io/managed-by=argocd")
	old.must("delete", "notificationsconfigurations", "--all", "--cascade=orphan")
	old.must("delete", "secret", "argocd-default-cluster-config", "--ignore-not-found")
	old.must("replace", "--force", "--filename", old.settings)
	old.Eventually(func() error { // so that none of argolog's pods answers the test
		if pods := old.List("pod"); len(pods) > 0 {
			return fmt.Errorf("pod %s is still there", pods[0].GetName())
		}
		return nil
	})
	reapply()
	old.awaitOldPods()
	old.expectUndisturbed()
	old.expectAutomatedSync("second")
}
