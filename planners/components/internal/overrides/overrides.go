// Package overrides applies the patches in spec.overrides to the finished objects.
package overrides

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	strict "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quantity"
	"github.com/argolog/argolog/internal/text/yamltext"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

const (
	// maxPatch bounds one patch, because merging two lists takes the product of their lengths.
	maxPatch = 128 << 10
	// maxCopied is how many bytes a JSON patch may add by copying, which could otherwise double the object with each line.
	maxCopied = 64 << 10
	// maxRewritten bounds the work of all patches together. Each rewrites every object that it targets.
	maxRewritten = 8 << 20
)

func patchableKinds() []string {
	return []string{
		kinds.Deployment, kinds.StatefulSet, kinds.Service, kinds.Ingress, kinds.Route, kinds.HTTPRoute, kinds.GRPCRoute, kinds.BackendTLSPolicy,
		kinds.HorizontalPodAutoscaler, kinds.PodDisruptionBudget,
	}
}

// Apply patches the objects of the finished components, in place.
func Apply(b *build.Builder, finished []*build.Builder) {
	if len(b.Spec.Overrides) == 0 || !b.OverridesAllowed("spec.overrides") {
		return
	}
	rewritten := 0
	for i, override := range b.Spec.Overrides {
		field := fmt.Sprintf("spec.overrides[%d]", i)
		if err := applyOne(field, override, finished, &rewritten); err != nil {
			b.Reject(field, "%v", err)
		}
	}
}

// applyOne patches all of an override's targets or none. It adds their sizes to rewritten.
func applyOne(field string, o api.Override, finished []*build.Builder, rewritten *int) error {
	if len(o.Patch) > maxPatch {
		return fmt.Errorf("the patch has %d KiB, and the limit is %d", len(o.Patch)>>10, maxPatch>>10)
	}
	if !slices.Contains(patchableKinds(), o.Target.Kind) {
		return fmt.Errorf("the kind %q cannot be patched", o.Target.Kind)
	}
	if _, fault := yamltext.Parse(o.Patch); fault != nil { // it limits what aliases expand to
		return fmt.Errorf("read the patch: %w", fault)
	}
	patch, err := yaml.YAMLToJSONStrict([]byte(o.Patch))
	if err != nil {
		return unreadable(err)
	}
	patched := map[*build.Object]metav1.Object{}
	for _, b := range finished {
		for i := range b.Component.Objects {
			target := &b.Component.Objects[i]
			name := target.Manifest.GetName()
			named := o.Target.Name == "" || o.Target.Name == name
			if target.Kind != o.Target.Kind || !named {
				continue
			}
			if *rewritten > maxRewritten {
				return fmt.Errorf("the patches before it have rewritten %d MiB of objects, which is the limit; join them", maxRewritten>>20)
			}
			before := kinds.Get(target.Kind).Encode(target.Manifest)
			*rewritten += len(before) + len(patch)
			patched[target], err = patchManifest(kinds.Get(target.Kind), before, patch)
			if err != nil {
				return fmt.Errorf("patch %s %s: %s", target.Kind, name, withoutValues(err, patch))
			}
		}
	}
	if len(patched) == 0 {
		return fmt.Errorf("the instance has no %s", strings.TrimSpace(o.Target.Kind+" "+o.Target.Name))
	}
	for target, manifest := range patched {
		for _, part := range changedParts(kinds.Get(target.Kind), target.Manifest, manifest) {
			target.Origins.Put(part, origin.Origin{Field: field + ".patch", Rewritten: true})
		}
		target.Manifest = manifest
	}
	return nil
}

// changedParts gives the parts that a patch has added, changed or removed.
func changedParts(kind *kinds.Kind, before, after metav1.Object) (parts []origin.Part) {
	was, is := origin.Values(kind, before), origin.Values(kind, after)
	for _, values := range []map[origin.Part][]any{was, is} {
		for part := range values {
			if !equality.Semantic.DeepEqual(was[part], is[part]) {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

func patchManifest(kind *kinds.Kind, before, patch []byte) (metav1.Object, error) {
	after, err := applyPatch(kind, before, patch)
	if err != nil {
		return nil, err
	}
	if err := checkFixed(before, after); err != nil {
		return nil, err
	}
	if err := quantity.Check(after, kind.New()); err != nil {
		return nil, err
	}
	// Decoding strictly catches a misspelt field, which would otherwise vanish without a word.
	var into any = &build.Custom{}
	if kind.Typed() {
		into = kind.New()
	}
	unknown, err := strict.UnmarshalStrict(after, into)
	err = errors.Join(append(unknown, err)...)
	if err != nil {
		return nil, err
	}
	manifest, err := kind.Decode(after)
	if err == nil && kind.Workload() {
		err = checkContainers(&kinds.PodOf(manifest).Spec)
	}
	return manifest, err
}

// checkContainers catches a misspelt container name, for which a strategic merge adds a container.
func checkContainers(pod *corev1.PodSpec) error {
	var complete, bare []string
	for _, c := range slices.Concat(pod.InitContainers, pod.Containers) {
		if c.Image == "" {
			bare = append(bare, c.Name)
		} else {
			complete = append(complete, c.Name)
		}
	}
	if len(bare) > 0 {
		return fmt.Errorf("the container %q would have no image; the others are %s", bare[0], strings.Join(complete, ", "))
	}
	return nil
}

// applyPatch reads a list as a JSON patch, and a map as a strategic-merge patch or, for kinds without a strategy, a merge patch.
func applyPatch(kind *kinds.Kind, document, patch []byte) (patched []byte, err error) {
	defer func() {
		if failure := recover(); failure != nil { // the libraries trust a patch's shape more than a user's text deserves
			err = fmt.Errorf("the patch is malformed: %v", failure)
		}
	}()
	switch {
	case bytes.HasPrefix(patch, []byte("[")):
		operations, err := jsonpatch.DecodePatch(patch)
		if err != nil {
			return nil, err
		}
		options := jsonpatch.NewApplyOptions()
		options.AccumulatedCopySizeLimit = maxCopied
		return operations.ApplyWithOptions(document, options)
	case !bytes.HasPrefix(patch, []byte("{")):
		return nil, errors.New("a patch must be a map or a list of operations")
	case kind.Typed():
		return strategicpatch.StrategicMergePatch(document, patch, kind.New())
	}
	return jsonpatch.MergePatch(document, patch)
}

// checkFixed refuses a change to what an object is, whose it is, or what it selects.
func checkFixed(before, after []byte) error {
	var old, patched map[string]any
	if err := errors.Join(kjson.Unmarshal(before, &old), kjson.Unmarshal(after, &patched)); err != nil {
		return err
	}
	paths := [][]string{{"apiVersion"}, {"kind"}, {"status"}, {"spec", "selector"}, {"spec", "scaleTargetRef"}}
	for _, object := range []map[string]any{old, patched} {
		metadata, _ := object["metadata"].(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(metadata)) {
			if key != "labels" && key != "annotations" {
				paths = append(paths, []string{"metadata", key})
			}
		}
	}
	for _, label := range slices.Sorted(maps.Keys(fields.MapAt(old, "spec", "selector", "matchLabels"))) {
		paths = append(paths, []string{"spec", "template", "metadata", "labels", label})
	}
	for _, path := range paths {
		parent, key := path[:len(path)-1], path[len(path)-1]
		if !reflect.DeepEqual(fields.MapAt(old, parent...)[key], fields.MapAt(patched, parent...)[key]) {
			return fmt.Errorf("%s cannot be changed", strings.Join(path, "."))
		}
	}
	return nil
}
