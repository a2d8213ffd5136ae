package argocd

import (
	"slices"
	"strings"
)

// The other objects that hold Argo CD's settings.
const (
	RBACConfigMap          = "argocd-rbac-cm"
	TLSCertsConfigMap      = "argocd-tls-certs-cm"
	KnownHostsConfigMap    = "argocd-ssh-known-hosts-cm"
	GPGKeysConfigMap       = "argocd-gpg-keys-cm"
	NotificationsConfigMap = "argocd-notifications-cm"
	SettingsSecret         = "argocd-secret"               //nolint:gosec // a name
	NotificationsSecret    = "argocd-notifications-secret" //nolint:gosec // a name
	RepoTLSSecret          = "argocd-repo-server-tls"      //nolint:gosec // a name
	// RedisTLSSecret has the name that argocd-operator gave it.
	RedisTLSSecret = "argocd-operator-redis-tls" //nolint:gosec // a name
)

// KnownHostsKey is the one key of KnownHostsConfigMap.
const KnownHostsKey = "ssh_known_hosts"

// OpenKeys are the beginnings of the keys of argocd-cm that end in a name of the user's choice.
func OpenKeys() []string {
	return []string{
		"accounts.", "extension.config.", "help.download.", "kustomize.buildOptions.", "kustomize.path.", "kustomize.version.",
		"resource.customizations.",
	}
}

// HasOpenEnd reports whether a key of argocd-cm starts with one of OpenKeys.
func HasOpenEnd(key string) bool {
	return slices.ContainsFunc(OpenKeys(), func(start string) bool { return strings.HasPrefix(key, start) })
}

// HasKey reports whether the release reads a key of argocd-cm.
func (r *Release) HasKey(key string) bool {
	_, found := slices.BinarySearch(r.Keys, key)
	return found || HasOpenEnd(key)
}
