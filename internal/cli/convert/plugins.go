package convert

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/yamltext"
	"github.com/argolog/argolog/planners/api"
)

const (
	pluginFolder = "/home/argocd/cmp-server/config"
	// maxPluginName is the limit of the field.
	maxPluginName = 50
)

// plugins gives the repo server's sidecars that are plugins their field.
func (c *converter) plugins() {
	p := c.part(argocd.RepoServer)
	if p == nil {
		return
	}
	pod := &p.pod.Spec
	for i := range pod.Containers[1:] {
		sidecar := &pod.Containers[i+1]
		if !slices.Equal(sidecar.Command, []string{"/var/run/argocd/argocd-cmp-server"}) || len(sidecar.Name) > maxPluginName {
			continue
		}
		plugin := api.Plugin{
			Name: sidecar.Name, Image: unless(sidecar.Image, p.main().Image), Args: sidecar.Args,
			Env: sidecar.Env, EnvFrom: sidecar.EnvFrom, Resources: resourcesOf(*sidecar),
		}
		asArgoCD := &corev1.SecurityContext{RunAsNonRoot: new(true), RunAsUser: new(int64(999))}
		if !reflect.DeepEqual(sidecar.SecurityContext, asArgoCD) {
			plugin.SecurityContext = cmp.Or(sidecar.SecurityContext, &corev1.SecurityContext{})
		} else {
			c.differs("The plugin %s runs with no capabilities, and cannot gain privileges.", plugin.Name)
		}
		sidecar.VolumeMounts = slices.DeleteFunc(slices.Clone(sidecar.VolumeMounts), func(m corev1.VolumeMount) bool {
			text := c.pluginFile(pod, m)
			plugin.Config += text
			return text != "" || (m.MountPath == "/tmp" && isScratch(pod, m.Name))
		})
		plugin.VolumeMounts = without(sidecar.VolumeMounts, []corev1.VolumeMount{
			{Name: "var-files", MountPath: "/var/run/argocd"}, {Name: "plugins", MountPath: "/home/argocd/cmp-server/plugins"},
		})
		c.spec.Repo.Plugins = append(c.spec.Repo.Plugins, plugin)
	}
}

// pluginFile gives the text of the plugin.yaml that a mount brings from one of the install's ConfigMaps, or nothing.
func (c *converter) pluginFile(pod *corev1.PodSpec, m corev1.VolumeMount) string {
	source := volumeNamed(pod, m.Name).ConfigMap
	if source == nil || len(source.Items) > 0 {
		return ""
	}
	configMap, data := c.input.get(kinds.ConfigMap, source.Name), c.input.data(source.Name)
	var text string
	switch {
	case configMap == nil || !configMap.ofInstall():
		return ""
	case m.MountPath == pluginFolder+"/plugin.yaml":
		text = data[m.SubPath]
	case m.MountPath == pluginFolder && m.SubPath == "" && len(data) == 1:
		text = data["plugin.yaml"]
	}
	var config struct {
		Kind     string
		Metadata struct{ Name string }
		Spec     struct{ Generate struct{ Command []string } }
	}
	_, fault := yamltext.Decode(text, &config)
	if fault != nil || config.Kind != "ConfigManagementPlugin" || config.Metadata.Name == "" || len(config.Spec.Generate.Command) == 0 {
		return "" // the field would refuse it
	}
	configMap.handled = true
	return text
}

// extensions gives the server's last init containers their field, if they install extensions. The field puts them last too.
func (c *converter) extensions() {
	p := c.part(argocd.Server)
	if p == nil {
		return
	}
	for _, installer := range slices.Backward(p.pod.Spec.InitContainers) {
		image := imageRef(installer.Image)
		if !strings.HasSuffix(image.Image, "/argocd-extension-installer") {
			return
		}
		image.Image = unless(image.Image, "quay.io/argoprojlabs/argocd-extension-installer")
		extension := api.Extension{Name: installer.Name, ImageRef: image, Resources: resourcesOf(installer)}
		for _, v := range installer.Env {
			if v.Name == "EXTENSION_URL" && v.Value != "" {
				extension.URL = v.Value
			} else {
				extension.Env = append(extension.Env, v)
			}
		}
		c.spec.Server.Extensions = slices.Insert(c.spec.Server.Extensions, 0, extension)
	}
}
