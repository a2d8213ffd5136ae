package history

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/history/rights"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// Rights returns the changes that granted or revoked rights, oldest first.
func (l *Log) Rights(filter Filter) ([]*AuditRecord, error) {
	var records []*AuditRecord
	r := rightsReader{Auditor: l.newAuditor(func(found *AuditRecord) {
		if len(found.Rights) > 0 && filter.admits(found) {
			records = append(records, found)
		}
	}, rights.Decides), namespaces: filter.Namespaces}
	// The last file before the range is read too, so that a change during a gap at its start shows.
	var before *store.File
	first := true
	for f := range l.Files() {
		if first && !f.Time.IsZero() {
			l.noteLateStart(f, filter.Since)
			first = false
		}
		if filter.Since.after(f.Last()) {
			before = f
			continue
		}
		if before != nil {
			r.read(before)
			before = nil
		}
		if !filter.skips(f) {
			r.read(f)
		}
	}
	r.Finish()
	slices.SortStableFunc(records, func(a, b *AuditRecord) int { return a.Time.Compare(b.Time) })
	return records, l.errIfEmpty()
}

func (l *Log) noteLateStart(oldest *store.File, since Point) {
	if !since.Time.IsZero() && since.Time.Before(oldest.Time) {
		l.Note("the log begins at %s, so it does not go back to %s", words.Time(oldest.Time), &since)
	}
}

// admits applies the filter to a record. A namespace selects its objects, its instance's, and the rights that hold in it.
func (f *Filter) admits(r *AuditRecord) bool {
	inNamespace := f.Namespaces.Admits(r.Object.Namespace) || f.Namespaces.Admits(r.Instance.Namespace) ||
		slices.ContainsFunc(r.Rights, func(right rights.Right) bool { return f.Namespaces.Admits(right.Namespace) })
	return inNamespace && f.Instances.Admits(r.Instance.Name) && f.Kinds.Admits(r.Object.Kind) && f.inRange(r.Seq, r.Time)
}

// rightsReader gives files, oldest first, to an Auditor.
type rightsReader struct {
	*Auditor
	// namespaces are those that were asked about.
	namespaces Choice
	// watched and end are the previous file's namespaces and last moment. end is zero before the first file.
	watched Choice
	end     time.Time
	// dropped lists the namespaces that the previous file lacks.
	dropped []string
}

// snapshot is what a file's snapshot tells about rights.
type snapshot struct {
	entries []record.Entry
	bodies  map[record.Ref]record.Body
	watched Choice
	listed  map[string]bool
}

func (r *rightsReader) read(f *store.File) {
	if f.Boot || f.Replica != r.replica {
		r.Finish()
		r.tracker.reset(&r.bodies)
	}
	r.replica = f.Replica
	first, entries := f.Select(r.needs)
	s := readSnapshot(f, first)
	for _, entry := range s.entries {
		r.learn(entry)
	}
	// Operators that ran side by side, such as shards, do not continue each other's logs.
	if !r.end.IsZero() && !r.end.After(f.Time) {
		r.compare(s, f)
	} else {
		r.ledger = rights.NewLedger()
	}
	for _, entry := range s.entries {
		r.Load(entry)
	}
	for entry := range entries {
		if entry.Event == nil || entry.Event.Object == nil || rights.Decides(entry.Event.Ref) {
			f.Fill(entry)
			r.Add(entry)
		}
	}
	r.watched, r.dropped = s.watched, f.Dropped
	_, r.end = f.Last()
}

// needs leaves out what other instances do within their own namespaces. It notes their names, which a record may need.
func (r *rightsReader) needs(h *store.Head) bool {
	namespace := h.Ref.Namespace
	switch {
	case namespace == "" || r.namespaces.Admits(namespace):
		return true
	case h.Type == "" || h.Type == record.Acted:
		return h.Ref.Name != "" || h.Mentions(kinds.ClusterRole) || h.Mentions(kinds.ClusterRoleBinding)
	case h.Type == record.Observed && h.Ref.Kind == kinds.ArgoCD:
		r.instances[namespace] = cmp.Or(r.instances[namespace], h.Ref.Name)
	}
	return IsLink(h)
}

func readSnapshot(f *store.File, entries iter.Seq[record.Entry]) snapshot {
	s := snapshot{bodies: map[record.Ref]record.Body{}, listed: map[string]bool{}}
	whole := true
	for entry := range entries {
		switch event := entry.Event; {
		case event == nil:
		case event.Type == record.Configured:
			s.watched = event.Settings.Namespaces
		case event.Type == record.Listed:
			s.listed[event.Ref.Kind] = true
		case isAboutAnObject(event) && rights.Decides(event.Ref):
			whole = f.Fill(entry) && whole
			s.entries = append(s.entries, entry)
			if body, known := bodyIn(event); known {
				s.bodies[event.Ref] = body
			}
		}
	}
	if !whole || slices.ContainsFunc(f.Damage, func(d store.Damage) bool { return d.Snapshot }) {
		clear(s.listed) // what it lacks may still exist
	}
	return s
}

// compare records the rights that differ between the end of the previous file and this snapshot. Only a gap makes any differ.
func (r *rightsReader) compare(s snapshot, f *store.File) {
	hasInstance := map[string]bool{}
	for ref, body := range s.bodies {
		hasInstance[ref.Namespace] = hasInstance[ref.Namespace] || (ref.Kind == kinds.ArgoCD && !body.IsZero())
	}
	now := maps.Clone(s.bodies)
	for _, ref := range r.ledger.Refs() {
		_, inSnapshot := now[ref]
		fetchedLater := kinds.Get(ref.Kind).Bulky && hasInstance[ref.Namespace]
		if !inSnapshot && s.listed[ref.Kind] && !fetchedLater {
			now[ref] = record.Body{}
		}
	}
	at := record.Entry{Seq: f.At, Time: f.Time}
	for _, ref := range slices.SortedFunc(maps.Keys(now), record.Ref.Compare) {
		watchedByBoth := ref.Namespace == "" || (r.watched.Admits(ref.Namespace) && s.watched.Admits(ref.Namespace))
		dropped := slices.Contains(r.dropped, ref.Namespace) || slices.Contains(f.Dropped, ref.Namespace)
		if watchedByBoth && !dropped {
			r.changeRights(at, ref, now[ref])
		} else {
			r.ledger.Set(ref, now[ref])
		}
	}
	summary := "it was found like this after a gap in the log that began at " + r.end.UTC().Format(time.RFC3339) +
		"; who changed it is not recorded"
	r.recordUnclaimed(func(c rightsChange) bool { return c.Time.Equal(at.Time) && c.Seq == at.Seq }, summary)
}
