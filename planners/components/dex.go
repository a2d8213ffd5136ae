package components

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/store/record"
)

const (
	dexTLSSecret = "argocd-dex-server-tls" //nolint:gosec // a name

	dexPort        = 5556
	dexGRPCPort    = 5557
	dexMetricsPort = 5558
	dexUser        = 1001
)

func dex(b *build.Builder) {
	if b.Spec.SSO == nil {
		return
	}
	if fault := build.SSOFault(b.Spec.SSO); fault != "" {
		b.Warn("spec.sso", "is invalid, so single sign-on stays as it was")
		failSSO(b, "", fault)
		return
	}
	spec, id, name := b.Spec.SSO.Dex, rights.NewIdentity(b, argocd.Dex), b.Name("dex-server")
	account := rights.AccountManifest(b, id, build.DexField, spec.ServiceAccountAnnotations)
	configured, ok := dexConfig(b, account)
	if !ok {
		return
	}
	rights.AddAccount(b, account, build.DexField, dexToken(b, account))
	rights.Grant(b, id, b.Namespace, rights.DexRules())
	service := network.Service(b, b.ComponentMeta(name, "dex-server"), build.ByName(name),
		network.Port("http", dexPort), network.Port("grpc", dexGRPCPort))
	if spec.Metrics.Enabled {
		service.Spec.Ports = append(service.Spec.Ports, network.Port("metrics", dexMetricsPort))
	}
	network.Protect(b, "dex-server", name, network.Allow(network.PodsNamed(b.Name("server")), dexPort, dexGRPCPort),
		network.Allow(network.AnyPod(), dexMetricsPort))

	mounts := []corev1.VolumeMount{pods.Mount("static-files", "/shared"), pods.Mount("dexconfig", "/tmp")}
	pod := corev1.PodSpec{
		ServiceAccountName: id.Account,
		InitContainers: []corev1.Container{pods.Container(b, spec.Resources, corev1.Container{
			Name:         "copyutil",
			Image:        b.Images.Image,
			Command:      []string{"cp", "-n", "/usr/local/bin/argocd", "/shared/argocd-dex"},
			Env:          pods.ProxyEnv(b),
			VolumeMounts: pods.WithMounts(mounts, spec.VolumeMounts...),
		})},
		Containers: []corev1.Container{pods.Container(b, spec.Resources, corev1.Container{
			Name:          "dex",
			Image:         pods.Image(b, spec.ImageRef, build.DexImageVariable, pods.DefaultDexImage),
			Command:       append([]string{"/shared/argocd-dex", "rundex"}, spec.ExtraCommandArgs...),
			Env:           slices.Concat(pods.ProxyEnv(b), pods.ParamsEnv(b, argocd.Dex), spec.Env),
			Ports:         []corev1.ContainerPort{pods.Port("http", dexPort), pods.Port("grpc", dexGRPCPort), pods.Port("metrics", dexMetricsPort)},
			LivenessProbe: pods.HTTPProbe("/healthz/live", dexMetricsPort, 60, 30),
			VolumeMounts:  mounts,
		})},
		Volumes: []corev1.Volume{pods.EmptyDir("static-files"), pods.EmptyDir("dexconfig")},
	}
	pods.RunAs(b, &pod.Containers[0], dexUser)
	origin.SetItems(&b.PodOrigins, "dex", build.DexField+".extraCommandArgs", spec.ExtraCommandArgs)
	origin.SetItems(&b.PodOrigins, "dex", build.DexField+".env", spec.Env)
	pods.Extend(b, &pod, build.DexField, spec.Storage, api.Containers{})
	triggers := append(mountDexCertificate(b, &pod, argocd.Dex), configured, pods.ParamsTrigger(b, argocd.Dex, nil))
	pods.Deployment(b, pods.Workload{
		Process: argocd.Dex,
		Meta:    b.ComponentMeta(name, "dex-server"), Field: build.DexField, Common: spec.Pod, Pod: pod,
		Triggers: triggers,
	})
}

// dexAddress has the scheme that Dex serves, because the one in an address overrides the server's own setting.
func dexAddress(b *build.Builder) string {
	params := b.Spec.CmdParams
	plain := params["dexserver.disable.tls"] == "true" || params["server.dex.server.plaintext"] == "true"
	return cmp.Or(build.IfSet("http://", plain), "https://") + b.Address(b.Name("dex-server"), dexPort)
}

// mountDexCertificate gives Dex, or the server that checks it, the user's certificate if that check is strict.
// Otherwise Dex makes a certificate of its own at each start.
func mountDexCertificate(b *build.Builder, pod *corev1.PodSpec, process string) []record.Trigger {
	if !pods.ServerSwitch(b, "--dex-server-strict-tls") {
		return nil
	}
	if process == argocd.Server && b.Secret(dexTLSSecret).Absent() {
		b.Warn(build.ServerField, "checks Dex's certificate strictly, which needs the Secret %s with tls.crt, tls.key and ca.crt", dexTLSSecret)
	}
	return []record.Trigger{pods.MountCertificates(b, pod, process, dexTLSSecret, "dex-tls")}
}
