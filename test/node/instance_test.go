//go:build node

package node

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/node/internal/given"
)

// instance is an Argo CD in a namespace of its own. Its methods fail the test on an error.
type instance struct {
	*harness.Test
	t *testing.T
	// home holds the session of Argo CD's command line client.
	home string
}

// install is prepare, then start.
func install(t *testing.T, spec string) *instance {
	t.Helper()
	a := prepare(t)
	a.start(spec)
	return a
}

// prepare makes the namespace, for what must be there before the instance.
func prepare(t *testing.T) *instance {
	t.Helper()
	return prepareNamed(t, "argolog-test-"+strings.ToLower(rand.Text()[:5]))
}

func prepareNamed(t *testing.T, name string) *instance {
	t.Helper()
	a := &instance{Test: harness.On(t, suite.cluster, name, patience), t: t, home: t.TempDir()}
	a.Must(os.RemoveAll(filepath.Join(suite.root, ".cache", "node", t.Name())))
	a.removeAtEnd(name)
	t.Cleanup(a.saveLogs)
	return a
}

// start creates the ArgoCD with this spec in YAML, waits for its pods, and logs in as admin.
func (a *instance) start(spec string) {
	a.t.Helper()
	a.create(spec)
	a.settle()
	a.login()
}

// create adds to a spec what every test needs, and does not wait.
func (a *instance) create(spec string) {
	a.t.Helper()
	base := fmt.Sprintf(`{"version": %q, "server": {"service": {"type": "NodePort"}}}`, suite.version)
	patch, err := yaml.YAMLToJSON([]byte(spec))
	a.Must(err)
	merged, err := jsonpatch.MergePatch([]byte(base), patch)
	a.Must(err)
	a.Spec(string(merged))
}

// change merges YAML into the spec, and waits for the rollout.
func (a *instance) change(spec string) {
	a.t.Helper()
	a.saveLogs()
	patch, err := yaml.YAMLToJSON([]byte(spec))
	a.Must(err)
	a.Patch(harness.Instance, "spec: "+string(patch))
	a.settle()
}

// settle waits until the instance is Ready and its old pods are gone, so that none of them answers the test.
func (a *instance) settle() {
	a.t.Helper()
	began := time.Now()
	a.Ready()
	a.Eventually(func() error {
		for _, pod := range a.List("pod") {
			if pod.GetDeletionTimestamp() != nil {
				return fmt.Errorf("pod %s is still terminating", pod.GetName())
			}
		}
		return nil
	})
	a.t.Logf("Ready after %s", time.Since(began).Round(time.Second))
}

// rolls does something that should restart the workloads, and waits until it has.
func (a *instance) rolls(do func(), workloads ...string) {
	a.t.Helper()
	a.saveLogs()
	before := map[string]string{}
	for _, ref := range workloads {
		before[ref] = a.Get(ref).Field("{.spec.template}")
	}
	do()
	for _, ref := range workloads {
		a.ExpectChange(ref, "{.spec.template}", before[ref])
	}
	for _, ref := range workloads {
		a.Must(a.kubectl("", "rollout", "status", ref, "--timeout", patience.String()).Err())
	}
	a.settle()
}

// in gives the instance for use in a subtest.
func (a *instance) in(t *testing.T) *instance {
	return &instance{Test: a.For(t), t: t, home: a.home}
}

// addNamespace makes one more namespace, and gives its name.
func (a *instance) addNamespace(suffix string) string {
	a.t.Helper()
	name := a.AddNamespace(suffix)
	a.removeAtEnd(name)
	return name
}

// removeAtEnd also waits for the pods to go, as they would slow the next test.
func (a *instance) removeAtEnd(namespace string) {
	a.t.Cleanup(func() {
		if *keep && a.t.Failed() {
			return
		}
		a.Must(tool(context.Background(), "", "kubectl", "delete", "namespace", namespace, "--ignore-not-found", "--wait=false").Err())
		a.Must(tool(context.Background(), "", "kubectl", "delete", "argocds,deployments,statefulsets,pods", "--all",
			"--namespace", namespace, "--grace-period=1", "--timeout", patience.String()).Err())
	})
}

func (a *instance) saveLogs() {
	a.t.Helper()
	test, _, _ := strings.Cut(a.t.Name(), "/")
	a.Must(saveLogs(context.Background(), test, a.Namespace, operatorNamespace))
}

// address gives the place where this machine reaches a named port of one of the instance's Services.
func (a *instance) address(service, port string) string {
	a.t.Helper()
	nodePort := a.ExpectChange("service/"+service, fmt.Sprintf("{.spec.ports[?(@.name==%q)].nodePort}", port), "")
	return net.JoinHostPort(suite.node, nodePort)
}

func (a *instance) kubectl(stdin string, args ...string) cluster.Result {
	return tool(a.t.Context(), stdin, append([]string{"kubectl", "--namespace", a.Namespace}, args...)...)
}

// retry is Eventually for a check that costs the node or this machine some work.
func (a *instance) retry(check func() error) {
	a.t.Helper()
	a.Eventually(func() error {
		err := check()
		if err != nil {
			time.Sleep(3 * time.Second)
		}
		return err
	})
}

// needs fails the test at once if the suite's own node was not given a program. Another cluster has its own.
func (a *instance) needs(program given.Program) {
	a.t.Helper()
	if os.Getenv(given.OwnNodeVariable) != "" {
		_, err := program.Path()
		a.Must(err)
	}
}
