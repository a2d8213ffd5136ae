package preview

import (
	"bytes"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/access"
	"github.com/argolog/argolog/internal/history/rights"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// sides holds an object's manifests before and after a preview. One that is nil is absent.
type sides struct{ before, after []byte }

// supplied gives the objects that the manifests themselves add, change or remove.
func (b *Baseline) supplied() map[record.Ref]sides {
	all := map[record.Ref]sides{}
	for ref, old := range b.replaced {
		if s := (sides{bodyOf(old), bodyOf(b.cluster.State().Object(ref))}); !bytes.Equal(s.before, s.after) {
			all[ref] = s
		}
	}
	return all
}

// compareSupplied adds the rights that the manifests give with no action of the operator's.
func (b *Baseline) compareSupplied(t *tally) {
	supplied := b.supplied()
	b.compareBindings(t, supplied)
	for _, ref := range slices.SortedFunc(maps.Keys(supplied), record.Ref.Compare) {
		switch s := supplied[ref]; {
		case ref.Kind == kinds.AppProject:
			in := t.instance(ref.Namespace, b.instanceIn(ref.Namespace))
			in.Rights = append(in.Rights, rights.InProject(ref, s.before, s.after)...)
		case (ref.Kind == kinds.ServiceAccount || kinds.Get(ref.Kind).Bulky) && b.instanceIn(ref.Namespace) != "":
			t.instance(ref.Namespace, b.instanceIn(ref.Namespace)) // for compareReach
		case !b.offline || s.after == nil:
		case ref.Kind == kinds.Namespace:
			if home := managerOf(s.after); home != "" && home != managerOf(s.before) {
				b.doubtWithoutInstance(t, home, "the label "+kinds.ManagedByLabel+" gives an Argo CD here full rights in the namespace "+ref.Name)
			}
		case ref.Kind == kinds.NamespaceManagement:
			b.doubtWithoutInstance(t, askedOf(s.after), "the namespace "+ref.Namespace+" asks an Argo CD here to manage it")
		case ref.Kind == kinds.ConfigMap && (rights.HoldsSettings(ref) || access.HoldsTrust(ref.Name)):
			b.doubtWithoutInstance(t, ref.Namespace, "ConfigMap "+ref.Name+" changes the settings of an Argo CD here")
		}
	}
}

func (b *Baseline) doubtWithoutInstance(t *tally, namespace, message string) {
	if b.instanceIn(namespace) == "" {
		in := t.instance(namespace, "")
		in.Doubts = append(in.Doubts, Doubt{"grant", message + ", if there is one"})
	}
}

func (b *Baseline) instanceIn(namespace string) string {
	for _, ref := range b.cluster.State().Refs(namespace) {
		if ref.Kind == kinds.ArgoCD {
			return ref.Name
		}
	}
	return ""
}

// compareReach adds what the pods of an instance that runs on both sides can reach, and who can reach them.
func (b *Baseline) compareReach(t *tally, in *Instance) {
	state, changed := b.cluster.State(), b.supplied()
	argoSecret := record.Ref{Kind: kinds.Secret, Namespace: in.Namespace, Name: argocd.SettingsSecret}
	spec := changed[record.Ref{Kind: kinds.ArgoCD, Namespace: in.Namespace, Name: in.Name}]
	maps.DeleteFunc(changed, func(ref record.Ref, _ sides) bool {
		return ref.Namespace != in.Namespace || (!kinds.Get(ref.Kind).Bulky && ref.Kind != kinds.ServiceAccount)
	})
	for _, a := range in.Actions {
		if a.Unverified || a.Ref.Kind == kinds.Job || a.Ref.Kind == kinds.Pod || (a.Ref.Kind == kinds.Secret && a.Ref != argoSecret) {
			continue
		}
		s, supplied := changed[a.Ref]
		if s.after = a.after; !supplied { // the action starts from what the manifests have left
			s.before = a.before
		}
		changed[a.Ref] = s
	}
	var podLabels []map[string]string
	for _, ref := range state.Refs(in.Namespace) {
		if kinds.Get(ref.Kind).Workload() && t.start[ref] != nil {
			podLabels = append(podLabels, kinds.PodOf(b.cluster.Get(ref)).Labels)
		}
	}
	if len(podLabels) == 0 {
		return
	}
	var edits []access.Edit
	for _, ref := range slices.SortedFunc(maps.Keys(changed), record.Ref.Compare) {
		edits = append(edits, access.Edit{Kind: ref.Kind, Before: decoded(ref, changed[ref].before), After: decoded(ref, changed[ref].after)})
	}
	secret, differs := changed[argoSecret]
	if !differs {
		secret = sides{bodyOf(state.Object(argoSecret)), bodyOf(state.Object(argoSecret))}
	}
	webhooks := access.CompareWebhooks(
		access.Webhooks{Secret: secret.before, Instance: spec.before}, access.Webhooks{Secret: secret.after, Instance: spec.after})
	in.Rights = append(in.Rights, rights.Within(in.Namespace, append(access.CompareObjects(edits, podLabels), webhooks...))...)
}

// bodyOf gives nil for an object that is absent.
func bodyOf(object *record.Object) []byte {
	if object == nil {
		return nil
	}
	return object.Body.JSON()
}

// decoded gives nil for an object that is absent.
func decoded(ref record.Ref, manifest []byte) kinds.Object {
	if object, err := kinds.Get(ref.Kind).Decode(manifest); err == nil {
		return object
	}
	return nil
}

func managerOf(namespace []byte) string {
	return quickjson.Read[metav1.PartialObjectMetadata](namespace).Labels[kinds.ManagedByLabel]
}

func askedOf(request []byte) string {
	return quickjson.Read[api.NamespaceManagement](request).Spec.ManagedBy
}
