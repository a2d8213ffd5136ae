package planners_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/backupjob"
	"github.com/argolog/argolog/store/record"
)

const (
	nightly      = `schedule: "0 3 * * *"`
	importBackup = `{import: {name: backup}}`
)

func (w *world) export(spec string) {
	w.t.Helper()
	w.put(`{kind: ArgoCDExport, metadata: {name: backup, namespace: cd}, spec: {argocd: argocd, %s}}`, spec)
	w.converge()
}

func (w *world) exportStatus() (status api.ArgoCDExportStatus) {
	w.must(json.Unmarshal(w.State().Object(ref(kinds.ArgoCDExport, "backup")).Status, &status))
	return status
}

// restoreObjects gives the objects of a kind that a restore has in a namespace.
func (w *world) restoreObjects(kind, namespace string) []record.Ref {
	return slices.DeleteFunc(w.State().Refs(namespace), func(r record.Ref) bool {
		return r.Kind != kind || !strings.Contains(r.Name, "-restore")
	})
}

func (w *world) expectRestoreObjects(count int, namespace string, ofKinds ...string) {
	w.t.Helper()
	for _, kind := range ofKinds {
		if refs := w.restoreObjects(kind, namespace); len(refs) != count {
			w.t.Fatalf("namespace %s has %v, want %d of kind %s", namespace, refs, count, kind)
		}
	}
}

func (w *world) manifestOf(at record.Ref) string {
	w.t.Helper()
	if w.State().Object(at) == nil {
		w.t.Fatalf("%s does not exist", at)
	}
	return string(w.State().Object(at).Body.JSON())
}

// endRestore does what the Job does at its end.
func (w *world) endRestore(namespace string, result backupjob.Result) {
	w.t.Helper()
	result.Time = w.State().Now()
	object := w.Get(w.restoreObjects(kinds.ConfigMap, namespace)[0])
	annotations := object.GetAnnotations()
	annotations[backupjob.ResultAnnotation] = marshal(result)
	object.SetAnnotations(annotations)
	w.Put(kinds.Get(kinds.ConfigMap), object)
	w.converge()
}

func TestTheKeyAndTheClaimOutliveAnExportThatOwnedThem(t *testing.T) {
	w := newWorld(t, nil)
	w.apply(`{}`)
	w.put(`{kind: ArgoCDExport, metadata: {name: backup, namespace: cd}, spec: {argocd: argocd}}`)
	owner := `ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: ArgoCDExport, name: backup, controller: true, uid: ` +
		w.State().Object(ref(kinds.ArgoCDExport, "backup")).UID + `}]`
	w.put(`{kind: Secret, metadata: {name: backup-export, namespace: cd, %s}, stringData: {backup.key: old}}`, owner)
	w.put(`{kind: PersistentVolumeClaim, metadata: {name: backup, namespace: cd, %s}}`, owner)
	w.converge()
	key := w.manifestOf(ref(kinds.Secret, "backup-export"))

	w.Delete(ref(kinds.ArgoCDExport, "backup"))
	w.Delete(ref(kinds.ArgoCD, "argocd"))
	w.converge()
	w.expectText(w.manifestOf(ref(kinds.Secret, "backup-export")), key)
	w.manifestOf(ref(kinds.PersistentVolumeClaim, "backup"))
}

func TestMissingCredentialsAreNamedAndNoSecretIsMadeUp(t *testing.T) {
	w := newWorld(t, nil)
	w.apply(`{}`)
	w.export(`storage: {backend: aws, secretName: bucket}`)
	w.expectText(w.exportStatus().Message, "Secret bucket does not exist", "aws.bucket.name")
	if w.State().Object(ref(kinds.Secret, "bucket")) != nil || w.State().Object(ref(kinds.Job, "backup")) != nil {
		t.Fatal("the Secret or the Job was created")
	}
	const secret = `{kind: Secret, metadata: {name: bucket, namespace: cd, %s}, stringData: {aws.bucket.name: a, aws.access.key.id: b, %s}}`
	w.put(secret, "", "")
	w.apply(importBackup)
	w.expectText(w.condition("Ready"), "False", "Secret bucket lacks aws.secret.access.key")
	w.expectRestoreObjects(0, "cd", kinds.Job)

	// A key that a secret store's controller removes again would encrypt a backup that nobody can open.
	w.put(secret, "ownerReferences: [{apiVersion: external-secrets.io/v1, kind: ExternalSecret, name: a, uid: a, controller: true}]",
		"aws.secret.access.key: c")
	w.converge()
	w.expectText(w.exportStatus().Message, "Secret bucket lacks backup.key")

	w.put(secret, "", "aws.secret.access.key: c")
	w.converge()
	w.expectText(w.manifestOf(ref(kinds.Secret, "bucket")), "backup.key")
	w.expectRestoreObjects(1, "cd", kinds.Job)
}

func TestARestoreRunsOnceAndBackupsWaitForIt(t *testing.T) {
	w := newWorld(t, nil)
	w.export(nightly)
	w.apply(importBackup)
	cronJob := ref(kinds.CronJob, "backup")
	w.expectText(w.condition("Ready"), "False Restoring")
	w.expectText(w.manifestOf(cronJob), `"suspend":true`)
	w.endRestore("cd", backupjob.Result{Error: "the key is wrong"})
	w.expectText(w.condition("Ready"), "False", "the key is wrong", "delete Job cd/backup-restore-")
	w.expectText(w.manifestOf(cronJob), `"suspend":true`)

	w.endRestore("cd", backupjob.Result{Archive: "a.age", Objects: 9})
	w.expectText(w.condition("Restored")+w.condition("Ready"), "True Completed: restored 9 objects from a.age", "True Available")
	w.expectText(w.manifestOf(cronJob), `"suspend":false`, "--keep=7")
	for name, forget := range map[string]func(){
		"the ConfigMap": func() { w.Delete(w.restoreObjects(kinds.ConfigMap, "cd")[0]) },
		"the export":    func() { w.Delete(ref(kinds.ArgoCDExport, "backup")); w.converge(); w.export(nightly) },
		"the status": func() {
			instance := *w.State().Object(ref(kinds.ArgoCD, "argocd"))
			instance.Status = nil
			w.Emit(record.Event{Type: record.Observed, Ref: ref(kinds.ArgoCD, "argocd"), Object: &instance})
		},
	} {
		forget()
		if writes := strings.Join(summarize(w.converge()), ", "); strings.Contains(writes, "Job/cd/backup-restore") {
			t.Fatalf("without %s, the restore runs again: %s", name, writes)
		}
		w.expectRestoreObjects(0, "cd", kinds.Job)
	}

	w.apply(`{import: {name: backup, archive: b.age}}`)
	w.expectText(w.manifestOf(w.restoreObjects(kinds.Job, "cd")[0]), "--archive=b.age")
	w.apply(`{}`)
	w.expectRestoreObjects(0, "cd", kinds.Job, kinds.ConfigMap)
}

func TestAnImportThatRanInTheControllerIsNotRunAgain(t *testing.T) {
	w := newWorld(t, nil)
	w.export(nightly)
	w.apply(`{}`)
	w.edit(ref(kinds.StatefulSet, "argocd-application-controller"), "manager", `"containers":[`,
		`"initContainers":[{"name":"argocd-import","command":["uid_entrypoint.sh","argocd-operator-util","import","local"]}],"containers":[`)
	w.apply(importBackup)
	w.expectText(w.condition("Restored"), "True", "not run again")
	w.expectRestoreObjects(0, "cd", kinds.Job)
}

func TestAnotherNamespaceRestoresOnlyWithConsent(t *testing.T) {
	w := newWorld(t, nil)
	w.put(`{kind: Namespace, metadata: {name: copy}}`)
	w.put(`{kind: ArgoCD, metadata: {name: other, namespace: copy}, spec: {import: {name: backup, namespace: cd}}}`)
	expectRunning := func(count int) {
		t.Helper()
		w.expectRestoreObjects(count, "cd", kinds.Job, kinds.ServiceAccount)
		w.expectRestoreObjects(count, "copy", kinds.Role, kinds.RoleBinding)
	}
	w.export(nightly + `, restoreNamespaces: ["*", "cop"]`)
	expectRunning(0)

	// A tenant can write its own instance's status.
	other := record.Ref{Kind: kinds.ArgoCD, Namespace: "copy", Name: "other"}
	forged := *w.State().Object(other)
	forged.Status = []byte(`{"restore":{"source":"cd/backup","phase":"Running","attempt":"a"}}`)
	w.Emit(record.Event{Type: record.Observed, Ref: other, Object: &forged})
	if actions := w.Plan(record.Unit{Namespace: "cd"}).Actions; len(actions) > 0 {
		t.Fatalf("a status alone leads to %v", actions)
	}

	const consent = nightly + `, restoreNamespaces: [copy]`
	w.export(consent)
	expectRunning(1)
	w.export(nightly)
	expectRunning(0)

	w.export(consent)
	w.apply(`{}`)
	w.expectText(w.manifestOf(ref(kinds.CronJob, "backup")), `"suspend":false`, "--keep=0")
	w.endRestore("copy", backupjob.Result{Archive: "a.age", Objects: 9})
	expectRunning(0)
	w.expectText(w.manifestOf(ref(kinds.CronJob, "backup")), "--keep=7")
}

func TestTheStatusKeepsTheLastGoodBackup(t *testing.T) {
	w := newWorld(t, nil)
	w.apply(`{}`)
	w.export(nightly)
	w.expectText(marshal(w.exportStatus()), `"staleAfter":"2026-01-01T04:00:00Z"`)
	run := func(name string, day int, result backupjob.Result) {
		result.Time = time.Date(2026, 1, day, 3, 1, 0, 0, time.UTC)
		w.put(`{kind: Job, metadata: {name: %s, namespace: cd, annotations: {argolog/result: %q},
			ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: backup, uid: a, controller: true}]}, status: {startTime: %q}}`,
			name, marshal(result), result.Time.Format(time.RFC3339))
		w.converge()
	}
	const good = `"lastBackup":{"time":"2026-01-01T03:01:00Z","archive":"a.age","size":4096},"staleAfter":"2026-01-02T04:00:00Z"`
	run("z-first", 1, backupjob.Result{Archive: "a.age", Size: 4096})
	w.expectText(marshal(w.exportStatus()), `"phase":"Completed"`, good)
	run("a-second", 2, backupjob.Result{Error: "the disk is full"})
	w.expectText(marshal(w.exportStatus()), `"phase":"Failed","message":"the disk is full"`, good)
	w.Delete(ref(kinds.Job, "z-first"))
	w.converge()
	w.expectText(marshal(w.exportStatus()), good)
	w.expectText(w.condition("Warnings")+w.condition("Ready"), "the disk is full", "True Available")

	w.export(`schedule: "at night"`)
	w.expectText(marshal(w.exportStatus()), "not in cron's format", `"staleAfter":"2026-01-01T04:01:00Z"`)
}

func TestANewExportWaitsWhileTheImportNamesNoExport(t *testing.T) {
	const mistyped = `{import: {name: backups}}`
	cronJob := ref(kinds.CronJob, "backup")
	w := newWorld(t, nil)
	w.export(nightly)
	w.apply(mistyped)
	w.expectText(w.manifestOf(cronJob), `"suspend":true`)
	w.apply(`{}`)
	w.apply(mistyped)
	w.expectText(w.manifestOf(cronJob), `"suspend":false`)
}
