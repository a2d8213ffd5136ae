package components

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

const (
	applicationSetField       = "spec.applicationSet"
	applicationSetWebhookPort = 7000
	applicationSetMetricsPort = 8080
	scmCertificatePath        = "/app/tls/scm/"
)

func applicationSet(b *builder) {
	if !b.runsApplicationSets() {
		return
	}
	spec, id := b.spec.ApplicationSet, b.applicationSetIdentity()
	if b.wide {
		b.grantWide(id, applicationSetWideRules())
	}
	id.labels = b.componentMeta(applicationSetProcess, "controller").Labels
	id.roleLabels = id.labels
	b.account(id, applicationSetField, spec.ServiceAccountAnnotations)
	b.grant(id, b.Namespace, applicationSetRules())
	b.service(b.componentMeta(id.name, "applicationset-controller"), byName(id.name),
		port("webhook", applicationSetWebhookPort), port("metrics", applicationSetMetricsPort))
	b.protect("applicationset-controller", id.name, allow(anyPod(), applicationSetWebhookPort, applicationSetMetricsPort))

	pod := corev1.PodSpec{
		ServiceAccountName: id.name,
		Containers: []corev1.Container{b.container(spec.Resources, corev1.Container{
			Name:    applicationSetProcess,
			Image:   b.argoImage(spec.ImageRef),
			Command: b.applicationSetCommand(),
			Env: b.env(environment{process: applicationSetProcess, field: applicationSetField, user: spec.Env, fixed: []corev1.EnvVar{
				{Name: "NAMESPACE", ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.namespace"}}},
				fromConfigMap("ARGOCD_APPLICATIONSET_CONTROLLER_TOKENREF_STRICT_MODE", paramsConfigMap, strictTokensParam, new(true)),
			}}),
			Ports:        []corev1.ContainerPort{listen("webhook", applicationSetWebhookPort), listen("metrics", applicationSetMetricsPort)},
			VolumeMounts: gitMounts(mount("tmp", "/tmp")),
		})},
		Volumes: gitVolumes(emptyDir("tmp")),
	}
	extend(&pod, spec.Storage, api.Containers{})
	certificate := b.scmCertificate(&pod)
	b.deployment(workload{
		meta: b.metaWith(id.name, id.labels), field: applicationSetField, common: spec.Pod, pod: pod,
		triggers: []record.Trigger{b.paramsTrigger(applicationSetProcess, strictTokensParam), certificate},
	})
}

func (i *instance) runsApplicationSets() bool {
	return i.spec.ApplicationSet != nil && on(i.spec.ApplicationSet.Enabled)
}

func (i *instance) applicationSetIdentity() identity {
	id := i.identity(applicationSetProcess)
	id.name = i.name("applicationset-controller")
	id.subjects = i.accounts(id.name)
	return id
}

func applicationSetRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{
		rule("argoproj.io", "applications applicationsets applicationsets/finalizers", "create delete get list patch update watch"),
		rule("argoproj.io", "applicationsets/status", "get patch update"),
		rule("argoproj.io", "appprojects", "get list watch"),
		rule("", "events", "create get list patch watch"),
		rule("", "configmaps", "create update delete get list patch watch"),
		rule("", "secrets", "get list watch"),
		rule("apps extensions", "deployments", "get list watch"),
		rule("coordination.k8s.io", "leases", "create delete get list patch update watch"),
	}
}

func applicationSetWideRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{
		rule("argoproj.io", "applications applicationsets applicationsets/finalizers", "create delete get list patch update watch"),
		rule("argoproj.io", "appprojects", "get list watch"),
		rule("argoproj.io", "applicationsets/status", "get patch update"),
		rule("", "events", "create get list patch watch"),
		rule("", "secrets configmaps", "get list watch"),
		rule("coordination.k8s.io", "leases", "create"),
		rule("coordination.k8s.io", "leases", "get update create", "58ac56fa.applicationsets.argoproj.io"),
	}
}

// applicationSetMatches gives the namespaces that applicationSet.sourceNamespaces matches.
func (i *instance) applicationSetMatches() ([]string, error) {
	if i.spec.ApplicationSet == nil || len(i.spec.ApplicationSet.SourceNamespaces) == 0 {
		return nil, nil
	}
	names, err := i.Cluster.List(kinds.Namespace, "")
	matches := matcher(i.spec.ApplicationSet.SourceNamespaces)
	return slices.DeleteFunc(names, func(name string) bool { return !matches(name) }), err
}

func (b *builder) applicationSetCommand() []string {
	const prefix = "applicationsetcontroller"
	spec, c := b.spec.ApplicationSet, b.command("entrypoint.sh", applicationSetProcess)
	c.repoServer("--argocd-repo-server")
	c.logging(prefix, applicationSetField, b.strictLogging(applicationSetField, spec.StrictLogging))
	if spec.SCMRootCAConfigMap != "" {
		c.param("--scm-root-ca-path", scmCertificatePath+"cert", prefix+".scm.root.ca.path", applicationSetField+".scmRootCAConfigMap")
	}
	namespaces, err := b.applicationSetMatches()
	if b.wide && b.known(err) {
		if namespaces = b.amongSources(applicationSetField+".sourceNamespaces", namespaces); len(namespaces) > 0 {
			c.param("--applicationset-namespaces", strings.Join(namespaces, ","), prefix+".namespaces", applicationSetField+".sourceNamespaces")
			// Argo CD refuses to let other namespaces call any provider they like.
			if len(spec.SCMProviders) == 0 && b.spec.CmdParams[prefix+".allowed.scm.providers"] == "" {
				c.param("--enable-scm-providers=false", "", prefix+".enable.scm.providers", "")
			}
		}
	}
	if len(spec.SCMProviders) > 0 {
		c.param("--allowed-scm-providers", strings.Join(spec.SCMProviders, ","), prefix+".allowed.scm.providers", applicationSetField+".scmProviders")
	}
	c.extra(spec.ExtraCommandArgs)
	return c.words()
}

// scmCertificate mounts the ConfigMap unless it is missing, which would keep the pod from starting, and gives the trigger for it.
func (b *builder) scmCertificate(pod *corev1.PodSpec) record.Trigger {
	const volume, field = "appset-gitlab-scm-tls-cert", applicationSetField + ".scmRootCAConfigMap"
	name, t := b.spec.ApplicationSet.SCMRootCAConfigMap, trigger("scm-certificate", "")
	if name == "" {
		return t
	}
	t.Sources = []record.Ref{b.ref(kinds.ConfigMap, name)}
	switch configMap, _, err := get[*corev1.ConfigMap](b.instance, t.Sources[0]); {
	case err != nil:
		t.Unknown = true
	case configMap == nil:
		b.warn(field, "ConfigMap %q does not exist", name)
		return t
	default:
		if t.Hash = digest(configMap.Data); configMap.Data["cert"] == "" {
			b.warn(field, "ConfigMap %q has no value for the key \"cert\"", name)
		}
	}
	attach(&pod.Containers[0], mount(volume, scmCertificatePath))
	provide(pod, configMapVolume(volume, name))
	return t
}
