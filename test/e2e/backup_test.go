package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/crypto/bcrypt"

	"github.com/argolog/argolog/test/internal/harness"
)

// yearly is a schedule that does not come round during a test.
const yearly = "schedule: '0 0 29 2 *'"

func TestBackupsAreCountedAndOneRestoresIntoAnotherNamespace(t *testing.T) {
	source := newBackupTest(t)
	target := source.in(source.AddNamespace("copy"))
	source.Run()
	source.Install("localUsers: [{name: robot}]")
	source.use()
	setInUI, err := bcrypt.GenerateFromPassword([]byte("set in the UI"), bcrypt.MinCost)
	source.Must(err)
	source.Patch("secret/argocd-secret", fmt.Sprintf("stringData: {admin.password: %q}", setInUI))
	source.export(yearly + ", keep: 2")
	for i := range 3 {
		source.Must(source.backUp(fmt.Sprint("run-", i)).Err())
	}
	archives := source.archives()
	if len(archives) != 2 {
		t.Fatalf("the claim has %q", archives)
	}
	newest, err := os.Stat(archives[1])
	source.Must(err)
	source.Expect("argocdexport/backup", "{.status.phase} {.status.lastBackup.archive} {.status.lastBackup.size}",
		fmt.Sprint("Completed ", newest.Name(), " ", newest.Size()))
	if size := source.Metric("argolog_backup_size_bytes", `export="backup"`); size != float64(newest.Size()) {
		t.Errorf("the metric gives the size %v", size)
	}

	t.Log("another namespace needs consent")
	target.Apply("{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {name: other}, spec: {localUsers: [{name: robot}], " +
		"import: {name: backup, namespace: " + source.Namespace + "}}}")
	target.ExpectPart("argocd/other", harness.Condition("Ready", "message"), "does not list the namespace "+target.Namespace)
	source.export(yearly + ", keep: 2, restoreNamespaces: [" + target.Namespace + "]")
	job := source.restoreJob()
	source.Must(source.runJob(job).Err())
	target.Ready()
	target.Expect("application/shop", "{.spec.source.targetRevision} {.status.history[0].id} {.operation}", "1.10 7 ")
	target.ExpectGone("secret/unrelated", "secret/backup-export", "secret/argocd-cluster",
		"secret/argocd-ca", "secret/argocd-default-cluster-config")
	target.Quiet(300 * time.Millisecond)
	for name, key := range map[string]string{"repo": "password", "sso": "client",
		"robot-local-user": "apiToken", "argocd-secret": "server.secretkey"} {
		if target.SecretValue(name, key) != source.SecretValue(name, key) {
			t.Errorf("%s of Secret %s was not restored", key, name)
		}
	}
	if target.SecretValue("other-cluster", "admin.password") != source.SecretValue("argocd-cluster", "admin.password") {
		t.Error("the admin's password was not restored")
	}
	target.Must(bcrypt.CompareHashAndPassword([]byte(target.SecretValue("argocd-secret", "admin.password")), []byte("set in the UI")))

	t.Log("the Job and its rights are gone")
	source.ExpectGone("job/"+job.GetName(), "serviceaccount/"+job.GetName())
	target.Eventually(func() error {
		if again := source.runJob(job); again.Code == 0 {
			return fmt.Errorf("the Job's account can still read the namespace: %s", again.Stdout)
		}
		return nil
	})
}

func TestBackupsOfAnEarlierKeyDoNotExpire(t *testing.T) {
	b := newBackupTest(t)
	b.Run()
	b.Install("")
	b.use()
	b.export(yearly + ", keep: 1")
	b.Must(b.backUp("first").Err())
	b.Patch("secret/backup-export", "stringData: {backup.key: another}")
	b.Must(b.backUp("second").Err())
	b.ExpectPart("argocdexport/backup", "{.status.message}", "the key has changed")
	if archives := b.archives(); len(archives) != 2 {
		t.Errorf("the claim has %q", archives)
	}
}

func TestARestoreNamesAWrongKeyAndDamageBeforeItWrites(t *testing.T) {
	b := newBackupTest(t)
	b.Run()
	b.Install("")
	b.use()
	b.export("")
	b.Must(b.runJob(b.Get("job/backup")).Err())
	key, archive := b.SecretValue("backup-export", "backup.key"), b.archives()[0]

	t.Log("the instance and the export are deleted, and the key and the claim stay")
	for _, ref := range []string{harness.Instance, "argocdexport/backup", "application/shop", "appproject/team", "secret/repo", "secret/sso"} {
		b.Delete(ref)
		b.ExpectGone(ref)
	}
	b.ExpectGone("secret/argocd-secret", "configmap/argocd-ssh-known-hosts-cm", "job/backup")
	b.Expect("persistentvolumeclaim/backup", "{.metadata.deletionTimestamp}", "")

	t.Log("a new instance does not bury the backup under one of its own")
	b.Install("")
	b.export(yearly)
	b.expectFailure(b.backUp("too-soon"), "has no applications", filepath.Base(archive))

	b.Spec("import: {name: backup}")
	b.Expect("cronjob/backup", "{.spec.suspend}", "true")
	expectRefusal := func(reason string) {
		t.Helper()
		b.expectFailure(b.restore(), reason)
		b.ExpectPart(harness.Instance, harness.Condition("Ready", "message"), reason)
		b.ExpectGone("secret/repo")
	}
	b.secret("backup-export", "backup.key: another")
	expectRefusal("the key is not the one")
	b.secret("backup-export", `backup.key: "`+key+`\n"`)
	whole, err := os.ReadFile(archive)
	b.Must(err)
	b.Must(os.WriteFile(archive, whole[:len(whole)-10], 0o600))
	expectRefusal("the archive is damaged")
	b.Must(os.WriteFile(archive, whole, 0o600))

	t.Log("one object that the API server refuses stops all of them")
	b.Apply("{apiVersion: v1, kind: Secret, metadata: {name: sso}, immutable: true, stringData: {client: fixed}}")
	expectRefusal("nothing was restored")
	b.Delete("secret/sso")

	job := b.restoreJob()
	b.Must(b.runJob(job).Err())
	b.expectRestored()
	b.Expect("cronjob/backup", "{.spec.suspend}", "false")

	t.Log("a second run changes nothing")
	b.Delete("application/shop")
	b.Must(b.runJob(job).Err())
	b.ExpectGone("application/shop")
}

func TestAnArchiveOfArgoCDOperatorRestores(t *testing.T) {
	b := newBackupTest(t)
	archive, err := os.ReadFile("../../internal/backup/archive/testdata/argocd-backup.yaml.enc")
	b.Must(err)
	b.Must(os.WriteFile(filepath.Join(b.claim, "argocd-backup.yaml"), archive, 0o600))
	b.secret("backup-export", "backup.key: the-k3y!")
	b.export("")
	b.Spec("import: {name: backup}")
	b.Run()
	job := b.restoreJob()
	b.ExpectGone("job/backup")
	b.Must(b.runJob(job).Err())
	b.Ready()

	b.Expect("application/shop", "{.spec.source.path} {.operation}", "shop ")
	b.Must(harness.Contains(b.Get("configmap/argocd-ssh-known-hosts-cm").Field("{.data.ssh_known_hosts}"), "git.example", "github.com"))
	b.Must(harness.Contains(b.SecretValue("argocd-secret", "oidc.secret"), "from-upstream"))
	b.Must(harness.Contains(b.SecretValue("argocd-secret", "tls.crt"), "BEGIN CERTIFICATE"))
	b.ExpectGone("secret/old-default-cluster-config")

	b.Must(b.runJob(b.Get("job/backup")).Err())
	if _, err := os.Stat(filepath.Join(b.claim, "argocd-backup.yaml")); err != nil || len(b.archives()) != 1 {
		t.Errorf("after a backup, the old archive gives %v, and the new ones are %q", err, b.archives())
	}
}
