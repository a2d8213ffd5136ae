package components

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argolog/argolog/planners/api"
)

const (
	principalField       = "spec.argoCDAgent.principal"
	principalPort        = 8443
	principalMetricsPort = 8000
	principalHealthPort  = 8003
	resourceProxyPort    = 9090
	principalJWTSecret   = "argocd-agent-jwt" //nolint:gosec // a name
)

func principal(b *builder) {
	spec := &b.spec.ArgoCDAgent.Principal
	if !spec.Enabled {
		return
	}
	id := b.agentIdentity("principal", principalRoleVariable)
	b.account(id, principalField, spec.ServiceAccountAnnotations)
	b.grant(id, b.Namespace, agentRules())
	b.grantAgentWide(id, []rbacv1.PolicyRule{agentResourceRule("applications appprojects applicationsets"), rule("", "namespaces", "create get list watch")})

	service := func(name string, port corev1.ServicePort) *corev1.Service {
		return b.service(b.metaWith(name, id.labels), byName(id.name), port)
	}
	service(id.name, forward("https", 443, intstr.FromInt32(principalPort))).Spec.Type = b.serviceType(principalField+".server.service.type", spec.Server.Service.Type)
	service(b.agentName("principal-metrics"), port("metrics", principalMetricsPort))
	service(b.redisProxyName(), port("redis", redisPort))
	service(b.agentName("principal-resource-proxy"), port("resource-proxy", resourceProxyPort))
	service(b.agentName("principal-healthz"), port("healthz", principalHealthPort))
	if on(b.spec.NetworkPolicy.Enabled) {
		b.policy(b.metaWith(b.cr.Name+"-agent-principal-network-policy", id.labels), id.name,
			allow(anyPod(), principalPort, principalMetricsPort, redisPort, resourceProxyPort, principalHealthPort),
			allow([]networkingv1.NetworkPolicyPeer{{IPBlock: &networkingv1.IPBlock{CIDR: "0.0.0.0/0"}}}, principalPort, 443))
	}

	main := b.container(spec.Resources, corev1.Container{
		Name:  id.name,
		Image: cmp.Or(spec.Image, b.image(api.ImageRef{}, principalImageVariable, agentImage)),
		Args:  []string{"principal"},
		Env:   slices.Concat(b.principalEnv(), redisEnv(), spec.Env),
		Ports: []corev1.ContainerPort{
			listen("principal", principalPort), listen("metrics", principalMetricsPort), listen("redis", redisPort),
			listen("resource-proxy", resourceProxyPort), listen("healthz", principalHealthPort),
		},
		VolumeMounts: []corev1.VolumeMount{mount("jwt-secret", "/app/config/jwt"), mount("userpass-passwd", "/app/config/userpass"), redisAuthMount()},
	})
	b.agentDeployment(id, principalField, spec.Pod, main,
		optional(secretVolume("jwt-secret", principalJWTSecret, item("jwt.key", "jwt.key"))),
		optional(secretVolume("userpass-passwd", "argocd-agent-principal-userpass", item("passwd", "passwd"))))
}

func (i *instance) redisProxyName() string {
	const suffix = "-agent-principal-redisproxy"
	return shorten(i.cr.Name, maxName-len(suffix)) + suffix
}

func (b *builder) principalEnv() []corev1.EnvVar {
	spec := &b.spec.ArgoCDAgent.Principal
	set := func(name, value string) corev1.EnvVar { return variable("ARGOCD_PRINCIPAL_"+name, value) }
	return []corev1.EnvVar{
		set("LOG_LEVEL", cmp.Or(spec.LogLevel, "info")),
		set("NAMESPACE", b.Namespace),
		set("ALLOWED_NAMESPACES", strings.Join(spec.Namespace.AllowedNamespaces, ",")),
		set("NAMESPACE_CREATE_ENABLE", strconv.FormatBool(spec.Namespace.EnableNamespaceCreate)),
		set("NAMESPACE_CREATE_PATTERN", spec.Namespace.NamespaceCreatePattern),
		set("NAMESPACE_CREATE_LABELS", strings.Join(spec.Namespace.NamespaceCreateLabels, ",")),
		set("TLS_SERVER_ALLOW_GENERATE", strconv.FormatBool(spec.TLS.InsecureGenerate)),
		set("JWT_ALLOW_GENERATE", strconv.FormatBool(spec.JWT.InsecureGenerate)),
		set("AUTH", cmp.Or(spec.Auth, "mtls:CN=([^,]+)")),
		set("ENABLE_RESOURCE_PROXY", "true"),
		set("KEEP_ALIVE_MIN_INTERVAL", b.keepAlive(principalField+".server.keepAliveMinInterval", spec.Server.KeepAliveMinInterval)),
		set("REDIS_SERVER_ADDRESS", cmp.Or(spec.Redis.ServerAddress, b.agentRedis())),
		set("REDIS_COMPRESSION_TYPE", cmp.Or(spec.Redis.CompressionType, "gzip")),
		set("LOG_FORMAT", cmp.Or(spec.LogFormat, "text")),
		set("ENABLE_WEBSOCKET", strconv.FormatBool(spec.Server.EnableWebSocket)),
		set("TLS_SECRET_NAME", cmp.Or(spec.TLS.SecretName, "argocd-agent-principal-tls")),
		set("TLS_SERVER_ROOT_CA_SECRET_NAME", cmp.Or(spec.TLS.RootCASecretName, agentCASecret)),
		set("RESOURCE_PROXY_SECRET_NAME", cmp.Or(spec.ResourceProxy.SecretName, "argocd-agent-resource-proxy-tls")),
		set("RESOURCE_PROXY_CA_SECRET_NAME", cmp.Or(spec.ResourceProxy.CASecretName, agentCASecret)),
		set("TLS_MIN_VERSION", ""),
		set("TLS_CIPHERSUITES", ""),
		set("JWT_SECRET_NAME", cmp.Or(spec.JWT.SecretName, principalJWTSecret)),
		set("DESTINATION_BASED_MAPPING", strconv.FormatBool(spec.DestinationBasedMapping)),
		set("LABEL_SELECTOR", spec.LabelSelector),
	}
}
