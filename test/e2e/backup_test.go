package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/crypto/bcrypt"

	"github.com/argolog/argolog/test/internal/cluster"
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
	source.ExpectMetric(float64(newest.Size()), "argolog_backup_size_bytes", `export="backup"`)

	t.Log("another namespace needs consent")
	target.Apply("{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {name: other}, spec: {localUsers: [{name: robot}], " +
		"import: {name: backup, namespace: " + source.Namespace + "}}}")
	target.ExpectPart("argocd/other", harness.Condition("Ready", "message"), "does not list the namespace "+target.Namespace)
	source.export(yearly + ", keep: 2, restoreNamespaces: [" + target.Namespace + "]")
	job := source.restoreJob()
	source.Must(source.runJob(job).Err())
	target.Ready()
	target.ExpectPart("argocd/other", harness.Condition("Copy", "message"), "a copy of "+source.Namespace+"/argocd")
	target.Expect("statefulset/other-application-controller", "{.spec.replicas} {.metadata.generation}", "0 1")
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
	source.ExpectGone("job/"+job.GetName(), "serviceaccount/backup-restore")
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
	for _, ref := range []string{
		harness.Instance, "argocdexport/backup", "application/shop", "appproject/team", "secret/repo", "secret/sso",
		"secret/argocd-secret", "secret/argocd-cluster", "configmap/argocd-ssh-known-hosts-cm",
	} {
		b.Delete(ref)
		b.ExpectGone(ref)
	}
	b.ExpectGone("job/backup")
	b.Expect("persistentvolumeclaim/backup", "{.metadata.deletionTimestamp}", "")

	t.Log("a new instance does not bury the backup under one of its own")
	b.Install("")
	b.export(yearly)
	b.expectFailure(b.backUp("too-soon"), "has no applications")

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
	b.expectCopy(false)
	b.ExpectPart(harness.Instance, harness.Condition("Restored", "message"), "Secret "+b.Namespace+"/repo (password)")
	b.Expect("cronjob/backup", "{.spec.suspend}", "false")

	t.Log("a second run changes nothing")
	b.Delete("application/shop")
	b.Must(b.runJob(job).Err())
	b.ExpectGone("application/shop")
}

func TestAnArchiveOfArgoCDOperatorRestores(t *testing.T) {
	b := newBackupTest(t)
	archive, err := os.ReadFile("../../internal/backup/testdata/argocd-backup.yaml.enc")
	b.Must(err)
	b.Must(os.WriteFile(filepath.Join(b.claim, "argocd-backup.yaml"), archive, 0o600))
	b.secret("backup-export", "backup.key: the-k3y!")
	b.export("")
	b.Spec("import: {name: backup}")
	b.Run()
	job := b.restoreJob()
	b.ExpectGone("job/backup")
	b.Must(b.runJob(job).Err())
	b.expectCopy(true)
	b.expectSuccess(b.Argolog("", "backup", "promote", "-n", b.Namespace), "promoted")
	b.expectCopy(false)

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

func TestAnArchiveOfAnEarlierReleaseRestores(t *testing.T) {
	b := newBackupTest(t)
	b.Must(os.CopyFS(b.claim, os.DirFS("../../internal/backup/testdata")))
	b.Must(os.Rename(b.archives()[0], filepath.Join(b.claim, "20260101T000000.000Z-"+b.Namespace+"-65678168.yaml.gz.age")))
	b.Run()
	b.expectSuccess(b.command("restore"), "in an unknown cluster")
	b.expectCopy(true)
	b.Expect(harness.Instance, "{.spec.banner.content}", "from 5ad1b9e")
	b.Expect("application/shop", "{.spec.source.helm.valuesObject.on} {.status.history[0].id}", "no 7")

	t.Log("the instance that has its signing key is the original")
	b.expectSuccess(b.command("promote"))
	b.Delete("secret/repo")
	b.expectSuccess(b.command("restore"), "1 created")
	b.expectCopy(false)
}

func TestARestoreIntoAWorkingInstanceSaysWhatItChanges(t *testing.T) {
	b := newBackupTest(t)
	other := b.in(b.AddNamespace("other"))
	b.Run()
	b.Spec("installationID: one")
	other.Install("")
	b.Ready()
	b.use()
	b.expectSuccess(b.command("create"))
	b.Patch("secret/repo", "stringData: {password: rotated}")
	b.Delete("appproject/team")
	b.expectSuccess(b.command("restore", "--dry-run"),
		"would create AppProject "+b.Namespace+"/team", "would overwrite Secret "+b.Namespace+"/repo")
	b.ExpectGone("appproject/team")

	b.Install("installationID: two")
	b.expectFailure(b.command("restore"), `installationID was "one" and is "two"`)
	b.Install("installationID: one")
	b.Patch("application/shop", "metadata: {finalizers: [example.com/wait]}")
	b.Delete("application/shop")
	result := b.command("restore")
	b.expectFailure(result, "Application "+b.Namespace+"/shop (it is being deleted)")
	b.Must(harness.Contains(result.Stdout, "set back Secret "+b.Namespace+"/repo (password)", "the tokens of role ci"))
	b.Patch("application/shop", "metadata: {finalizers: null}")
	b.expectSuccess(b.command("restore"))
	b.expectRestored()
	b.expectCopy(false)

	t.Log("another instance that works becomes a copy only by force, and only once its controller has gone")
	other.Apply(application("mine"))
	other.expectFailure(other.command("restore"), "Applications of its own, such as mine")
	const controller = "pod/argocd-application-controller-0"
	other.Patch(controller, "metadata: {finalizers: [example.com/wait]}")
	forced := make(chan cluster.Result)
	go func() { forced <- other.command("restore", "--force") }()
	other.ExpectChange(controller, "{.metadata.deletionTimestamp}", "")
	other.Quiet(2 * time.Second)
	other.ExpectGone("application/shop")
	other.Patch(controller, "metadata: {finalizers: null}")
	other.expectSuccess(<-forced, "installationID")
	other.expectRestored()
	other.expectFailure(other.command("promote"), "installationID")
	other.expectCopy(true)
}

func application(name string) string {
	return "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: " + name + "}, spec: {project: default, destination: {}}}"
}

func TestALostNamespaceComesBackOnTheImageThatItRan(t *testing.T) {
	b := newBackupTest(t)
	image := pod("containers[0].image")
	b.Settings = []string{"--upgrades=manual"}
	b.Operator.Env = append(b.Operator.Env, "ARGOCD_IMAGE=quay.io/argoproj/argocd:v3.4.1")
	b.Run()
	b.Install("upgrade: {rehearse: false}")
	b.use()
	b.expectSuccess(b.command("create"))
	for _, when := range []string{"after the backup", "before the backup"} {
		t.Log("the operator got a new image", when)
		b.Operator.Stop()
		b.Operator.Env = append(b.Operator.Env, "ARGOCD_IMAGE=quay.io/argoproj/argocd:v3.4.2")
		b.Start()
		b.wipe()
		b.expectSuccess(b.command("restore", "--dry-run"), "would create ArgoCD")
		b.ExpectGone("namespace/" + b.Namespace)
		b.expectSuccess(b.command("restore"))
		b.expectRestored()
		b.expectCopy(false)
		b.Expect(harness.Instance, "{.status.rollout.phase} {.status.rollout.wanted.version}", "Waiting v3.4.2")
		b.Expect(harness.RepoServer, image+" {.metadata.generation}", "quay.io/argoproj/argocd:v3.4.1 1")
		b.expectSuccess(b.command("create"))
	}
	b.Patch("application/shop", "metadata: {finalizers: null}")
	b.Delete("application/shop") // no controller is there to verify the upgrade with it
	b.Patch(harness.Instance, "metadata: {annotations: {argolog/release: 'true'}}")
	b.Expect(harness.Instance, "{.status.version}", "v3.4.2")
}

func TestSourceNamespacesWaitForTheirTime(t *testing.T) {
	b := newBackupTest(t)
	team, drill := b.in(b.AddNamespace("team")), b.in(b.AddNamespace("drill"))
	b.Operator.Env = append(b.Operator.Env, "ARGOCD_CLUSTER_CONFIG_NAMESPACES="+b.Namespace+","+drill.Namespace)
	b.Run()
	b.secret("backup-export", "backup.key: the-k3y!")
	b.Install("sourceNamespaces: [" + team.Namespace + "*]")
	b.use()
	b.Patch("appproject/team", `spec: {sourceNamespaces: ["*"]}`)
	team.Apply(application("theirs") + `
---
{apiVersion: argoproj.io/v1alpha1, kind: NotificationsConfiguration, metadata: {name: theirs}, spec: {}}`)
	team.ExpectChange("namespace/"+team.Namespace, `{.metadata.labels.argocd\.argoproj\.io/managed-by-cluster-argocd}`, "")
	b.expectSuccess(b.command("create"))

	t.Log("a copy leaves them alone until it is promoted")
	team.Delete("application/theirs")
	b.expectFailure(b.in(team.Namespace+"-drill").command("restore"), "would sync the copy's Applications")
	drill.expectSuccess(drill.command("restore"), "2 objects in "+team.Namespace)
	drill.expectCopy(true)
	drill.ExpectPart(harness.Instance, harness.Condition("Copy", "message"), "2 objects in "+team.Namespace)
	team.ExpectGone("application/theirs", "clusterrole/argocd-"+drill.Namespace+"-argocd-server")
	drill.Apply(application("doomed"))
	drill.Patch("application/doomed", "metadata: {finalizers: [example.com/wait]}")
	drill.Delete("application/doomed")
	drill.expectFailure(drill.command("promote"), "doomed is being deleted")
	drill.Patch("application/doomed", "metadata: {finalizers: null}")
	drill.expectFailure(drill.Argolog("", "backup", "restore", "--export", b.Namespace+"/backup"), "with -n")
	drill.expectSuccess(drill.command("promote"), "1 created")
	drill.expectCopy(false)
	team.Get("application/theirs")
	drill.Delete(harness.Instance)
	drill.ExpectGone(harness.Instance)

	t.Log("a Job fails while one is missing, and then creates only what is left")
	team.wipe()
	b.export(yearly)
	b.Patch(harness.Instance, "spec: {import: {name: backup}}")
	b.expectFailure(b.restore(), "Application "+team.Namespace+"/theirs", "not found")
	b.ExpectPart(harness.Instance, harness.Condition("Restored", "message"), team.Namespace+"/theirs")
	b.Delete("application/shop")
	b.AddNamespace("team")
	b.expectSuccess(b.restore(), "2 created")
	b.Expect(harness.Instance, harness.Condition("Restored", "status"), "True")
	team.Get("notificationsconfiguration/theirs")
	b.ExpectGone("application/shop")
}

func TestTheSameNamespaceOfAnotherClusterGetsACopy(t *testing.T) {
	b := newBackupTest(t)
	b.Run()
	b.Install("")
	b.use()
	b.expectSuccess(b.command("create"))
	far := &backupTest{Test: harness.Alone(t, cluster.Options{}).In(b.Namespace), t: t, claim: b.claim}
	far.Run()
	far.expectSuccess(far.command("restore"))
	far.expectRestored()
	far.expectCopy(true)
}

func TestAnInvalidApplicationAmongManyIsNamedAndStopsNoOther(t *testing.T) {
	b := newBackupTest(t)
	restored := b.in(b.Namespace + "-restored")
	b.Spec("")
	for i := range 210 {
		b.Apply(application(fmt.Sprintf("a%03d", i)))
	}
	b.expectSuccess(b.command("create"))
	b.Apply(fmt.Sprintf(`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: %[1]s}, spec: {
  matchConstraints: {resourceRules: [{apiGroups: [argoproj.io], apiVersions: ["*"], operations: [CREATE], resources: [applications]}]},
  validations: [{expression: "request.namespace != '%[1]s' || request.name != 'a205'"}]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: %[1]s},
  spec: {policyName: %[1]s, validationActions: [Deny]}}`, restored.Namespace))
	b.AddNamespace("restored")
	b.Eventually(func() error {
		return harness.Contains(restored.command("restore", "--dry-run").Stderr, "would refuse", "a205")
	})
	restored.expectFailure(restored.command("restore"), "cannot be restored yet", "a205")
	if count := len(restored.List("application")); count != 209 {
		t.Errorf("%d Applications were restored", count)
	}
}
