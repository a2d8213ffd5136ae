package components

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/yamltext"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/store/record"
)

const (
	// argoUser is the user of Argo CD's image. The repo server reaches a plugin's socket only if both run as that user.
	argoUser      = 999
	installerUser = 1000
)

// addPlugins gives the repo server a sidecar for each plugin, and desires the ConfigMap with their files.
func addPlugins(b *build.Builder, pod *corev1.PodSpec) (triggers []record.Trigger) {
	configMap, files := b.Name("plugins"), map[string]string{}
	for i, plugin := range b.Spec.Repo.Plugins {
		field := fmt.Sprintf("%s.plugins[%d]", build.RepoField, i)
		if !freeContainerName(b, pod, field, plugin.Name) {
			continue
		}
		sidecar, tmp := pluginSidecar(b, plugin), pods.EmptyDir(plugin.Name+"-plugin-tmp")
		b.PodOrigins.SetContainer(field, corev1.Container{
			Name: plugin.Name, Env: plugin.Env, EnvFrom: plugin.EnvFrom, VolumeMounts: plugin.VolumeMounts,
		})
		if pods.MountAt(sidecar.VolumeMounts, "/tmp") == nil { // sharing the repo server's would expose every repository
			pods.AddMounts(&sidecar, pods.Mount(tmp.Name, "/tmp"))
			pods.AddVolumes(pod, tmp)
		}
		if plugin.Config != "" {
			if config := readPluginConfig(b, field+".config", plugin.Config); config.Spec.ProvideGitCreds {
				shareGitCredentials(pod, &sidecar)
			}
			key := plugin.Name + ".yaml"
			files[key] = plugin.Config
			pods.AddMounts(&sidecar,
				corev1.VolumeMount{Name: "plugin-configs", MountPath: "/home/argocd/cmp-server/config/plugin.yaml", SubPath: key})
			pods.AddVolumes(pod, pods.ConfigMapVolume("plugin-configs", configMap))
		}
		// A user's mount in the main container may have replaced the sockets' volume.
		const sockets = "/home/argocd/cmp-server/plugins"
		pods.AddMounts(&sidecar, pods.Mount("var-files", "/var/run/argocd"),
			pods.Mount(pods.MountAt(pod.Containers[0].VolumeMounts, sockets).Name, sockets))
		pod.Containers = append(pod.Containers, sidecar)
	}
	if len(files) == 0 {
		return nil
	}
	b.Own(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.DataMeta(configMap), Data: files})
	return []record.Trigger{b.KeysTrigger("plugins", configMap, files)}
}

func pluginSidecar(b *build.Builder, plugin api.Plugin) corev1.Container {
	sidecar := pods.Container(b, plugin.Resources, corev1.Container{
		Name: plugin.Name, Image: plugin.Image, Command: []string{"/var/run/argocd/argocd-cmp-server"}, Args: plugin.Args,
		Env: slices.Concat(pods.ProxyEnv(b), plugin.Env), EnvFrom: plugin.EnvFrom, VolumeMounts: plugin.VolumeMounts,
	})
	sidecar.SecurityContext.ReadOnlyRootFilesystem = nil // plugins' tools write to their home
	pods.RunAs(b, &sidecar, argoUser)
	sidecar.SecurityContext = cmp.Or(plugin.SecurityContext, sidecar.SecurityContext)
	return sidecar
}

// pluginConfig is what argolog reads of a ConfigManagementPlugin.
type pluginConfig struct {
	Kind     string
	Metadata struct{ Name string }
	Spec     struct {
		Generate        struct{ Command []string }
		ProvideGitCreds bool
	}
}

// readPluginConfig blocks the repo server for a file that the sidecar would crash on, and take the pod down with.
func readPluginConfig(b *build.Builder, field, text string) (config pluginConfig) {
	_, fault := yamltext.Decode(text, &config)
	switch {
	case fault != nil:
		b.Block(field, "%v", fault)
	case config.Kind != "ConfigManagementPlugin" || config.Metadata.Name == "" || len(config.Spec.Generate.Command) == 0:
		b.Block(field, "needs kind: ConfigManagementPlugin, metadata.name and spec.generate.command")
	}
	return config
}

// shareGitCredentials lets Git in a sidecar ask the repo server for a password. Git runs `argocd` for that, which calls a socket.
func shareGitCredentials(pod *corev1.PodSpec, sidecar *corev1.Container) {
	const variable, folder = "ARGOCD_ASK_PASS_SOCK", "/var/run/argocd-askpass"
	pods.AddMounts(sidecar,
		corev1.VolumeMount{Name: "var-files", MountPath: "/usr/local/bin/argocd", SubPath: "argocd-cmp-server", ReadOnly: true})
	main := &pod.Containers[0]
	if i := slices.IndexFunc(main.Env, func(v corev1.EnvVar) bool { return v.Name == variable }); i < 0 {
		main.Env = append(main.Env, pods.Variable(variable, folder+"/socket"))
	} else if main.Env[i].Value != folder+"/socket" {
		return // the user shares a socket of their own
	}
	pods.AddVolumes(pod, pods.EmptyDir("askpass"))
	pods.AddMounts(main, pods.Mount("askpass", folder))
	pods.AddMounts(sidecar, pods.Mount("askpass", folder))
}

// addExtensions gives the server an init container for each extension of the UI.
func addExtensions(b *build.Builder, pod *corev1.PodSpec) {
	for i, extension := range b.Spec.Server.Extensions {
		field := fmt.Sprintf("%s.extensions[%d]", build.ServerField, i)
		if !freeContainerName(b, pod, field, extension.Name) {
			continue
		}
		b.PodOrigins.SetContainer(field, corev1.Container{Name: extension.Name, Env: extension.Env})
		installer := pods.Container(b, extension.Resources, corev1.Container{
			Name:         extension.Name,
			Image:        pods.Image(b, extension.ImageRef, "", pods.DefaultExtensionImage),
			Env:          slices.Concat(pods.ProxyEnv(b), extension.Env),
			VolumeMounts: extensionMounts(pod, "extensions"),
		})
		if extension.URL != "" {
			installer.Env = append(installer.Env, pods.Variable("EXTENSION_URL", extension.URL))
		}
		pods.RunAs(b, &installer, installerUser)
		pod.InitContainers = append(pod.InitContainers, installer)
	}
}

// extensionMounts gives an installer the server's folder for extensions. If there is none yet, it adds one with that volume name.
func extensionMounts(pod *corev1.PodSpec, volume string) []corev1.VolumeMount {
	const folder = "/tmp/extensions/"
	main := &pod.Containers[0]
	if pods.MountAt(main.VolumeMounts, folder) == nil {
		pods.AddMounts(main, pods.Mount(volume, folder))
		pods.AddVolumes(pod, pods.EmptyDir(volume))
	}
	return []corev1.VolumeMount{pods.Mount(pods.MountAt(main.VolumeMounts, folder).Name, folder), pods.SharedTmp(pod)}
}

// freeContainerName reports whether a pod can take a container of this name, and says so if not.
func freeContainerName(b *build.Builder, pod *corev1.PodSpec, field, name string) bool {
	taken := slices.ContainsFunc(slices.Concat(pod.InitContainers, pod.Containers), func(c corev1.Container) bool { return c.Name == name })
	switch {
	case len(validation.IsDNS1123Label(name)) > 0:
		b.Reject(field+".name", "%.80q is not a name that a container can have", name)
	case taken:
		b.Reject(field+".name", "the pod already has a container named %q", name)
	default:
		return true
	}
	return false
}
