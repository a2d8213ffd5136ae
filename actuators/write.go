package actuators

import (
	"bytes"
	"context"
	"fmt"

	jsonpatch "github.com/evanphx/json-patch/v5"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/application"
	"github.com/argolog/argolog/store/record"
)

// write is one action on its way to the API server.
type write struct {
	*run
	*record.Action
	kind *kinds.Kind
	// answer is the hash of the object as the server holds it after the action.
	answer record.Hash
	// held and values are the secret values that the object had and that were sent. An error must echo neither.
	held, values map[string]string
	// recalled is the object as the observer last saw it. The first try uses it in place of a read.
	recalled kinds.Object
}

// perform tries again at once after a conflict. Usually only the object's status has changed, and every try checks that the rest has not.
func (w *write) perform(ctx context.Context) (effect record.Effect, err error) {
	tries := 3
	if (w.Verb == record.Update || w.Verb == record.Rollout) && !w.Replace {
		if w.recalled = w.Observer.Recall(w.Ref, w.UID, w.Seen); w.recalled != nil {
			tries++
		}
	}
	for range tries {
		effect, err = w.try(ctx)
		if goneSince := w.recalled != nil && apierrors.IsNotFound(err); !goneSince && !apierrors.IsConflict(err) {
			break
		}
		w.recalled = nil
	}
	return effect, err
}

func (w *write) try(ctx context.Context) (record.Effect, error) {
	switch {
	case w.Verb == record.Create:
		return record.Applied, w.create(ctx)
	case w.Verb == record.Delete:
		return record.Applied, w.delete(ctx)
	case w.Verb == record.Refresh:
		return w.refresh(ctx)
	case w.Replace && w.DryRun:
		w.answer = w.Seen
		return record.Differs, nil
	case w.Replace:
		return record.Applied, w.replace(ctx)
	}
	return w.update(ctx)
}

// dryRunUpdate tries an update without storing it. It gives no effect, so that the real update follows unless it fails.
func (w *write) dryRunUpdate(ctx context.Context) (record.Effect, error) {
	if w.Replace {
		return "", w.dryRunCreate(ctx)
	}
	live, _, err := w.current(ctx)
	if err != nil {
		return "", err
	}
	next, err := w.merged(live)
	if err == nil {
		_, err = w.send(ctx, live, next, true)
	}
	return "", err
}

// current reads the object and gives the hash that a receipt for it would have. It fails with errStale unless it is as the plan saw it.
func (w *write) current(ctx context.Context) (kinds.Object, record.Hash, error) {
	if w.recalled != nil { // the write is on condition of its resourceVersion
		return w.recalled, w.Seen, nil
	}
	live, err := w.Client.Get(ctx, w.Ref)
	if apierrors.IsNotFound(err) {
		w.Observer.Gone(w.Ref, w.UID)
		return nil, record.Hash{}, errStale
	} else if err != nil {
		return nil, record.Hash{}, err
	}
	seen := w.Observer.Report(w.kind, clone(live), false)
	if seen.UID != w.UID || seen.Body.Hash() != w.Seen {
		return nil, record.Hash{}, errStale
	}
	w.held = w.secretsOf(live)
	return live, w.hash(seen), nil
}

func (w *write) secretsOf(obj kinds.Object) map[string]string {
	if w.kind.Name != kinds.Secret && w.kind.Name != kinds.Route {
		return nil
	}
	return merge.Values(obj)
}

func clone(obj kinds.Object) kinds.Object {
	copied, _ := obj.DeepCopyObject().(kinds.Object)
	return copied
}

// merged gives what live becomes, or with live nil the object to create, before its recipes have run.
func (w *write) merged(live kinds.Object) (kinds.Object, error) {
	if live != nil {
		live = clone(live)
	}
	result, err := merge.Apply(w.kind, live, w.Desired)
	if err == nil {
		w.values = w.secretsOf(result.Object)
	}
	return result.Object, err
}

// complete gives the object to send: merged, and with its generated values.
func (w *write) complete(ctx context.Context, live kinds.Object) (kinds.Object, error) {
	obj, err := w.merged(live)
	recipes := merge.Recipes(&w.Desired.Rules, live != nil)
	if err != nil || len(recipes) == 0 {
		return obj, err
	}
	return obj, w.runRecipes(ctx, obj, recipes)
}

func (w *write) create(ctx context.Context) error {
	w.settlePendingTriggers()
	obj, err := w.complete(ctx, nil)
	if err != nil {
		return err
	}
	err = w.announced(record.Create, func() error {
		reply, err := w.Client.Create(ctx, w.kind, obj, false)
		if err == nil {
			w.accept(reply)
		}
		return err
	})
	if apierrors.IsAlreadyExists(err) {
		if _, _, err = w.current(ctx); err == nil {
			err = errStale
		}
	}
	return err
}

// announced runs a request that changes the object and reports the result, so that the observer knows the change for argolog's own.
func (w *write) announced(verb record.Verb, request func() error) (err error) {
	if w.Desired != nil && w.Desired.Mode == record.Status {
		verb = ""
	}
	done := w.Observer.Writing(w.Ref, verb)
	defer func() { done(isRefusal(err)) }()
	return request()
}

// dryRunCreate shows whether the server would accept a replacement. It validates an object before it finds that the name is taken.
func (w *write) dryRunCreate(ctx context.Context) error {
	obj, err := w.merged(nil)
	if err == nil {
		_, err = w.Client.Create(ctx, w.kind, obj, true)
	}
	if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}

func (w *write) replace(ctx context.Context) error {
	if err := w.dryRunCreate(ctx); err != nil {
		return err
	}
	if err := w.delete(ctx); err != nil {
		return err
	}
	return w.create(ctx)
}

func (w *write) update(ctx context.Context) (record.Effect, error) {
	live, answer, err := w.current(ctx)
	if err != nil {
		return "", err
	}
	next, err := w.complete(ctx, live)
	if err != nil {
		return "", err
	}
	// Only recipes and the status can turn out to be needless; the planner has compared the rest.
	unchanged := w.Desired.Mode != record.Own && bytes.Equal(w.kind.Encode(live), w.kind.Encode(next))
	dryRunFirst := w.Verify || w.Unverified || w.DryRun
	if !unchanged && dryRunFirst {
		reply, err := w.send(ctx, live, next, true)
		if err != nil {
			return "", err
		}
		unchanged = w.Observer.Observe(w.kind, reply).Body.Hash() == w.Seen
	}
	switch {
	case unchanged:
		w.answer = answer
		return record.Unchanged, nil
	case w.DryRun:
		w.answer = answer
		return record.Differs, nil
	}
	effect := record.Applied
	err = w.announced(record.Update, func() error {
		reply, err := w.send(ctx, live, next, false)
		switch {
		case err != nil:
			return err
		case live.GetDeletionTimestamp() != nil && w.Desired.Mode == record.Keys:
			w.lookAgain(ctx) // the patch may have taken the last finalizer off
			return nil
		case reply.GetResourceVersion() == live.GetResourceVersion():
			effect = record.Unchanged
		}
		w.accept(reply)
		return nil
	})
	return effect, err
}

// send replaces an object that is argolog's own, and patches any other, on condition of live's resourceVersion.
func (w *write) send(ctx context.Context, live, next kinds.Object, dryRun bool) (kinds.Object, error) {
	if w.Desired.Mode == record.Own {
		return w.Client.Update(ctx, w.kind, next, dryRun)
	}
	unversioned := clone(live) // without a version, so that next's shows up in the patch as a precondition
	unversioned.SetResourceVersion("")
	patch, err := jsonpatch.CreateMergePatch(w.kind.Encode(unversioned), w.kind.Encode(next))
	if err != nil {
		return nil, err
	}
	if w.Desired.Mode == record.Status {
		return w.Client.Patch(ctx, w.Ref, patch, dryRun, "status")
	}
	return w.Client.Patch(ctx, w.Ref, patch, dryRun)
}

func (w *write) accept(reply kinds.Object) {
	if w.kind.Name == kinds.Secret {
		w.secrets.Store(w.Ref, merge.Values(reply))
	}
	object := w.Observer.Report(w.kind, reply, true)
	if w.answer = w.hash(object); w.kind.Name == kinds.Secret {
		w.written.Store(w.Ref, object)
	}
}

func (w *write) hash(object *record.Object) record.Hash {
	if w.Desired != nil && w.Desired.Mode == record.Status {
		return record.Sum(object.Status)
	}
	return object.Body.Hash()
}

func (w *write) delete(ctx context.Context) error {
	if w.Vanished != (record.Ref{}) {
		instance, err := w.Client.Get(ctx, w.Vanished)
		if err == nil {
			w.Observer.Report(kinds.Get(w.Vanished.Kind), instance, false)
			return errStale
		} else if !apierrors.IsNotFound(err) {
			return fmt.Errorf("confirm that %s is gone: %w", w.Vanished, err)
		}
	}
	live, _, err := w.current(ctx)
	if err != nil {
		return err
	}
	policy := metav1.DeletePropagationBackground
	if w.Foreground {
		policy = metav1.DeletePropagationForeground
	}
	return w.announced(record.Delete, func() error {
		err := w.Client.Delete(ctx, w.kind, live, policy)
		if err == nil {
			w.lookAgain(ctx)
		}
		return err
	})
}

// lookAgain tells the observer whether an object has gone or is still terminating, so that the next plan need not wait for the watch.
func (w *write) lookAgain(ctx context.Context) {
	switch lingering, err := w.Client.Get(ctx, w.Ref); {
	case apierrors.IsNotFound(err):
		w.Observer.Gone(w.Ref, w.UID)
	case err != nil: // the watch will tell
	case string(lingering.GetUID()) == w.UID:
		w.Observer.Report(w.kind, lingering, true)
	default:
		w.Observer.Gone(w.Ref, w.UID)
		w.Observer.Report(w.kind, lingering, false)
	}
}

// refresh is the one write without a condition, as an Application changes all the time and no harm comes of asking twice.
func (w *write) refresh(ctx context.Context) (record.Effect, error) {
	request := map[string]string{application.RefreshAnnotation: application.HardRefresh}
	reply, err := w.Client.Patch(ctx, w.Ref, quickjson.Marshal(map[string]any{"metadata": map[string]any{"annotations": request}}), false)
	if apierrors.IsNotFound(err) {
		return "", errStale
	} else if err == nil {
		w.Observer.Refreshed(reply)
	}
	return record.Applied, err
}
