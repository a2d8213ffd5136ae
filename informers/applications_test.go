package informers

import (
	"fmt"
	"testing"
	"time"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/application"
	"github.com/argolog/argolog/metrics"
	"github.com/argolog/argolog/store/record"
)

// appBench feeds Applications to a watch, as its reflector would.
type appBench struct {
	*appWatch
	events  []record.Event
	version int
}

func newAppBench() *appBench {
	b := &appBench{}
	i := New(Options{Emit: func(event record.Event) { b.events = append(b.events, event) }, Meter: metrics.New("")})
	b.appWatch = &appWatch{applications: i.apps}
	return b
}

// see delivers the Application shop, and gives the events that follow.
func (b *appBench) see(refresh string, compared time.Time, failure string) []record.Event {
	b.version++
	const manifest = `{"metadata": {"namespace": "cd", "name": "shop", "resourceVersion": "%d", "annotations": {%q: %q}},
		"status": {"reconciledAt": %q, "conditions": [{"type": %q, "message": %q, "lastTransitionTime": %[4]q}]}}`
	kind := map[bool]string{true: "ComparisonError"}[failure != ""]
	text := fmt.Appendf(nil, manifest, b.version, application.RefreshAnnotation, refresh, compared.Format(time.RFC3339), kind, failure)
	b.updated(b.reduce(reduce(new(quickjson.Read[application.Manifest](text)))))
	return b.news()
}

func (b *appBench) news() []record.Event {
	b.events = nil
	b.flush()
	return b.events
}

func TestOnlyNewsOfAnApplicationIsAnEvent(t *testing.T) {
	b, now := newAppBench(), time.Now()
	expect := func(what string, events []record.Event, check func(*record.Application) bool) {
		t.Helper()
		if (check == nil) != (len(events) == 0) || (check != nil && !check(events[0].Application)) {
			t.Fatalf("%s: %s", what, quickjson.Marshal(events))
		}
	}
	expect("the first sight", b.see("", now.Add(-time.Minute), ""), func(a *record.Application) bool { return a.Overdue.IsZero() })
	expect("a round", b.see("", now.Add(-50*time.Second), ""), nil)
	expect("a failure", b.see("", now.Add(-40*time.Second), "read tcp 10.0.0.1:4711: connection reset"), func(a *record.Application) bool {
		return a.Failure.Class == record.NoConnection && !a.Failure.Since.Before(now)
	})
	expect("the same from another port", b.see("", now.Add(-30*time.Second), "read tcp 10.0.0.1:4712: connection reset"), nil)

	b.Expect([]string{"cd"}, 10*time.Second)
	expect("no round in time", b.news(), func(a *record.Application) bool { return !a.Overdue.IsZero() })
	expect("still none", b.news(), nil)
	b.Expect([]string{"cd"}, time.Hour)
	expect("longer rounds", b.news(), func(a *record.Application) bool { return a.Overdue.IsZero() })
	expect("a request", b.see("hard", now, ""), func(a *record.Application) bool { return a.Refreshing && a.Overdue.IsZero() })
	expect("its answer", b.see("", now, ""), func(a *record.Application) bool { return !a.Refreshing && !a.Refreshed.IsZero() })
	b.version = 0
	expect("a late reply", b.see("hard", now, ""), nil)

	b.events = nil
	if err := b.replace(t.Context(), nil, 0); err != nil {
		t.Fatal(err)
	}
	expect("a list without it", b.events, func(a *record.Application) bool { return a == nil })
}

func TestAFailingApplicationKeepsItsTool(t *testing.T) {
	next := app{Application: record.Application{Failure: record.Failure{Class: record.Unrenderable}}}
	if next.follow(&app{Application: record.Application{Tool: "Helm"}}, time.Now()); next.Tool != "Helm" {
		t.Errorf("its tool is %q, so it would be judged apart from those that are fine", next.Tool)
	}
}

func TestAFailureWithoutADateIsDatedOnArrival(t *testing.T) {
	before := time.Now()
	if events := newAppBench().see("", time.Time{}, "no such host"); events[0].Application.Failure.Since.Before(before) {
		t.Errorf("it fails since %s", events[0].Application.Failure.Since)
	}
}
