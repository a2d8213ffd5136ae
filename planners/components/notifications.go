package components

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/planners/components/internal/tenancy"
	"github.com/argolog/argolog/store/record"
)

const notificationsMetricsPort = 9001

//go:embed data/notifications.yaml
var catalogText []byte

var catalog = sync.OnceValue(func() (spec api.NotificationsConfigurationSpec) {
	if err := yaml.UnmarshalStrict(catalogText, &spec); err != nil {
		panic("the embedded notifications do not parse: " + err.Error())
	}
	return spec
})

func notifications(b *build.Builder) {
	spec := &b.Spec.Notifications
	if !spec.Enabled {
		return
	}
	id, name := rights.NewIdentity(b, argocd.Notifications), b.Name("notifications-controller")
	rights.Account(b, id, build.NotificationsField, spec.ServiceAccountAnnotations)
	rights.GrantNotifications(b, id)
	b.Seed(kinds.Secret, &corev1.Secret{ObjectMeta: b.DataMeta(argocd.NotificationsSecret), Type: corev1.SecretTypeOpaque})
	if b.RequireAPI(kinds.NotificationsConfiguration, build.NotificationsField) {
		b.Add(kinds.NotificationsConfiguration, &build.Custom{ObjectMeta: b.MetaWith(build.DefaultNotifications, nil), Spec: catalog()},
			record.Rules{Mode: record.Seed, Adopt: true})
	}
	network.Service(b, b.ComponentMeta(b.Name("notifications-controller-metrics"), "notifications-controller"),
		build.ByName(name), network.Port("metrics", notificationsMetricsPort))
	network.Protect(b, "notifications-controller", name, network.Allow(network.AnyPod(), notificationsMetricsPort))

	if spec.Replicas != nil && *spec.Replicas > 1 {
		b.Warn(build.NotificationsField+".replicas", "each replica sends every notification")
	}
	pod := corev1.PodSpec{
		ServiceAccountName: id.Account,
		SecurityContext:    &corev1.PodSecurityContext{RunAsNonRoot: new(true)},
		Containers: []corev1.Container{pods.Container(b, spec.Resources, corev1.Container{
			Name:          argocd.Notifications,
			Image:         pods.ArgoImage(b, argocd.Notifications),
			Command:       notificationsCommand(b),
			Env:           pods.Env(b, pods.Environment{Process: argocd.Notifications, Field: build.NotificationsField, User: spec.Env}),
			WorkingDir:    "/app",
			LivenessProbe: pods.TCPProbe(notificationsMetricsPort, 0, 10),
			VolumeMounts: []corev1.VolumeMount{
				pods.Mount("tls-certs", "/app/config/tls"), pods.Mount(argocd.RepoTLSSecret, "/app/config/reposerver/tls"),
			},
		})},
		Volumes: []corev1.Volume{pods.ConfigMapVolume("tls-certs", argocd.TLSCertsConfigMap), repoTLSVolume()},
	}
	triggers := []record.Trigger{pods.ParamsTrigger(b, argocd.Notifications, nil)}
	if b.Spec.Repo.VerifyTLS {
		triggers = append(triggers, network.RepoTrigger(b))
	}
	pods.Deployment(b, pods.Workload{
		Process: argocd.Notifications,
		Meta:    b.ComponentMeta(name, "controller"), Field: build.NotificationsField, Common: spec.Pod, Replicas: spec.Replicas, Pod: pod,
		Triggers: triggers,
	}).Spec.Strategy.Type = appsv1.RecreateDeploymentStrategyType
}

func notificationsCommand(b *build.Builder) []string {
	spec, c := &b.Spec.Notifications, pods.NewCommand(b, "argocd-notifications")
	c.Logging("notificationscontroller", build.NotificationsField, pods.StrictLogging(b, build.NotificationsField, spec.StrictLogging))
	if repo := &b.Spec.Repo; build.OnByDefault(repo.Enabled) { // this process does not read the key repo.server
		c.Flag("--argocd-repo-server", cmp.Or(repo.Remote, b.Spec.CmdParams["repo.server"], b.Address(b.Name("repo-server"), build.RepoPort)))
	}
	if b.Spec.Repo.VerifyTLS {
		c.Flag("--argocd-repo-server-strict-tls", "")
	}
	if b.ClusterScoped && len(spec.SourceNamespaces) > 0 {
		selfService(c)
	}
	c.AddExtra(build.NotificationsField+".extraCommandArgs", spec.ExtraCommandArgs)
	return c.Words()
}

// selfService lets the source namespaces that exist configure their own notifications.
func selfService(c *pods.Command) {
	const field = build.NotificationsField + ".sourceNamespaces"
	b, spec := c.Builder, &c.Spec.Notifications
	existing, err := b.Cluster.List(kinds.Namespace, "")
	b.Known(err)
	namespaces := slices.DeleteFunc(tenancy.AmongSources(b, field, spec.SourceNamespaces),
		func(name string) bool { return !slices.Contains(existing, name) })
	if len(namespaces) > 0 {
		c.Param("--application-namespaces", strings.Join(namespaces, ","), "application.namespaces", field)
		c.Param("--self-service-notification-enabled", "true", "notificationscontroller.selfservice.enabled", field)
	}
}

// notificationsConfig writes argocd-notifications-cm from the namespace's NotificationsConfigurations. It needs no instance.
func notificationsConfig(b *build.Builder) {
	configurations := notificationsConfigurations(b)
	if len(configurations) == 0 {
		return
	}
	data, context, origins := map[string]string{}, map[string]string{}, origin.Map{}
	for _, c := range configurations {
		resource, reported := b.Ref(kinds.NotificationsConfiguration, c.Name), len(b.Component.Problems)
		add := func(field string, keys map[string]string) {
			data = b.WithKeys(data, "spec."+field, keys)
			for key, value := range keys {
				delete(origins, origin.Part{Key: key})
				if builtIn := cmp.Or(catalog().Templates[key], catalog().Triggers[key]); builtIn == "" || value != builtIn {
					origins.Put(origin.Part{Key: key}, origin.Origin{Resource: resource, Field: fmt.Sprintf("spec.%s[%q]", field, key)})
				}
			}
		}
		add("triggers", c.Spec.Triggers)
		add("templates", c.Spec.Templates)
		add("services", c.Spec.Services)
		add("subscriptions", c.Spec.Subscriptions)
		if maps.Copy(context, c.Spec.Context); len(c.Spec.Context) > 0 {
			origins.Put(origin.Part{Key: "context"}, origin.Origin{Resource: resource, Field: "spec.context", Rewritten: true})
		}
		for i := reported; i < len(b.Component.Problems); i++ {
			b.Component.Problems[i].Resource = resource
		}
	}
	meta := metav1.ObjectMeta{
		Name: argocd.NotificationsConfigMap, Namespace: b.Namespace, Labels: build.TrackedLabel(),
		OwnerReferences: build.OwnedBy(kinds.NotificationsConfiguration, configurations[0]),
	}
	rules := record.Rules{Mode: record.Own}
	if len(context) > 0 {
		data["context"] = b.YAML(context)
	}
	if live := build.Live[*corev1.ConfigMap](b, b.Ref(kinds.ConfigMap, meta.Name)); live != nil {
		if metav1.GetControllerOfNoCopy(live) == nil { // it was there first, and must outlive the resource
			meta.OwnerReferences = nil
			if b.ArgoCD == nil && slices.Contains(b.KnownNames(kinds.ConfigMap, b.Namespace), argocd.SettingsConfigMap) {
				return // it belongs to an Argo CD that no instance has adopted
			}
		}
		if len(context) > 0 && writtenByUpstream(live.Data["context"], context) {
			rules.Keep = []string{"context"}
		}
	}
	manifest := &corev1.ConfigMap{ObjectMeta: meta, Data: data}
	b.Add(kinds.ConfigMap, manifest, rules)
	*b.Origins(manifest) = origins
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
func notificationsConfigurations(b *build.Builder) (all []*api.NotificationsConfiguration) {
	for _, name := range b.KnownNames(kinds.NotificationsConfiguration, b.Namespace) {
		c, err := build.Read[api.NotificationsConfiguration](b, b.Ref(kinds.NotificationsConfiguration, name))
		switch {
		case !b.Known(err) || c == nil || c.DeletionTimestamp != nil:
			continue
		case name == build.DefaultNotifications:
			all = slices.Insert(all, 0, c)
		default:
			all = append(all, c)
		}
	}
	return all
}
