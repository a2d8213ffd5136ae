package store

import (
	"errors"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/argolog/argolog/store/record"
)

// thin writes a file again without its busy namespaces. If it continues a file that was thinned
// the same way, it is added to that one, so that a busy tenant cannot fill the log with snapshots either.
func (l *Log) thin(older []closedFile, closed closedFile) error {
	f := loadClosed(l.dir, closed.name)
	if f == nil || len(f.Damage) > 0 {
		return errors.New("the file cannot be read whole")
	}
	parts, first := []*File{f}, closed
	if before := l.continued(older, f, closed.busy); before != nil {
		parts, first = []*File{before, f}, older[len(older)-1]
		if end, _ := before.Last(); end > f.At { // a crash came between joining the two and deleting the second
			parts = parts[:1]
		}
	}
	out, err := draft(filepath.Join(l.dir, thinnedName), first.number)
	if err != nil {
		return err
	}
	out.db.AllocSize = int(l.options.FileSize / growthSteps)
	if err := errors.Join(writeWithout(out, parts, closed.busy), os.Chtimes(out.path, closed.ended, closed.ended)); err != nil {
		out.discard()
		return err
	}
	// It takes the old name first, so that the history is there under some name at every moment.
	if err := out.publish(first.in(l.dir)); err != nil || first.number == closed.number {
		return errors.Join(err, out.close())
	}
	joined := name{number: first.number, last: closed.last, open: closed.open, idle: first.idle && closed.idle}
	return errors.Join(os.Remove(closed.in(l.dir)), out.rename(joined.in(l.dir)), out.close())
}

// continued gives the newest of the older files, if f can be added to it.
func (l *Log) continued(older []closedFile, f *File, dropped []string) *File {
	if f.Boot || len(older) == 0 || older[len(older)-1].last != f.At {
		return nil
	}
	last := older[len(older)-1]
	if last.size > f.snapshotSize()+l.options.FileSize {
		return nil
	}
	before := loadClosed(l.dir, last.name)
	if before == nil || len(before.Damage) > 0 || !slices.Equal(before.Dropped, dropped) {
		return nil
	}
	return before
}

func (f *File) snapshotSize() (size int64) {
	for _, b := range f.blocks {
		if b.kind == snapshotBlock {
			size += int64(len(b.payload))
		}
	}
	return size
}

// writeWithout writes consecutive files as one, without the history of some namespaces.
func writeWithout(out *segment, parts []*File, dropped []string) error {
	header := parts[0].Header
	header.Format, header.Dropped = Format, dropped
	if err := out.encoder.begin(header, without(parts[0], parts[0].Snapshot(), dropped, nil), out.put); err != nil {
		return err
	}
	for _, f := range parts {
		// Replay needs the number and time of each event that a plan was made at, and readers those of the last entry.
		last, _ := f.Last()
		clocks := map[uint64]bool{last: true}
		for unit, at := range f.PlannedAt() {
			if !involves(unit, dropped) {
				clocks[at] = true
			}
		}
		if err := out.encoder.cut(entriesBlock, without(f, f.Entries(), dropped, clocks), out.put); err != nil {
			return err
		}
	}
	return nil
}

func involves(unit record.Unit, namespaces []string) bool {
	return slices.Contains(namespaces, unit.Namespace) || slices.Contains(namespaces, unit.Target)
}

// without gives the entries of the other namespaces, with their bodies.
// A dropped entry that is in clocks leaves an event that sets the clock.
func without(f *File, entries iter.Seq[record.Entry], dropped []string, clocks map[uint64]bool) iter.Seq[record.Entry] {
	return func(yield func(record.Entry) bool) {
		for entry := range entries {
			if involves(unitOf(entry), dropped) {
				if !clocks[entry.Seq] {
					continue
				}
				entry.Plan, entry.Event = nil, &record.Event{Type: record.Woken}
			}
			if entry.Event != nil {
				entry.Event.Recent = slices.DeleteFunc(entry.Event.Recent, func(r record.Recent) bool { return slices.Contains(dropped, r.Namespace) })
			}
			f.Fill(entry)
			if !yield(entry) {
				return
			}
		}
	}
}
