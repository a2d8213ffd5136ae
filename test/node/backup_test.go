//go:build node

package node

import (
	"fmt"
	"testing"

	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/internal/s3server"
	"github.com/argolog/argolog/test/node/internal/given"
)

const (
	bucketSecret = "{apiVersion: v1, kind: Secret, metadata: {name: bucket}, stringData: {%s}}"
	bucketExport = `{apiVersion: argoproj.io/v1alpha1, kind: ArgoCDExport, metadata: {name: %s},
  spec: {argocd: %s, storage: {backend: aws, secretName: bucket}}}`
	ssoSecret = `{apiVersion: v1, kind: Secret, metadata: {name: sso, labels: {app.kubernetes.io/part-of: argocd}},
  stringData: {clientSecret: sso-password}}`
	restoredInstance = `{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {name: restored},
  spec: {version: %q, server: {service: {type: NodePort}}, import: {name: saved}}}`
	knownHost = "git.example ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f"
)

// TestBackupAndRestore loses an instance with its namespace, and gets it back from S3 under other names.
func TestBackupAndRestore(t *testing.T) {
	old := prepare(t)
	old.needs(given.Rclone)
	credentials := s3server.Start(t, suite.cluster, suite.host)
	old.start("{}")
	managed := old.addNamespace("shop")
	old.In(managed).ManageFrom(old.Namespace)
	r := old.newRepository()
	old.argocd(r.addCommand()...)
	old.answers([]string{"cluster", "get", inCluster}, managed)
	shop := r.deploy("shop", managed)
	old.Apply(ssoSecret)
	old.Patch("configmap/argocd-ssh-known-hosts-cm", "data: {ssh_known_hosts: "+knownHost+"}")
	password := old.SecretValue("argocd-cluster", "admin.password")

	t.Log("a backup goes to S3")
	old.Apply(fmt.Sprintf(bucketSecret, credentials))
	old.Apply(fmt.Sprintf(bucketExport, "backup", "argocd"))
	archive := old.ExpectChange("argocdexport/backup", "{.status.lastBackup.archive}", "")
	key := old.SecretValue("bucket", "backup.key")

	t.Log("the namespace is deleted")
	old.saveLogs()
	old.Delete("namespace/" + old.Namespace)
	old.ExpectGone("namespace/" + old.Namespace)

	t.Log("a new instance restores the backup, with the saved key")
	fresh := &instance{Test: old.In(old.addNamespace("new")), t: t, home: t.TempDir()}
	t.Cleanup(fresh.saveLogs)
	fresh.In(managed).ManageFrom(fresh.Namespace)
	fresh.Apply(fmt.Sprintf(bucketSecret, credentials+", backup.key: "+key))
	fresh.Apply(fmt.Sprintf(restoredInstance, suite.version))
	fresh.Apply(fmt.Sprintf(bucketExport, "saved", "restored"))
	fresh.ExpectPart("argocd/restored", harness.Condition("Restored", "message"), "objects from "+archive)
	fresh.settle()

	t.Log("the old password logs in, and the application syncs from its private repository")
	fresh.argocd("login", fresh.address("restored-server", "https"), "--insecure",
		"--skip-test-tls", "--username", "admin", "--password", password)
	fresh.answers([]string{"cert", "list", "--cert-type", "ssh"}, "git.example")
	fresh.Must(harness.Contains(fresh.SecretValue("sso", "clientSecret"), "sso-password"))
	r.a = fresh
	shop.release("after the restore")
}
