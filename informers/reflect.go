package informers

import (
	"context"
	"slices"
	"sync"
	"time"
	"unique"

	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"
	"k8s.io/utils/clock"

	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// observation is an object reduced to what argolog keeps of it. Each object is reduced
// as it arrives, so that a long list is never in memory in full.
type observation struct {
	ref record.Ref
	// workload is the one that a pod belongs to.
	workload  record.Ref
	version   uint64
	relevance kinds.Relevance
	// object is nil if only the metadata was seen.
	object *record.Object
	// lastWrite is when a field manager last set a field, in Unix seconds.
	lastWrite   int64
	terminating bool
	// rest is what the record of a workload lacks.
	rest unrecorded
	// application is set, alone, for an Application.
	application *reduced
	// delivered means that the full object has arrived, or will arrive, some other way.
	delivered bool
	// postponed means that a list had no room for the object, so that it has to be fetched.
	postponed bool
}

func newObservation(k *kinds.Kind, obj kinds.Object) *observation {
	ref := record.Ref{Kind: k.Name, Namespace: shared(obj.GetNamespace()), Name: shared(obj.GetName())}
	s := &observation{ref: ref, version: version(obj.GetResourceVersion()), relevance: k.RelevanceOf(obj)}
	if k.Name == kinds.Pod {
		s.workload = kinds.WorkloadOf(obj)
	}
	return s
}

// shared gives one copy of a text that many objects have, such as their namespace.
func shared(text string) string { return unique.Make(text).Value() }

func (*observation) GetObjectKind() schema.ObjectKind { return schema.EmptyObjectKind }
func (s *observation) DeepCopyObject() runtime.Object { return new(*s) }

// handler takes what one watch delivers.
type handler interface {
	// reduce gives nil for an object that is of no interest.
	reduce(obj kinds.Object) *observation
	listItem(obj kinds.Object) *observation
	updated(s *observation)
	deleted(obj kinds.Object)
	replace(ctx context.Context, all []*observation, listVersion uint64) error
	failed(err error)
}

const (
	// pageSize is large because the API server goes through the whole rest of a list for each page.
	pageSize = 2000
	// reducers is how many objects of one list are reduced at once. Secrets take the longest, and would end on one core.
	reducers = 2
)

// listAndWatch feeds h until ctx ends. Every list is consistent, so none can go back in time.
func listAndWatch(ctx context.Context, name string, from kube.Source, h handler) {
	store := handlerStore{h, func(all []*observation, v uint64) error { return h.replace(ctx, all, v) }}
	// The reflector gets each list whole, because it turns its own paging off for a second list.
	// If a page token expires, the pager asks for everything in one request, which must keep its limit of 0.
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return readPage(ctx, from, options, h)
	})
	consistent := plainLists{&cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			options.ResourceVersion, options.Limit = "", pageSize
			list, _, err := pages.List(ctx, options)
			return list, err
		},
		WatchFuncWithContext: from.Watch,
	}}
	retry := wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Jitter: 0.5, Steps: 10, Cap: 5 * time.Second}
	options := cache.ReflectorOptions{Name: name, TypeDescription: name, Backoff: new(retry)}
	reflector := cache.NewReflectorWithOptions(consistent, nil, store, options)
	//nolint:errcheck // it only says that ctx has ended
	_ = retry.DelayWithReset(clock.RealClock{}, time.Minute).Until(ctx, true, true, func(ctx context.Context) (bool, error) {
		if err := reflector.ListAndWatchWithContext(ctx); err != nil && ctx.Err() == nil {
			h.failed(err)
		}
		return false, nil
	})
}

// readPage gives a page of observations, in any order.
func readPage(ctx context.Context, from kube.Source, options metav1.ListOptions, h handler) (runtime.Object, error) {
	arrived := make(chan kinds.Object)
	var reduced [reducers][]runtime.Object
	var reducing sync.WaitGroup
	for i := range reduced {
		reducing.Go(func() {
			for obj := range arrived {
				if s := h.listItem(obj); s != nil {
					reduced[i] = append(reduced[i], s)
				}
			}
		})
	}
	meta, err := from.Page(ctx, options, func(obj kinds.Object) { arrived <- obj })
	close(arrived)
	reducing.Wait()
	return &internalversion.List{ListMeta: meta, Items: slices.Concat(reduced[:]...)}, err
}

// plainLists keeps a reflector from asking for its lists through a watch.
type plainLists struct{ *cache.ListWatch }

func (plainLists) IsWatchListSemanticsUnSupported() bool { return true }

// handlerStore is a handler in the shape that a reflector writes to.
type handlerStore struct {
	handler
	replaceAll func([]*observation, uint64) error
}

func (h handlerStore) Add(item any) error {
	obj, ok := item.(kinds.Object)
	if !ok {
		return nil
	}
	if s := h.reduce(obj); s != nil {
		h.updated(s)
	}
	return nil
}

func (h handlerStore) Update(item any) error { return h.Add(item) }

func (h handlerStore) Delete(item any) error {
	if obj, ok := item.(kinds.Object); ok {
		h.deleted(obj)
	}
	return nil
}

func (h handlerStore) Replace(items []any, listVersion string) error {
	all := make([]*observation, len(items))
	for i, item := range items {
		all[i], _ = item.(*observation)
	}
	return h.replaceAll(all, version(listVersion))
}

func (handlerStore) Resync() error { return nil }
