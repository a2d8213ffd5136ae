// Package overrides applies the patches in spec.overrides to the finished objects.
package overrides

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	strict "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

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
		if err := applyOne(override, finished, &rewritten); err != nil {
			b.Reject(fmt.Sprintf("spec.overrides[%d]", i), "%v", err)
		}
	}
}

// applyOne patches all of an override's targets or none. It adds their sizes to rewritten.
func applyOne(o api.Override, finished []*build.Builder, rewritten *int) error {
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
		target.Manifest = manifest
	}
	return nil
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
	if kind.Workload() {
		if err := checkContainers(after); err != nil {
			return nil, err
		}
	}
	return kind.Decode(after)
}

// checkContainers catches a misspelt container name, for which a strategic merge adds a container.
func checkContainers(document []byte) error {
	var workload struct {
		Spec struct{ Template corev1.PodTemplateSpec }
	}
	_ = json.Unmarshal(document, &workload) // it has been decoded before
	pod := workload.Spec.Template.Spec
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
	selector, _, _ := unstructured.NestedStringMap(old, "spec", "selector", "matchLabels")
	for _, label := range slices.Sorted(maps.Keys(selector)) {
		paths = append(paths, []string{"spec", "template", "metadata", "labels", label})
	}
	for _, path := range paths {
		was, _, _ := unstructured.NestedFieldNoCopy(old, path...)
		if is, _, _ := unstructured.NestedFieldNoCopy(patched, path...); !reflect.DeepEqual(was, is) {
			return fmt.Errorf("%s cannot be changed", strings.Join(path, "."))
		}
	}
	return nil
}
