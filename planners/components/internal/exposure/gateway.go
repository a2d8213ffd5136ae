package exposure

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// GatewayRoutes spell out the Gateway API's defaults, so that a converged route compares equal without a request.
func GatewayRoutes(b *build.Builder) {
	spec := &b.Spec.Server
	if !spec.HTTPRoute.Enabled && !spec.GRPCRoute.Enabled {
		return
	}
	port := 443
	if insecure(b) {
		port = 80
	}
	backends := []build.Fields{{"group": "", "kind": kinds.Service, "name": b.ServerService(), "port": port, "weight": 1}}
	matches := []build.Fields{{"path": build.Fields{"type": "PathPrefix", "value": cmp.Or(spec.HTTPRoute.Path, "/")}}}
	gatewayRoute(b, kinds.HTTPRoute, endpoint{field: build.ServerField + ".httpRoute", name: b.Name("server"), host: spec.Host},
		spec.HTTPRoute.GatewayRoute, build.Fields{"matches": matches, "backendRefs": backends})
	// A route with no host takes every host of its Gateway. One that shares a host with an HTTPRoute is refused, or displaces that.
	grpc := endpoint{field: build.ServerField + ".grpcRoute", name: b.Name("grpc")}
	grpc.host = cmp.Or(spec.GRPC.Host, build.IfSet(spec.Host, !spec.HTTPRoute.Enabled))
	sharesListener := spec.HTTPRoute.Enabled && slices.ContainsFunc(spec.GRPCRoute.ParentRefs, func(parent api.ParentRef) bool {
		return slices.ContainsFunc(spec.HTTPRoute.ParentRefs, func(other api.ParentRef) bool { return reflect.DeepEqual(parent, other) })
	})
	if spec.GRPCRoute.Enabled && sharesListener && grpc.host == "" && len(spec.GRPCRoute.Hostnames) == 0 {
		b.Reject(grpc.field+".hostnames", "or spec.server.grpc.host must name a host other than the httpRoute's, as both have the same Gateway")
		b.Add(kinds.GRPCRoute, &build.Custom{ObjectMeta: b.Meta(grpc.name)}, record.Rules{Mode: record.Seed, Existing: true}) // it may be in use
	} else {
		gatewayRoute(b, kinds.GRPCRoute, grpc, spec.GRPCRoute, build.Fields{"backendRefs": backends})
	}
	if hasRoutes := len(b.Component.Objects) > 0; hasRoutes && GatewayNeedsTLS(b) {
		backendTLSPolicy(b, build.ServerField+cmp.Or(build.IfSet(".httpRoute", spec.HTTPRoute.Enabled), ".grpcRoute"))
	}
}

func gatewayRoute(b *build.Builder, kind string, e endpoint, spec api.GatewayRoute, rule build.Fields) {
	if !exposes(b, e.field, spec.Enabled, build.OnByDefault(b.Spec.Server.Enabled)) || !b.RequireAPI(kind, e.field) {
		return
	}
	if len(spec.ParentRefs) == 0 {
		b.Reject(e.field+".parentRefs", "must name a Gateway")
		return
	}
	var parents []api.ParentRef
	for _, parent := range spec.ParentRefs {
		parent.Group, parent.Kind = cmp.Or(parent.Group, new(kinds.Get(kind).GVK.Group)), cmp.Or(parent.Kind, "Gateway")
		parents = append(parents, parent)
	}
	route, hosts := build.Fields{"parentRefs": parents, "rules": []build.Fields{rule}}, spec.Hostnames
	if len(hosts) == 0 && e.host != "" {
		hosts = []string{e.host}
	}
	if len(hosts) > 0 {
		route["hostnames"] = hosts
	}
	for i, host := range hosts {
		if !build.ValidHost(host) {
			b.Block(fmt.Sprintf("%s.hostnames[%d]", e.field, i), "%q is not a host name", host)
		}
	}
	manifest := &build.Custom{ObjectMeta: b.Meta(e.name), Spec: route}
	b.Own(kind, manifest)
	b.Decorate(manifest, e.field, nil, spec.Labels, spec.Annotations)
	b.Origins(manifest).Set(origin.Part{Key: "rules"}, e.field+".path")
}
