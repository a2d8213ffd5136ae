package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"slices"
	"sync"
	"time"

	bolterrors "go.etcd.io/bbolt/errors"
)

const followInterval = 200 * time.Millisecond

func readFolder(dir string) (*Reader, error) {
	names, err := list(dir)
	if err != nil {
		return nil, fmt.Errorf("open the log: %w", err)
	}
	r := &Reader{dir: dir}
	for _, n := range names {
		load := func() *File { return loadFile(dir, n, nil) }
		if n.open && n == names[len(names)-1] { // most questions read it twice, and it has to come through the socket
			load = sync.OnceValue(load)
		}
		r.files = append(r.files, load)
	}
	return r, nil
}

// loadFile reads a file of a folder, or gives nil if it has been deleted. Of
// the file being written it fetches only the blocks after those known.
func loadFile(dir string, n name, known []block) *File {
	if n.open {
		r, size := request{File: n.number}, 0
		if len(known) > 0 {
			r.From = known[len(known)-1].number + 1
		} else if info, err := os.Stat(n.in(dir)); err == nil {
			size = int(info.Size())
		}
		if blocks, err := ask(dir, r, size); err == nil {
			f := newFile(n.in(dir), slices.Concat(known, blocks), 0, 0)
			f.live = true
			return f
		}
	}
	if f := loadClosed(dir, n); f != nil {
		return f
	}
	names, _ := list(dir) //nolint:errcheck // then the file is gone too
	for _, renamed := range names {
		if renamed.number == n.number && renamed != n {
			return loadFile(dir, renamed, known)
		}
	}
	return nil
}

func loadClosed(dir string, n name) *File {
	path := n.in(dir)
	count, countErr := committed(path)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return &File{Name: path, Header: Header{Damage: []Damage{{File: path, Snapshot: true, Reason: errors.Unwrap(err).Error()}}}}
	}
	if !n.open {
		return newFile(path, scan(data), count, n.last)
	}
	f := newFile(path, scan(data), count, 0)
	f.live = errors.Is(countErr, bolterrors.ErrTimeout) // a writer holds the file's lock
	if !f.live && countErr != nil {
		f.note(Damage{Reason: "its end may be missing: " + countErr.Error()})
	}
	return f
}

// Follow gives the files as Files does and then, for a folder, what is added
// until ctx ends: new files, and the latest again with only its new entries.
func (r *Reader) Follow(ctx context.Context) iter.Seq[*File] {
	if r.dir == "" {
		return r.Files()
	}
	return func(yield func(*File) bool) {
		latest, number := &File{}, uint32(0)
		for {
			names, _ := list(r.dir) //nolint:errcheck // the operator makes the folder again if it is deleted
			for _, n := range names {
				var f *File
				if n.number > number {
					f = loadFile(r.dir, n, nil)
				} else if n.number == number && latest.live {
					f = loadFile(r.dir, n, latest.blocks).after(latest)
				}
				if f == nil {
					continue
				}
				latest, number = f, n.number
				anythingNew := f.given == 0 || f.given < len(f.blocks)
				if anythingNew && !yield(f) {
					return
				}
			}
			select {
			case <-ctx.Done():
				return
			case <-time.After(followInterval):
			}
		}
	}
}

// after leaves out what an earlier reading of the same file gave.
func (f *File) after(earlier *File) *File {
	if f != nil && len(earlier.blocks) > 0 {
		last := earlier.blocks[len(earlier.blocks)-1].number
		for f.given < len(f.blocks) && f.blocks[f.given].number <= last {
			f.given++
		}
	}
	return f
}
