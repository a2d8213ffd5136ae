package components

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/config"
	"github.com/argolog/argolog/planners/components/internal/exposure"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/redis"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/store/record"
)

const (
	serverPort        = 8080
	serverMetricsPort = 8083
)

func server(b *build.Builder) {
	spec, id, name := &b.Spec.Server, rights.ServerIdentity(b), b.Name("server")
	rights.Account(b, id, build.ServerField, spec.ServiceAccountAnnotations)
	network.Service(b, b.ComponentMeta(b.Name("server-metrics"), "server"), build.ByName(name), network.Port("metrics", serverMetricsPort))
	network.Protect(b, "server", name, network.Allow(nil))
	if !build.OnByDefault(spec.Enabled) {
		return
	}
	rights.Grant(b, id, b.Namespace, rights.ServerRules(b))
	serverService(b)

	pod := corev1.PodSpec{
		ServiceAccountName: id.Account,
		Containers: []corev1.Container{pods.Container(b, serverResources(spec), corev1.Container{
			Name:           argocd.Server,
			Image:          b.Images.Image,
			Command:        serverCommand(b),
			Env:            serverEnv(b),
			Ports:          []corev1.ContainerPort{pods.Port("", serverPort), pods.Port("", serverMetricsPort)},
			LivenessProbe:  pods.HTTPProbe("/healthz", serverPort, 3, 30),
			ReadinessProbe: pods.HTTPProbe("/healthz", serverPort, 3, 30),
			VolumeMounts: []corev1.VolumeMount{
				pods.Mount("ssh-known-hosts", "/app/config/ssh"),
				pods.Mount("tls-certs", "/app/config/tls"),
				pods.Mount(argocd.RepoTLSSecret, "/app/config/server/tls"),
				pods.Mount(argocd.RedisTLSSecret, "/app/config/server/tls/redis"),
				pods.Mount("plugins-home", "/home/argocd"),
				pods.Mount(argocd.ParamsConfigMap, "/home/argocd/params"),
				pods.Mount("tmp", "/tmp"),
				redis.AuthMount(),
			},
		})},
		Volumes: []corev1.Volume{
			pods.ConfigMapVolume("ssh-known-hosts", argocd.KnownHostsConfigMap),
			pods.ConfigMapVolume("tls-certs", argocd.TLSCertsConfigMap),
			repoTLSVolume(),
			redis.CAVolume(b),
			pods.EmptyDir("plugins-home"),
			pods.Optional(pods.ConfigMapVolume(argocd.ParamsConfigMap, argocd.ParamsConfigMap,
				pods.Item(config.ServerProfileParam, "profiler.enabled"))),
			pods.EmptyDir("tmp"),
			redis.AuthVolume(b),
		},
	}
	pods.Extend(b, &pod, build.ServerField, spec.Storage, spec.Containers)
	if spec.EnableRolloutsUI {
		installRolloutsUI(b, &pod)
	}
	addExtensions(b, &pod)
	triggers := append(redis.Triggers(b), network.RepoTrigger(b), pods.ParamsTrigger(b, argocd.Server, nil), terminalTrigger(b))
	triggers = append(triggers, mountDexCertificate(b, &pod, argocd.Server)...)
	pods.Deployment(b, pods.Workload{
		Process: argocd.Server,
		Meta:    b.ComponentMeta(name, "server"), Field: build.ServerField, Common: spec.Pod,
		Replicas: spec.Replicas, Autoscale: spec.Autoscale, Pod: pod,
		Triggers: triggers,
	})
}

// terminalTrigger restarts the server when the web terminal is switched, as it sets up its routes only at start.
func terminalTrigger(b *build.Builder) record.Trigger {
	return build.NewTrigger("web-terminal", b.Terminal(), b.Ref(kinds.ConfigMap, argocd.SettingsConfigMap))
}

func serverService(b *build.Builder) {
	const field = build.ServerField + ".service"
	spec, name, target := &b.Spec.Server.Service, b.Name("server"), intstr.FromInt32(serverPort)
	secure := network.ForwardPort("https", 443, target)
	if exposure.GatewayNeedsTLS(b) { // some Gateways go by this, and not by the BackendTLSPolicy
		secure.AppProtocol = new("https")
	}
	if spec.Name != "" && spec.Name != b.ServerService() {
		b.Reject(field+".name", "%q is not a valid name", spec.Name)
	}
	service := network.Service(b, b.ComponentMeta(b.ServerService(), "server"),
		build.ByName(name), network.ForwardPort("http", 80, target), secure)
	if tls := b.Spec.Server.Route.TLS; (tls == nil || tls.Termination == "reencrypt") && exposure.ServiceCAMayIssue(b) {
		network.AskForCertificate(b, service, build.ServerTLSSecret)
	}
	b.Decorate(service, field, build.ByName(name), spec.Labels, spec.Annotations)
	service.Spec.Type = network.ServiceType(b, field+".type", spec.Type)
	if service.Spec.Type == corev1.ServiceTypeNodePort || service.Spec.Type == corev1.ServiceTypeLoadBalancer {
		service.Spec.Ports[0].NodePort, service.Spec.Ports[1].NodePort = spec.NodePorts.HTTP, spec.NodePorts.HTTPS
	} else if spec.NodePorts != (api.NodePorts{}) {
		b.Warn(field+".nodePorts", "has no effect unless the type is NodePort or LoadBalancer")
	}
	switch {
	case service.Spec.Type == corev1.ServiceTypeLoadBalancer:
		service.Spec.LoadBalancerSourceRanges = spec.LoadBalancerSourceRanges
		if spec.LoadBalancerClass != "" {
			service.Spec.LoadBalancerClass = &spec.LoadBalancerClass
		}
	case spec.LoadBalancerClass != "" || len(spec.LoadBalancerSourceRanges) > 0:
		b.Warn(field, "loadBalancerClass and loadBalancerSourceRanges have no effect unless the type is LoadBalancer")
	}
}

func serverCommand(b *build.Builder) []string {
	spec, c := &b.Spec.Server, pods.NewCommand(b, argocd.Server)
	if spec.Insecure {
		c.Param("--insecure", "", "server.insecure", build.ServerField+".insecure")
	}
	if b.Spec.Repo.VerifyTLS {
		c.Param("--repo-server-strict-tls", "", "server.repo.server.strict.tls", "spec.repo.verifytls")
	}
	c.Param("--staticassets", "/shared/app", "server.staticassets", "")
	c.Param("--dex-server", dexAddress(b), "server.dex.server", "")
	c.RepoServer("--repo-server")
	redis.AddFlags(c, "/app/config/server/tls/redis")
	c.Logging("server", build.ServerField, spec.Logging)
	if b.Spec.CommitServer.Enabled {
		hydrator(c)
	}
	c.AddExtra(build.ServerField+".extraCommandArgs", spec.ExtraCommandArgs)
	c.ApplicationNamespaces()
	return c.Words()
}

func serverEnv(b *build.Builder) []corev1.EnvVar {
	spec := &b.Spec.Server
	env := pods.Env(b,
		pods.Environment{Process: argocd.Server, Defaults: redis.Env(b, argocd.Server), Field: build.ServerField, User: spec.Env})
	if spec.Replicas != nil && *spec.Replicas >= 0 && !spec.Autoscale.Enabled {
		env = append(env, pods.Variable("ARGOCD_API_SERVER_REPLICAS", strconv.Itoa(int(*spec.Replicas))))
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

func installRolloutsUI(b *build.Builder, pod *corev1.PodSpec) {
	mounts := extensionMounts(pod, "rollout-extensions")
	pods.AddVolumes(pod, pods.EmptyDir("rollout-extensions")) // as upstream does, even if a user's mount takes its place
	installer := pods.Container(b, serverResources(&b.Spec.Server), corev1.Container{
		Name:         "rollout-extension",
		Image:        pods.Image(b, api.ImageRef{}, build.ExtensionImageVariable, pods.DefaultExtensionImage),
		VolumeMounts: mounts,
	})
	pods.RunAs(b, &installer, installerUser)
	if b.Settings.Env[build.ExtensionImageVariable] == "" { // another image brings its own extension
		installer.Env = []corev1.EnvVar{pods.Variable("EXTENSION_URL", rolloutsExtension(b))}
	}
	pod.InitContainers = append(pod.InitContainers, installer)
}

// rolloutsExtension gives the release of the extension that was built for the UI's version of React.
func rolloutsExtension(b *build.Builder) string {
	release := "v0.3.6"
	if pods.Release(b, argocd.Server).React >= 19 {
		release = "v0.4.0"
	}
	return "https://github.com/argoproj-labs/rollout-extension/releases/download/" + release + "/extension.tar"
}
