package informers

import (
	"context"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// source is one watch of one kind.
type source struct {
	*Informers
	feed      *feed
	watch     kube.Source
	namespace string
	// partial means that the watch has a label selector, so an object may leave it and still exist.
	partial      bool
	metadataOnly bool

	// The rest is guarded by mu.
	health
	newest uint64
	// inList is this watch's part of inLists.
	inList map[string]int
}

func (s *source) run(ctx context.Context) {
	s.since = time.Now()
	listAndWatch(ctx, s.feed.kind.Name, s.watch, s)
}

func (s *source) reduce(obj kinds.Object) *observation {
	k := s.feed.kind
	seen := newObservation(k, obj)
	if s.metadataOnly {
		seen.delivered = watchedInFull(k, obj.GetLabels())
		return seen
	}
	size := 0
	if typed, ok := obj.(interface{ Size() int }); ok && seen.relevance == kinds.Labelled {
		size = typed.Size() / 2 // a lower bound, as the annotations may hold a copy that is not kept
	}
	s.mu.Lock()
	g := s.gates[seen.ref]
	wanted := s.Strangers || s.worthKeeping(seen.ref, seen.relevance, size)
	switch k.Name {
	case kinds.Pod:
		workload := s.gates[seen.workload]
		wanted = g.exists() || s.flights[seen.workload] != nil || (workload.exists() && workload.relevance != kinds.Irrelevant)
	case kinds.Namespace:
		wanted = len(s.Settings.Namespaces) == 0 || slices.Contains(s.Settings.Namespaces, obj.GetName())
	}
	// The watch repeats the reply to each of argolog's writes. Recognising that saves encoding the object again.
	sameObject := g.exists() && g.state == record.Observed && g.uid == string(obj.GetUID())
	echo := sameObject && seen.version != 0 && g.version == seen.version
	if !wanted {
		s.drop(seen.ref)
	}
	s.mu.Unlock()
	switch {
	case !wanted:
		return nil
	case echo:
		s.Meter.Watched(k.Name, "unchanged")
		seen.delivered = true
		return seen
	}
	return s.sanitize(k, obj)
}

// drop counts an object that is not kept. A plan can still ask for it. The caller holds mu.
func (i *Informers) drop(ref record.Ref) {
	i.Meter.Watched(ref.Kind, "stranger")
	if kinds.Get(ref.Kind).Bulky {
		i.present[ref] = true // the metadata watch may be behind, and counts on this one
	}
}

func (s *source) updated(seen *observation) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.afterWrites(seen.ref, seen.workload, func() {
		if s.take(seen, changed) {
			s.fetches.Add(seen.ref)
		}
	})
}

// take reports whether the object has to be fetched. The caller holds mu.
func (s *source) take(seen *observation, how origin) bool {
	s.newest = max(s.newest, seen.version)
	if seen.object != nil {
		s.offer(seen, how)
	}
	if !s.metadataOnly {
		return seen.postponed
	}
	s.present[seen.ref] = true
	g := s.gates[seen.ref]
	if !seen.delivered && !s.worthKeeping(seen.ref, seen.relevance, objectOverhead) {
		s.Meter.Watched(seen.ref.Kind, "stranger")
		return false
	}
	upToDate := g != nil && seen.version != 0 && g.version >= seen.version
	return !seen.delivered && !upToDate
}

func (s *source) deleted(obj kinds.Object) {
	seen, uid := newObservation(s.feed.kind, obj), string(obj.GetUID())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.afterWrites(seen.ref, seen.workload, func() { s.takeDeletion(seen.ref, uid) })
}

// takeDeletion takes in that an object has left the watch. The caller holds mu.
func (s *source) takeDeletion(ref record.Ref, uid string) {
	g := s.gates[ref]
	switch {
	case !s.partial:
		delete(s.present, ref)
		s.remove(ref, uid, changed)
	case g.exists() && g.uid == uid:
		time.AfterFunc(time.Second, func() { // it may only have lost its label; by then the metadata watch has usually said which
			s.mu.Lock()
			defer s.mu.Unlock()
			if g.exists() && g.uid == uid {
				s.fetches.Add(ref)
			}
		})
	}
}

func (s *source) replace(ctx context.Context, all []*observation, listVersion uint64) error {
	var fetching errgroup.Group
	fetching.SetLimit(fetchers)
	for _, ref := range s.takeList(all, listVersion) {
		fetching.Go(func() error {
			err := s.fetch(ctx, ref)
			if apierrors.IsForbidden(err) {
				s.fetchFailed(ref, err)
				return nil
			}
			return err
		})
	}
	if err := fetching.Wait(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Meter.Listed(s.succeeded(), nil)
	s.reportKind(s.feed)
	return nil
}

// takeList brings the gates in line with a list, and gives the objects that have to be fetched.
func (s *source) takeList(all []*observation, listVersion uint64) (fetch []record.Ref) {
	slices.SortFunc(all, func(a, b *observation) int { return a.ref.Compare(b.ref) })
	s.mu.Lock()
	defer s.mu.Unlock()
	mine := func(ref record.Ref) bool {
		return ref.Kind == s.feed.kind.Name && (s.namespace == "" || ref.Namespace == s.namespace)
	}
	s.endList()
	for range 2 { // what the watch reported goes first, and a pod may wait for its workload and then for itself
		for _, f := range s.flights {
			f.release()
		}
	}
	restored := listVersion < s.newest // etcd was restored from a backup, so versions start over
	s.newest = listVersion
	if s.metadataOnly {
		maps.DeleteFunc(s.present, func(ref record.Ref, _ bool) bool { return mine(ref) })
	}
	for ref, g := range s.gates {
		if !mine(ref) {
			continue
		}
		if restored {
			g.version = 0
		}
		_, there := slices.BinarySearchFunc(all, ref, func(a *observation, b record.Ref) int { return a.ref.Compare(b) })
		if there && restored && g.state == record.Absent {
			g.uid = ""
		} else if !there && !s.partial && g.version <= listVersion {
			s.remove(ref, g.uid, changed)
		}
	}
	how := changed
	if !s.listed {
		how = found
	}
	for _, seen := range all {
		if s.take(seen, how) {
			fetch = append(fetch, seen.ref)
		}
	}
	return fetch
}

func (s *source) failed(err error) {
	s.Meter.Listed(0, err)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endList()
	if s.fail(err) {
		s.reportKind(s.feed)
	}
}
