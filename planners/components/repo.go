package components

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/redis"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/store/record"
)

const (
	repoMetricsPort     = 8084
	execTimeoutVariable = "ARGOCD_EXEC_TIMEOUT"
)

func repo(b *build.Builder) {
	spec, name := &b.Spec.Repo, b.Name("repo-server")
	b.Status.RepoTLSChecksum = network.Checksum(b, argocd.RepoTLSSecret, b.ArgoCD.Status.RepoTLSChecksum)
	clients := network.PodsNamed(b.ControllerName(), b.Name("server"), b.Name("notifications-controller"),
		argocd.ApplicationSet, b.Name("applicationset-controller"))
	network.Protect(b, "repo-server", name, network.Allow(clients, build.RepoPort), network.Allow(network.AnyPod(), repoMetricsPort))
	if !build.OnByDefault(spec.Enabled) || spec.Remote != "" {
		return
	}
	service := network.Service(b, b.ComponentMeta(name, "repo-server"), build.ByName(name),
		network.Port("server", build.RepoPort), network.Port("metrics", repoMetricsPort))
	network.AutoTLS(b, service, argocd.RepoTLSSecret, build.RepoField, spec.AutoTLS)
	if spec.Autoscale.Enabled && !requestsCPU(spec.Resources) {
		b.Warn(build.RepoField+".autoscale", "cannot measure the load without a CPU request in resources")
	}

	image := pods.ArgoImage(b, argocd.RepoServer)
	pod := corev1.PodSpec{
		ServiceAccountName:           repoAccount(b),
		AutomountServiceAccountToken: new(spec.MountSAToken),
		InitContainers: []corev1.Container{pods.Container(b, spec.Resources, corev1.Container{
			Name:         "copyutil",
			Image:        b.Images.Image,
			Command:      []string{"cp", "-n", "/usr/local/bin/argocd-cmp-server", "/var/run/argocd/argocd-cmp-server"},
			Env:          pods.ProxyEnv(b),
			VolumeMounts: []corev1.VolumeMount{pods.Mount("var-files", "/var/run/argocd")},
		})},
		Containers: []corev1.Container{pods.Container(b, spec.Resources, corev1.Container{
			Name:           argocd.RepoServer,
			Image:          image,
			Command:        repoCommand(b),
			Env:            repoEnv(b),
			Ports:          []corev1.ContainerPort{pods.Port("server", build.RepoPort), pods.Port("metrics", repoMetricsPort)},
			LivenessProbe:  pods.TCPProbe(build.RepoPort, 5, 10),
			ReadinessProbe: pods.TCPProbe(build.RepoPort, 5, 10),
			VolumeMounts: pods.GitMounts(
				pods.Mount(argocd.RepoTLSSecret, "/app/config/reposerver/tls"),
				pods.Mount(argocd.RedisTLSSecret, "/app/config/reposerver/tls/redis"),
				pods.Mount("plugins", "/home/argocd/cmp-server/plugins"),
				redis.AuthMount(),
				pods.Mount("tmp", "/tmp")),
		})},
		Volumes: pods.GitVolumes(repoTLSVolume(), redis.CAVolume(b), pods.EmptyDir("var-files"),
			pods.EmptyDir("plugins"), redis.AuthVolume(b), pods.EmptyDir("tmp")),
	}
	pods.Extend(b, &pod, build.RepoField, spec.Storage, spec.Containers)
	triggers := addPlugins(b, &pod)
	limitPlugins(b, pod.Containers[1:])
	for i := range pod.Containers {
		pod.Containers[i].Image = cmp.Or(pod.Containers[i].Image, image)
	}
	triggers = append(triggers, trust(b, &pod))
	pods.Deployment(b, pods.Workload{
		Process: argocd.RepoServer,
		Meta:    b.ComponentMeta(name, "repo-server"), Field: build.RepoField, Common: spec.Pod,
		Replicas: spec.Replicas, Autoscale: spec.Autoscale, Pod: pod,
		Triggers: slices.Concat(redis.Triggers(b),
			[]record.Trigger{network.RepoTrigger(b), pods.ParamsTrigger(b, argocd.RepoServer, nil)}, triggers),
		HealthPort: repoMetricsPort,
	})
}

// repoAccount names the pods' ServiceAccount. The repo server needs no rights, so it gets one only for a name or annotations.
func repoAccount(b *build.Builder) string {
	const annotations, name = build.RepoField + ".serviceAccountAnnotations", build.RepoField + ".serviceAccountName"
	spec := &b.Spec.Repo
	asking := cmp.Or(build.IfSet(annotations, len(spec.ServiceAccountAnnotations)), build.IfSet(name, spec.ServiceAccountName))
	switch {
	case asking == "":
	case spec.ServiceAccount != "":
		b.Warn(asking, "has no effect, because serviceaccount names an account of your own")
	case spec.ServiceAccountName != "" || b.OverridesAllowed(annotations):
		id := rights.NewIdentity(b, argocd.RepoServer)
		rights.Account(b, id, build.RepoField, spec.ServiceAccountAnnotations)
		return id.Account
	}
	return spec.ServiceAccount
}

func repoCommand(b *build.Builder) []string {
	c := pods.NewCommand(b, "uid_entrypoint.sh", argocd.RepoServer)
	redis.AddFlags(c, "/app/config/reposerver/tls/redis")
	c.Logging("reposerver", build.RepoField, b.Spec.Repo.Logging)
	c.AddExtra(build.RepoField+".extraRepoCommandArgs", b.Spec.Repo.ExtraRepoCommandArgs)
	return c.Words()
}

func repoEnv(b *build.Builder) []corev1.EnvVar {
	e := pods.Environment{Process: argocd.RepoServer, Defaults: redis.Env(b, argocd.RepoServer), Field: build.RepoField, User: b.Spec.Repo.Env}
	e.Fixed = execTimeout(b)
	env := pods.Env(b, e)
	if b.Settings.FIPS {
		env = append(env, pods.Variable("GODEBUG", "fips140=on"), pods.Variable("GOLANG_FIPS", "0"))
	}
	return env
}

// execTimeout is for the repo server and each plugin, which limit their own commands.
func execTimeout(b *build.Builder) []corev1.EnvVar {
	if seconds := b.Spec.Repo.ExecTimeout; seconds != nil {
		b.PodOrigins.Set(origin.Of(origin.AnyContainer, corev1.EnvVar{Name: "ARGOCD_EXEC_TIMEOUT"}), build.RepoField+".execTimeout")
		return []corev1.EnvVar{pods.Variable(execTimeoutVariable, fmt.Sprintf("%ds", *seconds))}
	}
	return nil
}

// limitPlugins passes the timeout on to each sidecar that runs a plugin, unless it has one of its own.
func limitPlugins(b *build.Builder, sidecars []corev1.Container) {
	for i, c := range sidecars {
		own := slices.ContainsFunc(c.Env, func(v corev1.EnvVar) bool { return v.Name == execTimeoutVariable })
		if kinds.Program(c) == "argocd-cmp-server" && !own {
			sidecars[i].Env = slices.Concat(c.Env, execTimeout(b))
		}
	}
}

func repoTLSVolume() corev1.Volume {
	return pods.Optional(pods.SecretVolume(argocd.RepoTLSSecret, argocd.RepoTLSSecret))
}

// requestsCPU counts a limit too, as Kubernetes takes that for the request.
func requestsCPU(resources *corev1.ResourceRequirements) bool {
	if resources == nil {
		return false
	}
	return !resources.Requests.Cpu().IsZero() || !resources.Limits.Cpu().IsZero()
}
