package backup

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/backup/archive"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/backupjob"
	"github.com/argolog/argolog/planners/components"
)

// Backup is one run of an export.
type Backup struct {
	Options
	Retention
	// Instance names the ArgoCD, if it is not the namespace's oldest. Export names the ArgoCDExport, if any.
	Instance, Export string
	// Job is the Job that gets the result, if any.
	Job string
}

// Run writes an archive, reads it back, and only then deletes the oldest ones.
func (b *Backup) Run(ctx context.Context) error {
	result, err := b.run(ctx)
	if b.Job == "" {
		return err
	}
	return b.report(ctx, kinds.Job, b.Job, "", result, err)
}

func (b *Backup) run(ctx context.Context) (result backupjob.Result, err error) {
	f, err := b.open(ctx)
	if err != nil {
		return result, err
	}
	at, err := b.running(ctx, b.Instance)
	if err != nil {
		return result, err
	}
	objects, err := archive.NewSpool()
	if err != nil {
		return result, err
	}
	defer objects.Close() //nolint:errcheck // a leftover temporary file is no failure
	// An instance that is created again starts a new series, so it never expires the archives that it may have to be restored from.
	series := fmt.Sprintf("%s-%.4x", b.Namespace, sha256.Sum256([]byte(b.Export+"/"+string(at.instance.GetUID()))))
	header := archive.Header{
		Origin: at.Origin, Time: time.Now().UTC().Truncate(time.Millisecond), Version: field[string](at.instance, "status", "version"),
	}
	if err := b.saveAll(ctx, objects, at.instance); err != nil {
		return result, err
	}
	// If the namespace began to be deleted meanwhile, the archive may lack any part of it.
	if _, err := b.running(ctx, at.Instance); err != nil {
		return result, err
	}
	header.Counts = objects.Counts
	return f.add(ctx, objects, header, series, b.Retention)
}

func (b *Backup) saveAll(ctx context.Context, objects *archive.Spool, instance *object) error {
	sources, err := b.sources(ctx, instance)
	if err != nil {
		return err
	}
	adminSecret, needed := components.NameFor(instance.GetName(), "cluster"), references{}
	save := func(o *object) error {
		own := o.GetNamespace() == b.Namespace
		if own && o.GetKind() == kinds.Secret && o.GetName() == adminSecret {
			setAnnotation(o, adminAnnotation, "true")
		}
		if o.GetDeletionTimestamp() != nil || !belongsInBackup(o, own, needed.has(o)) {
			return nil
		}
		needed.collect(o, b.Namespace)
		makePortable(o, b.Namespace)
		return objects.Add(o)
	}
	if err := save(instance.DeepCopy()); err != nil {
		return err
	}
	var forbidden []string
	for _, kind := range savedKinds() {
		for _, namespace := range append([]string{b.Namespace}, sources...) {
			if isData(kind) && len(needed[namespace]) == 0 {
				continue
			}
			// Roles that an administrator has narrowed cover what the instance is known to use.
			optional := kind == kinds.ImageUpdater || (namespace != b.Namespace && kind != kinds.Application)
			if err := b.each(ctx, kind, namespace, save); optional && apierrors.IsForbidden(err) {
				forbidden = append(forbidden, kind+"s in "+namespace)
			} else if err != nil {
				return fmt.Errorf("save the %ss in namespace %s: %w", kind, namespace, err)
			}
		}
	}
	if len(forbidden) > 0 {
		b.warnf("not saved, because this account may not list them: %s", words.List(forbidden, 10))
	}
	return nil
}

// sources adds the namespaces that the operator has claimed for the instance. Its spec alone does not tell whether it may have any.
func (b *Backup) sources(ctx context.Context, instance *object) ([]string, error) {
	names := slices.Clone(b.SourceNamespaces)
	if len(sourcePatterns(instance)) > 0 {
		claimed, err := b.resource(kinds.Namespace, "").List(ctx, metav1.ListOptions{LabelSelector: kinds.SourceOfLabel + "=" + b.Namespace})
		switch {
		case err == nil:
			for _, namespace := range claimed.Items {
				names = append(names, namespace.GetName())
			}
		case !apierrors.IsForbidden(err):
			return nil, fmt.Errorf("find the source namespaces: %w", err)
		case b.Job == "": // a Job is given them all
			b.warnf("this account may not list namespaces, so only the source namespaces that you name are saved")
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == b.Namespace || name == "" }), nil
}
