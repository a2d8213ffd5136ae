package history_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/cli/preview"
	"github.com/argolog/argolog/internal/cli/report"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// planter makes values with canaries in them, under names and in shapes that do not look secret.
type planter struct {
	*rand.Rand
	count int
}

func (p *planter) one(options ...string) string { return options[p.IntN(len(options))] }

func (p *planter) canary() string {
	p.count++
	return fmt.Sprintf(p.one("CANARY%d", "a CANARY%d", "/x/y/CANARY%d", "https://host/CANARY%d", "me:CANARY%d@host", "$(CANARY%d x)"), p.count)
}

func (p *planter) variables() []any {
	p.count++
	return []any{
		map[string]any{"name": p.one("ARGOCD_GITHUB_PAT", "HELM_REPO_LOGIN", "NOTIFICATIONS_HOOK", "ARGOCD_SERVER_OTLP_HEADERS", "DB"),
			"value": p.canary()},
		map[string]any{"name": "HTTPS_PROXY", "value": fmt.Sprintf(p.one("me:CANARY%d@proxy:3128", "http://me:CANARY%d@proxy"), p.count)},
	}
}

func (p *planter) arguments() []any {
	return []any{"--unheard-of", p.canary(), "--otlp-headers=" + p.canary(), p.canary()}
}

func (p *planter) yaml() string {
	return fmt.Sprintf(p.one("name: a\nodd: %q\n", "list:\n- odd: |\n    %s\n", `{"odd": %q}`, "odd:\r\n  - %q\r\n", "# %s\nname: a",
		"odd: [%q"), p.canary())
}

func (p *planter) patch() any {
	text := p.one(
		`spec: {template: {spec: {containers: [{name: argocd-server, env: [{name: A, value: %q}]}]}}}`,
		`spec: {template: {spec: {containers: [{name: argocd-server, env: [{label: A, value: %q}]}]}}}`,
		`spec: {template: {spec: {containers: [{name: argocd-server, args: [%q]}]}}}`,
		`spec: {template: {spec: {containers: [{name: argocd-server, env: %q}]}}}`,
		`spec: {replicas: %q}`, `{? [%q] : a}`, `spec: {template: {$patch: {a: %q}}}`,
		`[{op: test, path: /spec/paused, value: %q}]`, `[{op: odd, path: /spec, value: %q}]`)
	return map[string]any{"target": map[string]any{"kind": "Deployment", "name": "argocd-server"}, "patch": fmt.Sprintf(text, p.canary())}
}

// plant gives a value for a field if that is a free-form place, by its name and type.
func (p *planter) plant(name string, t reflect.Type) any {
	switch {
	case t.String() == "[]v1.EnvVar":
		return p.variables()
	case t.String() == "[]v1.Container":
		return []any{map[string]any{
			"name": fmt.Sprint("mine", p.count), "image": "mine", "command": []any{"sh", "-c", p.canary()},
			"args": p.arguments(), "env": p.variables(),
			"livenessProbe": map[string]any{"exec": map[string]any{"command": []any{"check", p.canary()}}},
		}}
	case strings.HasSuffix(name, "CommandArgs"):
		return p.arguments()
	case slices.Contains([]string{"oidcConfig", "initialRepositories", "repositoryCredentials", "configManagementPlugins"}, name):
		return p.yaml()
	case name == "config" && t.Kind() == reflect.String:
		return p.yaml()
	case name == "extraConfig":
		return map[string]any{"unheard.of": p.canary(), "extension.config": p.yaml(), "extension.config.mine": p.yaml(), "repositories": p.yaml()}
	case name == "cmdParams":
		return map[string]any{"otlp.headers": p.canary(), "server.unheard.of": p.canary()}
	case name == "overrides":
		return []any{p.patch(), p.patch(), p.patch(), p.patch()}
	case name == "services":
		return map[string]any{"service.slack": p.yaml(), "service.webhook.mine": p.yaml()}
	case name == "context":
		return map[string]any{"odd": p.canary()}
	}
	return nil
}

// fill walks a resource's Go types, so that a new field of a known sort gets canaries at once. It turns every component on.
func (p *planter) fill(t reflect.Type) map[string]any {
	object := map[string]any{}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		inner := field.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		if value := p.plant(name, inner); value != nil {
			object[name] = value
		} else if name != "" && inner.Kind() == reflect.Struct && inner.PkgPath() == t.PkgPath() {
			if part := p.fill(inner); len(part) > 0 {
				object[name] = part
			}
		}
	}
	if _, switchable := t.FieldByName("Enabled"); switchable && len(object) > 0 {
		object["enabled"] = true
	}
	return object
}

func TestNoCanaryInAFreeFormPlaceIsShown(t *testing.T) {
	t.Parallel()
	s := newScene(t, kinds.NotificationsConfiguration)
	p := &planter{Rand: rand.New(rand.NewPCG(1, 0))}
	var manifests []manifest.Object
	put := func(kind, name string, spec map[string]any) {
		document := must(json.Marshal(map[string]any{"metadata": map[string]any{"name": name, "namespace": "cd"}, "spec": spec}))
		s.put(kind, "%s", document)
		manifests = append(manifests, manifest.Object{Ref: record.Ref{Kind: kind, Namespace: "cd", Name: name}, JSON: document})
	}
	for round := range 4 {
		spec := p.fill(reflect.TypeFor[api.ArgoCDSpec]())
		must(0, unstructured.SetNestedField(spec, "dex", "sso", "provider"))
		delete(spec, []string{"oidcConfig", "sso"}[round%2]) // they exclude each other
		if round%2 == 0 {                                    // with the checks' say, an invalid value never reaches an object
			settings := s.State().Settings()
			settings.ChecksWarnOnly = !settings.ChecksWarnOnly
			s.Configure(settings)
		}
		put(kinds.ArgoCD, "argocd", spec)
		s.converge()
		put(kinds.NotificationsConfiguration, "default-notifications-configuration",
			p.fill(reflect.TypeFor[api.NotificationsConfigurationSpec]()))
		s.converge()
		if round == 2 {
			s.rotate()
		}
	}

	// The operator masks nothing in the status and in Events, so their parts must have no canary to begin with.
	for _, entry := range s.Entries() {
		if event := entry.Event; event != nil && event.Object != nil {
			wantNoCanary(t, "a status", event.Object.Status)
		} else if plan := entry.Plan; plan != nil {
			wantNoCanary(t, "a problem", fmt.Append(nil, plan.Problems))
			for _, action := range slices.Concat(plan.Actions, plan.Held) {
				wantNoCanary(t, "a reason", fmt.Append(nil, action.AllCauses(), action.Fields))
			}
		}
	}
	for name, question := range (questions{
		"why": askWhy, "history": askHistory, "status": askStatus, "log": askLog, "replay": askReplay, "verify": askVerify, "export": askExport,
		"the report": func(l *history.Log) any { return l.Timeline(history.Filter{}, 1000) },
	}) {
		var out bytes.Buffer
		must(0, show.JSON(&out, question(s.open())))
		wantNoCanary(t, name, out.Bytes())
	}
	var page bytes.Buffer
	must(0, report.Write(&page, s.open().Timeline(history.Filter{}, 1000)))
	wantNoCanary(t, "the page", page.Bytes())
	wantNoCanary(t, "a preview", previews(manifests[2:4], manifests[4:6]))
	unmasked := s.open()
	unmasked.Unmasked = true
	if shown := must(json.Marshal(askReplay(unmasked))); bytes.Count(shown, []byte("CANARY")) < 30 {
		t.Errorf("of %d canaries, too few reach the desired objects", p.count)
	}
}

// previews gives what plan prints for a change, in every format, and what render prints for its result.
func previews(from, to []manifest.Object) []byte {
	settings := record.Settings{ChecksWarnOnly: true}
	plan := must(must(preview.Offline(settings, nil, from)).Plan(to, preview.Options{Detailed: true}))
	rendering := must(must(preview.Offline(settings, nil, nil)).Render(to, mask.New()))
	var out bytes.Buffer
	must(0, errors.Join(plan.WriteText(&out, true), plan.WriteMarkdown(&out, true), plan.WriteSARIF(&out), show.JSON(&out, plan),
		show.JSON(&out, rendering)))
	return out.Bytes()
}

func wantNoCanary(t *testing.T, where string, text []byte) {
	t.Helper()
	if bytes.Contains(text, []byte("CANARY")) {
		t.Errorf("%s shows %q", where, regexp.MustCompile(`(?s).{0,90}CANARY\d*`).FindAll(text, 3))
	}
}
