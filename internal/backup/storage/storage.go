// Package storage keeps archives in a folder or, through the program rclone, in a bucket.
//
// rclone is a separate program so that the operator, which is the same binary as the jobs, links no cloud SDK.
package storage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/argolog/argolog/planners/backupjob"
)

// Storage is one flat folder of files.
type Storage interface {
	// List returns no names, and no error, for a folder or bucket that does not exist yet.
	List(ctx context.Context) ([]string, error)
	// Read gives a file to use, which need not read all of it.
	Read(ctx context.Context, name string, use func(io.Reader) error) error
	// Write creates the folder or bucket if necessary. The file appears whole or not at all.
	Write(ctx context.Context, name string, content io.Reader) (size int64, err error)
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
	// WorkloadIdentity has rclone find a bucket's credentials in its environment.
	WorkloadIdentity bool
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

// partialPrefix starts the name of a file that is being written, or whose writer was killed.
const partialPrefix = ".partial-"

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

func (f folder) Read(_ context.Context, name string, use func(io.Reader) error) error {
	file, err := os.Open(f.path(name))
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return use(file)
}

func (f folder) Write(ctx context.Context, name string, content io.Reader) (int64, error) {
	// The next job may run as another user of the same group, as on OpenShift.
	if err := os.MkdirAll(string(f), 0o770); err != nil { //nolint:gosec // see above
		return 0, err
	}
	if err := f.sweep(ctx); err != nil {
		return 0, err
	}
	temp, err := os.CreateTemp(string(f), partialPrefix)
	if err != nil {
		return 0, err
	}
	defer os.Remove(temp.Name()) //nolint:errcheck // it is gone once it has been renamed
	size, err := io.Copy(temp, content)
	if err := errors.Join(err, temp.Chmod(0o640), temp.Sync(), temp.Close()); err != nil {
		return 0, err
	}
	return size, os.Rename(temp.Name(), f.path(name))
}

// sweep removes partial files. If one is still being written, that write fails with fs.ErrNotExist, and can be made again.
func (f folder) sweep(ctx context.Context) error {
	names, err := f.List(ctx)
	for _, name := range names {
		if strings.HasPrefix(name, partialPrefix) {
			err = errors.Join(err, os.RemoveAll(f.path(name)))
		}
	}
	return err
}

func (f folder) Delete(_ context.Context, name string) error { return os.Remove(f.path(name)) }
