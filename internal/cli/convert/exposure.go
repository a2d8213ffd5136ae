package convert

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
)

// entrances gives the objects of a kind that came with the install and lead to a component.
// The one that argolog's will be named like comes first. What people made themselves stays theirs.
func (c *converter) entrances(kind, component string) (found objects) {
	service := c.mainService(c.part(component))
	if service == nil {
		return nil
	}
	for _, o := range c.input.ofKind(kind) {
		var leads bool
		walk("", o.Object["spec"], func(key string, block map[string]any) {
			isBackend := key == "service" || key == "backendRefs" || key == "to" || key == "targetRefs"
			leads = leads || (isBackend && block["name"] == service.GetName())
		})
		switch {
		case !leads || o.handled || !o.ofInstall():
		case o.GetName() == service.GetName():
			found = slices.Insert(found, 0, o)
		default:
			found = append(found, o)
		}
	}
	return found
}

// serverIngresses gives the Ingress of the UI and the one for gRPC. Either may be nil.
func (c *converter) serverIngresses() (ui, grpc *object) {
	for _, o := range c.entrances(kinds.Ingress, argocd.Server) {
		if ui == nil && !strings.HasSuffix(o.GetName(), "grpc") {
			ui = o
		} else {
			grpc = cmp.Or(grpc, o)
		}
	}
	return ui, grpc
}

// exposedHost gives the first host of the server's Ingress or Route, or nothing.
func (c *converter) exposedHost() string {
	if ui, _ := c.serverIngresses(); ui != nil {
		return firstHost(ui)
	}
	for _, route := range c.entrances(kinds.Route, argocd.Server) {
		return quickjson.As[string](route.block("spec")["host"])
	}
	return ""
}

func firstHost(ingress *object) string {
	for _, rule := range specOf[networkingv1.IngressSpec](ingress).Rules {
		if validHost(rule.Host) {
			return rule.Host
		}
	}
	return ""
}

// exposure carries over the ways in from outside the cluster, and the certificate for them.
func (c *converter) exposure() {
	server := &c.spec.Server
	ui, grpc := c.serverIngresses()
	if ui != nil {
		server.Ingress = c.ingress(ui, c.nameOf("server"))
	}
	if grpc != nil {
		server.GRPC = api.GRPC{Host: firstHost(grpc), Ingress: c.ingress(grpc, c.nameOf("grpc"))}
		const protocol = "nginx.ingress.kubernetes.io/backend-protocol"
		if !strings.Contains(grpc.GetName(), "grpc") && server.GRPC.Ingress.Annotations[protocol] == "" { // it is only a second way to the UI
			put(&server.GRPC.Ingress.Annotations, protocol, map[bool]string{true: "HTTP", false: "HTTPS"}[server.Insecure])
		}
	}
	if all := c.entrances(kinds.Ingress, argocd.ApplicationSet); len(all) > 0 {
		webhook := &c.spec.ApplicationSet.WebhookServer
		webhook.Host, webhook.Ingress = firstHost(all[0]), c.ingress(all[0], c.nameOf("applicationset-controller"))
		webhook.Ingress.Path = ""
	}
	if all := c.entrances(kinds.Route, argocd.Server); len(all) > 0 {
		server.Route = specOf[api.Route](all[0])
		server.Route.Enabled = true
		server.Route.Labels, server.Route.Annotations = usersOwn(all[0].GetLabels()), usersOwn(all[0].GetAnnotations())
		c.pair(all[0], c.nameOf("server"), all[0].Object["spec"])
	}
	c.gatewayRoutes()
	c.certificate()
}

func (c *converter) ingress(o *object, name string) api.Ingress {
	spec := specOf[networkingv1.IngressSpec](o)
	field := api.Ingress{
		Enabled: true, IngressClassName: spec.IngressClassName, TLS: spec.TLS, DisableDefaultTLS: len(spec.TLS) == 0,
		Labels: usersOwn(o.GetLabels()), Annotations: usersOwn(o.GetAnnotations()),
	}
	if spec.DefaultBackend != nil {
		c.followService(spec.DefaultBackend.Service)
	}
	for i, rule := range spec.Rules {
		if i > 0 && validHost(rule.Host) && rule.Host != firstHost(o) && !slices.Contains(field.ExtraHosts, rule.Host) {
			field.ExtraHosts = append(field.ExtraHosts, rule.Host)
		}
		for _, path := range ptr.Deref(rule.HTTP, networkingv1.HTTPIngressRuleValue{}).Paths {
			c.followService(path.Backend.Service)
			if i == 0 {
				field.Path = unless(path.Path, "/")
				field.PathType = unless(ptr.Deref(path.PathType, ""), networkingv1.PathTypeImplementationSpecific)
			}
		}
	}
	c.pair(o, name, spec)
	return field
}

// followService names a backend's Service and port as argolog does.
func (c *converter) followService(backend *networkingv1.IngressServiceBackend) {
	if backend == nil {
		return
	}
	switch service := c.input.get(kinds.Service, backend.Name); {
	case service == nil:
	case service == c.mainService(c.part(argocd.ApplicationSet)):
		backend.Name, backend.Port = c.nameOf("applicationset-controller"), networkingv1.ServiceBackendPort{Name: "webhook"}
	case service == c.mainService(c.part(argocd.Server)):
		for _, port := range specOf[corev1.ServiceSpec](service).Ports {
			if port.Port == backend.Port.Number && port.Name != "" {
				backend.Port = networkingv1.ServiceBackendPort{Name: port.Name}
			}
		}
	}
}

func (c *converter) gatewayRoutes() {
	route := func(kind, name string) (api.GatewayRoute, *object) {
		all := c.entrances(kind, argocd.Server)
		if len(all) == 0 {
			return api.GatewayRoute{}, nil
		}
		o, field := all[0], specOf[api.GatewayRoute](all[0])
		if len(field.ParentRefs) == 0 {
			o.handled = true
			c.lost("%s names no Gateway, so it does nothing.", o)
			return api.GatewayRoute{}, nil
		}
		field.Enabled, field.Labels, field.Annotations = true, usersOwn(o.GetLabels()), usersOwn(o.GetAnnotations())
		if len(field.Hostnames) == 0 && kind == kinds.HTTPRoute && c.spec.Server.Host != "" {
			c.differs("%s serves only the host %s, and no longer all of its Gateway's.", o, c.spec.Server.Host)
		}
		c.pair(o, name, o.Object["spec"])
		return field, o
	}
	server := &c.spec.Server
	server.GRPCRoute, _ = route(kinds.GRPCRoute, c.nameOf("grpc"))
	var http *object
	if server.HTTPRoute.GatewayRoute, http = route(kinds.HTTPRoute, c.nameOf("server")); http != nil {
		walk("", http.Object["spec"], func(key string, block map[string]any) {
			if path := quickjson.As[string](block["value"]); key == "path" && block["type"] == "PathPrefix" && strings.HasPrefix(path, "/") {
				server.HTTPRoute.Path = unless(path, "/")
			}
		})
	}
	needsPolicy := (server.HTTPRoute.Enabled || server.GRPCRoute.Enabled) && !server.Insecure
	if all := c.entrances(kinds.BackendTLSPolicy, argocd.Server); needsPolicy && len(all) > 0 {
		c.pair(all[0], c.nameOf("server"), map[string]any{"validation": all[0].block("spec", "validation")})
	}
}

func (c *converter) certificate() {
	for _, o := range c.input.ofKind(kinds.Certificate) {
		field := specOf[api.Certificate](o)
		complete := field.IssuerRef.Name != "" && len(field.DNSNames) > 0
		if o.block("spec")["secretName"] == "argocd-server-tls" && o.ofInstall() && complete && c.part(argocd.Server) != nil {
			field.Enabled = true
			c.spec.Server.Certificate = field
			c.pair(o, c.nameOf("server"), o.Object["spec"])
			return
		}
	}
}
