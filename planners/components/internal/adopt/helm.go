package adopt

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// Helm finds a release by the label owner=helm on the Secrets of its revisions.
const ownerLabel, retiredOwner = "owner", "helm-retired"

// retireRelease makes Helm forget the release that is adopted, because uninstalling it would delete Argo CD's Secrets.
// Setting the label back undoes that. Once Helm has forgotten, its claim comes off the objects.
func retireRelease(b *build.Builder, objects []*build.Object) {
	settings := build.Live[*corev1.ConfigMap](b, b.Ref(kinds.ConfigMap, argocd.SettingsConfigMap))
	if settings == nil || (!b.Adopting && settings.Annotations[kinds.HelmReleaseAnnotation] == "") {
		return
	}
	release := cmp.Or(settings.Annotations[kinds.HelmReleaseAnnotation], settings.Labels["app.kubernetes.io/instance"])
	if !build.ValidName(release) || release == b.ArgoCD.Annotations[kinds.HelmReleaseAnnotation] { // that one now holds the ArgoCD
		return
	}
	prefix := "sh.helm.release.v1." + release + ".v"
	if _, err := b.Cluster.Get(b.Ref(kinds.Secret, prefix+"*")); !b.Known(err) {
		return
	}
	owners := map[string]bool{}
	for _, name := range b.KnownNames(kinds.Secret, b.Namespace) {
		if !strings.HasPrefix(name, prefix) {
			continue
		}
		revision := b.Secret(name).Object
		if revision == nil || revision.Labels["name"] != release {
			continue
		}
		if owners[revision.Labels[ownerLabel]] = true; revision.Labels[ownerLabel] == "helm" {
			meta := metav1.ObjectMeta{Name: name, Namespace: b.Namespace, Labels: map[string]string{ownerLabel: retiredOwner}}
			b.Add(kinds.Secret, &corev1.Secret{ObjectMeta: meta}, record.Rules{Mode: record.Keys, Existing: true})
		}
	}
	for _, o := range objects {
		marked := kinds.Get(o.Kind).Workload() || o.Ref() == b.Ref(kinds.ConfigMap, argocd.SettingsConfigMap)
		if marked && owners[retiredOwner] && !owners["helm"] {
			o.Remove = slices.Concat(o.Remove, []string{kinds.HelmReleaseAnnotation})
		}
	}
}
