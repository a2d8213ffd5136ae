package planners

import (
	"cmp"
	"maps"
	"slices"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// place is the namespace that an object is in or, for a Namespace, is.
func place(ref record.Ref) string {
	if ref.Kind == kinds.Namespace {
		return ref.Name
	}
	return ref.Namespace
}

func (s *State) index(e *entry) {
	if e.argocd != nil {
		all := append(s.instances[e.ref.Namespace], e) //nolint:gocritic // stored back below, once sorted
		slices.SortFunc(all, func(a, b *entry) int {
			return cmp.Or(a.argocd.CreationTimestamp.Compare(b.argocd.CreationTimestamp.Time), a.ref.Compare(b.ref))
		})
		s.instances[e.ref.Namespace] = all
	}
	for _, home := range e.homes {
		if s.ties[home] == nil {
			s.ties[home] = map[string]map[record.Ref]bool{}
		}
		set(s.ties[home], place(e.ref), e.ref, true)
	}
}

func (s *State) unindex(e *entry) {
	if e == nil {
		return
	}
	if e.argocd != nil {
		namespace := e.ref.Namespace
		s.instances[namespace] = slices.DeleteFunc(s.instances[namespace], func(other *entry) bool { return other == e })
		if len(s.instances[namespace]) == 0 {
			delete(s.instances, namespace)
		}
	}
	for _, home := range e.homes {
		if unset(s.ties[home], place(e.ref), e.ref); len(s.ties[home]) == 0 {
			delete(s.ties, home)
		}
	}
}

// Units lists every unit that may have something to do, in order.
func (s *State) Units() []record.Unit {
	homes := slices.Collect(maps.Keys(s.ties))
	for namespace := range s.spaces {
		if s.inhabited(namespace) {
			homes = append(homes, namespace)
		}
	}
	slices.Sort(homes)
	var units []record.Unit
	for _, home := range slices.Compact(homes) {
		units = append(append(units, record.Unit{Namespace: home}), s.awayUnits(home)...)
	}
	return tidy(units)
}

// inhabited reports whether a namespace holds a resource that argolog serves.
func (s *State) inhabited(namespace string) bool {
	if s.instance(namespace) != nil {
		return true
	}
	for ref, e := range s.spaces[namespace] {
		if e.object != nil && (ref.Kind == kinds.ArgoCDExport || ref.Kind == kinds.NotificationsConfiguration) {
			return true
		}
	}
	return false
}

// awayUnits gives an instance's units in the namespaces that name it, hold its objects or match its patterns.
func (s *State) awayUnits(home string) (units []record.Unit) {
	for target := range s.ties[home] {
		if target != "" && target != home {
			units = append(units, record.Unit{Namespace: home, Target: target})
		}
	}
	if cr := s.instance(home); cr != nil && components.Selects(cr.argocd, s.settings) {
		for ref := range s.spaces[""] {
			if ref.Kind == kinds.Namespace && ref.Name != home && components.Reaches(cr.argocd, s.settings, ref.Name) {
				units = append(units, record.Unit{Namespace: home, Target: ref.Name})
			}
		}
	}
	return tidy(units)
}

// visitors gives the namespaces of the other instances that have business in target.
func (s *State) visitors(target string) (homes []string) {
	if e := s.namespace(target); e != nil {
		homes = append(homes, e.homes...)
	}
	for _, e := range s.spaces[target] {
		homes = append(homes, e.homes...)
	}
	return append(homes, s.homesWhere(func(cr *entry) bool {
		return components.Selects(cr.argocd, s.settings) && components.Reaches(cr.argocd, s.settings, target)
	})...)
}

func (s *State) homesWhere(holds func(cr *entry) bool) (homes []string) {
	for home, all := range s.instances {
		if holds(all[0]) {
			homes = append(homes, home)
		}
	}
	return homes
}

// affected gives the units that a change of one object concerns, and no others.
func (s *State) affected(ref record.Ref, old, next *entry) []record.Unit {
	var units []record.Unit
	here := place(ref)
	wake := func(target string, homes ...string) {
		for _, home := range homes {
			units = append(units, record.Unit{Namespace: home, Target: target})
		}
	}
	var named []string
	for _, e := range []*entry{old, next} {
		if e != nil {
			named = append(named, e.homes...)
		}
	}
	wake(here, named...)
	if here != "" && s.concernsHome(ref, next) {
		wake("", here)
	}
	gone := next == nil || next.object == nil
	switch kind := kinds.Get(ref.Kind); {
	case kind.Name == kinds.ArgoCD && (old == nil || gone || old.seq != next.seq):
		units = append(units, s.awayUnits(here)...)
		if old == nil || gone {
			wake(here, s.visitors(here)...)
		}
	case kind.Name == kinds.Namespace || kind.Name == kinds.NamespaceManagement:
		homes := append(s.visitors(here), named...)
		wake(here, homes...)
		wake("", homes...)
	case kind.Name == kinds.ArgoCDExport || (kind.Cluster && (gone || !kind.RBAC())):
		wake("", s.homesWhere(func(cr *entry) bool { return s.reads(cr, ref) })...)
	case gone && (kind.RBAC() || kind.Name == kinds.NotificationsConfiguration):
		wake(here, s.visitors(here)...) // it may have been in another instance's way
	}
	return tidy(units)
}

func (s *State) concernsHome(ref record.Ref, next *entry) bool {
	if ref.Kind == kinds.Pod {
		pod := status[record.Pod](next)
		return pod.Stuck != "" && pod.Workload.Kind == kinds.StatefulSet
	}
	served := ref.Kind == kinds.ArgoCD || ref.Kind == kinds.ArgoCDExport || ref.Kind == kinds.NotificationsConfiguration
	return served || s.inhabited(place(ref))
}

// reads reports whether an instance depends on an object that is neither in its namespace nor tied to it.
func (s *State) reads(cr *entry, ref record.Ref) bool {
	switch ref.Kind {
	case kinds.ArgoCDExport:
		return cr.argocd.Spec.Import != nil && cr.argocd.Spec.Import.Name == ref.Name
	case kinds.ClusterTrustBundle:
		return cr.argocd.Spec.Repo.SystemCATrust != nil
	case kinds.ClusterRole, kinds.ClusterRoleBinding:
		return components.ClusterScoped(s.settings, cr.ref.Namespace)
	}
	return true
}

// tidy sorts units and drops repeats and those that name no instance's namespace.
func tidy(units []record.Unit) []record.Unit {
	for i, unit := range units {
		if unit.Target == unit.Namespace {
			units[i].Target = ""
		}
	}
	slices.SortFunc(units, record.Unit.Compare)
	return slices.DeleteFunc(slices.Compact(units), func(u record.Unit) bool { return u.Namespace == "" })
}
