package checks

import (
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
)

// process is a workload that runs one of Argo CD's programs, with more fields for its container.
func process(t *testing.T, name, tag string, replicas int, fields string) Object {
	const body = `spec: {replicas: %d,
		template: {spec: {containers: [{name: %s, command: [%[2]s], image: "quay.io/argoproj/argocd:%s", %s}]}}}`
	return object(t, kinds.Deployment, name, body, replicas, name, tag, fields)
}

func server(t *testing.T, fields string) Object {
	return process(t, argocd.Server, "v3.4.7", 1, fields)
}

func TestProcesses(t *testing.T) {
	for _, c := range []struct{ fields, want string }{
		{`args: [--insecure, --port, "1", --loglevel=debug, "--rootpath=$(A)"]`, ""},
		{`args: [--insecur]`, "!unknown-flag:0 .*did you mean --insecure"},
		{`args: [--parallelismlimit, "2"]`, "!unknown-flag:0 .*a flag of argocd-repo-server"},
		{`args: [--rootpath /cd]`, "!unknown-flag:0 .*one item"},
		{`args: [--port]`, "!unreadable-value:0 .*needs a value"},
		{`args: [--port=a, --port, b]`, "!unreadable-value:0 .*whole number\n!unreadable-value:0 .*whole number"},
		{`args: [--loglevel, verbose]`, "!unreadable-value:0 .*no value for"},
		{`args: [--insecure, "false"]`, "ignored-value:0 .*--insecure=false"},
		{`args: [insecure]`, "ignored-value:0 .*two dashes"},
		{`args: [hunter2]`, "ignored-value:0 .*neither a flag nor its value$"},
		{`env: [{name: ARGOCD_SERVER_INSECUR}]`, "unknown-variable:0 .*did you mean ARGOCD_SERVER_INSECURE"},
		{`env: [{name: ARGOCD_SERVER_INSECURE, value: "yes"}]`, "ignored-value:0 .*true or false"},
		{`env: [{name: ARGOCD_SERVER_LOG_LEVEL, value: verbose}]`, "!unreadable-value:0 .*no value for"},
		{`env: [{name: ARGOCD_EXEC_TIMEOUT, value: "180"}]`, "ignored-value:0 .*not a duration"},
		{`env: [{name: ARGOCD_SERVER_REPO_SERVER_TIMEOUT_SECONDS, value: sixty}]`, "ignored-value:0 .*not a number"},
	} {
		t.Run(c.fields, func(t *testing.T) { expect(t, c.want, with(server(t, c.fields))) })
	}
	expect(t, "version:0 .*did you mean v3.4.7", with(process(t, argocd.Server, "3.4.7", 1, "")))
	expect(t, "version:0 .*a whole version", with(process(t, argocd.Server, "v3.4", 1, "")))
	expect(t, "unknown-flag:0 .*not known to have", with(process(t, argocd.Server, "latest", 1, "args: [--brand-new]")))
	controller := func(replicas int, variable string) Input {
		return with(settings(), process(t, argocd.Controller, "v3.4.7", replicas, "env: [{name: ARGOCD_CONTROLLER_"+variable+"}]"))
	}
	expect(t, "", controller(2, `REPLICAS, value: "2"`))
	expect(t, "shards:0 .*get no controller", controller(2, `REPLICAS, value: "3"`))
	expect(t, "shards:0 .*repeat the work", controller(3, `REPLICAS, value: "2"`))
	expect(t, "ignored-value:0 .*round-robin", controller(1, `SHARDING_ALGORITHM, value: random`))
}

func TestPods(t *testing.T) {
	const refused, missing = "!kubernetes:0 .*", "pod-reference:0 .*"
	for _, c := range []struct{ pod, container, want string }{
		{"", "volumeMounts: [{name: v, mountPath: /a}], envFrom: [{secretRef: {name: absent, optional: true}}]", ""},
		{"initContainers: [{name: a, image: a}]", "", refused + "two containers"},
		{"initContainers: [{name: B}]", "", refused + "container's name\n" + refused + "no image"},
		{"volumes: [{name: B, emptyDir: {}, hostPath: {}}]", "", refused + "volume's name\n" + refused + "more than one source"},
		{"", "volumeMounts: [{name: w, mountPath: /a}]", refused + "no such volume"},
		{"", "volumeMounts: [{name: v}]", refused + "no mountPath"},
		{"", "volumeMounts: [{name: v, mountPath: /a}, {name: v, mountPath: /a}]", refused + "two mounts"},
		{"", "volumeMounts: [{name: v, mountPath: /a, subPath: ../a}]", refused + "relative path"},
		{"", "resources: {limits: {memry: 1}}", refused + "did you mean memory"},
		{"", "resources: {limits: {cpu: -1}}", refused + "negative"},
		{"", "resources: {requests: {cpu: 2}, limits: {cpu: 1}}", refused + "above its limit"},
		{"", "resources: {limits: {memory: 512m}}", "ignored-value:0 .*write Mi"},
		{"", "env: [{name: a=b}]", refused + "have a = in it"},
		{"", "env: [{name: a, value: b, valueFrom: {}}]", refused + "both value and valueFrom"},
		{"", "ports: [{name: A_b}]", refused + "port's name"},
		{"tolerations: [{key: a, operator: Is, effect: Never}]", "", refused + "Equal, Exists\n" + refused + "NoSchedule"},
		{"tolerations: [{operator: Exists, value: a}]", "", refused + "cannot have a value"},
		{"tolerations: [{value: a}]", "", refused + "without a key"},
		{"tolerations: [{key: a, tolerationSeconds: 1}]", "", refused + "NoExecute"},
		{"volumes: [{name: a, secret: {secretName: absent}}]", "", missing + "does not exist"},
		{"volumes: [{name: a, configMap: {name: a, items: [{key: kye}]}}]", "", missing + "has no key"},
		{"", "env: [{name: a, valueFrom: {secretKeyRef: {name: a, key: b}}}]", missing + "Secret a has no key"},
		{"", "env: [{name: a, valueFrom: {configMapKeyRef: {name: a, key: b}}}]", missing + "ConfigMap a has no key"},
		{"", "envFrom: [{secretRef: {name: absent}}, {configMapRef: {name: absent}}]", missing + "Secret\n" + missing + "ConfigMap"},
	} {
		t.Run(c.pod+c.container, func(t *testing.T) {
			const body = "spec: {template: {spec: {containers: [{name: a, image: a, %s}], %s}}}"
			if c.pod == "" {
				c.pod = "volumes: [{name: v}]"
			}
			expect(t, c.want, with(object(t, kinds.Deployment, "a", body, c.container, c.pod)))
		})
	}
	expect(t, refused+"label", with(object(t, kinds.Deployment, "a", "spec: {template: {metadata: {labels: {a: b c}}}}")))
	expect(t, refused+"annotation", with(object(t, kinds.Service, "a", "metadata: {annotations: {a b: c}}")))
	expect(t, "!too-large", with(object(t, kinds.Service, "a", "metadata: {annotations: {a: %s}}", strings.Repeat("a", 256<<10))))
	expect(t, refused+"a dot", with(object(t, kinds.Service, "a.b", "")))
	expect(t, "kubernetes:0 .*a digit", with(object(t, kinds.Service, "1a", "")))
	expect(t, refused+"below minReplicas", with(object(t, kinds.HorizontalPodAutoscaler, "a", "spec: {minReplicas: 2, maxReplicas: 1}")))
}

func TestWaysIn(t *testing.T) {
	const (
		ingress = `metadata: {annotations: {%s}},
			spec: {rules: [{host: cd.example, http: {paths: [{path: %s, backend: {service: {name: argocd-server, port: {name: http}}}}]}}]}`
		route   = `spec: {host: cd.example, to: {name: argocd-server}, tls: {termination: %s}}`
		gateway = `spec: {rules: [{backendRefs: [{name: argocd-server, port: 80}]}]}`
		oidc    = "{issuer: 'https://id.example', clientID: a}"
	)
	service := object(t, kinds.Service, argocd.Server, "")
	secure, plain := server(t, ""), server(t, "args: [--insecure]")
	atRoot, atPath := object(t, kinds.Ingress, argocd.Server, ingress, "", "/"), object(t, kinds.Ingress, argocd.Server, ingress, "", "/cd")
	annotated := object(t, kinds.Ingress, argocd.Server, ingress, "nginx.ingress.kubernetes.io/backend-protocol: HTTPS", "/")
	address := settings("url", "https://cd.example")

	expect(t, "", with(address, service, plain, atRoot))
	expect(t, "", with(address, service, secure, annotated))
	expect(t, "tls-mode:0 the Ingress sends plain HTTP", with(address, service, secure, atRoot))
	expect(t, "tls-mode:0 the Ingress sends TLS", with(address, service, plain, annotated))
	expect(t, "tls-mode:0 the Route sends plain HTTP", with(address, secure, object(t, kinds.Route, "a", route, "edge")))
	expect(t, "tls-mode:0 the Route sends TLS", with(address, plain, object(t, kinds.Route, "a", route, "reencrypt")))
	expect(t, "tls-mode:0 the HTTPRoute sends plain HTTP", with(address, service, secure, object(t, kinds.HTTPRoute, "a", gateway)))
	expect(t, "subpath:0 the Ingress leads to /cd\nsubpath:0 url lacks", with(address, service, plain, atPath))
	expect(t, "subpath:0 url has the path", with(settings("url", "https://cd.example/cd"), service, plain, atRoot))
	expect(t, "sso-address:0 .*needs the address", with(settings("oidc.config", oidc), secure))
	expect(t, "sso-address:0 .*back to old.example", with(settings("oidc.config", oidc, "url", "https://old.example"), service, plain, atRoot))
	expect(t, "sso-incomplete:0 no Dex runs",
		with(settings("dex.config", "connectors: []", "url", "https://cd.example"), server(t, "args: [--dex-server=a-dex-server.cd.svc]")))
}
