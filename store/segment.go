package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/argolog/argolog/store/record"
)

const (
	bucketName = "blocks"
	// firstTx is the ID of a new bbolt file's first transaction, which stores block zero.
	firstTx = 2
	// largeBlock is the size from which a block gets a bucket, and so pages, of its own.
	// In the shared leaf it would be copied again by each of the next few commits.
	largeBlock = 16 << 10
	// residentLimit is how much is written or served before the mapped pages are given back.
	residentLimit = 512 << 10
)

// A segment is the bbolt file being written.
type segment struct {
	db      *bolt.DB
	handle  *os.File
	path    string
	encoder *encoder
	size    int64
	// mapped is the size of the file when its pages were last given back.
	mapped int64
	// fault is set once bbolt has panicked, perhaps with its locks held.
	fault error
}

// create writes a file's header and snapshot, and only then gives it its name.
// When the file has to grow, it takes growth bytes more than it needs, which saves syncs.
func create(dir string, n name, header Header, snapshot iter.Seq[record.Entry], growth int) (*segment, error) {
	s, err := draft(filepath.Join(dir, draftName), n.number)
	if err != nil {
		return nil, err
	}
	err = s.encoder.begin(header, snapshot, s.put)
	if err == nil {
		err = s.publish(n.in(dir))
	}
	if err != nil {
		s.discard()
		return nil, err
	}
	// From here on every commit is synced, and so is the file's growth, which ext4 needs.
	s.db.NoSync, s.db.NoGrowSync, s.db.AllocSize = false, false, growth
	return s, nil
}

// draft opens a new file that readers ignore. Nothing is synced before publish.
func draft(path string, number uint32) (*segment, error) {
	s := &segment{path: path, encoder: newEncoder(number)}
	_ = os.Remove(path) //nolint:errcheck // there is one only after a crash
	// The free list is synced, at one page a commit: without it a failed commit
	// walks the file on a goroutine of bbolt's, where a fault cannot be caught.
	options := &bolt.Options{Timeout: time.Second, NoSync: true, NoGrowSync: true, NoStatistics: true, OpenFile: s.open}
	if err := s.guard(func() (err error) { s.db, err = bolt.Open(path, 0o600, options); return err }); err != nil {
		s.discard()
		return nil, err
	}
	return s, nil
}

func (s *segment) publish(path string) error {
	if err := s.handle.Sync(); err != nil {
		return err
	}
	return s.rename(path)
}

func (s *segment) discard() { _, _ = s.close(), os.Remove(s.path) } //nolint:errcheck // the next draft takes its place

func (s *segment) open(path string, flag int, mode os.FileMode) (_ *os.File, err error) {
	s.handle, err = os.OpenFile(path, flag, mode)
	return s.handle, err
}

// guard turns a panic of bbolt's, or a fault in its mapping, into an error.
func (s *segment) guard(use func() error) (err error) {
	if s.fault != nil {
		return s.fault
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			s.fault = fmt.Errorf("the file is damaged: %v", r)
			err = s.fault
		}
	}()
	return use()
}

// check fails if the file is no longer as it was left.
func (s *segment) check() error {
	info, err := s.handle.Stat()
	switch {
	case err != nil:
		return err
	case !inPlace(s.handle, s.path):
		return errors.New("the file has been deleted or replaced")
	case info.Size() < s.size:
		return errors.New("the file has been truncated")
	}
	s.size = info.Size()
	return nil
}

func inPlace(file *os.File, path string) bool {
	held, heldErr := file.Stat()
	named, err := os.Stat(path)
	return heldErr == nil && err == nil && os.SameFile(held, named)
}

// put commits one block.
func (s *segment) put(data []byte) error {
	if err := s.check(); err != nil {
		return err
	}
	err := s.guard(func() error {
		return s.db.Update(func(tx *bolt.Tx) error {
			key := binary.BigEndian.AppendUint32(nil, uint32(tx.ID()-firstTx))
			bucket, err := tx.CreateBucketIfNotExists([]byte(bucketName))
			if err != nil {
				return err
			}
			bucket.FillPercent = 1
			if len(data) >= largeBlock {
				if bucket, err = bucket.CreateBucket(key); err != nil {
					return err
				}
			}
			return bucket.Put(key, data)
		})
	})
	if err != nil {
		return err
	}
	if s.size-s.mapped > residentLimit {
		if err := s.guard(s.unmap); err != nil {
			return err
		}
	}
	return s.check()
}

// get copies blocks from a number on, few enough to keep the transaction short, and gives the number after them.
func (s *segment) get(from uint32) (data []byte, next uint32, err error) {
	if err := s.check(); err != nil {
		return nil, 0, err
	}
	next = from
	err = s.guard(func() error {
		return s.db.View(func(tx *bolt.Tx) error {
			bucket := tx.Bucket([]byte(bucketName))
			for ; int(next) <= tx.ID()-firstTx && len(data) < residentLimit; next++ {
				key, holder := binary.BigEndian.AppendUint32(nil, next), bucket
				if own := bucket.Bucket(key); own != nil {
					holder = own
				}
				data = append(data, holder.Get(key)...)
			}
			return nil
		})
	})
	return data, next, errors.Join(err, s.guard(s.unmap))
}

// unmap gives back the pages that have been touched, which would count as the process's memory.
func (s *segment) unmap() error {
	s.mapped = s.size
	return s.db.View(func(tx *bolt.Tx) error {
		// The file may be longer than its mapping, and the memory beyond that is not bbolt's. The pages in use are always mapped.
		dropPages(s.db.Info().Data, tx.Size())
		return nil
	})
}

func (s *segment) rename(path string) error {
	if err := os.Rename(s.path, path); err != nil {
		return err
	}
	s.path = path
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

func (s *segment) close() error {
	if s.db == nil || s.fault != nil {
		return s.handle.Close()
	}
	return s.db.Close()
}

// committed asks bbolt how many blocks a file should hold. That reads only its
// two meta pages, which have checksums.
func committed(path string) (count int, err error) {
	var s segment
	defer s.close() //nolint:errcheck // read only
	err = s.guard(func() (err error) {
		if s.db, err = bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: time.Millisecond, OpenFile: s.open}); err != nil {
			return err
		}
		return s.db.View(func(tx *bolt.Tx) error { count = tx.ID() - firstTx + 1; return nil })
	})
	return count, err
}
