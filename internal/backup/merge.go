package backup

import (
	"maps"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
	objects "github.com/argolog/argolog/internal/object/merge"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
)

// merge gives live the saved spec, or the saved keys. Keys that only live has stay.
func merge(live, saved *object) *object {
	liveMeta, savedMeta := field[map[string]any](live, "metadata"), field[map[string]any](saved, "metadata")
	if !madeByOperator(live) { // whose labels and annotations describe the new instance
		overlay(liveMeta, savedMeta, "labels")
		overlay(liveMeta, savedMeta, "annotations")
	}
	for _, finalizer := range saved.GetFinalizers() {
		if !slices.Contains(live.GetFinalizers(), finalizer) {
			live.SetFinalizers(append(live.GetFinalizers(), finalizer))
		}
	}
	if len(saved.GetOwnerReferences()) > 0 && metav1.GetControllerOfNoCopy(live) == nil {
		live.SetOwnerReferences(append(live.GetOwnerReferences(), saved.GetOwnerReferences()...))
	}

	liveHosts := field[string](live, "data", argocd.KnownHostsKey)
	for key, value := range saved.Object {
		switch key {
		case "metadata":
		case "data", "binaryData":
			overlay(live.Object, saved.Object, key)
		case "status": // a project's holds its tokens. An Application's own history is newer than the saved one.
			lacksHistory := len(field[[]any](live, key, "history")) == 0 && len(field[[]any](saved, key, "history")) > 0
			if live.GetKind() == kinds.AppProject || lacksHistory {
				live.Object[key] = value
			}
		default:
			live.Object[key] = value
		}
	}
	switch {
	case is(live, kinds.ConfigMap, knownHosts) && liveHosts != "":
		restored := field[string](live, "data", argocd.KnownHostsKey)
		field[map[string]any](live, "data")[argocd.KnownHostsKey] = objects.WithLines(restored, strings.Split(liveHosts, "\n"))
	case is(live, kinds.Secret, argoSecret):
		// Without its record of the password, the operator keeps the restored hash, which may be of one that was set in the UI.
		removeAnnotations(live, kinds.PasswordAnnotation)
	}
	return live
}

// overlay copies the entries of the map under a key.
func overlay(live, saved map[string]any, key string) {
	from, _ := saved[key].(map[string]any)
	if to, ok := live[key].(map[string]any); ok {
		maps.Copy(to, from)
	} else if len(from) > 0 {
		live[key] = maps.Clone(from)
	}
}
