package history

import (
	"strings"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// An overview reads enough of a fleet to tell which instances have to be planned. The stored status speaks for the others.
type overview struct {
	*Moment
	// unanswered holds, by namespace, the last event that the operator has not yet been seen to act on.
	unanswered map[string]uint64
}

func (l *Log) overviewAt(at Point) (o *overview, err error) {
	o = &overview{}
	o.Moment, err = l.momentAt(at, func(f *store.File) *Moment {
		o.unanswered = map[string]uint64{}
		hasApplications := false
		for range allEntries(f, string(record.Compared), "application") {
			hasApplications = true
			break
		}
		// Whether the Applications are compared in time depends on the controller's settings and on the clusters' Secrets.
		keep := func(h *store.Head) bool {
			o.note(h)
			kind := kinds.Get(h.Ref.Kind)
			return bearsOnWaves(h) || IsLink(h) || h.Type == record.Compared ||
				(kind != nil && (kind.Workload() || kind.Name == kinds.Pod || (kind.Bulky && hasApplications)))
		}
		needsBody := func(ref record.Ref) bool { return hasApplications || !isWorkload(ref) }
		return fold(f, at, reading{keep: keep, needsBody: needsBody, causeless: true})
	})
	return o, err
}

func (o *overview) note(h *store.Head) {
	namespace := kinds.NamespaceOf(h.Ref)
	switch {
	case h.Type == "": // a plan
		o.unanswered[namespace] = max(o.unanswered[namespace], h.At())
	case h.Type == record.Acted:
		if !h.InSnapshot && !h.Has("error") && h.At() >= o.unanswered[namespace] {
			delete(o.unanswered, namespace)
		} else {
			o.unanswered[namespace] = max(o.unanswered[namespace], h.At())
		}
	case h.InSnapshot || h.Ref.Kind == kinds.Pod || h.Type == record.Compared:
	case !h.Has("own") && !h.Has("found"):
		o.unanswered[namespace] = h.Seq
	}
}

func bearsOnWaves(h *store.Head) bool {
	return h.Ref.Kind == kinds.ArgoCD || h.Ref.Kind == kinds.Namespace || strings.HasSuffix(h.Ref.Name, kinds.RolloutSuffix)
}

// describe fills in an instance that is ready and in sync, and reports whether it is one.
func (o *overview) describe(in *Instance) bool {
	if _, unanswered := o.unanswered[in.Ref.Namespace]; unanswered {
		return false
	}
	summary := o.State.Reported(in.Ref)
	if summary == nil {
		return false
	}
	described := Instance{Ref: in.Ref, Generation: o.State.ArgoCD(in.Ref).Generation, Sync: Synced, Health: Healthy}
	described.Rollout = (*Rollout)(&summary.Rollout)
	described.takeSummary(summary)
	for _, ref := range o.State.Refs(in.Ref.Namespace) {
		object := o.State.Object(ref)
		if !isWorkload(ref) || object.Controller != summary.UID {
			continue
		}
		// One that no component made is left from argocd-operator, and does not count.
		if object.Manager == kinds.FieldManager || componentOf(o.file.Body(hashOf(object))) != "" {
			described.addObject(o.State, "", ref)
		}
	}
	if described.Health != Healthy {
		return false
	}
	described.Components = nil
	*in = described
	return true
}

// instancesIn lists the ArgoCD resources that match a pattern.
func instancesIn(state *planners.State, pattern record.Ref) []*Instance {
	instances := []*Instance{}
	for _, ref := range state.Everywhere(kinds.ArgoCD) {
		if matches(pattern, ref) {
			instances = append(instances, &Instance{Ref: ref})
		}
	}
	return instances
}
