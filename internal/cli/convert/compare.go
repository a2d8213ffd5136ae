package convert

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/object/kinds"
)

// Compare names the settings that differ between two forms of one Argo CD, each given as its ConfigMaps and workloads.
// A setting is lost if before states it and after does not keep its value. It is changed if only after states it.
func Compare(before, after []metav1.Object) (lost, changed []string) {
	old, oldErr := find(asObjects(before), "")
	next, nextErr := find(asObjects(after), "")
	if oldErr != nil || nextErr != nil { // one form is not exactly one Argo CD, so only the ConfigMaps can be compared
		old, next = &converter{input: asObjects(before)}, &converter{input: asObjects(after)}
		old.readSettings()
	}
	note := func(stated bool, text string) {
		if stated {
			lost = append(lost, text)
		} else {
			changed = append(changed, text)
		}
	}
	for _, configMap := range old.input.ofKind(kinds.ConfigMap) {
		name := configMap.GetName()
		data := old.input.data(name)
		for _, key := range old.changedKeys(name, next.input) {
			note(data[key] != "", key+" in "+name)
		}
	}
	for _, p := range old.processes() {
		successor := next.part(p.name)
		idle := ptr.Deref(p.replicas, 1) == 0 || (p.name == argocd.Dex && old.input.data(argocd.SettingsConfigMap)[dexKey] == "")
		switch {
		case idle:
		case successor == nil:
			note(true, "the "+p.suffix())
		default:
			for _, d := range old.compareProcess(p, next.settings) {
				_, stated := p.process.Value(d.name)
				note(stated || p.process.Variable(d.name) != nil, d.name+" of the "+p.suffix())
			}
			for _, addition := range old.missingAdditions(p, successor) {
				note(true, addition+" of the "+p.suffix())
			}
		}
	}
	return lost, changed
}

func asObjects(typed []metav1.Object) (all objects) {
	for _, obj := range typed {
		o := newObject(untyped(obj))
		o.SetOwnerReferences(nil) // either form may be argolog's
		all = append(all, o)
	}
	return all
}

// argoCDConfigMaps are those that Argo CD reads by name, apart from its parameters, which are compared as flags.
func argoCDConfigMaps() []string {
	return []string{
		argocd.SettingsConfigMap, argocd.RBACConfigMap, argocd.NotificationsConfigMap,
		argocd.KnownHostsConfigMap, argocd.TLSCertsConfigMap, argocd.GPGKeysConfigMap,
	}
}

// changedKeys names the keys of one of Argo CD's ConfigMaps that mean something else among the future objects.
func (c *converter) changedKeys(name string, future objects) []string {
	if !slices.Contains(argoCDConfigMaps(), name) {
		return nil
	}
	was, is := c.input.data(name), future.data(name)
	keys := slices.Concat(sortedKeys(was), sortedKeys(is))
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool {
		standard := c.settingDefault(key)
		return key == reconciliationKey || sameSetting(cmp.Or(was[key], standard), cmp.Or(is[key], standard)) // that one is a flag too
	})
}

// difference is a flag or variable of a process whose value would change. known says whether a flag can keep the value of today.
type difference struct {
	name, was string
	known     bool
}

// compareProcess covers a process's flags, and the variables that stand for no flag and have a value at hand.
func (c *converter) compareProcess(p *part, future *effective.Instance) (all []difference) {
	successor := future.Running(p.name)
	if successor == nil {
		return nil
	}
	about := p.process.Process
	for _, flag := range sortedKeys(about.Flags) {
		was, known := valueOf(p.process, flag)
		is, _ := valueOf(successor.Process, flag)
		if about.Flags[flag].Type == "stringSlice" {
			was, is = strings.Join(p.process.List(flag), ","), strings.Join(successor.Process.List(flag), ",")
		}
		if was != is && !c.isWiring(p, flag) {
			// The flags for these take a number of seconds, where their variables take a duration.
			all = append(all, difference{flag, was, known && !strings.Contains(flag, "-resync")})
		}
	}
	for _, key := range sortedKeys(about.Params) {
		name := about.Params[key]
		was, is := ptr.Deref(p.process.Variable(name), corev1.EnvVar{}), ptr.Deref(successor.Process.Variable(name), corev1.EnvVar{})
		if was.Value != is.Value && !p.setsFlag(name) {
			all = append(all, difference{name: name})
		}
	}
	return all
}

// setsFlag reports whether a variable stands for one of the process's flags.
func (p *part) setsFlag(variable string) bool {
	flags := slices.Collect(maps.Values(p.process.Process.Flags))
	return slices.ContainsFunc(flags, func(flag argocd.Flag) bool { return flag.Variable == variable })
}

// missingAdditions names the variables, mounts and containers that the user gave a component and its successor lacks.
func (c *converter) missingAdditions(p, successor *part) (missing []string) {
	for _, v := range c.usersVariables(p) {
		kept := slices.ContainsFunc(successor.main().Env, func(other corev1.EnvVar) bool {
			return other.Name == v.Name && other.Value == v.Value
		})
		if !kept && !p.setsFlag(v.Name) {
			missing = append(missing, "variable "+v.Name)
		}
	}
	if len(p.main().EnvFrom) > len(successor.main().EnvFrom) {
		missing = append(missing, "envFrom")
	}
	for _, m := range p.main().VolumeMounts {
		kept := slices.ContainsFunc(successor.main().VolumeMounts, func(other corev1.VolumeMount) bool {
			return path.Clean(other.MountPath) == path.Clean(m.MountPath)
		})
		if !kept && !c.isWiringMount(p, m) && !isScratch(&p.pod.Spec, m.Name) {
			missing = append(missing, "mount "+m.MountPath)
		}
	}
	kept := slices.Concat(successor.pod.Spec.InitContainers, successor.pod.Spec.Containers)
	for _, container := range slices.Concat(p.pod.Spec.InitContainers, p.pod.Spec.Containers) {
		if containerIndex(kept, container.Name) < 0 {
			missing = append(missing, "container "+container.Name)
		}
	}
	return missing
}
