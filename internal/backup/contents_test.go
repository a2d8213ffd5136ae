package backup

import (
	"reflect"
	"strings"
	"testing"
)

func TestWhatTheSpecRefersToIsSaved(t *testing.T) {
	needed := references{}
	needed.collect(parse(`{kind: ArgoCD, metadata: {name: demo}, spec: {
  adminPasswordSecretRef: {name: admin, key: unrelated}, imagePullSecrets: [{name: pull}], oidcConfig: "clientSecret: $sso:key",
  applicationSet: {scmRootCAConfigMap: scm}, server: {route: {tls: {externalCertificate: {name: route}}}},
  repo: {env: [{name: unrelated, valueFrom: {configMapKeyRef: {name: env}}}],
    volumes: [{name: unrelated, secret: {secretName: volume}}]},
  overrides: [{patch: "spec: {volumes: [{configMap: {name: merged}}]}"},
    {patch: "[{path: /envFrom/0/secretRef/name, value: patched}]"}]}}`), "")
	needed.collect(parse(`{kind: ApplicationSet, metadata: {namespace: team},
  spec: {generators: [{plugin: {configMapRef: {name: plug}}}]}}`), "")
	needed.collect(parse(`{kind: ConfigMap, metadata: {name: plug}, data: {token: "$plug:token"}}`), "")
	needed.collect(parse(`{kind: ApplicationSet, spec: {generators: [{scmProvider: {github: {tokenRef: {secretName: token}}}}]}}`), "")
	needed.collect(parse(`{kind: ImageUpdater, spec: {writeBackConfig: {method: "git:secret:cd/git"}}}`), "")
	for want, refs := range map[bool]string{
		true: "Secret/admin Secret/pull Secret/sso ConfigMap/scm Secret/route ConfigMap/env Secret/volume ConfigMap/merged Secret/patched " +
			"ConfigMap/plug Secret/plug Secret/token Secret/git Secret/demo-ca Secret/argocd-server-tls Secret/argocd-agent-jwt",
		false: "Secret/unrelated ConfigMap/unrelated ConfigMap/admin Secret/demo",
	} {
		for ref := range strings.FieldsSeq(refs) {
			kind, name, _ := strings.Cut(ref, "/")
			o := parse("{kind: " + kind + ", metadata: {name: " + name + "}}")
			if belongsInBackup(o, true, needed.has(o)) != want {
				t.Errorf("saving %s should be %v", ref, want)
			}
		}
	}
}

func TestWhatOpensBackupsOrIsMadeAgainIsNotSaved(t *testing.T) {
	for _, manifest := range []string{
		`{kind: Secret, data: {backup.key: a2V5}}`, `{kind: Secret, data: {backup.identity: a2V5}}`,
		`{kind: Secret, type: kubernetes.io/service-account-token}`, `{kind: ConfigMap, metadata: {name: kube-root-ca.crt}}`,
		`{kind: Secret, metadata: {annotations: {argolog/component: certificates}}}`,
		`{kind: Secret, metadata: {ownerReferences: [{kind: Service}]}}`,
	} {
		if belongsInBackup(parse(manifest), true, true) {
			t.Errorf("%s is saved", manifest)
		}
	}
}

func TestMerge(t *testing.T) {
	for _, c := range []struct{ live, saved, want string }{
		{`{kind: Secret, data: {a: new, b: new}}`, `{kind: Secret, data: {a: old}}`, `{kind: Secret, data: {a: old, b: new}}`},
		{`{kind: AppProject, spec: {a: 1}, status: {b: 1}}`, `{spec: {}, status: {c: 1}}`, `{kind: AppProject, spec: {}, status: {c: 1}}`},
		{`{status: {history: [2]}}`, `{status: {history: [1]}}`, `{status: {history: [2]}}`},
		{`{status: {health: {}}}`, `{status: {history: [1]}}`, `{status: {history: [1]}}`},
	} {
		if got := merge(parse(c.live), parse(c.saved)); !reflect.DeepEqual(got, parse(c.want)) {
			t.Errorf("%s over %s gives %v", c.saved, c.live, got)
		}
	}
}
