package pods

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// WantedImages gives the images of Argo CD that a spec asks for. A component's own fields win over the instance's.
func WantedImages(spec *api.ArgoCDSpec, s record.Settings) api.Images {
	resolve := func(own api.ImageRef) string {
		ref := api.ImageRef{Image: cmp.Or(own.Image, spec.Image), Version: cmp.Or(own.Version, spec.Version)}
		if ref.Image == "" && ref.Version != "" { // a version alone keeps the repository of the operator's variable
			ref.Image, _ = SplitImage(s.Env[build.ArgoImageVariable])
		}
		return resolveImage(s, ref, build.ArgoImageVariable, defaultArgoImage)
	}
	images := api.Images{Image: resolve(api.ImageRef{})}
	version, stated := argocd.ParseVersion(spec.ArgoCDVersion)
	if !stated {
		version, _ = argocd.VersionOfImage(images.Image)
	}
	images.Version = version.String()
	own := func(process string) string {
		image := resolve(ownImage(spec, process))
		return build.IfSet(image, image != images.Image)
	}
	images.Repo, images.ApplicationSet, images.Notifications = own(argocd.RepoServer), own(argocd.ApplicationSet), own(argocd.Notifications)
	return images
}

// ownImage gives the fields with which a process that runs can have an image of its own.
func ownImage(spec *api.ArgoCDSpec, process string) api.ImageRef {
	switch {
	case process == argocd.RepoServer && build.OnByDefault(spec.Repo.Enabled) && spec.Repo.Remote == "":
		return spec.Repo.ImageRef
	case process == argocd.ApplicationSet && spec.ApplicationSet != nil && build.OnByDefault(spec.ApplicationSet.Enabled):
		return spec.ApplicationSet.ImageRef
	case process == argocd.Notifications && spec.Notifications.Enabled:
		return spec.Notifications.ImageRef
	}
	return api.ImageRef{}
}

// WarnOfArgoTags warns of the fields for Argo CD's image that have a tag in the wrong place.
func WarnOfArgoTags(b *build.Builder) {
	warnOfTag(b, api.ImageRef{Image: b.Spec.Image, Version: b.Spec.Version})
	for _, process := range []string{argocd.RepoServer, argocd.ApplicationSet, argocd.Notifications} {
		own := ownImage(b.Spec, process)
		warnOfTag(b, api.ImageRef{Image: own.Image, Version: cmp.Or(own.Version, b.Spec.Version)})
	}
}

// ArgoImage gives the image of one of Argo CD's processes.
func ArgoImage(b *build.Builder, process string) string {
	switch images := &b.Images; process {
	case argocd.RepoServer:
		return cmp.Or(images.Repo, images.Image)
	case argocd.ApplicationSet:
		return cmp.Or(images.ApplicationSet, images.Image)
	case argocd.Notifications:
		return cmp.Or(images.Notifications, images.Image)
	}
	return b.Images.Image
}

// VersionOf gives the version of one process. That is the instance's, unless the process has an image
// with a tag of its own that is a supported version. It is unknown if neither the image nor spec.argoCDVersion tells.
func VersionOf(b *build.Builder, process string) argocd.Version {
	image := ArgoImage(b, process)
	_, tag := SplitImage(image)
	if _, instanceTag := SplitImage(b.Images.Image); tag != instanceTag {
		if version, _ := argocd.VersionOfImage(image); argocd.Supported(version) {
			return version
		}
	}
	version, _ := argocd.ParseVersion(b.Images.Version)
	return version
}

// Release gives the facts that a process is set up by.
func Release(b *build.Builder, process string) *argocd.Release {
	return argocd.Nearest(VersionOf(b, process))
}

// Process gives what a process reads and needs in its version.
func Process(b *build.Builder, process string) *argocd.Process {
	return Release(b, process).Processes[process]
}

// Invocation tells which settings a process ends up with, given its arguments, the user's variables and spec.cmdParams.
func Invocation(b *build.Builder, process string, args []string, env []corev1.EnvVar) argocd.Invocation {
	return argocd.Invocation{Process: Process(b, process), Args: args, Env: env, Params: b.Spec.CmdParams}
}

// ServerSwitch reports whether a boolean flag of the server ends up on, however the spec sets it.
func ServerSwitch(b *build.Builder, flag string) bool {
	args := b.Spec.Server.ExtraCommandArgs
	if b.Spec.Server.Insecure {
		args = slices.Concat([]string{"--insecure"}, args)
	}
	return Invocation(b, argocd.Server, args, b.Spec.Server.Env).Enabled(flag)
}
