//go:build tools

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"filippo.io/age"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/internal/s3server"
)

func TestABackupInS3RestoresWithOnlyTheKey(t *testing.T) {
	old := newBackupTest(t)
	fresh := old.in(old.AddNamespace("fresh"))
	credentials := s3server.Start(t, old.Cluster, "127.0.0.1")
	const spec = yearly + ", keep: 1, storage: {backend: aws, secretName: bucket, path: team/prod}"
	old.Run()
	old.Install("")
	old.use()
	old.export(spec)
	old.ExpectPart("argocdexport/backup", "{.status.phase} {.status.message}", "Failed Secret bucket does not exist")
	old.ExpectGone("secret/bucket")

	old.secret("bucket", credentials)
	key := old.SecretValue("bucket", "backup.key")
	old.Patch("secret/bucket", "stringData: {aws.secret.access.key: wrong}")
	old.expectFailure(old.backUp("refused"), "SignatureDoesNotMatch")
	old.ExpectPart("argocdexport/backup", "{.status.message}", "SignatureDoesNotMatch")
	old.secret("bucket", credentials)
	old.Must(old.backUp("first").Err())
	second := old.backUp("second")
	old.Must(second.Err())
	old.Must(harness.Contains(second.Stdout, "to the bucket backups/team/prod", "deleted "))

	fresh.secret("bucket", fmt.Sprintf("%s, backup.key: %s", credentials, key))
	fresh.export(spec)
	fresh.Spec("import: {name: backup}")
	fresh.Must(fresh.restore().Err())
	fresh.expectRestored()
}

// TestTheDrill follows docs/operate/backup.md, with a recipient, and a cloud identity that comes as the variables of the Jobs' pods.
func TestTheDrill(t *testing.T) {
	b := newBackupTest(t)
	drill, imported := b.in(b.AddNamespace("drill")), b.in(b.AddNamespace("imported"))
	drill.wipe()
	var bucket map[string]string
	b.Must(yaml.Unmarshal([]byte("{"+s3server.Start(t, b.Cluster, "127.0.0.1")+"}"), &bucket))
	b.podEnv = []string{
		"AWS_ACCESS_KEY_ID=" + bucket["aws.access.key.id"], "AWS_SECRET_ACCESS_KEY=" + bucket["aws.secret.access.key"],
		"AWS_EC2_METADATA_DISABLED=true",
	}
	identity, err := age.GenerateX25519Identity()
	b.Must(err)
	identityFile := filepath.Join(t.TempDir(), "identity.txt")
	b.Must(os.WriteFile(identityFile, []byte(identity.String()+"\n"), 0o600))
	b.Run()
	b.Install("server: {host: cd.example.com, ingress: {enabled: true}}")
	b.use()
	b.secret("bucket", fmt.Sprintf("aws.bucket.name: backups, aws.endpoint: %q", bucket["aws.endpoint"]))
	b.export(fmt.Sprintf("%s, keep: 1, recipients: [%s], restoreNamespaces: [%s], %s", yearly, identity.Recipient(), imported.Namespace,
		"storage: {backend: aws, secretName: bucket, workloadIdentity: true}"))
	b.expectSuccess(b.backUp("first"))
	b.expectSuccess(b.backUp("second"), "deleted ")
	b.Expect("secret/bucket", `{.data.backup\.key}`, "")

	laptop := func(line string, args ...any) cluster.Result {
		command := append([]string{b.Binary, "backup"}, strings.Fields(fmt.Sprintf(line, args...))...)
		return b.Cluster.Run(t.Context(), "", append([]string{"KUBECONFIG=" + b.Cluster.Kubeconfig}, b.podEnv...), command...)
	}
	b.expectFailure(laptop("list -n %s --export backup", b.Namespace), "lacks aws.access.key.id") // for a server of the export's choice
	from := "--workload-identity --export " + b.Namespace + "/backup"
	b.expectSuccess(laptop("list %s", from), b.Namespace+"/argocd")
	b.expectFailure(laptop("verify %s", from), "neither a backup.key nor an age identity")
	from += " --identity " + identityFile
	b.expectSuccess(laptop("verify %s", from), "is whole")
	b.expectSuccess(laptop("restore -n %s %s --dry-run", drill.Namespace, from), "would create Application")
	b.expectSuccess(laptop("restore -n %s %s", drill.Namespace, from), "this makes a copy")
	drill.expectRestored()
	drill.expectCopy(true)
	drill.ExpectGone("ingress/argocd-server")
	b.expectSuccess(laptop("promote -n %s %s", drill.Namespace, from))
	drill.expectCopy(false)
	drill.Get("ingress/argocd-server")

	t.Log("a Job takes the identity from the Secret")
	b.Patch("secret/bucket", fmt.Sprintf("stringData: {backup.identity: %s}", identity))
	imported.Spec("import: {name: backup, namespace: " + b.Namespace + "}")
	b.expectSuccess(b.restore())
	imported.expectRestored()
	b.ExpectPart(harness.Instance, harness.Condition("Warnings", "message"), "remove it from Secret bucket")
}
