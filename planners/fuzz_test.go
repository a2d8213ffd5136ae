package planners_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// planSafely plans a spec for a running instance. No text may make a component panic, or reach outside the instance.
func planSafely(t *testing.T, base *world, spec map[string]any) {
	document, err := json.Marshal(map[string]any{"metadata": map[string]any{"name": "argocd", "namespace": home, "generation": 2},
		"spec": spec})
	if err != nil {
		t.Fatal(err)
	}
	state, at := base.State().Fork(), ref(kinds.ArgoCD, "argocd")
	object := *state.Object(at)
	object.Body = record.Draft(document)
	state.Fold(record.Entry{Seq: state.Seq() + 1, Time: state.Now(), Event: &record.Event{Type: record.Observed, Ref: at, Object: &object}})
	plan := state.Decide(record.Unit{Namespace: home}).Plan
	for _, problem := range plan.Problems {
		if strings.Contains(problem.Message, "internal error") || len(problem.Message) > 4096 {
			t.Fatalf("%s: %.5000s", problem.Component, problem)
		}
	}
	for _, action := range plan.Actions {
		if action.Ref.Namespace != home {
			t.Fatalf("the plan would %s %s", action.Verb, action.Ref)
		}
	}
}

func FuzzOverrides(f *testing.F) {
	for _, patch := range []string{
		"spec: {template: {spec: {containers: [{name: argocd-server, env: [{name: A, value: b}]}]}}}",
		"spec: {template: {spec: {containers: [{name: argocd-server, $patch: delete}], $retainKeys: [containers]}}}",
		"spec: {template: {spec: {$setElementOrder/volumes: [{name: tmp}]}}}",
		"metadata: {namespace: other, annotations: {a: &x b, c: *x}}",
		"[{op: copy, from: /spec, path: /spec/template/spec/volumes/-}, {op: remove, path: /spec/selector}]",
		`[{"op": "replace", "path": "/spec/template", "value": null}]`,
	} {
		f.Add(uint8(0), patch)
	}
	base := installed(f, `{}`)
	targets := []string{kinds.Deployment, kinds.StatefulSet, kinds.Service, kinds.ConfigMap, kinds.NetworkPolicy, kinds.ServiceAccount}
	f.Fuzz(func(t *testing.T, kind uint8, patch string) {
		target := map[string]any{"kind": targets[int(kind)%len(targets)]}
		planSafely(t, base, map[string]any{"overrides": []any{map[string]any{"target": target, "patch": patch}}})
	})
}

func FuzzSettings(f *testing.F) {
	for key, value := range map[string]string{
		"policy":                                        "p, role:a, applications, get, */*, allow\ng, ops, role:a",
		"oidc.config":                                   "name: a\nissuer: https://sso.example\nclientSecret: $other:key",
		"dex.config":                                    "connectors: [{type: github, id: a, name: a, config: {clientSecret: $dex.key}}]",
		"resource.exclusions":                           "- apiGroups: ['*']\n  kinds: [A]",
		"timeout.reconciliation":                        "3m",
		"resource.customizations":                       "a/B:\n  health.lua: return {}",
		"resource.customizations.health.a_B":            "hs = {}\nreturn hs",
		"resource.customizations.actions.a_B":           "discovery.lua: return {}\ndefinitions: [{name: a, action.lua: return obj}]",
		"resource.customizations.ignoreDifferences.a_B": "jqPathExpressions: ['.spec[] | select(.a == 1)']",
		"url": "https://cd.example/path",
	} {
		f.Add(key, value)
	}
	base := installed(f, `{}`)
	f.Fuzz(func(t *testing.T, key, value string) {
		planSafely(t, base, map[string]any{
			"extraConfig": map[string]string{key: value}, "cmdParams": map[string]string{key: value},
			"rbac":   map[string]any{"policy": value, "scopes": key},
			"server": map[string]any{"extraCommandArgs": []string{"--" + key, value}, "env": []any{map[string]any{"name": key, "value": value}}},
		})
	})
}
