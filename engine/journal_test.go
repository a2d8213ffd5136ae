package engine

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/metrics"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// loop is an engine without workers, whose batches the test commits one at a time.
type loop struct {
	*Engine
	t *testing.T
	// entries are those that have been numbered since the first listing.
	entries []record.Entry
}

func startLoop(t *testing.T, listing *simulate.Cluster) *loop {
	log, err := store.Open(t.TempDir(), store.Options{})
	if err != nil {
		t.Fatal(err)
	}
	l := &loop{t: t}
	audit := func(entries []record.Entry, listing bool) {
		if !listing {
			l.entries = append(l.entries, entries...)
		} else if len(entries) == 1 {
			l.Submit(record.Event{Type: record.Slowed, Ref: record.Ref{Namespace: "late"}}) // it arrives during the listing's last batch
		}
	}
	l.Engine = New(Options{Log: log, Metrics: metrics.New("test"), Logger: zerolog.Nop(), Audit: audit})
	l.cluster.Follow = func(record.Unit, []record.Ref) {}
	t.Cleanup(func() {
		l.queue.stop()
		l.waves.wake.set(time.Time{}, nil)
		if err := log.Close(); err != nil {
			t.Error(err)
		}
	})
	last := record.Event{Type: record.Listed, Ref: record.Ref{Kind: kinds.Service}}
	for entry := range listing.State().Events() {
		if entry.Event.Ref != last.Ref {
			l.Submit(*entry.Event)
		}
	}
	l.commit()
	l.Submit(last)
	l.commit()
	return l
}

func (l *loop) released() (namespaces []string) {
	for _, entry := range l.entries {
		if entry.Event != nil && entry.Event.Type == record.Released {
			namespaces = append(namespaces, entry.Event.Ref.Namespace)
		}
	}
	return namespaces
}

func everyKind(*kinds.Kind) bool { return true }

func TestAPlanOlderThanTheFilesSnapshotIsMadeAgain(t *testing.T) {
	l := startLoop(t, simulate.New(record.Settings{}, time.Now(), everyKind))
	l.commit()
	l.rotate()
	last, logged := l.state.Seq(), len(l.entries)

	older, current := make(chan uint64, 1), make(chan uint64, 1)
	l.journal.push(submission{plan: &record.Plan{At: last - 1}, done: older})
	l.journal.push(submission{plan: &record.Plan{At: last}, done: current})
	l.commit()
	if refused, seq := <-older, <-current; refused != 0 || seq != last+1 || len(l.entries) != logged+1 {
		t.Errorf("after entry %d the plans got the numbers %d and %d, and %d entries were logged", last, refused, seq, len(l.entries)-logged)
	}
}

// waitingFleet has three instances that wait for a wave of one.
func waitingFleet(t *testing.T) *simulate.Cluster {
	c := simulate.New(record.Settings{HoldVersions: true, Waves: record.Waves{Size: 1}}, time.Now(), func(*kinds.Kind) bool { return false })
	for _, version := range []string{"v3.4.1", "v3.4.2"} {
		for _, namespace := range []string{"a", "b", "c"} {
			manifest := fmt.Appendf(nil, `{"metadata":{"name":"argocd","namespace":%q},"spec":{"version":%q}}`, namespace, version)
			instance, err := kinds.Get(kinds.ArgoCD).Decode(manifest)
			if err != nil {
				t.Fatal(err)
			}
			c.Put(kinds.Get(kinds.ArgoCD), instance)
		}
		if _, err := c.Converge(); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

func TestAWaveReleasesOnceHoweverOftenItIsAsked(t *testing.T) {
	l := startLoop(t, waitingFleet(t))
	first := record.Ref{Kind: kinds.ArgoCD, Namespace: "a", Name: "argocd"}
	for range 3 {
		l.Submit(record.Event{Type: record.Woken})
		l.Submit(record.Event{Type: record.Observed, Ref: first, Object: l.state.Object(first)})
		l.commit()
	}
	if got := l.released(); !slices.Equal(got, []string{"a"}) || l.entries[0].Event.Type != record.Released {
		t.Fatalf("%v were released, and the first entry is %+v", got, l.entries[0].Event)
	}

	t.Log("the next goes once the waves need not wait for the first")
	skipped := fmt.Appendf(nil, `{"metadata":{"name":"a","labels":{%q:"true"}}}`, kinds.SkipWavesLabel)
	namespace := record.Ref{Kind: kinds.Namespace, Name: "a"}
	l.Submit(record.Event{Type: record.Observed, Ref: namespace, Object: &record.Object{UID: "a", Body: record.NewBody(skipped)}})
	l.commit()
	l.commit()
	l.Submit(record.Event{Type: record.Absent, Ref: record.Ref{Kind: kinds.ArgoCD, Namespace: "b", Name: "argocd"}})
	l.commit()
	l.commit()
	if got := l.released(); !slices.Equal(got, []string{"a", "b", "c"}) {
		t.Errorf("%v were released", got)
	}
}

func TestWavesThatHadToPauseRunWithoutAnotherEvent(t *testing.T) {
	c := simulate.New(record.Settings{}, time.Now(), everyKind)
	l := startLoop(t, c)
	l.waves.notBefore = time.Now().Add(time.Hour)
	for entry := range waitingFleet(t).State().Events() {
		l.Submit(*entry.Event)
	}
	if l.commit(); len(l.journal.waiting) > 0 {
		t.Fatal("the waves ran during their pause")
	}
	l.waves.pause.set(time.Time{}, nil)
	l.waves.notBefore = time.Time{}
	l.commit()
	if l.commit(); len(l.released()) != 1 {
		t.Errorf("they released %v", l.released())
	}
}
