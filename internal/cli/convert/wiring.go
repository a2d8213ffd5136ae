package convert

import (
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/object/kinds"
)

// Wiring is what an installer adds so that the components find each other. argolog has its own, so none of it is carried over.

// helmFolder is where the chart and the manifests put Helm's files. Argo CD gives Helm folders of its own for each run.
const helmFolder = "/helm-working-dir"

// isWiring reports whether a flag only sets a port, or the address of another component.
func (c *converter) isWiring(p *part, flag string) bool {
	value, _ := p.process.Value(flag)
	switch flag {
	case "--port", "--metrics-port", "--metrics-addr", "--probe-addr", "--webhook-addr":
		if port := value[strings.LastIndex(value, ":")+1:]; port != "" && !slices.Contains(standardPorts(p.name), port) {
			c.lost("%s listens on port %s (%s); argolog uses Argo CD's standard ports.", p.workload, port, flag)
		}
		return true
	case "--repo-server", "--argocd-repo-server":
		return value == c.spec.Repo.Remote || c.leadsTo(value, argocd.RepoServer)
	case "--dex-server":
		return c.leadsTo(value, argocd.Dex)
	case "--commit-server":
		return c.leadsTo(value, argocd.CommitServer)
	case "--redis":
		return c.spec.Redis.Remote == "" || value == c.spec.Redis.Remote
	case "--namespace":
		return value == c.namespace
	case "--secret-name", "--config-map-name", "--staticassets":
		standard, _ := flagDefault(flag)
		return value == standard
	}
	return false
}

func standardPorts(process string) []string {
	return strings.Fields(map[string]string{
		argocd.Controller: "8082", argocd.Server: "8080 8083", argocd.RepoServer: "8081 8084",
		argocd.ApplicationSet: "7000 8080 8081", argocd.Notifications: "9001", argocd.CommitServer: "8086 8087",
	}[process])
}

// localName gives the Service that an address names, or nothing if that is outside the namespace.
func (c *converter) localName(address string) string {
	if _, rest, hasScheme := strings.Cut(address, "://"); hasScheme {
		address = rest
	}
	host, _, _ := strings.Cut(address, ":")
	name, domain, _ := strings.Cut(host, ".")
	if domain == "" || domain == c.namespace || strings.HasPrefix(domain, c.namespace+".svc") {
		return name
	}
	return ""
}

// leadsTo reports whether an address is the default or that of a component of the install, even of one that is off.
func (c *converter) leadsTo(address, component string) bool {
	name := c.localName(address)
	if address == "" || strings.HasSuffix(name, strings.TrimPrefix(component, "argocd")) {
		return true
	}
	service := c.input.get(kinds.Service, name)
	return service != nil && c.part(component) != nil && c.selected(service) == c.part(component)
}

// keepShortAddresses keeps the addresses that a user's NO_PROXY was written for. argolog's own are longer.
func (c *converter) keepShortAddresses() {
	if !slices.ContainsFunc(c.processes(), func(p *part) bool { return hasVariable(p, "NO_PROXY") }) {
		return
	}
	for _, a := range []struct{ component, flag, key, port string }{
		{argocd.RepoServer, "--repo-server", "repo.server", "8081"},
		{argocd.Dex, "--dex-server", "server.dex.server", "5556"},
		{argocd.CommitServer, "--commit-server", "commit.server", "8086"},
	} {
		p, address := c.part(a.component), c.value(a.flag)
		if p == nil || c.spec.CmdParams[a.key] != "" {
			continue
		}
		if name := c.nameOf(p.suffix()); c.localName(address) != name {
			address = name + ":" + a.port
		}
		put(&c.spec.CmdParams, a.key, address)
	}
}

func hasVariable(p *part, name string) bool {
	return slices.ContainsFunc(p.process.Env, func(v corev1.EnvVar) bool { return strings.EqualFold(v.Name, name) })
}

// usersVariables gives the variables of the main container that are not wiring. Of two with one name, it keeps the one that wins.
func (c *converter) usersVariables(p *part) (env []corev1.EnvVar) {
	for _, v := range p.main().Env {
		earlier := slices.IndexFunc(env, func(other corev1.EnvVar) bool { return other.Name == v.Name })
		switch {
		case !c.isWiringVariable(p, v):
			env = append(env, v)
		case earlier < 0 || p.process == nil || p.process.Variable(v.Name).Value == env[earlier].Value:
			continue // an optional key that is absent, or that agrees, leaves the earlier value
		default:
			c.differs("The variable %s of %s is left out, as a later one of that name wins today.", v.Name, p.workload)
		}
		if earlier >= 0 {
			env = slices.Delete(env, earlier, earlier+1)
		}
	}
	return env
}

func (c *converter) isWiringVariable(p *part, v corev1.EnvVar) bool {
	if source := effective.ConfigMapKey(v); source != nil && p.process != nil {
		passedOn := map[string]map[string]string{
			argocd.ParamsConfigMap: p.process.Process.Params, argocd.SettingsConfigMap: p.process.Process.Settings,
		}
		_, set := c.settings.ConfigMaps[source.Name][source.Key]
		variables, isArgoCDs := passedOn[source.Name]
		return isArgoCDs && (!set || variables[source.Key] == v.Name)
	}
	switch v.Name {
	case "REDIS_PASSWORD", "REDIS_USERNAME", "REDIS_SENTINEL_PASSWORD", "REDIS_SENTINEL_USERNAME":
		return c.isRedisLogin(v)
	case "ARGOCD_SERVER_NAME", "ARGOCD_REPO_SERVER_NAME", "ARGOCD_APPLICATION_CONTROLLER_NAME":
		return v.Value == p.workload.GetName()
	case "ARGOCD_CONTROLLER_REPLICAS", "ARGOCD_API_SERVER_REPLICAS":
		return v.Value == strconv.Itoa(int(ptr.Deref(p.replicas, 1)))
	case "KUBECACHEDIR":
		return v.Value == "/tmp/kubecache"
	case "HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME":
		return v.Value == helmFolder && !usesHelmFolder(p)
	}
	return false
}

// usesHelmFolder reports whether the user has put something in Helm's folder, or refers to it.
func usesHelmFolder(p *part) bool {
	var mentions int
	for _, v := range p.main().Env {
		if strings.Contains(v.Value, helmFolder) {
			mentions++
		}
	}
	for _, m := range p.main().VolumeMounts {
		if strings.HasPrefix(m.MountPath, helmFolder) && (m.MountPath != helmFolder || !isScratch(&p.pod.Spec, m.Name)) {
			return true
		}
	}
	return mentions > 3 // the installers set three variables
}

// isWiringMount reports whether a mount is of something that argolog mounts where it is needed, or that nothing needs.
func (c *converter) isWiringMount(p *part, m corev1.VolumeMount) bool {
	volume := volumeNamed(&p.pod.Spec, m.Name)
	switch {
	case m.MountPath == helmFolder:
		return !usesHelmFolder(p)
	case volume.Secret != nil && p.process != nil:
		return p.process.Process.Mounts[volume.Secret.SecretName].Path == m.MountPath
	case volume.ConfigMap == nil:
		return false
	case volume.ConfigMap.Name == "argocd-styles-cm":
		return c.input.get(kinds.ConfigMap, volume.ConfigMap.Name) == nil && c.input.data(argocd.SettingsConfigMap)["ui.cssurl"] == ""
	case p.process == nil && m.MountPath == "/health":
		c.input.take(kinds.ConfigMap, volume.ConfigMap.Name)
		return true
	}
	return volume.ConfigMap.Name == argocd.ParamsConfigMap && m.MountPath == "/home/argocd/params"
}

// dropWiringContainers removes the init container that makes Redis's password, and all of copyutil that argolog sets itself.
func dropWiringContainers(pod *corev1.PodSpec) {
	pod.InitContainers = slices.DeleteFunc(pod.InitContainers, func(c corev1.Container) bool {
		return slices.Contains(c.Command, "redis-initial-password")
	})
	for i, c := range pod.InitContainers {
		if c.Name == "copyutil" {
			pod.InitContainers[i] = corev1.Container{Name: c.Name, Image: c.Image, Resources: c.Resources}
		}
	}
	main := &pod.Containers[0]
	main.Ports = slices.DeleteFunc(main.Ports, func(port corev1.ContainerPort) bool {
		return slices.Contains([]string{"", "server", "repo-server", "metrics", "probe", "webhook", "http", "grpc", "redis"}, port.Name)
	})
	main.WorkingDir = unless(main.WorkingDir, "/home/argocd") // the image's own
}
