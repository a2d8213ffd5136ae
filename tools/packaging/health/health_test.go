package health

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/cel-go/cel"
	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/util/yaml"
)

const deploy = "../../../deploy/"

// lastDocument decodes the last YAML document of a file in deploy/gitops.
func lastDocument(t *testing.T, name string, into any) {
	t.Helper()
	documents := documentsOf(t, name)
	must(t, yaml.Unmarshal([]byte(documents[len(documents)-1]), into))
}

func documentsOf(t *testing.T, name string) []string {
	t.Helper()
	text, err := os.ReadFile(deploy + "gitops/" + name)
	must(t, err)
	return strings.Split(string(text), "\n---\n")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestHealthChecks(t *testing.T) {
	// status has the generation that the pods follow, and a Ready condition for the generation that argolog has read.
	status := func(followed, read int, ready, reason string) string {
		return fmt.Sprintf(`status: {observedGeneration: %d, conditions: [
			{type: Reconciled, status: "True", reason: Success, observedGeneration: %d},
			{type: Ready, status: %q, reason: %s, message: why, observedGeneration: %[2]d}]}`, followed, read, ready, reason)
	}
	for _, c := range []struct{ name, status, argoCD, flux string }{
		{"new", "", "Progressing", "waits"},
		{"with an empty status", "status: {}", "Progressing", "waits"},
		{"ready", status(2, 2, "True", "Available"), "Healthy", "current"},
		{"ready for an earlier spec", status(1, 1, "True", "Available"), "Progressing", "waits"},
		{"failed for an earlier spec", status(1, 1, "False", "ErrorOccurred"), "Progressing", "waits"},
		{"rolling", status(2, 2, "False", "Progressing"), "Progressing", "waits"},
		{"upgrading", status(2, 2, "False", "Upgrading"), "Progressing", "waits"},
		{"invalid", status(2, 2, "False", "ErrorOccurred"), "Degraded", "failed"},
		{"a second one in its namespace", status(0, 2, "False", "Duplicate"), "Degraded", "failed"},
		{"paused", status(1, 2, "False", "Paused"), "Suspended", "waits"},
		{"held for adoption", status(1, 2, "False", "Adoption"), "Suspended", "waits"},
		{"with a new version that waits for a wave", status(1, 2, "True", "Available"), "Suspended", "waits"},
	} {
		var instance map[string]any
		must(t, yaml.Unmarshal([]byte("metadata: {generation: 2}\n"+strings.ReplaceAll(c.status, "\n\t\t\t", " ")), &instance))
		if got := inArgoCD(t, instance); got != c.argoCD {
			t.Errorf("%s: Argo CD says %s, want %s", c.name, got, c.argoCD)
		}
		if got := inFlux(t, instance); got != c.flux {
			t.Errorf("%s: for Flux it %s, want %s", c.name, got, c.flux)
		}
	}
}

// inArgoCD runs the script with the base library alone, which Argo CD always opens.
func inArgoCD(t *testing.T, instance map[string]any) string {
	var settings struct{ Data map[string]string }
	lastDocument(t, "argocd-health.yaml", &settings)
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	lua.OpenBase(state)
	state.SetGlobal("obj", toLua(state, instance))
	must(t, state.DoString(settings.Data["resource.customizations.health.argoproj.io_ArgoCD"]))
	return state.GetField(state.Get(-1), "status").String()
}

func toLua(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch v := value.(type) {
	case map[string]any:
		for key, item := range v {
			table.RawSetString(key, toLua(state, item))
		}
	case []any:
		for _, item := range v {
			table.Append(toLua(state, item))
		}
	case int64:
		return lua.LNumber(v)
	default:
		return lua.LString(fmt.Sprint(v))
	}
	return table
}

// inFlux tries the expressions in Flux's order. Flux goes on waiting after one that reads a missing field.
func inFlux(t *testing.T, instance map[string]any) string {
	var kustomization struct {
		Spec struct{ HealthCheckExprs []map[string]string }
	}
	lastDocument(t, "flux.yaml", &kustomization)
	env, err := cel.NewEnv()
	must(t, err)
	for _, outcome := range []string{"failed", "current"} {
		parsed, issues := env.Parse(kustomization.Spec.HealthCheckExprs[0][outcome])
		must(t, issues.Err())
		program, err := env.Program(parsed)
		must(t, err)
		result, _, err := program.Eval(instance)
		if err != nil {
			break
		}
		if result.Value() == true {
			return outcome
		}
	}
	return "waits"
}
