package pods

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// InstanceVersion gives the version of Argo CD that the instance asks for: the one that
// spec.argoCDVersion states, or else the one of its image. It is unknown if neither tells.
func InstanceVersion(b *build.Builder) argocd.Version {
	if stated, ok := argocd.ParseVersion(b.Spec.ArgoCDVersion); ok {
		return stated
	}
	version, _ := argocd.VersionOfImage(argoImage(b, api.ImageRef{}))
	return version
}

// VersionOf gives the version of one process. That is the instance's, unless the
// process has an image of its own whose tag is a supported version.
func VersionOf(b *build.Builder, process string) argocd.Version {
	if own := ownImage(b, process); own.Version != "" {
		if version, _ := argocd.VersionOfImage(argoImage(b, own)); argocd.Supported(version) {
			return version
		}
	}
	return InstanceVersion(b)
}

func ownImage(b *build.Builder, process string) api.ImageRef {
	switch {
	case process == argocd.RepoServer:
		return b.Spec.Repo.ImageRef
	case process == argocd.Notifications:
		return b.Spec.Notifications.ImageRef
	case process == argocd.ApplicationSet && b.Spec.ApplicationSet != nil:
		return b.Spec.ApplicationSet.ImageRef
	}
	return api.ImageRef{}
}

// Release gives the facts that a process is set up by. An unknown version gets those of the default one.
func Release(b *build.Builder, process string) *argocd.Release {
	version := VersionOf(b, process)
	if !version.Known() {
		version, _ = argocd.ParseVersion(argocd.DefaultVersion)
	}
	return argocd.Nearest(version)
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
