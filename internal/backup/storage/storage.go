// Package storage keeps archives in a folder or, through the program rclone, in a bucket.
//
// rclone is a separate program so that the operator, which is the same binary as the jobs, links no cloud SDK.
package storage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/argolog/argolog/planners/backupjob"
)

// Storage is one flat folder of files.
type Storage interface {
	// List returns no names, and no error, for a folder or bucket that does not exist yet.
	List(ctx context.Context) ([]string, error)
	Read(ctx context.Context, name string) ([]byte, error)
	// Write creates the folder or bucket if necessary. The file appears whole or not at all.
	Write(ctx context.Context, name string, content []byte) error
	Delete(ctx context.Context, name string) error
	// String names the place in messages.
	String() string
}

// Options say where archives are.
type Options struct {
	Backend string
	// SecretDir has a file for each key of the export's Secret.
	SecretDir string
	// Volume is where the local backend's claim is mounted.
	Volume string
	// Path is a folder within the claim or bucket.
	Path string
}

// Open checks that the credentials are complete. It does not try them.
func Open(o Options) (Storage, error) {
	if o.Path != "" && !backupjob.ValidPath(o.Path) {
		return nil, fmt.Errorf("the path %q is not a relative path of letters, digits, '.', '_' and '-'", o.Path)
	}
	switch o.Backend {
	case backupjob.Local:
		return folder(filepath.Join(o.Volume, o.Path)), nil
	case backupjob.AWS, backupjob.Azure, backupjob.GCP:
		return openBucket(o)
	}
	return nil, fmt.Errorf("the backend %q is not one of local, aws, azure, gcp", o.Backend)
}

type folder string

func (f folder) String() string { return "the folder " + string(f) }

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) List(context.Context) (names []string, err error) {
	entries, err := os.ReadDir(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, err
}

func (f folder) Read(_ context.Context, name string) ([]byte, error) {
	return os.ReadFile(f.path(name))
}

func (f folder) Write(_ context.Context, name string, content []byte) error {
	// The next job may run as another user of the same group, as on OpenShift.
	if err := os.MkdirAll(string(f), 0o770); err != nil { //nolint:gosec // see above
		return err
	}
	temp, err := os.CreateTemp(string(f), ".partial-")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name()) //nolint:errcheck // gone once it is renamed
	_, err = temp.Write(content)
	if err := errors.Join(err, temp.Chmod(0o640), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), f.path(name))
}

func (f folder) Delete(_ context.Context, name string) error { return os.Remove(f.path(name)) }
