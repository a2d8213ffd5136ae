// Package exposure builds the ways in from outside the cluster: Ingresses,
// OpenShift Routes and Gateway API routes. It also knows the server's URL.
package exposure

import (
	"cmp"
	"fmt"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

const (
	backendProtocol  = "nginx.ingress.kubernetes.io/backend-protocol"
	sslPassthrough   = "nginx.ingress.kubernetes.io/ssl-passthrough" //nolint:gosec // a name
	forceSSLRedirect = "nginx.ingress.kubernetes.io/force-ssl-redirect"

	webhookField = build.ApplicationSetField + ".webhookServer"
	webhookPath  = "/api/webhook"
)

// endpoint is a Service's port, and how it is known from outside.
type endpoint struct {
	// field holds the host, and beside it the Ingress or Route.
	field, name, host string
	service, port     string
	// protocol is what an Ingress controller has to speak to the port.
	protocol string
}

// Ingresses desires those of the server's UI, its gRPC API and the ApplicationSet webhook.
func Ingresses(b *build.Builder) {
	spec, name, service := &b.Spec.Server, b.Name("server"), b.ServerService()
	serverRuns, certificate := build.OnByDefault(spec.Enabled), argocd.SettingsSecret
	if certManagerIssues(b) {
		certificate = build.ServerTLSSecret
	}
	if exposes(b, build.ServerField+".ingress", spec.Ingress.Enabled, serverRuns) {
		e := endpoint{field: build.ServerField, name: name, host: cmp.Or(spec.Host, b.ArgoCD.Name), service: service}
		e.port, e.protocol = serverBackend(b, "HTTP")
		addIngress(b, e, spec.Ingress, certificate)
		reportIngress(b, name)
	}
	if exposes(b, build.ServerField+".grpc.ingress", spec.GRPC.Ingress.Enabled, serverRuns) {
		e := endpoint{field: build.ServerField + ".grpc", name: b.Name("grpc"), host: cmp.Or(spec.GRPC.Host, b.Name("grpc")), service: service}
		e.port, e.protocol = serverBackend(b, "GRPC")
		addIngress(b, e, spec.GRPC.Ingress, certificate)
	}
	if b.Spec.ApplicationSet != nil {
		webhookIngress(b, b.Spec.ApplicationSet.WebhookServer)
	}
}

// serverBackend gives the port and the protocol with which a proxy reaches the server.
// A server that has TLS answers plain text with a redirect, which through a proxy never ends.
func serverBackend(b *build.Builder, plainProtocol string) (port, protocol string) {
	if insecure(b) {
		return "http", plainProtocol
	}
	return "https", plainProtocol + "S"
}

func webhookIngress(b *build.Builder, spec api.WebhookServer) {
	if !exposes(b, webhookField+".ingress", spec.Ingress.Enabled, b.RunsApplicationSets()) {
		return
	}
	if spec.Ingress.Path != "" && spec.Ingress.Path != webhookPath {
		b.Warn(webhookField+".ingress.path", "has no effect, because the webhook is always at %s", webhookPath)
	}
	spec.Ingress.Path = webhookPath
	name := b.Name("applicationset-controller")
	e := endpoint{field: webhookField, name: name, host: cmp.Or(spec.Host, b.ArgoCD.Name), service: name, port: "webhook", protocol: "HTTP"}
	addIngress(b, e, spec.Ingress, "")
}

// defaultAnnotations give way to the user's. Only the backend's protocol stays beside those, unless they let TLS pass through.
func defaultAnnotations(e endpoint, spec api.Ingress) map[string]string {
	annotations, user := map[string]string{}, spec.Annotations
	if user[sslPassthrough] != "true" {
		annotations[backendProtocol] = e.protocol
	}
	if len(user) == 0 && !spec.DisableDefaultTLS && strings.HasPrefix(e.protocol, "HTTP") {
		annotations[forceSSLRedirect] = "true"
	}
	return annotations
}

// exposes reports whether a way in is asked for, and has something to lead to.
func exposes(b *build.Builder, field string, enabled, backend bool) bool {
	if enabled && !backend {
		b.Warn(field, "has no effect, because the component behind it is disabled")
	}
	return enabled && backend
}

// addIngress takes the Secret of the default certificate, if there is one.
func addIngress(b *build.Builder, e endpoint, spec api.Ingress, certificate string) {
	if !build.ValidHost(e.host) {
		b.Block(e.field+".host", "%q is not a host name that an Ingress can have", e.host)
	}
	for i, host := range spec.ExtraHosts {
		if !build.ValidHost(host) {
			b.Block(fmt.Sprintf("%s.ingress.extraHosts[%d]", e.field, i), "%q is not a host name that an Ingress can have", host)
		}
	}
	hosts := append([]string{e.host}, spec.ExtraHosts...)
	if len(spec.TLS) == 0 && certificate != "" && !spec.DisableDefaultTLS {
		spec.TLS = []networkingv1.IngressTLS{{Hosts: hosts, SecretName: certificate}}
	}
	path := networkingv1.HTTPIngressPath{
		Path: cmp.Or(spec.Path, "/"), PathType: new(cmp.Or(spec.PathType, networkingv1.PathTypeImplementationSpecific)),
		Backend: networkingv1.IngressBackend{
			Service: &networkingv1.IngressServiceBackend{Name: e.service, Port: networkingv1.ServiceBackendPort{Name: e.port}},
		},
	}
	manifest := &networkingv1.Ingress{
		ObjectMeta: b.Meta(e.name), Spec: networkingv1.IngressSpec{IngressClassName: spec.IngressClassName, TLS: spec.TLS},
	}
	for _, host := range hosts {
		manifest.Spec.Rules = append(manifest.Spec.Rules, networkingv1.IngressRule{
			Host:             host,
			IngressRuleValue: networkingv1.IngressRuleValue{HTTP: &networkingv1.HTTPIngressRuleValue{Paths: []networkingv1.HTTPIngressPath{path}}},
		})
	}
	manifest.Annotations = defaultAnnotations(e, spec)
	b.Own(kinds.Ingress, manifest)
	b.Decorate(manifest, e.field+".ingress", nil, spec.Labels, spec.Annotations)
	b.Origins(manifest).Set(origin.Part{Key: "rules"}, e.field+".ingress.path")
}

// reportIngress gives the status the load balancer's addresses. Having none yet does not delay the phase.
func reportIngress(b *build.Builder, name string) {
	ref := b.Ref(kinds.Ingress, name)
	if build.Live[*networkingv1.Ingress](b, ref) == nil {
		b.Status.Phase = build.Pending
		return
	}
	if routed, err := b.Cluster.Serves(kinds.Route); err == nil && routed && b.Spec.Server.Route.Enabled {
		return // the Route gives the host
	}
	var hosts []string
	for _, address := range build.StatusOf[networkingv1.IngressStatus](b, ref).LoadBalancer.Ingress {
		if host := cmp.Or(address.Hostname, address.IP); host != "" {
			hosts = append(hosts, host)
		}
	}
	b.Status.Host = strings.Join(hosts, ", ")
}
