package components

import (
	"cmp"
	"encoding/json"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
)

// pending is the phase of an instance whose host is not yet settled.
const pending = "Pending"

const (
	backendProtocol = "nginx.ingress.kubernetes.io/backend-protocol"
	webhookField    = applicationSetField + ".webhookServer"
	webhookPath     = "/api/webhook"
)

// endpoint is a Service's port, and how it is known from outside.
type endpoint struct {
	// field holds the host, and beside it the Ingress or Route.
	field, name, host string
	service, port     string
}

func ingresses(b *builder) {
	spec, service := &b.spec.Server, b.name("server")
	redirected := func() map[string]string {
		return map[string]string{"nginx.ingress.kubernetes.io/force-ssl-redirect": "true", backendProtocol: "HTTP"}
	}
	if b.exposes(serverField+".ingress", spec.Ingress.Enabled, on(spec.Enabled)) {
		b.ingress(endpoint{serverField, service, cmp.Or(spec.Host, b.cr.Name), service, "http"}, spec.Ingress, redirected(), argoSecretName)
		b.reportIngress(service)
	}
	if b.exposes(serverField+".grpc.ingress", spec.GRPC.Ingress.Enabled, on(spec.Enabled)) {
		e := endpoint{serverField + ".grpc", b.name("grpc"), cmp.Or(spec.GRPC.Host, b.name("grpc")), service, "https"}
		b.ingress(e, spec.GRPC.Ingress, map[string]string{backendProtocol: "GRPC"}, argoSecretName)
	}
	if sets := b.spec.ApplicationSet; sets != nil && b.exposes(webhookField+".ingress", sets.WebhookServer.Ingress.Enabled, on(sets.Enabled)) {
		ingress, name := sets.WebhookServer.Ingress, b.name("applicationset-controller")
		if ingress.Path != "" && ingress.Path != webhookPath {
			b.warn(webhookField+".ingress.path", "has no effect, because the webhook is always at %s", webhookPath)
		}
		ingress.Path = webhookPath
		b.ingress(endpoint{webhookField, name, cmp.Or(sets.WebhookServer.Host, b.cr.Name), name, "webhook"}, ingress, redirected(), "")
	}
}

// exposes reports whether a way in is asked for, and has something to lead to.
func (b *builder) exposes(field string, enabled, backend bool) bool {
	if enabled && !backend {
		b.warn(field, "has no effect, because the component behind it is disabled")
	}
	return enabled && backend
}

// ingress takes the default annotations and the Secret of the default certificate, if there is one.
func (b *builder) ingress(e endpoint, spec api.Ingress, annotations map[string]string, certificate string) {
	if !validHost(e.host) {
		b.block(e.field+".host", "%q is not a host name that an Ingress can have", e.host)
	}
	if len(spec.Annotations) > 0 {
		annotations = b.withAnnotations(nil, e.field+".ingress.annotations", spec.Annotations)
	}
	if len(spec.TLS) == 0 && certificate != "" {
		spec.TLS = []networkingv1.IngressTLS{{Hosts: []string{e.host}, SecretName: certificate}}
	}
	path := networkingv1.HTTPIngressPath{
		Path: cmp.Or(spec.Path, "/"), PathType: new(networkingv1.PathTypeImplementationSpecific),
		Backend: networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{Name: e.service, Port: networkingv1.ServiceBackendPort{Name: e.port}}},
	}
	manifest := &networkingv1.Ingress{ObjectMeta: b.meta(e.name), Spec: networkingv1.IngressSpec{
		IngressClassName: spec.IngressClassName,
		TLS:              spec.TLS,
		Rules: []networkingv1.IngressRule{{
			Host: e.host, IngressRuleValue: networkingv1.IngressRuleValue{HTTP: &networkingv1.HTTPIngressRuleValue{Paths: []networkingv1.HTTPIngressPath{path}}},
		}},
	}}
	manifest.Annotations = annotations
	b.own(kinds.Ingress, manifest)
}

// reportIngress gives the status the load balancer's addresses. Having none yet does not delay the phase.
func (b *builder) reportIngress(name string) {
	live, raw, _ := get[*networkingv1.Ingress](b.instance, b.ref(kinds.Ingress, name))
	if live == nil {
		b.out.Status.Phase = pending
		return
	}
	var status networkingv1.IngressStatus
	_ = json.Unmarshal(raw, &status) // without one there is no address
	var hosts []string
	for _, address := range status.LoadBalancer.Ingress {
		if host := cmp.Or(address.Hostname, address.IP); host != "" {
			hosts = append(hosts, host)
		}
	}
	b.out.Status.Host = strings.Join(hosts, ", ")
}

// url is where users reach the server. With a Route that has no host, the router decides.
func (i *instance) url() (string, error) {
	spec := &i.spec.Server
	routed, err := i.Cluster.Serves(kinds.Route)
	host := cmp.Or(spec.Host, i.name("server"))
	switch {
	case !on(spec.Enabled):
	case spec.Route.Enabled && err != nil:
		return "", err
	case spec.Route.Enabled && routed && spec.Host != "":
		host = fitHost(spec.Host)
	case spec.Route.Enabled && routed:
		route, err := i.serverRoute()
		if route == nil {
			return "https://", err
		}
		host = route.Spec.Host
	case spec.Host != "":
	case spec.HTTPRoute.Enabled && len(spec.HTTPRoute.Hostnames) > 0:
		host = spec.HTTPRoute.Hostnames[0]
	case spec.Ingress.Enabled:
		host = i.cr.Name
	}
	return "https://" + host, nil
}
