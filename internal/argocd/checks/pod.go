package checks

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/argocd/origin"
)

// refusef reports what the API server would refuse.
func (s site) refusef(format string, args ...any) { s.reportf(RefusedByKubernetes, 0, format, args...) }

// checkName takes the name of a volume or container, and adds it to those seen.
func (s site) checkName(what, name string, seen map[string]bool) {
	switch {
	case seen[name]:
		s.refusef("two %ss have the name %s", what, quote(name))
	case s.fromUser() && len(validation.IsDNS1123Label(name)) > 0:
		s.refusef("%s cannot be a %s's name; use at most 63 lower-case letters, digits and dashes", quote(name), what)
	}
	seen[name] = true
}

func (r *run) checkPod(w *effective.Workload) {
	volumes, containers := map[string]bool{}, map[string]bool{}
	for _, volume := range w.Pod.Spec.Volumes {
		at := r.at(w.Object, origin.Of("", volume)).below(".name")
		if at.checkName("volume", volume.Name, volumes); at.fromUser() && countSet(volume.VolumeSource) > 1 {
			at.refusef("the volume %s has more than one source", volume.Name)
		}
	}
	for _, container := range slices.Concat(w.Pod.Spec.InitContainers, w.Pod.Spec.Containers) {
		name := r.at(w.Object, origin.Part{Container: container.Name, Key: "name"})
		if name.checkName("container", container.Name, containers); container.Image == "" {
			name.refusef("the container %s has no image", container.Name)
		}
		r.checkMounts(w.Object, &container, volumes)
		r.at(w.Object, origin.Part{Container: container.Name, Key: "resources"}).checkResources(container.Resources)
		for _, variable := range container.Env {
			at := r.at(w.Object, origin.Of(container.Name, variable)).below(".name")
			if variable.Name == "" || strings.Contains(variable.Name, "=") {
				at.refusef("a variable's name cannot be empty or have a = in it")
			} else if variable.Value != "" && variable.ValueFrom != nil {
				at.refusef("the variable %s has both value and valueFrom", variable.Name)
			}
		}
		for _, port := range container.Ports {
			at := r.at(w.Object, origin.Of(container.Name, port)).below(".name")
			if port.Name != "" && at.fromUser() && len(validation.IsValidPortName(port.Name)) > 0 {
				at.refusef("%s cannot be a port's name; use at most 15 lower-case letters, digits and dashes", quote(port.Name))
			}
		}
	}
	for _, toleration := range w.Pod.Spec.Tolerations {
		r.at(w.Object, origin.Of("", toleration)).checkToleration(toleration)
	}
	r.checkMetadata(w.Object, &w.Pod.ObjectMeta)
}

// countSet counts the fields of a struct of pointers that are set.
func countSet(source any) (n int) {
	for _, field := range reflect.ValueOf(source).Fields() {
		if !field.IsNil() {
			n++
		}
	}
	return n
}

func (r *run) checkMounts(workload metav1.Object, container *corev1.Container, volumes map[string]bool) {
	paths := map[string]bool{}
	names := sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(volumes)) })
	for _, mount := range container.VolumeMounts {
		switch at := r.at(workload, origin.Of(container.Name, mount)); {
		case !volumes[mount.Name]:
			if removed := r.at(workload, origin.Of("", corev1.Volume{Name: mount.Name})); removed.fromUser() { // by a patch
				at = removed
			}
			at.below(".name").refusef("the container %s mounts %s, but there is no such volume%s",
				container.Name, quote(mount.Name), suggest(mount.Name, names()))
		case mount.MountPath == "":
			at.below(".name").refusef("the mount of %s has no mountPath", mount.Name)
		case paths[mount.MountPath]:
			at.below(".mountPath").refusef("the container %s has two mounts at %s", container.Name, mount.MountPath)
		case strings.HasPrefix(mount.SubPath, "/") || strings.Contains("/"+mount.SubPath+"/", "/../"):
			at.below(".subPath").refusef("the subPath %s must be a relative path without ..", quote(mount.SubPath))
		}
		paths[mount.MountPath] = true
	}
}

func (s site) checkResources(resources corev1.ResourceRequirements) {
	for i, list := range []corev1.ResourceList{resources.Requests, resources.Limits} {
		for _, name := range slices.Sorted(maps.Keys(list)) {
			amount := list[name]
			limit, limited := resources.Limits[name]
			standard := []string{"cpu", "memory", "ephemeral-storage"}
			switch s := s.below([]string{".requests.", ".limits."}[i] + string(name)); {
			case !slices.Contains(standard, string(name)) && !strings.Contains(string(name), "/") && !strings.HasPrefix(string(name), "hugepages-"):
				s.refusef("containers have no resource %s%s", quote(string(name)), suggestOrList(string(name), standard))
			case amount.Sign() < 0:
				s.refusef("the amount of %s is negative", name)
			case limited && amount.Cmp(limit) > 0:
				s.refusef("the request for %s, %s, is above its limit, %s", name, &amount, &limit)
			case name == corev1.ResourceMemory && strings.HasSuffix(amount.String(), "m"):
				s.reportf(IgnoredValue, 0, "%s of memory is less than a byte; write Mi for mebibytes", &amount)
			}
		}
	}
}

func (s site) checkToleration(t corev1.Toleration) {
	s.below(".operator").checkChoice(RefusedByKubernetes, string(t.Operator), "Equal", "Exists", "Lt", "Gt")
	s.below(".effect").checkChoice(RefusedByKubernetes, string(t.Effect), "NoSchedule", "PreferNoSchedule", "NoExecute")
	switch exists := t.Operator == corev1.TolerationOpExists; {
	case exists && t.Value != "":
		s.refusef("a toleration with the operator Exists cannot have a value")
	case !exists && t.Key == "":
		s.refusef("a toleration without a key needs the operator Exists")
	case t.TolerationSeconds != nil && t.Effect != corev1.TaintEffectNoExecute:
		s.refusef("tolerationSeconds needs the effect NoExecute")
	}
}

func (r *run) checkObject(object Object) {
	r.checkMetadata(object.Manifest, object.Manifest)
	switch o := object.Manifest.(type) {
	case *corev1.ConfigMap:
		r.checkSize(o)
	case *corev1.Service:
		// Services' names start with the instance's, so the message is the same for all of them.
		at := r.at(o, origin.Part{Key: "name"})
		if strings.Contains(o.Name, ".") {
			at.refusef("the names of the instance's Services start with its own, and cannot have a dot")
		} else if o.Name[0] >= '0' && o.Name[0] <= '9' {
			at.warnf(RefusedByKubernetes,
				"the names of the instance's Services start with its own, and most clusters refuse one that starts with a digit")
		}
	case *autoscalingv1.HorizontalPodAutoscaler:
		if least := ptr.Deref(o.Spec.MinReplicas, 1); o.Spec.MaxReplicas < least {
			r.at(o, origin.Part{Key: "maxReplicas"}).refusef("maxReplicas, %d, is below minReplicas, %d", o.Spec.MaxReplicas, least)
		}
	}
}

// checkMetadata takes an object's own metadata, or that of its pods. Only what a patch has set there has not been checked yet.
func (r *run) checkMetadata(object, metadata metav1.Object) {
	if apivalidation.ValidateAnnotationsSize(metadata.GetAnnotations()) != nil {
		r.at(object, origin.Part{Key: "annotations"}).
			reportf(TooLarge, 0, "the annotations are larger than %d KiB", apivalidation.TotalAnnotationSizeLimitB>>10)
	}
	if len(r.origins[object]) == 0 { // most objects, whose keys then need no sorting
		return
	}
	check := func(what string, entries map[string]string, faults func(key, value string) []string) {
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			if at := r.at(object, origin.Part{Key: what + "s", Item: key}); at.fromUser() && len(faults(key, entries[key])) > 0 {
				at.refusef("the %s %s is not valid: %s", what, quote(key), faults(key, entries[key])[0])
			}
		}
	}
	check("label", metadata.GetLabels(), LabelFaults)
	check("annotation", metadata.GetAnnotations(), AnnotationFaults)
}

// LabelFaults says why the API server would refuse a label.
func LabelFaults(key, value string) []string {
	return append(validation.IsQualifiedName(key), validation.IsValidLabelValue(value)...)
}

// AnnotationFaults says why it would refuse an annotation.
func AnnotationFaults(key, _ string) []string {
	return validation.IsQualifiedName(strings.ToLower(key))
}

// checkSize blames the largest values, until the rest fits.
func (r *run) checkSize(configMap *corev1.ConfigMap) {
	var total int
	for _, value := range configMap.Data {
		total += len(value)
	}
	if total <= corev1.MaxSecretSize {
		return
	}
	keys, rest := slices.Sorted(maps.Keys(configMap.Data)), total
	slices.SortStableFunc(keys, func(a, b string) int { return len(configMap.Data[b]) - len(configMap.Data[a]) })
	for i := 0; rest > corev1.MaxSecretSize; i++ {
		rest -= len(configMap.Data[keys[i]])
		r.key(configMap.Name, keys[i]).reportf(TooLarge, 0, "it makes the ConfigMap %s %d KiB large, and the limit is 1024 KiB",
			configMap.Name, total>>10)
	}
}
