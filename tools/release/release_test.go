package main

import (
	"io"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/validate"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The stand-in for argolog imports nothing, which makes cross-compiling quick. test/install runs the real image.
func TestPushGivesTheSameIndexEachTime(t *testing.T) {
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	source := t.TempDir()
	if err := os.CopyFS(source, fstest.MapFS{
		"go.mod":              {Data: []byte("module tiny")},
		"LICENSE":             {},
		"cmd/argolog/main.go": {Data: []byte("package main; func main() {}")},
	}); err != nil {
		t.Fatal(err)
	}
	tag := must(name.NewTag(server.Listener.Addr().String() + "/platform/argolog:v1"))
	var first, second strings.Builder
	args := []string{
		"image", "-source", source, "-out", t.TempDir(), "-trimpath=false", "-platforms=linux/amd64,linux/arm64", "-push", "-name", tag.String(),
	}
	for _, report := range []io.Writer{&first, &second} {
		if err := run(t.Context(), args, report); err != nil {
			t.Fatal(err)
		}
	}
	index := must(remote.Index(tag))
	if err := validate.Index(index); err != nil {
		t.Error(err)
	}
	if digest := must(index.Digest()).String(); !strings.Contains(first.String(), digest) || first.String() != second.String() {
		t.Errorf("the registry has %s, and the two runs said:\n%s%s", digest, &first, &second)
	}
	for _, arch := range []string{"amd64", "arm64"} {
		image := must(remote.Image(tag, remote.WithPlatform(v1.Platform{OS: "linux", Architecture: arch})))
		if config := must(image.ConfigFile()); config.Architecture != arch || config.Config.User != "65532:65532" {
			t.Errorf("the image for %s is for %s, and runs as %q", arch, config.Architecture, config.Config.User)
		}
	}
}

func TestArchiveWorksOutsideTheCheckout(t *testing.T) {
	out, platform := t.TempDir(), runtime.GOOS+"/"+runtime.GOARCH
	args := []string{"dist", "-out", out, "-trimpath=false", "-version=v1.2.3", "-platforms", platform}
	if err := run(t.Context(), args, io.Discard); err != nil {
		t.Fatal(err)
	}
	script := exec.CommandContext(t.Context(), "sh", "-ec",
		"sha256sum -c SHA256SUMS; tar -xzf argolog_v1.2.3_*.tar.gz; ./kubectl-argolog version")
	script.Dir = out
	said, err := script.CombinedOutput()
	if err != nil || strings.Count(string(said), ": OK") != 2 || !strings.Contains(string(said), "argolog v1.2.3") {
		t.Errorf("%v:\n%s", err, said)
	}
	bill := must(os.ReadFile(must(filepath.Glob(out + "/*.cdx.json"))[0]))
	for _, module := range []string{"github.com/argolog/argolog@v1.2.3", "k8s.io/client-go@", "stdlib@1."} {
		if !strings.Contains(string(bill), `"purl": "pkg:golang/`+module) {
			t.Errorf("the bill of materials lacks %s", module)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for args, want := range map[string]string{
		"image -push":           "names no registry",
		"image -name=A:b:c":     "image's name",
		"dist -platforms=arm64": "os/arch",
		"publish":               "usage",
	} {
		err := run(t.Context(), append(strings.Fields(args), "-out", t.TempDir()), io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", args, err, want)
		}
	}
}
