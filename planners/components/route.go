package components

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

func routes(b *builder) {
	if spec := &b.spec.Server; b.exposes(serverField+".route", spec.Route.Enabled, on(spec.Enabled)) && b.served(kinds.Route, serverField+".route") {
		name := b.name("server")
		e, termination := endpoint{serverField, name, spec.Host, name, "https"}, "reencrypt"
		if b.insecure() {
			e.port, termination = "http", "edge"
		} else if b.supplied(name, serverTLSSecret) { // the router could not verify it
			termination = "passthrough"
		}
		b.route(e, spec.Route, cmp.Or(spec.Route.TLS, &api.RouteTLS{Termination: termination, InsecureEdgeTerminationPolicy: "Redirect"}))
		b.reportRoute()
	}
	if sets := b.spec.ApplicationSet; sets != nil &&
		b.exposes(webhookField+".route", sets.WebhookServer.Route.Enabled, on(sets.Enabled)) && b.served(kinds.Route, webhookField+".route") {
		b.webhookRoute(&sets.WebhookServer)
	}
	if spec := &b.spec.ArgoCDAgent.Principal; spec.Enabled && on(spec.Server.Route.Enabled) {
		b.principalRoute(spec.Server.Route.Enabled != nil)
	}
}

func (b *builder) webhookRoute(spec *api.WebhookServer) {
	name, host := b.name("appset-webhook"), spec.Host
	if host == "" {
		// The router would make up the same host, but refuse it for a first label that is too long.
		config, err := read[struct{ Spec struct{ Domain string } }](b.instance, record.Ref{Kind: kinds.OpenShiftIngress, Name: "cluster"})
		if b.known(err) && config != nil && config.Spec.Domain != "" {
			host = fitHost(name + "-" + b.Namespace + "." + config.Spec.Domain)
		}
	}
	tls := *cmp.Or(spec.Route.TLS, &api.RouteTLS{})
	tls.Termination, tls.InsecureEdgeTerminationPolicy = cmp.Or(tls.Termination, "edge"), cmp.Or(tls.InsecureEdgeTerminationPolicy, "Redirect")
	route := spec.Route
	if route.Path = ""; spec.Route.Path != "" {
		b.warn(webhookField+".route.path", "has no effect, because the webhook is always at %s", webhookPath)
	}
	b.route(endpoint{webhookField, name, host, b.name("applicationset-controller"), "webhook"}, route, &tls)
}

func (b *builder) principalRoute(asked bool) {
	if served, err := b.Cluster.Serves(kinds.Route); (served || asked || err != nil) && b.served(kinds.Route, principalField+".server.route") {
		name := b.agentName("principal")
		b.own(kinds.Route, &custom{ObjectMeta: b.metaWith(name, b.agentLabels("principal")), Spec: fields{
			"to":   fields{"kind": kinds.Service, "name": name},
			"port": fields{"targetPort": principalPort},
			"tls":  api.RouteTLS{Termination: "passthrough", InsecureEdgeTerminationPolicy: "None"},
		}})
	}
}

func (b *builder) route(e endpoint, spec api.Route, tls *api.RouteTLS) {
	field, host := e.field+".route", fitHost(e.host)
	if host != "" && !validRouteHost(host) {
		b.block(e.field+".host", "%q is not a host name that a Route can have", e.host)
	} else if host != e.host {
		b.warn(e.field+".host", "is longer than DNS allows, so the Route has the host %q", host)
	}
	meta := b.meta(e.name)
	meta.Labels = b.withLabels(meta.Labels, nil, field+".labels", spec.Labels)
	meta.Annotations = b.withAnnotations(nil, field+".annotations", spec.Annotations)
	inline := *tls
	inline.ExternalCertificate = nil
	b.add(kinds.Route, &custom{ObjectMeta: meta, Spec: nonZero(fields{
		"host": host, "path": spec.Path, "wildcardPolicy": spec.WildcardPolicy,
		"to":   fields{"kind": kinds.Service, "name": e.service},
		"port": fields{"targetPort": e.port},
		"tls":  inline,
	})}, b.routeCertificate(field+".tls", tls))
}

// routeCertificate copies an external certificate into the Route, which works on routers that cannot read Secrets.
func (b *builder) routeCertificate(field string, tls *api.RouteTLS) record.Rules {
	if tls.Key != "" || tls.Certificate != "" {
		b.warn(field, "key and certificate can be read by anyone who can read this resource: use externalCertificate")
	}
	rules := record.Rules{Mode: record.Own}
	if tls.ExternalCertificate == nil || tls.ExternalCertificate.Name == "" {
		return rules
	}
	name := tls.ExternalCertificate.Name
	s := b.secret(name)
	if s.object != nil && s.object.Type == corev1.SecretTypeTLS {
		rules.Recipes = []record.Recipe{copied("certificate", name, corev1.TLSCertKey), copied("key", name, corev1.TLSPrivateKeyKey)}
		return rules
	}
	if !s.unknown {
		b.reject(field+".externalCertificate", "there is no Secret %q of type %s", name, corev1.SecretTypeTLS)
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
	return validHost(host) && !slices.ContainsFunc(strings.Split(host, "."), tooLong)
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

func (i *instance) serverRoute() (*liveRoute, error) {
	return read[liveRoute](i, i.ref(kinds.Route, i.name("server")))
}

// reportRoute gives the status the host once a router has admitted it, and keeps the phase pending until then.
func (b *builder) reportRoute() {
	status := &b.out.Status
	route, _ := b.serverRoute()
	if status.Host = ""; route == nil || len(route.Status.Ingress) == 0 {
		status.Phase = pending
		return
	}
	switch first := route.Status.Ingress[0]; {
	case len(first.Conditions) > 0 && first.Conditions[0].Type == "Admitted" && first.Conditions[0].Status != "True":
		status.Phase = pending
	case first.Host == "":
		status.Host, status.Phase = "Unavailable", pending
	default:
		status.Host = first.Host
	}
}
