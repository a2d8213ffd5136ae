package convert

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
)

const dexKey = "dex.config"

// block points into a component's block of the spec. A field that the block lacks is nil.
type block struct {
	common              *api.Pod
	image               *api.ImageRef
	env                 *[]corev1.EnvVar
	args                *[]string
	logLevel, logFormat *string
	count               **int32
	autoscale           *api.Autoscale
	storage             *api.Storage
	containers          *api.Containers
	metrics             *api.Metrics
	// scraped is the switch of a component whose metrics are off by default.
	scraped *bool
}

// components turns on what the install runs, and off what it does not.
func (c *converter) components() {
	if dex := c.part(argocd.Dex); dex != nil && c.input.data(argocd.SettingsConfigMap)[dexKey] == "" {
		c.differs("Dex does not run, as it has no dex.config to run with.")
		c.retire(dex)
	}
	for _, p := range c.processes() {
		p.block = c.enable(p.name)
		if p.count != nil && ptr.Deref(p.replicas, 1) != 1 {
			*p.count = p.replicas
		}
	}
	if c.part(argocd.Server) == nil {
		c.spec.Server.Enabled = new(false)
	}
	if c.part(argocd.RepoServer) == nil {
		if c.spec.Repo.Remote = c.value("--repo-server"); c.spec.Repo.Remote == "" {
			c.spec.Repo.Enabled = new(false)
		}
	}
	controller := c.part(argocd.Controller)
	if controller == nil {
		c.spec.Controller.Enabled = new(false)
		return
	}
	sharding := &c.spec.Controller.Sharding
	if shards := ptr.Deref(controller.replicas, 1); shards > 1 {
		sharding.Enabled, sharding.Replicas = true, shards
	}
	sharding.DynamicDistribution = controller.workload.is(kinds.Deployment) &&
		controller.process.Enabled("--dynamic-cluster-distribution-enabled")
}

// retire leaves out a component, with the objects that only serve it.
func (c *converter) retire(p *part) {
	for _, o := range c.input {
		selects := o.is(kinds.Service) || o.is(kinds.PodDisruptionBudget) || o.is(kinds.ServiceMonitor)
		o.handled = o.handled || (selects && c.selected(o) == p)
	}
	c.input.take(kinds.ServiceAccount, p.pod.Spec.ServiceAccountName)
	c.parts = slices.DeleteFunc(c.parts, func(other *part) bool { return other == p })
}

// enable turns a process on, and gives its block.
func (c *converter) enable(process string) block {
	switch process {
	case argocd.Controller:
		s := &c.spec.Controller
		return block{common: &s.Pod, env: &s.Env, args: &s.ExtraCommandArgs, logLevel: &s.LogLevel, logFormat: &s.LogFormat,
			storage: &s.Storage, containers: &s.Containers, metrics: &s.Metrics}
	case argocd.Server:
		s := &c.spec.Server
		return block{common: &s.Pod, env: &s.Env, args: &s.ExtraCommandArgs, logLevel: &s.LogLevel, logFormat: &s.LogFormat,
			count: &s.Replicas, autoscale: &s.Autoscale, storage: &s.Storage, containers: &s.Containers, metrics: &s.Metrics}
	case argocd.RepoServer:
		s := &c.spec.Repo
		return block{common: &s.Pod, env: &s.Env, args: &s.ExtraRepoCommandArgs, logLevel: &s.LogLevel, logFormat: &s.LogFormat,
			image: &s.ImageRef, count: &s.Replicas, autoscale: &s.Autoscale, storage: &s.Storage, containers: &s.Containers, metrics: &s.Metrics}
	case argocd.ApplicationSet:
		s := &api.ApplicationSet{}
		c.spec.ApplicationSet = s
		return block{common: &s.Pod, image: &s.ImageRef, env: &s.Env, args: &s.ExtraCommandArgs, logLevel: &s.LogLevel, logFormat: &s.LogFormat,
			count: &s.Replicas, storage: &s.Storage, metrics: &s.Metrics.Metrics, scraped: &s.Metrics.Enabled}
	case argocd.Notifications:
		s := &c.spec.Notifications
		s.Enabled = true
		return block{common: &s.Pod, image: &s.ImageRef, env: &s.Env, args: &s.ExtraCommandArgs, logLevel: &s.LogLevel, logFormat: &s.LogFormat,
			count: &s.Replicas, metrics: &s.Metrics}
	case argocd.CommitServer:
		s := &c.spec.CommitServer
		s.Enabled = true
		return block{common: &s.Pod, env: &s.Env, args: &s.ExtraCommandArgs, logLevel: &s.LogLevel, logFormat: &s.LogFormat, metrics: &s.Metrics}
	}
	s := &api.Dex{}
	c.spec.SSO = &api.SSO{Provider: "dex", Dex: s}
	return block{common: &s.Pod, image: &s.ImageRef, env: &s.Env, args: &s.ExtraCommandArgs,
		storage: &s.Storage, metrics: &s.Metrics.Metrics, scraped: &s.Metrics.Enabled}
}

// images pins every image, so that neither argolog's defaults nor an upgrade of argolog changes what runs.
func (c *converter) images() {
	notDex := slices.IndexFunc(c.parts, func(p *part) bool { return p.process != nil && p.name != argocd.Dex })
	main := cmp.Or(c.part(argocd.Controller), c.part(argocd.Server), c.parts[notDex]).main()
	repository, version := splitImage(main.Image)
	c.spec.Image, c.spec.Version = unless(repository, "quay.io/argoproj/argocd"), version
	c.spec.ImagePullPolicy = unless(withDefaults(*main).ImagePullPolicy, corev1.PullIfNotPresent)
	for _, p := range c.parts {
		own := imageRef(p.main().Image)
		switch {
		case p.image == nil:
		case p.name == argocd.Dex:
			*p.image = api.ImageRef{Image: unless(own.Image, "ghcr.io/dexidp/dex"), Version: own.Version}
		case p.process == nil:
			*p.image = api.ImageRef{Image: unless(own.Image, "public.ecr.aws/docker/library/redis"), Version: own.Version}
		default:
			*p.image = api.ImageRef{Image: unless(own.Image, repository), Version: unless(own.Version, version)}
		}
	}
}

func imageRef(image string) api.ImageRef {
	repository, version := splitImage(image)
	return api.ImageRef{Image: repository, Version: version}
}

// splitImage gives the version as the spec takes it: a tag, a digest, or tag@digest.
func splitImage(image string) (repository, version string) {
	name, digest, pinned := strings.Cut(image, "@")
	colon := strings.LastIndex(name, ":")
	switch {
	case colon > strings.LastIndex(name, "/"):
		return name[:colon], image[colon+1:]
	case pinned:
		return name, digest
	}
	return name, "latest"
}
