package store

import (
	"os"
	"slices"
	"testing"
	"time"
)

func TestRetentionDeletesByAgeAndTellsWhenTheCapCutsItShort(t *testing.T) {
	const day = 24 * time.Hour
	dir, now := t.TempDir(), time.Now().Truncate(time.Second)
	l := open(t, dir, Options{})
	for seq := range uint64(3) {
		must(t, l.Begin(seq, nil))
		must(t, l.Append(events(seq+1, seq+1)))
	}
	must(t, l.Close())
	names, err := list(dir)
	must(t, err)
	for i, age := range []time.Duration{100 * day, 80 * day, 10 * day} {
		must(t, os.Chtimes(names[i].in(dir), now, now.Add(-age)))
	}
	boot := func(o Options, capped time.Time, want ...uint64) int64 {
		t.Helper()
		l := open(t, dir, o)
		defer func() { must(t, l.Close()) }()
		if seqs, _ := contents(t, dir); !slices.Equal(seqs, want) || !l.Capped().Equal(capped) {
			t.Fatalf("with %+v the log holds %v, and was capped at %v", o, seqs, l.Capped())
		}
		return l.Size()
	}
	boot(Options{}, time.Time{}, 1, 2, 3)
	size := boot(Options{Retention: 90 * day}, time.Time{}, 2, 3)
	boot(Options{Retention: 90 * day, MaxSize: size - 1}, now.Add(-80*day), 3)
	boot(Options{Retention: 90 * day}, now.Add(-80*day), 3)
}

func TestAFileCoversPartOfTheRetention(t *testing.T) {
	l := open(t, t.TempDir(), Options{Retention: 10 * time.Hour})
	must(t, l.Begin(0, nil))
	if l.Full() {
		t.Error("a new file is full")
	}
	if l.begun = l.begun.Add(-time.Hour); !l.Full() {
		t.Error("a file stays open for more than a tenth of the retention")
	}
}
