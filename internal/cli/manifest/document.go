package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

const argoGroup = "argoproj.io"

var rbacKinds = []string{kinds.Role, kinds.RoleBinding, kinds.ClusterRole, kinds.ClusterRoleBinding}

// document takes one top-level value, or one item of a List.
func (f *file) document(n *yaml.Node, depth int) {
	if n = f.visit(n, depth, 0); n == nil || n.ShortTag() == "!!null" {
		return
	}
	head := map[string]*yaml.Node{"apiVersion": {}, "kind": {}, "items": {}}
	for _, e := range f.entries(n, depth) {
		if seen := head[e.key]; seen != nil && seen.Line > 0 {
			f.failf(e.line, "%s: duplicate key, first on line %d; is a --- missing between two documents?", e.key, seen.Line)
			return
		} else if seen != nil {
			head[e.key] = cmp.Or(e.value.Alias, e.value)
		}
	}
	apiVersion, name := head["apiVersion"].Value, head["kind"].Value
	switch {
	case strings.HasSuffix(name, "List") && head["items"].Kind == yaml.SequenceNode:
		for _, item := range head["items"].Content {
			f.document(item, depth+1)
		}
	case f.anyKind && apiVersion != "" && name != "":
		f.anyObject(name, n)
	case f.anyKind && isPullReport(n):
	case apiVersion == "" || name == "":
		if f.named || strings.HasPrefix(apiVersion, argoGroup) || name == kinds.ArgoCD {
			f.failf(n.Line, "not a Kubernetes manifest: it needs both apiVersion and kind")
		}
	case strings.HasPrefix(apiVersion, argoGroup+"/") &&
		(name == kinds.Application || name == kinds.ApplicationSet || name == kinds.AppProject):
		if f.note(name, n); name == kinds.AppProject {
			f.forRights(kinds.Get(name), n)
		}
	case apiVersion == "v1" && name == kinds.ServiceAccount, apiVersion == "rbac.authorization.k8s.io/v1" && slices.Contains(rbacKinds, name):
		f.forRights(kinds.Get(name), n)
	default:
		if kind := f.input(apiVersion, name, n.Line); kind != nil {
			f.object(kind, n)
		}
	}
}

// forRights takes an object for the rights that it gives. Checking it is the job of Argo CD or Kubernetes.
func (f *file) forRights(kind *kinds.Kind, n *yaml.Node) {
	content, _ := f.anyValue(n, 0).(map[string]any)
	given, obj := &unstructured.Unstructured{Object: content}, &unstructured.Unstructured{Object: maps.Clone(content)}
	delete(obj.Object, "metadata")
	delete(obj.Object, "status")
	obj.SetName(given.GetName())
	obj.SetNamespace(given.GetNamespace())
	obj.SetLabels(given.GetLabels())
	obj.SetAnnotations(given.GetAnnotations())
	f.clean(kind, obj)
	if obj.GetName() == "" {
		f.failf(n.Line, "metadata.name: the %s has no name", kind.Name)
	} else {
		f.keep(kind, obj, n, newPositions(f.name, n.Line))
	}
}

// note reads the finalizers of one of Argo CD's own resources, and an Application's project.
func (f *file) note(kind string, n *yaml.Node) {
	var manifest struct {
		Metadata struct {
			Name, Namespace string
			Finalizers      []string
		}
		Spec struct{ Project string }
	}
	_ = n.Decode(&manifest) //nolint:errcheck // checking these resources is Argo CD's job
	ref := record.Ref{Kind: kind, Namespace: cmp.Or(manifest.Metadata.Namespace, f.namespace), Name: manifest.Metadata.Name}
	if f.reader.ProjectOf[ref] = manifest.Spec.Project; kinds.NeedsArgoCD(manifest.Metadata.Finalizers) {
		f.reader.Finalized = append(f.reader.Finalized, ref)
	}
}

// input gives the kind if planners read it. A misspelt kind or version is an error,
// because skipping the document would look like a deletion.
func (f *file) input(apiVersion, name string, line int) *kinds.Kind {
	group := schema.FromAPIVersionAndKind(apiVersion, name).Group
	all := kinds.All()
	if i := slices.IndexFunc(all, func(k *kinds.Kind) bool { return k.GVK == schema.FromAPIVersionAndKind(apiVersion, name) }); i >= 0 {
		all = all[i : i+1] // a kind may have a row for each of its versions
	}
	for _, k := range all {
		if k.Use != kinds.Input && !k.Bulky && k.Name != kinds.NotificationsConfiguration {
			continue
		}
		served := k.GVK.GroupVersion().String()
		switch {
		case name == k.GVK.Kind && (apiVersion == served || k.Name == kinds.ArgoCD && apiVersion == argoGroup+"/v1alpha1"):
			return k
		case name == k.GVK.Kind && (group == k.GVK.Group || k.Name == kinds.ArgoCD):
			f.failf(line, "apiVersion: %s is served as %s, not %s", name, served, apiVersion)
		case group != k.GVK.Group:
		case strings.EqualFold(name, k.GVK.Kind), group == argoGroup && words.Nearest(name, []string{k.GVK.Kind}) != "":
			f.failf(line, "kind: %s is unknown; did you mean %s?", name, k.GVK.Kind)
		}
	}
	return nil
}

func (f *file) object(kind *kinds.Kind, n *yaml.Node) {
	before := len(f.errs)
	d := &decoder{file: f, positions: newPositions(f.name, n.Line)}
	shape := f.schemas.of(kind)
	content, _ := d.value(n, shape, "", 0).(map[string]any)
	if len(f.errs) > before || f.stopped() {
		return
	}
	obj := &unstructured.Unstructured{Object: content}
	obj.SetGroupVersionKind(kind.GVK)
	f.clean(kind, obj)
	d.validate(content, shape)
	d.validateMetadata(kind, obj)
	if len(f.errs) == before {
		f.keep(kind, obj, n, d.positions)
	}
}

func (f *file) keep(kind *kinds.Kind, obj *unstructured.Unstructured, n *yaml.Node, at *positions) {
	document, err := json.Marshal(obj.Object)
	switch {
	case err != nil:
		f.failf(n.Line, "the %s holds a number that JSON cannot", kind.Name)
	case len(document) > maxObject:
		f.failf(n.Line, "the %s is larger than %d MiB", kind.Name, maxObject>>20)
	default:
		ref := record.Ref{Kind: kind.Name, Namespace: obj.GetNamespace(), Name: obj.GetName()}
		if first, twice := f.objects[ref]; !twice {
			f.objects[ref] = Object{ref, document, Position{f.name, n.Line}.String(), at}
		} else if !bytes.Equal(first.JSON, document) {
			f.failf(n.Line, "%s is also defined, differently, at %s", ref, first.Source)
		}
	}
}

// clean gives the object its namespace, and removes what a cluster adds to the output of kubectl get.
func (f *file) clean(kind *kinds.Kind, obj *unstructured.Unstructured) {
	obj.SetNamespace(cmp.Or(obj.GetNamespace(), f.namespace))
	if kind.Cluster {
		obj.SetNamespace("")
	}
	unstructured.RemoveNestedField(obj.Object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	if len(obj.GetAnnotations()) == 0 {
		obj.SetAnnotations(nil)
	}
	for _, owner := range obj.GetOwnerReferences() {
		if kinds.Ours(&owner) { // its UID means nothing here
			obj.SetOwnerReferences(nil)
		}
	}
}

// bookkeeping reports whether a path belongs to the server or to controllers, and so is not read at all.
func bookkeeping(path string) bool {
	name, ok := strings.CutPrefix(path, "metadata.")
	return path == "status" || ok && slices.Contains([]string{
		"uid", "resourceVersion", "generation", "selfLink", "managedFields", "finalizers",
		"creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds",
	}, name)
}

func (d *decoder) validateMetadata(kind *kinds.Kind, obj *unstructured.Unstructured) {
	name := validation.NameIsDNSSubdomain
	switch kind.Name {
	case kinds.Namespace:
		name = validation.ValidateNamespaceName
	case kinds.ClusterTrustBundle, kinds.ClusterTrustBundleV1: // named after its signer, with colons
		name = func(string, bool) []string { return nil }
	}
	for _, err := range validation.ValidateObjectMetaAccessor(obj, !kind.Cluster, name, field.NewPath("metadata")) {
		d.refusef(err.Field, "%s", err.ErrorBody())
	}
}
