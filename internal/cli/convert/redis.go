package convert

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
)

// The components that run Redis, by their names in Argo CD's own manifests.
const (
	singleRedis = "argocd-redis"
	haServers   = "argocd-redis-ha-server"
	haProxy     = "argocd-redis-ha-haproxy"
)

// redis follows the address that the processes are given, to one Redis, to a group, or out of the install.
func (c *converter) redis() {
	address := c.value("--redis")
	name := c.localName(cmp.Or(address, singleRedis))
	workload := c.input.get(kinds.Deployment, name)
	group, isProxy := strings.CutSuffix(name, "-haproxy")
	servers := c.input.get(kinds.StatefulSet, group+"-server")
	switch {
	case isProxy && hasContainer(workload, "haproxy") && hasContainer(servers, "redis"):
		c.highlyAvailableRedis(servers, workload)
	case hasContainer(workload, "redis") && workload.GetLabels()[kinds.PartOfLabel] == "argocd":
		c.singleRedis(workload)
	case address == "":
		c.differs("argolog runs a Redis. The input has none, and names none.")
	default:
		c.spec.Redis.Remote = address
		c.spec.Redis.PasswordSecretRef, c.spec.Redis.UsernameSecretRef = c.redisLogin("REDIS_PASSWORD"), c.redisLogin("REDIS_USERNAME")
	}
}

func hasContainer(o *object, name string) bool {
	return o != nil && containerIndex(containersOf(o), name) >= 0
}

func containerIndex(all []corev1.Container, name string) int {
	return slices.IndexFunc(all, func(c corev1.Container) bool { return c.Name == name })
}

func (c *converter) addRedisPart(name string, o *object, container string, b block) *part {
	p := newPart(name, o, containerIndex(containersOf(o), container), container)
	p.block = b
	c.parts = append(c.parts, p)
	return p
}

func (c *converter) redisBlock(common *api.Pod) block {
	s := &c.spec.Redis
	return block{common: common, image: &s.ImageRef, metrics: &s.Metrics.Metrics, scraped: &s.Metrics.Enabled}
}

func (c *converter) singleRedis(o *object) {
	p := c.addRedisPart(singleRedis, o, "redis", c.redisBlock(&c.spec.Redis.Pod))
	c.differs("Redis starts empty. It is only a cache.")
	for args := p.main().Args; len(args) > 0; args = args[1:] {
		switch option, _, inline := strings.Cut(args[0], " "); {
		case option == "--requirepass" && inline:
		case len(args) > 1 && isBuiltInRedisOption(option, args[1]):
			args = args[1:]
		default:
			c.spec.Redis.ExtraCommandArgs = append(c.spec.Redis.ExtraCommandArgs, args[0])
		}
	}
	p.main().Args = nil
	if context := p.pod.Spec.SecurityContext; context != nil && ptr.Deref(context.RunAsUser, 0) == 999 {
		context.RunAsUser = nil // it owns no files, so argolog's user does as well
	}
	c.exporter(p)
}

func isBuiltInRedisOption(option, value string) bool {
	return option == "--requirepass" || option == "--aclfile" ||
		(option == "--save" && value == "") || (option == "--appendonly" && value == "no")
}

// highlyAvailableRedis carries over the images, the size and the place of the group, whose scripts are argolog's own.
func (c *converter) highlyAvailableRedis(servers, proxies *object) {
	ha := &c.spec.HA
	members := c.addRedisPart(haServers, servers, "redis", c.redisBlock(&ha.Pod))
	proxy := c.addRedisPart(haProxy, proxies, "haproxy", block{})
	ha.Enabled = true
	ha.RedisProxyImage, ha.RedisProxyVersion = splitImage(proxy.main().Image)
	ha.RedisProxyImage = unless(ha.RedisProxyImage, "public.ecr.aws/docker/library/haproxy")
	if n := ptr.Deref(members.replicas, 1); n > 3 && n%2 == 1 {
		ha.Replicas = &n
	}
	c.exporter(members)
	c.differs("The Redis group starts empty. Its configuration, scripts, probes and user are argolog's own, and HAProxy serves no metrics.")
	c.dropGroupWiring(members)
	c.dropGroupWiring(proxy)
	if claims := servers.block("spec")["volumeClaimTemplates"]; !isEmpty(claims) {
		c.lost("%s has PersistentVolumeClaims; argolog's Redis keeps nothing on disk.", servers)
	}
}

// dropGroupWiring leaves of a pod of the Redis group what does not depend on its scripts.
func (c *converter) dropGroupWiring(p *part) {
	pod := &p.pod.Spec
	for _, volume := range pod.Volumes {
		if volume.ConfigMap != nil {
			c.input.take(kinds.ConfigMap, volume.ConfigMap.Name)
		}
	}
	c.input.take(kinds.ServiceAccount, pod.ServiceAccountName)
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers[1:]) {
		if !slices.Contains([]string{"config-init", "secret-init", "sentinel", "split-brain-fix", "metrics"}, container.Name) {
			c.lost("The container %s of %s.", container.Name, p.workload)
		}
	}
	pod.Containers = []corev1.Container{{Name: p.main().Name, Image: p.main().Image, Resources: p.main().Resources}}
	pod.InitContainers, pod.Volumes, pod.SecurityContext = nil, nil, nil
	pod.ServiceAccountName, pod.DeprecatedServiceAccount, pod.AutomountServiceAccountToken = "", "", nil
	pod.Affinity = cmp.Or(pod.Affinity, &corev1.Affinity{}) // or argolog would ask for a node for each pod
	anti := pod.Affinity.PodAntiAffinity
	if anti != nil && len(anti.RequiredDuringSchedulingIgnoredDuringExecution) > 0 && pod.Affinity.NodeAffinity == nil {
		pod.Affinity = nil // argolog's own says the same
	}
	isChartLabel := func(key, _ string) bool {
		return slices.Contains([]string{"app", "chart", "component", "heritage", "release"}, key) || strings.HasSuffix(key, "redis-ha")
	}
	labels := p.workload.GetLabels()
	maps.DeleteFunc(labels, isChartLabel)
	p.workload.SetLabels(labels)
	maps.DeleteFunc(p.pod.Labels, isChartLabel)
	maps.DeleteFunc(p.pod.Annotations, func(key, _ string) bool { return strings.HasPrefix(key, "prometheus.io/") })
}

// exporter moves redis_exporter's container to its field.
func (c *converter) exporter(p *part) {
	for i, container := range p.pod.Spec.Containers {
		if image := imageRef(container.Image); strings.HasSuffix(image.Image, "redis_exporter") {
			metrics := &c.spec.Redis.Metrics
			metrics.Enabled, metrics.Resources = true, resourcesOf(container)
			metrics.Image, metrics.Version = unless(image.Image, "ghcr.io/oliver006/redis_exporter"), image.Version
			env := slices.DeleteFunc(container.Env, func(v corev1.EnvVar) bool {
				return slices.Contains([]string{"REDIS_ADDR", "REDIS_PASSWORD", "REDIS_EXPORTER_WEB_LISTEN_ADDRESS"}, v.Name)
			})
			p.pod.Spec.Containers[i] = corev1.Container{
				Name: "metrics", Image: container.Image, Env: env, SecurityContext: container.SecurityContext,
			}
			return
		}
	}
}

// redisLogin gives the key of a Secret that a variable for a remote Redis comes from, or nil.
func (c *converter) redisLogin(variable string) *api.SecretKeyRef {
	for _, p := range c.processes() {
		v := p.process.Variable(variable)
		if v == nil || v.ValueFrom == nil || v.ValueFrom.SecretKeyRef == nil {
			continue
		}
		source := v.ValueFrom.SecretKeyRef
		if source.Name == c.nameOf("redis-initial-password") { // an operator's placeholder for no password
			return nil
		}
		set, known := c.secretHas(source)
		if set {
			return &api.SecretKeyRef{Name: source.Name, Key: source.Key}
		}
		if !known {
			c.needs("If Secret %s has the key %s, name it under spec.redis. The input does not tell.", source.Name, source.Key)
		}
	}
	return nil
}

// secretHas reports whether a Secret's key is set, and whether the input tells. One that is not optional must be set.
func (c *converter) secretHas(source *corev1.SecretKeySelector) (set, known bool) {
	if !ptr.Deref(source.Optional, false) {
		return true, true
	}
	secret := c.input.get(kinds.Secret, source.Name)
	if secret == nil {
		return false, false
	}
	_, set = secret.block("data")[source.Key]
	return set, true
}

// isRedisLogin reports whether argolog's own login, or a field of spec.redis, takes the place of a variable.
func (c *converter) isRedisLogin(v corev1.EnvVar) bool {
	if v.ValueFrom == nil || v.ValueFrom.SecretKeyRef == nil {
		return false
	}
	if c.spec.Redis.Remote == "" || !strings.Contains(v.Name, "SENTINEL") {
		return true
	}
	return c.value("--sentinel") == ""
}
