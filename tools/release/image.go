package main

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// user is the ID that the chart runs the operator with.
const user = 65532

func (r release) image(ctx context.Context, reference string, push bool) error {
	tag, err := name.NewTag(reference)
	if err != nil {
		return fmt.Errorf("read the image's name: %w", err)
	} else if push && !strings.Contains(reference, "/") {
		return fmt.Errorf("%s names no registry to push to: set IMAGE=REGISTRY/%[1]s", reference)
	}
	var index v1.ImageIndex = empty.Index
	for _, platform := range r.platforms {
		image, err := r.imageFor(ctx, platform)
		if err != nil {
			return err
		}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: &platform}})
	}
	packed, err := pack(index, tag)
	if err != nil {
		return fmt.Errorf("pack the image: %w", err)
	}
	if err := r.save("argolog-image.tar", packed); err != nil || !push {
		return err
	}
	if err := remote.WriteIndex(tag, index, remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain)); err != nil {
		return fmt.Errorf("push %s: %w", tag, err)
	}
	digest, err := index.Digest()
	if err == nil {
		_, err = fmt.Fprintf(r.report, "%s@%s\n", tag, digest)
	}
	return err
}

// imageFor gives an image of one layer, with no base.
func (r release) imageFor(ctx context.Context, platform v1.Platform) (v1.Image, error) {
	binary, license, err := r.build(ctx, platform)
	if err != nil {
		return nil, err
	}
	var entries []entry
	for _, folder := range strings.Fields("usr/ usr/local/ usr/local/bin/ usr/share/ usr/share/doc/ usr/share/doc/argolog/ var/ var/lib/") {
		entries = append(entries, entry{name: folder, mode: 0o755})
	}
	files, err := archive(append(entries,
		entry{name: "usr/local/bin/argolog", mode: 0o755, content: binary},
		entry{name: "usr/share/doc/argolog/LICENSE", mode: 0o644, content: license},
		entry{name: "var/lib/argolog/", mode: 0o755, owner: user})...)
	if err != nil {
		return nil, err
	}
	layer, err := tarball.LayerFromOpener(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(files)), nil },
		tarball.WithMediaType(types.OCILayer))
	if err != nil {
		return nil, err
	}
	blank := mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON)
	image, err := mutate.ConfigFile(blank, &v1.ConfigFile{
		OS: platform.OS, Architecture: platform.Architecture, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			Entrypoint: []string{"/usr/local/bin/argolog"},
			Cmd:        []string{"run"},
			Env:        []string{"PATH=/usr/local/bin", "ARGOLOG_DATA_DIR=/var/lib/argolog"},
			User:       fmt.Sprintf("%d:%[1]d", user),
			Labels:     map[string]string{"org.opencontainers.image.title": "argolog", "org.opencontainers.image.version": r.version},
		},
	})
	if err != nil {
		return nil, err
	}
	return mutate.AppendLayers(image, layer)
}

// pack gives an OCI archive, named so that containerd imports it as the kubelet will ask for it.
func pack(index v1.ImageIndex, tag name.Tag) ([]byte, error) {
	dir, err := os.MkdirTemp("", "argolog-image-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // a leftover temporary folder is no failure
	folder, err := layout.Write(dir, empty.Index)
	if err != nil {
		return nil, err
	}
	if err := folder.AppendIndex(index, layout.WithAnnotations(map[string]string{
		"io.containerd.image.name":          strings.Replace(tag.Name(), name.DefaultRegistry, "docker.io", 1),
		"org.opencontainers.image.ref.name": tag.TagStr(),
	})); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	files := tar.NewWriter(&out)
	err = errors.Join(files.AddFS(os.DirFS(dir)), files.Close())
	return out.Bytes(), err
}
