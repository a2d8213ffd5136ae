package crds

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

// maxFile is several times the size of Argo CD's whole install.yaml.
const maxFile = 16 << 20

// Full holds Argo CD's own definitions, by name.
type Full map[string]*unstructured.Unstructured

// ReadFull finds Argo CD's definitions in files, in folders and, for the path "-", in stdin. It skips all other objects.
func ReadFull(paths []string, stdin io.Reader) (Full, error) {
	full := Full{}
	readFile := func(path string) error {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		return full.read(path, file)
	}
	for _, root := range paths {
		before := len(full)
		var err error
		if root == "-" {
			err = full.read("standard input", stdin)
		} else {
			err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
				isManifest := path == root || slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
				if err != nil || entry.IsDir() || !isManifest {
					return err
				}
				return readFile(path)
			})
		}
		if err != nil {
			return nil, err
		}
		if len(full) == before {
			return nil, fmt.Errorf("%s adds no definition of Application, ApplicationSet, AppProject or ImageUpdater", root)
		}
	}
	return full, nil
}

func (full Full) read(name string, in io.Reader) error {
	limited := &io.LimitedReader{R: in, N: maxFile}
	decoder := utilyaml.NewYAMLOrJSONDecoder(transform.NewReader(limited, unicode.BOMOverride(encoding.UTF8Validator)), 4096)
	for {
		var document any
		err := decoder.Decode(&document)
		switch {
		case limited.N == 0:
			return fmt.Errorf("%s is larger than %d MiB", name, maxFile>>20)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("read %s: %w", name, err)
		}
		full.add(document)
	}
}

// add takes an object, or a List of them.
func (full Full) add(document any) {
	content, _ := document.(map[string]any)
	items, _ := content["items"].([]any)
	for _, item := range items {
		full.add(item)
	}
	found := &unstructured.Unstructured{Object: content}
	isArgoCDs := slices.Contains([]string{
		"applications.argoproj.io", "applicationsets.argoproj.io", "appprojects.argoproj.io", "imageupdaters.argocd-image-updater.argoproj.io",
	}, found.GetName())
	if found.GetKind() != "CustomResourceDefinition" || !isArgoCDs || content["spec"] == nil {
		return
	}
	// The output of kubectl get has more, which means nothing in another cluster.
	clean := &unstructured.Unstructured{Object: map[string]any{"apiVersion": content["apiVersion"], "kind": content["kind"], "spec": content["spec"]}}
	clean.SetName(found.GetName())
	clean.SetLabels(found.GetLabels())
	full[found.GetName()] = clean
}
