// Package informers reduces the cluster to events.
//
// Each event gives the present state of one object or kind. An object's events
// are never duplicated and never go back to an older version, whether they come
// from a watch, a fetch or the reply to a write. Objects that are unrelated to
// any instance are dropped on arrival, each namespace has a budget for the rest,
// and no Secret value leaves the package.
package informers

import (
	"context"
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"

	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store/record"
)

// Options configure Informers.
type Options struct {
	Client    *kube.Client
	Settings  record.Settings
	Sanitizer *sanitize.Sanitizer
	// Emit takes the events, one call at a time. It must not block or call back.
	Emit  func(record.Event)
	Meter Meter
	// Strangers keeps unrelated objects too, except Secrets, ConfigMaps and pods. A preview needs them:
	// the operator learns that a name is taken when its create is refused, but a preview creates nothing.
	Strangers bool
	// Where, if it is set, gives the namespaces in which a kind is listed, with "" for all. With none, it counts as listed.
	Where func(*kinds.Kind) []string
}

// Meter counts what the informers do.
type Meter interface {
	// Watched counts an arriving object by what became of it: emitted, unchanged, coalesced, or stranger if it is unrelated.
	Watched(kind, fate string)
	// Listed counts a list, or with an error a failure to list, watch or fetch.
	Listed(took time.Duration, err error)
}

// Informers watch one cluster.
type Informers struct {
	Options
	running sync.WaitGroup
	fetches workqueue.TypedRateLimitingInterface[record.Ref]

	// mu guards the rest, and keeps events in order.
	mu sync.Mutex
	// feeds holds the watches of each kind whose API is there.
	feeds map[string]*feed
	// kindEvents is the latest event about each kind.
	kindEvents map[string]record.Event
	// gates holds what has been emitted about each object.
	gates map[record.Ref]*gate
	// present holds the name of every Secret and ConfigMap, so that absence costs no request.
	present   map[record.Ref]bool
	follows   map[record.Unit][]record.Ref
	followers map[record.Ref]int
	accounts  map[accountKey]*account
	apps      *applications
	flights   map[record.Ref]*flight
	// sent holds the writes that may have been carried out, and that no event has shown yet.
	sent map[record.Ref]record.Verb
	// inLists is how many bytes of each namespace the unfinished lists hold.
	inLists map[string]int
}

// New prepares informers, which do nothing before Run.
func New(o Options) *Informers {
	i := &Informers{
		Options: o,
		fetches: workqueue.NewTypedRateLimitingQueue(backoff[record.Ref]()),
		feeds:   map[string]*feed{}, kindEvents: map[string]record.Event{}, gates: map[record.Ref]*gate{},
		present: map[record.Ref]bool{}, follows: map[record.Unit][]record.Ref{}, followers: map[record.Ref]int{},
		accounts: map[accountKey]*account{}, inLists: map[string]int{},
		flights: map[record.Ref]*flight{}, sent: map[record.Ref]record.Verb{},
	}
	i.apps = &applications{Informers: i, byNamespace: map[string]map[string]*app{}, patience: map[string]time.Duration{}}
	return i
}

func backoff[T comparable]() workqueue.TypedRateLimiter[T] {
	return workqueue.NewTypedItemExponentialFailureRateLimiter[T](50*time.Millisecond, 30*time.Second)
}

// Run emits the settings, then every kind's objects and an event about the kind, then each change until ctx ends.
func (i *Informers) Run(ctx context.Context) {
	i.Emit(record.Event{Type: record.Configured, Settings: &i.Settings, Kinds: kinds.Count()})
	for range fetchers {
		i.running.Go(func() { i.fetchQueued(ctx) })
	}
	var optional []*kinds.Kind
	for _, k := range kinds.All() {
		switch {
		case k.Cluster && i.Settings.Namespaced:
			i.serve(ctx, k, false)
		case k.Optional:
			optional = append(optional, k)
		default:
			i.serve(ctx, k, true)
		}
	}
	i.discover(ctx, optional)
	i.fetches.ShutDown()
	i.running.Wait()
	i.mu.Lock()
	defer i.mu.Unlock()
	i.Emit = func(record.Event) {} // timers may still fire
}

// emitKind emits an event about a kind, unless the last one said the same. The caller holds mu.
func (i *Informers) emitKind(kind string, state record.EventType, err error) {
	event := record.Event{Type: state, Ref: record.Ref{Kind: kind}}
	if err != nil {
		event.Error = err.Error()
	}
	if i.kindEvents[kind].Type != state {
		i.kindEvents[kind] = event
		i.Emit(event)
	}
}
