package convert

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// pods fills the fields that shape each component's pods, and pairs its workload with argolog's.
func (c *converter) pods(builtIn *rendering) {
	for _, p := range c.parts {
		name := c.nameOf(p.suffix())
		successor := cmp.Or(builtIn.get(kinds.Deployment, name), builtIn.get(kinds.StatefulSet, name))
		if successor == nil {
			c.lost("%s has no successor among argolog's workloads.", p.workload)
			continue
		}
		own := quickjson.As[corev1.PodTemplateSpec](successor.block("spec", "template")).Spec
		dropWiringContainers(&p.pod.Spec)
		p.pod.ObjectMeta = metav1.ObjectMeta{Labels: usersOwn(p.pod.Labels), Annotations: usersOwn(p.pod.Annotations)}
		p.main().Env = c.usersVariables(p)
		c.mounts(p, &own)
		c.placement(p)
		if p.common != nil {
			c.podFields(p, &own)
		}
		if p.name != haServers && p.name != haProxy {
			c.account(p)
			c.probes(p, &own.Containers[0])
		}
		c.pairWorkload(p, successor)
	}
	c.shareScheduling()
}

// podFields gives the fields what the pod has beyond the built-in parts.
func (c *converter) podFields(p *part, own *corev1.PodSpec) {
	pod, main := &p.pod.Spec, p.main()
	p.common.Labels, p.common.Annotations = p.pod.Labels, p.pod.Annotations
	p.common.Resources, p.common.EnvFrom = resourcesOf(*main), main.EnvFrom
	if p.name == argocd.Server && p.autoscale.Enabled && p.common.Resources == nil {
		p.common.Resources = &corev1.ResourceRequirements{} // or argolog would give it limits
	}
	p.common.RevisionHistoryLimit = quickjson.As[*int32](p.workload.block("spec")["revisionHistoryLimit"])
	if p.env != nil {
		*p.env = without(main.Env, own.Containers[0].Env)
	}
	if p.storage != nil {
		p.storage.VolumeMounts, p.storage.Volumes = without(main.VolumeMounts, own.Containers[0].VolumeMounts), without(pod.Volumes, own.Volumes)
	}
	var foreign bool
	notBuiltIn := func(all, builtIn []corev1.Container) (users []corev1.Container) {
		for i := range all {
			container := &all[i]
			container.ImagePullPolicy = unless(container.ImagePullPolicy, withDefaults(corev1.Container{Image: container.Image}).ImagePullPolicy)
			if containerIndex(builtIn, container.Name) < 0 {
				users, foreign = append(users, *container), true
			}
		}
		return users
	}
	inits, sidecars := notBuiltIn(pod.InitContainers, own.InitContainers), notBuiltIn(pod.Containers[1:], own.Containers)
	if p.containers != nil {
		p.containers.InitContainers, p.containers.SidecarContainers = inits, sidecars
	}
	hasPlugins := p.name == argocd.RepoServer && len(c.spec.Repo.Plugins) > 0
	if context := pod.SecurityContext; context != nil && !foreign && !hasPlugins { // argolog sets these two on each of its containers
		context.RunAsNonRoot = nil
		if context.SeccompProfile != nil && context.SeccompProfile.Type == corev1.SeccompProfileTypeRuntimeDefault {
			context.SeccompProfile = nil
		}
	}
	if context := main.SecurityContext; p.name != haServers && (context == nil || context.ReadOnlyRootFilesystem == nil) {
		c.differs("%s gets a read-only root file system.", p.workload)
	}
}

func resourcesOf(container corev1.Container) *corev1.ResourceRequirements {
	if r := container.Resources; len(r.Limits)+len(r.Requests)+len(r.Claims) > 0 {
		return &r
	}
	return nil
}

// without gives the items that are not among the built-in ones.
func without[T any](items, builtIn []T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		return slices.ContainsFunc(builtIn, func(other T) bool { return equality.Semantic.DeepEqual(item, other) })
	})
}

// mounts removes the mounts that are wiring or that argolog has under another name, and then the volumes that nothing mounts.
func (c *converter) mounts(p *part, own *corev1.PodSpec) {
	pod := &p.pod.Spec
	isRenamed := func(m corev1.VolumeMount) bool {
		return mountCount(pod, m.Name) == 1 && slices.ContainsFunc(own.Containers[0].VolumeMounts, func(builtIn corev1.VolumeMount) bool {
			sameSource := reflect.DeepEqual(volumeNamed(pod, m.Name).VolumeSource, volumeNamed(own, builtIn.Name).VolumeSource)
			builtIn.Name = m.Name
			return sameSource && reflect.DeepEqual(builtIn, m)
		})
	}
	isUnusedCertificate := func(m corev1.VolumeMount) bool {
		secret := volumeNamed(pod, m.Name).Secret
		return secret != nil && secret.SecretName == "argocd-commit-server-tls"
	}
	p.main().VolumeMounts = slices.DeleteFunc(slices.Clone(p.main().VolumeMounts), func(m corev1.VolumeMount) bool {
		return c.isWiringMount(p, m) || isRenamed(m) || isUnusedCertificate(m)
	})
	pod.Volumes = slices.DeleteFunc(pod.Volumes, func(v corev1.Volume) bool {
		changesBuiltIn := volumeNamed(own, v.Name).EmptyDir != nil // copyutil's, whose mount is gone
		return mountCount(pod, v.Name) == 0 && !changesBuiltIn
	})
}

// volumeNamed gives a pod's volume, or an empty one.
func volumeNamed(pod *corev1.PodSpec, name string) corev1.Volume {
	if i := slices.IndexFunc(pod.Volumes, func(v corev1.Volume) bool { return v.Name == name }); i >= 0 {
		return pod.Volumes[i]
	}
	return corev1.Volume{}
}

func mountCount(pod *corev1.PodSpec, volume string) (count int) {
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
		for _, m := range container.VolumeMounts {
			if m.Name == volume {
				count++
			}
		}
	}
	return count
}

// isScratch reports whether a volume is a plain emptyDir with only one mount.
func isScratch(pod *corev1.PodSpec, volume string) bool {
	source := volumeNamed(pod, volume).EmptyDir
	return source != nil && reflect.ValueOf(*source).IsZero() && mountCount(pod, volume) == 1
}

// account keeps the ServiceAccount's name, because cloud identities and other people's bindings are tied to it.
func (c *converter) account(p *part) {
	pod := &p.pod.Spec
	name := unless(cmp.Or(pod.ServiceAccountName, pod.DeprecatedServiceAccount), "default")
	pod.ServiceAccountName, pod.DeprecatedServiceAccount = name, ""
	p.account = name
	p.common.ServiceAccountName = name
	var account corev1.ServiceAccount
	if o := c.input.get(kinds.ServiceAccount, name); o != nil {
		o.handled, account = true, quickjson.As[corev1.ServiceAccount](o.Object)
		if o.ofInstall() {
			p.common.ServiceAccountAnnotations = usersOwn(account.Annotations)
		}
	}
	byAccount := ptr.Deref(account.AutomountServiceAccountToken, true)
	mounted := ptr.Deref(pod.AutomountServiceAccountToken, byAccount)
	switch {
	case p.name == argocd.RepoServer:
		c.spec.Repo.MountSAToken, pod.AutomountServiceAccountToken = mounted, nil
	case p.name == singleRedis || (mounted && byAccount && p.name != argocd.CommitServer):
		pod.AutomountServiceAccountToken = nil
	default:
		pod.AutomountServiceAccountToken = &mounted
	}
}

// pairWorkload asks that argolog's workload have all that is left of the install's.
func (c *converter) pairWorkload(p *part, successor *object) {
	spec := maps.Clone(p.workload.block("spec"))
	switch {
	case p.name == haServers || p.name == haProxy:
		spec = map[string]any{}
	case p.workload.GetKind() != successor.GetKind():
		c.differs("%s becomes a %s.", p.workload, successor.GetKind())
		spec = map[string]any{}
	}
	for _, key := range []string{"selector", "serviceName", "replicas"} {
		delete(spec, key)
	}
	if p.autoscale == nil || !p.autoscale.Enabled {
		spec["replicas"] = int64(ptr.Deref(p.replicas, 1))
	}
	if set := quickjson.As[appsv1.StatefulSetSpec](spec); len(set.VolumeClaimTemplates) > 0 {
		c.differs("The PersistentVolumeClaims of %s are used again only if the StatefulSet keeps its name.", p.workload)
	}
	c.pairs = append(c.pairs, pair{old: p.workload, kind: successor.GetKind(), name: successor.GetName(), spec: spec, part: p})
}
