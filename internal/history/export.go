package history

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/show"
	"github.com/argolog/argolog/internal/words"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// Exported says what an export holds.
type Exported struct {
	Answer
	Files   int `json:"files"`
	Entries int `json:"entries"`
	// Masked counts the different values that were hidden.
	Masked    int    `json:"masked"`
	Namespace string `json:"namespace,omitempty"`
}

// Export writes the log, or what concerns one namespace, as a single stream.
func (l *Log) Export(out io.Writer, namespace string) (*Exported, error) {
	exported := &Exported{Namespace: namespace}
	exporter, redactor := store.NewExporter(out), newRedactor(l.masker())
	found := namespace == ""
	for f := range l.forward() {
		part := newExcerpt(f, namespace)
		found = found || len(mentioned(f, record.Ref{Namespace: namespace}, false)) > 0
		clear(redactor.bodies)
		redactor.changed = false
		prepared := func(entries iter.Seq[record.Entry], count *int) iter.Seq[record.Entry] {
			return func(yield func(record.Entry) bool) {
				for entry := range entries {
					if entry, ok := part.take(entry); ok {
						*count++
						if redactor.entry(entry); !yield(entry) {
							return
						}
					}
				}
			}
		}
		if !l.Unmasked { // the header comes first, and has to say whether anything is masked
			drain(prepared(f.Snapshot(), new(int)))
			drain(prepared(f.Entries(), new(int)))
		}
		header := f.Header
		if header.Masked = header.Masked || redactor.changed; namespace != "" {
			header.Namespace = namespace
		}
		if err := exporter.File(header, prepared(f.Snapshot(), new(int)), prepared(f.Entries(), &exported.Entries)); err != nil {
			return nil, fmt.Errorf("write the export: %w", err)
		}
		exported.Files++
	}
	if l.stopped() {
		return nil, fmt.Errorf("write the export: interrupted after %s", words.Count(exported.Files, "file"))
	}
	if err := exporter.Close(); err != nil {
		return nil, fmt.Errorf("write the export: %w", err)
	}
	if !found {
		l.note("the log has no object in namespace %s", namespace)
	}
	exported.Answer, exported.Masked = l.answer(), redactor.masker.Count()
	return exported, nil
}

func drain(entries iter.Seq[record.Entry]) { entries(func(record.Entry) bool { return true }) }

// Print says what was exported, and what masking costs.
func (e *Exported) Print(p *show.Printer) {
	p.Line("Exported %s%s from %s.", words.Count(e.Entries, "entry"), prefixed(" about namespace ", e.Namespace), words.Count(e.Files, "file"))
	if e.Masked > 0 {
		p.Line("Masked %s, so replay may be unable to verify the plans made from them; --unmasked keeps them.", words.Count(e.Masked, "value"))
	}
}

// An excerpt chooses the entries of one file that concern a namespace, or with none all.
type excerpt struct {
	file      *store.File
	namespace string
	// foreign holds the objects elsewhere that the namespace's instance has to do with.
	foreign map[record.Ref]bool
	// ticks holds the entries whose number and time have to be kept, if nothing else of them.
	ticks map[uint64]bool
}

func newExcerpt(f *store.File, namespace string) *excerpt {
	e := &excerpt{file: f, namespace: namespace, foreign: map[record.Ref]bool{}, ticks: map[uint64]bool{}}
	if namespace == "" {
		return e
	}
	last, _ := f.Last()
	e.ticks[last] = true
	for entry := range f.Entries(namespace, "at") {
		if plan := entry.Plan; plan != nil && plan.Namespace == namespace {
			e.ticks[plan.At] = true
			for _, action := range slices.Concat(plan.Actions, plan.Held) {
				e.foreign[action.Ref] = true
			}
		}
	}
	return e
}

// take gives the entry with its bodies, or one that only sets the clock, or reports that it is left out.
func (e *excerpt) take(entry record.Entry) (record.Entry, bool) {
	if e.namespace == "" || e.concerns(entry) {
		e.file.Fill(entry)
		return entry, true
	}
	return record.Entry{Seq: entry.Seq, Time: entry.Time, Event: &record.Event{Type: record.Woken}}, e.ticks[entry.Seq]
}

func (e *excerpt) concerns(entry record.Entry) bool {
	event := entry.Event
	switch {
	case event == nil:
		return entry.Plan.Namespace == e.namespace || entry.Plan.Target == e.namespace
	case event.Outcome != nil:
		return event.Outcome.Namespace == e.namespace || event.Outcome.Target == e.namespace
	case event.Ref.Namespace == e.namespace || event.Ref.Namespace == "" && event.Ref.Name == "" || e.foreign[event.Ref]:
		return true
	}
	kind := kinds.Get(event.Ref.Kind)
	switch {
	case kind == nil:
		return false
	case kind.Cluster && kind.Use == kinds.Input:
		return true
	case event.Object != nil && (kind.RBAC() || kind.Name == kinds.NamespaceManagement || kind.Name == kinds.NotificationsConfiguration):
		body := e.file.Body(event.Object.Body.Hash()).JSON()
		if bytes.Contains(body, []byte(`"`+e.namespace+`/`)) || bytes.Contains(body, []byte(`amespace":"`+e.namespace+`"`)) || bytes.Contains(body, []byte(`"managedBy":"`+e.namespace+`"`)) {
			e.foreign[event.Ref] = true
		}
	}
	return e.foreign[event.Ref]
}
