package store

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

var (
	oldWorkload = record.Ref{Kind: "StatefulSet", Namespace: "cd", Name: "w"}
	oldPod      = record.Ref{Kind: "Pod", Namespace: "cd", Name: "w-0"}
)

// oldFile gives a file of format 2 whose snapshot has a workload and its pod. The entries are numbered from 3.
func oldFile(t *testing.T, entries ...record.Entry) *File {
	all := append([]record.Entry{seen(oldWorkload, "w", "first", "argolog"), seen(oldPod, "p", "first", "controller")}, entries...)
	for i := range all {
		all[i].Seq = uint64(i + 1)
	}
	var out bytes.Buffer
	must(t, NewExporter(&out).File(Header{At: 2}, slices.Values(all[:2]), slices.Values(all[2:])))
	f := newFile("old", scan(out.Bytes()), 0, 0)
	f.Format = 2
	return f
}

func seen(ref record.Ref, uid, body, manager string) record.Entry {
	object := &record.Object{UID: uid, Body: record.NewBody([]byte(body)), Manager: manager}
	if ref == oldPod {
		object.Status = quickjson.Marshal(record.Pod{Workload: oldWorkload})
	}
	return record.Entry{Event: &record.Event{Type: record.Observed, Ref: ref, Object: object}}
}

func gone(ref record.Ref) record.Entry {
	return record.Entry{Event: &record.Event{Type: record.Absent, Ref: ref}}
}

func planned(actions ...record.Action) record.Entry {
	return record.Entry{Plan: &record.Plan{Actions: actions}}
}

// acted gives the outcome of the plan numbered 3.
func acted(ref record.Ref, effect record.Effect, answer string) record.Entry {
	result := record.Result{Ref: ref, Effect: effect, Answer: record.Sum([]byte(answer))}
	return record.Entry{Event: &record.Event{Type: record.Acted, Outcome: &record.Outcome{Plan: 3, Results: []record.Result{result}}}}
}

func TestOldFormatsAreToldWhichChangesWereOwn(t *testing.T) {
	update := record.Action{Verb: record.Update, Ref: oldWorkload, UID: "w"}
	replace := record.Action{Verb: record.Update, Ref: oldWorkload, UID: "w", Replace: true}
	deletePod := record.Action{Verb: record.Delete, Ref: oldPod, UID: "p"}
	type entries = []record.Entry
	for name, c := range map[string]struct {
		entries
		// own has a letter for each event about an object: y if it is argolog's own.
		own string
	}{
		"a reply, its later status, and a change that managedFields do not show": {entries{
			planned(update), seen(oldWorkload, "w", "new", "argolog"), acted(oldWorkload, record.Applied, "new"),
			seen(oldWorkload, "w", "new", "argolog"), seen(oldWorkload, "w", "scaled", "argolog"),
		}, "yyn"},
		"a removal that the watch brought first": {
			entries{planned(update), seen(oldWorkload, "w", "new", ""), acted(oldWorkload, record.Applied, "new")}, "y",
		},
		"a reply to a plan of the file before": {
			entries{{Event: &record.Event{Type: record.Woken}}, seen(oldWorkload, "w", "new", "argolog"), acted(oldWorkload, record.Applied, "new")},
			"y",
		},
		"a lost reply": {entries{planned(update), seen(oldWorkload, "w", "new", "argolog"), acted(oldWorkload, record.Failed, "")}, "y"},
		"an edit that came first": {
			entries{planned(update), seen(oldWorkload, "w", "scaled", "argolog"), acted(oldWorkload, record.Stale, "")}, "n",
		},
		"a replacement, whose pod went before the reply came": {entries{
			planned(replace), gone(oldPod), gone(oldWorkload), seen(oldWorkload, "v", "new", "argolog"), acted(oldWorkload, record.Applied, "new"),
			gone(oldWorkload),
		}, "yyyn"},
		"a pod with a grace period, whose successor has its name": {entries{
			planned(deletePod), seen(oldPod, "p", "terminating", ""), acted(oldPod, record.Applied, ""), gone(oldPod),
			seen(oldPod, "q", "first", "controller"), gone(oldPod),
		}, "yynn"},
		"a deletion that came first":       {entries{planned(deletePod), gone(oldPod), acted(oldPod, record.Stale, "")}, "n"},
		"a deletion after one that failed": {entries{planned(deletePod), acted(oldPod, record.Failed, ""), gone(oldPod)}, "n"},
		"a deletion that is tried again": {
			entries{planned(deletePod), acted(oldPod, record.Failed, ""), gone(oldPod), acted(oldPod, record.Applied, "")}, "y",
		},
	} {
		t.Run(name, func(t *testing.T) {
			f, got := oldFile(t, c.entries...), ""
			for entry := range f.Entries() {
				event := entry.Event
				if event == nil || event.Ref.Name == "" {
					continue
				}
				got += map[bool]string{true: "y", false: "n"}[event.Own]
				if event.Object != nil && event.Own != (event.Object.Manager == "argolog") {
					t.Errorf("entry %d has own=%v and the manager %q", entry.Seq, event.Own, event.Object.Manager)
				}
				for narrowly := range f.Entries(string(event.Type), event.Ref.Kind, "cd") {
					if narrowly.Seq == entry.Seq && narrowly.Event.Own != event.Own {
						t.Errorf("entry %d has another author when it is read with words", entry.Seq)
					}
				}
			}
			if got != c.own {
				t.Errorf("own: %s, want %s", got, c.own)
			}
		})
	}
}

func TestOldFormatsGetCausesFromTheirWords(t *testing.T) {
	const upgrade = "argolog's build or settings changed"
	plan := planned(
		record.Action{Reason: "argolog took the instance over, and it is no longer needed"},
		record.Action{Reason: "both", Causes: []record.Cause{{Reason: "the spec changed (generation 2)"}, {Reason: upgrade}}},
		record.Action{Reason: "the instance is being deleted", Cause: record.Cause{Manager: "flux"}},
	)
	plan.Plan.Held = []record.Action{{Reason: "it was out of sync when argolog started with another build or other settings"}}
	var got []string
	for entry := range oldFile(t, plan).Entries() {
		for _, action := range slices.Concat(entry.Plan.Actions, entry.Plan.Held) {
			for _, cause := range action.AllCauses() {
				got = append(got, fmt.Sprint("(", cause.Move, cause.Manager, ")"))
			}
		}
	}
	if want := "(takeover) () (upgrade) () (upgrade)"; strings.Join(got, " ") != want {
		t.Errorf("the moves and managers are %s, want %s", got, want)
	}
}
