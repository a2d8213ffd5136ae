package components_test

import (
	"strings"
	"testing"
)

func TestAFindingNamesTheFieldThatSetTheValue(t *testing.T) {
	const (
		target  = `{target: {kind: Deployment, name: demo-server}, patch: `
		noKey   = `nodePlacement: {tolerations: [{key: a}, {value: b}]}`
		sidecar = `sidecarContainers: [{name: a, image: a, env: [{name: "="}]}]`
	)
	for _, c := range []struct{ spec, want string }{
		{noKey, "spec.nodePlacement.tolerations[1]"},
		{`ha: {enabled: true}, redis: {` + noKey + `}`, "spec.redis.nodePlacement.tolerations[1]"},
		{`repo: {version: 3.4.7}, version: v3.4.7`, "spec.repo.version"},
		{`repo: {env: [{name: A, value: "="}], ` + sidecar + `}`, "spec.repo.sidecarContainers[0].env[0].name"},
		{`repo: {plugins: [{name: a, image: a, resources: {limits: {memry: 1}}}]}`, "spec.repo.plugins[0].resources.limits.memry"},
		{`server: {envFrom: [{prefix: a, secretRef: {name: a}}]}`, "spec.server.envFrom[0].secretRef.name"},
		{`server: {volumes: [{name: a, configMap: {name: a}}]}`, "spec.server.volumes[0].configMap.name"},
		{`server: {autoscale: {enabled: true, hpa: {scaleTargetRef: {name: demo-server}}}}`, "spec.server.autoscale"},
		{`dex: {config: "connectors: 1"}, server: {host: cd.example.com}`, "spec.dex.config"},
		{`overrides: [` + target + `"metadata: {labels: {a b: c}}"}, ` + target + `"metadata: {labels: {d: a-b}}"}]`, "spec.overrides[0].patch"},
		{`overrides: [` + target + `"[{op: remove, path: /spec/template/spec/volumes/0}]"}]`, "spec.overrides[0].patch"},
		{`overrides: [{target: {kind: StatefulSet}, patch: "spec: {replicas: 2}"}]`, "spec.overrides[0].patch"},
		{`overrides: [` + target + `"metadata: {labels: {a: nope}}"}], server: {extraCommandArgs: [nope]}`, "spec.server.extraCommandArgs[0]"},
	} {
		problems := render(t, "spec: {%s}", c.spec).problems()
		if !strings.HasPrefix(problems, c.want+": ") || strings.Count(problems, "\n") != 1 {
			t.Errorf("%s\nwant one problem, of %s, but got:\n%s", c.spec, c.want, problems)
		}
	}
}
