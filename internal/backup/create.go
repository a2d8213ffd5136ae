package backup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/backup/archive"
	"github.com/argolog/argolog/internal/backup/storage"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/backupjob"
)

const pageSize = 200

// Backup is one run of an export.
type Backup struct {
	Options
	// Instance and Export are the names of the ArgoCD and the ArgoCDExport.
	Instance, Export string
	// Keep is how many archives of the series stay, the new one included. With 0, all stay.
	Keep int
	// Job is the Job that gets the result, if any.
	Job string

	objects int
	inUse   bool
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
	key, store, files, err := b.openStorage(ctx)
	if err != nil {
		return result, err
	}
	instance, err := b.liveInstance(ctx)
	if err != nil {
		return result, err
	}
	sealed, err := archive.Seal(key, func(out io.Writer) error { return b.saveAll(ctx, out, instance.DeepCopy()) })
	if err != nil {
		return result, err
	}
	// If the namespace began to be deleted meanwhile, the archive may lack any part of it.
	if _, err := b.liveInstance(ctx); err != nil {
		return result, err
	}

	archives, ownSeries := archivesAmong(files), series(b.Namespace, b.Export, instance.GetUID())
	earlier := inSeries(archives, ownSeries)
	onlyOthersArchives := len(archives) > 0 && len(earlier) == 0
	if onlyOthersArchives && !b.inUse {
		return result, fmt.Errorf("the instance has no applications, projects or repositories yet, and %s has earlier backups; "+
			"nothing was written, so that a restore still finds %s as the newest", store, archives[len(archives)-1])
	}

	name := archiveName(time.Now(), ownSeries)
	if err := writeAndVerify(ctx, store, name, sealed); err != nil {
		return result, err
	}
	b.logf("wrote %s to %s: %d objects, %d bytes", name, store, b.objects, len(sealed))
	result = backupjob.Result{Archive: name, Size: int64(len(sealed)), Objects: b.objects}
	if err := b.expire(ctx, store, key, earlier); err != nil {
		result.Warning = err.Error()
		b.logf("warning: %v", err)
	}
	return result, nil
}

func (b *Backup) liveInstance(ctx context.Context) (*unstructured.Unstructured, error) {
	instance, err := b.resource(kinds.ArgoCD, b.Namespace).Get(ctx, b.Instance, metav1.GetOptions{})
	if err != nil {
		return nil, fmt.Errorf("read the instance: %w", err)
	}
	if instance.GetDeletionTimestamp() != nil {
		return nil, errors.New("the instance is being deleted, so a backup could be incomplete")
	}
	return instance, nil
}

func (b *Backup) saveAll(ctx context.Context, out io.Writer, instance *unstructured.Unstructured) error {
	// The ArgoCD is for people to read. A restore needs one that exists.
	instance.SetFinalizers(nil)
	unstructured.RemoveNestedField(instance.Object, "spec", "import")
	if err := b.save(out, instance); err != nil {
		return err
	}
	for _, kind := range savedKinds() {
		namespaces := []string{b.Namespace}
		if allowedInSourceNamespaces(kind) {
			namespaces = append(namespaces, b.SourceNamespaces...)
		}
		for _, namespace := range namespaces {
			if err := b.saveKind(ctx, out, kind, namespace); err != nil {
				return fmt.Errorf("save the %ss in namespace %s: %w", kind, namespace, err)
			}
		}
	}
	return nil
}

func (b *Backup) saveKind(ctx context.Context, out io.Writer, kind, namespace string) error {
	options := metav1.ListOptions{Limit: pageSize}
	for {
		page, err := b.resource(kind, namespace).List(ctx, options)
		if apierrors.IsNotFound(err) && options.Continue == "" {
			return nil // the cluster has no such CRD
		}
		if err != nil {
			return err
		}
		for i := range page.Items {
			object := &page.Items[i]
			if kind == kinds.Secret && object.GetName() == b.AdminSecret {
				object.SetAnnotations(map[string]string{adminAnnotation: "true"})
			}
			if object.GetDeletionTimestamp() != nil || !belongsInBackup(object) {
				continue
			}
			b.inUse = b.inUse || showsUse(object)
			b.objects++
			if err := b.save(out, object); err != nil {
				return err
			}
		}
		options.Continue = page.GetContinue()
		if options.Continue == "" {
			return nil
		}
	}
}

func (b *Backup) save(out io.Writer, object *unstructured.Unstructured) error {
	makePortable(object, b.Namespace)
	document, err := yaml.Marshal(object.Object)
	if err != nil {
		return fmt.Errorf("encode %s %s: %w", object.GetKind(), object.GetName(), err)
	}
	_, err = fmt.Fprintf(out, "%s---\n", document)
	return err
}

func writeAndVerify(ctx context.Context, store storage.Storage, name string, content []byte) error {
	if err := store.Write(ctx, name, content); err != nil {
		return fmt.Errorf("write to %s: %w", store, err)
	}
	stored, err := store.Read(ctx, name)
	if err != nil {
		return fmt.Errorf("read %s back from %s: %w", name, store, err)
	}
	if !bytes.Equal(stored, content) {
		return errors.Join(fmt.Errorf("%s did not store %s as it was written", store, name), store.Delete(ctx, name))
	}
	return nil
}

// expire is given the archives of the series that came before this run's, oldest first.
// It keeps those that need another key: if the key was lost and made anew, they are the only ones that the saved copy opens.
func (b *Backup) expire(ctx context.Context, store storage.Storage, key []byte, earlier []string) error {
	var needOtherKey []string
	for i, name := range earlier {
		newer := len(earlier) - i // the later ones, and this run's
		if b.Keep == 0 || newer < b.Keep {
			b.logf("kept %s", name)
			continue
		}
		sealed, err := store.Read(ctx, name)
		if err != nil {
			return fmt.Errorf("the old backup %s could not be read, so it stays: %w", name, err)
		}
		if archive.NeedsOtherKey(key, sealed) {
			needOtherKey = append(needOtherKey, name)
			continue
		}
		if err := store.Delete(ctx, name); err != nil {
			return fmt.Errorf("the old backup %s could not be deleted: %w", name, err)
		}
		b.logf("deleted %s", name)
	}
	if len(needOtherKey) > 0 {
		return fmt.Errorf("the key has changed, so save the new one; backups that need the old key stay until you delete them: %s", words.List(needOtherKey, 3))
	}
	return nil
}
