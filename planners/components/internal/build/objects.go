package build

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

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
	b.Add(kind, &Custom{ObjectMeta: metav1.ObjectMeta{Name: of.GetName(), Namespace: of.GetNamespace()}, Status: status}, record.Rules{Mode: record.Status})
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

// ToYAML is for maps, lists and scalars, which always marshal.
func ToYAML(value any) string {
	text, _ := yaml.Marshal(value)
	return string(text)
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
	b.Warn("", "%s %q is no longer needed, but stays because it holds %s: delete it when you are done with it", ref.Kind, ref.Name, holds)
}
