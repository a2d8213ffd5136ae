package informers

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store/record"
)

// bench is informers with one watch of Secrets by each means, fed by hand.
type bench struct {
	*Informers
	t                   *testing.T
	delivered, metadata *source
	events              []record.Event
}

func (*bench) Watched(string, string)      {}
func (*bench) Listed(time.Duration, error) {}

func onBench(t *testing.T, name string, test func(*bench)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			b := &bench{t: t}
			b.Informers = New(Options{Sanitizer: sanitize.New(), Meter: b, Emit: func(e record.Event) { b.events = append(b.events, e) }})
			defer b.fetches.ShutDown()
			f := &feed{kind: kinds.Get(kinds.Secret)}
			b.delivered = &source{Informers: b.Informers, feed: f, partial: true, health: health{listed: true}}
			b.metadata = &source{Informers: b.Informers, feed: f, metadataOnly: true, health: health{listed: true}}
			test(b)
		})
	})
}

func secret(uid string, version int, value string) *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: "cd", Name: "s", UID: types.UID(uid), ResourceVersion: strconv.Itoa(version),
			Labels: map[string]string{kinds.PartOfLabel: "argocd"},
		},
		Data: map[string][]byte{"key": []byte(value)},
	}
}

func unrelated(version int) *corev1.Secret {
	s := secret("a", version, "theirs")
	s.Labels = nil
	return s
}

func theSecret() record.Ref { return record.Ref{Kind: kinds.Secret, Namespace: "cd", Name: "s"} }

func (s *source) arrive(obj kinds.Object) { s.updated(s.reduce(obj)) }

// expect checks the events since the last call, each as its type and version.
func (b *bench) expect(want ...string) {
	b.t.Helper()
	synctest.Wait()
	var got []string
	for _, e := range b.events {
		text := string(e.Type)
		if e.Object != nil {
			text += " " + e.Object.Version
		}
		got = append(got, text)
	}
	if b.events = nil; !slices.Equal(got, want) {
		b.t.Fatalf("events %q, want %q", got, want)
	}
}

func TestGate(t *testing.T) {
	onBench(t, "older versions and versions that change nothing are dropped", func(b *bench) {
		b.Report(b.delivered.feed.kind, secret("a", 5, "new"), true)
		b.delivered.arrive(secret("a", 4, "old"))
		b.delivered.arrive(secret("a", 5, "new"))
		b.delivered.arrive(secret("a", 6, "new"))
		b.expect("observed 5")
	})
	onBench(t, "no event holds a value", func(b *bench) {
		s := secret("a", 1, "hunter2")
		s.Annotations = map[string]string{corev1.LastAppliedConfigAnnotation: "hunter2"}
		b.delivered.arrive(s)
		if body := string(b.events[0].Object.Body.JSON()); strings.Contains(body, "hunter2") || strings.Contains(body, "aHVudGVyMg") {
			b.t.Fatal(body)
		}
	})
	onBench(t, "a late reply does not bring a deleted object back", func(b *bench) {
		b.delivered.arrive(secret("a", 1, "x"))
		b.metadata.deleted(secret("a", 3, "x"))
		b.Report(b.delivered.feed.kind, secret("a", 2, "y"), true)
		b.delivered.arrive(secret("b", 4, "x"))
		b.Gone(theSecret(), "a")
		b.expect("observed 1", "absent", "forgotten", "observed 4")
	})
	onBench(t, "a tombstone goes in the end", func(b *bench) {
		b.delivered.arrive(secret("a", 1, "x"))
		b.Gone(theSecret(), "a")
		time.Sleep(tombstoneLife + time.Second)
		if synctest.Wait(); len(b.gates) > 0 {
			b.t.Fatal("it is still there")
		}
	})
	onBench(t, "a busy object is thinned out, and its last state arrives", func(b *bench) {
		for v := 1; v <= 500; v++ {
			b.delivered.arrive(secret("a", v, fmt.Sprint(v)))
			time.Sleep(20 * time.Millisecond)
		}
		time.Sleep(time.Second)
		synctest.Wait()
		if n, last := len(b.events), b.events[len(b.events)-1]; n > eventBurst+11*eventRate || last.Object.Version != "500" {
			b.t.Fatalf("%d events, the last of version %s", n, last.Object.Version)
		}
	})
	onBench(t, "the reply to a write does not wait", func(b *bench) {
		for v := 1; v <= eventBurst+1; v++ {
			b.delivered.arrive(secret("a", v, fmt.Sprint(v)))
		}
		b.events = nil
		b.Report(b.delivered.feed.kind, secret("a", eventBurst+1, fmt.Sprint(eventBurst+1)), true)
		b.expect(fmt.Sprint("observed ", eventBurst+1))
	})
}

func TestRelist(t *testing.T) {
	onBench(t, "it removes only what is no newer than itself", func(b *bench) {
		b.delivered.arrive(secret("a", 10, "x"))
		b.metadata.takeList(nil, 9)
		b.expect("observed 10")
		b.metadata.takeList(nil, 11)
		b.expect("absent", "forgotten")
	})
	onBench(t, "it starts over when versions have gone backwards", func(b *bench) {
		b.delivered.arrive(secret("a", 10, "new"))
		b.delivered.takeList([]*observation{b.delivered.reduce(secret("a", 3, "old"))}, 4)
		b.expect("observed 10", "observed 3")
	})
}

func TestFollow(t *testing.T) {
	unit := record.Unit{Namespace: "cd"}
	onBench(t, "other people's Secrets give no event and no request", func(b *bench) {
		b.metadata.arrive(unrelated(1))
		b.metadata.arrive(unrelated(2))
		b.metadata.deleted(unrelated(3))
		if b.expect(); b.fetches.Len()+len(b.gates)+len(b.present) > 0 {
			b.t.Fatal("something was kept or fetched")
		}
	})
	onBench(t, "absence costs no request, and a later arrival is fetched", func(b *bench) {
		b.Follow(unit, []record.Ref{theSecret()})
		if b.expect("absent"); b.fetches.Len() != 0 {
			b.t.Fatal("it was fetched")
		}
		if b.metadata.arrive(unrelated(1)); b.fetches.Len() != 1 {
			b.t.Fatal("it was not fetched")
		}
	})
	onBench(t, "one that exists is not called absent while it is fetched", func(b *bench) {
		b.metadata.arrive(unrelated(1))
		b.Follow(unit, []record.Ref{theSecret()})
		b.expect()
		b.Follow(unit, nil)
		b.expect("forgotten")
	})
}

func TestWhoOnlyRemovesAFieldIsNotTakenForTheLastWriter(t *testing.T) {
	onBench(t, "removals", func(b *bench) {
		for version, step := range []struct {
			lastWrite int64
			keys      string
			want      string
		}{{1, "abc", "helm"}, {1, "ab", ""}, {2, "a", "helm"}, {2, "ad", "helm"}} {
			s := secret("a", version+1, "")
			s.ManagedFields = []metav1.ManagedFieldsEntry{{Manager: "helm", Time: new(metav1.Unix(step.lastWrite, 0))}}
			for _, key := range step.keys {
				s.Data[string(key)] = []byte("value")
			}
			if b.delivered.arrive(s); b.events[version].Object.Manager != step.want {
				b.t.Errorf("%+v: the manager is %q", step, b.events[version].Object.Manager)
			}
		}
	})
}
