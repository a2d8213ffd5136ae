package backup

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/store/record"
)

// Restore has the controller's pod import a backup first. The claim and the Secret are looked for in the instance's namespace.
func Restore(b *build.Builder, pod *corev1.PodSpec) {
	from := b.Spec.Import
	if from == nil {
		return
	}
	ref := record.Ref{Kind: kinds.ArgoCDExport, Namespace: cmp.Or(from.Namespace, b.Namespace), Name: from.Name}
	switch export, err := build.Read[api.ArgoCDExport](b, ref); {
	case !b.Known(err):
	case export == nil:
		b.Warn("spec.import", "has no effect, because %q does not exist", ref)
	case newArchive(export).fault() != "":
		b.Reject("spec.import", "in %s, %s", ref, newArchive(export).fault())
	default:
		tool := backupTool(b, newArchive(export), "import", b.Spec.Controller.Resources)
		tool.Env = append(tool.Env, pods.ProxyEnv(b)...)
		pod.InitContainers = append(pod.InitContainers, tool)
		pods.AddVolumes(pod, newArchive(export).volumes()...)
	}
}
