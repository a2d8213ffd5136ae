package components

import (
	"cmp"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
)

const (
	serverField       = "spec.server"
	serverPort        = 8080
	serverMetricsPort = 8083

	rolloutsExtension = "https://github.com/argoproj-labs/rollout-extension/releases/download/v0.3.6/extension.tar"
)

func server(b *builder) {
	spec, id, name := &b.spec.Server, b.serverIdentity(), b.name("server")
	b.account(id, serverField, spec.ServiceAccountAnnotations)
	b.service(b.componentMeta(b.name("server-metrics"), "server"), byName(name), port("metrics", serverMetricsPort))
	b.protect("server", name, allow(nil))
	if !on(spec.Enabled) {
		return
	}
	b.grant(id, b.Namespace, b.serverRules())
	b.serverService()

	pod := corev1.PodSpec{
		ServiceAccountName: id.name,
		Containers: []corev1.Container{b.container(serverResources(spec), corev1.Container{
			Name:           serverProcess,
			Image:          b.argoImage(api.ImageRef{}),
			Command:        b.serverCommand(),
			Env:            b.serverEnv(),
			Ports:          []corev1.ContainerPort{listen("", serverPort), listen("", serverMetricsPort)},
			LivenessProbe:  httpProbe("/healthz", serverPort, 3, 30),
			ReadinessProbe: httpProbe("/healthz", serverPort, 3, 30),
			VolumeMounts: []corev1.VolumeMount{
				mount("ssh-known-hosts", "/app/config/ssh"),
				mount("tls-certs", "/app/config/tls"),
				mount(repoTLSSecret, "/app/config/server/tls"),
				mount(redisTLSSecret, "/app/config/server/tls/redis"),
				mount("plugins-home", "/home/argocd"),
				mount(paramsConfigMap, "/home/argocd/params"),
				mount("tmp", "/tmp"),
				redisAuthMount(),
			},
		})},
		Volumes: []corev1.Volume{
			configMapVolume("ssh-known-hosts", knownHostsConfigMap),
			configMapVolume("tls-certs", tlsCertsConfigMap),
			repoTLSVolume(),
			b.redisCAVolume(),
			emptyDir("plugins-home"),
			optional(configMapVolume(paramsConfigMap, paramsConfigMap, item(serverProfileParam, "profiler.enabled"))),
			emptyDir("tmp"),
			b.redisAuthVolume(),
		},
	}
	extend(&pod, spec.Storage, spec.Containers)
	if spec.EnableRolloutsUI {
		b.installRolloutsUI(&pod)
	}
	terminal := trigger("web-terminal", cmp.Or(b.spec.ExtraConfig[terminalKey], strconv.FormatBool(b.spec.WebTerminalEnabled)), b.ref(kinds.ConfigMap, argoConfigMap))
	b.deployment(workload{
		meta: b.componentMeta(name, "server"), field: serverField, common: spec.Pod, replicas: spec.Replicas, autoscale: spec.Autoscale, pod: pod,
		triggers: append(b.redisTriggers(), b.repoTLS.trigger, b.paramsTrigger(serverProcess), terminal),
	})
}

func (i *instance) serverIdentity() identity {
	id := i.identity(serverProcess)
	id.replacement = i.Settings.Env[serverRoleVariable]
	return id
}

func (i *instance) serverRules() []rbacv1.PolicyRule {
	rules := []rbacv1.PolicyRule{
		rule("*", "*", "get patch delete"),
		rule("", "secrets configmaps", "create get list watch update patch delete"),
		rule("argoproj.io", "applications applicationsets appprojects", "create get list watch update delete patch"),
		rule("", "events", "create list"),
		rule("batch", "jobs cronjobs cronjobs/finalizers", "create update"),
	}
	if i.spec.WebTerminalEnabled {
		rules = append(rules, rule("", "pods/exec", "create"))
	}
	return rules
}

// insecure reports whether the server speaks plain HTTP.
func (i *instance) insecure() bool {
	return i.spec.Server.Insecure || i.spec.CmdParams["server.insecure"] == "true"
}

func (b *builder) serverService() {
	const field = serverField + ".service"
	spec, name, target := &b.spec.Server.Service, b.name("server"), intstr.FromInt32(serverPort)
	service := b.service(b.componentMeta(name, "server"), byName(name), forward("http", 80, target), forward("https", 443, target))
	if tls := b.spec.Server.Route.TLS; tls == nil || tls.Termination == "reencrypt" {
		b.askForCertificate(service, serverTLSSecret)
	}
	service.Labels = b.withLabels(service.Labels, byName(name), field+".labels", spec.Labels)
	service.Annotations = b.withAnnotations(service.Annotations, field+".annotations", spec.Annotations)
	switch service.Spec.Type = b.serviceType(field+".type", spec.Type); {
	case service.Spec.Type == corev1.ServiceTypeLoadBalancer:
		service.Spec.LoadBalancerSourceRanges = spec.LoadBalancerSourceRanges
		if spec.LoadBalancerClass != "" {
			service.Spec.LoadBalancerClass = &spec.LoadBalancerClass
		}
	case spec.LoadBalancerClass != "" || len(spec.LoadBalancerSourceRanges) > 0:
		b.warn(field, "loadBalancerClass and loadBalancerSourceRanges have no effect unless the type is LoadBalancer")
	}
}

func (b *builder) serverCommand() []string {
	spec, c := &b.spec.Server, b.command(serverProcess)
	if spec.Insecure {
		c.param("--insecure", "", "server.insecure", serverField+".insecure")
	}
	if b.spec.Repo.VerifyTLS {
		c.param("--repo-server-strict-tls", "", "server.repo.server.strict.tls", "spec.repo.verifytls")
	}
	c.param("--staticassets", "/shared/app", "server.staticassets", "")
	c.param("--dex-server", b.dexAddress(), "server.dex.server", "")
	c.repoServer("--repo-server")
	c.redis("/app/config/server/tls/redis")
	c.logging("server", serverField, spec.Logging)
	if b.spec.CommitServer.Enabled {
		c.hydrator()
	}
	c.extra(spec.ExtraCommandArgs)
	c.applicationNamespaces()
	return c.words()
}

func (b *builder) serverEnv() []corev1.EnvVar {
	spec := &b.spec.Server
	env := b.env(environment{process: serverProcess, defaults: redisEnv(), field: serverField, user: spec.Env})
	if spec.Replicas != nil && *spec.Replicas >= 0 && !spec.Autoscale.Enabled {
		env = append(env, variable("ARGOCD_API_SERVER_REPLICAS", strconv.Itoa(int(*spec.Replicas))))
	}
	return env
}

// serverResources gives an autoscaled server the requests that its utilisation is measured against.
func serverResources(spec *api.Server) *corev1.ResourceRequirements {
	if spec.Resources != nil || !spec.Autoscale.Enabled {
		return spec.Resources
	}
	return &corev1.ResourceRequirements{
		Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("250m"), corev1.ResourceMemory: resource.MustParse("64Mi")},
		Limits:   corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("1"), corev1.ResourceMemory: resource.MustParse("128Mi")},
	}
}

func (b *builder) installRolloutsUI(pod *corev1.PodSpec) {
	extensions := mount("rollout-extensions", "/tmp/extensions/")
	attach(&pod.Containers[0], extensions)
	provide(pod, emptyDir(extensions.Name))
	installer := b.container(nil, corev1.Container{
		Name:         "rollout-extension",
		Image:        b.image(api.ImageRef{}, extensionImageVariable, extensionImage),
		VolumeMounts: []corev1.VolumeMount{mount(mountAt(pod.Containers[0].VolumeMounts, extensions.MountPath).Name, extensions.MountPath), sharedTmp(pod)},
	})
	if installer.ImagePullPolicy = ""; b.Settings.Env[extensionImageVariable] == "" { // another image brings its own extension
		installer.Env = []corev1.EnvVar{variable("EXTENSION_URL", rolloutsExtension)}
	}
	pod.InitContainers = append(pod.InitContainers, installer)
}
