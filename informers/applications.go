package informers

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/application"
	"github.com/argolog/argolog/store/record"
)

const (
	// appInterval is how long changes of Applications gather, so that an outage of all of them is a few batches in the log.
	appInterval = time.Second
	// maxApplications is for each namespace. Those past it are not seen.
	maxApplications = 20_000
	// usualPatience fits Argo CD's default timeout and jitter. It holds until a plan has said otherwise.
	usualPatience = 10 * time.Minute
)

// applications follows Argo CD's Applications. They are many and large and change all the time,
// so each is reduced on arrival, and only a change of what is left is an event.
type applications struct {
	*Informers
	// stop ends the watches. It is nil while the cluster has no such API.
	stop context.CancelFunc

	// The rest is guarded by mu.
	watches     []*appWatch
	byNamespace map[string]map[string]*app
	patience    map[string]time.Duration
	// dropped names the fields that Argo CD's CRDs lack.
	dropped []string
	// reported is the last event about the list as a whole.
	reported record.Event
}

// app is one Application.
type app struct {
	record.Application
	compared time.Time
	version  uint64
	// news means that the record has changed since its last event, and found that it has had none.
	news, found bool
}

// reduced is an Application on its way through a reflector.
type reduced struct {
	metav1.PartialObjectMetadata
	app
}

func reduce(m *application.Manifest) kinds.Object {
	r := &reduced{}
	r.Namespace, r.Name, r.ResourceVersion = shared(m.Metadata.Namespace), m.Metadata.Name, m.Metadata.Version
	r.Application, r.compared = m.Reduce()
	r.version = version(r.ResourceVersion)
	return r
}

// Expect says how long the Applications in some namespaces may go without a comparison before that is news. 0 is for ever.
func (i *Informers) Expect(namespaces []string, patience time.Duration) {
	i.mu.Lock()
	defer i.mu.Unlock()
	for _, namespace := range namespaces {
		if i.apps.byNamespace[namespace] != nil {
			i.apps.patience[namespace] = patience
		}
	}
}

// Refreshed takes the reply to a request for a refresh, so that the next plan need not wait for the watch.
func (i *Informers) Refreshed(reply kinds.Object) {
	r, _ := reduce(new(quickjson.As[application.Manifest](reply))).(*reduced)
	i.mu.Lock()
	defer i.mu.Unlock()
	if known := i.apps.take(r, false); known != nil {
		i.apps.emit(r.Namespace, r.Name, known)
	}
}

// serve starts or stops the watches, as the API comes and goes. The caller holds mu.
func (a *applications) serve(ctx context.Context, k *kinds.Kind, served bool) {
	switch {
	case served == (a.stop != nil):
	case !served:
		a.stop()
		a.stop, a.watches = nil, nil
		a.keepOnly("", nil)
		a.report()
	default:
		ctx, a.stop = context.WithCancel(ctx)
		for _, namespace := range a.watchedNamespaces(k) {
			w := &appWatch{applications: a, namespace: namespace, health: health{since: time.Now()}}
			a.watches = append(a.watches, w)
			a.running.Go(func() { listAndWatch(ctx, k.Name, kube.Partial(a.Client, k, namespace, reduce), w) })
		}
		a.report()
		a.running.Go(func() {
			wait.UntilWithContext(ctx, func(context.Context) {
				a.mu.Lock()
				defer a.mu.Unlock()
				a.flush()
			}, appInterval)
		})
	}
}

// readCRDs notes which fields the CRDs of Argo CD would drop, for the check before an upgrade.
func (a *applications) readCRDs(ctx context.Context) error {
	dropped, err := a.Client.DroppedFields(ctx)
	if err != nil {
		return err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.dropped = dropped; a.stop != nil {
		a.report()
	}
	return nil
}

// take notes an Application as it is now, and gives it unless its namespace is full.
func (a *applications) take(r *reduced, found bool) *app {
	all, next := a.byNamespace[r.Namespace], r.app
	old := all[r.Name]
	switch {
	case old == nil && len(all) >= maxApplications:
		a.Meter.Watched(kinds.Application, "over-budget")
		return nil
	case all == nil:
		all = map[string]*app{}
		a.byNamespace[r.Namespace] = all
		fallthrough
	case old == nil:
		if next.news, next.found = true, found; next.Failure.Class != "" { // a condition need not have a date
			next.Failure.Since = cmp.Or(next.Failure.Since, time.Now().UTC())
		}
		all[r.Name] = &next
		return &next
	case next.version != 0 && next.version <= old.version && !found:
		return old
	}
	next.follow(old, time.Now().UTC())
	if !next.news {
		a.Meter.Watched(kinds.Application, "unchanged")
	}
	*old = next
	return old
}

// follow carries over what only the earlier versions of an Application show.
func (next *app) follow(old *app, now time.Time) {
	was, is := old.Failure, &next.Failure
	switch {
	case is.Class == "":
	case was.Class == "":
		is.Since = now
	case was.Class == is.Class && was.Of == is.Of && (was.Text == is.Text || application.Gist(was.Text) == application.Gist(is.Text)):
		*is = was
	default: // Argo CD dates a condition anew whenever its message changes
		is.Since = was.Since
	}
	if is.Class != "" { // Argo CD clears the type of a source that it cannot render
		next.Tool = old.Tool
	}
	if next.Refreshed = old.Refreshed; old.Refreshing && !next.Refreshing {
		next.Refreshed = now
	}
	if next.compared.Equal(old.compared) {
		next.Overdue = old.Overdue
	}
	next.news, next.found = old.news || next.Application != old.Application, old.found
}

// flush finds the Applications that have become overdue, and emits all news.
func (a *applications) flush() {
	now := time.Now()
	for _, namespace := range slices.Sorted(maps.Keys(a.byNamespace)) {
		patience, told := a.patience[namespace]
		if !told {
			patience = usualPatience
		}
		var names []string
		for name, known := range a.byNamespace[namespace] {
			var overdue time.Time
			if patience > 0 && !known.Idle && now.Sub(known.compared) > patience {
				overdue = known.compared
			}
			known.Overdue, known.news = overdue, known.news || !overdue.Equal(known.Overdue)
			if known.news {
				names = append(names, name)
			}
		}
		slices.Sort(names)
		for _, name := range names {
			a.emit(namespace, name, a.byNamespace[namespace][name])
		}
	}
}

// emit gives the event for an Application that has news or, with nil, has been deleted.
func (a *applications) emit(namespace, name string, known *app) {
	event := record.Event{Type: record.Compared, Ref: record.Ref{Kind: kinds.Application, Namespace: namespace, Name: name}}
	if known != nil {
		if !known.news {
			return
		}
		event.Application, event.Found = new(known.Application), known.found
		known.news, known.found = false, false
	}
	a.Meter.Watched(kinds.Application, "emitted")
	a.Emit(event)
}

func (a *applications) remove(namespace, name string) {
	if all := a.byNamespace[namespace]; all[name] != nil {
		if delete(all, name); len(all) == 0 {
			delete(a.byNamespace, namespace)
			delete(a.patience, namespace)
		}
		a.emit(namespace, name, nil)
	}
}

// keepOnly removes the Applications of a namespace, or with "" of all, that a list does not have.
func (a *applications) keepOnly(watched string, listed map[record.Ref]bool) {
	for namespace, all := range a.byNamespace {
		for name := range all {
			if (watched == "" || watched == namespace) && !listed[record.Ref{Namespace: namespace, Name: name}] {
				a.remove(namespace, name)
			}
		}
	}
}

// report emits whether the list is complete, if that has changed.
func (a *applications) report() {
	event := record.Event{Type: record.Compared, Ref: record.Ref{Kind: kinds.Application}, Dropped: a.dropped}
	for _, w := range a.watches {
		if w.failure != nil {
			event.Error = w.failure.Error()
		}
		event.Listing = event.Listing || (!w.listed && w.failure == nil)
	}
	if event.Listing != a.reported.Listing || (event.Error == "") != (a.reported.Error == "") || !slices.Equal(a.dropped, a.reported.Dropped) {
		a.flush()
		a.reported = event
		a.Emit(event)
	}
}

// appWatch is the handler of one watch of Applications.
type appWatch struct {
	*applications
	namespace string
	health
}

func (w *appWatch) reduce(obj kinds.Object) *observation {
	r, _ := obj.(*reduced)
	return &observation{application: r}
}

func (w *appWatch) listItem(obj kinds.Object) *observation { return w.reduce(obj) }

func (w *appWatch) updated(s *observation) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.take(s.application, false)
}

func (w *appWatch) deleted(obj kinds.Object) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.remove(obj.GetNamespace(), obj.GetName())
}

func (w *appWatch) replace(_ context.Context, all []*observation, _ uint64) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	listed := make(map[record.Ref]bool, len(all))
	for _, s := range all {
		w.take(s.application, true)
		listed[record.Ref{Namespace: s.application.Namespace, Name: s.application.Name}] = true
	}
	w.keepOnly(w.namespace, listed)
	w.Meter.Listed(w.succeeded(), nil)
	w.report()
	return nil
}

func (w *appWatch) failed(err error) {
	w.Meter.Listed(0, err)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.fail(err)
	w.report()
}
