// Package s3server runs SeaweedFS, a real S3 server, for the tests of backups.
package s3server

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/argolog/argolog/test/internal/cluster"
)

const identities = `{"identities": [{"name": "test", "credentials": [{"accessKey": %q, "secretKey": %q}],
	"actions": ["Admin", "Read", "Write", "List"]}]}`

// Start serves S3 on an address of this machine until the test ends. It returns
// the keys of an export's Secret for a bucket that does not exist yet, as YAML.
func Start(t *testing.T, c *cluster.Cluster, host string) (secretData string) {
	t.Helper()
	dir, keyID, key := t.TempDir(), rand.Text(), rand.Text()
	config := filepath.Join(dir, "s3.json")
	if err := os.WriteFile(config, fmt.Appendf(nil, identities, keyID, key), 0o600); err != nil {
		t.Fatal(err)
	}
	s3Port := cluster.FreePort()
	command := []string{
		"weed", "server", "-dir=" + dir, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false",
		"-master.volumeSizeLimitMB=16", "-volume.max=30", "-volume.minFreeSpace=0",
		"-s3", "-s3.config=" + config, "-s3.ip.bind=" + host, "-s3.port=" + s3Port, "-s3.port.iceberg=0",
	}
	for _, port := range []string{
		"master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc", "s3.port.grpc",
	} {
		command = append(command, "-"+port+"="+cluster.FreePort())
	}
	server, err := c.Spawn(filepath.Join(dir, "log"), nil, command...)
	if err != nil {
		t.Fatalf("start SeaweedFS, which conda-forge has as seaweedfs: %v", err)
	}
	t.Cleanup(server.Kill)

	address := net.JoinHostPort(host, s3Port)
	err = server.Until(t.Context(), 3*time.Minute, func() error {
		connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", address)
		if err == nil {
			err = connection.Close()
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("aws.endpoint: 'http://%s', aws.bucket.name: backups, aws.access.key.id: %s, aws.secret.access.key: %s",
		address, keyID, key)
}
