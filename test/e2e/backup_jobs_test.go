package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

// backupTest stands in for a node: it runs the command of a backup or restore Job here, as the Job's ServiceAccount.
type backupTest struct {
	*harness.Test
	t *testing.T
	// claim is the folder that every claim is mounted from.
	claim string
	// podEnv is what a webhook would add to the Jobs' pods.
	podEnv []string
}

// newBackupTest gives the Jobs images that cannot be pulled, or the stand-in kubelet would report their success at once.
func newBackupTest(t *testing.T) *backupTest {
	return backupTestOn(t, harness.New(t))
}

func backupTestOn(t *testing.T, h *harness.Test) *backupTest {
	h.Operator.Env = append(h.Operator.Env, "ARGOLOG_IMAGE="+cluster.BrokenImage, "ARGOLOG_RCLONE_IMAGE="+cluster.BrokenImage)
	return &backupTest{Test: h, t: t, claim: t.TempDir()}
}

func (b *backupTest) in(namespace string) *backupTest {
	return &backupTest{Test: b.In(namespace), t: b.t, claim: b.claim, podEnv: b.podEnv}
}

func (b *backupTest) export(spec string) {
	b.t.Helper()
	b.Apply("{apiVersion: argoproj.io/v1alpha1, kind: ArgoCDExport, metadata: {name: backup}, spec: {argocd: argocd, " + spec + "}}")
}

func (b *backupTest) secret(name, data string) {
	b.t.Helper()
	b.Apply(fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: %s}, stringData: {%s}}", name, data))
}

// backUp does what "kubectl create job --from=cronjob/backup" and a node do.
func (b *backupTest) backUp(name string) cluster.Result {
	b.t.Helper()
	cronJob := b.Get("cronjob/backup")
	b.Apply(fmt.Sprintf(`{apiVersion: batch/v1, kind: Job, metadata: {name: %s, labels: %s,
  ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: backup, uid: %q, controller: true}]}, spec: %s}`,
		name, cronJob.Field("{.spec.jobTemplate.metadata.labels}"), cronJob.GetUID(), cronJob.Field("{.spec.jobTemplate.spec}")))
	return b.runJob(b.Get("job/" + name))
}

// restore waits for the restore Job in this namespace, and runs it.
func (b *backupTest) restore() cluster.Result {
	b.t.Helper()
	return b.runJob(b.restoreJob())
}

func (b *backupTest) restoreJob() (job cluster.Object) {
	b.t.Helper()
	b.Eventually(func() error {
		jobs := b.List("job")
		i := slices.IndexFunc(jobs, func(j cluster.Object) bool {
			return strings.HasPrefix(j.GetName(), "backup-restore-") && j.GetDeletionTimestamp() == nil
		})
		if i < 0 {
			return fmt.Errorf("%s has no restore Job", b.Namespace)
		}
		job = jobs[i]
		return nil
	})
	return job
}

func (b *backupTest) runJob(object cluster.Object) cluster.Result {
	b.t.Helper()
	var job batchv1.Job
	b.Must(object.Into(&job))
	pod := job.Spec.Template.Spec
	account, err := b.Cluster.User("system:serviceaccount:"+job.Namespace+":"+pod.ServiceAccountName, "system:authenticated")
	b.Must(err)
	program := b.Binary
	for _, copier := range pod.InitContainers {
		program = filepath.Join(b.t.TempDir(), "argolog")
		b.Must(b.Cluster.Run(b.t.Context(), "", nil,
			slices.Concat([]string{b.Binary}, copier.Command[1:len(copier.Command)-1], []string{program})...).Err())
	}
	command := slices.Concat([]string{program}, pod.Containers[0].Command[1:], pod.Containers[0].Args)
	for i := range command {
		command[i] = strings.ReplaceAll(command[i], "$(JOB_NAME)", job.Name)
	}
	for _, volume := range pod.Volumes {
		if volume.PersistentVolumeClaim != nil {
			command = append(command, "--volume="+b.claim)
		} else if volume.Secret != nil {
			command = append(command, "--secret-dir="+b.mount(volume.Secret.SecretName))
		}
	}
	ctx, cancel := context.WithTimeout(b.t.Context(), 2*harness.Timeout)
	defer cancel()
	return b.Cluster.Run(ctx, "", append([]string{"KUBECONFIG=" + account.Kubeconfig}, b.podEnv...), command...)
}

// command runs "argolog backup" as a user does, on the claim's folder.
func (b *backupTest) command(verb string, flags ...string) cluster.Result {
	b.t.Helper()
	b.Must(os.WriteFile(filepath.Join(b.claim, "backup.key"), []byte("the-k3y!"), 0o600))
	return b.Argolog("", append([]string{"backup", verb, "-n", b.Namespace, "--secret-dir", b.claim, "--volume", b.claim}, flags...)...)
}

func (b *backupTest) expectSuccess(result cluster.Result, parts ...string) {
	b.t.Helper()
	b.Must(result.Err())
	b.Must(harness.Contains(result.Stdout, parts...))
}

// expectCopy checks the mark, and what follows from it for the controller.
func (b *backupTest) expectCopy(isCopy bool) {
	b.t.Helper()
	b.Ready()
	b.Expect(harness.Instance, harness.Condition("Copy", "status"), map[bool]string{true: "True"}[isCopy])
	b.Expect(harness.Controller, "{.spec.replicas}", map[bool]string{true: "0", false: "1"}[isCopy])
}

// wipe deletes the namespace.
func (b *backupTest) wipe() {
	b.t.Helper()
	b.Delete("namespace/" + b.Namespace)
	b.ExpectGone("namespace/" + b.Namespace)
}

func (b *backupTest) mount(name string) string {
	b.t.Helper()
	var secret corev1.Secret
	b.Must(b.Get("secret/" + name).Into(&secret))
	dir := b.t.TempDir()
	for key, value := range secret.Data {
		b.Must(os.WriteFile(filepath.Join(dir, key), value, 0o600))
	}
	return dir
}

func (b *backupTest) expectFailure(result cluster.Result, parts ...string) {
	b.t.Helper()
	if result.Code == 0 {
		b.t.Fatalf("the job should have failed:\n%s", result.Stdout)
	}
	b.Must(harness.Contains(result.Stderr, parts...))
}

func (b *backupTest) archives() []string {
	paths, err := filepath.Glob(filepath.Join(b.claim, "*.age"))
	b.Must(err)
	return paths
}

const usersObjects = `
{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: team}, spec: {sourceRepos: ["*"]},
  status: {jwtTokensByRole: {ci: {items: [{iat: 1, id: pipeline}]}}}}
---
{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop}, operation: {sync: {}}, status: {history: [{id: 7}]},
  spec: {project: team, destination: {namespace: shop}, source: {repoURL: "https://git.example/apps", targetRevision: "1.10"}}}
---
{apiVersion: v1, kind: Secret, metadata: {name: repo, labels: {argocd.argoproj.io/secret-type: repository}},
  stringData: {password: git-password}}
---
{apiVersion: v1, kind: Secret, metadata: {name: sso, labels: {app.kubernetes.io/part-of: argocd}}, stringData: {client: sso-password}}
---
{apiVersion: v1, kind: Secret, metadata: {name: unrelated}, stringData: {a: b}}
`

// use gives an instance what people add to one.
func (b *backupTest) use() {
	b.t.Helper()
	b.Apply(usersObjects)
	b.Patch("secret/argocd-secret", "stringData: {oidc.secret: oidc-password}")
	b.Patch("configmap/argocd-ssh-known-hosts-cm", "data: {ssh_known_hosts: git.example ssh-ed25519 AAAA}")
}

func (b *backupTest) expectRestored() {
	b.t.Helper()
	b.Ready()
	b.Expect("application/shop", "{.spec.source.targetRevision} {.status.history[0].id} {.operation}", "1.10 7 ")
	b.Expect("appproject/team", "{.status.jwtTokensByRole.ci.items[0].id}", "pipeline")
	b.ExpectPart("configmap/argocd-ssh-known-hosts-cm", "{.data.ssh_known_hosts}", "git.example")
	got := b.SecretValue("repo", "password") + " " + b.SecretValue("sso", "client") + " " + b.SecretValue("argocd-secret", "oidc.secret")
	if got != "git-password sso-password oidc-password" {
		b.t.Errorf("the restored passwords are %q", got)
	}
}
