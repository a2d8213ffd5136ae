package components

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/credentials"
	"github.com/argolog/argolog/store/record"
)

// LeftoversComponent is that of the objects that stay for the user's data.
const LeftoversComponent = "leftovers"

// dataHolders are the objects in which users keep things that the spec does not have. argocd-secret comes before NAME-cluster.
func dataHolders(b *build.Builder) []record.Ref {
	secret := func(name string) record.Ref { return b.Ref(kinds.Secret, name) }
	configMap := func(name string) record.Ref { return b.Ref(kinds.ConfigMap, name) }
	return append([]record.Ref{
		secret(argocd.SettingsSecret), secret(b.Name("cluster")), secret(b.Name("ca")), secret(b.Name("tls")),
		secret(b.RedisPasswordSecret()), secret(b.Name("default-cluster-config")),
		configMap(argocd.RBACConfigMap), configMap(argocd.KnownHostsConfigMap),
		configMap(argocd.TLSCertsConfigMap), configMap(argocd.GPGKeysConfigMap),
	}, optionalDataHolders(b)...)
}

// optionalDataHolders are those of components that can be turned off.
func optionalDataHolders(b *build.Builder) []record.Ref {
	return []record.Ref{
		b.Ref(kinds.Secret, argocd.NotificationsSecret),
		b.Ref(kinds.NotificationsConfiguration, build.DefaultNotifications),
		b.Ref(kinds.Secret, build.UpdaterSecret),
		b.Ref(kinds.ConfigMap, build.UpdaterConfig),
		b.Ref(kinds.ConfigMap, build.UpdaterSSHConfig),
	}
}

// keepUsersData lets the objects that hold a user's data outlive their component and the instance. They lose their owner as soon as
// they hold any, because a foreground deletion does not wait for the finalizer.
func keepUsersData(b *build.Builder, done []*build.Builder) {
	for _, ref := range optionalDataHolders(b) {
		// The list has all that could be pruned. Asking for any other object would cost a request.
		if slices.Contains(b.KnownNames(ref.Kind, ref.Namespace), ref.Name) && desired(done, ref) == nil {
			live, err := build.Get[kinds.Object](b, ref)
			if err != nil || (live != nil && b.Made(live) && filled(b, &build.Object{Kind: ref.Kind, Manifest: live}, live)) {
				b.Leave(ref, "your data")
			}
		}
	}
	argoSecretStays := false
	for _, ref := range dataHolders(b) {
		o := desired(done, ref)
		if o == nil {
			continue
		}
		live := build.Live[kinds.Object](b, ref)
		stays := live != nil && filled(b, o, live)
		switch ref {
		case b.Ref(kinds.Secret, argocd.SettingsSecret):
			stays = stays || (live != nil && signsForProjects(b, live))
			argoSecretStays = stays || (live != nil && !b.Made(live))
		case b.Ref(kinds.Secret, b.Name("cluster")): // it has the password for the hash in argocd-secret
			stays = stays || argoSecretStays
		}
		if stays {
			b.Outlive(o, live)
		} else if live != nil && b.Made(live) {
			o.Adopt = true
		}
	}
}

// signsForProjects reports whether tokens of AppProjects' roles may depend on the key in argocd-secret. Any project counts, because
// its tokens are listed in its status, which is not watched. While the projects are unknown, the owner neither comes nor goes.
func signsForProjects(b *build.Builder, argoSecret kinds.Object) bool {
	projects, err := b.Cluster.List(kinds.AppProject, b.Namespace)
	return len(projects) > 0 || (err != nil && !b.Owns(argoSecret))
}

// keepTenantsData is keepUsersData for the NotificationsConfiguration in a source namespace.
func keepTenantsData(b *build.Builder, done []*build.Builder, namespace string) {
	ref := record.Ref{Kind: kinds.NotificationsConfiguration, Namespace: namespace, Name: build.DefaultNotifications}
	live := build.Live[kinds.Object](b, ref)
	if live == nil || live.GetAnnotations()[kinds.InstanceAnnotation] != b.Namespace+"/"+b.ArgoCD.Name || !configured(b, ref) {
		return
	}
	o := desired(done, ref)
	if o == nil {
		b.Seed(ref.Kind, &build.Custom{ObjectMeta: b.MetaIn(namespace, ref.Name, nil)})
		o = &b.Component.Objects[0]
	}
	o.Orphan, o.Existing = true, true
}

// Leftovers gives only those of an instance's objects that have to lose their owner.
func Leftovers(in Inputs) Component {
	leftovers := Component{Name: LeftoversComponent}
	for _, c := range Render(in).Components {
		for _, o := range c.Objects {
			if o.Notes[kinds.KeptAnnotation] != "" {
				leftovers.Objects = append(leftovers.Objects, o)
			}
		}
	}
	return leftovers
}

func desired(done []*build.Builder, ref record.Ref) *build.Object {
	for _, b := range done {
		if i := slices.IndexFunc(b.Component.Objects, func(o build.Object) bool { return o.Ref() == ref }); i >= 0 {
			return &b.Component.Objects[i]
		}
	}
	return nil
}

// filled reports whether a live object holds more than argolog puts there under the wanted object's rules.
func filled(b *build.Builder, wanted *build.Object, live kinds.Object) bool {
	switch o := live.(type) {
	case *corev1.Secret:
		return hasOwnKeys(wanted, live) || credentials.Replaced(b, o.Name) || describesCluster(wanted, o)
	case *corev1.ConfigMap:
		return wanted.Mode != record.Own && (len(o.BinaryData) > 0 || hasOwnKeys(wanted, live))
	}
	return configured(b, wanted.Ref())
}

// describesCluster reports whether someone has added to the Secret of a cluster. ApplicationSets select by its labels and annotations.
func describesCluster(wanted *build.Object, live *corev1.Secret) bool {
	if live.Labels[kinds.SecretTypeLabel] != "cluster" {
		return false
	}
	for _, sides := range [][2]map[string]string{
		{live.Labels, wanted.Manifest.GetLabels()}, {live.Annotations, wanted.Manifest.GetAnnotations()},
	} {
		for key := range sides[0] {
			if _, wants := sides[1][key]; !wants && !strings.HasPrefix(key, "argolog/") && !strings.HasPrefix(key, kinds.UpstreamAnnotations) {
				return true
			}
		}
	}
	for key := range wanted.Lists {
		known := append(merge.ManagedList(live, key), "")
		if slices.ContainsFunc(strings.Split(string(live.Data[key]), ","), func(item string) bool { return !slices.Contains(known, item) }) {
			return true
		}
	}
	return false
}

// hasOwnKeys reports whether an object has a value that is not seeded, enforced, generated or a default.
func hasOwnKeys(wanted *build.Object, live kinds.Object) bool {
	accounted := slices.Concat(merge.ManagedData(live), wanted.Remove, slices.Collect(maps.Keys(wanted.Lists)))
	for _, recipe := range wanted.Recipes {
		accounted = append(accounted, recipe.Keys...)
	}
	if manifest, ok := wanted.Manifest.(kinds.Object); ok && wanted.Mode == record.Keys {
		accounted = slices.AppendSeq(accounted, maps.Keys(merge.Values(manifest)))
	}
	switch live.GetName() {
	case argocd.RBACConfigMap:
		accounted = append(accounted, wanted.Keep...) // a former default is nothing to hand on to the next instance
	case argocd.SettingsSecret:
		accounted = append(accounted, build.AdminPasswordKey, "admin.passwordMtime")
	default:
		if slices.Equal(wanted.Keep, []string{build.AdminPasswordKey}) {
			accounted = append(accounted, build.AdminPasswordKey)
		}
	}
	for key, value := range merge.Unseeded(live, wanted.Entries) {
		preset, hasDefault := wanted.Defaults[key]
		isDefault := hasDefault && (value == preset || strings.HasPrefix(value, mask.FingerprintPrefix)) // those cannot be compared
		if !isDefault && !slices.Contains(accounted, key) && hasContent(value) {
			return true
		}
	}
	return false
}

// hasContent reports whether a value has more than empty lines and comments.
func hasContent(value string) bool {
	return slices.ContainsFunc(strings.Split(value, "\n"), func(line string) bool {
		return strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#")
	})
}

// configured reports whether a NotificationsConfiguration is neither empty nor the built-in one. In doubt, it is.
func configured(b *build.Builder, ref record.Ref) bool {
	c, err := build.Read[api.NotificationsConfiguration](b, ref)
	if err != nil || c == nil {
		return true
	}
	seeded := catalog()
	if ref.Namespace != b.Namespace {
		seeded = api.NotificationsConfigurationSpec{}
	}
	return !equality.Semantic.DeepEqual(c.Spec, seeded)
}
