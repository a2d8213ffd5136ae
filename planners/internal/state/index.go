package state

import (
	"cmp"
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/store/record"
)

func (s *State) index(e *Entry) {
	if e.Saved != nil {
		s.saved.set(e.Ref, e)
	}
	if e.ArgoCD != nil {
		all := slices.Concat(s.instances.get(e.Ref.Namespace), []*Entry{e})
		slices.SortFunc(all, func(a, b *Entry) int {
			return cmp.Or(a.ArgoCD.CreationTimestamp.Compare(b.ArgoCD.CreationTimestamp.Time), a.Ref.Compare(b.Ref))
		})
		s.instances.set(e.Ref.Namespace, all)
	}
	for _, instanceNamespace := range e.instanceNamespaces {
		s.referrers.set(e.referrerOf(instanceNamespace), e)
	}
}

func (s *State) unindex(e *Entry) {
	if e == nil {
		return
	}
	if e.Saved != nil {
		s.saved.delete(e.Ref)
	}
	if e.ArgoCD != nil {
		namespace := e.Ref.Namespace
		rest := slices.DeleteFunc(slices.Clone(s.instances.get(namespace)), func(other *Entry) bool { return other == e })
		if len(rest) == 0 {
			s.instances.delete(namespace)
		} else {
			s.instances.set(namespace, rest)
		}
	}
	for _, instanceNamespace := range e.instanceNamespaces {
		s.referrers.delete(e.referrerOf(instanceNamespace))
	}
}

func (e *Entry) referrerOf(instanceNamespace string) referrer {
	return referrer{record.Unit{Namespace: instanceNamespace, Target: kinds.NamespaceOf(e.Ref)}, e.Ref}
}

// Units lists every unit that may have something to do, in order.
func (s *State) Units() []record.Unit {
	instanceNamespaces := map[string]bool{}
	for r := range s.referrers.all() {
		instanceNamespaces[r.Namespace] = true
	}
	for ref, e := range s.objects.all() {
		if e.Object != nil && served(ref.Kind) {
			instanceNamespaces[ref.Namespace] = true
		}
	}
	var units []record.Unit
	for instanceNamespace := range instanceNamespaces {
		units = append(append(units, record.Unit{Namespace: instanceNamespace}), s.targetUnits(instanceNamespace)...)
	}
	return normalizeUnits(units)
}

// served reports whether argolog makes objects for the resources of a kind.
func served(kind string) bool {
	return kind == kinds.ArgoCD || kind == kinds.ArgoCDExport || kind == kinds.NotificationsConfiguration
}

// hasOwnResources reports whether a namespace holds a resource that argolog serves.
func (s *State) hasOwnResources(namespace string) bool {
	if s.instance(namespace) != nil {
		return true
	}
	for _, kind := range []string{kinds.ArgoCDExport, kinds.NotificationsConfiguration} {
		for _, e := range s.entriesOf(kind, namespace) {
			if e.Object != nil {
				return true
			}
		}
	}
	return false
}

// targetUnits gives an instance's units in the namespaces that name it, hold its objects or match its patterns.
func (s *State) targetUnits(instanceNamespace string) (units []record.Unit) {
	for r := range s.referrersOf(instanceNamespace) {
		if r.Target != "" && r.Target != instanceNamespace {
			units = append(units, r.Unit)
		}
	}
	if cr := s.instance(instanceNamespace); cr != nil && components.Selects(cr.ArgoCD, s.settings) {
		for ref := range s.entriesOf(kinds.Namespace, "") {
			if ref.Name != instanceNamespace && components.Reaches(cr.ArgoCD, s.settings, ref.Name) {
				units = append(units, record.Unit{Namespace: instanceNamespace, Target: ref.Name})
			}
		}
	}
	return normalizeUnits(units)
}

// instancesReaching gives the namespaces of the other instances that manage target, have objects in it or match it with a pattern.
func (s *State) instancesReaching(target string) (instanceNamespaces []string) {
	if e := s.namespace(target); e != nil {
		instanceNamespaces = append(instanceNamespaces, e.instanceNamespaces...)
	}
	for _, e := range s.entriesIn(target) {
		instanceNamespaces = append(instanceNamespaces, e.instanceNamespaces...)
	}
	return append(instanceNamespaces, s.instancesWhere(func(cr *Entry) bool {
		return components.Selects(cr.ArgoCD, s.settings) && components.Reaches(cr.ArgoCD, s.settings, target)
	})...)
}

func (s *State) instancesWhere(holds func(cr *Entry) bool) (instanceNamespaces []string) {
	for instanceNamespace, all := range s.instances.all() {
		if holds(all[0]) {
			instanceNamespaces = append(instanceNamespaces, instanceNamespace)
		}
	}
	return instanceNamespaces
}

// affected gives the units that a change of one object concerns, and no others.
func (s *State) affected(ref record.Ref, old, next *Entry) []record.Unit {
	changesBudget := (old != nil && old.OverBudget) != (next != nil && next.OverBudget)
	if kinds.Get(ref.Kind).Use == kinds.Audited && !changesBudget && old.Exists() == next.Exists() {
		return nil
	}
	var units []record.Unit
	here := kinds.NamespaceOf(ref)
	wake := func(target string, instanceNamespaces ...string) {
		for _, instanceNamespace := range instanceNamespaces {
			units = append(units, record.Unit{Namespace: instanceNamespace, Target: target})
		}
	}
	var named []string
	for _, e := range []*Entry{old, next} {
		if e != nil {
			named = append(named, e.instanceNamespaces...)
		}
	}
	wake(here, named...)
	if here != "" && s.concernsMainUnit(ref, next) {
		wake("", here)
	}
	gone := next == nil || next.Object == nil
	cameOrWent := old == nil || old.Object == nil || gone
	wake("", s.otherEndsOfRestores(ref, old, next)...)
	kind := kinds.Get(ref.Kind)
	// Any instance may read a cluster-scoped input, or want the name of a cluster role or binding that has gone.
	sharedInput := kind.Cluster && (gone || !kind.RBAC())
	switch {
	case kind.Name == kinds.ArgoCD && (cameOrWent || changesTargets(old, next)):
		units = append(units, s.targetUnits(here)...)
		if cameOrWent {
			wake(here, s.instancesReaching(here)...)
		}
	case kind.Name == kinds.Namespace || kind.Name == kinds.NamespaceManagement:
		instanceNamespaces := append(s.instancesReaching(here), named...)
		wake(here, instanceNamespaces...)
		wake("", instanceNamespaces...)
	case kind.Name == kinds.ArgoCDExport || sharedInput:
		wake("", s.instancesWhere(func(cr *Entry) bool { return s.reads(cr, ref) })...)
	case gone && (kind.RBAC() || kind.Name == kinds.NotificationsConfiguration):
		wake(here, s.instancesReaching(here)...) // it may have been in another instance's way
	}
	return normalizeUnits(units)
}

// otherEndsOfRestores gives the namespaces that a change concerns because of a restore between two namespaces.
// The export's namespace follows the instance's status, and the instance follows the Job in the export's namespace.
func (s *State) otherEndsOfRestores(ref record.Ref, versions ...*Entry) (namespaces []string) {
	exportNamespace := func(cr *Entry) string {
		if cr == nil || cr.ArgoCD == nil || cr.ArgoCD.Spec.Import == nil {
			return ""
		}
		return cr.ArgoCD.Spec.Import.Namespace
	}
	if ref.Kind == kinds.Job {
		return s.instancesWhere(func(cr *Entry) bool { return exportNamespace(cr) == ref.Namespace })
	}
	for _, e := range versions {
		if namespace := exportNamespace(e); namespace != "" && s.hasOwnResources(namespace) {
			namespaces = append(namespaces, namespace)
		}
	}
	return namespaces
}

// concernsMainUnit reports whether a change matters to the plan for the namespace that the object is in.
func (s *State) concernsMainUnit(ref record.Ref, next *Entry) bool {
	if ref.Kind == kinds.Pod {
		return podTrouble(Status[record.Pod](next)) != ""
	}
	return served(ref.Kind) || s.hasOwnResources(kinds.NamespaceOf(ref))
}

// reads reports whether an instance depends on an object that is neither in its namespace nor refers to it.
func (s *State) reads(cr *Entry, ref record.Ref) bool {
	switch ref.Kind {
	case kinds.ArgoCDExport:
		return cr.ArgoCD.Spec.Import != nil && cr.ArgoCD.Spec.Import.Name == ref.Name
	case kinds.ClusterTrustBundle, kinds.ClusterTrustBundleV1:
		return cr.ArgoCD.Spec.Repo.SystemCATrust != nil
	case kinds.ClusterRole, kinds.ClusterRoleBinding:
		return components.ClusterScoped(s.settings, cr.Ref.Namespace)
	}
	return true
}

// normalizeUnits sorts units, and drops duplicates and those without a namespace.
func normalizeUnits(units []record.Unit) []record.Unit {
	for i, unit := range units {
		if unit.Target == unit.Namespace {
			units[i].Target = ""
		}
	}
	slices.SortFunc(units, record.Unit.Compare)
	return slices.DeleteFunc(slices.Compact(units), func(u record.Unit) bool { return u.Namespace == "" })
}

// changesTargets reports whether a new version of an ArgoCD matters in its target namespaces.
// Of its status only the rollout does, which says what they follow.
func changesTargets(old, next *Entry) bool {
	return old.Seq != next.Seq || old.member == nil || rollout.Followed(old.member.Rollout) != rollout.Followed(next.member.Rollout)
}
