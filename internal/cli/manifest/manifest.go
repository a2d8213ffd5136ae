// Package manifest reads the files that people give to plan, render and images.
//
// It reads them as kubectl and the API server would together: what they refuse
// is refused, with the file and line, and what they accept comes out as the
// server would store it, without its own bookkeeping. Kinds that no planner
// reads and that give no rights are skipped. No error holds a Secret's value.
package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/argolog/argolog/internal/text/yamltext"
	"github.com/argolog/argolog/store/record"
)

// The limits, which docs/operate/previewing.md states.
const (
	maxFile = 8 << 20
	// maxObject is the most that an API server takes in one request.
	maxObject = 3 << 20
	// maxGrowth is how many times larger aliases may make a file, beyond its first MiB.
	maxGrowth = 16
	// maxItems limits the memory that parsing takes, which is far more for each value than its text.
	maxItems  = 500_000
	maxErrors = 10
)

// Object is one valid manifest.
type Object struct {
	Ref  record.Ref
	JSON []byte
	// Source is where it starts, as file:line.
	Source string
	// positions is nil for an object that came from no file.
	positions *positions
}

// Reader keeps the schemas that it has loaded. One goroutine uses it.
type Reader struct {
	schemas schemas
	// Finalized lists the Applications, ApplicationSets and AppProjects read so far that have one of Argo CD's finalizers.
	Finalized []record.Ref
	// ProjectOf has the project of each Application read so far.
	ProjectOf map[record.Ref]string
}

// NewReader loads nothing yet.
func NewReader() *Reader { return &Reader{schemas: schemas{}, ProjectOf: map[record.Ref]string{}} }

// Read gives the objects in files, in folders and, for the path "-", in stdin,
// sorted. Those that name no namespace get the one given.
func (reader *Reader) Read(paths []string, stdin io.Reader, namespace string) ([]Object, error) {
	return reader.begin(namespace).readPaths(paths, stdin)
}

func (r *reading) readPaths(paths []string, stdin io.Reader) ([]Object, error) {
	for _, path := range paths {
		if path == "-" {
			r.read("<stdin>", stdin, true)
		} else if err := r.walk(path); err != nil {
			r.errs = append(r.errs, err)
		}
	}
	switch {
	case len(r.errs) > maxErrors:
		return nil, fmt.Errorf("the first %d errors:\n%w", maxErrors, errors.Join(r.errs[:maxErrors]...))
	case len(r.errs) > 1:
		return nil, fmt.Errorf("%d errors:\n%w", len(r.errs), errors.Join(r.errs...))
	case len(r.errs) > 0:
		return nil, r.errs[0]
	}
	return slices.SortedFunc(maps.Values(r.objects), func(a, b Object) int { return a.Ref.Compare(b.Ref) }), nil
}

// reading is one call of Read.
type reading struct {
	namespace string
	schemas   schemas
	objects   map[record.Ref]Object
	reader    *Reader
	errs      []error
	// anyKind is set by ReadAll and ReadDefinitions, and definitions by the latter.
	anyKind, definitions bool
}

func (reader *Reader) begin(namespace string) *reading {
	return &reading{namespace: namespace, schemas: reader.schemas, objects: map[record.Ref]Object{}, reader: reader}
}

// walk reads a file, or the manifests under a folder that are not hidden.
func (r *reading) walk(root string) error {
	paths := []string{root}
	info, err := os.Stat(root)
	named := err != nil || !info.IsDir()
	if !named {
		if paths, err = visibleFiles(root); err != nil {
			return err
		}
	}
	if err := refuseKustomization(paths); err != nil && !r.definitions { // Argo CD has one beside its definitions, which are whole
		return err
	}
	for _, path := range paths {
		if named || slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path))) {
			if err := r.open(path, named); err != nil {
				return err
			}
		}
	}
	return nil
}

func visibleFiles(folder string) (paths []string, err error) {
	root := folder + string(filepath.Separator) // which follows a link
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch hidden := path != root && strings.HasPrefix(filepath.Base(path), "."); {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir():
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

func (r *reading) open(path string, named bool) error {
	in, err := os.Open(path) //nolint:gosec // the user's own choice
	if err != nil {
		return err
	}
	r.read(path, in, named)
	return in.Close()
}

func (r *reading) read(name string, in io.Reader, named bool) {
	f := &file{reading: r, name: name, named: named}
	raw, err := io.ReadAll(io.LimitReader(in, maxFile+1))
	if err != nil {
		r.errs = append(r.errs, fmt.Errorf("read %s: %w", name, err))
		return
	}
	if len(raw) > maxFile {
		f.failf(0, "the file is larger than %d MiB", maxFile>>20)
		return
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), raw)
	if err != nil {
		f.failf(lineAt(text, len(text)), "the text is not UTF-8; save the file as UTF-8")
		return
	}
	if countItems(text) > maxItems {
		f.failf(0, "the file has more than %d lines and list items", maxItems)
		return
	}
	f.guard = yamltext.Guard{
		Room: 1<<20 + maxGrowth*len(text), TooLarge: fmt.Sprintf("aliases make the file more than %d times larger", maxGrowth),
	}
	for _, document := range f.parse(text) {
		f.document(document, 0)
	}
}

func lineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

// countItems is quick, and never counts much less than the values that the text holds.
func countItems(text []byte) (n int) {
	for _, separator := range []string{"\n", ",", "[", "{", "- "} {
		n += bytes.Count(text, []byte(separator))
	}
	return n
}
