package planners_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
)

// backdrops are specs that between them turn on all that a field can depend on.
func backdrops() []string {
	const (
		route   = `{enabled: true, tls: {termination: edge}}`
		gateway = `{enabled: true, parentRefs: [{name: gateway}]}`
		ref     = `{name: one, key: one}`
		hook    = `{webhookSecretRef: ` + ref + `}`
		pdb     = `pdb: {}`
	)
	return []string{
		`{prometheus: {enabled: true}, sourceNamespaces: [apps], namespaceManagement: [{name: tenant, allowManagedBy: true}],
			banner: {content: hello}, localUsers: [{name: alice, tokenLifetime: 2h}],
			overrides: [{target: {kind: Service, name: argocd-redis}, patch: "{spec: {sessionAffinity: ClientIP}}"}],
			sso: {provider: dex, dex: {openShiftOAuth: true, metrics: {enabled: true}, ` + pdb + `}},
			controller: {sharding: {enabled: true, replicas: 2}, ` + pdb + `},
			server: {service: {type: LoadBalancer}, extensions: [{name: one}], certificate: {enabled: true, issuerRef: {name: one}, dnsNames: [one]},
				 autoscale: {enabled: true}, ingress: {enabled: true}, grpc: {host: grpc.example, ingress: {enabled: true}},
				route: ` + route + `, httpRoute: ` + gateway + `, grpcRoute: ` + gateway + `, ` + pdb + `},
			repo: {autoscale: {enabled: true}, systemCATrust: {}, plugins: [{name: one}], ` + pdb + `}, redis: {metrics: {enabled: true}, ` + pdb +
			`},
			applicationSet: {sourceNamespaces: [apps], metrics: {enabled: true}, webhookServer: {ingress: {enabled: true}, route: ` + route + `}, ` +
			pdb + `},
			notifications: {enabled: true, ` + pdb + `}, commitServer: {enabled: true, ` + pdb + `}, imageUpdater: {enabled: true, ` + pdb + `},
			argoCDAgent: {principal: {enabled: true, ` + pdb + `}},
			webhookSecrets: {github: ` + hook + `, gitlab: ` + hook + `, gogs: ` + hook + `, bitbucketServer: ` + hook + `,
				bitbucket: {webhookUUIDSecretRef: ` + ref + `}, azureDevOps: {usernameSecretRef: ` + ref + `, passwordSecretRef: ` + ref + `}}}`,
		`{prometheus: {enabled: true}, ha: {enabled: true, ` + pdb + `}, argoCDAgent: {agent: {enabled: true, ` + pdb + `}},
			dex: {openShiftOAuth: true}, adminPasswordSecretRef: ` + ref + `}`,
		`{redis: {remote: "redis.example:6379", usernameSecretRef: ` + ref + `, passwordSecretRef: ` + ref + `, caSecretRef: ` + ref + `}}`,
		`{import: {name: backup}, grafana: {enabled: true}, prometheus: {ingress: {enabled: true}, route: {enabled: true}}}`,
		`{}`,
	}
}

// A field may do nothing only if a problem that names it, or a block around it, says so.
func TestEveryFieldTakesEffectOrSaysWhyNot(t *testing.T) {
	t.Parallel()
	w := inhabitedWorld(t, true)
	w.put(`{kind: ArgoCDExport, metadata: {name: backup, namespace: cd}, spec: {argocd: argocd}}`)
	var specs []api.ArgoCDSpec
	for _, text := range backdrops() {
		var spec api.ArgoCDSpec
		w.must(yaml.UnmarshalStrict([]byte(text), &spec))
		specs = append(specs, spec)
	}
	paths := leaves(reflect.TypeFor[api.ArgoCDSpec](), nil)
	if len(paths) < 500 {
		t.Fatalf("the walk found only %d fields", len(paths))
	}
	before := map[string]string{}
	for i, path := range paths {
		if testing.Short() && i%20 != 0 {
			continue
		}
		matters := func(backdrop api.ArgoCDSpec) bool {
			spec, leaf := reach(backdrop, path)
			key := marshal(spec)
			if before[key] == "" {
				before[key] = w.outcome(spec)
			}
			vary(leaf)
			after := w.outcome(spec)
			return after != before[key] || explains(after, path)
		}
		if pacesRollouts := path[0] == "upgrade"; !pacesRollouts && !slices.ContainsFunc(specs, matters) {
			t.Errorf("spec.%s has no effect, and no problem says so", strings.Join(path, "."))
		}
	}
}

// leaves lists the paths of the fields. Kubernetes' own types count as one field, since they are passed on whole.
func leaves(of reflect.Type, path []string) (paths [][]string) {
	for of.Kind() == reflect.Pointer || of.Kind() == reflect.Slice {
		of = of.Elem()
	}
	if of.Kind() != reflect.Struct || of.PkgPath() != reflect.TypeFor[api.ArgoCD]().PkgPath() {
		return [][]string{path}
	}
	for _, field := range reflect.VisibleFields(of) {
		if !field.Anonymous {
			paths = append(paths, leaves(field.Type, append(slices.Clip(path), jsonName(field)))...)
		}
	}
	return paths
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

// reach copies a spec, makes the blocks on the way to a field, and gives the field.
func reach(backdrop api.ArgoCDSpec, path []string) (*api.ArgoCDSpec, reflect.Value) {
	spec := quickjson.As[api.ArgoCDSpec](backdrop)
	v := reflect.ValueOf(&spec)
	for _, name := range path {
		v = inside(v)
		all := reflect.VisibleFields(v.Type())
		v = v.FieldByIndex(all[slices.IndexFunc(all, func(f reflect.StructField) bool { return jsonName(f) == name })].Index)
	}
	return &spec, v
}

// inside gives what a pointer points at or a list starts with, and makes that if need be.
func inside(v reflect.Value) reflect.Value {
	switch {
	case v.Kind() == reflect.Pointer && v.IsNil():
		v.Set(reflect.New(v.Type().Elem()))
	case v.Kind() == reflect.Slice && v.Len() == 0:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	}
	switch v.Kind() {
	case reflect.Pointer:
		return v.Elem()
	case reflect.Slice:
		return v.Index(0)
	default:
		return v
	}
}

// vary gives a field another value. A switch that is a pointer is on by default.
func vary(v reflect.Value) {
	switch p := v.Addr().Interface().(type) {
	case **bool:
		*p = new(*p != nil && !**p)
	case *bool:
		*p = !*p
	case *intstr.IntOrString:
		*p = intstr.FromInt32(7)
	default:
		switch v.Kind() {
		case reflect.Pointer, reflect.Slice:
			vary(inside(v))
		case reflect.String:
			v.SetString("7s")
		case reflect.Int32, reflect.Int64:
			v.SetInt(v.Int() + 7)
		case reflect.Map:
			key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			vary(key)
			_ = json.Unmarshal([]byte(`"7"`), value.Addr().Interface()) //nolint:errcheck // a string or a quantity; others stay empty
			v.Set(reflect.MakeMap(v.Type()))
			v.SetMapIndex(key, value)
		default:
			vary(v.Field(0))
		}
	}
}

// outcome is all that a spec makes argolog desire or say.
func (w *world) outcome(spec *api.ArgoCDSpec) string {
	w.put(`{kind: ArgoCD, metadata: {name: argocd, namespace: cd}, spec: %s}`, marshal(spec))
	var text strings.Builder
	for _, unit := range w.State().Units() {
		fmt.Fprintln(&text, bare(w.Cluster, unit).Problems, marshal(w.State().Desired(unit)))
	}
	return text.String()
}

func explains(outcome string, path []string) bool {
	for i := range path {
		block := "spec." + strings.Join(path[:i+1], ".")
		if strings.Contains(outcome, block+": has no effect") ||
			(strings.HasPrefix(block, "spec.sso.keycloak") && strings.Contains(outcome, "no longer available")) {
			return true
		}
	}
	return false
}

func marshal(value any) string {
	return string(quickjson.Marshal(value))
}
