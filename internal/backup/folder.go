package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/internal/backup/archive"
	"github.com/argolog/argolog/internal/backup/storage"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/backupjob"
)

const (
	// upstreamArchive is the one file that argocd-operator's tool writes, and overwrites at each run.
	upstreamArchive = "argocd-backup.yaml"
	archiveSuffix   = ".yaml.gz.age"
	// headerSuffix ends the name of the file beside an archive that has its header in clear.
	headerSuffix = ".json"
	maxHeader    = 64 << 10
	timeInName   = "20060102T150405.000Z"
	// clockSkew is how far ahead of this machine's clock an archive may be dated.
	clockSkew = 5 * time.Minute
)

// folder is the place where the archives are, with the keys to them.
type folder struct {
	*Options
	store storage.Storage
	keys  archive.Keys
	files []string
}

// entry is what is known of an archive without reading its objects.
type entry struct {
	name string
	// Header comes from the file in clear, or else from the archive. If that has none, the name gives the time and the namespace.
	archive.Header
	hasHeader bool
	// unreadable says why the archive could not be opened, if that was tried.
	unreadable error
}

func (e entry) inFuture() bool { return time.Until(e.Time) > clockSkew }

func (o *Options) open(ctx context.Context) (f *folder, err error) {
	key, keyErr := os.ReadFile(filepath.Join(o.Storage.SecretDir, backupjob.EncryptionKey))
	identity, err := os.ReadFile(cmp.Or(o.IdentityFile, filepath.Join(o.Storage.SecretDir, backupjob.Identity)))
	if keyErr != nil && !errors.Is(keyErr, fs.ErrNotExist) {
		return nil, keyErr
	}
	if err != nil && (o.IdentityFile != "" || !errors.Is(err, fs.ErrNotExist)) {
		return nil, err
	}
	f = &folder{Options: o}
	if f.keys, err = archive.ParseKeys(string(key), string(identity)); err != nil {
		return nil, err
	}
	if f.store, err = storage.Open(o.Storage); err != nil {
		return nil, err
	}
	if f.files, err = f.store.List(ctx); err != nil {
		return nil, fmt.Errorf("list %s: %w", f.store, err)
	}
	return f, nil
}

func isArchive(name string) bool { return name == upstreamArchive || strings.HasSuffix(name, ".age") }

// entries gives the archives whose names pass a test, oldest first.
func (f *folder) entries(ctx context.Context, wanted func(name string) bool) (entries []entry, err error) {
	for _, name := range f.files {
		if wanted(name) {
			e, err := f.describe(ctx, name)
			if err != nil {
				return nil, err
			}
			entries = append(entries, e)
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.Time.Compare(b.Time) })
	return entries, nil
}

func (f *folder) describe(ctx context.Context, name string) (entry, error) {
	if slices.Contains(f.files, name+headerSuffix) {
		var text []byte
		err := f.store.Read(ctx, name+headerSuffix, func(content io.Reader) (err error) {
			text, err = io.ReadAll(io.LimitReader(content, maxHeader))
			return err
		})
		if err != nil {
			return entry{}, fmt.Errorf("read %s from %s: %w", name+headerSuffix, f.store, err)
		}
		if header := quickjson.Read[archive.Header](text); !header.Time.IsZero() {
			return entry{name: name, Header: header, hasHeader: true}, nil
		}
		f.warnf("%s is damaged, so it is ignored", name+headerSuffix)
	}
	e := entry{name: name}
	if parts := regexp.MustCompile(`^([^-]+)-([a-z0-9-]+)-[0-9a-f]{8}\.`).FindStringSubmatch(name); parts != nil {
		if written, err := time.Parse(timeInName, parts[1]); err == nil {
			e.Time, e.Namespace = written, parts[2]
		}
	}
	e.unreadable = f.read(ctx, name, func(r *archive.Reader) error {
		if r.Header != nil {
			e.Header, e.hasHeader = *r.Header, true
		}
		return nil
	})
	return e, nil
}

func (f *folder) read(ctx context.Context, name string, use func(*archive.Reader) error) error {
	err := f.store.Read(ctx, name, func(sealed io.Reader) error {
		r, err := f.keys.Open(sealed)
		if err != nil {
			return err
		}
		return use(r)
	})
	if err != nil {
		return fmt.Errorf("read %s from %s: %w", name, f.store, err)
	}
	return nil
}

// scan reads an archive whole, and completes its entry.
func (f *folder) scan(ctx context.Context, e *entry, visit archive.Visit) error {
	return f.read(ctx, e.name, func(r *archive.Reader) error {
		if e.hasHeader && (r.Header == nil || !r.Header.Equal(e.Header)) {
			return fmt.Errorf("it is not what %s describes; delete that file if you trust the archive", e.name+headerSuffix)
		}
		err := r.Each(func(o *object) error {
			if o.GetKind() == kinds.ArgoCD {
				e.Instance = o.GetName()
			}
			return cmp.Or(ctx.Err(), visit(o))
		})
		e.Counts = r.Counts
		return err
	})
}

func ignore(*object) error { return nil }

// counted is entries that also reads the archives that have no header, for their counts.
func (f *folder) counted(ctx context.Context, wanted func(name string) bool) ([]entry, error) {
	entries, err := f.entries(ctx, wanted)
	for i := range entries {
		if e := &entries[i]; !e.hasHeader && e.unreadable == nil {
			e.unreadable = f.scan(ctx, e, ignore)
		}
	}
	return entries, err
}

// choose gives the archive of a name. With none, it gives the newest of the instance at a site, or of the only instance that has any.
func (f *folder) choose(ctx context.Context, name string, at archive.Origin) (entry, error) {
	if name != "" && slices.Contains(f.files, name) {
		return f.describe(ctx, name)
	} else if name != "" {
		return entry{}, fmt.Errorf(`%s has no %s; "argolog backup list" shows what it has`, f.store, name)
	}
	entries, err := f.entries(ctx, isArchive)
	if err != nil {
		return entry{}, err
	}
	var all, own []entry
	for _, e := range slices.Backward(entries) {
		if e.inFuture() {
			f.warnf("%s is dated in the future, so it is taken only if you name it", e.name)
			continue
		}
		if all = append(all, e); samePlace(e.Origin, at) && !differ(e.Origin, at) {
			own = append(own, e)
		}
	}
	if len(own) > 0 {
		all = own
	}
	if len(all) == 0 {
		return entry{}, fmt.Errorf("%s has no backup to choose", f.store)
	}
	var origins []entry
	var newest []string
	for _, e := range all {
		if !slices.ContainsFunc(origins, e.mayShareOrigin) {
			origins, newest = append(origins, e), append(newest, e.name+" of "+describeOrigin(e.Origin))
		}
	}
	if len(origins) > 1 {
		return entry{}, fmt.Errorf("%s has backups of several instances, so name the archive; the newest are %s", f.store, words.List(newest, 8))
	}
	if i := slices.IndexFunc(all, func(e entry) bool { return e.Kinds[kinds.Application] > 0 }); i > 0 && all[0].hasHeader {
		f.warnf("%s has no Applications; the last one that has is %s", all[0].name, all[i].name)
	}
	return all[0], nil
}

// mayShareOrigin reports whether two archives may be of one instance. Without a header, only the series in the names can tell.
func (e entry) mayShareOrigin(other entry) bool {
	_, series, _ := strings.Cut(e.name, "Z-")
	_, otherSeries, _ := strings.Cut(other.name, "Z-")
	inDoubt := (!e.hasHeader || !other.hasHeader) && series != otherSeries && series != "" && otherSeries != ""
	return !inDoubt && !differ(e.Origin, other.Origin)
}

// sameCluster allows for a rotation, during which a cluster has its old authority and its new one.
func sameCluster(a, b []string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return len(a) > 0 && !slices.ContainsFunc(a, func(digest string) bool { return !slices.Contains(b, digest) })
}

func samePlace(a, b archive.Origin) bool {
	return a.Namespace == b.Namespace && sameCluster(a.Cluster, b.Cluster)
}

// differ reports whether two origins are known to be different instances.
func differ(a, b archive.Origin) bool {
	unequal := func(a, b string) bool { return a != b && a != "" && b != "" }
	otherCluster := len(a.Cluster) > 0 && len(b.Cluster) > 0 && !sameCluster(a.Cluster, b.Cluster)
	return otherCluster || unequal(a.Namespace, b.Namespace) || unequal(a.Instance, b.Instance)
}

func describeOrigin(o archive.Origin) string {
	instance := cmp.Or(o.Namespace+words.Prefixed("/", o.Instance), "an instance")
	if len(o.Cluster) == 0 {
		return instance + " in an unknown cluster"
	}
	return instance + " in cluster " + o.Cluster[0]
}
