package store

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Reader reads a log. One goroutine uses it at a time.
type Reader struct {
	// dir is empty unless the log is a folder.
	dir     string
	files   []func() *File
	closers []func() error
}

// Read opens a data folder, whether or not an operator is writing it, one file of a folder, or an export.
func Read(path string) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("open the log: %w", err)
	}
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() {
		return readFile(path, file, file.Close)
	}
	defer file.Close() //nolint:errcheck // read only
	if err == nil && info.IsDir() {
		return readFolder(path)
	}
	return ReadStream(path, file)
}

// ReadStream reads an export to its end, into a temporary file. Messages call it name.
func ReadStream(name string, stream io.Reader) (*Reader, error) {
	file, err := os.CreateTemp("", "argolog-export-")
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", name, err)
	}
	_ = os.Remove(file.Name()) //nolint:errcheck // now, where the system allows, so that an interrupt leaves nothing behind
	discard := func() error {
		defer os.Remove(file.Name()) //nolint:errcheck // usually gone already
		return file.Close()
	}
	if _, err := io.Copy(file, stream); err != nil {
		return nil, errors.Join(fmt.Errorf("read %s: %w", name, err), discard())
	}
	return readFile(name, file, discard)
}

// Merge makes one log of the logs of several replicas, with their files in order of time. Closing it closes them.
func Merge(replicas map[string]*Reader) *Reader {
	type dated struct {
		time time.Time
		load func() *File
	}
	var files []dated
	merged := &Reader{}
	for _, replica := range slices.Sorted(maps.Keys(replicas)) {
		merged.closers = append(merged.closers, replicas[replica].Close)
		for _, load := range replicas[replica].files {
			if f := load(); f != nil {
				files = append(files, dated{f.Time, func() *File {
					f := load()
					if f != nil {
						f.Replica = replica
					}
					return f
				}})
			}
		}
	}
	slices.SortStableFunc(files, func(a, b dated) int { return a.time.Compare(b.time) })
	for _, f := range files {
		merged.files = append(merged.files, f.load)
	}
	return merged
}

// Len is the number of files that the log had when it was opened.
func (r *Reader) Len() int { return len(r.files) }

// Files gives the files, oldest first, without any that were deleted since the log was opened.
func (r *Reader) Files() iter.Seq[*File] { return load(slices.All(r.files)) }

// Backward gives the files, newest first.
func (r *Reader) Backward() iter.Seq[*File] { return load(slices.Backward(r.files)) }

func load(files iter.Seq2[int, func() *File]) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		for _, load := range files {
			if f := load(); f != nil && !yield(f) {
				return
			}
		}
	}
}

// Close releases the log.
func (r *Reader) Close() (err error) {
	for _, closer := range r.closers {
		err = errors.Join(err, closer())
	}
	return err
}

// readFile finds where each of the log's files lies in an export. A file taken from a folder reads as an export of one.
func readFile(path string, file *os.File, closer func() error) (*Reader, error) {
	r := &Reader{closers: []func() error{closer}}
	if n, ok := parseName(filepath.Base(path)); ok {
		r.files = append(r.files, func() *File { return loadClosed(filepath.Dir(path), n) })
		return r, nil
	}
	spans, ended, err := locate(io.NewSectionReader(file, 0, math.MaxInt64))
	if err == nil && len(spans) == 0 && !ended {
		err = errors.New("it is neither an export nor a file of an argolog log")
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("read %s: %w", path, err), closer())
	}
	for i, s := range spans {
		r.files = append(r.files, func() *File {
			data := make([]byte, s.end-s.start)
			n, _ := file.ReadAt(data, s.start) //nolint:errcheck // what is not read shows as a hole
			f := newFile(fmt.Sprintf("%s (file %d)", path, s.file), scan(data[:n]), 0, 0)
			if i > 0 && s.file != spans[i-1].file+1 {
				f.note(Damage{Reason: "the file before it is missing"})
			}
			lacksFileEnd, lacksExportEnd := f.count == 0, i == len(spans)-1 && !ended
			if s.exported && (lacksFileEnd || lacksExportEnd) {
				f.note(Damage{Reason: "the export is cut short"})
			}
			return f
		})
	}
	return r, nil
}

// A span is where one file's blocks lie.
type span struct {
	file       uint32
	start, end int64
	// exported tells an export, which starts with a block, from a bbolt file.
	exported bool
}

func locate(export io.Reader) (spans []span, ended bool, err error) {
	in := bufio.NewReaderSize(export, 64<<10)
	for offset := int64(0); ; {
		head, err := in.Peek(headSize)
		if errors.Is(err, io.EOF) {
			if len(spans) > 0 {
				spans[len(spans)-1].end += int64(len(head))
			}
			return spans, ended, nil
		} else if err != nil {
			return nil, false, err
		}
		b, size, _, ok := parseHead(head)
		exported := offset == 0 || len(spans) > 0 && spans[0].exported
		skip := int64(headSize)
		if i := bytes.IndexByte(head[1:], magic[0]); i >= 0 {
			skip = int64(i + 1)
		}
		if ok && exported { // not in a bbolt file, where the size in a stale head could skip live blocks
			skip = headSize + size
		}
		switch {
		case !ok:
		case b.kind == endOfExport:
			ended = true
		case len(spans) == 0 || spans[len(spans)-1].file != b.file:
			spans = append(spans, span{file: b.file, start: offset, exported: exported})
		}
		skipped, _ := in.Discard(int(min(skip, math.MaxInt32))) //nolint:errcheck // the next Peek gives the error again
		offset += int64(skipped)
		if len(spans) > 0 {
			spans[len(spans)-1].end = offset
		}
	}
}
