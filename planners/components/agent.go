package components

import (
	"cmp"
	"maps"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/redis"
	"github.com/argolog/argolog/planners/components/internal/rights"
)

const (
	agentMetricsPort = 8181
	agentHealthPort  = 8001
	// agentHealthServicePort is the number that upstream gave the Service, which clients may rely on.
	agentHealthServicePort = 8002
	agentCASecret          = "argocd-agent-ca" //nolint:gosec // a name
)

func agent(b *build.Builder) {
	spec := &b.Spec.ArgoCDAgent.Agent
	if !spec.Enabled {
		return
	}
	id := rights.AgentIdentity(b, "agent", build.AgentRoleVariable)
	rights.Account(b, id, build.AgentField, spec.ServiceAccountAnnotations)
	rights.Grant(b, id, b.Namespace,
		append([]rbacv1.PolicyRule{rights.AgentResourceRule("applications appprojects applicationsets")}, rights.AgentRules()...))
	wide := []rbacv1.PolicyRule{rights.Rule("", "namespaces", "list watch")}
	mapping := spec.DestinationBasedMapping
	switch {
	case mapping.Enabled && mapping.CreateNamespace:
		wide = []rbacv1.PolicyRule{rights.Rule("", "namespaces", "list watch create get"), rights.AgentResourceRule("applications")}
	case mapping.Enabled:
		wide = append(wide, rights.AgentResourceRule("applications"))
	case mapping.CreateNamespace:
		b.Warn(build.AgentField+".destinationBasedMapping.createNamespace", "has no effect without enabled")
	}
	rights.GrantAgentClusterWide(b, id, wide)
	network.Service(b, b.MetaWith(b.AgentName("agent-metrics"), id.Labels), id.Labels, network.Port("metrics", agentMetricsPort))
	network.Service(b, b.MetaWith(b.AgentName("agent-healthz"), id.Labels), id.Labels,
		network.ForwardPort("healthz", agentHealthServicePort, intstr.FromInt32(agentHealthPort)))

	main := pods.Container(b, spec.Resources, corev1.Container{
		Name:         id.Name,
		Image:        cmp.Or(spec.Image, pods.Image(b, api.ImageRef{}, build.AgentImageVariable, pods.DefaultAgentImage)),
		Args:         []string{"agent"},
		Env:          agentEnv(b),
		Ports:        []corev1.ContainerPort{pods.Port("metrics", agentMetricsPort), pods.Port("healthz", agentHealthPort)},
		VolumeMounts: []corev1.VolumeMount{pods.Mount("userpass-passwd", "/app/config/creds")},
	})
	main.ImagePullPolicy = corev1.PullAlways
	agentDeployment(b, id, pods.Workload{Field: build.AgentField, Common: spec.Pod, Pod: corev1.PodSpec{
		Containers: []corev1.Container{main},
		Volumes: []corev1.Volume{
			pods.Optional(pods.SecretVolume("userpass-passwd", "argocd-agent-agent-userpass", pods.Item("credentials", "userpass.creds"))),
		},
	}}, spec.Env, redis.AgentTLSVariables{
		Enabled: "ARGOCD_AGENT_REDIS_TLS_ENABLED", Insecure: "ARGOCD_AGENT_REDIS_TLS_INSECURE", CAPath: "ARGOCD_AGENT_REDIS_TLS_CA_PATH",
	})
}

func agentEnv(b *build.Builder) []corev1.EnvVar {
	spec := &b.Spec.ArgoCDAgent.Agent
	client, mapping := &spec.Client, spec.DestinationBasedMapping
	set := func(name, value string) corev1.EnvVar { return pods.Variable("ARGOCD_AGENT_"+name, value) }
	return []corev1.EnvVar{
		set("LOG_LEVEL", cmp.Or(spec.LogLevel, "info")),
		set("NAMESPACE", b.Namespace),
		set("REMOTE_SERVER", client.PrincipalServerAddress),
		set("REMOTE_PORT", cmp.Or(client.PrincipalServerPort, "443")),
		set("LOG_FORMAT", cmp.Or(spec.LogFormat, "text")),
		pods.Variable("ARGOCD_PRINCIPAL_LOG_FORMAT", cmp.Or(spec.LogFormat, "text")), // v0.8.1 reads this one in the agent too
		set("TLS_SECRET_NAME", cmp.Or(spec.TLS.SecretName, "argocd-agent-client-tls")),
		set("TLS_INSECURE", strconv.FormatBool(spec.TLS.Insecure)),
		set("TLS_ROOT_CA_SECRET_NAME", cmp.Or(spec.TLS.RootCASecretName, agentCASecret)),
		set("MODE", cmp.Or(client.Mode, "managed")),
		set("CREDS", cmp.Or(spec.Creds, "mtls:any")),
		set("ENABLE_WEBSOCKET", strconv.FormatBool(client.EnableWebSocket)),
		set("ENABLE_COMPRESSION", strconv.FormatBool(client.EnableCompression)),
		set("KEEP_ALIVE_PING_INTERVAL", keepAlive(b, build.AgentField+".client.keepAliveInterval", client.KeepAliveInterval)),
		pods.Variable("REDIS_ADDR", cmp.Or(spec.Redis.ServerAddress, redis.AddressForAgents(b))),
		set("ENABLE_RESOURCE_PROXY", "true"),
		set("DESTINATION_BASED_MAPPING", strconv.FormatBool(mapping.Enabled)),
		set("CREATE_NAMESPACE", strconv.FormatBool(mapping.Enabled && mapping.CreateNamespace)),
		set("ALLOWED_NAMESPACES", strings.Join(spec.AllowedNamespaces, ",")),
		set("LABEL_SELECTOR", spec.LabelSelector),
	}
}

func keepAlive(b *build.Builder, field, text string) string {
	if _, ok := b.Duration(field, text); ok {
		return text
	}
	return "30s"
}

// agentDeployment desires the Deployment of the agent or the principal. The user's variables come last, so that they win.
func agentDeployment(b *build.Builder, id rights.Identity, w pods.Workload, env []corev1.EnvVar, tls redis.AgentTLSVariables) {
	if b.Spec.ArgoCDAgent.Principal.Enabled && b.Spec.ArgoCDAgent.Agent.Enabled {
		b.Block("", "spec.argoCDAgent.principal and spec.argoCDAgent.agent cannot both be enabled")
	}
	w.Pod.ServiceAccountName, w.Triggers = id.Account, redis.ConnectAgent(b, &w.Pod, tls, env)
	w.Pod.Containers[0].Env = append(w.Pod.Containers[0].Env, env...)
	origin.SetItems(&b.PodOrigins, id.Name, w.Field+".env", env)
	w.Meta, w.Selector, w.Standalone = b.MetaWith(id.Name, id.Labels), maps.Clone(id.Labels), true
	pods.Deployment(b, w)
}
