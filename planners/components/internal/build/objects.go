package build

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	yamlv2 "go.yaml.in/yaml/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// Custom is a manifest of a kind that has no Go type here.
type Custom struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              any `json:"spec,omitempty"`
	Status            any `json:"status,omitempty"`
}

// Fields is a part of a custom manifest.
type Fields = map[string]any

// OmitEmpty leaves out the fields whose value is an empty string.
func OmitEmpty(f Fields) Fields {
	maps.DeleteFunc(f, func(_ string, value any) bool { return value == "" })
	return f
}

// Add desires an object under the given rules.
func (b *Builder) Add(kind string, manifest metav1.Object, rules record.Rules) {
	b.Component.Objects = append(b.Component.Objects, Object{Kind: kind, Manifest: manifest, Rules: rules})
}

// Origins gives the record of where the parts of a desired object come from. It holds until another object is added.
func (b *Builder) Origins(manifest metav1.Object) *origin.Map {
	i := slices.IndexFunc(b.Component.Objects, func(o Object) bool { return o.Manifest == manifest })
	return &b.Component.Objects[i].Origins
}

// Decorate gives a desired object the labels and annotations of the block in the spec that it comes from.
// The labels in fixed cannot be changed.
func (b *Builder) Decorate(manifest metav1.Object, field string, fixed, labels, annotations map[string]string) {
	manifest.SetLabels(b.WithLabels(manifest.GetLabels(), fixed, field+".labels", labels))
	manifest.SetAnnotations(b.WithAnnotations(manifest.GetAnnotations(), field+".annotations", annotations))
	b.Origins(manifest).Set(origin.Part{}, field)
	b.Origins(manifest).Set(origin.Part{Key: "annotations"}, field+".annotations")
}

// Own desires an object, all of which is kept as it is here.
func (b *Builder) Own(kind string, manifest metav1.Object) {
	b.Add(kind, manifest, record.Rules{Mode: record.Own})
}

// Seed desires an object that is created once, and then left to the user.
func (b *Builder) Seed(kind string, manifest metav1.Object) {
	b.Add(kind, manifest, record.Rules{Mode: record.Seed})
}

// SetStatus desires the status of another resource.
func (b *Builder) SetStatus(kind string, of metav1.Object, status any) {
	b.Add(kind, &Custom{ObjectMeta: metav1.ObjectMeta{Name: of.GetName(), Namespace: of.GetNamespace()}, Status: status},
		record.Rules{Mode: record.Status})
}

// GenerateSecret desires a Secret's keys. If someone else made the Secret, it stays theirs.
func (b *Builder) GenerateSecret(meta metav1.ObjectMeta, data map[string]string, rules record.Rules) *corev1.Secret {
	manifest := &corev1.Secret{ObjectMeta: meta, Type: corev1.SecretTypeOpaque}
	if len(data) > 0 {
		manifest.Data = map[string][]byte{}
		for key, value := range data {
			manifest.Data[key] = []byte(value)
		}
	}
	rules.Mode = record.Keys
	b.Add(kinds.Secret, manifest, rules)
	return manifest
}

// YAML writes maps, lists and scalars. It does not go through JSON, which lets characters through that YAML has to escape.
func (b *Builder) YAML(value any) string {
	text, err := yamlv2.Marshal(value)
	b.Known(err)
	return string(text)
}

// JSON is YAML for the values that Argo CD reads as JSON.
func (b *Builder) JSON(value any) string {
	text, err := json.Marshal(value)
	b.Known(err)
	return string(text)
}

// Merged gives a new map with the entries of both. Those of more win.
func Merged(base, more map[string]string) map[string]string {
	all := make(map[string]string, len(base)+len(more))
	maps.Copy(all, base)
	maps.Copy(all, more)
	return all
}

// WithListEntries adds to a comma-separated list the entries that it lacks.
func WithListEntries(list string, entries ...string) string {
	present := strings.Split(strings.ReplaceAll(list, " ", ""), ",")
	for _, entry := range entries {
		if !slices.Contains(present, entry) {
			list = strings.TrimPrefix(list+","+entry, ",")
		}
	}
	return list
}

// Leave keeps an object that is no longer needed from being pruned, and says so. holds names what it holds of the user's.
func (b *Builder) Leave(ref record.Ref, holds string) {
	manifest := kinds.Get(ref.Kind).New()
	manifest.SetNamespace(ref.Namespace)
	manifest.SetName(ref.Name)
	b.Seed(ref.Kind, manifest)
	b.Outlive(&b.Component.Objects[len(b.Component.Objects)-1], Live[kinds.Object](b, ref))
	b.Warn("", "%s %q is no longer needed, but stays because it holds %s: delete it when you are done with it", ref.Kind, ref.Name, holds)
}

// Outlive takes the owner off a desired object, so that it stays when the instance is deleted. live may be nil.
func (b *Builder) Outlive(o *Object, live kinds.Object) {
	o.Manifest.SetOwnerReferences(nil)
	o.Orphan = true
	if live == nil || !b.Owns(live) {
		return
	}
	o.Notes = Merged(o.Notes, map[string]string{kinds.KeptAnnotation: "true"})
	if !b.Active() { // nothing else is written any more
		o.Rules = record.Rules{Mode: record.Seed, Existing: true, Orphan: true, Entries: o.Entries, Notes: o.Notes}
	}
}

// Made reports whether an object is the instance's, or would be if it had not lost its owner.
func (b *Builder) Made(obj metav1.Object) bool {
	marks := obj.GetAnnotations()
	return b.Owns(obj) || (metav1.GetControllerOfNoCopy(obj) == nil && marks[kinds.ComponentAnnotation]+marks[kinds.KeptAnnotation] != "")
}
