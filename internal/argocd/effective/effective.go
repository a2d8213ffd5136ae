// Package effective reads an instance's objects as Argo CD will.
//
// It gives the value that a setting ends up with, whether that came from a
// field, a ConfigMap, a variable, a flag or a patch. It is pure.
package effective

import (
	"path"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
)

// Instance is the settings of one Argo CD.
type Instance struct {
	// ConfigMaps holds the data of each ConfigMap, by its name.
	ConfigMaps map[string]map[string]string
	Workloads  []*Workload
	version    argocd.Version
}

// Workload is a Deployment or StatefulSet.
type Workload struct {
	Object   metav1.Object
	Replicas *int32
	Pod      *corev1.PodTemplateSpec
	// Process is nil if the workload runs something other than Argo CD, such as Redis.
	Process *Process
}

// Process is one of Argo CD's programs, as it is started.
type Process struct {
	// Invocation has the variables that come from the instance's own ConfigMaps filled in.
	argocd.Invocation
	// Name is one of the names in package argocd.
	Name      string
	Container *corev1.Container
	// Image is the one that holds the program.
	Image string
	// Version is unknown for a tag such as latest. Release is then that of the default version.
	Version argocd.Version
	Release *argocd.Release
}

// Read takes an instance's objects, of any kinds. A known version overrules the images' tags.
func Read(objects []metav1.Object, stated argocd.Version) *Instance {
	in := &Instance{ConfigMaps: map[string]map[string]string{}, version: stated}
	for _, object := range objects {
		switch o := object.(type) {
		case *corev1.ConfigMap:
			in.ConfigMaps[o.Name] = o.Data
		case *appsv1.Deployment:
			in.Workloads = append(in.Workloads, &Workload{Object: o, Replicas: o.Spec.Replicas, Pod: &o.Spec.Template})
		case *appsv1.StatefulSet:
			in.Workloads = append(in.Workloads, &Workload{Object: o, Replicas: o.Spec.Replicas, Pod: &o.Spec.Template})
		}
	}
	for _, w := range in.Workloads {
		w.Process = in.process(&w.Pod.Spec)
	}
	in.setVersions()
	return in
}

// Running gives the workload of one of Argo CD's processes, or nil.
func (in *Instance) Running(name string) *Workload {
	for _, w := range in.Workloads {
		if w.Process != nil && w.Process.Name == name {
			return w
		}
	}
	return nil
}

// Release gives the instance's version, which may be unknown, and the facts about it.
func (in *Instance) Release() (argocd.Version, *argocd.Release) {
	return in.version, argocd.Nearest(in.version)
}

// mainImage gives the image that stands for the instance, or nothing.
func (in *Instance) mainImage() string {
	for _, name := range []string{argocd.Controller, argocd.Server, argocd.RepoServer, argocd.ApplicationSet, argocd.Notifications} {
		if w := in.Running(name); w != nil {
			return w.Process.Image
		}
	}
	return ""
}

// IsProcess reports whether a container of this name runs one of Argo CD's processes.
func IsProcess(container string) bool { return processOf(container) != "" }

// processOf names the process that a container of this name runs, or nothing.
func processOf(container string) string {
	switch container {
	case argocd.Controller, argocd.Server, argocd.RepoServer, argocd.ApplicationSet, argocd.Notifications, argocd.CommitServer:
		return container
	case "dex":
		return argocd.Dex
	}
	return ""
}

func (in *Instance) process(pod *corev1.PodSpec) *Process {
	i := slices.IndexFunc(pod.Containers, func(c corev1.Container) bool { return processOf(c.Name) != "" })
	if i < 0 {
		return nil
	}
	container := &pod.Containers[i]
	p := &Process{Name: processOf(container.Name), Container: container, Image: container.Image}
	if p.Name == argocd.Dex && len(pod.InitContainers) > 0 { // the program is copied into Dex's own image
		p.Image = pod.InitContainers[0].Image
	}
	p.Args, p.Env = arguments(container), in.variables(container)
	return p
}

// setVersions gives each process the instance's version, unless it has another image whose tag is a supported version.
func (in *Instance) setVersions() {
	mainImage := in.mainImage()
	if !in.version.Known() {
		in.version, _ = argocd.VersionOfImage(mainImage)
	}
	for _, w := range in.Workloads {
		p := w.Process
		if p == nil {
			continue
		}
		p.Version = in.version
		if p.Image != mainImage {
			if own, _ := argocd.VersionOfImage(p.Image); argocd.Supported(own) {
				p.Version = own
			}
		}
		p.Release = argocd.Nearest(p.Version)
		p.Process = p.Release.Processes[p.Name]
	}
}

// arguments gives the words after the program's name. It gives none if the program is started some other way, as by a shell.
func arguments(container *corev1.Container) []string {
	words := slices.Concat(container.Command, container.Args)
	for i, word := range words {
		if strings.HasPrefix(path.Base(word), "argocd-") && !strings.Contains(word, " ") {
			return words[i+1:]
		}
		if strings.HasPrefix(word, "-") && word != "--" {
			break
		}
	}
	return nil
}

// variables fills in the values that come from the instance's ConfigMaps, and leaves out those that are absent there.
func (in *Instance) variables(container *corev1.Container) []corev1.EnvVar {
	env := make([]corev1.EnvVar, 0, len(container.Env))
	for _, variable := range container.Env {
		source := ConfigMapKey(variable)
		if source == nil || in.ConfigMaps[source.Name] == nil {
			env = append(env, variable)
		} else if value, ok := in.ConfigMaps[source.Name][source.Key]; ok {
			env = append(env, corev1.EnvVar{Name: variable.Name, Value: value})
		}
	}
	return env
}

// ConfigMapKey gives the key that a variable comes from, or nil.
func ConfigMapKey(variable corev1.EnvVar) *corev1.ConfigMapKeySelector {
	if variable.ValueFrom == nil {
		return nil
	}
	return variable.ValueFrom.ConfigMapKeyRef
}

// Unknown reports whether a flag's value may come from an object that is not at hand.
func (p *Process) Unknown(flag string) bool {
	if _, known := p.Value(flag); known {
		return false
	}
	return p.Variable(p.Process.Flags[flag].Variable) != nil || len(p.Container.EnvFrom) > 0
}

// Switch reads a key of argocd-cm that Argo CD parses as a boolean.
func (in *Instance) Switch(key string, fallback bool) bool {
	if value, err := strconv.ParseBool(in.ConfigMaps[argocd.SettingsConfigMap][key]); err == nil {
		return value
	}
	return fallback
}

// Accounts gives the capabilities of each enabled account.
func (in *Instance) Accounts() map[string]string {
	accounts := map[string]string{}
	if in.Switch("admin.enabled", true) {
		accounts["admin"] = "login"
	}
	for key, capabilities := range in.ConfigMaps[argocd.SettingsConfigMap] {
		name, isAccount := strings.CutPrefix(key, "accounts.")
		if isAccount && !strings.Contains(name, ".") && in.Switch(key+".enabled", true) && (name != "admin" || accounts[name] != "") {
			accounts[name] += "," + capabilities
		}
	}
	return accounts
}
