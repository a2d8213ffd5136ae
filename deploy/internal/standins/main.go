// Command standins writes the stand-ins for Argo CD's CustomResourceDefinitions.
//
//	go run ./deploy/internal/standins FULL_CRD_FILE...
//
// Run it in argolog's root folder. Give it the files of every supported version, oldest first.
// A stand-in knows the type of each field that any of them has, and nothing else about it.
package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"os"

	yamlnodes "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/object/quickjson"
)

const preface = `# A stand-in, written by deploy/internal/standins. It checks the types of known fields and keeps unknown ones.
# Argo CD's own definition may replace it at any time.
`

type definition struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name string `json:"name"`
	} `json:"metadata"`
	Spec struct {
		Group    string         `json:"group"`
		Names    map[string]any `json:"names"`
		Scope    string         `json:"scope"`
		Versions []struct {
			Name         string         `json:"name"`
			Served       bool           `json:"served"`
			Storage      bool           `json:"storage"`
			Subresources map[string]any `json:"subresources,omitempty"`
			Columns      []struct {
				Name     string `json:"name"`
				Type     string `json:"type"`
				JSONPath string `json:"jsonPath"`
				Priority int    `json:"priority,omitempty"`
			} `json:"additionalPrinterColumns,omitempty"`
			Schema struct {
				Root *schema `json:"openAPIV3Schema"`
			} `json:"schema"`
		} `json:"versions"`
	} `json:"spec"`
}

// schema has only what decides whether a client can decode a value.
type schema struct {
	Type         string             `json:"type,omitempty"`
	Format       string             `json:"format,omitempty"`
	Nullable     bool               `json:"nullable,omitempty"`
	IntOrString  bool               `json:"x-kubernetes-int-or-string,omitempty"`
	KeepsUnknown bool               `json:"x-kubernetes-preserve-unknown-fields,omitempty"`
	Items        *schema            `json:"items,omitempty"`
	Values       *schema            `json:"additionalProperties,omitempty"`
	Properties   map[string]*schema `json:"properties,omitempty"`
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(paths []string) error {
	newest := map[string]*definition{}
	for _, path := range paths {
		var d definition
		text, err := os.ReadFile(path)
		if err == nil {
			err = yaml.Unmarshal(text, &d)
		}
		if err != nil || len(d.Spec.Versions) != 1 {
			return fmt.Errorf("%s is not a definition with one version: %w", path, err)
		}
		if older := newest[d.Metadata.Name]; older != nil {
			merge(d.Spec.Versions[0].Schema.Root, older.Spec.Versions[0].Schema.Root)
		}
		newest[d.Metadata.Name] = &d
	}
	for _, d := range newest {
		root := d.Spec.Versions[0].Schema.Root
		keepUnknown(root)
		root.Properties["metadata"] = &schema{Type: "object"} // the API server allows no more
		if err := write(d); err != nil {
			return err
		}
	}
	return nil
}

// merge adds the fields that only an older version has. A field whose type has changed takes any value.
func merge(newer, older *schema) {
	switch {
	case newer == nil || older == nil:
		return
	case newer.Type != older.Type:
		*newer = schema{KeepsUnknown: true}
		return
	}
	merge(newer.Items, older.Items)
	merge(newer.Values, older.Values)
	for name, field := range older.Properties {
		if merge(newer.Properties[name], field); newer.Properties != nil {
			newer.Properties[name] = cmp.Or(newer.Properties[name], field)
		}
	}
}

func keepUnknown(s *schema) {
	if s == nil {
		return
	}
	s.KeepsUnknown = s.KeepsUnknown || (s.Type == "object" && s.Values == nil)
	keepUnknown(s.Items)
	keepUnknown(s.Values)
	for _, field := range s.Properties {
		keepUnknown(field)
	}
}

func write(d *definition) error {
	var root yamlnodes.Node
	if err := yamlnodes.Unmarshal(quickjson.Marshal(d), &root); err != nil {
		return err
	}
	compact(root.Content[0], "", map[string]*yamlnodes.Node{}, map[string]int{})
	text := bytes.NewBufferString(preface)
	encoder := yamlnodes.NewEncoder(text)
	encoder.SetIndent(2)
	if err := encoder.Encode(&root); err != nil {
		return err
	}
	path := fmt.Sprint("deploy/argocd-crds/", d.Spec.Names["plural"], ".yaml")
	return os.WriteFile(path, text.Bytes(), 0o644) //nolint:gosec // it is source code
}

// compact puts a short value on one line, and turns a long one that was seen before into an alias.
func compact(node *yamlnodes.Node, key string, seen map[string]*yamlnodes.Node, anchors map[string]int) {
	const short = 90
	var value any
	_ = node.Decode(&value) //nolint:errcheck // it came from JSON
	text := quickjson.Marshal(value)
	if first := seen[string(text)]; first != nil && len(text) > short {
		if first.Anchor == "" {
			anchors[key]++
			first.Anchor = fmt.Sprint(key, anchors[key])
		}
		*node = yamlnodes.Node{Kind: yamlnodes.AliasNode, Alias: first, Value: first.Anchor}
		return
	}
	seen[string(text)], node.Style = node, 0
	if node.Kind != yamlnodes.ScalarNode && len(text) <= short {
		node.Style = yamlnodes.FlowStyle
	}
	for i, child := range node.Content {
		if node.Kind == yamlnodes.MappingNode && i%2 == 1 {
			key = node.Content[i-1].Value
		}
		compact(child, key, seen, anchors)
	}
}
