package history_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// fleet logs the install of 50 instances and then, for each, a change of the spec, a repair, and the pods' comings and goings.
func fleet(b *testing.B) *scene {
	const instances, podEvents = 50, 40
	s := newScene(b)
	for i := range instances {
		s.apply(fmt.Sprint("team", i), "server: {replicas: 2}")
	}
	s.rotate()
	for i := range instances {
		namespace := fmt.Sprint("team", i)
		s.apply(namespace, "server: {replicas: 2, logLevel: debug}")
		s.edit(record.Ref{Kind: server.Kind, Namespace: namespace, Name: server.Name}, "me", `"replicas":2`, `"replicas":5`)
		s.converge()
		for j := range podEvents {
			s.pod(fmt.Sprint("argocd-server-", j%4), &record.Pod{Ready: j%2 == 0})
		}
	}
	s.flush()
	return s
}

// BenchmarkWhy asks about an object that seldom changes, so that every file of a full log is read.
func BenchmarkWhy(b *testing.B) {
	s := fleet(b)
	snapshot, entries, seq := s.State().Snapshot(), s.Entries(), s.seq()
	entries = entries[len(entries)-3000:]
	for files := 0; files < store.DefaultMaxSize/(16<<20); {
		for batch := range slices.Chunk(entries, 64) {
			batch = slices.Clone(batch)
			for i := range batch {
				seq++
				batch[i].Seq = seq
			}
			if must(0, s.log.Append(batch)); s.log.Full() {
				files++
				must(0, s.log.Begin(seq, snapshot))
			}
		}
	}
	s.Cluster, snapshot, entries = nil, nil, nil //nolint:ineffassign,wastedassign // so that the heap is the query's
	for b.Loop() {
		must(must(history.Open(s.dir)).Why(record.Ref{Kind: kinds.Deployment, Namespace: "team49", Name: "argocd-repo-server"}, 5))
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(s.log.Size())/(1<<20), "log-MiB")
	b.ReportMetric(float64(memory.HeapInuse)/(1<<20), "heap-MiB")
}

// BenchmarkReplay reads a log from disk and folds it. Verifying also makes each recorded plan again.
func BenchmarkReplay(b *testing.B) {
	s := fleet(b)
	v := must(s.open().Verify("v1"))
	rate := func(b *testing.B, n int, unit string) { b.ReportMetric(float64(n*b.N)/b.Elapsed().Seconds(), unit) }
	b.Run("fold", func(b *testing.B) {
		for b.Loop() {
			for file := range s.open().Files() {
				history.Fold(file, history.Point{}, nil)
			}
		}
		rate(b, v.Events, "events/s")
	})
	b.Run("verify", func(b *testing.B) {
		for b.Loop() {
			must(s.open().Verify("v1"))
		}
		rate(b, v.Events, "events/s")
		rate(b, v.Same, "plans/s")
	})
}
