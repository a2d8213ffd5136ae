package pods

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// The default images. Those with a digest are Argo CD v3.4.2, Dex v2.45.0, Redis 8.2.3, HAProxy 3.0.8 and the export tool 0.13.0.
const (
	defaultArgoImage      = "quay.io/argoproj/argocd@sha256:c612d570cb6d6ff29afb72932c1bfe98a1ecc234df50f8ea4873fb7066e760fc"
	DefaultDexImage       = "ghcr.io/dexidp/dex@sha256:b8469881d3cb3a73001506f0d3aaefecb9c45d2311c1e0f405d8ac538316c59d"
	DefaultRedisImage     = "public.ecr.aws/docker/library/redis@sha256:08ad0b1d280850169a790dba1393ff7a90aef951fc19632cf4d3ce4f78e679ba"
	DefaultHAProxyImage   = "public.ecr.aws/docker/library/haproxy@sha256:e11f034e651603f10a365e5ad5a0321825e18eded9620e40c4f4d6ae58419bfe"
	DefaultExportImage    = "quay.io/argoprojlabs/argocd-operator-util@sha256:0745934cb55d95c266daa5423ece9c149bb67db99eb2b3d9215597903724c636"
	DefaultAgentImage     = "quay.io/argoprojlabs/argocd-agent:v0.8.1"
	DefaultUpdaterImage   = "quay.io/argoprojlabs/argocd-image-updater:v1.2.1"
	DefaultExtensionImage = "quay.io/argoprojlabs/argocd-extension-installer:v0.0.8"
)

// Mirrored moves a default image to the operator's registry, if it has one.
func Mirrored(b *build.Builder, image string) string {
	if b.Settings.ImageRegistry == "" {
		return image
	}
	_, path, _ := strings.Cut(image, "/")
	return b.Settings.ImageRegistry + "/" + path
}

// Image takes the operator's variable only if the spec says nothing. Otherwise a missing half is the default's.
func Image(b *build.Builder, ref api.ImageRef, variable, fallback string) string {
	if fallback = Mirrored(b, fallback); ref == (api.ImageRef{}) {
		return cmp.Or(b.Settings.Env[variable], fallback)
	}
	if _, tag := SplitImage(ref.Image); tag != "" && !strings.Contains(ref.Version, ":") {
		b.Warn("", "the image %q has a tag or digest, which does not choose what runs: put that in the version field beside it", ref.Image)
	}
	repository, version := SplitImage(fallback)
	repository, version = cmp.Or(ref.Image, repository), cmp.Or(ref.Version, version)
	if strings.Contains(version, ":") {
		return repository + "@" + version
	}
	return repository + ":" + version
}

// ArgoImage is Argo CD's own. Here a version alone keeps the repository of the operator's variable.
func ArgoImage(b *build.Builder, own api.ImageRef) string {
	ref := api.ImageRef{Image: cmp.Or(own.Image, b.Spec.Image), Version: cmp.Or(own.Version, b.Spec.Version)}
	if ref.Image == "" && ref.Version != "" {
		ref.Image, _ = SplitImage(b.Settings.Env[build.ArgoImageVariable])
	}
	return Image(b, ref, build.ArgoImageVariable, defaultArgoImage)
}

// SplitImage gives the digest as the version, or else the tag.
func SplitImage(image string) (repository, version string) {
	repository, version, _ = strings.Cut(image, "@")
	if colon := strings.LastIndex(repository, ":"); colon > strings.LastIndex(repository, "/") {
		return repository[:colon], cmp.Or(version, repository[colon+1:])
	}
	return repository, version
}

func pullPolicy(b *build.Builder) corev1.PullPolicy {
	policy := corev1.PullPolicy(b.Settings.Env[build.PullPolicyVariable])
	if policy != corev1.PullAlways && policy != corev1.PullNever {
		policy = corev1.PullIfNotPresent
	}
	return cmp.Or(b.Spec.ImagePullPolicy, policy)
}
