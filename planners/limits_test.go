package planners_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/argolog/argolog/engine/deletion"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// repeat gives n items, each with its number in the format.
func repeat(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

func TestASpecPastALimitIsRefusedAndChangesNothing(t *testing.T) {
	variables := `{"env": [` + repeat(9000, `{"name": "V%d", "value": "x"}`) + `]}`
	for want, spec := range map[string]string{
		"spec.repo.sidecarContainers: has 201 entries, and the limit is 200": `{"repo": {"sidecarContainers": [` + repeat(201,
			`{"name": "c%d"}`) + `]}}`,
		"spec.localUsers: has 5001 entries, and the limit is 5000":    `{"localUsers": [` + repeat(5001, `{"name": "u%d"}`) + `]}`,
		"spec.extraConfig: has 10001 entries, and the limit is 10000": `{"extraConfig": {` + repeat(10_001, `"k%d": ""`) + `}}`,
		"spec.repo.initContainers[0].args: has 10001 entries": `{"repo": {"initContainers": [{"name": "c", "args": [` +
			repeat(10_001, `"a%d"`) + `]}]}}`,
		"spec.server.resources.limits.cpu: has more than 64 characters": `{"server": {"resources": {"limits": {"cpu": "1e-999999999"}}}}`,
		"spec.repo.volumes[0].emptyDir.sizeLimit: has more than 64": `{"repo": {"volumes": [{"name": "v", "emptyDir": {"sizeLimit": "1` +
			strings.Repeat("0", 100) + `"}}]}}`,
		"spec.server: takes the spec past its limit of 100000 values": fmt.Sprintf(
			`{"controller": %[1]s, "notifications": %[1]s, "repo": %[1]s, "server": %[1]s}`, variables),
	} {
		t.Run(want, func(t *testing.T) {
			w := newWorld(t, map[string]string{"ARGOCD_CLUSTER_CONFIG_NAMESPACES": home})
			w.put(`{kind: Namespace, metadata: {name: app, labels: {argocd.argoproj.io/managed-by: cd}}}`)
			w.put(`{kind: Namespace, metadata: {name: source}}`)
			w.apply(`{applicationSet: {}, sourceNamespaces: [source]}`)
			w.expect(w.apply(`{"sourceNamespaces": ["source"], ` + spec[1:]))
			w.expectText(w.condition("Ready"), "False", want)
			if deletion.Of(w.State(), ref(kinds.ArgoCD, "argocd")) == nil {
				t.Error("deleting the instance would give no warning")
			}

			w.put(`{kind: Namespace, metadata: {name: app}}`)
			w.converge()
			if left := w.State().Refs("app"); len(left) > 0 {
				t.Errorf("a refused spec keeps rights that a namespace has withdrawn: %v", left)
			}
		})
	}
}

func TestWhatIsOverBudgetIsToldAndNotTakenForAbsent(t *testing.T) {
	leaveOut := func(w *world, kind, name string) {
		w.Emit(record.Event{Type: record.Unknown, Ref: ref(kind, name), Error: "no room", OverBudget: true})
	}
	for _, c := range []struct{ kind, name, ready string }{
		{kinds.AppProject, "one-too-many", "True"},
		{kinds.Service, "argocd-server", "False"},
		{kinds.Secret, "maybe-a-cluster", "False"},
		{kinds.ArgoCD, "maybe-older", "False"},
	} {
		t.Run(c.kind, func(t *testing.T) {
			w := installed(t, `{}`)
			leaveOut(w, c.kind, c.name)
			w.expect(w.converge())
			w.expectText(w.condition("Warnings"), "(1, such as "+c.kind+" "+c.name+"): no room")
			w.expectText(w.condition("Ready"), c.ready)
		})
	}
}

func TestASlowedInstanceSaysSo(t *testing.T) {
	w := installed(t, `{}`)
	w.Emit(record.Event{Type: record.Slowed, Ref: record.Ref{Namespace: home}, Error: "it is busy"})
	w.expect(w.converge())
	w.expectText(w.condition("Warnings"), "late, because it is busy")
	w.Emit(record.Event{Type: record.Slowed, Ref: record.Ref{Namespace: home}})
	w.converge()
	if warnings := w.condition("Warnings"); strings.Contains(warnings, "busy") {
		t.Errorf("the warning stays: %s", warnings)
	}
}

func TestAForkStaysAsItWas(t *testing.T) {
	w := installed(t, `{}`)
	w.put(`{kind: Namespace, metadata: {name: app, labels: {argocd.argoproj.io/managed-by: cd}}}`)
	w.put(`{kind: ArgoCD, metadata: {name: argocd, namespace: cd}, spec: {version: v3.4.0}}`)
	fork := w.State().Fork()
	describe := func() string {
		text, err := json.Marshal([]any{fork.Snapshot(), fork.Units(), fork.Plan(record.Unit{Namespace: home}).Plan})
		w.must(err)
		return string(text)
	}
	before := describe()
	w.converge()
	w.apply(`{server: {replicas: 2}}`)
	w.Delete(ref(kinds.ArgoCD, "argocd"))
	w.converge()
	if slices.Equal(fork.Refs(home), w.State().Refs(home)) || describe() != before {
		t.Error("later events show in the fork, or not in the state")
	}
}

func TestOverridesPastALimitAreLeftOut(t *testing.T) {
	const override = `{"target": {"kind": "Deployment", "name": "argocd-server"}, "patch": "metadata: {annotations: {a: x%s%%d}}"}`
	for want, overrides := range map[string]string{
		"spec.overrides[0]: the patch has 195 KiB, and the limit is 128": repeat(1, fmt.Sprintf(override, strings.Repeat("x", 200_000))),
		"containers[0].resources.limits.cpu has more than 64 characters": `{"target": {"kind": "Deployment", "name": "argocd-server"},
			"patch": ` +
			`"spec: {replicas: no number, template: {spec: {containers: [{name: argocd-server, resources: {limits: {cpu: '1e-999999999'}}}]}}}"}`,
		"have rewritten 8 MiB of objects": repeat(8, fmt.Sprintf(override, strings.Repeat("x", 120_000))) + "," + repeat(60,
			`{"target": {"kind": "Deployment"}, "patch": "spec: {minReadySeconds: %d}"}`),
	} {
		w := newWorld(t, nil)
		w.put(`{kind: ArgoCD, metadata: {name: argocd, namespace: cd}, spec: {overrides: [%s]}}`, overrides)
		w.expectText(fmt.Sprint(w.Plan(record.Unit{Namespace: home}).Problems), want)
	}
}

func TestAnExportWithAnExcessiveQuantityIsRefused(t *testing.T) {
	w := installed(t, `{}`)
	w.put(`{kind: ArgoCDExport, metadata: {name: x, namespace: cd},
		spec: {storage: {pvc: {resources: {requests: {storage: '1e-999999999'}}}}}}`)
	w.expectText(fmt.Sprint(w.Plan(record.Unit{Namespace: home}).Problems), "spec.storage.pvc.resources.requests.storage has more than 64")
}

// Each of these would take minutes or gigabytes to parse.
func TestTextsThatAreCostlyToParseAreNotChecked(t *testing.T) {
	wideClass := "(?i)[" + strings.Repeat("B-\U0001E942", 20)
	for name, spec := range map[string]any{
		"Lua": map[string]any{"extraConfig": map[string]string{"resource.customizations.health.a_B": "return " + strings.Repeat("(",
			900_000)}},
		"a pattern": map[string]any{"extraConfig": map[string]string{"passwordPattern": "[" + strings.Repeat(`\pL`, 250_000)}},
		"short patterns": map[string]any{"rbac": map[string]string{"policyMatcherMode": "regex",
			"policy": strings.Repeat("p, a, logs, get, "+wideClass+"], allow\n", 5000)}},
	} {
		text, err := json.Marshal(spec)
		w := newWorld(t, nil)
		w.must(err)
		w.put(`{kind: ArgoCD, metadata: {name: argocd, namespace: cd}, spec: %s}`, text)
		if plan := w.Plan(record.Unit{Namespace: home}); len(plan.Problems) > 0 || len(plan.Actions) == 0 {
			t.Errorf("%s: %d actions, and the problems %.300v", name, len(plan.Actions), plan.Problems)
		}
	}
}

func TestARequestThatIsOverBudgetGivesNoConsent(t *testing.T) {
	w := newWorld(t, map[string]string{"ALLOW_NAMESPACE_MANAGEMENT_IN_NAMESPACE_SCOPED_INSTANCES": "true"})
	w.put(`{kind: Namespace, metadata: {name: app}}`)
	request := record.Ref{Kind: kinds.NamespaceManagement, Namespace: "app", Name: "join"}
	w.Emit(record.Event{Type: record.Unknown, Ref: request, Error: "no room", OverBudget: true})
	w.apply(`{namespaceManagement: [{name: app, allowManagedBy: true}]}`)
	if granted := w.State().Refs("app"); len(granted) > 0 {
		t.Fatalf("the namespace holds %v", granted)
	}
	w.put(`{kind: NamespaceManagement, metadata: {name: join, namespace: app}, spec: {managedBy: cd}}`)
	if w.converge(); len(w.State().Refs("app")) < 2 {
		t.Error("the request gives no consent once there is room")
	}
}
