// Package actuators runs plans. It is the only code that writes to the cluster.
//
// Every write is conditional on the object being as the plan saw it, so a plan
// may run twice, in part or late: what no longer fits is reported, not written.
// Passwords, keys and tokens are made here, at the moment of writing.
package actuators

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/recipes"
	"github.com/argolog/argolog/store/record"
)

const (
	defaultInFlight = 32
	actionTimeout   = time.Minute
)

// Client is the API server: a kube.Client, or the simulated cluster of a preview. Its errors are the server's own.
type Client interface {
	Get(ctx context.Context, ref record.Ref) (kinds.Object, error)
	Create(ctx context.Context, k *kinds.Kind, obj kinds.Object, dryRun bool) (kinds.Object, error)
	Update(ctx context.Context, k *kinds.Kind, obj kinds.Object, dryRun bool) (kinds.Object, error)
	Patch(ctx context.Context, ref record.Ref, patch []byte, dryRun bool, subresource ...string) (kinds.Object, error)
	Delete(ctx context.Context, k *kinds.Kind, obj metav1.Object, policy metav1.DeletionPropagation) error
	Token(ctx context.Context, namespace, account string, seconds int64) (authenticationv1.TokenRequestStatus, error)
}

// Observer is told of every object that is read or written, before Run returns. Its methods modify the objects that they get.
type Observer interface {
	// Observe gives the record of an object, and Report also takes it as that object's present state.
	Observe(k *kinds.Kind, obj kinds.Object) *record.Object
	Report(k *kinds.Kind, obj kinds.Object, wrote bool) *record.Object
	// Recall gives the object if it was last seen with this UID and body, and enough of it is known to update it. Otherwise it gives nil.
	Recall(ref record.Ref, uid string, body record.Hash) kinds.Object
	// Gone says that the object with this UID no longer exists.
	Gone(ref record.Ref, uid string)
	// Refreshed takes an Application that has just been asked for a refresh.
	Refreshed(reply kinds.Object)
	// Writing announces a write, whose verb is empty if it sets only the status. done is called once its
	// result has been reported, or has failed to arrive. refused means that it was certainly not carried out.
	Writing(ref record.Ref, verb record.Verb) (done func(refused bool))
}

// Options configure an Actuator.
type Options struct {
	Client   Client
	Observer Observer
	// Make runs recipes. The default makes real values.
	Make func(*recipes.Maker, []record.Recipe) error
	// InFlight bounds the actions of all plans together, and so the load on the API server.
	InFlight int
}

// Actuator runs plans, any number at once.
type Actuator struct {
	Options
	slots chan struct{}
}

// New makes an Actuator.
func New(o Options) *Actuator {
	if o.Make == nil {
		o.Make = (*recipes.Maker).Run
	}
	return &Actuator{o, make(chan struct{}, cmp.Or(o.InFlight, defaultInFlight))}
}

// run is one execution of a plan.
type run struct {
	*Actuator
	plan    *record.Plan
	start   time.Time
	results []record.Result
	// secrets holds the values of the Secrets that the run has read or written, by reference.
	secrets sync.Map
	// written holds the records of the Secrets that it has written.
	written sync.Map
}

// Run executes a plan stage by stage, the actions of a stage concurrently, and gives a result for each action.
func (a *Actuator) Run(ctx context.Context, plan *record.Plan) []record.Result {
	r := &run{Actuator: a, plan: plan, start: time.Now(), results: make([]record.Result, len(plan.Actions))}
	for i, action := range plan.Actions {
		r.results[i] = record.Result{Ref: action.Ref, Component: action.Component, Desire: action.Desire, Drift: action.Drift}
	}
	r.each(ctx, r.dryRunFirst(), (*write).dryRunUpdate)
	for first := 0; first < len(plan.Actions); {
		var stage []int
		next := first
		for ; next < len(plan.Actions) && plan.Actions[next].Stage == plan.Actions[first].Stage; next++ {
			if r.results[next].Effect == "" {
				stage = append(stage, next)
			}
		}
		r.each(ctx, r.skipBlocked(stage), (*write).perform)
		first = next
	}
	return r.results
}

// inOwnNamespace reports whether an action is in the instance's own namespace.
// Actions elsewhere never wait for others, because they may be revoking rights.
func (r *run) inOwnNamespace(a *record.Action) bool { return a.Ref.Namespace == r.plan.Namespace }

// dryRunFirst gives the updates to dry-run first, so that no component is left half changed by a refusal.
func (r *run) dryRunFirst() (all []int) {
	updates := map[string][]int{}
	for i := range r.plan.Actions {
		a := &r.plan.Actions[i]
		isUpdate := a.Verb == record.Update || a.Verb == record.Rollout
		if !isUpdate || a.DryRun || !r.inOwnNamespace(a) {
			continue
		}
		if a.Desired.Mode != record.Status && !a.Desired.Existing {
			updates[a.Component] = append(updates[a.Component], i)
		}
	}
	for _, group := range updates {
		if len(group) > 1 {
			all = append(all, group...)
		}
	}
	slices.Sort(all)
	return all
}

// skipBlocked marks as skipped the actions that depend on one that did not succeed, and gives the rest.
func (r *run) skipBlocked(stage []int) []int {
	unsuccessful := slices.DeleteFunc(slices.Clone(r.results), func(result record.Result) bool {
		return result.Effect != record.Failed && result.Effect != record.Stale && result.Effect != record.Skipped
	})
	return slices.DeleteFunc(stage, func(i int) bool {
		for _, other := range unsuccessful {
			a := &r.plan.Actions[i]
			if r.inOwnNamespace(a) && dependsOn(a, other) {
				r.results[i].Effect, r.results[i].Error = record.Skipped, other.Ref.String()+" was not written"
				return true
			}
		}
		return false
	})
}

func dependsOn(a *record.Action, other record.Result) bool {
	if a.Desired != nil && a.Desired.Mode == record.Status {
		return false
	}
	if a.Component == other.Component || slices.Contains(a.Needs, other.Component) {
		return true
	}
	if a.Desired == nil {
		return false
	}
	isOther := func(s record.Source) bool { return other.Ref.Kind == kinds.Secret && other.Ref.Name == s.Secret }
	madeFromOther := slices.ContainsFunc(a.Desired.Recipes, func(r record.Recipe) bool { return slices.ContainsFunc(r.From, isOther) })
	podsReadOther := slices.ContainsFunc(a.Desired.Triggers, func(t record.Trigger) bool { return slices.Contains(t.Sources, other.Ref) })
	return madeFromOther || (a.Restarts && podsReadOther)
}

// each runs a step for several actions at once. An action whose step gives no effect has yet to be performed.
func (r *run) each(ctx context.Context, actions []int, step func(*write, context.Context) (record.Effect, error)) {
	var running sync.WaitGroup
	for _, i := range actions {
		r.slots <- struct{}{}
		running.Go(func() {
			defer func() { <-r.slots }()
			w := &write{run: r, Action: &r.plan.Actions[i], kind: kinds.Get(r.plan.Actions[i].Ref.Kind)}
			effect, err := w.guarded(ctx, step)
			result := &r.results[i]
			result.Effect, result.Answer, result.Took = effect, w.answer, time.Since(r.start)
			if err != nil {
				w.classify(err, result)
			}
		})
	}
	running.Wait()
}

func (w *write) guarded(ctx context.Context, step func(*write, context.Context) (record.Effect, error)) (effect record.Effect, err error) {
	ctx, cancel := context.WithTimeout(ctx, actionTimeout)
	defer cancel()
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("internal error: %v", failure)
		}
	}()
	return step(w, ctx)
}
