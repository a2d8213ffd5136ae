package components

import (
	"cmp"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pods"
)

const versionField = "spec.argoCDVersion"

// version gives the status the version of Argo CD, and warns if the pods may not be set up right for it.
func version(b *build.Builder) {
	image := pods.ArgoImage(b, api.ImageRef{})
	tagged, _ := argocd.VersionOfImage(image)
	stated, validField := argocd.ParseVersion(b.Spec.ArgoCDVersion)
	switch {
	case b.Spec.ArgoCDVersion != "" && !validField:
		b.Reject(versionField, "%q is not a version such as %s", b.Spec.ArgoCDVersion, argocd.DefaultVersion)
	case validField && argocd.Supported(tagged) && tagged.CompareMinor(stated) != 0:
		b.Warn(versionField, "says %s, but the image is tagged %s; the pods are set up for %s", stated, tagged, stated.MinorName())
	}

	effective := pods.InstanceVersion(b)
	b.Status.Version = effective.String()
	field := cmp.Or(build.IfSet(versionField, validField), "spec.version")
	assumed := pods.Release(b, argocd.Controller).Version.MinorName()
	switch {
	case !effective.Known():
		b.Warn(field, "the image %s does not tell its Argo CD version, so the pods are set up for %s: state the version in %s", image, assumed, versionField)
	case !argocd.Supported(effective):
		minors := argocd.Minors()
		b.Warn(field, "Argo CD %s is outside the supported versions, %s to %s, so the pods are set up for %s. If the tag is a vendor's own number, state Argo CD's in %s",
			effective.MinorName(), minors[0].MinorName(), minors[len(minors)-1].MinorName(), assumed, versionField)
	}
	for i := range b.Component.Problems {
		b.Component.Problems[i].Check = string(checks.Version)
	}
}
