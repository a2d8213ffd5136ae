package history

import (
	"fmt"
	"time"

	"github.com/argolog/argolog/internal/history/rights"
	"github.com/argolog/argolog/store/record"
)

// The outcomes of an AuditRecord, beside the effects of actions.
const (
	outcomeHeld = "held"
	// outcomeObserved is for a change that someone else made.
	outcomeObserved = "observed"
	// outcomeUnrecorded is for a change of rights of which the log has only the result.
	outcomeUnrecorded = "unrecorded"
)

// AuditRecord is one change, as the audit stream and `log --rights` give it. docs/operate/audit.md explains the fields.
type AuditRecord struct {
	Version   int            `json:"version"`
	Type      string         `json:"type"`
	ID        string         `json:"id"`
	Time      time.Time      `json:"time"`
	Seq       uint64         `json:"seq"`
	Replica   string         `json:"replica,omitempty"`
	Instance  record.Ref     `json:"instance,omitzero"`
	Object    record.Ref     `json:"object"`
	Pod       string         `json:"pod,omitempty"`
	Verb      record.Verb    `json:"verb"`
	ByArgolog bool           `json:"byArgolog"`
	Manager   string         `json:"manager,omitempty"`
	Summary   string         `json:"summary"`
	Reason    string         `json:"reason,omitempty"`
	Causes    []record.Cause `json:"causes,omitempty"`
	Outcome   string         `json:"outcome"`
	Hold      record.Hold    `json:"hold,omitempty"`
	Error     string         `json:"error,omitempty"`
	Restarted bool           `json:"restarted"`
	Fields    []string       `json:"fields,omitempty"`
	Rights    []rights.Right `json:"rights,omitempty"`
}

// newAuditRecord takes a change that has been described.
func (l *Log) newAuditRecord(c *Change, instance record.Ref, changed []rights.Right) *AuditRecord {
	r := &AuditRecord{
		Version: Version, Type: "change", Time: c.Time, Seq: c.Seq, Replica: c.Replica, Instance: instance,
		Object: c.Ref, Pod: c.Pod, Verb: c.Verb, ByArgolog: c.ByArgolog, Manager: c.Manager, Summary: c.Summary, Reason: c.Reason,
		Causes: c.Causes, Outcome: outcomeObserved, Hold: c.Hold, Restarted: c.Restarts, Fields: c.Fields,
	}
	// A plan that is tried again keeps its number, and one event can tell of several containers of a pod.
	var distinction any
	if c.Pod != "" {
		distinction = c.Summary
	}
	switch {
	case c.Hold != "":
		r.Outcome, r.Restarted = outcomeHeld, false
	case c.Outcome != nil:
		r.Outcome, r.Error, r.Restarted = string(c.Outcome.Effect), c.Outcome.Error, c.Restarts && !c.Failed()
		distinction = c.Outcome.Seq
	}
	r.ID = record.Sum(fmt.Appendln(nil, c.Time.UnixNano(), c.Seq, c.Ref, c.Pod, distinction)).String()
	masker := l.Masker()
	for _, right := range changed {
		masked := right
		masked.Subject, masked.Rules = masker.Text(right.Subject), nil
		for _, rule := range right.Rules {
			masked.Rules = append(masked.Rules, masker.Text(rule))
		}
		r.Rights = append(r.Rights, masked)
	}
	return r
}
