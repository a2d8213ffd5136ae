package preview

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// generated stands for a value that the operator makes or copies when it writes.
const generated = "(generated)"

// Rendering is the objects that the operator would create.
type Rendering struct {
	// Objects are in the order of writing.
	Objects []map[string]any
	// Notes are the problems and assumptions, for people.
	Notes []string
	// Incomplete means that a field is invalid or a component blocked, so the objects are not all that was asked for.
	Incomplete bool
}

// Render gives all that the objects ask for. A nil masker shows inline secrets.
func (b *Baseline) Render(objects []manifest.Object, masker *mask.Masker) (*Rendering, error) {
	t, err := b.run(objects, "")
	if err != nil {
		return nil, err
	}
	var wanted []planners.Wanted
	for _, unit := range b.cluster.State().Units() {
		wanted = append(wanted, b.cluster.State().Desired(unit)...)
	}
	slices.SortFunc(wanted, func(a, b planners.Wanted) int {
		return cmp.Or(cmp.Compare(kinds.Get(a.Ref.Kind).Stage, kinds.Get(b.Ref.Kind).Stage), a.Ref.Compare(b.Ref))
	})
	r := &Rendering{Objects: []map[string]any{}}
	for _, w := range wanted {
		if w.Desired.Existing || w.Desired.Mode == record.Status {
			continue
		}
		object, err := renderObject(w, masker)
		if err != nil {
			return nil, fmt.Errorf("render %s: %w", w.Ref, err)
		}
		r.Objects = append(r.Objects, object)
	}
	for _, namespace := range slices.Sorted(maps.Keys(t.instances)) {
		instance := t.instances[namespace]
		for _, problem := range b.explain(instance, objects, masker) {
			r.Notes = append(r.Notes, instance.title()+": "+problem.describe())
			r.Incomplete = r.Incomplete || problem.Severity != record.Warning
		}
	}
	for _, assumption := range b.assumed() {
		r.Notes = append(r.Notes, "Assumed: "+assumption)
	}
	return r, nil
}

func renderObject(w planners.Wanted, masker *mask.Masker) (map[string]any, error) {
	kind := kinds.Get(w.Ref.Kind)
	result, err := merge.Apply(kind, nil, w.Desired)
	if err != nil {
		return nil, err
	}
	object := quickjson.Read[map[string]any](masker.Document(presentable(kind.Encode(result.Object))))
	values, path := map[string]string{}, []string{"spec", "tls"}
	if kind.Name == kinds.Secret {
		values, path = merge.Values(result.Object), []string{"stringData"}
		delete(object, "data")
		delete(object, "stringData")
	}
	for _, recipe := range w.Desired.Recipes {
		for _, key := range recipe.Keys {
			values[key] = generated
		}
	}
	for key, value := range values {
		if err := unstructured.SetNestedField(object, value, append(path, key)...); err != nil {
			return nil, err
		}
	}
	return object, nil
}

// presentable removes the parts of a new object that have a meaning only in the simulation.
func presentable(document []byte) []byte {
	object := quickjson.Read[map[string]any](document)
	delete(object, "status")
	for _, path := range [][]string{{"ownerReferences"}, {"annotations", kinds.KeysAnnotation}, {"annotations", kinds.InputsAnnotation}} {
		unstructured.RemoveNestedField(object, append([]string{"metadata"}, path...)...)
	}
	return quickjson.Marshal(object)
}

// images lists the images of the objects' containers and image volumes, sorted.
func (r *Rendering) images() []string {
	var images []string
	for _, object := range r.Objects {
		job := quickjson.As[batchv1.JobSpec](object["spec"]) // a Deployment or StatefulSet has its pod in the same place
		scheduled := quickjson.As[batchv1.CronJobSpec](object["spec"]).JobTemplate.Spec
		for _, pod := range []corev1.PodSpec{job.Template.Spec, scheduled.Template.Spec} {
			for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
				images = append(images, container.Image)
			}
			for _, volume := range pod.Volumes {
				if volume.Image != nil {
					images = append(images, volume.Image.Reference)
				}
			}
		}
	}
	slices.Sort(images)
	return slices.DeleteFunc(slices.Compact(images), func(image string) bool { return image == "" })
}
