package main

import (
	"strings"
	"sync"
	"time"

	"github.com/argolog/argolog/test/internal/cluster"
)

// workloads follows the image of every Deployment and StatefulSet.
type workloads struct {
	mu    sync.Mutex
	byRef map[string]image
}

type image struct {
	name  string
	since time.Time
}

// followWorkloads follows those of some namespaces or, with none, of all.
func (r *run) followWorkloads(namespaces ...string) {
	w := &workloads{byRef: map[string]image{}}
	r.workloads = w
	if len(namespaces) == 0 {
		namespaces = []string{""}
	}
	for _, namespace := range namespaces {
		r.follow(w, namespace)
	}
}

func (r *run) follow(w *workloads, namespace string) {
	for _, kind := range []string{"deployment", "statefulset"} {
		r.Must(r.Cluster.In(namespace).Follow(r.Context, kind, func(o cluster.Object) {
			ref, next := kind+"/"+o.GetNamespace()+"/"+o.GetName(), image{o.Field("{.spec.template.spec.containers[0].image}"), time.Now()}
			w.mu.Lock()
			defer w.mu.Unlock()
			if w.byRef[ref].name != next.name {
				w.byRef[ref] = next
			}
		}))
	}
}

func (w *workloads) get(ref string) image {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.byRef[ref]
}

// count gives the number of images with a suffix, and when the last of them was set.
func (w *workloads) count(suffix string) (n int, last time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, image := range w.byRef {
		if strings.HasSuffix(image.name, suffix) {
			if n++; image.since.After(last) {
				last = image.since
			}
		}
	}
	return n, last
}
