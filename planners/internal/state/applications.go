package state

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// Application is the last event about one of Argo CD's Applications.
type Application struct {
	Ref record.Ref
	*record.Application

	seq  uint64
	time time.Time
}

// Applications gives those of the instance in a namespace, in order: its own, and those in its source namespaces.
func (s *State) Applications(namespace string) (all []Application) {
	cr := s.instance(namespace)
	if cr == nil {
		return nil
	}
	candidates := s.apps.from(record.Ref{Namespace: namespace}, func(ref record.Ref) bool { return ref.Namespace == namespace })
	if components.Selects(cr.ArgoCD, s.settings) {
		candidates = s.apps.all()
	}
	var last string
	var reached, hasInstance bool
	for ref, app := range candidates {
		if ref.Namespace != last {
			last, hasInstance = ref.Namespace, s.instance(ref.Namespace) != nil
			reached = last == namespace || components.Reaches(cr.ArgoCD, s.settings, last)
		}
		// One that no controller has compared yet belongs to the instance beside it, if there is one.
		if reached && (app.Controller == namespace || (app.Controller == "" && (last == namespace || !hasInstance))) {
			all = append(all, *app)
		}
	}
	return all
}

// ApplicationsListed reports whether the first list of Applications is over. It fails if they cannot be listed.
func (s *State) ApplicationsListed() (bool, error) {
	event := cmp.Or(s.appList.Event, &record.Event{})
	discovery := cmp.Or(s.apis[kinds.Application].Event, &record.Event{})
	if failure := cmp.Or(event.Error, discovery.Error); failure != "" {
		return true, errors.New("cannot list Applications: " + failure)
	}
	return !event.Listing, nil
}

// LackedField describes a field that a version of Argo CD writes and an installed CRD would drop, or gives nothing.
func (s *State) LackedField(version string) string {
	wanted, _ := argocd.ParseVersion(version)
	for _, field := range argocd.WrittenFields() {
		if event := s.appList.Event; event != nil && slices.Contains(event.Dropped, field.ID()) && field.Since.CompareMinor(wanted) <= 0 {
			return "the CRD " + field.CRD + " lacks " + field.Path + ", which Argo CD " + wanted.MinorName() + " writes"
		}
	}
	return ""
}

// ForgetApplications leaves the Applications out, for a preview: no controller answers there, so an upgrade would wait for them.
func (s *State) ForgetApplications() {
	s.apps, s.appList = newTable[record.Ref, *Application](byNamespace), record.Entry{}
}

// compared takes in an event about an Application, or about the list of them.
func (s *State) compared(in record.Entry) (units []record.Unit) {
	event := in.Event
	namespaces := []string{event.Ref.Namespace}
	if event.Ref.Name == "" {
		s.appList, namespaces = in, s.instancesWhere(func(cr *Entry) bool { return event.Error != "" || s.awaitsApplications(cr) })
		for ref, app := range s.apps.all() {
			if last := len(namespaces) - 1; last < 0 || namespaces[last] != cmp.Or(app.Controller, ref.Namespace) {
				namespaces = append(namespaces, cmp.Or(app.Controller, ref.Namespace))
			}
		}
	} else {
		namespaces = append(namespaces, s.controllersOf(s.apps.get(event.Ref))...)
		s.apps.delete(event.Ref)
	}
	if event.Application != nil {
		app := &Application{Ref: event.Ref, Application: event.Application, seq: in.Seq, time: s.now}
		s.apps.set(event.Ref, app)
		namespaces = append(namespaces, s.controllersOf(app)...)
	}
	for _, namespace := range namespaces {
		if s.instance(namespace) != nil && s.Started() {
			units = append(units, record.Unit{Namespace: namespace})
		}
	}
	return normalizeUnits(units)
}

// controllersOf gives the namespaces of the other instances that an Application may belong to.
func (s *State) controllersOf(app *Application) []string {
	switch {
	case app == nil || (app.Controller == "" && s.instance(app.Ref.Namespace) != nil):
		return nil
	case app.Controller != "":
		return []string{app.Controller}
	}
	return s.instancesWhere(func(cr *Entry) bool { return components.Selects(cr.ArgoCD, s.settings) })
}

func (a *Application) event() record.Entry {
	return record.Entry{Seq: a.seq, Time: a.time, Event: &record.Event{Type: record.Compared, Ref: a.Ref, Application: a.Application}}
}

// awaitsApplications reports whether an instance's next plan may depend on whether it has Applications.
func (s *State) awaitsApplications(cr *Entry) bool {
	status := &cr.ArgoCD.Status
	settled := cr.member.Phase == api.PhaseComplete && status.Revision == s.revision && status.ObservedGeneration == cr.ArgoCD.Generation
	return !settled || meta.FindStatusCondition(status.Conditions, api.WorkingCondition) != nil
}
