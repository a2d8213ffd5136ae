package components

import (
	"cmp"
	"slices"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/adopt"
	"github.com/argolog/argolog/planners/components/internal/backup"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/config"
	"github.com/argolog/argolog/planners/components/internal/credentials"
	"github.com/argolog/argolog/planners/components/internal/exposure"
	"github.com/argolog/argolog/planners/components/internal/overrides"
	"github.com/argolog/argolog/planners/components/internal/redis"
	"github.com/argolog/argolog/planners/components/internal/review"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/planners/components/internal/tenancy"
	"github.com/argolog/argolog/store/record"
)

// part is a line in a list of components.
type part struct {
	name   string
	render func(*build.Builder)
}

// instanceParts are an instance's components, in any order.
func instanceParts() []part {
	return []part{
		{Controller, controller},
		{Server, server},
		{Repo, repo},
		{Redis, redis.Render},
		{Dex, dex},
		{ApplicationSet, applicationSet},
		{Notifications, notifications},
		{"commit-server", commitServer},
		{"image-updater", imageUpdater},
		{"principal", principal},
		{"agent", agent},
		{"ingress", exposure.Ingresses},
		{"route", exposure.Routes},
		{"gateway", exposure.GatewayRoutes},
		{"cert-manager", exposure.Certificate},
		{"monitoring", monitoring},
		{"cluster-roles", rights.ClusterRoles},
		{"clusters", tenancy.RegisterCluster},
		{"sources", func(b *build.Builder) {
			tenancy.CheckPatterns(b)
			rights.InSourceNamespace(b, tenancy.RelationTo(b, b.Namespace))
		}},
		{"users", credentials.Users},
		{"certificates", credentials.Certificates},
		{"version", version},
		{RehearsalComponent, rehearsal},
		{"copy", backup.RememberCopy},
		{backup.RestoreComponent, func(b *build.Builder) { backup.Restore(b, Acts) }},
		{"retired", retired},
	}
}

// Render gives what the instance's namespace and the cluster's scope should hold.
func Render(in Inputs) Output { return render(in, instanceParts()) }

func render(in Inputs, parts []part) Output {
	base := newBuilder(in)
	var done []*build.Builder
	if in.ArgoCD != nil {
		done = runAll(base, parts...)
		rights.ShareAccounts(done)
		done = append(done, assemble(base, done)...)
	}
	// These follow other resources, or clean up, so they need no ArgoCD.
	done = append(done, runAll(base,
		part{"notifications-config", notificationsConfig},
		part{"export", backup.Exports},
		part{"namespace", func(b *build.Builder) { tenancy.ClaimLabels(b, tenancy.RelationTo(b, b.Namespace)) }})...)
	checked := base.Run("checks", func(b *build.Builder) { review.Run(b, done) })
	standby := base.Run("standby", func(b *build.Builder) { standBy(b, done) })
	out := outputOf(append(done, checked, standby))
	if cr := in.ArgoCD; cr != nil && cr.Status.Phase != "" {
		out.SwitchesTLS = (cr.Status.RedisTLSChecksum == "") != (out.Status.RedisTLSChecksum == "")
	}
	return out
}

func newBuilder(in Inputs) *build.Builder {
	if in.Images == (api.Images{}) && in.ArgoCD != nil {
		in.Images = WantedImages(in)
	}
	return build.New(in)
}

// assemble runs the steps that work on the components' results.
func assemble(base *build.Builder, done []*build.Builder) []*build.Builder {
	withSharedKeys := func(render func(*build.Builder)) func(*build.Builder) {
		return func(b *build.Builder) {
			b.GatherSharedKeys(done)
			render(b)
		}
	}
	shared := runAll(base,
		part{build.ConfigComponent, withSharedKeys(config.Render)},
		part{"secrets", withSharedKeys(credentials.Secrets)})
	all := slices.Concat(done, shared)
	return append(shared, runAll(base,
		part{LeftoversComponent, func(b *build.Builder) { keepUsersData(b, all) }},
		part{"overrides", func(b *build.Builder) { overrides.Apply(b, done) }},
		part{"adoption", func(b *build.Builder) { adopt.Apply(b, all) }})...)
}

// RenderIn gives what the instance should have in one other namespace. Its cost does not grow with their number.
func RenderIn(in Inputs, target string) Output {
	base := newBuilder(in)
	relation := tenancy.RelationTo(base, target)
	var done []*build.Builder
	if base.Active() && !base.Copy {
		done = runAll(base,
			part{"managed-namespace", func(b *build.Builder) { rights.InManagedNamespace(b, relation) }},
			part{"sources", func(b *build.Builder) { rights.InSourceNamespace(b, relation) }})
	}
	if in.ArgoCD != nil {
		done = append(done, base.Run(LeftoversComponent, func(b *build.Builder) { keepTenantsData(b, done, target) }))
	}
	labels := base.Run("namespace", func(b *build.Builder) { tenancy.ClaimLabels(b, relation) })
	return outputOf(append(done, labels))
}

func runAll(base *build.Builder, parts ...part) (done []*build.Builder) {
	for _, p := range parts {
		done = append(done, base.Run(p.name, p.render))
	}
	return done
}

// outputOf joins the results. No two components give one field of the status different values.
func outputOf(done []*build.Builder) (out Output) {
	for _, b := range done {
		if len(b.Component.Objects)+len(b.Component.Problems) > 0 || b.Component.Frozen {
			out.Components = append(out.Components, b.Component)
		}
		if !b.Wake.IsZero() && (out.Wake.IsZero() || b.Wake.Before(out.Wake)) {
			out.Wake = b.Wake
		}
		if b.Exports != nil {
			out.Exports = b.Exports
		}
		status := &out.Status
		status.Restore = cmp.Or(status.Restore, b.Status.Restore)
		status.Phase = cmp.Or(status.Phase, b.Status.Phase)
		status.Version = cmp.Or(status.Version, b.Status.Version)
		status.Host = cmp.Or(status.Host, b.Status.Host)
		status.SSO = cmp.Or(status.SSO, b.Status.SSO)
		status.RepoTLSChecksum = cmp.Or(status.RepoTLSChecksum, b.Status.RepoTLSChecksum)
		status.RedisTLSChecksum = cmp.Or(status.RedisTLSChecksum, b.Status.RedisTLSChecksum)
		status.Conditions = append(status.Conditions, b.Status.Conditions...)
	}
	return out
}

// Selects reports whether an instance names other namespaces in a way that gives it rights there.
func Selects(cr *api.ArgoCD, s record.Settings) bool {
	return len(cr.Spec.SourceNamespaces)+len(tenancy.UpdaterNamespaces(&cr.Spec)) > 0 && build.ClusterScoped(s, cr.Namespace)
}

// Reaches reports whether the names and patterns behind Selects take in a namespace.
func Reaches(cr *api.ArgoCD, s record.Settings, namespace string) bool {
	return build.ClusterScoped(s, cr.Namespace) &&
		(slices.Contains(tenancy.UpdaterNamespaces(&cr.Spec), namespace) || tenancy.Matcher(cr.Spec.SourceNamespaces)(namespace))
}
