package store

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"time"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// Head is what can be told of an entry without decoding it, at a small part of the cost. It is valid during one call.
type Head struct {
	Seq  uint64
	Time time.Time
	// Type is empty for a plan.
	Type record.EventType
	// Ref is the event's. For a plan or an outcome, it has the unit's namespace, and its target as the name.
	Ref        record.Ref
	InSnapshot bool
	rest       []byte
}

// Mentions reports whether the entry has a word as a whole string after its Ref: a value, or the name of a field that is set.
func (h *Head) Mentions(word string) bool { return bytes.Contains(h.rest, []byte(`"`+word+`"`)) }

// Has is Mentions for the name of a field alone, such as "own" or "controller".
func (h *Head) Has(field string) bool { return bytes.Contains(h.rest, []byte(`"`+field+`":`)) }

// At is that of a plan.
func (h *Head) At() uint64 {
	_, rest, _ := bytes.Cut(h.rest, []byte(`"at":`))
	return (&Head{rest: rest}).number("")
}

// Select is Snapshot and Entries, but decodes only the entries that keep accepts.
// Each instance's part of an event's Recent is offered too, as a wake-up in the instance's namespace.
func (f *File) Select(keep func(*Head) bool) (snapshot, entries iter.Seq[record.Entry]) {
	selected := func(kind byte) iter.Seq[record.Entry] {
		return func(yield func(record.Entry) bool) {
			migrate, head := f.migration(nil), &Head{}
			for b, line := range f.lines(kind, nil) {
				*head = Head{InSnapshot: kind == snapshotBlock, rest: line}
				if head.read() && !keep(head) {
					continue
				}
				if head.Type == record.Woken && head.skip(`,"recent":`) {
					line = head.selectRecent(line, keep)
				}
				if entry, ok := f.decodeLine(b, line); ok {
					if migrate(entry); !yield(entry) {
						return
					}
				}
			}
		}
	}
	return selected(snapshotBlock), selected(entriesBlock)
}

func holdsRecent(line []byte) bool {
	h := Head{rest: line}
	return h.read() && h.skip(`,"recent":`)
}

// selectRecent cuts down a line that ends in a Recent, which holds the changes of a whole fleet.
func (h *Head) selectRecent(line []byte, keep func(*Head) bool) []byte {
	var all []json.RawMessage
	if quickjson.Unmarshal(bytes.TrimSuffix(h.rest, []byte("}}\n")), &all) != nil {
		return line
	}
	all = slices.DeleteFunc(all, func(recent json.RawMessage) bool {
		one := *h
		one.rest = recent
		one.Ref.Namespace = one.text(`{"namespace":"`)
		return !keep(&one)
	})
	return slices.Concat(line[:len(line)-len(h.rest)], quickjson.Marshal(all), []byte("}}"))
}

// read relies on the order in which the fields are encoded. It reports whether the line starts as they all do.
func (h *Head) read() bool {
	h.Seq = h.number(`{"seq":`)
	if h.Time.UnmarshalText([]byte(h.text(`,"time":"`))) != nil {
		return false
	}
	h.Type = record.EventType(h.text(`,"event":{"type":"`))
	h.Ref.Kind = h.text(`,"ref":{"kind":"`)
	h.Ref.Namespace = h.text(`,"namespace":"`) + h.text(`,"plan":{"namespace":"`) + h.text(`,"outcome":{"namespace":"`)
	h.Ref.Name = h.text(`,"name":"`) + h.text(`,"target":"`)
	return h.Type != "" || h.Ref.Namespace != ""
}

func (h *Head) skip(prefix string) bool {
	found := len(h.rest) >= len(prefix) && string(h.rest[:len(prefix)]) == prefix
	if found {
		h.rest = h.rest[len(prefix):]
	}
	return found
}

// text takes the string that follows prefix, if that comes next. It leaves escapes as they are.
func (h *Head) text(prefix string) string {
	var value []byte
	if !h.skip(prefix) {
		return ""
	}
	value, h.rest, _ = bytes.Cut(h.rest, []byte(`"`))
	return string(value)
}

func (h *Head) number(prefix string) uint64 {
	h.skip(prefix)
	digits := h.rest[:max(bytes.IndexByte(h.rest, ','), 0)]
	h.rest = h.rest[len(digits):]
	n, _ := strconv.ParseUint(string(bytes.TrimRight(digits, "}")), 10, 64) //nolint:errcheck // it is then 0
	return n
}
