package pods

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// The default images. Those with a digest are Dex v2.45.0, Redis 8.2.3, HAProxy 3.0.8 and the export tool 0.13.0.
const (
	argoRepository        = "quay.io/argoproj/argocd"
	DefaultDexImage       = "ghcr.io/dexidp/dex@sha256:b8469881d3cb3a73001506f0d3aaefecb9c45d2311c1e0f405d8ac538316c59d"
	DefaultRedisImage     = "public.ecr.aws/docker/library/redis@sha256:08ad0b1d280850169a790dba1393ff7a90aef951fc19632cf4d3ce4f78e679ba"
	DefaultHAProxyImage   = "public.ecr.aws/docker/library/haproxy@sha256:e11f034e651603f10a365e5ad5a0321825e18eded9620e40c4f4d6ae58419bfe"
	DefaultExportImage    = "quay.io/argoprojlabs/argocd-operator-util@sha256:0745934cb55d95c266daa5423ece9c149bb67db99eb2b3d9215597903724c636"
	DefaultExporterImage  = "ghcr.io/oliver006/redis_exporter:v1.86.0"
	DefaultAgentImage     = "quay.io/argoprojlabs/argocd-agent:v0.8.1"
	DefaultUpdaterImage   = "quay.io/argoprojlabs/argocd-image-updater:v1.2.1"
	DefaultExtensionImage = "quay.io/argoprojlabs/argocd-extension-installer:v1.0.1"
)

// mirrored moves a default image to the operator's registry, if it has one.
func mirrored(s record.Settings, image string) string {
	if s.ImageRegistry == "" {
		return image
	}
	_, path, _ := strings.Cut(image, "/")
	return s.ImageRegistry + "/" + path
}

// Image gives a container's image. The operator's variable counts only if the spec says
// nothing. If the spec gives only the image or only the version, the rest is the default's.
func Image(b *build.Builder, ref api.ImageRef, variable, fallback string) string {
	warnOfTag(b, ref)
	return resolveImage(b.Settings, ref, variable, fallback)
}

func warnOfTag(b *build.Builder, ref api.ImageRef) {
	_, tag := argocd.SplitImage(ref.Image)
	if tag != "" && !argocd.IsDigest(ref.Version) {
		b.Warn("", "the image %q has a tag or digest, which does not choose what runs: put that in the version field beside it", ref.Image)
	}
}

func resolveImage(s record.Settings, ref api.ImageRef, variable, fallback string) string {
	fallback = mirrored(s, fallback)
	if ref == (api.ImageRef{}) {
		return cmp.Or(s.Env[variable], fallback)
	}
	repository, version := argocd.SplitImage(fallback)
	repository, version = cmp.Or(ref.Image, repository), cmp.Or(ref.Version, version)
	if !argocd.IsDigest(version) { // a digest may follow a tag, but a second tag may not
		repository, _ = argocd.SplitImage(repository)
	}
	return argocd.JoinImage(repository, version)
}

func pullPolicy(b *build.Builder) corev1.PullPolicy {
	policy := corev1.PullPolicy(b.Settings.Env[build.PullPolicyVariable])
	if policy != corev1.PullAlways && policy != corev1.PullNever {
		policy = corev1.PullIfNotPresent
	}
	return cmp.Or(b.Spec.ImagePullPolicy, policy)
}
