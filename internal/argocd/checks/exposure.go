package checks

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
)

// protocol is what a proxy speaks to the server.
type protocol int

const (
	unknownProtocol protocol = iota
	plainText
	encrypted
)

// entrance is an Ingress or a route that leads to the server.
type entrance struct {
	Object
	hosts []string
	// pathKey is the key of the object's spec that holds the path.
	path, pathKey string
	protocol      protocol
	// grpc means that it is for the command line, and not for browsers.
	grpc bool
}

func (r *run) checkExposure() {
	server := r.settings.Running(argocd.Server)
	if server == nil {
		return
	}
	entrances := r.entrances(server.Object.GetName())
	for _, e := range entrances {
		r.checkTLSMode(server.Process, e)
	}
	entrances = slices.DeleteFunc(entrances, func(e entrance) bool { return e.grpc })
	r.checkSubpath(server.Process, entrances)
	r.checkSSOAddress(server, entrances)
}

func (r *run) checkTLSMode(server *effective.Process, e entrance) {
	at := r.at(e.Manifest, origin.Part{Key: "tls"})
	switch insecure := server.Enabled("--insecure"); {
	case server.Unknown("--insecure"):
	case e.protocol == plainText && !insecure:
		remedy := map[string]string{
			kinds.Route:   "use the termination reencrypt or passthrough",
			kinds.Ingress: "add your Ingress controller's annotation for an HTTPS backend",
		}[e.Kind]
		at.reportf(TLSMode, 0, "the %s sends plain HTTP to a server that wants TLS, which redirects for ever; set server.insecure, or %s",
			e.Kind, cmp.Or(remedy, "give the Gateway a BackendTLSPolicy and silence this check"))
	case e.protocol == encrypted && insecure:
		at.reportf(TLSMode, 0, "the %s sends TLS to a server that speaks plain HTTP; turn server.insecure off, or end TLS at the %[1]s", e.Kind)
	}
}

// entrances finds what leads to the Service of that name.
func (r *run) entrances(service string) (all []entrance) {
	var backend *corev1.Service
	for _, object := range r.Objects {
		if s, ok := object.Manifest.(*corev1.Service); ok && s.Name == service {
			backend = s
		}
	}
	for _, object := range r.Objects {
		e, leads := entrance{Object: object, pathKey: "rules"}, false
		switch object.Kind {
		case kinds.Ingress:
			leads = backend != nil && e.readIngress(backend)
		case kinds.Route:
			leads = e.readRoute(service)
		case kinds.HTTPRoute, kinds.GRPCRoute:
			leads = backend != nil && e.readGatewayRoute(backend)
		}
		if leads {
			all = append(all, e)
		}
	}
	return all
}

func (e *entrance) readIngress(service *corev1.Service) (leads bool) {
	ingress, ok := e.Manifest.(*networkingv1.Ingress)
	if !ok {
		return false
	}
	for _, rule := range ingress.Spec.Rules {
		for _, path := range cmp.Or(rule.HTTP, &networkingv1.HTTPIngressRuleValue{}).Paths {
			if backend := path.Backend.Service; backend != nil && backend.Name == service.Name {
				leads, e.hosts, e.path = true, append(e.hosts, rule.Host), path.Path
				// Some controllers choose TLS by the port's name or number.
				if backend.Port.Name != "https" && backend.Port.Number != 443 {
					e.protocol = plainText
				}
			}
		}
	}
	// nginx's annotation is there by default, so that of any other controller says more.
	e.protocol = cmp.Or(max(annotatedProtocol(ingress, false), annotatedProtocol(service, false)),
		annotatedProtocol(ingress, true), e.protocol)
	e.grpc = ingress.Name != service.Name
	return leads
}

// annotatedProtocol knows the annotations of the common Ingress controllers, by the part after their prefix.
// It reads either those of ingress-nginx, or all the others.
func annotatedProtocol(object metav1.Object, nginx bool) (found protocol) {
	for key, value := range object.GetAnnotations() {
		if strings.HasPrefix(key, "nginx.ingress.kubernetes.io/") != nginx {
			continue
		}
		name, value := key[strings.LastIndex(key, "/")+1:], strings.ToLower(value)
		switch name {
		case "backend-protocol", "service.serversscheme", "protocol", "app-protocols", "termination":
			tls := slices.ContainsFunc([]string{"https", "grpcs", "ssl", "http2", "reencrypt", "passthrough"},
				func(word string) bool { return strings.Contains(value, word) })
			if found = max(found, plainText); tls {
				found = encrypted
			}
		case "ssl-passthrough", "secure-backends", "server-ssl", "tls-passthrough", "ssl-services", "upstream-protocol.tls", "secure_upstream":
			if value != "false" && value != "disabled" {
				found = encrypted
			}
		}
	}
	return found
}

// decodeSpec reads a manifest of a kind that has no Go type here. One that a patch has made unreadable leads nowhere.
func decodeSpec[T any](o Object) (spec T) {
	var object struct{ Spec T }
	if json.Unmarshal(kinds.Get(o.Kind).Encode(o.Manifest), &object) != nil {
		return spec
	}
	return object.Spec
}

func (e *entrance) readRoute(service string) (leads bool) {
	spec := decodeSpec[struct {
		Host, Path string
		To         struct{ Name string }
		TLS        struct{ Termination string }
	}](e.Object)
	e.hosts, e.path, e.pathKey, e.protocol = []string{spec.Host}, spec.Path, "path", plainText
	if termination := strings.ToLower(spec.TLS.Termination); termination == "reencrypt" || termination == "passthrough" {
		e.protocol = encrypted
	}
	return spec.To.Name == service
}

func (e *entrance) readGatewayRoute(service *corev1.Service) (leads bool) {
	spec := decodeSpec[struct {
		Hostnames []string
		Rules     []struct {
			Matches     []struct{ Path struct{ Value string } }
			BackendRefs []struct {
				Name string
				Port int32
			}
		}
	}](e.Object)
	e.hosts, e.grpc = spec.Hostnames, e.Kind == kinds.GRPCRoute
	for _, rule := range spec.Rules {
		for _, backend := range rule.BackendRefs {
			leads = leads || backend.Name == service.Name
			// A Gateway speaks plain text, unless a policy that argolog cannot see says otherwise. The port shows which is meant.
			if backend.Name == service.Name && backend.Port != 443 {
				e.protocol = plainText
			}
		}
		for _, match := range rule.Matches {
			e.path = match.Path.Value
		}
	}
	return leads
}
