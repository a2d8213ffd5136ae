package components

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/config"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/planners/components/internal/tenancy"
	"github.com/argolog/argolog/store/record"
)

const (
	applicationSetWebhookPort = 7000
	applicationSetMetricsPort = 8080
	applicationSetProbePort   = 8081
	scmCertificatePath        = "/app/tls/scm/"
)

func applicationSet(b *build.Builder) {
	if !b.RunsApplicationSets() {
		return
	}
	spec, id := b.Spec.ApplicationSet, rights.ApplicationSetIdentity(b)
	if b.ClusterScoped {
		rights.GrantClusterWide(b, id, rights.ApplicationSetClusterRules())
	}
	id.Labels = b.ComponentMeta(argocd.ApplicationSet, "controller").Labels
	id.RoleLabels = id.Labels
	rights.Account(b, id, build.ApplicationSetField, spec.ServiceAccountAnnotations)
	rights.Grant(b, id, b.Namespace, rights.ApplicationSetRules())
	network.Service(b, b.ComponentMeta(id.Name, "applicationset-controller"), build.ByName(id.Name),
		network.Port("webhook", applicationSetWebhookPort), network.Port("metrics", applicationSetMetricsPort))
	network.Protect(b, "applicationset-controller", id.Name,
		network.Allow(network.AnyPod(), applicationSetWebhookPort, applicationSetMetricsPort))

	env := pods.Env(b, pods.Environment{
		Process: argocd.ApplicationSet, Field: build.ApplicationSetField, User: spec.Env,
		Fixed: []corev1.EnvVar{
			{Name: "NAMESPACE", ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.namespace"}}},
			pods.FromConfigMap("ARGOCD_APPLICATIONSET_CONTROLLER_TOKENREF_STRICT_MODE",
				argocd.ParamsConfigMap, config.StrictTokensParam, new(true)),
		},
	})
	pod := corev1.PodSpec{
		ServiceAccountName: id.Account,
		Containers: []corev1.Container{pods.Container(b, spec.Resources, corev1.Container{
			Name:         argocd.ApplicationSet,
			Image:        pods.ArgoImage(b, argocd.ApplicationSet),
			Command:      applicationSetCommand(b),
			Env:          env,
			Ports:        []corev1.ContainerPort{pods.Port("webhook", applicationSetWebhookPort), pods.Port("metrics", applicationSetMetricsPort)},
			VolumeMounts: pods.GitMounts(pods.Mount("tmp", "/tmp")),
		})},
		Volumes: pods.GitVolumes(pods.EmptyDir("tmp")),
	}
	pods.Extend(b, &pod, build.ApplicationSetField, spec.Storage, api.Containers{})
	builtInParams := map[string]string{config.StrictTokensParam: config.StrictTokens(b)}
	triggers := []record.Trigger{pods.ParamsTrigger(b, argocd.ApplicationSet, builtInParams), scmCertificate(b, &pod)}
	if pods.Invocation(b, argocd.ApplicationSet, pod.Containers[0].Command, spec.Env).Enabled("--repo-server-strict-tls") {
		triggers = append(triggers, pods.MountCertificates(b, &pod, argocd.ApplicationSet, argocd.RepoTLSSecret, "repo-tls"))
	}
	pods.Deployment(b, pods.Workload{
		Process: argocd.ApplicationSet,
		Meta:    b.MetaWith(id.Name, id.Labels), Field: build.ApplicationSetField, Common: spec.Pod, Replicas: spec.Replicas, Pod: pod,
		Triggers: triggers, HealthPort: applicationSetProbePort,
	})
}

func applicationSetCommand(b *build.Builder) []string {
	const prefix = "applicationsetcontroller"
	spec, c := b.Spec.ApplicationSet, pods.NewCommand(b, "entrypoint.sh", argocd.ApplicationSet)
	c.RepoServer("--argocd-repo-server")
	if b.Spec.Repo.VerifyTLS {
		c.Param("--repo-server-strict-tls", "", prefix+".repo.server.strict.tls", "spec.repo.verifytls")
	}
	c.Logging(prefix, build.ApplicationSetField, pods.StrictLogging(b, build.ApplicationSetField, spec.StrictLogging))
	if spec.SCMRootCAConfigMap != "" {
		c.Param("--scm-root-ca-path", scmCertificatePath+"cert", prefix+".scm.root.ca.path", build.ApplicationSetField+".scmRootCAConfigMap")
	}
	namespaces, err := tenancy.ApplicationSetMatches(b)
	if b.ClusterScoped && b.Known(err) {
		namespaces = tenancy.AmongSources(b, build.ApplicationSetField+".sourceNamespaces", namespaces)
		if len(namespaces) > 0 {
			c.Param("--applicationset-namespaces", strings.Join(namespaces, ","),
				prefix+".namespaces", build.ApplicationSetField+".sourceNamespaces")
			// Argo CD refuses to let other namespaces call any provider they like.
			if len(spec.SCMProviders) == 0 && b.Spec.CmdParams[prefix+".allowed.scm.providers"] == "" {
				c.Param("--enable-scm-providers=false", "", prefix+".enable.scm.providers", "")
			}
		}
	}
	if len(spec.SCMProviders) > 0 {
		c.Param("--allowed-scm-providers", strings.Join(spec.SCMProviders, ","),
			prefix+".allowed.scm.providers", build.ApplicationSetField+".scmProviders")
	}
	if spec.Replicas != nil && *spec.Replicas > 1 {
		c.Param("--enable-leader-election", "", prefix+".enable.leader.election", "")
	}
	c.AddExtra(build.ApplicationSetField+".extraCommandArgs", spec.ExtraCommandArgs)
	return c.Words()
}

// scmCertificate mounts the ConfigMap unless it is missing, which would keep the pod from starting, and gives the trigger for it.
func scmCertificate(b *build.Builder, pod *corev1.PodSpec) record.Trigger {
	const volume, field = "appset-gitlab-scm-tls-cert", build.ApplicationSetField + ".scmRootCAConfigMap"
	name := b.Spec.ApplicationSet.SCMRootCAConfigMap
	if name == "" {
		return build.NewTrigger("scm-certificate", "")
	}
	t, configMap := b.LiveTrigger("scm-certificate", name)
	switch {
	case t.Unknown:
	case configMap == nil:
		b.Warn(field, "ConfigMap %q does not exist", name)
		live := build.Live[*appsv1.Deployment](b, b.Ref(kinds.Deployment, b.Name("applicationset-controller")))
		if live != nil && pods.MountAt(live.Spec.Template.Spec.Containers[0].VolumeMounts, scmCertificatePath) != nil {
			b.Block(field, "leads nowhere, so the ApplicationSet controller stays as it is, with the last certificate")
		}
		return t
	case configMap.Data["cert"] == "":
		b.Warn(field, "ConfigMap %q has no value for the key \"cert\"", name)
	}
	pods.AddMounts(&pod.Containers[0], pods.Mount(volume, scmCertificatePath))
	pods.AddVolumes(pod, pods.ConfigMapVolume(volume, name))
	return t
}
