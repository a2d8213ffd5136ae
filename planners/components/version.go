package components

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pods"
)

const versionField = "spec.argoCDVersion"

// version warns if the pods may not be set up right for it.
func version(b *build.Builder) {
	wanted := pods.WantedImages(b.Inputs)
	image := wanted.Image
	tagged, _ := argocd.VersionOfImage(image)
	stated, validField := argocd.ParseVersion(b.Spec.ArgoCDVersion)
	switch {
	case b.Spec.ArgoCDVersion != "" && !validField:
		b.Reject(versionField, "%q is not a version such as %s", b.Spec.ArgoCDVersion, argocd.ExampleVersion)
	case validField && argocd.Supported(tagged) && tagged.CompareMinor(stated) != 0:
		b.Warn(versionField, "says %s, but the image is tagged %s; the pods are set up for %s", stated, tagged, stated.MinorName())
	}

	effective, _ := argocd.ParseVersion(wanted.Version)
	b.Status.Version = wanted.Version
	field := cmp.Or(build.IfSet(versionField, validField), "spec.version")
	assumed := argocd.Nearest(effective).Version.MinorName()
	switch {
	case !effective.Known():
		b.Warn(field, "the image %s does not tell its Argo CD version, so the pods are set up for %s: state the version in %s",
			image, assumed, versionField)
	case !argocd.Supported(effective):
		minors := argocd.Minors()
		b.Warn(field, "Argo CD %s is outside the supported versions, %s to %s, so the pods are set up for %s. "+
			"If the tag is a vendor's own number, state Argo CD's in %s",
			effective.MinorName(), minors[0].MinorName(), minors[len(minors)-1].MinorName(), assumed, versionField)
	}
	for i := range b.Component.Problems {
		b.Component.Problems[i].Check = string(checks.Version)
	}
	pods.WarnOfArgoTags(b)
	pods.RejectUnknownMinors(b)
}

// WantedImages gives the images of Argo CD that the spec and the operator's settings ask for.
func WantedImages(in Inputs) api.Images { return pods.WantedImages(&in) }

// VersionsIn gives the version of each process that can have its own.
func VersionsIn(images api.Images) (versions []argocd.Version) {
	for _, process := range []string{argocd.Controller, argocd.RepoServer, argocd.ApplicationSet, argocd.Notifications} {
		versions = append(versions, pods.VersionOf(images, process))
	}
	return versions
}

// ImagesIn gives the images of Argo CD that an instance's pods have, without the version.
// A process that does not run, or whose image an override sets, counts as having the wanted one. It gives nothing if none runs.
func ImagesIn(specs []*corev1.PodSpec, wanted api.Images, overrides ...api.Override) api.Images {
	has := map[string]string{}
	for _, pod := range specs {
		for _, c := range slices.Concat(pod.InitContainers, pod.Containers) {
			if !slices.ContainsFunc(overrides, func(o api.Override) bool { return strings.Contains(o.Patch, c.Image) }) {
				has[c.Name] = c.Image
			}
		}
	}
	image := cmp.Or(has[argocd.Controller], has[argocd.Server], has["copyutil"], has[argocd.RepoServer])
	if image == "" {
		return api.Images{}
	}
	own := func(process, wanted string) string {
		if has[process] == image {
			return ""
		}
		return cmp.Or(has[process], wanted)
	}
	return api.Images{
		Image: image, Repo: own(argocd.RepoServer, wanted.Repo),
		ApplicationSet: own(argocd.ApplicationSet, wanted.ApplicationSet), Notifications: own(argocd.Notifications, wanted.Notifications),
	}
}

// RunsArgoImage reports whether a pod runs one of the processes that every Argo CD has.
func RunsArgoImage(pod *corev1.PodSpec) bool {
	return ImagesIn([]*corev1.PodSpec{pod}, api.Images{}).Image != ""
}
