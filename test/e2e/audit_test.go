package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/test/internal/harness"
)

func TestTheAuditStreamAndTheLogAgree(t *testing.T) {
	const project = "{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: " +
		"{name: shop}, spec: {destinations: [{server: '*', namespace: shop}]}}"
	h, path := harness.New(t), filepath.Join(t.TempDir(), "audit.jsonl")
	stream := func() string {
		text, err := os.ReadFile(path)
		h.Must(err)
		return string(text)
	}
	expectLine := func(parts ...string) {
		t.Helper()
		h.Eventually(func() error {
			for line := range strings.Lines(stream()) {
				if harness.Contains(line, parts...) == nil {
					return nil
				}
			}
			return harness.Contains(stream(), strings.Join(parts, " … "))
		})
	}
	h.Apply(project)
	h.Run("--audit-log", path)
	h.Install("")
	h.Install("{rbac: {policy: 'g, ops, role:admin'}, repo: {env: [{name: GIT_TOKEN, value: hunter2}]}}")
	expectLine(`"type":"start"`)
	expectLine("argocd-rbac-cm", `"instance":{"kind":"ArgoCD"`, `"causes":[{`, `"outcome":"applied"`, `"granted":true,"subject":"group ops"`)
	expectLine("argocd-repo-server", `"verb":"update"`, `"restarted":true`)

	h.Patch("rolebinding/argocd-argocd-server", "[{op: add, path: /subjects/-, value: {kind: User, name: eve}}]")
	expectLine(`"byArgolog":false`, `"granted":true,"subject":"User eve"`)
	expectLine(`"byArgolog":true`, `"granted":false,"subject":"User eve"`)
	h.Patch("appproject/shop", "spec: {roles: [{name: dev, groups: [devs]}], destinations: [{server: '*', namespace: '*'}]}")
	expectLine("AppProject", "group devs", "can now deploy to every namespace on every cluster")

	h.Operator.Stop()
	var streamed []string
	for line := range strings.Lines(stream()) {
		var r history.AuditRecord
		h.Must(json.Unmarshal([]byte(line), &r))
		if r.Version != 1 || r.Type == "gap" || r.Outcome == "unrecorded" || strings.Contains(line, "hunter2") {
			t.Errorf("unexpected line: %s", line)
		}
		if len(r.Rights) > 0 {
			streamed = append(streamed, line)
		}
	}
	logged := slices.Sorted(strings.Lines(h.Argolog("", "log", "--rights", "--since", "90d", "-o", "json").Stdout))
	if slices.Sort(streamed); !slices.Equal(streamed, logged) {
		t.Errorf("the stream has:\n%s\nand the log:\n%s", streamed, logged)
	}

	t.Log("what changes while the operator is down shows in the log, and nothing else does")
	h.Delete("appproject/shop")
	h.Start("--audit-log", "-")
	h.Converged()
	h.Must(harness.Contains(h.Operator.Tail(30), `"type":"start"`))
	all := h.Argolog("", "log", "--rights", "-o", "json").Stdout
	h.Must(harness.Contains(all, `"granted":false,"subject":"group devs"`))
	if strings.Count(all, "\n") != len(logged)+1 || strings.Count(all, `"outcome":"unrecorded"`) != 1 {
		t.Errorf("after the restart the log has:\n%s", all)
	}
}
