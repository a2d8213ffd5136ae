package components

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

const (
	notificationsField       = "spec.notifications"
	notificationsMetricsPort = 9001
	notificationsConfigMap   = "argocd-notifications-cm"
	notificationsSecret      = "argocd-notifications-secret" //nolint:gosec // a name
	defaultNotifications     = "default-notifications-configuration"
)

//go:embed data/notifications.yaml
var catalogText []byte

var catalog = sync.OnceValue(func() (spec api.NotificationsConfigurationSpec) {
	if err := yaml.UnmarshalStrict(catalogText, &spec); err != nil {
		panic("the embedded notifications do not parse: " + err.Error())
	}
	return spec
})

func notifications(b *builder) {
	spec := &b.spec.Notifications
	if !spec.Enabled {
		return
	}
	id, name := b.identity(notificationsProcess), b.name("notifications-controller")
	b.account(id, notificationsField, spec.ServiceAccountAnnotations)
	b.grant(id, b.Namespace, notificationsRules())
	if b.wide {
		b.grantWide(id, []rbacv1.PolicyRule{rule("argoproj.io", "applications", "list watch"), rule("", "configmaps secrets", "list watch")})
	}
	b.seed(kinds.Secret, &corev1.Secret{ObjectMeta: b.dataMeta(notificationsSecret), Type: corev1.SecretTypeOpaque})
	if b.served(kinds.NotificationsConfiguration, notificationsField) {
		b.add(kinds.NotificationsConfiguration, &custom{ObjectMeta: b.metaWith(defaultNotifications, nil), Spec: catalog()},
			record.Rules{Mode: record.Seed, Adopt: true})
	}
	b.service(b.componentMeta(b.name("notifications-controller-metrics"), "notifications-controller"), byName(name), port("metrics", notificationsMetricsPort))
	b.protect("notifications-controller", name, allow(anyPod(), notificationsMetricsPort))

	if spec.Replicas != nil && *spec.Replicas > 1 {
		b.warn(notificationsField+".replicas", "each replica sends every notification")
	}
	pod := corev1.PodSpec{
		ServiceAccountName: id.name,
		SecurityContext:    &corev1.PodSecurityContext{RunAsNonRoot: new(true)},
		Containers: []corev1.Container{b.container(spec.Resources, corev1.Container{
			Name:          notificationsProcess,
			Image:         b.argoImage(spec.ImageRef),
			Command:       b.notificationsCommand(),
			Env:           b.env(environment{process: notificationsProcess, field: notificationsField, user: spec.Env}),
			WorkingDir:    "/app",
			LivenessProbe: tcpProbe(notificationsMetricsPort, 0, 10),
			VolumeMounts:  []corev1.VolumeMount{mount("tls-certs", "/app/config/tls"), mount(repoTLSSecret, "/app/config/reposerver/tls")},
		})},
		Volumes: []corev1.Volume{configMapVolume("tls-certs", tlsCertsConfigMap), repoTLSVolume()},
	}
	b.deployment(workload{
		meta: b.componentMeta(name, "controller"), field: notificationsField, common: spec.Pod, replicas: spec.Replicas, pod: pod,
		triggers: []record.Trigger{b.paramsTrigger(notificationsProcess)},
	}).Spec.Strategy.Type = appsv1.RecreateDeploymentStrategyType
}

func notificationsRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{
		rule("argoproj.io", "applications appprojects", "get list patch update watch"),
		rule("", "configmaps secrets", "list watch"),
		rule("", "configmaps", "get", notificationsConfigMap),
		rule("", "secrets", "get", notificationsSecret),
	}
}

func (b *builder) notificationsCommand() []string {
	const prefix, field = "notificationscontroller", notificationsField + ".sourceNamespaces"
	spec, c := &b.spec.Notifications, b.command("argocd-notifications")
	c.logging(prefix, notificationsField, b.strictLogging(notificationsField, spec.StrictLogging))
	if repo := &b.spec.Repo; on(repo.Enabled) { // this process does not read the key repo.server
		c.flag("--argocd-repo-server", cmp.Or(repo.Remote, b.spec.CmdParams["repo.server"], b.address(b.name("repo-server"), repoPort)))
	}
	if !b.wide || len(spec.SourceNamespaces) == 0 {
		return c.words()
	}
	existing, err := b.Cluster.List(kinds.Namespace, "")
	b.known(err)
	namespaces := slices.DeleteFunc(b.amongSources(field, spec.SourceNamespaces), func(name string) bool { return !slices.Contains(existing, name) })
	if len(namespaces) > 0 {
		c.param("--application-namespaces", strings.Join(namespaces, ","), "application.namespaces", field)
		c.param("--self-service-notification-enabled", "true", prefix+".selfservice.enabled", field)
	}
	return c.words()
}

// notificationsConfig writes argocd-notifications-cm from the namespace's NotificationsConfigurations. It needs no instance.
func notificationsConfig(b *builder) {
	configurations := b.notificationsConfigurations()
	if len(configurations) == 0 {
		return
	}
	data, context := map[string]string{}, map[string]string{}
	for _, c := range configurations {
		for _, keys := range []map[string]string{c.Spec.Triggers, c.Spec.Templates, c.Spec.Services, c.Spec.Subscriptions} {
			data = b.withKeys(data, kinds.NotificationsConfiguration+" "+c.Name, keys)
		}
		maps.Copy(context, c.Spec.Context)
	}
	meta := metav1.ObjectMeta{
		Name: notificationsConfigMap, Namespace: b.Namespace, Labels: trackedOnly(),
		OwnerReferences: ownedBy(kinds.NotificationsConfiguration, configurations[0]),
	}
	rules := record.Rules{Mode: record.Own}
	if len(context) > 0 {
		data["context"] = toYAML(context)
	}
	if live, _, _ := get[*corev1.ConfigMap](b.instance, b.ref(kinds.ConfigMap, meta.Name)); live != nil {
		if metav1.GetControllerOfNoCopy(live) == nil { // it was there first, and must outlive the resource
			meta.OwnerReferences = nil
		}
		if len(context) > 0 && writtenByUpstream(live.Data["context"], context) {
			rules.Keep = []string{"context"}
		}
	}
	b.add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: meta, Data: data}, rules)
}

// writtenByUpstream reports whether text is a context in unquoted lines of any order, which is no reason to hold a takeover.
func writtenByUpstream(text string, context map[string]string) bool {
	var lines []string
	for key, value := range context {
		lines = append(lines, key+": "+value)
	}
	slices.Sort(lines)
	return slices.Equal(lines, slices.Sorted(strings.SplitSeq(strings.TrimSpace(text), "\n")))
}

// notificationsConfigurations puts the default first, so that the keys of any other win.
func (b *builder) notificationsConfigurations() (all []*api.NotificationsConfiguration) {
	names, _ := b.Cluster.List(kinds.NotificationsConfiguration, b.Namespace) // while they are unknown, nothing of theirs is pruned
	for _, name := range names {
		c, err := read[api.NotificationsConfiguration](b.instance, b.ref(kinds.NotificationsConfiguration, name))
		switch {
		case !b.known(err) || c == nil || c.DeletionTimestamp != nil:
		case name == defaultNotifications:
			all = slices.Insert(all, 0, c)
		default:
			all = append(all, c)
		}
	}
	return all
}
