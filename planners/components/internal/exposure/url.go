package exposure

import (
	"cmp"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pods"
)

// URL is where users reach the server. With a Route that has no host, the router decides.
func URL(b *build.Builder) (string, error) {
	spec := &b.Spec.Server
	routed, err := b.Cluster.Serves(kinds.Route)
	host := cmp.Or(spec.Host, b.ServerService())
	switch {
	case !build.OnByDefault(spec.Enabled):
	case spec.Route.Enabled && err != nil:
		return "", err
	case spec.Route.Enabled && routed && spec.Host != "":
		host = fitHost(spec.Host)
	case spec.Route.Enabled && routed:
		route, err := serverRoute(b)
		if route == nil {
			return "https://", err
		}
		host = route.Spec.Host
	case spec.Host != "":
	case spec.HTTPRoute.Enabled && len(spec.HTTPRoute.Hostnames) > 0:
		host = spec.HTTPRoute.Hostnames[0]
	case spec.Ingress.Enabled:
		host = b.ArgoCD.Name
	}
	return "https://" + host, nil
}

// insecure reports whether the server speaks plain HTTP.
func insecure(b *build.Builder) bool {
	return pods.ServerSwitch(b, "--insecure")
}
