package backup

import (
	"cmp"
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/backupjob"
)

// Restore is one try at restoring an archive.
type Restore struct {
	Options
	// Archive is the file to restore, or empty for the instance's newest.
	Archive string
	// Record names the instance's ConfigMap that gets the result, if any. Once that shows a success, Run does nothing.
	Record string
	// DryRun only shows what would be written.
	DryRun bool
	// Force turns the refusals that protect a working instance into warnings.
	Force bool
}

// Verify reads the archive that Run would take, just as Run does.
func (r *Restore) Verify(ctx context.Context) (err error) {
	var at site
	if r.client != nil && r.Archive == "" {
		if at, err = r.look(ctx, ""); err != nil {
			return err
		}
	}
	return r.load(ctx, r.Archive, at.Origin, func(l *loaded) error {
		r.logf("%s is whole: %s of %s, with %s", l.name, words.Count(l.Total(), "object"), describeOrigin(l.Origin),
			words.Count(l.Kinds[kinds.Application], "Application"))
		return nil
	})
}

// Run reads the whole archive, and has the API server check the writes, before it makes the first.
// It creates and updates objects, and never deletes one, so it is safe to run again after a failure.
func (r *Restore) Run(ctx context.Context) error {
	if r.Record == "" || r.DryRun {
		return r.run(ctx, &backupjob.Result{})
	}
	record, err := r.resource(kinds.ConfigMap, r.Namespace).Get(ctx, r.Record, metav1.GetOptions{})
	if err != nil {
		return fmt.Errorf("find out whether the restore has already run: %w", err)
	}
	result := cmp.Or(backupjob.ResultIn(record.GetAnnotations()), &backupjob.Result{})
	if !result.Time.IsZero() && result.Succeeded() {
		r.logf("nothing to do: the restore has already succeeded")
		return nil
	}
	if result.Error = ""; result.Archive != "" && result.Warning != "" {
		r.warnings = []string{result.Warning}
	}
	err = r.run(ctx, result)
	return r.report(ctx, kinds.ConfigMap, r.Record, record.GetUID(), *result, err)
}

// run brings result up to date. If that has an archive, an earlier try has written all that it could, and the instance has run since.
func (r *Restore) run(ctx context.Context, result *backupjob.Result) error {
	at, err := r.look(ctx, "")
	if err := cmp.Or(err, at.beingDeleted()); err != nil {
		return err
	}
	return r.load(ctx, cmp.Or(result.Archive, r.Archive), at.Origin, func(l *loaded) error {
		if at.instance == nil && l.instance == nil {
			return fmt.Errorf("%s has no ArgoCD, so create one in namespace %s first", l.name, r.Namespace)
		}
		r.logf("restoring %s, a backup of %s", l.name, describeOrigin(l.Origin))
		w := r.newWriter(l, cmp.Or(at.instance, l.instance))
		var err error
		if result.Archive == "" {
			err = r.restoreAll(ctx, w, at)
		} else {
			w.resume(result.Unfinished)
			err = w.checkAndWrite(ctx, nil)
		}
		if err != nil {
			return err
		}
		result.Archive, result.Objects, result.Unfinished = l.name, result.Objects+w.count, w.unfinished()
		return w.leftOut()
	})
}

func (r *Restore) restoreAll(ctx context.Context, w *writer, at site) error {
	mark, objection, err := r.judge(ctx, w.loaded, at)
	if err != nil {
		return err
	}
	if objection != nil && !r.DryRun {
		return objection
	}
	if mark != nil {
		w.covers = func(namespace string) bool { return namespace == r.Namespace }
	}
	if at.instance == nil {
		if err := r.prepareInstance(ctx, w.loaded, mark); err != nil {
			return err
		}
	}
	if !w.hasAdminPassword {
		r.warnf("the archive has only the hash of the admin password, so use the old password and not the one in Secret %s", w.adminSecret)
	}
	err = w.checkAndWrite(ctx, func() error { return r.makeCopy(ctx, at, mark) })
	if err == nil && mark != nil {
		r.logf(`this makes a copy, which runs no controller and has no host name until "argolog backup promote -n %s"`, r.Namespace)
		if len(mark.Waiting) > 0 {
			r.logf("these wait for that too: %s", mark.DescribeWaiting(len(mark.Waiting)))
		}
	}
	return cmp.Or(err, objection)
}

// prepareInstance is for a namespace that has no ArgoCD, or does not exist.
func (r *Restore) prepareInstance(ctx context.Context, l *loaded, mark *backupjob.Copy) error {
	if mark != nil {
		setAnnotation(l.instance, kinds.CopyAnnotation, string(quickjson.Marshal(mark)))
	}
	if err := l.addInstance(); err != nil || r.DryRun {
		return err
	}
	namespace := &object{Object: map[string]any{"apiVersion": "v1", "kind": kinds.Namespace, "metadata": map[string]any{"name": r.Namespace}}}
	_, err := r.resource(kinds.Namespace, "").Create(ctx, namespace, metav1.CreateOptions{FieldManager: fieldManager})
	if err != nil && !apierrors.IsAlreadyExists(err) && !apierrors.IsForbidden(err) { // the next write shows whether it exists
		return fmt.Errorf("create the namespace: %w", err)
	}
	return nil
}
