// Package convert reads an Argo CD that Helm or plain manifests installed, and writes the ArgoCD resource that reproduces it.
//
// It first fills the fields that fit. Then it renders the resource with the real planner and compares the
// result with the install. A difference becomes an override where one can close it, and a note where none can.
// It changes nothing, and holds no Secret's value.
package convert

import (
	"fmt"
	"maps"
	"slices"

	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/planners/api"
)

// Result is the manifests to apply, and what their reader has to know.
type Result struct {
	// Objects are the ArgoCD's companions, and last the ArgoCD.
	Objects []map[string]any
	// Needs says what to do before applying them.
	Needs []string
	// Lost says what was not carried over.
	Lost []string
	// Differs says what argolog does in another way.
	Differs []string
	// Stays names the objects that need no field, and stay where they are.
	Stays []string
	// Warnings are those that the operator will raise for the resource.
	Warnings []string
}

// converter is one conversion.
type converter struct {
	Result
	namespace string
	input     objects
	// parts are the components that the install runs, and settings is how Argo CD reads them.
	parts    []*part
	settings *effective.Instance

	resource api.ArgoCD
	spec     *api.ArgoCDSpec
	// companions are printed beside the resource.
	companions  []map[string]any
	clusterWide bool
	// pairs are the install's objects that have a successor among argolog's.
	pairs []pair
}

// Convert converts the Argo CD in a namespace. With no namespace, the objects must hold only one.
func Convert(manifests []manifest.Object, namespace string) (*Result, error) {
	all, err := load(manifests)
	if err != nil {
		return nil, err
	}
	c, err := find(all, namespace)
	if err != nil {
		return nil, err
	}
	c.scope()
	c.redis()
	c.components()
	c.images()
	c.flags()
	c.plugins()
	c.extensions()
	c.config()

	// What the fields so far give tells the built-in parts of pods and ConfigMaps from the user's.
	builtIn := c.render(lenient)
	c.extraConfig(builtIn)
	c.rbac()
	c.trust(builtIn)
	c.notifications()
	c.scaling()
	c.pods(builtIn)
	c.services(builtIn)
	c.exposure()
	c.monitoring()
	c.networkPolicies()

	c.closeGaps()
	c.verify()
	c.leftovers()
	c.Objects = c.companions
	c.Objects = append(c.Objects, c.manifest())
	if len(mask.Secrets(quickjson.Marshal(c.Objects))) > 0 {
		c.needs("The install has variables or settings outside a Secret that may be secret. " +
			"They are in the output, so read it before you commit it.")
	}
	return &c.Result, nil
}

// manifest gives the resource as it is printed.
func (c *converter) manifest() map[string]any {
	c.resource.SetGroupVersionKind(kinds.Get(kinds.ArgoCD).GVK)
	c.resource.Namespace = c.namespace
	content := untyped(&c.resource)
	dropEmptyResources(content)
	return content
}

// dropEmptyResources removes the "resources: {}" that Go's types give every container.
func dropEmptyResources(content map[string]any) {
	walk("", content, func(parent string, block map[string]any) {
		isContainer := parent == "containers" || parent == "initContainers" || parent == "sidecarContainers"
		if isContainer && isEmpty(block["resources"]) {
			delete(block, "resources")
		}
	})
}

// nameOf gives the name of one of the instance's objects.
func (c *converter) nameOf(suffix string) string { return c.resource.Name + "-" + suffix }

func (c *converter) needs(format string, args ...any)   { addNote(&c.Needs, format, args...) }
func (c *converter) lost(format string, args ...any)    { addNote(&c.Lost, format, args...) }
func (c *converter) differs(format string, args ...any) { addNote(&c.Differs, format, args...) }

func addNote(notes *[]string, format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(*notes, note) {
		*notes = append(*notes, note)
	}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// put sets a key in a map that may be nil.
func put(m *map[string]string, key, value string) {
	if *m == nil {
		*m = map[string]string{}
	}
	(*m)[key] = value
}

// unless gives a value, or nothing if it is the default.
func unless[T comparable](value, standard T) (stated T) {
	if value != standard {
		stated = value
	}
	return stated
}
