package components

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/store/record"
)

const trustField = build.RepoField + ".systemCATrust"

//go:embed data/trust.sh
var trustScript string

// trust builds the repo server's store of authorities from the sources that the spec lists, and gives the trigger for them.
func trust(b *build.Builder, pod *corev1.PodSpec) record.Trigger {
	t := trusted{Builder: b, trigger: build.NewTrigger("ca-trust", ""), contents: map[string]string{}}
	spec := b.Spec.Repo.SystemCATrust
	if spec == nil {
		return t.trigger
	}
	for i, bundle := range spec.ClusterTrustBundles {
		t.bundle(fmt.Sprintf("%s.clusterTrustBundles[%d]", trustField, i), bundle)
	}
	for i, projection := range spec.Secrets {
		t.fromSecret(fmt.Sprintf("%s.secrets[%d]", trustField, i), projection)
	}
	for i, projection := range spec.ConfigMaps {
		t.fromConfigMap(fmt.Sprintf("%s.configMaps[%d]", trustField, i), projection)
	}

	source := pods.ReadOnlyMount("argocd-ca-trust-source", "/usr/local/share/ca-certificates/")
	store := pods.ReadOnlyMount("argocd-ca-trust-target", "/etc/ssl/certs/")
	image, imageCertificates := pod.Containers[0].Image, "/usr/share/ca-certificates"
	if spec.DropImageCertificates {
		imageCertificates = "/systemCATrust.dropImageCertificates" // a folder that does not exist
	}
	pod.InitContainers = append(pod.InitContainers, pods.Container(b, b.Spec.Repo.Resources, corev1.Container{
		Name:         "update-ca-certificates",
		Image:        image,
		Command:      []string{"/bin/bash", "-c"},
		Args:         []string{trustScript},
		Env:          append([]corev1.EnvVar{pods.Variable("IMAGE_CERT_PATH", imageCertificates)}, pods.ProxyEnv(b)...),
		VolumeMounts: []corev1.VolumeMount{source, pods.Mount(store.Name, store.MountPath), pods.SharedTmp(pod)},
	}))
	for i := range pod.Containers {
		if pod.Containers[i].Image == image { // other images may keep their store elsewhere
			pods.AddMounts(&pod.Containers[i], source, store)
		}
	}
	projected := &corev1.ProjectedVolumeSource{Sources: t.sources, DefaultMode: new(int32(0o444))}
	pods.AddVolumes(pod, corev1.Volume{Name: source.Name, VolumeSource: corev1.VolumeSource{Projected: projected}}, pods.EmptyDir(store.Name))
	t.trigger.Hash = build.Digest(t.contents)
	return t.trigger
}

// trusted gathers the sources of authorities, and what they hold.
type trusted struct {
	*build.Builder
	sources  []corev1.VolumeProjection
	contents map[string]string
	trigger  record.Trigger
}

// note records the keys of a source that reach the pods.
func (t *trusted) note(ref record.Ref, data map[string]string, items []corev1.KeyToPath) {
	t.trigger.Sources = append(t.trigger.Sources, ref)
	name := ref
	name.Kind = kinds.Get(ref.Kind).GVK.Kind // the API's version restarts nothing
	for key, value := range data {
		if len(items) == 0 || slices.ContainsFunc(items, func(item corev1.KeyToPath) bool { return item.Key == key }) {
			t.contents[name.String()+"/"+key] = value
		}
	}
}

func (t *trusted) check(field string, ref record.Ref, absent, unknown bool, optional *bool) {
	t.trigger.Unknown = t.trigger.Unknown || unknown
	if absent && !ptr.Deref(optional, false) {
		t.trigger.Unknown = true // the running pods keep the authorities that they have
		t.Warn(field, "%s %q does not exist, so new pods wait for it", ref.Kind, ref.Name)
	}
}

func (t *trusted) fromSecret(field string, projection corev1.SecretProjection) {
	s, ref := t.Secret(projection.Name), t.Ref(kinds.Secret, projection.Name)
	t.check(field, ref, s.Absent(), s.Unknown, projection.Optional)
	t.note(ref, s.Facts.Bundles, projection.Items)
	projection.Items = certificateItems(projection.Items)
	t.sources = append(t.sources, corev1.VolumeProjection{Secret: &projection})
}

func (t *trusted) fromConfigMap(field string, projection corev1.ConfigMapProjection) {
	ref, data := t.Ref(kinds.ConfigMap, projection.Name), map[string]string{}
	configMap, err := build.Get[*corev1.ConfigMap](t.Builder, ref)
	t.check(field, ref, configMap == nil && err == nil, err != nil, projection.Optional)
	if configMap != nil {
		maps.Copy(data, configMap.Data)
		for key, value := range configMap.BinaryData {
			data[key] = string(value)
		}
	}
	t.note(ref, data, projection.Items)
	projection.Items = certificateItems(projection.Items)
	t.sources = append(t.sources, corev1.VolumeProjection{ConfigMap: &projection})
}

func (t *trusted) bundle(field string, projection corev1.ClusterTrustBundleProjection) {
	selector, err := metav1.LabelSelectorAsSelector(projection.LabelSelector)
	if err != nil {
		t.Reject(field+".labelSelector", "%v", err)
		return
	}
	kind := kinds.ClusterTrustBundle
	if served, err := t.Cluster.Serves(kinds.ClusterTrustBundleV1); served && err == nil {
		kind = kinds.ClusterTrustBundleV1
	}
	if served, err := t.Cluster.Serves(kind); !served && err == nil {
		t.Warn(field, "is not followed, because the cluster has no %s API", kinds.ClusterTrustBundle)
	}
	names, err := t.Cluster.List(kind, "")
	t.trigger.Unknown = t.trigger.Unknown || err != nil
	for _, name := range names {
		ref := record.Ref{Kind: kind, Name: name}
		bundle, err := build.Read[struct {
			Metadata struct{ Labels labels.Set }
			Spec     struct{ SignerName, TrustBundle string }
		}](t.Builder, ref)
		if err != nil || bundle == nil {
			continue
		}
		signed := projection.SignerName != nil && *projection.SignerName == bundle.Spec.SignerName && selector.Matches(bundle.Metadata.Labels)
		if signed || name == ptr.Deref(projection.Name, "") {
			t.note(ref, map[string]string{"trustBundle": bundle.Spec.TrustBundle}, nil)
		}
	}
	projection.Path = certificateFile(projection.Path)
	t.sources = append(t.sources, corev1.VolumeProjection{ClusterTrustBundle: &projection})
}

// certificateFile adds the ending without which update-ca-certificates skips a file.
func certificateFile(name string) string { return strings.TrimSuffix(name, ".crt") + ".crt" }

func certificateItems(items []corev1.KeyToPath) []corev1.KeyToPath {
	items = slices.Clone(items)
	for i := range items {
		items[i].Path = certificateFile(items[i].Path)
	}
	return items
}
