package checks

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/yamltext"
)

var (
	secretReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\$(?:([a-z0-9.-]+):)?([\w.-]+)$`) })
	// keyLike tells a key from a password that happens to start with a dollar sign, and must not be shown.
	keyLike = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-zA-Z0-9]+([._-][a-zA-Z0-9]+)+$`) })
)

// checkSecretReferences follows each value of the form $KEY or $NAME:KEY.
func (s site) checkSecretReferences(root *yaml.Node) {
	for node := range yamltext.Walk(root) {
		parts := secretReference().FindStringSubmatch(node.Value)
		switch {
		case parts == nil:
		case parts[1] != "":
			s.checkOwnSecret(node.Line, parts[1], parts[2])
		case parts[2] != "oidc.dex.clientSecret" && !s.dexExpands(parts[2]): // argolog writes that key
			s.checkSharedSecret(SettingsSecretKey, node.Line, argocd.SettingsSecret, parts[2])
		}
	}
}

func (s site) checkOwnSecret(line int, name, key string) {
	switch secret := s.Lookup(kinds.Secret, name); {
	case !secret.Known || name == argocd.SettingsSecret && !secret.Exists:
	case !secret.Exists:
		s.reportf(SecretReference, line, "the Secret %s does not exist", name)
	case secret.Labels[kinds.PartOfLabel] != "argocd":
		s.reportf(SecretReference, line, "Argo CD does not see the Secret %s; give it the label %s=argocd", name, kinds.PartOfLabel)
	case name == argocd.SettingsSecret:
		s.checkSharedSecret(SettingsSecretKey, line, name, key)
	case !slices.Contains(secret.Keys, key):
		s.reportf(SecretReference, line, "the Secret %s has no key %s%s", name, quote(key), suggest(key, secret.Keys))
	}
}

// checkSharedSecret is for the Secrets that argolog creates, and to which users add keys.
func (s site) checkSharedSecret(id ID, line int, name, key string) {
	switch secret := s.Lookup(kinds.Secret, name); {
	case !secret.Exists || slices.Contains(secret.Keys, key):
	case keyLike().MatchString(key):
		s.reportf(id, line, "the Secret %s has no key %s%s", name, quote(key), suggest(key, secret.Keys))
	default:
		s.reportf(id, line, "a $ starts the name of a key, and the Secret %s has no such key%s", name, suggest(key, secret.Keys))
	}
}

// dexExpands reports whether Dex itself may fill in a name, from one of its variables.
func (s site) dexExpands(name string) bool {
	dex := s.settings.Running(argocd.Dex)
	if dex == nil || s.part.Key != "dex.config" {
		return false
	}
	return dex.Process.Variable(name) != nil || len(dex.Process.Container.EnvFrom) > 0
}

// checkPodReferences follows the Secrets and ConfigMaps without which a pod does not start.
func (r *run) checkPodReferences(w *effective.Workload) {
	for _, volume := range w.Pod.Spec.Volumes {
		at := r.at(w.Object, origin.Of("", volume))
		if source := volume.Secret; source != nil {
			at.below(".secret").checkNeeded(kinds.Secret, ".secretName", source.SecretName, source.Optional).hasItems(source.Items)
		}
		if source := volume.ConfigMap; source != nil {
			at.below(".configMap").checkNeeded(kinds.ConfigMap, ".name", source.Name, source.Optional).hasItems(source.Items)
		}
	}
	for _, container := range slices.Concat(w.Pod.Spec.InitContainers, w.Pod.Spec.Containers) {
		for _, variable := range container.Env {
			at := r.at(w.Object, origin.Of(container.Name, variable)).below(".valueFrom")
			from := ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{})
			if source := from.SecretKeyRef; source != nil {
				at.below(".secretKeyRef").checkNeeded(kinds.Secret, ".name", source.Name, source.Optional).has(".key", source.Key)
			}
			if source := from.ConfigMapKeyRef; source != nil {
				at.below(".configMapKeyRef").checkNeeded(kinds.ConfigMap, ".name", source.Name, source.Optional).has(".key", source.Key)
			}
		}
		for _, from := range container.EnvFrom {
			at := r.at(w.Object, origin.Of(container.Name, from))
			if source := from.SecretRef; source != nil {
				at.checkNeeded(kinds.Secret, ".secretRef.name", source.Name, source.Optional)
			}
			if source := from.ConfigMapRef; source != nil {
				at.checkNeeded(kinds.ConfigMap, ".configMapRef.name", source.Name, source.Optional)
			}
		}
	}
}

// needed is a Secret or ConfigMap that a pod refers to.
type needed struct {
	site
	Source
	kind, name string
}

// checkNeeded takes a reference whose name is at a path below the site.
func (s site) checkNeeded(kind, path, name string, optional *bool) needed {
	isOwn := func(o Object) bool { return o.Kind == kind && o.Manifest.GetName() == name }
	if name == "" || ptr.Deref(optional, false) || !s.fromUser() || slices.ContainsFunc(s.Objects, isOwn) {
		return needed{}
	}
	source := s.Lookup(kind, name)
	if source.Known && !source.Exists {
		s.below(path).reportf(PodReference, 0, "pods cannot start without the %s %s, which does not exist", kind, name)
	}
	return needed{s, source, kind, name}
}

func (n needed) has(path, key string) {
	if n.Exists && !slices.Contains(n.Keys, key) {
		n.below(path).reportf(PodReference, 0, "pods cannot start, because the %s %s has no key %s%s",
			n.kind, n.name, quote(key), suggest(key, n.Keys))
	}
}

func (n needed) hasItems(items []corev1.KeyToPath) {
	for i, item := range items {
		n.has(fmt.Sprintf(".items[%d].key", i), item.Key)
	}
}
