package components

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/store/record"
)

const updaterSigningSecret, updaterSigningKey = "ssh-git-creds", "sshPrivateKey" //nolint:gosec // names

func imageUpdater(b *build.Builder) {
	spec := &b.Spec.ImageUpdater
	if !spec.Enabled {
		return
	}
	b.RequireAPI(kinds.ImageUpdater, build.UpdaterField+".enabled") // warns if the API is missing
	if !b.RunsUpdater() {
		return
	}
	id := rights.NewIdentity(b, build.UpdaterComponent)
	rights.Account(b, id, build.UpdaterField, spec.ServiceAccountAnnotations)
	env := rights.GrantUpdater(b, id)
	b.Seed(kinds.Secret, &corev1.Secret{ObjectMeta: b.DataMeta(build.UpdaterSecret), Type: corev1.SecretTypeOpaque})
	b.Seed(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.MetaWith(build.UpdaterConfig, build.TrackedLabel())})
	b.Seed(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.MetaWith(build.UpdaterSSHConfig, build.TrackedLabel())})
	network.Protect(b, "image-updater", id.Name, network.Allow(network.AnyPod(), 8443, 8082))

	pod := corev1.PodSpec{
		ServiceAccountName: id.Account,
		SecurityContext:    &corev1.PodSecurityContext{RunAsNonRoot: new(true)},
		Containers: []corev1.Container{pods.Container(b, spec.Resources, corev1.Container{
			Name:           build.UpdaterComponent,
			Image:          pods.Image(b, api.ImageRef{}, build.UpdaterImageVariable, pods.DefaultUpdaterImage),
			Command:        []string{"/manager"},
			Args:           []string{"run"},
			Env:            pods.Env(b, pods.Environment{Defaults: updaterEnv(), Field: build.UpdaterField, User: env}),
			LivenessProbe:  pods.HTTPProbe("/healthz", 8081, 15, 20),
			ReadinessProbe: pods.HTTPProbe("/readyz", 8081, 5, 10),
			VolumeMounts: []corev1.VolumeMount{
				pods.Mount("tls-certs", "/app/config/tls"),
				pods.Mount("image-updater-conf", "/app/config"),
				pods.Mount("ssh-known-hosts", "/app/config/ssh"),
				pods.Mount("ssh-config", "/app/.ssh"),
				pods.Mount("tmp", "/tmp"),
				{Name: "ssh-signing-key", MountPath: "/app/ssh-keys/id_rsa", SubPath: updaterSigningKey, ReadOnly: true},
			},
		})},
		Volumes: []corev1.Volume{
			pods.ConfigMapVolume("tls-certs", argocd.TLSCertsConfigMap),
			pods.Optional(pods.ConfigMapVolume("image-updater-conf", build.UpdaterConfig,
				pods.Item("registries.conf", "registries.conf"), pods.Item("git.commit-message-template", "commit.template"))),
			pods.Optional(pods.ConfigMapVolume("ssh-known-hosts", argocd.KnownHostsConfigMap)),
			pods.Optional(pods.ConfigMapVolume("ssh-config", build.UpdaterSSHConfig)),
			pods.Optional(pods.SecretVolume("ssh-signing-key", updaterSigningSecret)),
			pods.EmptyDir("tmp"),
		},
	}
	configured, _ := b.LiveTrigger("updater-config", build.UpdaterConfig)
	pods.Deployment(b, pods.Workload{
		Meta: b.ComponentMeta(id.Name, "controller"), Field: build.UpdaterField, Common: spec.Pod, Pod: pod,
		Triggers: []record.Trigger{configured, updaterSecretsTrigger(b, pod.Containers[0].Env)},
	}).Spec.Strategy.Type = appsv1.RecreateDeploymentStrategyType
}

// updaterSecretsTrigger restarts the updater for the secrets that it reads only at start. A Secret of its own holds their digest.
func updaterSecretsTrigger(b *build.Builder, env []corev1.EnvVar) record.Trigger {
	sources := []record.Source{{Secret: updaterSigningSecret, Key: updaterSigningKey}}
	for _, v := range env {
		if from := v.ValueFrom; from != nil && from.SecretKeyRef != nil && from.SecretKeyRef.Name == build.UpdaterSecret {
			sources = append(sources, record.Source{Secret: build.UpdaterSecret, Key: from.SecretKeyRef.Key})
		}
	}
	name := b.Name("image-updater-digest")
	t := build.NewTrigger("updater-secrets", "", b.Ref(kinds.Secret, build.UpdaterSecret), b.Ref(kinds.Secret, updaterSigningSecret))
	t.Unknown = b.Secret(build.UpdaterSecret).Unknown || b.Secret(updaterSigningSecret).Unknown
	sources = slices.DeleteFunc(sources, func(s record.Source) bool { return b.Secret(s.Secret).Value(s.Key) == "" })
	switch {
	case t.Unknown:
		b.GenerateSecret(b.DataMeta(name), nil, record.Rules{Existing: true, Keep: []string{"*"}})
	case len(sources) > 0:
		b.GenerateSecret(b.DataMeta(name), nil, record.Rules{Adopt: true, Recipes: []record.Recipe{build.DigestRecipe(sources...)}})
		t.Hash = b.Secret(name).Value(build.DigestKey)
		t.Unknown = t.Hash == "" // it is about to be made
	}
	return t
}

// updaterEnv passes on the updater's ConfigMap and Secret, which it reads only through variables.
// The key watch.namespaces is left out: the updater's rights follow from the variable in the spec.
func updaterEnv() []corev1.EnvVar {
	setting := func(name, key string) corev1.EnvVar {
		return pods.FromConfigMap(name, build.UpdaterConfig, key, new(true))
	}
	webhookSecret := func(name, registry string) corev1.EnvVar {
		v := pods.FromSecret(name, build.UpdaterSecret, "webhook."+registry+"-secret")
		v.ValueFrom.SecretKeyRef.Optional = new(true)
		return v
	}
	return []corev1.EnvVar{
		setting("ARGOCD_NAMESPACE", "argocd.namespace"),
		setting("IMAGE_UPDATER_INTERVAL", "interval"),
		setting("IMAGE_UPDATER_LOGLEVEL", "log.level"),
		setting("IMAGE_UPDATER_LOGFORMAT", "log.format"),
		setting("MAX_CONCURRENT_APPS", "max_concurrent_apps"),
		setting("MAX_CONCURRENT_RECONCILES", "max_concurrent_reconciles"),
		setting("GIT_COMMIT_USER", "git.user"),
		setting("GIT_COMMIT_EMAIL", "git.email"),
		setting("GIT_COMMIT_SIGNING_KEY", "git.commit-signing-key"),
		setting("GIT_COMMIT_SIGNING_METHOD", "git.commit-signing-method"),
		setting("GIT_COMMIT_SIGN_OFF", "git.commit-sign-off"),
		setting("IMAGE_UPDATER_KUBE_EVENTS", "kube.events"),
		setting("ENABLE_WEBHOOK", "webhook.enable"),
		setting("WEBHOOK_PORT", "webhook.port"),
		setting("WEBHOOK_RATELIMIT_ALLOWED", "webhook.ratelimit-allowed"),
		setting("DISABLE_TLS", "disable-tls"),
		setting("TLS_MIN_VERSION", "tls.min-version"),
		setting("TLS_MAX_VERSION", "tls.max-version"),
		setting("TLS_CIPHERS", "tls.ciphers"),
		webhookSecret("QUAY_WEBHOOK_SECRET", "quay"),
		webhookSecret("DOCKER_WEBHOOK_SECRET", "docker"),
		webhookSecret("GHCR_WEBHOOK_SECRET", "ghcr"),
		webhookSecret("HARBOR_WEBHOOK_SECRET", "harbor"),
		webhookSecret("ALIYUN_ACR_WEBHOOK_SECRET", "aliyun-acr"),
		webhookSecret("CLOUDEVENTS_WEBHOOK_SECRET", "cloudevents"),
	}
}
