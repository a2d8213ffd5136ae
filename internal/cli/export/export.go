// Package export copies a log, or the part about one namespace, into a single stream that every command can read.
//
// Inline secrets are masked unless the log was opened unmasked.
package export

import (
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// Summary says what an export holds. It is the command's JSON output.
type Summary struct {
	history.Answer
	Files   int `json:"files"`
	Entries int `json:"entries"`
	// Masked counts the different values that were hidden.
	Masked    int    `json:"masked"`
	Namespace string `json:"namespace,omitempty"`
}

// Write exports what concerns one namespace or, if that is empty, the whole log.
func Write(out io.Writer, log *history.Log, namespace string) (*Summary, error) {
	summary := &Summary{Namespace: namespace}
	stream, masker := store.NewExporter(out), log.Masker()
	entryMasker, others := mask.NewEntries(masker), strangers{}
	namespaceFound := namespace == ""
	for f := range log.Files() {
		if !namespaceFound {
			namespaceFound = len(history.Objects(f, record.Ref{Namespace: namespace})) > 0
		}
		entryMasker.NextFile()
		file := fileWriter{selection: newSelection(f, namespace, others), masker: entryMasker}
		header := f.Header
		if !log.Unmasked && file.masksAnything() {
			header.Masked = true
		}
		if namespace != "" {
			header.Namespace = namespace
			header.Dropped = slices.DeleteFunc(slices.Clone(header.Dropped), func(other string) bool { return other != namespace })
		}
		snapshot, entries := f.Select(file.mayConcern)
		err := stream.File(header, file.prepare(snapshot), counted(file.prepare(entries), &summary.Entries))
		if err != nil {
			return nil, fmt.Errorf("write the export: %w", err)
		}
		summary.Files++
	}
	if log.Stopped() {
		return nil, fmt.Errorf("write the export: interrupted after %s", words.Count(summary.Files, "file"))
	}
	if err := stream.Close(); err != nil {
		return nil, fmt.Errorf("write the export: %w", err)
	}
	if !namespaceFound {
		log.Note("the log has no object in namespace %s", namespace)
	}
	summary.Answer, summary.Masked = log.Answer(), masker.Count()
	return summary, nil
}

// fileWriter prepares the entries of one file for the export.
type fileWriter struct {
	*selection
	masker *mask.Entries
}

// prepare selects entries and masks them.
func (w fileWriter) prepare(entries iter.Seq[record.Entry]) iter.Seq[record.Entry] {
	return func(yield func(record.Entry) bool) {
		for entry := range entries {
			entry, selected := w.selectEntry(entry)
			if !selected {
				continue
			}
			w.masker.Mask(entry)
			if !yield(entry) {
				return
			}
		}
	}
}

// masksAnything makes a pass over the file and writes nothing. The header is written first, and has to give the answer.
func (w fileWriter) masksAnything() bool {
	discard := func(record.Entry) bool { return true }
	snapshot, entries := w.file.Select(w.mayConcern)
	w.prepare(snapshot)(discard)
	w.prepare(entries)(discard)
	clear(w.included)
	return w.masker.Changed()
}

func counted(entries iter.Seq[record.Entry], count *int) iter.Seq[record.Entry] {
	return func(yield func(record.Entry) bool) {
		for entry := range entries {
			*count++
			if !yield(entry) {
				return
			}
		}
	}
}
