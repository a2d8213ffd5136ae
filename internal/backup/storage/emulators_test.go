//go:build emulators

package storage

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/argolog/argolog/planners/backupjob"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// emulate starts a server on loopback. command is given the port.
func emulate(t *testing.T, command func(port string) *exec.Cmd) (url string) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	address, _ := listener.Addr().(*net.TCPAddr)
	must(0, listener.Close())
	server := command(strconv.Itoa(address.Port))
	server.Dir = t.TempDir()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // the test's context has ended it
	must(0, wait.ExponentialBackoff(wait.Backoff{Duration: time.Second, Steps: 400}, func() (bool, error) {
		connection, err := net.Dial("tcp", address.String())
		return err == nil && connection.Close() == nil, nil
	}))
	return "http://" + address.String()
}

func checkBackend(t *testing.T, backend string, secret map[string]string) {
	dir := t.TempDir()
	for key, value := range secret {
		must(0, os.WriteFile(filepath.Join(dir, key), []byte(value+"\n"), 0o600))
	}
	s, ctx := must(Open(Options{Backend: backend, SecretDir: dir, Path: "team"})), t.Context()
	expect := func(want ...string) {
		t.Helper()
		if got := must(s.List(ctx)); !slices.Equal(got, want) {
			t.Fatalf("the bucket has %q, want %q", got, want)
		}
	}
	expect()
	must(s.Write(ctx, "a.age", strings.NewReader("\x00first")))
	must(s.Write(ctx, "b.age", strings.NewReader("second")))
	expect("a.age", "b.age")
	must(0, s.Read(ctx, "a.age", func(content io.Reader) error { return iotest.TestReader(content, []byte("\x00first")) }))
	must(0, s.Delete(ctx, "a.age"))
	expect("b.age")
}

func TestAzure(t *testing.T) {
	t.Parallel()
	key := base64.StdEncoding.EncodeToString([]byte(rand.Text()))
	url := emulate(t, func(port string) *exec.Cmd {
		server := exec.CommandContext(t.Context(), "azurite-blob", "--blobHost=127.0.0.1", "--blobPort="+port, "--disableTelemetry", "--skipApiVersionCheck")
		server.Env = append(os.Environ(), "AZURITE_ACCOUNTS=account:"+key)
		return server
	})
	checkBackend(t, backupjob.Azure, map[string]string{
		backupjob.AzureEndpoint: url + "/account", backupjob.AzureAccount: "account", backupjob.AzureAccountKey: key, backupjob.AzureContainer: "backups",
	})
}

func TestGCS(t *testing.T) {
	t.Parallel()
	url := emulate(t, func(port string) *exec.Cmd {
		return exec.CommandContext(t.Context(), "gcp-storage-emulator", "start", "--host=127.0.0.1", "--port="+port, "--in-memory")
	})
	tokens := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"access_token": "token", "expires_in": 3600}`)
	}))
	defer tokens.Close()
	key := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(must(rsa.GenerateKey(rand.Reader, 2048)))})
	account := must(json.Marshal(map[string]string{"type": "service_account", "client_email": "a@example.com", "private_key": string(key), "token_uri": tokens.URL}))
	checkBackend(t, backupjob.GCP, map[string]string{
		backupjob.GCPEndpoint: url + "/storage/v1/", backupjob.GCPKeyFile: string(account), backupjob.GCPProject: "project", backupjob.GCPBucket: "backups",
	})
}
