package informers

import (
	"context"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// The Secrets and ConfigMaps that are watched in full: Argo CD's own, and those for clusters and repositories.
// All others are watched by metadata.
const (
	argoCDSelector = kinds.PartOfLabel + "=argocd"
	accessSelector = kinds.SecretTypeLabel + " in (cluster,repository,repo-creds)," + kinds.PartOfLabel + "!=argocd"
)

func watchedInFull(k *kinds.Kind, labels map[string]string) bool {
	return labels[kinds.PartOfLabel] == "argocd" || (k.Name == kinds.Secret && kinds.GivesAccess(labels))
}

// feed is all the watches of one kind.
type feed struct {
	kind    *kinds.Kind
	sources []*source
	stop    context.CancelFunc
	// tried is closed once there has been an event about the kind.
	tried chan struct{}
}

// serve starts or stops a kind's watches, as its API comes and goes.
func (i *Informers) serve(ctx context.Context, k *kinds.Kind, served bool) {
	i.mu.Lock()
	defer i.mu.Unlock()
	f := i.feeds[k.Name]
	if k.Name == kinds.Application && !i.Strangers {
		i.apps.serve(ctx, k, served)
	}
	switch {
	case served && (k.Use == kinds.Presence || len(i.watchedNamespaces(k)) == 0):
		i.emitKind(k.Name, record.Listed, nil)
	case served && f == nil:
		i.startFeed(ctx, k)
	case !served:
		if f != nil {
			f.stop()
			delete(i.feeds, k.Name)
		}
		i.emitKind(k.Name, record.Absent, nil)
		for ref, g := range i.gates {
			if ref.Kind == k.Name {
				i.remove(ref, g.uid, changed)
			}
		}
	}
}

func (i *Informers) startFeed(ctx context.Context, k *kinds.Kind) {
	ctx, stop := context.WithCancel(ctx)
	f := &feed{kind: k, stop: stop, tried: make(chan struct{})}
	i.feeds[k.Name] = f
	var after []*feed
	for _, namespace := range i.watchedNamespaces(k) {
		add := func(s *source) {
			s.Informers, s.feed, s.namespace = i, f, namespace
			f.sources = append(f.sources, s)
		}
		switch {
		case k.Bulky:
			add(&source{watch: i.Client.Objects(k, namespace, argoCDSelector), partial: true})
			if k.Name == kinds.Secret {
				add(&source{watch: i.Client.Objects(k, namespace, accessSelector), partial: true})
			}
			add(&source{watch: i.Client.Metadata(k.GVR(), namespace), metadataOnly: true})
		case k.Name == kinds.Pod: // a pod is kept only if its workload is, so workloads are listed first
			add(&source{watch: i.Client.Objects(k, namespace, kinds.NameLabel)})
			after = []*feed{i.feeds[kinds.Deployment], i.feeds[kinds.StatefulSet]}
		default:
			add(&source{watch: i.Client.Objects(k, namespace, "")})
		}
	}
	for _, s := range f.sources {
		i.running.Go(func() {
			for _, earlier := range after {
				select {
				case <-earlier.tried:
				case <-ctx.Done():
				}
			}
			s.run(ctx)
		})
	}
}

// reportKind emits whether a kind is listed or unknown, once each of its watches has been tried. The caller holds mu.
func (i *Informers) reportKind(f *feed) {
	state := record.Listed
	var failure error
	for _, s := range f.sources {
		if !s.listed && s.failure == nil {
			return
		}
		if s.failure != nil {
			state, failure = record.Unknown, s.failure
		}
	}
	if i.feeds[f.kind.Name] != f {
		return
	}
	i.emitKind(f.kind.Name, state, failure)
	select {
	case <-f.tried:
	default:
		close(f.tried)
	}
}

// watchedNamespaces gives those that each need a watch of a kind. "" stands for all.
func (i *Informers) watchedNamespaces(k *kinds.Kind) []string {
	if i.Where != nil {
		return i.Where(k)
	}
	if k.Cluster || len(i.Settings.Namespaces) == 0 {
		return []string{""}
	}
	return i.Settings.Namespaces
}
