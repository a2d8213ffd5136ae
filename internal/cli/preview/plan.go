package preview

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// Options say what a preview covers and shows.
type Options struct {
	// Namespace narrows a preview without manifests to one instance.
	Namespace string
	// Detailed adds the fields of the objects that are created.
	Detailed bool
	// Unmasked shows inline secrets. Secrets' values are never known.
	Unmasked bool
}

func (o Options) masker() *mask.Masker {
	if o.Unmasked {
		return nil
	}
	return mask.New()
}

// Plan previews applying the objects, for the instances that they concern.
// Without objects, it previews what the operator would do as things are.
func (b *Baseline) Plan(objects []manifest.Object, options Options) (*Report, error) {
	unknownsBefore := b.unknowns()
	t, err := b.run(objects, options.Namespace)
	if err != nil {
		return nil, err
	}
	for _, object := range objects {
		if object.Ref.Kind == kinds.ArgoCD {
			t.instance(object.Ref.Namespace, object.Ref.Name).Doubts = b.doubts(unknownsBefore, object.Ref.Namespace)
		}
	}
	b.compareSupplied(t)
	report := &Report{Version: formatVersion, Instances: []*Instance{}, Assumptions: b.assumed()}
	for _, namespace := range slices.Sorted(maps.Keys(t.instances)) {
		instance := t.instances[namespace]
		instance.Actions = t.netActions(namespace, options)
		instance.Rights = append(t.rights(instance.Actions), instance.Rights...)
		b.compareArgoCD(instance)
		b.compareReach(t, instance)
		b.assessVersion(instance)
		instance.Problems = b.explain(instance, objects, options.masker())
		if len(instance.outline(false)) > 0 {
			report.Instances = append(report.Instances, instance)
		}
	}
	for _, instance := range report.Instances { // last, as it changes the simulation
		if instance.Adoption, err = b.rehearseAdoption(instance); err != nil {
			return nil, err
		}
	}
	report.Summary = summarise(report.Instances)
	return report, nil
}

// run applies the objects and lets the operator work.
func (b *Baseline) run(objects []manifest.Object, namespace string) (*tally, error) {
	// The instances in the manifests are planned, besides those that a changed object concerns.
	// With no manifests, it is the one in namespace, or all.
	planned := map[string]bool{}
	for _, object := range objects {
		if object.Ref.Kind == kinds.ArgoCD {
			planned[object.Ref.Namespace] = true
		}
	}
	if len(objects) == 0 {
		planned[namespace] = true
	}
	b.cluster.Focus(func(unit record.Unit) bool { return planned[""] || planned[unit.Namespace] })
	b.replaced = map[record.Ref]*record.Object{}
	all := b.withNamespaces(objects)
	for _, object := range all {
		if err := b.apply(object); err != nil {
			return nil, err
		}
	}
	t := newTally(b.cluster)
	b.delete(t, append(b.gone(all), b.deleted...))
	if err := t.converge(); err != nil {
		return nil, err
	}
	for _, object := range objects {
		if problem := b.whyIgnored(object.Ref); problem.Message != "" {
			t.report(object.Ref.Namespace, object.Ref.Name, problem)
		}
	}
	return t, nil
}

// whyIgnored says why the operator would do nothing for an instance, so that this is not taken for "no changes".
func (b *Baseline) whyIgnored(ref record.Ref) record.Problem {
	if ref.Kind != kinds.ArgoCD {
		return record.Problem{}
	}
	settings, cr := b.cluster.State().Settings(), b.cluster.Get(ref)
	selector, err := labels.Parse(settings.Selector)
	switch {
	case cr == nil:
		return record.Problem{}
	case len(settings.Namespaces) > 0 && !slices.Contains(settings.Namespaces, ref.Namespace):
		return record.Problem{Severity: record.Warning, Message: "the operator does not watch the namespace " + ref.Namespace}
	case err != nil || !selector.Matches(labels.Set(cr.GetLabels())):
		return record.Problem{Severity: record.Warning, Message: "the operator's label selector does not match " + ref.Name}
	}
	status := quickjson.Read[api.ArgoCDStatus](b.cluster.State().Object(ref).Status)
	if ready := meta.FindStatusCondition(status.Conditions, "Ready"); ready != nil && ready.Reason == "Duplicate" {
		return record.Problem{Severity: record.Blocked, Message: ref.Name + " is ignored: " + ready.Message}
	}
	return record.Problem{}
}

// netActions gives the instance's actions with their differences. It leaves out an object that is created and deleted again.
func (t *tally) netActions(namespace string, options Options) (actions []Action) {
	for _, tallied := range t.actions[namespace] {
		a := *tallied
		switch {
		case a.before == nil && a.after == nil:
			continue
		case a.before == nil:
			a.Verb, a.Restarts, a.Replace = record.Create, false, false
			if options.Detailed {
				a.Changes = mask.Diff(a.Ref.Kind, nil, presentable(a.after), options.Unmasked)
			}
		case a.after == nil:
			a.Verb, a.Replace = record.Delete, false
		default:
			a.Changes = mask.Diff(a.Ref.Kind, namedOwners(a.before), namedOwners(a.after), options.Unmasked)
		}
		actions = append(actions, a)
	}
	slices.SortFunc(actions, func(a, b Action) int {
		return cmp.Or(cmp.Compare(a.Component, b.Component), cmp.Compare(a.stage, b.stage), a.Ref.Compare(b.Ref))
	})
	return actions
}

// namedOwners cuts owner references down to kind and name, since a new owner's UID is not yet known.
func namedOwners(document []byte) []byte {
	obj := unstructured.Unstructured{Object: quickjson.Read[map[string]any](document)}
	var owners []string
	for _, owner := range obj.GetOwnerReferences() {
		owners = append(owners, owner.Kind+" "+owner.Name)
	}
	if len(owners) > 0 && unstructured.SetNestedField(obj.Object, strings.Join(owners, ", "), "metadata", "ownerReferences") == nil {
		return quickjson.Marshal(obj.Object)
	}
	return document
}
