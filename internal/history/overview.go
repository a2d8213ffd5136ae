package history

import (
	"cmp"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// An overview reads enough of a fleet to tell which instances have to be planned. The standings on record speak for the others.
type overview struct {
	*Moment
	// unanswered holds, by namespace, the last event that the operator has not yet been seen to plan for.
	unanswered map[string]uint64
	// doubtful holds those namespaces, and the ones that share a unit with them.
	doubtful planners.Scope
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
		wasStuck := map[record.Ref]bool{}
		keep := func(h *store.Head) bool {
			o.note(h)
			switch kind := kinds.Get(h.Ref.Kind); {
			case h.Type == record.Compared || h.Type == record.Assessed || kinds.BearsOnWaves(h.Ref) || IsLink(h):
				return true
			case kind == nil:
				return false
			case kind.Name == kinds.Pod: // the others do not bear on an instance's health
				if h.Has("stuck") {
					wasStuck[h.Ref] = true
				}
				return wasStuck[h.Ref]
			default: // whether the Applications are compared in time depends on the controller's settings and on the clusters' Secrets
				return kind.Workload() || (kind.Bulky && hasApplications)
			}
		}
		needsBody := func(ref record.Ref) bool { return hasApplications || !isWorkload(ref) }
		return fold(f, at, reading{keep: keep, needsBody: needsBody, causeless: true})
	})
	if err != nil {
		return nil, err
	}
	o.doubtful = planners.Scope{}
	for namespace := range o.unanswered {
		o.doubtful[namespace] = true
	}
	o.State.Widen(o.doubtful)
	return o, nil
}

func (o *overview) note(h *store.Head) {
	namespace := kinds.NamespaceOf(h.Ref)
	switch {
	case h.InSnapshot || h.Ref.Kind == kinds.Pod || h.Type == record.Compared || h.Type == record.Assessed || h.Type == record.Acted:
	case h.Type == "": // a plan comes after the standing that it gives
		if target := cmp.Or(h.Ref.Name, namespace); h.At() >= o.unanswered[target] {
			delete(o.unanswered, target)
		}
	case !h.Has("own") && !h.Has("found"):
		o.unanswered[namespace] = h.Seq
	}
}

// describe fills in an instance whose standing on record is up to date, and reports whether it is one.
func (o *overview) describe(in *Instance) bool {
	standings := o.State.Standings(in.Ref.Namespace)
	// A change of a cluster-scoped object does not tell whose it is.
	if o.doubtful[in.Ref.Namespace] || o.State.ClusterScoped(in.Ref.Namespace) || len(standings) == 0 || standings[0].Instance != in.Ref.Name {
		return false
	}
	in.takeOutlook(o.State.Outlook(in.Ref.Namespace))
	in.takeStandings(o.State, standings)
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
