// Package adopt fits an instance's objects to the workloads that it takes over from Helm or plain manifests.
//
// A selector cannot be changed, and replacing a workload would stop its pods. So an adopted workload
// keeps its selector, and is updated in place. All that selects its pods follows that selector.
package adopt

import (
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// Apply changes the objects of the components that are done.
func Apply(b *build.Builder, done []*build.Builder) {
	if len(b.Adopted) == 0 && !b.Adopting {
		return
	}
	var objects []*build.Object
	for _, component := range done {
		for i := range component.Component.Objects {
			objects = append(objects, &component.Component.Objects[i])
		}
	}
	retireRelease(b, objects)
	kept := selectors{}
	var server *build.Object
	for _, o := range objects {
		ref := b.Ref(o.Kind, o.Manifest.GetName())
		if !slices.Contains(b.Adopted, ref) {
			continue
		}
		live := build.Live[kinds.Object](b, ref)
		if live == nil {
			continue
		}
		o.Notes = map[string]string{kinds.AdoptedAnnotation: "true"}
		kept.keep(o, live)
		if o.Kind == kinds.Deployment && live.GetName() == b.Name("server") {
			server = o
		}
	}
	for _, o := range objects {
		kept.follow(o)
	}
	if server != nil {
		drain(b, server, objects)
	}
}
