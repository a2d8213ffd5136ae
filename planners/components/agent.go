package components

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
)

const (
	agentField       = "spec.argoCDAgent.agent"
	agentMetricsPort = 8181
	agentHealthPort  = 8002
	agentCASecret    = "argocd-agent-ca" //nolint:gosec // a name
)

func agent(b *builder) {
	spec := &b.spec.ArgoCDAgent.Agent
	if !spec.Enabled {
		return
	}
	id := b.agentIdentity("agent", agentRoleVariable)
	b.account(id, agentField, spec.ServiceAccountAnnotations)
	b.grant(id, b.Namespace, append([]rbacv1.PolicyRule{agentResourceRule("applications appprojects applicationsets")}, agentRules()...))
	wide := []rbacv1.PolicyRule{rule("", "namespaces", "list watch")}
	switch mapping := spec.DestinationBasedMapping; {
	case mapping.Enabled && mapping.CreateNamespace:
		wide = []rbacv1.PolicyRule{rule("", "namespaces", "list watch create get"), agentResourceRule("applications")}
	case mapping.Enabled:
		wide = append(wide, agentResourceRule("applications"))
	case mapping.CreateNamespace:
		b.warn(agentField+".destinationBasedMapping.createNamespace", "has no effect without enabled")
	}
	b.grantAgentWide(id, wide)
	b.service(b.metaWith(b.agentName("agent-metrics"), id.labels), id.labels, port("metrics", agentMetricsPort))
	b.service(b.metaWith(b.agentName("agent-healthz"), id.labels), id.labels, port("healthz", agentHealthPort))

	main := b.container(spec.Resources, corev1.Container{
		Name:         id.name,
		Image:        cmp.Or(spec.Image, b.image(api.ImageRef{}, agentImageVariable, agentImage)),
		Args:         []string{"agent"},
		Env:          slices.Concat(b.agentEnv(), redisEnv(), spec.Env),
		Ports:        []corev1.ContainerPort{listen("metrics", agentMetricsPort), listen("healthz", agentHealthPort)},
		VolumeMounts: []corev1.VolumeMount{mount("userpass-passwd", "/app/config/creds"), redisAuthMount()},
	})
	main.ImagePullPolicy = corev1.PullAlways
	b.agentDeployment(id, agentField, spec.Pod, main,
		optional(secretVolume("userpass-passwd", "argocd-agent-agent-userpass", item("credentials", "userpass.creds"))))
}

func (b *builder) agentEnv() []corev1.EnvVar {
	spec := &b.spec.ArgoCDAgent.Agent
	client, mapping := &spec.Client, spec.DestinationBasedMapping
	set := func(name, value string) corev1.EnvVar { return variable("ARGOCD_AGENT_"+name, value) }
	return []corev1.EnvVar{
		set("LOG_LEVEL", cmp.Or(spec.LogLevel, "info")),
		set("NAMESPACE", b.Namespace),
		set("REMOTE_SERVER", client.PrincipalServerAddress),
		set("REMOTE_PORT", cmp.Or(client.PrincipalServerPort, "443")),
		set("LOG_FORMAT", cmp.Or(spec.LogFormat, "text")),
		set("TLS_SECRET_NAME", cmp.Or(spec.TLS.SecretName, "argocd-agent-client-tls")),
		set("TLS_INSECURE", strconv.FormatBool(spec.TLS.Insecure)),
		set("TLS_ROOT_CA_SECRET_NAME", cmp.Or(spec.TLS.RootCASecretName, agentCASecret)),
		set("MODE", cmp.Or(client.Mode, "managed")),
		set("CREDS", cmp.Or(spec.Creds, "mtls:any")),
		set("ENABLE_WEBSOCKET", strconv.FormatBool(client.EnableWebSocket)),
		set("ENABLE_COMPRESSION", strconv.FormatBool(client.EnableCompression)),
		set("KEEP_ALIVE_PING_INTERVAL", b.keepAlive(agentField+".client.keepAliveInterval", client.KeepAliveInterval)),
		variable("REDIS_ADDR", cmp.Or(spec.Redis.ServerAddress, b.agentRedis())),
		set("ENABLE_RESOURCE_PROXY", "true"),
		set("DESTINATION_BASED_MAPPING", strconv.FormatBool(mapping.Enabled)),
		set("CREATE_NAMESPACE", strconv.FormatBool(mapping.Enabled && mapping.CreateNamespace)),
		set("ALLOWED_NAMESPACES", strings.Join(spec.AllowedNamespaces, ",")),
		set("LABEL_SELECTOR", spec.LabelSelector),
	}
}

// What follows serves the principal too.

func (b *builder) keepAlive(field, text string) string {
	if _, ok := b.duration(field, text); ok {
		return text
	}
	return "30s"
}

func (i *instance) agentName(suffix string) string {
	return shorten(i.cr.Name+"-agent-"+suffix, maxName)
}

func (i *instance) agentLabels(half string) map[string]string {
	labels := i.labels(i.agentName(half))
	labels[kinds.PartOfLabel], labels[kinds.ComponentLabel] = "argocd-agent", half
	return labels
}

func (i *instance) agentIdentity(half, roleVariable string) identity {
	name, labels := i.agentName(half), i.agentLabels(half)
	return identity{
		name: name, wideName: i.wideName("agent-" + half), labels: labels, roleLabels: labels,
		subjects: i.accounts(name), replacement: i.Settings.Env[roleVariable],
	}
}

func agentRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{rule("", "secrets configmaps", "create get list watch update patch delete"), rule("", "events", "create list")}
}

func agentResourceRule(resources string) rbacv1.PolicyRule {
	return rule("argoproj.io", resources, "create get list watch update delete patch")
}

func (b *builder) grantAgentWide(id identity, rules []rbacv1.PolicyRule) {
	if b.wide && !b.spec.DefaultClusterScopedRoleDisabled {
		b.grantWide(id, rules)
	}
}

func (b *builder) agentDeployment(id identity, field string, common api.Pod, main corev1.Container, volumes ...corev1.Volume) {
	if halves := &b.spec.ArgoCDAgent; halves.Principal.Enabled && halves.Agent.Enabled {
		b.block("", "spec.argoCDAgent.principal and spec.argoCDAgent.agent cannot both be enabled")
	}
	b.deployment(workload{
		meta: b.metaWith(id.name, id.labels), selector: maps.Clone(id.labels), field: field, common: common, standalone: true,
		pod:      corev1.PodSpec{ServiceAccountName: id.name, Containers: []corev1.Container{main}, Volumes: append(volumes, b.redisAuthVolume())},
		triggers: b.credentialsTrigger(),
	})
}
