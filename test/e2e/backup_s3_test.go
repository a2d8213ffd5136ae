//go:build tools

package e2e

import (
	"fmt"
	"testing"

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
