// Package exposure builds the ways in from outside the cluster: Ingresses,
// OpenShift Routes and Gateway API routes. It also knows the server's URL.
package exposure

import (
	"cmp"
	"encoding/json"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

const (
	backendProtocol = "nginx.ingress.kubernetes.io/backend-protocol"
	webhookField    = build.ApplicationSetField + ".webhookServer"
	webhookPath     = "/api/webhook"
)

// endpoint is a Service's port, and how it is known from outside.
type endpoint struct {
	// field holds the host, and beside it the Ingress or Route.
	field, name, host string
	service, port     string
}

func Ingresses(b *build.Builder) {
	spec, service := &b.Spec.Server, b.Name("server")
	redirected := func() map[string]string {
		return map[string]string{"nginx.ingress.kubernetes.io/force-ssl-redirect": "true", backendProtocol: "HTTP"}
	}
	if exposes(b, build.ServerField+".ingress", spec.Ingress.Enabled, build.OnByDefault(spec.Enabled)) {
		addIngress(b, endpoint{build.ServerField, service, cmp.Or(spec.Host, b.ArgoCD.Name), service, "http"}, spec.Ingress, redirected(), build.ArgoSecretName)
		reportIngress(b, service)
	}
	if exposes(b, build.ServerField+".grpc.ingress", spec.GRPC.Ingress.Enabled, build.OnByDefault(spec.Enabled)) {
		e := endpoint{build.ServerField + ".grpc", b.Name("grpc"), cmp.Or(spec.GRPC.Host, b.Name("grpc")), service, "https"}
		addIngress(b, e, spec.GRPC.Ingress, map[string]string{backendProtocol: "GRPC"}, build.ArgoSecretName)
	}
	if sets := b.Spec.ApplicationSet; sets != nil && exposes(b, webhookField+".ingress", sets.WebhookServer.Ingress.Enabled, build.OnByDefault(sets.Enabled)) {
		ingress, name := sets.WebhookServer.Ingress, b.Name("applicationset-controller")
		if ingress.Path != "" && ingress.Path != webhookPath {
			b.Warn(webhookField+".ingress.path", "has no effect, because the webhook is always at %s", webhookPath)
		}
		ingress.Path = webhookPath
		addIngress(b, endpoint{webhookField, name, cmp.Or(sets.WebhookServer.Host, b.ArgoCD.Name), name, "webhook"}, ingress, redirected(), "")
	}
}

// exposes reports whether a way in is asked for, and has something to lead to.
func exposes(b *build.Builder, field string, enabled, backend bool) bool {
	if enabled && !backend {
		b.Warn(field, "has no effect, because the component behind it is disabled")
	}
	return enabled && backend
}

// addIngress takes the default annotations and the Secret of the default certificate, if there is one.
func addIngress(b *build.Builder, e endpoint, spec api.Ingress, annotations map[string]string, certificate string) {
	if !build.ValidHost(e.host) {
		b.Block(e.field+".host", "%q is not a host name that an Ingress can have", e.host)
	}
	if len(spec.Annotations) > 0 {
		annotations = b.WithAnnotations(nil, e.field+".ingress.annotations", spec.Annotations)
	}
	if len(spec.TLS) == 0 && certificate != "" {
		spec.TLS = []networkingv1.IngressTLS{{Hosts: []string{e.host}, SecretName: certificate}}
	}
	path := networkingv1.HTTPIngressPath{
		Path: cmp.Or(spec.Path, "/"), PathType: new(networkingv1.PathTypeImplementationSpecific),
		Backend: networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{Name: e.service, Port: networkingv1.ServiceBackendPort{Name: e.port}}},
	}
	manifest := &networkingv1.Ingress{ObjectMeta: b.Meta(e.name), Spec: networkingv1.IngressSpec{
		IngressClassName: spec.IngressClassName,
		TLS:              spec.TLS,
		Rules: []networkingv1.IngressRule{{
			Host: e.host, IngressRuleValue: networkingv1.IngressRuleValue{HTTP: &networkingv1.HTTPIngressRuleValue{Paths: []networkingv1.HTTPIngressPath{path}}},
		}},
	}}
	manifest.Annotations = annotations
	b.Own(kinds.Ingress, manifest)
}

// reportIngress gives the status the load balancer's addresses. Having none yet does not delay the phase.
func reportIngress(b *build.Builder, name string) {
	live, raw, _ := build.Get[*networkingv1.Ingress](b, b.Ref(kinds.Ingress, name))
	if live == nil {
		b.Status.Phase = build.Pending
		return
	}
	if routed, _ := b.Cluster.Serves(kinds.Route); routed && b.Spec.Server.Route.Enabled {
		return // the Route gives the host
	}
	var status networkingv1.IngressStatus
	_ = json.Unmarshal(raw, &status) // without one there is no address
	var hosts []string
	for _, address := range status.LoadBalancer.Ingress {
		if host := cmp.Or(address.Hostname, address.IP); host != "" {
			hosts = append(hosts, host)
		}
	}
	b.Status.Host = strings.Join(hosts, ", ")
}
