package components

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

const (
	dexField       = "spec.sso.dex"
	dexPort        = 5556
	dexGRPCPort    = 5557
	dexMetricsPort = 5558
	dexUser        = 1001
)

func dex(b *builder) {
	if b.spec.SSO == nil {
		return
	}
	if fault := ssoFault(b.spec.SSO); fault != "" {
		b.warn("spec.sso", "is invalid, so single sign-on stays as it was")
		b.failSSO("", fault)
		return
	}
	spec, id, name := b.spec.SSO.Dex, b.identity(dexProcess), b.name("dex-server")
	account := b.accountManifest(id, dexField, spec.ServiceAccountAnnotations)
	configured, ok := b.dexConfig(account)
	if !ok {
		return
	}
	b.add(kinds.ServiceAccount, account, b.dexToken(account))
	b.grant(id, b.Namespace, dexRules())
	b.service(b.componentMeta(name, "dex-server"), byName(name), port("http", dexPort), port("grpc", dexGRPCPort))
	b.protect("dex-server", name, allow(podsNamed(b.name("server")), dexPort, dexGRPCPort), allow(anyPod(), dexMetricsPort))

	mounts := []corev1.VolumeMount{mount("static-files", "/shared"), mount("dexconfig", "/tmp")}
	pod := corev1.PodSpec{
		ServiceAccountName: id.name,
		InitContainers: []corev1.Container{b.container(spec.Resources, corev1.Container{
			Name:         "copyutil",
			Image:        b.argoImage(api.ImageRef{}),
			Command:      []string{"cp", "-n", "/usr/local/bin/argocd", "/shared/argocd-dex"},
			Env:          b.proxyEnv(),
			VolumeMounts: withMounts(mounts, spec.VolumeMounts...),
		})},
		Containers: []corev1.Container{b.container(spec.Resources, corev1.Container{
			Name:          "dex",
			Image:         b.image(spec.ImageRef, dexImageVariable, dexImage),
			Command:       []string{"/shared/argocd-dex", "rundex"},
			Env:           slices.Concat(b.proxyEnv(), b.paramsEnv(dexProcess), spec.Env),
			Ports:         []corev1.ContainerPort{listen("http", dexPort), listen("grpc", dexGRPCPort), listen("metrics", dexMetricsPort)},
			LivenessProbe: httpProbe("/healthz/live", dexMetricsPort, 60, 30),
			VolumeMounts:  mounts,
		})},
		Volumes: []corev1.Volume{emptyDir("static-files"), emptyDir("dexconfig")},
	}
	if main := &pod.Containers[0]; !b.platform.openShift && b.isStockDex(main.Image) {
		main.SecurityContext.RunAsUser = new(int64(dexUser))
	}
	extend(&pod, spec.Storage, api.Containers{})
	b.deployment(workload{
		meta: b.componentMeta(name, "dex-server"), field: dexField, common: spec.Pod, pod: pod,
		triggers: []record.Trigger{configured, b.paramsTrigger(dexProcess)},
	})
}

// isStockDex reports whether an image is Dex's own, whose user has to be given by number.
func (i *instance) isStockDex(image string) bool {
	stock, _ := splitImage(dexImage)
	return strings.HasPrefix(image, stock) || strings.HasPrefix(image, i.mirrored(stock))
}

func dexRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{rule("", "secrets configmaps", "get list watch")}
}

// dexAddress has the scheme that Dex serves, because the one in an address overrides the server's own setting.
func (i *instance) dexAddress() string {
	params := i.spec.CmdParams
	plain := params["dexserver.disable.tls"] == "true" || params["server.dex.server.plaintext"] == "true"
	return cmp.Or(explicit("http://", plain), "https://") + i.address(i.name("dex-server"), dexPort)
}
