//go:build node

package node

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/node/internal/given"
)

// sources are those of three Applications. Helm 4 drops the null default of "nulls", which Helm 3 keeps.
var sources = map[string]string{
	"nulls/Chart.yaml":  "{apiVersion: v2, name: nulls, version: 1.0.0}",
	"nulls/values.yaml": "settings: {colour: red, size: null}",
	"nulls/templates/cm.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: nulls}, " +
		"data: {value: {{ toJson .Values.settings | quote }} }}",
	"random/Chart.yaml":            "{apiVersion: v2, name: random, version: 1.0.0}",
	"random/templates/cm.yaml":     "{apiVersion: v1, kind: ConfigMap, metadata: {name: random}, data: {value: {{ randAlpha 9 | quote }} }}",
	"generated/kustomization.yaml": "configMapGenerator: [{name: generated, literals: [value=one], options: {disableNameSuffixHash: true}}]",
}

// deploySources syncs them once. All but "random" then heal themselves.
func (a *instance) deploySources() {
	a.t.Helper()
	for _, program := range []given.Program{given.Helm, given.NextHelm, given.Kustomize} {
		a.needs(program)
	}
	r := a.newRepository()
	for path, content := range sources {
		r.commit(path, content)
	}
	a.argocd(r.addCommand()...)
	for _, name := range []string{"nulls", "random", "generated"} {
		a.Apply(fmt.Sprintf(`{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: %s}, spec: {project: default,
			source: {repoURL: %q, path: %[1]s}, destination: {server: %[3]q, namespace: %s}, syncPolicy: {automated: {selfHeal: %t}}}}`,
			name, r.url, inCluster, a.Namespace, name != "random"))
	}
	for _, name := range []string{"nulls", "random", "generated"} {
		a.Expect("application/"+name, "{.status.operationState.phase}", "Succeeded")
	}
	a.Patch("application/random", "spec: {syncPolicy: null}")
}

// deployed changes when one of the sources is synced again.
func (a *instance) deployed() string {
	return a.must("get", "applications", "--output=jsonpath={.items[*].status.operationState.startedAt}") +
		a.must("get", "configmaps", "nulls", "random", "generated", "--output=jsonpath={.items[*].metadata.resourceVersion}")
}

func (a *instance) expectNoRehearsalLeft() {
	a.t.Helper()
	a.retry(func() error {
		if all := a.must("get", "pods,jobs,networkpolicies,roles,serviceaccounts", "--output=name"); strings.Contains(all, "rehearsal") {
			return fmt.Errorf("the rehearsal has left something behind:\n%s", all)
		}
		return nil
	})
}

func nextVersion(t *testing.T) string {
	t.Helper()
	next, err := given.NextArgoCD.Version(t.Context())
	if err != nil {
		t.Fatal(err)
	} else if next == suite.version {
		t.Fatalf("%s and %s are both %s", given.ArgoCD, given.NextArgoCD, next)
	}
	return next
}

func TestUpgrade(t *testing.T) {
	next, a := nextVersion(t), install(t, "{}")
	a.deploySources()
	before := a.deployed()
	upgrade := func(spec string, phases ...string) {
		t.Helper()
		a.saveLogs()
		a.Patch(harness.Instance, "spec: "+spec)
		for _, phase := range phases {
			a.ExpectPart(harness.Instance, "{.status.rollout.phase} {.status.rollout.reason}", phase)
			t.Log(phase, a.Get(harness.Instance).Field("{.status.rollout.message}"))
		}
		a.expectNoRehearsalLeft()
		if now := a.deployed(); now != before {
			t.Errorf("an Application was synced: %s became %s", before, now)
		}
	}

	t.Log("a version whose Helm renders a chart differently waits")
	upgrade("{version: "+next+"-next-helm}", "Rehearsing", "Waiting Rehearsal")
	message := a.Get(harness.Instance).Field("{.status.rollout.message}")
	if !strings.Contains(message, "nulls renders differently (ConfigMap nulls: data.value)") || strings.Contains(message, "random") {
		t.Errorf("it waits because %s", message)
	}
	a.expectVersion(suite.version)

	t.Log("a version with a broken Helm and no rehearsal is undone")
	upgrade("{version: "+next+"-broken-helm, upgrade: {rehearse: false}}", "Rolling", "Verifying", "RolledBack Applications")
	a.ExpectPart(harness.Instance, "{.status.rollout.message}", "exit status 127")
	a.Expect("application/random", "{.status.conditions}", "")
	a.expectVersion(suite.version)

	t.Log("a harmless version goes through")
	upgrade("{version: "+next+", upgrade: null}", "Rehearsing", "Rolling", "Complete Upgraded")
	a.expectVersion(next) // in the session from before
	a.Expect(harness.Instance, "{.status.version} "+harness.Condition("Working", "status"), next+" True")
	a.deploy("shop")
}

func TestRehearseAHelmInstall(t *testing.T) {
	next, a := nextVersion(t), prepareClusterWide(t, "rehearse")
	useOldInstall(a, installChart)
	a.deploySources()
	before := a.deployed()

	result := a.argolog("rehearse", "--version", next+"-next-helm")
	t.Logf("%s%s", result.Stdout, result.Stderr)
	a.Must(harness.Contains(result.Stdout, "nulls renders differently", "data.value", "3 the same, 1 different"))
	if result.Code != 2 || a.deployed() != before {
		t.Errorf("it exited with %d, and %s became %s", result.Code, before, a.deployed())
	}
	a.expectNoRehearsalLeft()
}
