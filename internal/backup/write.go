package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/components"
)

const (
	// parallelWrites is how many objects of one stage are written at once.
	parallelWrites = 16
	// checkedApplications is how many the API server checks before a restore, since a check costs it as much as a write.
	checkedApplications = 200
)

var (
	errBeingDeleted = errors.New("it is being deleted")
	errEnough       = errors.New("enough have been checked")
)

// writer writes the objects of an archive for one instance.
type writer struct {
	*loaded
	restore     *Restore
	adminSecret string
	isSource    func(namespace string) bool
	// covers tells the namespaces to write to now.
	covers func(namespace string) bool
	// remaining is nil, or else what an earlier try left unfinished. The other objects are not written again.
	remaining map[string]bool

	mu sync.Mutex
	outcome
}

// outcome is what one pass over the objects has done, or would do.
type outcome struct {
	dryRun []string
	// count includes the objects that were already as saved.
	count int
	// These name objects. unusable ones are of no use to this instance, and left ones could not be written yet.
	created, overwritten, credentials, unusable, left []string
	// leftIn holds the keys of those left, by namespace.
	leftIn map[string][]string
	// owners holds the UID of each ApplicationSet, by namespace and name.
	owners map[[2]string]types.UID
}

func (r *Restore) newWriter(l *loaded, instance *object) *writer {
	return &writer{
		loaded: l, restore: r, adminSecret: components.NameFor(instance.GetName(), "cluster"),
		isSource: components.NamespaceMatcher(append(sourcePatterns(instance), r.SourceNamespaces...)),
		covers:   func(string) bool { return true },
	}
}

// checkAndWrite has the API server check the writes. Unless that is all that was asked for, it then calls first, if any, and writes.
func (w *writer) checkAndWrite(ctx context.Context, first func() error) error {
	r := w.restore
	if err := w.pass(ctx, []string{metav1.DryRunAll}); err != nil {
		return fmt.Errorf("nothing was restored, because the API server would refuse %w", err)
	}
	if r.DryRun {
		w.tell("would create %s", w.created)
		w.tell("would overwrite %s", w.overwritten)
		w.tell("would set back %s", w.credentials)
		w.tell("would leave out %s", append(w.unusable, w.left...))
		r.logf("a dry run of %s: %d to create, %d to overwrite", words.Count(w.count, "object"), len(w.created), len(w.overwritten))
		return nil
	}
	if first != nil {
		if err := first(); err != nil {
			return err
		}
	}
	err := w.pass(ctx, nil)
	w.tell("set back %s", w.credentials)
	w.tell("left out %s", append(w.unusable, w.left...))
	if len(w.credentials) > 0 {
		r.warnf("credentials are as they were at the backup, so rotate any that were revoked since: %s", words.List(w.credentials, 10))
	}
	if len(w.unusable) > 0 {
		r.warnf("left out for good: %s", words.List(w.unusable, 5))
	}
	if err != nil {
		return fmt.Errorf("restore %w", err)
	}
	r.logf("restored %s: %d created, %d overwritten", words.Count(w.count, "object"), len(w.created), len(w.overwritten))
	return nil
}

func (w *writer) tell(format string, names []string) {
	slices.Sort(names)
	for _, name := range names {
		w.restore.logf(format, name)
	}
}

// leftOut fails if there is more to write.
func (w *writer) leftOut() error {
	if len(w.left) == 0 {
		return nil
	}
	return errors.New("these cannot be restored yet: " + words.List(slices.Sorted(slices.Values(w.left)), 5))
}

func keyOf(o *object) string { return o.GetNamespace() + "/" + o.GetKind() + "/" + o.GetName() }

// unfinished gives backupjob.Result.Unfinished, which has to fit in an annotation.
func (w *writer) unfinished() (all []string) {
	const mostKeys = 300
	for _, namespace := range slices.Sorted(maps.Keys(w.leftIn)) {
		if keys := w.leftIn[namespace]; len(all)+len(keys) <= mostKeys {
			all = append(all, slices.Sorted(slices.Values(keys))...)
		} else {
			all = append(all, namespace)
		}
	}
	return all
}

// resume limits the writer to what unfinished gave. The instance has run since, so the rest may have been changed or deleted on purpose.
func (w *writer) resume(unfinished []string) {
	namespaces := map[string]bool{}
	w.remaining, w.covers = map[string]bool{}, func(namespace string) bool { return namespaces[namespace] }
	for _, key := range unfinished {
		namespace, _, _ := strings.Cut(key, "/")
		namespaces[namespace], w.remaining[key] = true, true
	}
}

func (w *writer) pass(ctx context.Context, dryRun []string) error {
	w.outcome = outcome{dryRun: dryRun, leftIn: map[string][]string{}, owners: map[[2]string]types.UID{}}
	for _, stage := range stages() {
		if w.stages[stage] == nil {
			continue
		}
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(parallelWrites)
		sampled, sent := stage == kinds.Application && dryRun != nil && !w.restore.DryRun, 0
		err := w.stages[stage].Each(func(saved *object) error {
			if w.place(saved) {
				group.Go(func() error { return w.write(ctx, saved) })
				sent++
			}
			if sampled && sent == checkedApplications {
				return errEnough
			}
			return ctx.Err()
		})
		if err := cmp.Or(group.Wait(), err); err != nil && !errors.Is(err, errEnough) {
			return err
		}
	}
	return nil
}

func nameOf(o *object) string { return o.GetKind() + " " + o.GetNamespace() + "/" + o.GetName() }

// place gives an object the namespace, name and owner that it has in this instance. It reports whether to write it now.
func (w *writer) place(o *object) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	home := w.restore.Namespace
	namespace := cmp.Or(o.GetNamespace(), home)
	o.SetNamespace(namespace)
	switch {
	case !w.covers(namespace):
		return false
	case namespace != home && !w.isSource(namespace):
		w.unusable = append(w.unusable, nameOf(o)+" (not in the instance's source namespaces)")
		return false
	case w.Namespace != home && o.GetKind() == kinds.Secret && slices.Contains(serviceCertificates(), o.GetName()):
		w.unusable = append(w.unusable, nameOf(o)+" (its certificate is for another namespace)")
		return false
	case o.GetAnnotations()[adminAnnotation] != "":
		o.SetName(w.adminSecret)
		removeAnnotations(o, adminAnnotation)
	}
	var owners []metav1.OwnerReference
	for _, owner := range o.GetOwnerReferences() {
		if owner.UID = w.owners[[2]string{namespace, owner.Name}]; owner.UID != "" {
			owners = append(owners, owner)
		}
	}
	o.SetOwnerReferences(owners)
	return true
}

// write writes one object, and records how that went. It fails if the other objects should not be written either.
func (w *writer) write(ctx context.Context, saved *object) error {
	var before, after *object
	done := w.remaining != nil && !w.remaining[saved.GetNamespace()] && !w.remaining[keyOf(saved)]
	if done && saved.GetKind() != kinds.ApplicationSet { // which is read, as it may own one that remains
		return nil
	}
	// Argo CD and the operator are running, and write to the same objects.
	lostRace := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
	err := retry.OnError(retry.DefaultBackoff, lostRace, func() (err error) {
		if before, err = w.restore.get(ctx, saved.GetKind(), saved.GetNamespace(), saved.GetName()); err == nil && !done {
			after, err = w.send(ctx, before, saved)
		}
		return err
	})
	w.mu.Lock()
	defer w.mu.Unlock()
	elsewhere := saved.GetNamespace() != w.restore.Namespace
	mayPass := errors.Is(err, errBeingDeleted) || apierrors.IsNotFound(err) || (elsewhere && apierrors.IsForbidden(err))
	refusedLate := w.dryRun == nil && saved.GetKind() == kinds.Application && (apierrors.IsInvalid(err) || apierrors.IsBadRequest(err))
	switch {
	case err == nil && done:
		w.owners[[2]string{saved.GetNamespace(), saved.GetName()}] = types.UID(field[string](before, "metadata", "uid"))
		return nil
	case err == nil:
	case w.dryRun != nil && !elsewhere && w.stages[kinds.ArgoCD] != nil && lacksNamespace(err): // a real restore creates it
		if after = saved; w.restore.DryRun {
			w.restore.warnf("the API server has checked nothing, because the namespace %s does not exist", w.restore.Namespace)
		}
	case refusedLate, mayPass && saved.GetKind() != kinds.ArgoCD: // no Application may be written without the mark of a copy
		w.left = append(w.left, fmt.Sprintf("%s (%v)", nameOf(saved), err))
		w.leftIn[saved.GetNamespace()] = append(w.leftIn[saved.GetNamespace()], keyOf(saved))
		return nil
	default:
		return fmt.Errorf("%s: %w", nameOf(saved), err)
	}
	if saved.GetKind() == kinds.ApplicationSet {
		w.owners[[2]string{saved.GetNamespace(), saved.GetName()}] = after.GetUID()
	}
	switch {
	case before == nil:
		w.created = append(w.created, nameOf(saved))
	case after != before:
		w.overwritten = append(w.overwritten, nameOf(saved))
	}
	if keys := changedCredentials(before, after); len(keys) > 0 {
		w.credentials = append(w.credentials, fmt.Sprintf("%s (%s)", nameOf(saved), words.List(keys, 20)))
	}
	w.count++
	return nil
}

func lacksNamespace(err error) bool {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	return ok && apierrors.IsNotFound(err) && status.ErrStatus.Details != nil && status.ErrStatus.Details.Kind == "namespaces"
}

// send creates an object, or merges it into the live one. It gives that one back if there is nothing to write.
func (w *writer) send(ctx context.Context, live, saved *object) (*object, error) {
	api := w.restore.resource(saved.GetKind(), saved.GetNamespace())
	options := metav1.UpdateOptions{FieldManager: fieldManager, DryRun: w.dryRun}
	if live == nil {
		created, err := api.Create(ctx, saved, metav1.CreateOptions{FieldManager: fieldManager, DryRun: w.dryRun})
		if err != nil || w.dryRun != nil || saved.Object["status"] == nil || created.Object["status"] != nil {
			return created, err
		}
		created.Object["status"] = saved.Object["status"] // of this kind it is a subresource
		if _, err := api.UpdateStatus(ctx, created, options); err != nil && !apierrors.IsConflict(err) {
			w.restore.warnf("the status of a restored %s is left to its controller: %s", saved.GetKind(), apierrors.ReasonForError(err))
		}
		return created, nil
	}
	if live.GetDeletionTimestamp() != nil {
		return nil, errBeingDeleted
	}
	merged := merge(live.DeepCopy(), saved)
	if reflect.DeepEqual(merged, live) {
		return live, nil
	}
	return api.Update(ctx, merged, options)
}

// changedCredentials names the keys of a Secret, or the roles of a project with tokens, that a write has changed. before may be nil.
func changedCredentials(before, after *object) (names []string) {
	path, prefix := []string{"data"}, ""
	switch after.GetKind() {
	case kinds.Secret:
	case kinds.AppProject:
		path, prefix = []string{"status", "jwtTokensByRole"}, "the tokens of role "
	default:
		return nil
	}
	was, is := field[map[string]any](before, path...), field[map[string]any](after, path...)
	for _, key := range slices.Concat(slices.Collect(maps.Keys(was)), slices.Collect(maps.Keys(is))) {
		if !reflect.DeepEqual(was[key], is[key]) {
			names = append(names, prefix+key)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
