package components

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
)

const (
	updaterField     = "spec.imageUpdater"
	updaterComponent = "argocd-image-updater-controller"
	updaterConfig    = "argocd-image-updater-config"
	updaterSSHConfig = "argocd-image-updater-ssh-config"
	updaterSecret    = "argocd-image-updater-secret" //nolint:gosec // a name
	// updaterScope is the updater's own variable, from which its rights follow.
	updaterScope = "IMAGE_UPDATER_WATCH_NAMESPACES"
)

func imageUpdater(b *builder) {
	spec := &b.spec.ImageUpdater
	if !spec.Enabled {
		return
	}
	if b.served(kinds.ImageUpdater, updaterField+".enabled"); !b.runsUpdater() {
		return
	}
	id := b.identity(updaterComponent)
	b.account(id, updaterField, spec.ServiceAccountAnnotations)
	env := b.updaterRights(id)
	b.seed(kinds.Secret, &corev1.Secret{ObjectMeta: b.dataMeta(updaterSecret), Type: corev1.SecretTypeOpaque})
	b.seed(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.metaWith(updaterConfig, trackedOnly())})
	b.seed(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.metaWith(updaterSSHConfig, trackedOnly())})
	b.protect("image-updater", id.name, allow(anyPod(), 8443, 8082))

	pod := corev1.PodSpec{
		ServiceAccountName: id.name,
		SecurityContext:    &corev1.PodSecurityContext{RunAsNonRoot: new(true)},
		Containers: []corev1.Container{b.container(spec.Resources, corev1.Container{
			Name:           updaterComponent,
			Image:          b.image(api.ImageRef{}, updaterImageVariable, updaterImage),
			Command:        []string{"/manager"},
			Args:           []string{"run"},
			Env:            b.env(environment{field: updaterField, user: env}),
			LivenessProbe:  httpProbe("/healthz", 8081, 15, 20),
			ReadinessProbe: httpProbe("/readyz", 8081, 5, 10),
			VolumeMounts: []corev1.VolumeMount{
				mount("tls-certs", "/app/config/tls"),
				mount("image-updater-conf", "/app/config"),
				mount("ssh-known-hosts", "/app/config/ssh"),
				mount("ssh-config", "/app/.ssh"),
				mount("tmp", "/tmp"),
				{Name: "ssh-signing-key", MountPath: "/app/ssh-keys/id_rsa", SubPath: "sshPrivateKey", ReadOnly: true},
			},
		})},
		Volumes: []corev1.Volume{
			configMapVolume("tls-certs", tlsCertsConfigMap),
			optional(configMapVolume("image-updater-conf", updaterConfig,
				item("registries.conf", "registries.conf"), item("git.commit-message-template", "commit.template"))),
			optional(configMapVolume("ssh-known-hosts", knownHostsConfigMap)),
			optional(configMapVolume("ssh-config", updaterSSHConfig)),
			optional(secretVolume("ssh-signing-key", "ssh-git-creds")),
			emptyDir("tmp"),
		},
	}
	b.deployment(workload{
		meta: b.componentMeta(id.name, "controller"), field: updaterField, common: spec.Pod, pod: pod,
	}).Spec.Strategy.Type = appsv1.RecreateDeploymentStrategyType
}

// runsUpdater counts an API that is unknown as present, so that the updater keeps its rights meanwhile.
func (i *instance) runsUpdater() bool {
	served, err := i.Cluster.Serves(kinds.ImageUpdater)
	return i.spec.ImageUpdater.Enabled && (served || err != nil)
}

// watchedByUpdater gives the variable's last value, as that is the one that the pod gets.
func watchedByUpdater(spec *api.ArgoCDSpec) (value string) {
	for _, v := range spec.ImageUpdater.Env {
		if v.Name == updaterScope && spec.ImageUpdater.Enabled {
			value = strings.TrimSpace(v.Value)
		}
	}
	return value
}

// updaterNamespaces gives the namespaces that the updater is told to watch by name.
func updaterNamespaces(spec *api.ArgoCDSpec) []string {
	if value := watchedByUpdater(spec); value != "*" {
		return strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' })
	}
	return nil
}

// updaterRights grants what the updater's scope needs, and gives its variables without the namespaces that it may not enter.
func (b *builder) updaterRights(id identity) []corev1.EnvVar {
	env, rules := b.spec.ImageUpdater.Env, []rbacv1.PolicyRule{
		rule("", "configmaps secrets", "get list watch"),
		rule("", "configmaps", "get", updaterConfig),
		rule("", "configmaps", "get", updaterSSHConfig),
		rule("", "secrets", "get", updaterSecret),
		rule("coordination.k8s.io", "leases", "create delete get list patch update watch"),
		rule("", "events", "create patch"),
	}
	everywhere, named := watchedByUpdater(b.spec) == "*", updaterNamespaces(b.spec)
	allowed := slices.DeleteFunc(slices.Clone(named), func(name string) bool {
		refused := !b.wide && name != b.Namespace && !b.visit(name).managed
		if refused {
			b.reject(updaterField+".env", "%s names namespace %q, which this instance does not manage", updaterScope, name)
		}
		return refused
	})
	if len(allowed) < len(named) {
		env = append(slices.Clip(env), variable(updaterScope, strings.Join(allowed, ",")))
	}
	switch {
	case everywhere && b.wide:
		b.grantWide(id, updaterRules())
	case everywhere:
		b.block(updaterField+".env", `%s="*" can only be configured in cluster scope`, updaterScope)
	case len(allowed) == 0:
		rules = append(rules, updaterRules()...)
	}
	id.subjects = []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: id.name}} // upstream leaves the namespace to default
	b.grant(id, b.Namespace, rules)
	return env
}

// updaterRules are the rights in each namespace that the updater watches.
func updaterRules() []rbacv1.PolicyRule {
	const group = "argocd-image-updater.argoproj.io"
	return []rbacv1.PolicyRule{
		rule("", "events", "create patch"),
		rule(group, "imageupdaters", "create delete get list patch update watch"),
		rule(group, "imageupdaters/finalizers", "update"),
		rule(group, "imageupdaters/status", "get patch update"),
		rule("argoproj.io", "applications", "get list patch update watch"),
	}
}
