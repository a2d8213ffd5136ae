// Package origin records which field of the spec each part of an object comes from.
//
// A component records an origin where it copies a user's setting, and the checks look it up for what they find.
// A part without an origin is argolog's own.
package origin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// AnyContainer stands for the containers that have no origin of their own for a part.
const AnyContainer = "*"

// Part is one setting in an object. The zero Part is the whole object.
type Part struct {
	// Container is set for a part of a container.
	Container string
	// Key is a key of a ConfigMap, or the name of a field such as volumeMounts.
	Key string
	// Item tells apart the items of a list, or the values in a key's text.
	Item string
}

// Of gives the part that is an item of one of a pod's lists. A string is a word of the command line.
func Of(container string, item any) Part {
	switch item := item.(type) {
	case string:
		return Part{container, "command", item}
	case corev1.EnvVar:
		return Part{container, "env", item.Name}
	case corev1.EnvFromSource:
		return Part{container, "envFrom", item.String()}
	case corev1.VolumeMount:
		return Part{container, "volumeMounts", item.Name + " " + item.MountPath}
	case corev1.ContainerPort:
		return Part{container, "ports", item.Name}
	case corev1.Volume:
		return Part{"", "volumes", item.Name}
	case corev1.Toleration:
		return Part{"", "tolerations", item.String()}
	}
	panic(fmt.Sprintf("a %T is no part of a pod", item))
}

// Origin is a field of the spec.
type Origin struct {
	// Resource is the resource that has the field, unless that is the instance.
	Resource record.Ref
	Field    string
	// Rewritten means that the part is made from the field, so it has neither the field's lines nor its keys.
	Rewritten bool
}

// Map holds the origins of one object's parts. Of two records of a part, the later one counts.
type Map map[Part]Origin

// Set records that a part is a copy of a field.
func (m *Map) Set(part Part, field string) { m.Put(part, Origin{Field: field}) }

// Put records any origin. Like the other methods, it makes the map if there is none.
func (m *Map) Put(part Part, from Origin) {
	if *m == nil {
		*m = Map{}
	}
	(*m)[part] = from
}

// SetItems records each item of the list in a field. They are of a type that Of takes.
func SetItems[T any](m *Map, container, field string, items []T) {
	for i, item := range items {
		m.Set(Of(container, item), fmt.Sprintf("%s[%d]", field, i))
	}
}

// SetContainer records a container whose fields have the same names below a field of the spec.
func (m *Map) SetContainer(field string, c corev1.Container) {
	m.Set(Part{Container: c.Name, Key: "name"}, field+".name")
	m.Set(Part{Container: c.Name, Key: "resources"}, field+".resources")
	SetItems(m, c.Name, field+".env", c.Env)
	SetItems(m, c.Name, field+".envFrom", c.EnvFrom)
	SetItems(m, c.Name, field+".volumeMounts", c.VolumeMounts)
	SetItems(m, c.Name, field+".ports", c.Ports)
}

// Find gives the origin of the very part, and reports whether it has one.
func (m Map) Find(part Part) (Origin, bool) {
	from, found := m[part]
	if !found && part.Container != "" {
		part.Container = AnyContainer
		from, found = m[part]
	}
	return from, found
}

// Nearest gives the origin of a part, or else of the key or the object that holds it.
func (m Map) Nearest(part Part) Origin {
	for _, holder := range []Part{part, {Key: part.Key}} {
		if from, found := m.Find(holder); found {
			return from
		}
	}
	return Origin{Resource: m[Part{}].Resource, Field: cmp.Or(m[Part{}].Field, "spec"), Rewritten: true}
}

// Values gives an object's parts, for a comparison with another version of it. Those of its spec are the keys at the top.
func Values(kind *kinds.Kind, object metav1.Object) map[Part][]any {
	values := map[Part][]any{}
	add := func(part Part, value any) { values[part] = append(values[part], value) }
	var document struct{ Spec map[string]any }
	if json.Unmarshal(kind.Encode(object), &document) == nil { // a patch may have made the spec something else than a map
		for key, value := range document.Spec {
			add(Part{Key: key}, value)
		}
	}
	pod := cmp.Or(kinds.PodOf(object), &corev1.PodTemplateSpec{})
	for _, metadata := range []metav1.Object{object, pod} {
		add(Part{Key: "annotations"}, metadata.GetAnnotations())
		for key, entries := range map[string]map[string]string{"labels": metadata.GetLabels(), "annotations": metadata.GetAnnotations()} {
			for name, value := range entries {
				add(Part{Key: key, Item: name}, value)
			}
		}
	}
	addItems(add, "", pod.Spec.Volumes)
	addItems(add, "", pod.Spec.Tolerations)
	for _, c := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		add(Part{Container: c.Name, Key: "name"}, c.Name)
		add(Part{Container: c.Name, Key: "image"}, c.Image)
		add(Part{Container: c.Name, Key: "resources"}, c.Resources)
		addItems(add, c.Name, slices.Concat(c.Command, c.Args))
		addItems(add, c.Name, c.Env)
		addItems(add, c.Name, c.EnvFrom)
		addItems(add, c.Name, c.VolumeMounts)
		addItems(add, c.Name, c.Ports)
	}
	return values
}

func addItems[T any](add func(Part, any), container string, items []T) {
	for _, item := range items {
		add(Of(container, item), item)
	}
}
