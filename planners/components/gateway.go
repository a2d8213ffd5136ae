package components

import (
	"cmp"
	"fmt"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
)

// gatewayRoutes spell out the Gateway API's defaults, so that a converged route compares equal without a request.
func gatewayRoutes(b *builder) {
	spec := &b.spec.Server
	if !spec.HTTPRoute.Enabled && !spec.GRPCRoute.Enabled {
		return
	}
	port := 443
	if b.insecure() {
		port = 80
	}
	backends := []fields{{"group": "", "kind": kinds.Service, "name": b.name("server"), "port": port, "weight": 1}}
	matches := []fields{{"path": fields{"type": "PathPrefix", "value": cmp.Or(spec.HTTPRoute.Path, "/")}}}
	b.gatewayRoute(kinds.HTTPRoute, endpoint{field: serverField + ".httpRoute", name: b.name("server"), host: spec.Host},
		spec.HTTPRoute.GatewayRoute, fields{"matches": matches, "backendRefs": backends})
	b.gatewayRoute(kinds.GRPCRoute, endpoint{field: serverField + ".grpcRoute", name: b.name("grpc"), host: spec.GRPC.Host},
		spec.GRPCRoute, fields{"backendRefs": backends})
}

func (b *builder) gatewayRoute(kind string, e endpoint, spec api.GatewayRoute, rule fields) {
	if !b.exposes(e.field, spec.Enabled, on(b.spec.Server.Enabled)) || !b.served(kind, e.field) {
		return
	}
	if len(spec.ParentRefs) == 0 {
		b.reject(e.field+".parentRefs", "must name a Gateway")
		return
	}
	var parents []api.ParentRef
	for _, parent := range spec.ParentRefs {
		parent.Group, parent.Kind = cmp.Or(parent.Group, new(kinds.Get(kind).GVK.Group)), cmp.Or(parent.Kind, "Gateway")
		parents = append(parents, parent)
	}
	route, hosts := fields{"parentRefs": parents, "rules": []fields{rule}}, spec.Hostnames
	if len(hosts) == 0 && e.host != "" {
		hosts = []string{e.host}
	}
	for i, host := range hosts {
		if route["hostnames"] = hosts; !validHost(host) {
			b.block(fmt.Sprintf("%s.hostnames[%d]", e.field, i), "%q is not a host name", host)
		}
	}
	meta := b.meta(e.name)
	meta.Labels = b.withLabels(meta.Labels, nil, e.field+".labels", spec.Labels)
	meta.Annotations = b.withAnnotations(nil, e.field+".annotations", spec.Annotations)
	b.own(kind, &custom{ObjectMeta: meta, Spec: route})
}
