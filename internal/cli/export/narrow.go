package export

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// narrow takes the names of other tenants out of an entry that the export needs. Its bodies must have been filled in.
func (s *selection) narrow(entry record.Entry) {
	event := entry.Event
	if event == nil {
		s.strangers.hideInPlan(entry.Plan)
		return
	}
	if event.WaitsFor.Name != "" && event.WaitsFor.Namespace != s.namespace {
		event.WaitsFor.Namespace, event.WaitsFor.Name = hiddenName, hiddenName
	}
	s.narrowObject(event.Ref, event.Object)
	if event.Settings != nil {
		s.narrowSettings(entry)
	}
	event.Recent = slices.DeleteFunc(event.Recent, func(r record.Recent) bool { return r.Namespace != s.namespace })
	for i := range event.Recent {
		recent := &event.Recent[i]
		recent.Changes = slices.DeleteFunc(recent.Changes, func(c record.Change) bool { return !s.admitsChange(c) })
		for _, change := range recent.Changes {
			s.narrowObject(change.Ref, change.Before)
		}
	}
}

func (s *selection) admitsChange(c record.Change) bool {
	if c.Before != nil {
		return s.admits(c.Ref, c.Before)
	}
	return c.Ref.Name == "" || c.Ref.Namespace == s.namespace || s.included[c.Ref]
}

// narrowObject leaves an object elsewhere with only its references to this namespace.
func (s *selection) narrowObject(ref record.Ref, object *record.Object) {
	if object == nil {
		return
	}
	if ref.Kind == kinds.ArgoCD {
		object.Status = s.strangers.hide(object.Status)
	}
	foreignNamespace := ref.Kind == kinds.Namespace && ref.Name != s.namespace
	foreignExport := ref.Kind == kinds.ArgoCDExport && ref.Namespace != s.namespace
	if !foreignNamespace && !foreignExport {
		return
	}
	kind := kinds.Get(ref.Kind)
	manifest, err := kind.Decode(object.Body.JSON())
	if err != nil {
		return // the log has lost it, so only its hash is exported
	}
	if export, ok := manifest.(*unstructured.Unstructured); ok {
		if spec, ok := export.Object["spec"].(map[string]any); ok {
			spec["restoreNamespaces"] = []any{s.namespace}
		}
	} else {
		maps.DeleteFunc(manifest.GetLabels(), func(key, value string) bool { return kinds.NamesInstance(key) && value != s.namespace })
	}
	object.Body = record.NewBody(kind.Encode(manifest))
}

// narrowSettings cuts the operator's lists of namespaces down to those in the export.
func (s *selection) narrowSettings(entry record.Entry) {
	whole := planners.NewState()
	whole.Fold(entry)
	settings := entry.Event.Settings
	if len(settings.Namespaces) > 0 {
		settings.Namespaces = slices.DeleteFunc(settings.Namespaces, func(name string) bool { return name == s.namespace || !s.targets[name] })
		settings.Namespaces = append(settings.Namespaces, s.namespace)
	}
	list := settings.Env[record.ClusterScopeVariable]
	if list == "" || list == "*" || list == s.namespace {
		return
	}
	names := strings.Split(strings.ReplaceAll(list, " ", ""), ",")
	settings.Revision = whole.Revision()
	delete(settings.Env, record.ClusterScopeVariable)
	if names[0] == "*" || slices.Contains(names, s.namespace) {
		settings.Env[record.ClusterScopeVariable] = s.namespace
	}
}
