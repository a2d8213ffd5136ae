package export

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// A selection chooses the entries of one file that concern a namespace. With no namespace it chooses all.
// An object elsewhere is chosen only by what it refers to, or because the namespace's instance wrote to it.
type selection struct {
	file      *store.File
	namespace string
	// written holds the objects that the instance's plans name, and targets the namespaces in which it works.
	written map[record.Ref]bool
	targets map[string]bool
	// trustsBundles means that the instance reads ClusterTrustBundles.
	trustsBundles bool
	// neededForClock holds the entries whose number and time replay needs, even if they concern another namespace.
	neededForClock map[uint64]bool
	// included holds the objects elsewhere whose latest event was chosen.
	included  map[record.Ref]bool
	strangers strangers
}

func newSelection(f *store.File, namespace string, others strangers) *selection {
	s := &selection{
		file: f, namespace: namespace, written: map[record.Ref]bool{}, targets: map[string]bool{namespace: true},
		neededForClock: map[uint64]bool{}, included: map[record.Ref]bool{}, strangers: others,
	}
	if namespace == "" {
		return s
	}
	last, _ := f.Last()
	s.neededForClock[last] = true
	snapshot, entries := f.Select(func(h *store.Head) bool {
		others.learn(&record.Event{Ref: h.Ref}, namespace)
		return h.Type == record.Stalled || s.mayConcern(h)
	})
	for entry := range snapshot {
		s.learn(entry)
	}
	for entry := range entries {
		s.learn(entry)
	}
	return s
}

// mayConcern is false for most of the entries that selectEntry leaves out, which saves decoding them.
func (s *selection) mayConcern(h *store.Head) bool {
	here := s.namespace == "" || h.Ref.Namespace == "" || h.Ref.Namespace == s.namespace || h.Ref.Name == s.namespace
	return here || s.neededForClock[h.Seq] || s.included[h.Ref] || s.written[h.Ref] ||
		h.Type == record.Compared || h.Ref.Kind == kinds.ArgoCDExport || history.IsLink(h)
}

// learn notes what an entry tells of the instance's reach.
func (s *selection) learn(entry record.Entry) {
	plan, event := entry.Plan, entry.Event
	if event != nil {
		s.strangers.learn(event, s.namespace)
	}
	switch {
	case plan != nil && plan.Namespace == s.namespace:
		s.neededForClock[plan.At], s.targets[plan.Target] = true, true
		for _, action := range slices.Concat(plan.Actions, plan.Held) {
			s.written[action.Ref] = true
		}
	case plan != nil || event.Object == nil:
	case event.Ref.Namespace == s.namespace && event.Ref.Kind == kinds.ArgoCD:
		trust := s.read(event.Object).Spec.Repo.SystemCATrust
		s.trustsBundles = s.trustsBundles || (trust != nil && len(trust.ClusterTrustBundles) > 0)
	case !slices.Contains(s.referredTo(event.Ref, event.Object), s.namespace):
	case event.Ref.Kind == kinds.Namespace:
		s.targets[event.Ref.Name] = true
	default:
		s.targets[event.Ref.Namespace] = true
	}
}

// references is the part of any manifest through which it can refer to an instance, or an instance to it.
type references struct {
	metav1.ObjectMeta `json:"metadata"`
	Subjects          []rbacv1.Subject `json:"subjects"`
	Spec              struct {
		ManagedBy         string   `json:"managedBy"`
		RestoreNamespaces []string `json:"restoreNamespaces"`
		Repo              api.Repo `json:"repo"`
	} `json:"spec"`
}

func (s *selection) read(object *record.Object) references {
	return quickjson.Read[references](s.file.Body(object.Body.Hash()).JSON())
}

// referredTo gives the namespaces of the instances that an object belongs to, or asks for.
func (s *selection) referredTo(ref record.Ref, object *record.Object) (namespaces []string) {
	kind := kinds.Get(ref.Kind)
	switch {
	case kind == nil:
	case kind.Name == kinds.Namespace:
		for key, value := range s.read(object).Labels {
			if kinds.NamesInstance(key) {
				namespaces = append(namespaces, value)
			}
		}
	case kind.Name == kinds.NamespaceManagement:
		return []string{s.read(object).Spec.ManagedBy}
	case kind.Name == kinds.ArgoCDExport:
		return s.read(object).Spec.RestoreNamespaces
	case object.Controller == "" && (kind.RBAC() || kind.Name == kinds.NotificationsConfiguration):
		return owners(s.read(object))
	}
	return namespaces
}

// owners goes by argolog's annotation, or else by upstream's, or else by the accounts that a binding is for.
func owners(r references) (namespaces []string) {
	if namespace, _, marked := strings.Cut(r.Annotations[kinds.InstanceAnnotation], "/"); marked {
		return []string{namespace}
	}
	for _, subject := range r.Subjects {
		namespaces = append(namespaces, subject.Namespace)
	}
	if len(namespaces) == 0 && r.Annotations[kinds.UpstreamSpaceAnnotation] != "" {
		return []string{r.Annotations[kinds.UpstreamSpaceAnnotation]}
	}
	if len(slices.Compact(namespaces)) > 1 {
		return []string{""} // it is shared, so it is no one instance's
	}
	return namespaces
}

// selectEntry returns the entry with its bodies filled in, and without what it says of other tenants. For an entry
// about another namespace it returns false or, if replay needs its time, an event that only sets the clock.
func (s *selection) selectEntry(entry record.Entry) (record.Entry, bool) {
	if s.namespace == "" {
		s.file.Fill(entry)
		return entry, true
	}
	wasIncluded := entry.Event != nil && s.included[entry.Event.Ref]
	if s.concerns(entry) {
		s.file.Fill(entry)
		s.narrow(entry)
		return entry, true
	}
	if wasIncluded { // it has become another tenant's
		gone := map[bool]record.EventType{false: record.Forgotten, true: record.Compared}[entry.Event.Type == record.Compared]
		entry.Event = &record.Event{Type: gone, Ref: entry.Event.Ref}
		return entry, true
	}
	clockOnly := record.Entry{Seq: entry.Seq, Time: entry.Time, Event: &record.Event{Type: record.Woken}}
	return clockOnly, s.neededForClock[entry.Seq]
}

func (s *selection) concerns(entry record.Entry) bool {
	event := entry.Event
	if event == nil {
		return s.covers(entry.Plan.Unit)
	}
	if event.Outcome != nil {
		return s.covers(event.Outcome.Unit)
	}
	if event.Type == record.Assessed { // its advice may name another tenant, and one instance is quick to plan
		return false
	}
	aboutNoObject := event.Ref.Namespace == "" && event.Ref.Name == "" // settings, the clock, or a whole kind
	if aboutNoObject || event.Ref.Namespace == s.namespace {
		return true
	}
	if app := event.Application; app != nil { // only its instance's export has an Application of another namespace
		s.included[event.Ref] = app.Controller == s.namespace || (app.Controller == "" && s.targets[event.Ref.Namespace])
		return s.included[event.Ref]
	}
	if event.Object == nil {
		return s.included[event.Ref] || s.written[event.Ref]
	}
	s.included[event.Ref] = s.admits(event.Ref, event.Object)
	return s.included[event.Ref]
}

// admits reports whether one version of an object belongs in the export.
func (s *selection) admits(ref record.Ref, object *record.Object) bool {
	kind := kinds.Get(ref.Kind)
	switch {
	case ref.Namespace == s.namespace:
		return true
	case kind == nil:
		return false
	case kind.Name == kinds.Namespace:
		return s.targets[ref.Name]
	case kind.GVK.Kind == kinds.ClusterTrustBundle:
		return s.trustsBundles
	case kind.Cluster && kind.Use == kinds.Input: // the platform's settings
		return true
	}
	referred := s.referredTo(ref, object)
	nobodys := len(referred) == 0 && object.Controller == ""
	return slices.Contains(referred, s.namespace) || (nobodys && s.written[ref])
}

func (s *selection) covers(unit record.Unit) bool {
	return unit.Namespace == s.namespace || unit.Target == s.namespace
}
