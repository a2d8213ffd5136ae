package components

import (
	"slices"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// configComponent holds the ConfigMaps that pods read when they start.
const configComponent = "config"

type part struct {
	name   string
	render func(*builder)
}

// instanceParts are an instance's components. One that adds keys to argocd-cm
// comes before config, and one that adds keys to argocd-secret before secrets.
func instanceParts() []part {
	return []part{
		{Controller, controller},
		{Server, server},
		{Repo, repo},
		{Redis, redis},
		{Dex, dex},
		{ApplicationSet, applicationSet},
		{Notifications, notifications},
		{"commit-server", commitServer},
		{"image-updater", imageUpdater},
		{"principal", principal},
		{"agent", agent},
		{"ingress", ingresses},
		{"route", routes},
		{"gateway", gatewayRoutes},
		{"monitoring", monitoring},
		{"cluster-roles", clusterRoles},
		{"clusters", clusters},
		{"sources", func(b *builder) { checkPatterns(b); sources(b, b.visit(b.Namespace)) }},
		{"users", users},
		{configComponent, config},
		{"certificates", certificates},
		{"secrets", secrets},
		{"retired", retired},
	}
}

// Render gives what the instance's namespace and the cluster's scope should hold.
func Render(in Inputs) Output {
	i := newInstance(in)
	if i.cr != nil {
		i.survey()
		i.run(instanceParts()...)
		i.run(part{"overrides", overrides})
	}
	i.run(
		part{"notifications-config", notificationsConfig},
		part{"export", exports},
		part{"namespace", func(b *builder) { namespaceLabels(b, b.visit(b.Namespace)) }})
	return i.out
}

// RenderIn gives what the instance should have in one other namespace. Its cost does not grow with their number.
func RenderIn(in Inputs, target string) Output {
	i := newInstance(in)
	v := i.visit(target)
	if i.running() {
		i.platform = i.readPlatform()
		i.run(
			part{"managed-namespace", func(b *builder) { managed(b, v) }},
			part{"sources", func(b *builder) { sources(b, v) }})
	}
	i.run(part{"namespace", func(b *builder) { namespaceLabels(b, v) }})
	return i.out
}

func (i *instance) run(parts ...part) {
	for _, p := range parts {
		b := builder{instance: i, Component: Component{Name: p.name}}
		if b.guard(p.render); len(b.Objects)+len(b.Problems) > 0 {
			i.out.Components = append(i.out.Components, b.Component)
		}
	}
}

// guard makes a panic block its own component only. Which shared keys that one would have set is unknown, so all stay.
func (b *builder) guard(render func(*builder)) {
	defer func() {
		if failure := recover(); failure != nil {
			b.block("", "internal error: %v", failure)
			b.argoConfig.Keep, b.argoSecret.Keep = append(b.argoConfig.Keep, "*"), append(b.argoSecret.Keep, "*")
		}
	}()
	render(b)
}

// Selects reports whether an instance names other namespaces in a way that gives it rights there.
func Selects(cr *api.ArgoCD, s record.Settings) bool {
	return len(cr.Spec.SourceNamespaces)+len(updaterNamespaces(&cr.Spec)) > 0 && ClusterScoped(s, cr.Namespace)
}

// Reaches reports whether the names and patterns behind Selects take in a namespace.
func Reaches(cr *api.ArgoCD, s record.Settings, namespace string) bool {
	return ClusterScoped(s, cr.Namespace) &&
		(slices.Contains(updaterNamespaces(&cr.Spec), namespace) || matcher(cr.Spec.SourceNamespaces)(namespace))
}
