package backup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/backup/archive"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/backupjob"
)

// parallelWrites is how many objects of one kind are written at once.
const parallelWrites = 8

// Restore is one try at spec.import.
type Restore struct {
	Options
	// Archive is the file to restore, or empty for the newest.
	Archive string
	// Record names the instance's ConfigMap that gets the result, if any. Once that shows a success, Run does nothing.
	Record string
}

// Run decrypts and parses the whole archive, and has the API server check every write, before it makes the first.
// It creates and updates objects, and never deletes one, so it is safe to run again after a failure.
func (r *Restore) Run(ctx context.Context) error {
	if r.Record == "" {
		_, err := r.run(ctx)
		return err
	}
	record, err := r.resource(kinds.ConfigMap, r.Namespace).Get(ctx, r.Record, metav1.GetOptions{})
	if err != nil {
		return fmt.Errorf("find out whether the restore has already run: %w", err)
	}
	if earlier := backupjob.ResultIn(record.GetAnnotations()); earlier.Succeeded() {
		r.logf("nothing to do: the restore has already succeeded")
		return nil
	}
	result, err := r.run(ctx)
	return r.report(ctx, kinds.ConfigMap, r.Record, record.GetUID(), result, err)
}

func (r *Restore) run(ctx context.Context) (result backupjob.Result, err error) {
	key, store, files, err := r.openStorage(ctx)
	if err != nil {
		return result, err
	}
	name, err := r.choose(files)
	if err != nil {
		return result, fmt.Errorf("%s %w", store, err)
	}
	sealed, err := store.Read(ctx, name)
	if err != nil {
		return result, fmt.Errorf("read %s from %s: %w", name, store, err)
	}
	text, err := archive.Open(key, sealed)
	if err != nil {
		return result, fmt.Errorf("open %s: %w", name, err)
	}
	saved, err := r.parse(text)
	if err != nil {
		return result, fmt.Errorf("open %s: %w", name, err)
	}
	r.logf("restoring %s from %s", name, store)
	if err := r.writeAll(ctx, saved, true); err != nil {
		return result, fmt.Errorf("nothing was restored, because the API server would refuse %w", err)
	}
	if err := r.writeAll(ctx, saved, false); err != nil {
		return result, fmt.Errorf("restore %w", err)
	}

	result = backupjob.Result{Archive: name, Size: int64(len(sealed)), Objects: saved.count}
	var warnings []string
	if len(saved.leftOut) > 0 {
		warnings = append(warnings, "left out, because they are not in the instance's source namespaces: "+words.List(saved.leftOut, 5))
	}
	if !saved.hasAdminPassword {
		warnings = append(warnings, "the archive has only the hash of the admin password, so use the old password and not the one in Secret "+r.AdminSecret)
	}
	result.Warning = strings.Join(warnings, "; ")
	if result.Warning != "" {
		r.logf("warning: %s", result.Warning)
	}
	r.logf("restored %s", words.Count(saved.count, "object"))
	return result, nil
}

// choose returns an error that continues a sentence about the storage.
func (r *Restore) choose(files []string) (string, error) {
	newestFirst := archivesAmong(files)
	slices.Reverse(newestFirst)
	switch {
	case r.Archive != "" && slices.Contains(files, r.Archive):
		return r.Archive, nil
	case len(newestFirst) == 0:
		return "", errors.New("has no backup")
	case r.Archive != "":
		return "", fmt.Errorf("has no %s; it has %s", r.Archive, words.List(newestFirst, 5))
	}
	return newestFirst[0], nil
}

func (r *Restore) writeAll(ctx context.Context, saved *savedObjects, dryRun bool) error {
	for _, stage := range saved.stages() {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(parallelWrites)
		for _, manifest := range stage {
			group.Go(func() error { return r.write(ctx, manifest, dryRun) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}
