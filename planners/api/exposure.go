package api

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
)

// ServerService shapes the server's Service.
//
// +kubebuilder:validation:XValidation:rule="(has(self.type) && self.type == 'LoadBalancer') || !(has(self.loadBalancerClass) || has(self.loadBalancerSourceRanges))",message="loadBalancerClass and loadBalancerSourceRanges need type LoadBalancer"
type ServerService struct {
	// The Service's name. The default is NAME-server. A Service of this name that
	// exists is taken over, and keeps its addresses.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^([a-z]([-a-z0-9]*[a-z0-9])?)?$`
	Name string `json:"name,omitzero"`
	// The Service's type. The default is ClusterIP.
	Type corev1.ServiceType `json:"type,omitzero"`
	// Annotations for the Service.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels for the Service.
	Labels map[string]string `json:"labels,omitempty"`
	// The load balancer's implementation. Changing it replaces the Service.
	LoadBalancerClass string `json:"loadBalancerClass,omitzero"`
	// The address ranges that the load balancer admits, such as 10.0.0.0/8.
	// +kubebuilder:validation:items:Format=cidr
	LoadBalancerSourceRanges []string `json:"loadBalancerSourceRanges,omitempty"`
	// The ports on the nodes, for the types NodePort and LoadBalancer. By default
	// Kubernetes chooses them.
	NodePorts NodePorts `json:"nodePorts,omitzero"`
}

// NodePorts fixes the server's ports on the nodes.
type NodePorts struct {
	// The port for HTTP.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	HTTP int32 `json:"http,omitzero"`
	// The port for HTTPS.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	HTTPS int32 `json:"https,omitzero"`
}

// Certificate asks cert-manager to fill the Secret argocd-server-tls.
type Certificate struct {
	// Creates the Certificate.
	Enabled bool `json:"enabled,omitzero"`
	// Who signs it.
	IssuerRef IssuerRef `json:"issuerRef,omitzero"`
	// Its host names. The default is server.host and server.grpc.host.
	DNSNames []string `json:"dnsNames,omitempty"`
	// Its common name.
	CommonName string `json:"commonName,omitzero"`
	// How long it lasts, such as 2160h.
	Duration string `json:"duration,omitzero"`
	// How long before its end it is renewed.
	RenewBefore string `json:"renewBefore,omitzero"`
	// Its key.
	PrivateKey PrivateKey `json:"privateKey,omitzero"`
}

// IssuerRef names an issuer of cert-manager.
type IssuerRef struct {
	// The issuer's name.
	Name string `json:"name,omitzero"`
	// Issuer, which is the default, or ClusterIssuer.
	Kind string `json:"kind,omitzero"`
	// The API group of an external issuer.
	Group string `json:"group,omitzero"`
}

// PrivateKey has the shape of a Certificate's spec.privateKey.
type PrivateKey struct {
	// The key's algorithm.
	// +kubebuilder:validation:Enum=RSA;ECDSA;Ed25519
	Algorithm string `json:"algorithm,omitzero"`
	// The key's size in bits.
	Size int32 `json:"size,omitzero"`
	// How the key is written.
	// +kubebuilder:validation:Enum=PKCS1;PKCS8
	Encoding string `json:"encoding,omitzero"`
	// Whether a renewal makes a new key.
	// +kubebuilder:validation:Enum=Never;Always
	RotationPolicy string `json:"rotationPolicy,omitzero"`
}

// GRPC exposes the server's gRPC endpoint apart from the UI.
type GRPC struct {
	// The host name for gRPC.
	Host string `json:"host,omitzero"`
	// An Ingress for gRPC.
	Ingress Ingress `json:"ingress,omitzero"`
}

// Ingress asks for an Ingress.
type Ingress struct {
	// Creates the Ingress.
	// +required
	Enabled bool `json:"enabled"`
	// The IngressClass.
	IngressClassName *string `json:"ingressClassName,omitzero"`
	// The path to serve. The default is /.
	Path string `json:"path,omitzero"`
	// How the path is matched. The default is ImplementationSpecific.
	// +kubebuilder:validation:Enum=Exact;Prefix;ImplementationSpecific
	PathType networkingv1.PathType `json:"pathType,omitzero"`
	// More host names to serve.
	ExtraHosts []string `json:"extraHosts,omitempty"`
	// Leaves out the built-in certificate and the redirect to HTTPS, for when TLS
	// is set up elsewhere.
	DisableDefaultTLS bool `json:"disableDefaultTLS,omitzero"`
	// Labels for the Ingress.
	Labels map[string]string `json:"labels,omitempty"`
	// Hosts and their certificates, in place of the built-in ones.
	TLS []networkingv1.IngressTLS `json:"tls,omitempty"`
	// Annotations for the Ingress, in place of the built-in ones.
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Route asks for an OpenShift Route.
type Route struct {
	// Creates the Route.
	// +required
	Enabled bool `json:"enabled"`
	// The path to serve.
	Path string `json:"path,omitzero"`
	// How the router handles TLS.
	TLS *RouteTLS `json:"tls,omitzero"`
	// Either None or Subdomain.
	WildcardPolicy string `json:"wildcardPolicy,omitzero"`
	// Annotations for the Route.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels for the Route.
	Labels map[string]string `json:"labels,omitempty"`
}

// RouteTLS has the shape of a Route's spec.tls.
//
// +kubebuilder:validation:XValidation:rule="!(self.termination == 'passthrough' && has(self.insecureEdgeTerminationPolicy) && self.insecureEdgeTerminationPolicy == 'Allow')",message="cannot have both spec.tls.termination: passthrough and spec.tls.insecureEdgeTerminationPolicy: Allow"
type RouteTLS struct {
	// Where TLS ends.
	// +kubebuilder:validation:Enum=edge;reencrypt;passthrough
	// +required
	Termination string `json:"termination"`
	// What becomes of plain HTTP.
	// +kubebuilder:validation:Enum=Allow;None;Redirect;""
	InsecureEdgeTerminationPolicy string `json:"insecureEdgeTerminationPolicy,omitzero"`
	// The router's certificate, in PEM.
	Certificate string `json:"certificate,omitzero"`
	// The certificate's key, in PEM.
	Key string `json:"key,omitzero"`
	// The certificate's chain, in PEM.
	CACertificate string `json:"caCertificate,omitzero"`
	// The authority that the router verifies the pods with, in PEM.
	DestinationCACertificate string `json:"destinationCACertificate,omitzero"`
	// A Secret to take the certificate and key from.
	ExternalCertificate *ExternalCertificate `json:"externalCertificate,omitzero"`
}

// ExternalCertificate names a TLS Secret.
type ExternalCertificate struct {
	// The Secret's name.
	Name string `json:"name,omitzero"`
}

// GatewayRoute asks for a route of the Gateway API.
//
// +kubebuilder:validation:XValidation:rule="!self.enabled || (has(self.parentRefs) && size(self.parentRefs) > 0)",message="an enabled route needs parentRefs"
type GatewayRoute struct {
	// Creates the route.
	// +required
	Enabled bool `json:"enabled"`
	// The Gateways to attach to.
	// +kubebuilder:validation:MaxItems=32
	ParentRefs []ParentRef `json:"parentRefs,omitempty"`
	// The host names to serve. The default is server.host, or server.grpc.host for
	// gRPC.
	// +kubebuilder:validation:MaxItems=16
	Hostnames []string `json:"hostnames,omitempty"`
	// Annotations for the route.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels for the route.
	Labels map[string]string `json:"labels,omitempty"`
}

// HTTPRoute asks for an HTTPRoute.
type HTTPRoute struct {
	// The path prefix to serve. The default is /.
	// +kubebuilder:validation:Pattern=`^/`
	Path string `json:"path,omitzero"`

	GatewayRoute `json:",inline"`
}

// ParentRef has the shape of an entry in a route's spec.parentRefs.
type ParentRef struct {
	// The Gateway's name.
	// +kubebuilder:validation:MinLength=1
	// +required
	Name string `json:"name"`
	// The Gateway's namespace. The default is the instance's.
	Namespace string `json:"namespace,omitzero"`
	// One of the Gateway's listeners, by name.
	SectionName string `json:"sectionName,omitzero"`
	// One of the Gateway's listeners, by port.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port,omitzero"`
	// The parent's API group, if it is not a Gateway.
	Group *string `json:"group,omitzero"`
	// The parent's kind, if it is not a Gateway.
	Kind string `json:"kind,omitzero"`
}
