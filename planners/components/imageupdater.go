package components

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/rights"
)

func imageUpdater(b *build.Builder) {
	spec := &b.Spec.ImageUpdater
	if !spec.Enabled {
		return
	}
	if b.RequireAPI(kinds.ImageUpdater, build.UpdaterField+".enabled"); !b.RunsUpdater() {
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
		ServiceAccountName: id.Name,
		SecurityContext:    &corev1.PodSecurityContext{RunAsNonRoot: new(true)},
		Containers: []corev1.Container{pods.Container(b, spec.Resources, corev1.Container{
			Name:           build.UpdaterComponent,
			Image:          pods.Image(b, api.ImageRef{}, build.UpdaterImageVariable, pods.DefaultUpdaterImage),
			Command:        []string{"/manager"},
			Args:           []string{"run"},
			Env:            pods.Env(b, pods.Environment{Field: build.UpdaterField, User: env}),
			LivenessProbe:  pods.HTTPProbe("/healthz", 8081, 15, 20),
			ReadinessProbe: pods.HTTPProbe("/readyz", 8081, 5, 10),
			VolumeMounts: []corev1.VolumeMount{
				pods.Mount("tls-certs", "/app/config/tls"),
				pods.Mount("image-updater-conf", "/app/config"),
				pods.Mount("ssh-known-hosts", "/app/config/ssh"),
				pods.Mount("ssh-config", "/app/.ssh"),
				pods.Mount("tmp", "/tmp"),
				{Name: "ssh-signing-key", MountPath: "/app/ssh-keys/id_rsa", SubPath: "sshPrivateKey", ReadOnly: true},
			},
		})},
		Volumes: []corev1.Volume{
			pods.ConfigMapVolume("tls-certs", build.TLSCertsConfigMap),
			pods.Optional(pods.ConfigMapVolume("image-updater-conf", build.UpdaterConfig,
				pods.Item("registries.conf", "registries.conf"), pods.Item("git.commit-message-template", "commit.template"))),
			pods.Optional(pods.ConfigMapVolume("ssh-known-hosts", build.KnownHostsConfigMap)),
			pods.Optional(pods.ConfigMapVolume("ssh-config", build.UpdaterSSHConfig)),
			pods.Optional(pods.SecretVolume("ssh-signing-key", "ssh-git-creds")),
			pods.EmptyDir("tmp"),
		},
	}
	pods.Deployment(b, pods.Workload{
		Meta: b.ComponentMeta(id.Name, "controller"), Field: build.UpdaterField, Common: spec.Pod, Pod: pod,
	}).Spec.Strategy.Type = appsv1.RecreateDeploymentStrategyType
}
