package checks

import (
	"iter"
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
)

func containersOf(pod *corev1.PodSpec) iter.Seq[*corev1.Container] {
	return func(yield func(*corev1.Container) bool) {
		for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
			for i := range containers {
				if !yield(&containers[i]) {
					return
				}
			}
		}
	}
}

// refusef reports what the API server would refuse.
func (s site) refusef(format string, args ...any) { s.reportf(RefusedByKubernetes, 0, format, args...) }

// checkName takes the name of a volume or container, and adds it to those seen.
func (s site) checkName(what, name string, seen map[string]bool) {
	switch {
	case seen[name]:
		s.refusef("two %ss have the name %s", what, quote(name))
	case (name == "" || s.UserNamed(name)) && len(validation.IsDNS1123Label(name)) > 0:
		s.refusef("%s cannot be a %s's name; use at most 63 lower-case letters, digits and dashes", quote(name), what)
	}
	seen[name] = true
}

func (r *run) checkPod(w *effective.Workload) {
	volumes, containers := map[string]bool{}, map[string]bool{}
	for i := range w.Pod.Spec.Volumes {
		volume := &w.Pod.Spec.Volumes[i]
		at := r.part(w.Object, "", "volumes", volume.Name)
		if at.checkName("volume", volume.Name, volumes); r.UserNamed(volume.Name) && countSet(&volume.VolumeSource) > 1 {
			at.refusef("the volume %s has more than one source", volume.Name)
		}
	}
	for container := range containersOf(&w.Pod.Spec) {
		at := func(part, text string) site { return r.part(w.Object, container.Name, part, text) }
		if at("name", container.Name).checkName("container", container.Name, containers); container.Image == "" {
			at("name", container.Name).refusef("the container %s has no image", container.Name)
		}
		checkMounts(at, container, volumes)
		checkResources(at, container.Resources)
		for _, variable := range container.Env {
			if variable.Name == "" || strings.Contains(variable.Name, "=") {
				at("env", variable.Name).refusef("a variable's name cannot be empty or have a = in it")
			} else if variable.Value != "" && variable.ValueFrom != nil {
				at("env", variable.Name).refusef("the variable %s has both value and valueFrom", variable.Name)
			}
		}
		for _, port := range container.Ports {
			if port.Name != "" && r.UserNamed(port.Name) && len(validation.IsValidPortName(port.Name)) > 0 {
				at("ports", port.Name).refusef("%s cannot be a port's name; use at most 15 lower-case letters, digits and dashes", quote(port.Name))
			}
		}
	}
	for _, toleration := range w.Pod.Spec.Tolerations {
		r.part(w.Object, "", "tolerations", toleration.Key).checkToleration(toleration)
	}
	r.checkMetadata(w.Object, &w.Pod.ObjectMeta)
}

// countSet counts the fields of a struct of pointers that are set.
func countSet(source any) (n int) {
	fields := reflect.ValueOf(source).Elem()
	for i := range fields.NumField() {
		if !fields.Field(i).IsNil() {
			n++
		}
	}
	return n
}

func checkMounts(at func(part, text string) site, container *corev1.Container, volumes map[string]bool) {
	paths := map[string]bool{}
	names := sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(volumes)) })
	for _, mount := range container.VolumeMounts {
		switch {
		case !volumes[mount.Name]:
			at("volumeMounts", mount.Name).refusef("the container %s mounts %s, but there is no such volume%s",
				container.Name, quote(mount.Name), suggest(mount.Name, names()))
		case mount.MountPath == "":
			at("volumeMounts", mount.Name).refusef("the mount of %s has no mountPath", mount.Name)
		case paths[mount.MountPath]:
			at("volumeMounts", mount.MountPath).refusef("the container %s has two mounts at %s", container.Name, mount.MountPath)
		case strings.HasPrefix(mount.SubPath, "/") || strings.Contains("/"+mount.SubPath+"/", "/../"):
			at("volumeMounts", mount.SubPath).refusef("the subPath %s must be a relative path without ..", quote(mount.SubPath))
		}
		paths[mount.MountPath] = true
	}
}

func checkResources(at func(part, text string) site, resources corev1.ResourceRequirements) {
	for _, list := range []corev1.ResourceList{resources.Requests, resources.Limits} {
		for _, name := range slices.Sorted(maps.Keys(list)) {
			amount := list[name]
			limit, limited := resources.Limits[name]
			standard := []string{"cpu", "memory", "ephemeral-storage"}
			switch s := at("resources", amount.String()); {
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
	s.about(string(t.Operator)).checkChoice(RefusedByKubernetes, string(t.Operator), "Equal", "Exists", "Lt", "Gt")
	s.about(string(t.Effect)).checkChoice(RefusedByKubernetes, string(t.Effect), "NoSchedule", "PreferNoSchedule", "NoExecute")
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
		at := r.part(o, "", "metadata.name", "")
		if strings.Contains(o.Name, ".") {
			at.refusef("the names of the instance's Services start with its own, and cannot have a dot")
		} else if o.Name[0] >= '0' && o.Name[0] <= '9' {
			at.warnf(RefusedByKubernetes, "the names of the instance's Services start with its own, and most clusters refuse one that starts with a digit")
		}
	case *autoscalingv1.HorizontalPodAutoscaler:
		if least := ptr.Deref(o.Spec.MinReplicas, 1); o.Spec.MaxReplicas < least {
			r.part(o, "", "autoscale", "").refusef("maxReplicas, %d, is below minReplicas, %d", o.Spec.MaxReplicas, least)
		}
	}
}

// checkMetadata takes an object's own metadata, or that of its pods.
func (r *run) checkMetadata(object, metadata metav1.Object) {
	if apivalidation.ValidateAnnotationsSize(metadata.GetAnnotations()) != nil {
		r.part(object, "", "annotations", "").reportf(TooLarge, 0, "the annotations are larger than %d KiB", apivalidation.TotalAnnotationSizeLimitB>>10)
	}
	if !r.Patched {
		return
	}
	labels := metadata.GetLabels()
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if faults := append(validation.IsQualifiedName(key), validation.IsValidLabelValue(labels[key])...); len(faults) > 0 {
			r.part(object, "", "labels", key).refusef("the label %s is not valid: %s", quote(key), faults[0])
		}
	}
	for _, key := range slices.Sorted(maps.Keys(metadata.GetAnnotations())) {
		if faults := validation.IsQualifiedName(strings.ToLower(key)); len(faults) > 0 {
			r.part(object, "", "annotations", key).refusef("the annotation %s is not valid: %s", quote(key), faults[0])
		}
	}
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
		r.key(configMap.Name, keys[i]).reportf(TooLarge, 0, "it makes the ConfigMap %s %d KiB large, and the limit is 1024 KiB", configMap.Name, total>>10)
	}
}
