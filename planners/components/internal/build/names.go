package build

import (
	"cmp"
	"crypto/sha1" //nolint:gosec // upstream's names are made with it
	"fmt"
	"strconv"
)

// Names and labels are upstream's, because selectors cannot change and takeover is in place.

const (
	// MaxName is the longest name that also fits in a label.
	MaxName   = 63
	maxPrefix = 37
	// maxStatefulSet leaves room for the revision that is added to the name in a label.
	maxStatefulSet = 52
)

// InClusterURL is Argo CD's address for the cluster that it runs in.
const InClusterURL = "https://kubernetes.default.svc"

// ServerTLSSecret is a name that Argo CD fixes.
const ServerTLSSecret = "argocd-server-tls" //nolint:gosec // a name

// The names of the image updater's and the notifications controller's objects.
const (
	UpdaterComponent = "argocd-image-updater-controller"
	UpdaterConfig    = "argocd-image-updater-config"
	UpdaterSSHConfig = "argocd-image-updater-ssh-config"
	UpdaterSecret    = "argocd-image-updater-secret" //nolint:gosec // a name

	DefaultNotifications = "default-notifications-configuration"
)

// Shorten keeps a long name unique by ending it in a part of its hash.
func Shorten(name string, limit int) string {
	if len(name) <= limit {
		return name
	}
	return fmt.Sprintf("%s-%x", name[:limit-8], sha1.Sum([]byte(name)))[:limit] //nolint:gosec // see the import
}

// Name gives the name of one of the instance's objects, such as NAME-server.
func (b *Builder) Name(suffix string) string { return NameFor(b.Short, suffix) }

// NameFor is Name for the instance that has a name.
func NameFor(instance, suffix string) string {
	return Shorten(Shorten(instance, maxPrefix)+"-"+suffix, MaxName)
}

// GlobalName is for objects outside the instance's namespace.
func (b *Builder) GlobalName(suffix string) string {
	return b.ArgoCD.Name + "-" + b.Namespace + "-" + suffix
}

// Domain gives the cluster's DNS suffix.
func (b *Builder) Domain() string { return cmp.Or(b.Spec.ClusterDomain, "cluster.local") }

// Address ends the host in a dot, which spares the resolver its search list.
func (b *Builder) Address(service string, port int) string {
	return service + "." + b.Namespace + ".svc." + b.Domain() + ".:" + strconv.Itoa(port)
}

// AgentName is Name for the objects of the agent and the principal.
func (b *Builder) AgentName(suffix string) string {
	return Shorten(b.ArgoCD.Name+"-agent-"+suffix, MaxName)
}

// ServerService is the name of the server's Service.
func (b *Builder) ServerService() string {
	if name := b.Spec.Server.Service.Name; ValidName(name) {
		return name
	}
	return b.Name("server")
}

// ControllerName is the name of the application controller's StatefulSet.
func (b *Builder) ControllerName() string {
	if name := b.Name("application-controller"); len(name) <= maxStatefulSet {
		return name
	}
	return b.Name("app-controller")
}

// RedisProxyName is the name of the Service through which the principal stands in for Redis.
func (b *Builder) RedisProxyName() string {
	const suffix = "-agent-principal-redisproxy"
	return Shorten(b.ArgoCD.Name, MaxName-len(suffix)) + suffix
}

// RedisPasswordSecret is the name of the Secret with Redis's generated password.
func (b *Builder) RedisPasswordSecret() string { return b.Name("redis-initial-password") }

// HAServersName is the name of the StatefulSet of Redis in HA.
func (b *Builder) HAServersName() string { return Shorten(b.Name("redis-ha-server"), maxStatefulSet) }
