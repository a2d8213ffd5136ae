// Command generate writes deploy/crds, deploy/schemas and docs/reference/fields.md from
// the types in planners/api. `go generate` runs it in the deploy folder.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"reflect"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
)

// resource is a custom resource and the versions it is served in. The last is stored.
type resource struct {
	goType   reflect.Type
	versions []string
}

func main() {
	err := generate([]resource{
		{reflect.TypeFor[api.ArgoCD](), []string{"v1alpha1", "v1beta1"}},
		{reflect.TypeFor[api.ArgoCDExport](), []string{"v1alpha1"}},
		{reflect.TypeFor[api.NamespaceManagement](), []string{"v1beta1"}},
		{reflect.TypeFor[api.NotificationsConfiguration](), []string{"v1alpha1"}},
	})
	if err != nil {
		log.Fatal(err)
	}
}

func generate(resources []resource) error {
	crds, err := controllerGen()
	if err != nil {
		return err
	}
	var fields reference
	for _, r := range resources {
		schema := crds[r.goType.Name()].schema()
		trim(schema, r.goType)
		fields.add(r, schema)
	}
	err = write("../docs/reference/fields.md", fields.markdown())
	for _, r := range resources {
		err = errors.Join(err, writeDefinition(r, crds[r.goType.Name()]))
	}
	return err
}

// writeDefinition writes the definition, and then strips it down to the bare schema and writes that.
func writeDefinition(r resource, crd node) error {
	crd.serve(r.versions)
	definition, err := crd.yaml()
	if err != nil {
		return err
	}
	schema, definitions := crd.schema(), node{}
	undescribe(schema)
	share(schema, definitions)
	schema["definitions"] = definitions
	return errors.Join(
		write("crds/"+crd.child("spec", "names").text("plural")+".yaml", definition),
		write("schemas/"+r.goType.Name()+".json", string(quickjson.Marshal(schema))+"\n"))
}

// controllerGen gives the definitions by kind, each with one version.
func controllerGen() (map[string]node, error) {
	cmd := exec.CommandContext(context.Background(), "go", "tool", "-modfile=../tools/go.mod",
		"controller-gen", "crd", "paths=../planners/api", "output:stdout")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("run controller-gen: %w", err)
	}
	crds := map[string]node{}
	for document := range bytes.SplitSeq(out, []byte("\n---\n")) {
		var crd node
		if err := yaml.Unmarshal(document, &crd); err != nil {
			return nil, fmt.Errorf("read controller-gen's output: %w", err)
		}
		crds[crd.child("spec", "names").text("kind")] = crd
	}
	return crds, nil
}

func write(path, content string) error {
	return os.WriteFile(path, []byte(content), 0o644) //nolint:gosec // source files
}
