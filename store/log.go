package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/argolog/argolog/store/record"
)

// DefaultMaxSize is the cap of a log whose Options name none.
const DefaultMaxSize = 256 << 20

const (
	defaultFileSize = 16 << 20

	// growthSteps is how often a file grows before it is full. By default bbolt would allocate all of it at once.
	growthSteps = 256

	lockName = "lock"
	// draftName holds a file until its snapshot is complete.
	draftName = "draft"
	// thinnedName holds a file while it is written again without its busy namespaces.
	thinnedName = "thinned"
	// stride is how many sequence numbers an open file's name reserves at a time.
	stride = 100_000
)

// Options configure a Log.
type Options struct {
	// Build is the operator's version.
	Build string
	// FileSize is how much a file takes after its snapshot before it is Full. After a larger snapshot it takes more.
	FileSize int64
	// MaxSize caps the folder. The file being written is never deleted, whatever its size. If it has
	// a busy namespace, older files may take a quarter of MaxSize beside it.
	MaxSize int64
	// Retention is how long a file is kept after its last write, if MaxSize allows. Zero is for ever.
	Retention time.Duration
}

// Log writes a folder. One goroutine uses it; only Size is safe from others.
type Log struct {
	dir     string
	options Options
	started time.Time
	next    uint64
	booted  bool
	// begun is when the current file was started.
	begun time.Time
	// tidying is held from the start of a file until the work that goes on in the background has ended.
	tidying sync.Mutex

	lock   *os.File
	server *server

	// mu guards the rest. It keeps the socket's readers out of a file while it is written or closed.
	mu     sync.Mutex
	capped time.Time
	file   *segment
	name   name
	last   uint64
	// base is the size of the file's snapshot, and older that of the other files.
	base, older int64
	size        atomic.Int64
	// busy lists the namespaces that had more than their share of the file when its size was counted.
	busy    []string
	counted int64
	// unfinished is open while the snapshot is written in the background, and failure is how that ended.
	unfinished chan struct{}
	failure    error
}

// Open locks a folder, creating it if need be, and starts to serve readers. Nothing is written before Begin.
func Open(dir string, o Options) (*Log, error) {
	o.MaxSize = cmp.Or(o.MaxSize, DefaultMaxSize)
	o.FileSize = cmp.Or(o.FileSize, min(defaultFileSize, o.MaxSize/4))
	if o.FileSize <= 0 || o.FileSize > o.MaxSize {
		return nil, fmt.Errorf("the log's file size (%d bytes) must be positive and no more than its total size (%d bytes)",
			o.FileSize, o.MaxSize)
	}
	l := &Log{dir: dir, options: o, started: time.Now().UTC(), next: 1, capped: readCapped(dir)}
	if err := l.claim(); err != nil {
		return nil, err
	}
	names, err := list(dir)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("read the data folder: %w", err), l.Close())
	}
	for _, n := range names {
		l.next, l.name.number = max(l.next, n.last+1), n.number
	}
	l.size.Store(l.trim(0, o.MaxSize))
	return l, nil
}

// claim takes the folder's lock and socket, again if they have been deleted.
func (l *Log) claim() error {
	path := filepath.Join(l.dir, lockName)
	_, err := os.Stat(filepath.Join(l.dir, socketName))
	serving := err == nil && l.server != nil
	if serving && inPlace(l.lock, path) {
		return nil
	}
	l.release()
	err = os.MkdirAll(l.dir, 0o700)
	if err == nil {
		l.lock, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	}
	if err != nil {
		return fmt.Errorf("the data folder %s is not writable: %w", l.dir, err)
	}
	if err = lock(l.lock); err == nil {
		l.server, err = serve(l.dir, l.blocks)
	}
	if err != nil {
		l.release()
		return fmt.Errorf("data folder %s: %w", l.dir, err)
	}
	return nil
}

func (l *Log) release() {
	if l.server != nil {
		l.server.close()
	}
	if l.lock != nil {
		_ = l.lock.Close() //nolint:errcheck // nothing is written to it
	}
	l.server, l.lock = nil, nil
}

// Next is the first sequence number that this boot may use. It jumps after a crash.
func (l *Log) Next() uint64 { return l.next }

func reserve(seq uint64) uint64 { return (seq/stride+2)*stride - 1 }

// Append commits entries in one transaction and syncs it. After a failure the log needs Begin.
func (l *Log) Append(entries []record.Entry) error {
	if l.file == nil {
		return errors.New("append to the log: no file is open")
	}
	if len(entries) == 0 {
		return nil
	}
	if err := l.append(entries); err != nil {
		err = fmt.Errorf("append to log file %s: %w", l.name.in(l.dir), err)
		_ = l.finish() //nolint:errcheck // it follows from the failure that is reported
		return err
	}
	return nil
}

func (l *Log) append(entries []record.Entry) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	data, err := l.file.encoder.entries(entriesBlock, entries)
	if err != nil || l.failure != nil {
		return errors.Join(err, l.failure)
	}
	last := entries[len(entries)-1].Seq
	n := l.name
	n.idle = n.idle && !slices.ContainsFunc(entries, func(e record.Entry) bool { return e.Plan != nil })
	if last > n.last {
		n.last = reserve(last)
	}
	if n != l.name {
		if err := l.file.rename(n.in(l.dir)); err != nil {
			return err
		}
		l.name = n
	}
	l.last = last // even a failed commit may have reached the disk
	err = l.file.put(data)
	l.noteBusy(l.file)
	l.size.Store(l.older + l.file.size)
	return err
}

// Full reports whether it is time for Begin.
func (l *Log) Full() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.file == nil || (l.unfinished == nil && (l.file.size-l.base >= l.capacity() || l.aged()))
}

// Size is the total of the log's files, in bytes.
func (l *Log) Size() int64 { return l.size.Load() }

// Close finishes the file and unlocks the folder.
func (l *Log) Close() error {
	l.tidying.Lock()
	defer l.tidying.Unlock()
	defer l.release()
	return l.finish()
}

func (l *Log) finish() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	file := l.file
	if file == nil {
		return nil
	}
	l.file, l.name.last, l.name.open = nil, l.last, false
	return errors.Join(file.close(), file.rename(l.name.in(l.dir)))
}

// blocks gives the socket some blocks of the file being written, or fails if that is another one.
func (l *Log) blocks(file, from uint32) ([]byte, uint32, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if unfinished := l.unfinished; unfinished != nil { // a reader would take the snapshot for damaged
		l.mu.Unlock()
		<-unfinished
		l.mu.Lock()
	}
	if l.file == nil || l.name.number != file {
		return nil, 0, os.ErrClosed
	}
	return l.file.get(from)
}
