// Package simulate is a cluster in memory, with the real planner and actuator as its operator.
//
// It works on the log's records, so it can start from manifests, a log or a live
// listing. Writes succeed, workloads are ready at once, the garbage collector
// follows controller references, and generated values are placeholders.
// Previews and property tests run on it.
package simulate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/argolog/argolog/actuators"
	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// Cluster is the simulation. One goroutine uses it.
type Cluster struct {
	// Fetch answers for a Secret or ConfigMap that the state does not know, with
	// nil for one that is absent. Without Fetch, one that an instance would
	// create counts as absent, and any other as unknown.
	Fetch func(record.Ref) (kinds.Object, error)
	// Sanitizer observes what is put in or fetched.
	Sanitizer *sanitize.Sanitizer
	// Vault, if it is not nil, keeps the values of Secrets, and has recipes run for real. Tests use it.
	Vault Vault
	// Waves has Converge release instances as the operator would. Without it, what waits for a wave stays held.
	Waves bool
	// Unexplained leaves the causes out of plans, unless they may repair drift.
	Unexplained bool
	// Intercept, if it is not nil, stands between the actuator and the cluster. Tests make writes fail with it.
	Intercept func(actuators.Client) actuators.Client

	state   *planners.State
	seq     uint64
	now     time.Time
	entries []record.Entry
	dirty   map[record.Unit]bool
	assumed map[record.Ref]bool
	// last holds the latest plan of each unit that still holds, warns of or waits for something.
	last map[record.Unit]record.Plan
}

// New gives an empty cluster that serves the kinds that are not optional, and those of the others that served accepts.
func New(settings record.Settings, now time.Time, served func(*kinds.Kind) bool) *Cluster {
	c := From(planners.NewState())
	c.now = now.UTC()
	c.Configure(settings)
	for _, k := range kinds.All() {
		event := record.Event{Type: record.Listed, Ref: record.Ref{Kind: k.Name}}
		missing, forbidden := k.Optional && !served(k), k.Cluster && settings.Namespaced
		if missing || forbidden {
			event.Type = record.Absent
		}
		c.Emit(event)
	}
	return c
}

// From gives a cluster that starts from a state. The caller must not fold into that state afterwards.
func From(state *planners.State) *Cluster {
	c := &Cluster{
		Sanitizer: sanitize.New(), state: state, seq: state.Seq(), now: state.Now(),
		dirty: map[record.Unit]bool{}, assumed: map[record.Ref]bool{}, last: map[record.Unit]record.Plan{},
	}
	for _, unit := range state.Units() {
		c.dirty[unit] = true
	}
	return c
}

// State is the fold so far.
func (c *Cluster) State() *planners.State { return c.state }

// Entries is the log that an operator would have written since New or From.
func (c *Cluster) Entries() []record.Entry { return c.entries }

// Assumed lists the Secrets and ConfigMaps that were needed and count as unknown.
func (c *Cluster) Assumed() []record.Ref {
	return slices.SortedFunc(maps.Keys(c.assumed), record.Ref.Compare)
}

// Configure changes the operator's settings.
func (c *Cluster) Configure(settings record.Settings) {
	c.Emit(record.Event{Type: record.Configured, Settings: &settings, Kinds: kinds.Count()})
}

// Emit logs and folds any event.
func (c *Cluster) Emit(event record.Event) {
	for _, unit := range c.state.Fold(c.log(record.Entry{Event: &event})) {
		c.dirty[unit] = true
	}
}

func (c *Cluster) log(entry record.Entry) record.Entry {
	c.seq, c.now = c.seq+1, c.now.Add(time.Microsecond)
	entry.Seq, entry.Time = c.seq, c.now
	c.entries = append(c.entries, entry)
	return entry
}

// Advance moves the clock, and wakes the units that asked for it.
func (c *Cluster) Advance(d time.Duration) {
	c.now = c.now.Add(d)
	c.Emit(record.Event{Type: record.Woken})
	for _, plan := range c.Outstanding() {
		if !plan.Wake.IsZero() && !plan.Wake.After(c.now) {
			c.Emit(record.Event{Type: record.Woken, Ref: record.Ref{Namespace: plan.Namespace, Name: plan.Target}})
		}
	}
}

// Load adds an object as it was found, with the UID, generation and status of a dump. It modifies obj.
func (c *Cluster) Load(k *kinds.Kind, obj kinds.Object) {
	c.identify(obj)
	c.observe(k, obj, true)
}

// Put creates or replaces an object as kubectl would: what the server keeps of an existing one stays. It modifies obj.
func (c *Cluster) Put(k *kinds.Kind, obj kinds.Object) {
	obj.SetUID("")
	obj.SetGeneration(0)
	obj.SetCreationTimestamp(metav1.Time{})
	custom, _ := obj.(*unstructured.Unstructured)
	if custom != nil {
		delete(custom.Object, "status")
	}
	if live := c.Get(kube.RefOf(k, obj)); live != nil {
		obj.SetUID(live.GetUID())
		obj.SetCreationTimestamp(live.GetCreationTimestamp())
		obj.SetDeletionTimestamp(live.GetDeletionTimestamp())
		obj.SetFinalizers(live.GetFinalizers())
		obj.SetGeneration(live.GetGeneration())
		if old, ok := live.(*unstructured.Unstructured); ok && custom != nil {
			custom.Object["status"] = old.Object["status"]
			specChanges := fields.Diff(quickjson.Marshal(old.Object["spec"]), quickjson.Marshal(custom.Object["spec"]))
			if len(specChanges) > 0 {
				obj.SetGeneration(live.GetGeneration() + 1)
			}
		}
	}
	c.identify(obj)
	c.observe(k, obj, false)
}

// identify gives a new object what the server would.
func (c *Cluster) identify(obj kinds.Object) {
	// The number alone repeats after a simulated restart, and two objects with one UID would be collected together.
	uid := fmt.Sprintf("simulated-%d-%.6s", c.seq, record.Sum([]byte(obj.GetNamespace()+"/"+obj.GetName())).String())
	obj.SetUID(cmp.Or(obj.GetUID(), types.UID(uid)))
	obj.SetGeneration(max(obj.GetGeneration(), 1))
	if created := obj.GetCreationTimestamp(); created.IsZero() {
		obj.SetCreationTimestamp(metav1.NewTime(c.now))
	}
}

func (c *Cluster) observe(k *kinds.Kind, obj kinds.Object, found bool) {
	ref := kube.RefOf(k, obj)
	delete(c.assumed, ref)
	c.Emit(record.Event{Type: record.Observed, Ref: ref, Object: c.record(k, obj), Found: found})
}

// Get gives an object as the log has it, with its UID and a custom resource's status, or nil.
func (c *Cluster) Get(ref record.Ref) kinds.Object {
	object := c.state.Object(ref)
	if object == nil {
		return nil
	}
	obj, err := kinds.Get(ref.Kind).Decode(object.Body.JSON())
	if err != nil {
		return nil
	}
	obj.SetUID(types.UID(object.UID))
	if custom, ok := obj.(*unstructured.Unstructured); ok && object.Status != nil {
		custom.Object["status"] = quickjson.Read[any](object.Status)
	}
	return obj
}

// Delete removes an object and what it controls or, while argolog's finalizer is on it, sets its deletionTimestamp.
func (c *Cluster) Delete(ref record.Ref) {
	obj := c.Get(ref)
	if obj == nil {
		return
	}
	if slices.Contains(obj.GetFinalizers(), kinds.Finalizer) {
		obj.SetDeletionTimestamp(new(metav1.NewTime(c.now)))
		c.observe(kinds.Get(ref.Kind), obj, false)
		return
	}
	c.remove(ref, false)
}

func (c *Cluster) remove(ref record.Ref, own bool) {
	uid := c.state.Object(ref).UID
	c.Emit(record.Event{Type: record.Absent, Ref: ref, Own: own})
	if kinds.Get(ref.Kind).Bulky {
		return // they control nothing, and there can be thousands
	}
	for _, other := range c.state.Refs(ref.Namespace) {
		if object := c.state.Object(other); object != nil && object.Controller == uid {
			c.remove(other, false)
		}
	}
}
