package backup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"syscall"

	"filippo.io/age"

	"github.com/argolog/argolog/internal/backup/archive"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/backupjob"
)

// Retention says how archives are encrypted, and how long they stay.
type Retention struct {
	// Recipients are age public keys. With none, backup.key is the passphrase.
	Recipients []string
	// Keep is how many archives of a series stay, the new one included. With 0, all stay.
	Keep int
}

// add writes an archive to a series and proves it. Then it deletes those that have expired.
func (f *folder) add(ctx context.Context, s *archive.Spool, header archive.Header, series string, r Retention) (backupjob.Result, error) {
	recipients, err := f.keys.Recipients(r.Recipients)
	if err != nil {
		return backupjob.Result{}, err
	}
	suffix := "-" + series + archiveSuffix
	earlier, err := f.counted(ctx, func(name string) bool { return strings.HasSuffix(name, "Z"+suffix) })
	if err != nil {
		return backupjob.Result{}, err
	}
	if header.Added == 0 && len(earlier) == 0 && slices.ContainsFunc(f.files, isArchive) {
		return backupjob.Result{}, fmt.Errorf("the instance has no applications, projects or repositories yet, and %s has earlier backups; "+
			"nothing was written, so that a restore still finds those", f.store)
	}
	expired := f.expired(ctx, earlier, header.Counts, r)

	result := backupjob.Result{Archive: header.Time.UTC().Format(timeInName) + suffix, Objects: header.Total()}
	for swept, done := 0, false; !done; {
		result.Size, err = f.publish(ctx, result.Archive, s, header, recipients)
		noRoom := errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
		switch full := noRoom && f.Storage.Backend == backupjob.Local; { // with a bucket, it is /tmp that is full
		case err == nil:
			done = true
		case errors.Is(err, fs.ErrNotExist) && swept < 5: // another run has taken its partial file for an abandoned one
			swept++
		case full && len(expired) > 0 && f.hasSuccessor(ctx, expired[0], earlier) && f.remove(ctx, expired[0]):
			expired = expired[1:]
		case full:
			return backupjob.Result{}, fmt.Errorf("%w; the volume is full, and every archive on it is still needed or is not this export's: "+
				"enlarge the PersistentVolumeClaim, lower keep, or delete archives yourself", err)
		default:
			return backupjob.Result{}, err
		}
	}
	f.logf("wrote %s to %s and read it back: %d objects, %d bytes", result.Archive, f.store, result.Objects, result.Size)
	for _, name := range expired {
		f.remove(ctx, name)
	}
	return result, nil
}

// publish leaves an archive in the folder only if a restore's reader finds the same objects in it.
func (f *folder) publish(ctx context.Context, name string, s *archive.Spool, header archive.Header, to []age.Recipient) (int64, error) {
	sealed, err := s.Seal(header, to)
	if err != nil {
		return 0, err
	}
	size, err := f.store.Write(ctx, name, sealed)
	if err != nil {
		return 0, fmt.Errorf("write to %s: %w", f.store, err)
	}
	if err = f.read(ctx, name, s.Prove); err == nil {
		_, err = f.store.Write(ctx, name+headerSuffix, bytes.NewReader(append(quickjson.Marshal(header), '\n')))
	}
	if err != nil {
		return 0, errors.Join(err, f.store.Delete(context.WithoutCancel(ctx), name))
	}
	return size, nil
}

// expired names the archives of a series that a new one pushes out, oldest first.
func (f *folder) expired(ctx context.Context, earlier []entry, latest archive.Counts, r Retention) (names []string) {
	newer, applications, added := 1, latest.Kinds[kinds.Application], latest.Added
	var needOtherKey []string
	for _, e := range slices.Backward(earlier) {
		if e.inFuture() {
			f.warnf("%s is dated in the future, so it stays until you delete it", e.name)
			continue
		}
		beyond := r.Keep > 0 && newer >= r.Keep
		// If backup.key was lost and made anew, the older archives are the only ones that the user's copy of it opens.
		if beyond && len(r.Recipients) == 0 && e.unreadable == nil {
			e.unreadable = f.read(ctx, e.name, func(*archive.Reader) error { return nil })
		}
		switch {
		case !beyond:
			f.logf("kept %s", e.name)
		case errors.Is(e.unreadable, archive.ErrWrongKey):
			needOtherKey = append(needOtherKey, e.name)
		case e.unreadable != nil:
			f.warnf("an old backup stays until you delete it: %v", e.unreadable)
		case beforeLoss(e.Kinds[kinds.Application], applications, latest.Kinds[kinds.Application]), beforeLoss(e.Added, added, latest.Added):
			f.logf("kept %s, because the instance has lost more than half since", e.name)
		default:
			names = slices.Insert(names, 0, e.name)
		}
		if e.unreadable == nil {
			newer, applications, added = newer+1, max(applications, e.Kinds[kinds.Application]), max(added, e.Added)
		}
	}
	if len(needOtherKey) > 0 {
		f.warnf("the key has changed, so save the new one; backups that need the old key stay until you delete them: %s",
			words.List(needOtherKey, 3))
	}
	return names
}

// beforeLoss reports whether a count is that of an archive from before a loss. One made during the loss does not take its place.
func beforeLoss(count, highestSince, latest int) bool {
	return count > 2*latest && 4*count > 5*highestSince
}

// hasSuccessor reports whether a later archive is whole, as far as the keys at hand can tell.
func (f *folder) hasSuccessor(ctx context.Context, name string, series []entry) bool {
	later := series[slices.IndexFunc(series, func(e entry) bool { return e.name == name })+1:]
	return slices.ContainsFunc(later, func(e entry) bool {
		err := f.scan(ctx, &e, ignore)
		return !e.inFuture() && (err == nil || (e.hasHeader && errors.Is(err, archive.ErrWrongKey)))
	})
}

// remove reports whether it has deleted an archive. The header goes last, since a run with recipients knows the archive only by that.
func (f *folder) remove(ctx context.Context, name string) bool {
	for _, file := range []string{name, name + headerSuffix} {
		if !slices.Contains(f.files, file) {
			continue
		}
		if err := f.store.Delete(ctx, file); err != nil {
			f.warnf("the old backup %s could not be deleted: %v", name, err)
			return false
		}
	}
	f.logf("deleted %s", name)
	return true
}
