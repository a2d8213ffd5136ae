package convert

import (
	"cmp"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
)

// Compare names the settings that differ between two forms of one Argo CD, each given as its ConfigMaps and workloads.
// A setting is lost if before states it and after does not keep its value. It is changed if only after states it.
func Compare(before, after []metav1.Object) (lost, changed []string) {
	old, next := readInstall(before), readInstall(after)
	if old == nil || next == nil {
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
		old.compareKeys(next, configMap.GetName(), note)
	}
	for _, p := range old.processes() {
		successor := next.part(p.name)
		idle := ptr.Deref(p.replicas, 1) == 0 || (p.name == argocd.Dex && old.input.data(argocd.SettingsConfigMap)[dexKey] == "")
		switch {
		case idle:
		case successor == nil:
			note(true, "the "+p.suffix())
		default:
			for _, d := range slices.Concat(old.compareFlags(p, next.settings), old.compareVariables(p, next.settings)) {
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
		o := &object{}
		o.Object = as[map[string]any](obj)
		o.SetOwnerReferences(nil) // either form may be argolog's
		all = append(all, o)
	}
	return all
}

// readInstall gives nil for objects that are not exactly one Argo CD.
func readInstall(typed []metav1.Object) *converter {
	c := &converter{resource: &api.ArgoCD{}}
	c.spec = &c.resource.Spec
	if c.find(asObjects(typed), "") != nil {
		return nil
	}
	return c
}

// compareKeys covers the ConfigMaps that Argo CD reads by name. Its parameters are compared as flags.
func (c *converter) compareKeys(next *converter, name string, note func(stated bool, text string)) {
	defaults, isSettings := map[string]map[string]string{
		argocd.RBACConfigMap:     {"scopes": "[groups]", "policy.matchMode": "glob"},
		argocd.SettingsConfigMap: nil, argocd.NotificationsConfigMap: nil,
		"argocd-ssh-known-hosts-cm": nil, "argocd-tls-certs-cm": nil, "argocd-gpg-keys-cm": nil,
	}[name]
	if !isSettings {
		return
	}
	was, is := c.input.data(name), next.input.data(name)
	keys := slices.Concat(sortedKeys(was), sortedKeys(is))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		standard := defaults[key]
		if name == argocd.SettingsConfigMap {
			standard = c.settingDefault(key)
		}
		if key != reconciliationKey && !sameSetting(cmp.Or(was[key], standard), cmp.Or(is[key], standard)) { // that one is a flag too
			note(was[key] != "", key+" in "+name)
		}
	}
}

// missingAdditions names the variables, mounts and containers that the user gave a component and its successor lacks.
func (c *converter) missingAdditions(p, successor *part) (missing []string) {
	for _, v := range c.usersVariables(p) {
		setsFlag := slices.ContainsFunc(sortedKeys(p.process.Process.Flags), func(flag string) bool { return p.process.Process.Flags[flag].Variable == v.Name })
		kept := slices.ContainsFunc(successor.main().Env, func(other corev1.EnvVar) bool { return other.Name == v.Name && other.Value == v.Value })
		if !setsFlag && !kept {
			missing = append(missing, "variable "+v.Name)
		}
	}
	if len(p.main().EnvFrom) > len(successor.main().EnvFrom) {
		missing = append(missing, "envFrom")
	}
	for _, m := range p.main().VolumeMounts {
		kept := slices.ContainsFunc(successor.main().VolumeMounts, func(other corev1.VolumeMount) bool { return path.Clean(other.MountPath) == path.Clean(m.MountPath) })
		if !kept && !c.isWiringMount(p, m) && !isScratch(&p.pod.Spec, m.Name) {
			missing = append(missing, "mount "+m.MountPath)
		}
	}
	containers := func(of *part) []corev1.Container {
		return slices.Concat(of.pod.Spec.InitContainers, of.pod.Spec.Containers)
	}
	for _, container := range containers(p) {
		if !slices.ContainsFunc(containers(successor), func(other corev1.Container) bool { return other.Name == container.Name }) {
			missing = append(missing, "container "+container.Name)
		}
	}
	return missing
}
