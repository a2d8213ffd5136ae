package pods

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// WantedImages gives the images of Argo CD that a spec asks for. A component's own fields win over the instance's.
func WantedImages(in *build.Inputs) api.Images {
	spec, s := &in.ArgoCD.Spec, in.Settings
	resolve := func(process string) string {
		own := ownImage(spec, process)
		ref := api.ImageRef{Image: cmp.Or(own.Image, spec.Image), Version: cmp.Or(own.Version, spec.Version)}
		if ref.Image == "" && ref.Version != "" { // a version alone keeps the repository of the operator's variable
			ref.Image, _ = argocd.SplitImage(s.Env[build.ArgoImageVariable])
		}
		if minor, floats := argocd.ParseFloating(ref.Version); floats {
			newest := newestPatch(in, process, minor)
			if !newest.Known() && len(in.Running) > 0 { // the field is rejected, and changes nothing
				return imageOf(in.Running[0], process)
			}
			ref.Version = cmp.Or(newest.String(), ref.Version)
		}
		return resolveImage(s, ref, build.ArgoImageVariable, argoRepository+":"+newestPatch(in, process, argocd.DefaultMinor()).String())
	}
	images := api.Images{Image: resolve(argocd.Controller)}
	version, stated := argocd.ParseVersion(spec.ArgoCDVersion)
	if !stated {
		version, _ = argocd.VersionOfImage(images.Image)
	}
	images.Version = version.String()
	own := func(process string) string {
		image := resolve(process)
		return build.IfSet(image, image != images.Image)
	}
	images.Repo, images.ApplicationSet, images.Notifications = own(argocd.RepoServer), own(argocd.ApplicationSet), own(argocd.Notifications)
	return images
}

// newestPatch gives the catalogue's newest release of a minor version, unless the process runs a newer one.
func newestPatch(in *build.Inputs, process string, minor argocd.Version) argocd.Version {
	var running []argocd.Version
	for _, images := range in.Running {
		version, _ := argocd.VersionOfImage(imageOf(images, process))
		running = append(running, version)
	}
	return cmp.Or(in.Catalogue, catalogue.BuiltIn()).Newest(minor, running...)
}

// RejectUnknownMinors rejects each version such as 3.9.x that stands for no known release.
func RejectUnknownMinors(b *build.Builder) {
	check := func(field, process, version string) {
		if minor, floats := argocd.ParseFloating(version); floats && !newestPatch(b.Inputs, process, minor).Known() {
			b.Reject(field, "the operator's catalogue has no release of Argo CD %s: give a whole version, or a newer catalogue", minor.MinorName())
		}
	}
	check("spec.version", argocd.Controller, b.Spec.Version)
	check("spec.repo.version", argocd.RepoServer, ownImage(b.Spec, argocd.RepoServer).Version)
	check("spec.applicationSet.version", argocd.ApplicationSet, ownImage(b.Spec, argocd.ApplicationSet).Version)
	check("spec.notifications.version", argocd.Notifications, ownImage(b.Spec, argocd.Notifications).Version)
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
func ArgoImage(b *build.Builder, process string) string { return imageOf(b.Images, process) }

func imageOf(images api.Images, process string) string {
	switch process {
	case argocd.RepoServer:
		return cmp.Or(images.Repo, images.Image)
	case argocd.ApplicationSet:
		return cmp.Or(images.ApplicationSet, images.Image)
	case argocd.Notifications:
		return cmp.Or(images.Notifications, images.Image)
	}
	return images.Image
}

// VersionOf gives the version of one process. That is the instance's, unless the process has an image
// with a tag of its own that is a supported version. It is unknown if neither the image nor spec.argoCDVersion tells.
func VersionOf(images api.Images, process string) argocd.Version {
	image := imageOf(images, process)
	_, tag := argocd.SplitImage(image)
	if _, instanceTag := argocd.SplitImage(images.Image); tag != instanceTag {
		if version, _ := argocd.VersionOfImage(image); argocd.Supported(version) {
			return version
		}
	}
	version, _ := argocd.ParseVersion(images.Version)
	return version
}

// Release gives the facts that a process is set up by.
func Release(b *build.Builder, process string) *argocd.Release {
	return argocd.Nearest(VersionOf(b.Images, process))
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
