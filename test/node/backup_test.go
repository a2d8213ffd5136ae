//go:build node

package node

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"filippo.io/age"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/internal/s3server"
	"github.com/argolog/argolog/test/node/internal/given"
)

const (
	bucketSecret = "{apiVersion: v1, kind: Secret, metadata: {name: backups}, stringData: {%s}}"
	bucketExport = `{apiVersion: argoproj.io/v1alpha1, kind: ArgoCDExport, metadata: {name: nightly},
  spec: {argocd: argocd, schedule: "0 0 29 2 *", recipients: [%s], storage: {backend: aws, secretName: backups}}}`
)

// TestBackupAndRestore does the drill of docs/operate/backup.md. It then loses the original, and promotes the copy.
func TestBackupAndRestore(t *testing.T) {
	old := prepare(t)
	rclone, err := given.Rclone.Path()
	old.Must(err)
	identity, err := age.GenerateX25519Identity()
	old.Must(err)
	laptop := t.TempDir()
	argolog, identityFile := filepath.Join(laptop, "argolog"), filepath.Join(laptop, "identity.txt")
	old.Must(cluster.BuildArgolog(t.Context(), argolog, given.OperatorVersion))
	old.Must(os.Symlink(rclone, filepath.Join(laptop, "rclone")))
	old.Must(os.WriteFile(identityFile, []byte(identity.String()), 0o600))
	backup := func(want string, args ...string) {
		t.Helper()
		env := []string{"KUBECONFIG=" + suite.cluster.Kubeconfig, "PATH=" + laptop}
		result := suite.cluster.Run(t.Context(), "", env, append([]string{argolog, "backup"}, args...)...)
		old.Must(result.Err())
		old.Must(harness.Contains(result.Stdout, want))
	}

	old.start("{}")
	managed := old.addNamespace("shop")
	old.In(managed).ManageFrom(old.Namespace)
	r := old.newRepository()
	old.argocd(r.addCommand()...)
	old.answers([]string{"cluster", "get", inCluster}, managed)
	shop := r.deploy("shop", managed)
	old.Patch("application/shop", "spec: {syncPolicy: {automated: {selfHeal: true}}}")
	old.argocd("proj", "role", "create", "default", "ci")
	old.argocd("proj", "role", "add-policy", "default", "ci", "--action", "get", "--permission", "allow", "--object", "*")
	token := strings.TrimSpace(old.argocd("proj", "role", "create-token", "default", "ci", "--token-only"))
	password := old.SecretValue("argocd-cluster", "admin.password")

	t.Log("a backup goes to S3")
	old.Apply(fmt.Sprintf(bucketSecret, s3server.Start(t, suite.cluster, suite.host)))
	old.Apply(fmt.Sprintf(bucketExport, identity.Recipient()))
	old.Expect("cronjob/nightly", "{.spec.suspend}", "false")
	old.Must(old.kubectl("", "create", "job", "now", "--from=cronjob/nightly").Err())
	archive := old.ExpectChange("argocdexport/nightly", "{.status.lastBackup.archive}", "")

	t.Log("the drill")
	drill := &instance{Test: old.In(old.Namespace + "-drill"), t: t, home: t.TempDir()}
	drill.removeAtEnd(drill.Namespace)
	t.Cleanup(drill.saveLogs)
	backup(archive, "list", "-n", old.Namespace, "--export", "nightly")
	backup("is whole", "verify", "-n", old.Namespace, "--export", "nightly", "--identity", identityFile)
	restore := []string{"restore", "-n", drill.Namespace, "--export", old.Namespace + "/nightly", "--identity", identityFile}
	backup("would create Application", append(restore, "--dry-run")...)
	backup("this makes a copy", restore...)
	drill.settle()

	t.Log("the copy changes nothing, even with the original gone and its namespace on offer")
	old.saveLogs()
	old.Delete("namespace/" + old.Namespace)
	old.ExpectGone("namespace/" + old.Namespace)
	r.a = drill
	drill.In(managed).ManageFrom(drill.Namespace)
	revision := shop.write("after the loss")
	drill.Patch("application/shop", "metadata: {annotations: {argocd.argoproj.io/refresh: hard}}")
	time.Sleep(30 * time.Second)
	drill.Expect(shop.configMap(), "{.data.value}", "first")
	drill.ExpectGone("pod/argocd-application-controller-0", "rolebinding/"+managed+"/argocd-argocd-application-controller")

	t.Log("once promoted it syncs from its private repository, and takes the old password and the project's token")
	backup("promoted", "promote", "-n", drill.Namespace)
	drill.Expect(harness.Controller, "{.spec.replicas}", "1")
	drill.settle()
	drill.argocd("login", drill.address("argocd-server", "https"), "--insecure", "--skip-test-tls",
		"--username", "admin", "--password", password)
	shop.expectSynced(revision)
	drill.Expect(shop.configMap(), "{.data.value}", "after the loss")
	drill.answers([]string{"app", "list", "--output", "name", "--auth-token", token}, "shop")
}
