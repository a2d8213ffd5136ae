package informers

import (
	"context"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

const (
	fetchers     = 8
	fetchTimeout = 30 * time.Second
	// quietFailures is how many tries may fail before an object or kind is reported as unknown.
	quietFailures = 4
)

// Follow sets the Secrets and ConfigMaps, sorted, that a unit depends on. Each that is new gets an event soon, and one for every change.
func (i *Informers) Follow(unit record.Unit, refs []record.Ref) {
	i.mu.Lock()
	defer i.mu.Unlock()
	before, refs := i.follows[unit], i.expand(refs)
	if slices.Equal(before, refs) {
		return
	}
	i.follows[unit] = refs
	if len(refs) == 0 {
		delete(i.follows, unit)
	}
	for _, ref := range refs {
		i.followers[ref]++
		if i.followers[ref] == 1 {
			i.startFollowing(ref)
		}
	}
	for _, ref := range before {
		i.followers[ref]--
		if i.followers[ref] == 0 {
			delete(i.followers, ref)
			i.forget(ref)
		}
	}
}

// expand replaces each prefix by the objects that it stands for now.
func (i *Informers) expand(refs []record.Ref) []record.Ref {
	if !slices.ContainsFunc(refs, record.Ref.Prefix) {
		return refs
	}
	all := slices.DeleteFunc(slices.Clone(refs), record.Ref.Prefix)
	for _, prefix := range slices.DeleteFunc(slices.Clone(refs), func(ref record.Ref) bool { return !ref.Prefix() }) {
		for ref := range i.present {
			if ref.Kind == prefix.Kind && ref.Namespace == prefix.Namespace && strings.HasPrefix(ref.Name, strings.TrimSuffix(prefix.Name, "*")) {
				all = append(all, ref)
			}
		}
	}
	slices.SortFunc(all, record.Ref.Compare)
	return slices.Compact(all)
}

func (i *Informers) startFollowing(ref record.Ref) {
	g := i.gate(ref)
	switch {
	case g.exists():
	case i.present[ref]:
		g.state = "" // so that the fetched object counts as found, not as changed
		i.fetches.Add(ref)
	default:
		g.state = record.Absent
		i.pass(g, record.Event{Type: record.Absent, Ref: ref}, found)
	}
}

func (i *Informers) forget(ref record.Ref) {
	g := i.gates[ref]
	if g == nil || g.keptForItself() {
		return
	}
	i.refund(g, ref)
	i.pass(g, record.Event{Type: record.Forgotten, Ref: ref}, written)
	if g.state == record.Absent && g.uid != "" {
		i.dropLater(ref, g)
	} else {
		delete(i.gates, ref)
	}
}

// keptForItself reports whether an object stays once no plan follows it.
func (g *gate) keptForItself() bool {
	cheap := g.account == nil || g.account.allowance == labelAllowance
	return g.exists() && (g.relevance == kinds.Needed || (g.relevance == kinds.Labelled && cheap))
}

func (i *Informers) fetchQueued(ctx context.Context) {
	for {
		ref, stopped := i.fetches.Get()
		if stopped {
			return
		}
		if err := i.fetch(ctx, ref); err == nil {
			i.fetches.Forget(ref)
		} else if ctx.Err() == nil {
			i.fetchFailed(ref, err)
		}
		i.fetches.Done(ref)
	}
}

// fetch reads an object that no watch delivers whole, or that there was no room for.
func (i *Informers) fetch(ctx context.Context, ref record.Ref) error {
	i.mu.Lock()
	var before gate
	if g := i.gates[ref]; g != nil {
		before = *g
	}
	i.mu.Unlock()

	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	obj, err := i.Client.Get(ctx, ref)
	if err != nil && !apierrors.IsNotFound(err) {
		return err
	}
	var s *observation
	if err == nil {
		s = i.sanitize(kinds.Get(ref.Kind), obj)
	}

	i.mu.Lock()
	defer i.mu.Unlock()
	how := changed
	followed, stillListing := i.followers[ref] > 0, i.kindEvents[ref.Kind].Type == ""
	if before.state == "" && (followed || stillListing) {
		how = found
	}
	g := i.gates[ref]
	switch {
	case s != nil && i.worthKeeping(ref, s.relevance, sizeOf(s.object)):
		i.admit(s, how)
	case s == nil && g.exists():
		i.remove(ref, before.uid, how)
	case s == nil && g != nil && g.state != record.Absent:
		g.state = record.Absent
		i.pass(g, record.Event{Type: record.Absent, Ref: ref}, how)
	}
	return nil
}

func (i *Informers) fetchFailed(ref record.Ref, err error) {
	i.Meter.Listed(0, err)
	i.mu.Lock()
	defer i.mu.Unlock()
	if !i.present[ref] && i.gates[ref] == nil {
		i.fetches.Forget(ref)
		return
	}
	worthReporting := apierrors.IsForbidden(err) || i.fetches.NumRequeues(ref) >= quietFailures
	g := i.gates[ref]
	unreported := g != nil && g.state != record.Unknown
	if worthReporting && unreported && i.followers[ref] > 0 {
		if g.state == record.Absent {
			g.uid = ""
		}
		g.state = record.Unknown
		i.pass(g, record.Event{Type: record.Unknown, Ref: ref, Error: err.Error()}, changed)
	}
	i.fetches.AddRateLimited(ref)
}
