package components

import (
	"cmp"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/redis"
	"github.com/argolog/argolog/planners/components/internal/rights"
)

const (
	principalMetricsPort = 8000
	principalHealthPort  = 8003
	resourceProxyPort    = 9090
	principalJWTSecret   = "argocd-agent-jwt" //nolint:gosec // a name
)

func principal(b *build.Builder) {
	spec := &b.Spec.ArgoCDAgent.Principal
	if !spec.Enabled {
		return
	}
	id := rights.AgentIdentity(b, "principal", build.PrincipalRoleVariable)
	rights.Account(b, id, build.PrincipalField, spec.ServiceAccountAnnotations)
	rights.Grant(b, id, b.Namespace, rights.AgentRules())
	rights.GrantAgentClusterWide(b, id, []rbacv1.PolicyRule{
		rights.AgentResourceRule("applications appprojects applicationsets"), rights.Rule("", "namespaces", "create get list watch"),
	})

	service := func(name string, port corev1.ServicePort) *corev1.Service {
		return network.Service(b, b.MetaWith(name, id.Labels), build.ByName(id.Name), port)
	}
	grpc := service(id.Name, network.ForwardPort("https", 443, intstr.FromInt32(build.PrincipalPort)))
	grpc.Spec.Type = network.ServiceType(b, build.PrincipalField+".server.service.type", spec.Server.Service.Type)
	service(b.AgentName("principal-metrics"), network.Port("metrics", principalMetricsPort))
	service(b.RedisProxyName(), network.Port("redis", build.RedisPort))
	service(b.AgentName("principal-resource-proxy"), network.Port("resource-proxy", resourceProxyPort))
	service(b.AgentName("principal-healthz"), network.Port("healthz", principalHealthPort))
	if build.OnByDefault(b.Spec.NetworkPolicy.Enabled) {
		network.Policy(b, b.MetaWith(b.ArgoCD.Name+"-agent-principal-network-policy", id.Labels), id.Name,
			network.Allow(network.AnyPod(), build.PrincipalPort, principalMetricsPort, build.RedisPort, resourceProxyPort, principalHealthPort),
			network.Allow([]networkingv1.NetworkPolicyPeer{{IPBlock: &networkingv1.IPBlock{CIDR: "0.0.0.0/0"}}}, build.PrincipalPort, 443))
	}

	main := pods.Container(b, spec.Resources, corev1.Container{
		Name:  id.Name,
		Image: cmp.Or(spec.Image, pods.Image(b, api.ImageRef{}, build.PrincipalImageVariable, pods.DefaultAgentImage)),
		Args:  []string{"principal"},
		Env:   principalEnv(b),
		Ports: []corev1.ContainerPort{
			pods.Port("principal", build.PrincipalPort), pods.Port("metrics", principalMetricsPort), pods.Port("redis", build.RedisPort),
			pods.Port("resource-proxy", resourceProxyPort), pods.Port("healthz", principalHealthPort),
		},
		VolumeMounts: []corev1.VolumeMount{pods.Mount("jwt-secret", "/app/config/jwt"), pods.Mount("userpass-passwd", "/app/config/userpass")},
	})
	agentDeployment(b, id, pods.Workload{Field: build.PrincipalField, Common: spec.Pod, Pod: corev1.PodSpec{
		Containers: []corev1.Container{main},
		Volumes: []corev1.Volume{
			pods.Optional(pods.SecretVolume("jwt-secret", principalJWTSecret, pods.Item("jwt.key", "jwt.key"))),
			pods.Optional(pods.SecretVolume("userpass-passwd", "argocd-agent-principal-userpass", pods.Item("passwd", "passwd"))),
		},
	}}, spec.Env, redis.AgentTLSVariables{ //nolint:gosec // names
		Enabled: "ARGOCD_PRINCIPAL_REDIS_TLS_ENABLED", Insecure: "ARGOCD_PRINCIPAL_REDIS_TLS_INSECURE", CAPath: "ARGOCD_PRINCIPAL_REDIS_CA_PATH",
		ProxySecret: "ARGOCD_PRINCIPAL_REDIS_PROXY_SERVER_TLS_SECRET_NAME",
	})
}

func principalEnv(b *build.Builder) []corev1.EnvVar {
	spec := &b.Spec.ArgoCDAgent.Principal
	set := func(name, value string) corev1.EnvVar { return pods.Variable("ARGOCD_PRINCIPAL_"+name, value) }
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
		set("KEEP_ALIVE_MIN_INTERVAL", keepAlive(b, build.PrincipalField+".server.keepAliveMinInterval", spec.Server.KeepAliveMinInterval)),
		set("REDIS_SERVER_ADDRESS", cmp.Or(spec.Redis.ServerAddress, redis.AddressForAgents(b))),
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
