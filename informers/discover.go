package informers

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/util/workqueue"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// discoveryLag is how long the server may take to list an API whose CRD it has accepted.
const discoveryLag = 2 * time.Second

// discoverer keeps track of the optional APIs.
type discoverer struct {
	*Informers
	groups map[schema.GroupVersion][]*kinds.Kind
	queue  workqueue.TypedRateLimitingInterface[schema.GroupVersion]
}

// discover asks for each optional API now, and again when a CRD or APIService of its group changes, until ctx ends.
func (i *Informers) discover(ctx context.Context, optional []*kinds.Kind) {
	d := &discoverer{i, map[schema.GroupVersion][]*kinds.Kind{}, workqueue.NewTypedRateLimitingQueue(backoff[schema.GroupVersion]())}
	for _, k := range optional {
		d.groups[k.GVK.GroupVersion()] = append(d.groups[k.GVK.GroupVersion()], k)
	}
	if !i.Settings.Namespaced {
		d.watchRegistrations(ctx)
	}
	for group := range d.groups {
		d.queue.Add(group)
	}
	context.AfterFunc(ctx, d.queue.ShutDown)
	for {
		group, stopped := d.queue.Get()
		if stopped {
			return
		}
		d.ask(ctx, group)
		d.queue.Done(group)
	}
}

func (d *discoverer) ask(ctx context.Context, group schema.GroupVersion) {
	resources, err := d.Client.Resources(ctx, d.groups[group][0])
	if err == nil && slices.Contains(d.groups[group], kinds.Get(kinds.Application)) && !d.Settings.Namespaced {
		err = d.apps.readCRDs(ctx)
	}
	if err == nil {
		d.queue.Forget(group)
		for _, k := range d.groups[group] {
			d.serve(ctx, k, slices.Contains(resources, k.Resource))
		}
		return
	}
	d.Meter.Listed(0, err)
	worthReporting := apierrors.IsForbidden(err) || d.queue.NumRequeues(group) >= quietFailures
	d.queue.AddRateLimited(group)
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, k := range d.groups[group] {
		if worthReporting && d.feeds[k.Name] == nil && d.kindEvents[k.Name].Type != record.Listed {
			d.emitKind(k.Name, record.Unknown, err)
		}
	}
}

// watchRegistrations returns once both watches have been tried, so that no API can slip in unseen after it was asked for.
func (d *discoverer) watchRegistrations(ctx context.Context) {
	var tried sync.WaitGroup
	for _, resource := range []schema.GroupVersionResource{
		{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"},
		{Group: "apiregistration.k8s.io", Version: "v1", Resource: "apiservices"},
	} {
		tried.Add(1)
		r := &registrations{discoverer: d, tried: sync.OnceFunc(tried.Done)}
		d.running.Go(func() {
			defer r.tried()
			listAndWatch(ctx, resource.Resource, d.Client.Metadata(resource, ""), r)
		})
	}
	tried.Wait()
}

// registrations handles a watch of CRDs or APIServices. The names of both end in their group.
type registrations struct {
	*discoverer
	tried func()
	again bool
}

func (r *registrations) reduce(obj kinds.Object) *observation {
	_, group, _ := strings.Cut(obj.GetName(), ".")
	return &observation{ref: record.Ref{Name: group}}
}

func (r *registrations) listItem(obj kinds.Object) *observation { return r.reduce(obj) }

func (r *registrations) updated(s *observation) {
	for group := range r.groups {
		if group.Group == s.ref.Name {
			r.queue.Add(group)
			time.AfterFunc(discoveryLag, func() { r.queue.Add(group) })
		}
	}
}

func (r *registrations) deleted(obj kinds.Object) { r.updated(r.reduce(obj)) }

func (r *registrations) replace(context.Context, []*observation, uint64) error {
	for group := range r.groups {
		if r.again {
			r.queue.Add(group)
		}
	}
	r.again = true
	r.tried()
	return nil
}

func (r *registrations) failed(err error) {
	r.Meter.Listed(0, err)
	r.again = true
	r.tried()
}
