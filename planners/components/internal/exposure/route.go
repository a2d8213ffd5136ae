package exposure

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/store/record"
)

// Routes desires the OpenShift Routes of the server, the ApplicationSet webhook and the principal.
func Routes(b *build.Builder) {
	wanted := func(field string, route api.Route, backend *bool) bool {
		return exposes(b, field, route.Enabled, build.OnByDefault(backend)) && b.RequireAPI(kinds.Route, field)
	}
	server, sets, principal := &b.Spec.Server, b.Spec.ApplicationSet, &b.Spec.ArgoCDAgent.Principal
	if wanted(build.ServerField+".route", server.Route, server.Enabled) {
		addServerRoute(b, server)
		reportRoute(b)
	}
	if sets != nil && wanted(webhookField+".route", sets.WebhookServer.Route, sets.Enabled) {
		webhookRoute(b, &sets.WebhookServer)
	}
	if principal.Enabled && build.OnByDefault(principal.Server.Route.Enabled) {
		principalRoute(b, principal.Server.Route.Enabled != nil)
	}
}

func addServerRoute(b *build.Builder, spec *api.Server) {
	name, termination := b.Name("server"), "reencrypt"
	e := endpoint{field: build.ServerField, name: name, host: spec.Host, service: b.ServerService(), port: "https"}
	if insecure(b) {
		e.port, termination = "http", "edge"
	} else if !ServiceCAMayIssue(b) || network.UserSuppliedCertificate(b, e.service, build.ServerTLSSecret) { // the router could not verify it
		termination = "passthrough"
	}
	addRoute(b, e, spec.Route, cmp.Or(spec.Route.TLS, &api.RouteTLS{Termination: termination, InsecureEdgeTerminationPolicy: "Redirect"}))
}

func webhookRoute(b *build.Builder, spec *api.WebhookServer) {
	name, host := b.Name("appset-webhook"), spec.Host
	if host == "" {
		// The router would make up the same host, but refuse it for a first label that is too long.
		config, err := build.Read[struct{ Spec struct{ Domain string } }](b, record.Ref{Kind: kinds.OpenShiftIngress, Name: "cluster"})
		if b.Known(err) && config != nil && config.Spec.Domain != "" {
			host = fitHost(name + "-" + b.Namespace + "." + config.Spec.Domain)
		}
	}
	tls := *cmp.Or(spec.Route.TLS, &api.RouteTLS{})
	tls.Termination, tls.InsecureEdgeTerminationPolicy = cmp.Or(tls.Termination, "edge"), cmp.Or(tls.InsecureEdgeTerminationPolicy, "Redirect")
	route := spec.Route
	route.Path = ""
	if spec.Route.Path != "" {
		b.Warn(webhookField+".route.path", "has no effect, because the webhook is always at %s", webhookPath)
	}
	addRoute(b, endpoint{field: webhookField, name: name, host: host, service: b.Name("applicationset-controller"), port: "webhook"},
		route, &tls)
}

// principalRoute is on by default, so a cluster without Routes is worth a warning only if the user asked for it.
func principalRoute(b *build.Builder, asked bool) {
	served, err := b.Cluster.Serves(kinds.Route)
	noRoutes := err == nil && !served
	if noRoutes && !asked {
		return
	}
	if b.RequireAPI(kinds.Route, build.PrincipalField+".server.route") {
		name := b.AgentName("principal")
		b.Own(kinds.Route, &build.Custom{ObjectMeta: b.MetaWith(name, b.AgentLabels("principal")), Spec: build.Fields{
			"to":   build.Fields{"kind": kinds.Service, "name": name},
			"port": build.Fields{"targetPort": build.PrincipalPort},
			"tls":  api.RouteTLS{Termination: "passthrough", InsecureEdgeTerminationPolicy: "None"},
		}})
	}
}

func addRoute(b *build.Builder, e endpoint, spec api.Route, tls *api.RouteTLS) {
	field, host := e.field+".route", fitHost(e.host)
	if host != "" && !validRouteHost(host) {
		b.Block(e.field+".host", "%q is not a host name that a Route can have", e.host)
	} else if host != e.host {
		b.Warn(e.field+".host", "is longer than DNS allows, so the Route has the host %q", host)
	}
	inline := *tls
	inline.ExternalCertificate = nil
	manifest := &build.Custom{ObjectMeta: b.Meta(e.name), Spec: build.OmitEmpty(build.Fields{
		"host": host, "path": spec.Path, "wildcardPolicy": spec.WildcardPolicy,
		"to":   build.Fields{"kind": kinds.Service, "name": e.service},
		"port": build.Fields{"targetPort": e.port},
		"tls":  inline,
	})}
	b.Add(kinds.Route, manifest, routeCertificate(b, field+".tls", tls))
	b.Decorate(manifest, field, nil, spec.Labels, spec.Annotations)
	b.Origins(manifest).Set(origin.Part{Key: "path"}, field+".path")
	b.Origins(manifest).Set(origin.Part{Key: "tls"}, field+".tls")
}

// routeCertificate copies an external certificate into the Route, which works on routers that cannot read Secrets.
func routeCertificate(b *build.Builder, field string, tls *api.RouteTLS) record.Rules {
	if tls.Key != "" || tls.Certificate != "" {
		b.Warn(field, "key and certificate can be read by anyone who can read this resource: use externalCertificate")
	}
	rules := record.Rules{Mode: record.Own}
	if tls.ExternalCertificate == nil || tls.ExternalCertificate.Name == "" {
		return rules
	}
	name := tls.ExternalCertificate.Name
	s := b.Secret(name)
	if s.Object != nil && s.Object.Type == corev1.SecretTypeTLS {
		rules.Recipes = []record.Recipe{
			build.CopyRecipe("certificate", name, corev1.TLSCertKey), build.CopyRecipe("key", name, corev1.TLSPrivateKeyKey),
		}
		return rules
	}
	if !s.Unknown {
		b.Reject(field+".externalCertificate", "there is no Secret %q of type %s", name, corev1.SecretTypeTLS)
	}
	rules.Keep = []string{"certificate", "key"}
	return rules
}

// fitHost cuts the first label to what DNS allows, and further, though not below 20, until the whole fits.
func fitHost(host string) string {
	const least = 20
	first, _, _ := strings.Cut(host, ".")
	rest := host[len(first):]
	room := min(validation.DNS1123LabelMaxLength, max(validation.DNS1123SubdomainMaxLength-len(rest), least))
	if len(first) > room {
		first = strings.TrimRight(first[:room], "-")
	}
	return first + rest
}

// validRouteHost also limits each label's length, which other kinds do not.
func validRouteHost(host string) bool {
	tooLong := func(label string) bool { return len(label) > validation.DNS1123LabelMaxLength }
	return build.ValidHost(host) && !slices.ContainsFunc(strings.Split(host, "."), tooLong)
}

// liveRoute is what is read of a Route.
type liveRoute struct {
	Spec   struct{ Host string }
	Status struct {
		Ingress []struct {
			Host       string
			Conditions []struct{ Type, Status string }
		}
	}
}

func serverRoute(b *build.Builder) (*liveRoute, error) {
	return build.Read[liveRoute](b, b.Ref(kinds.Route, b.Name("server")))
}

// reportRoute gives the status the host once a router has admitted it, and keeps the phase pending until then.
func reportRoute(b *build.Builder) {
	status := &b.Status
	route, err := serverRoute(b)
	if err != nil || route == nil || len(route.Status.Ingress) == 0 {
		status.Phase = build.Pending
		return
	}
	first := route.Status.Ingress[0]
	refused := len(first.Conditions) > 0 && first.Conditions[0].Type == "Admitted" && first.Conditions[0].Status != "True"
	switch {
	case refused:
		status.Phase = build.Pending
	case first.Host == "":
		status.Host, status.Phase = "Unavailable", build.Pending
	default:
		status.Host = first.Host
	}
}
