package planners_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/backupjob"
	"github.com/argolog/argolog/store/record"
)

// production has all that a copy must not have.
const production = `{sourceNamespaces: [team], applicationSet: {webhookServer: {host: hooks.example.com, ingress: {enabled: true}}},
	notifications: {enabled: true, sourceNamespaces: [team]}, argoCDAgent: {principal: {enabled: true}},
	imageUpdater: {enabled: true, env: [{name: IMAGE_UPDATER_WATCH_NAMESPACES, value: "*"}]},
	controller: {sharding: {enabled: true, replicas: 3}},
	overrides: [{target: {kind: Ingress}, patch: "metadata: {labels: {a: b}}"},
		{target: {kind: Deployment, name: argocd-applicationset-controller}, patch: "spec: {replicas: 2}"}],
	server: {host: cd.example.com, ingress: {enabled: true}, httpRoute: {enabled: true, parentRefs: [{name: gateway}]},
		certificate: {enabled: true, issuerRef: {name: issuer}},
		service: {type: LoadBalancer, nodePorts: {https: 30443}, annotations: {external-dns.alpha.kubernetes.io/hostname: cd.example.com}}}}`

func (w *world) expectReplicas(count string) {
	w.t.Helper()
	w.expectText(w.manifestOf(ref(kinds.StatefulSet, "argocd-application-controller")), `"replicas":`+count)
}

func (w *world) markAsCopy(mark any) {
	w.t.Helper()
	instance := w.Get(ref(kinds.ArgoCD, "argocd"))
	instance.SetAnnotations(map[string]string{kinds.CopyAnnotation: marshal(mark)})
	if mark == nil {
		instance.SetAnnotations(nil)
	}
	w.Put(kinds.Get(kinds.ArgoCD), instance)
	w.converge()
}

func TestACopyRunsNoControllerAndHasNothingOutside(t *testing.T) {
	w := newWorld(t, map[string]string{"ARGOCD_CLUSTER_CONFIG_NAMESPACES": home})
	w.put(`{kind: Namespace, metadata: {name: team}}`)
	w.put(`{kind: Namespace, metadata: {name: shop, labels: {argocd.argoproj.io/managed-by: cd}}}`)
	w.apply(production)
	w.export(nightly)
	all := func() []record.Ref {
		return slices.Concat(w.State().Refs(""), w.State().Refs(home), w.State().Refs("team"), w.State().Refs("shop"))
	}
	before := all()

	w.markAsCopy(backupjob.Copy{Instance: "old/argocd", Waiting: map[string]int{"team": 2}})
	w.expectText(w.condition("Copy"), "True", "a copy of old/argocd", "2 objects in team")
	w.expectText(w.condition("Reconciled"), "True")
	w.expectText(w.manifestOf(ref(kinds.CronJob, "backup")), `"suspend":true`)
	for _, at := range all() {
		manifest := w.manifestOf(at)
		exposes := slices.Contains([]string{kinds.Ingress, kinds.Route, kinds.HTTPRoute, kinds.Certificate}, at.Kind)
		serves := slices.Contains([]string{"argocd-server", "argocd-repo-server", "argocd-redis"}, at.Name)
		switch {
		case at.Kind == kinds.Namespace && !strings.Contains(manifest, "managed-by-cluster"), at.Kind == kinds.ArgoCD:
		case at.Namespace != home, exposes, strings.Contains(manifest, "cd.example.com"), strings.Contains(manifest, "30443"),
			strings.Contains(manifest, "LoadBalancer"), kinds.Get(at.Kind).Workload() && strings.Contains(manifest, `"replicas":0`) == serves:
			t.Errorf("a copy has %s: %s", at, manifest)
		}
	}

	w.markAsCopy(nil)
	w.expectReplicas("3")
	if lost := slices.DeleteFunc(before, func(at record.Ref) bool { return slices.Contains(all(), at) }); len(lost) > 0 {
		t.Errorf("after its promotion, it lacks %v", lost)
	}
}

func TestACopyHasItsOwnRedisAndRepoServer(t *testing.T) {
	w := newWorld(t, nil)
	w.apply(`{redis: {remote: "redis.example.com:6379"}, repo: {remote: "repo.example.com:8081"}}`)
	w.markAsCopy(backupjob.Copy{})
	if server := w.manifestOf(ref(kinds.Deployment, "argocd-server")); strings.Contains(server, "example.com") {
		t.Errorf("its server is %s", server)
	}
}

func TestANewInstanceStartsNoControllerBeforeItsRestore(t *testing.T) {
	const spec = `{import: {name: backup}, server: {ingress: {enabled: true}}}`
	w := newWorld(t, nil)
	changes := w.apply(spec)
	w.expectText(w.condition("Restored"), "False", "do not start until")
	w.export(nightly)
	w.endRestore(home, backupjob.Result{Error: "the key is wrong"})
	w.expectReplicas("0")
	if writes := strings.Join(summarize(changes), ", "); strings.Contains(writes, kinds.Ingress) || strings.Count(writes, "StatefulSet") != 1 {
		t.Errorf("it ran at first: %s", writes)
	}

	w.endRestore(home, backupjob.Result{Error: "no namespace team", Archive: "a.age", Unfinished: []string{"team"}})
	w.expectReplicas("1")
	w.expectText(w.condition("Restored"), "False", "no namespace team")

	t.Log("one that runs is not stopped for a restore")
	w.apply(`{import: {name: backup, archive: b.age}}`)
	w.expectReplicas("1")
}

func TestAnInstanceThatIsCreatedAgainIsNotRestoredAgain(t *testing.T) {
	for name, replicas := range map[string]string{"an original": "1", "a copy": "0", "a promoted copy": "1"} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil)
			w.export(nightly)
			w.apply(importBackup)
			if name != "an original" {
				w.markAsCopy(backupjob.Copy{})
			}
			w.endRestore(home, backupjob.Result{Archive: "a.age"})
			if name == "a promoted copy" {
				w.markAsCopy(nil)
			}
			w.Delete(ref(kinds.ArgoCD, "argocd"))
			w.converge()
			w.apply(importBackup)
			w.expectRestoreObjects(0, home, kinds.Job)
			w.expectReplicas(replicas)

			w.apply(`{}`)
			w.expectReplicas(replicas)
			if record := ref(kinds.ConfigMap, "argolog-copy"); (w.Get(record) != nil) != (name == "a copy") {
				t.Fatal("the record of the copy should stay only while that has not been promoted")
			} else if name == "a copy" {
				w.expectText(w.condition("Reconciled"), "never promoted")
				w.Delete(record)
				w.converge()
			}
			w.expectReplicas("1")
			w.apply(importBackup)
			w.expectRestoreObjects(1, home, kinds.Job)
		})
	}
}

func TestAnExportWithRecipientsAndACloudIdentityNeedsNoKey(t *testing.T) {
	w := newWorld(t, nil)
	w.apply(`{controller: {serviceAccountAnnotations: {azure.workload.identity/client-id: the-client}}}`)
	w.put(`{kind: Secret, metadata: {name: bucket, namespace: cd}, stringData: {azure.storage.account: a, azure.container.name: b}}`)
	w.put(`{kind: Namespace, metadata: {name: drill}}`)
	w.put(`{kind: ArgoCD, metadata: {name: other, namespace: drill}, spec: {import: {name: backup, namespace: cd}}}`)
	w.export(nightly + `, recipients: [age1abc], restoreNamespaces: [drill],
		storage: {backend: azure, secretName: bucket, workloadIdentity: true}`)
	w.expectText(w.manifestOf(ref(kinds.CronJob, "backup")),
		"--recipient=age1abc", "--workload-identity", `"azure.workload.identity/use":"true"`, `"suspend":false`)
	w.expectText(w.manifestOf(ref(kinds.ServiceAccount, "backup-restore")), "the-client")
	if secret := w.manifestOf(ref(kinds.Secret, "bucket")); strings.Contains(secret, backupjob.EncryptionKey) {
		t.Errorf("the Secret is %s", secret)
	}
	w.export(nightly + `, recipients: [age1abc], version: v0.13.0`)
	w.expectText(w.exportStatus().Message, "do not work with argocd-operator's tool")
}
