package backup

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// copyRecord is a ConfigMap with no owner. It has the UID of the namespace's ArgoCD under copyKey, for as long as that is a copy.
const copyRecord, copyKey = "argolog-copy", "uid"

// RememberCopy keeps the next ArgoCD from syncing the Applications of a copy that was deleted, and never promoted.
func RememberCopy(b *build.Builder) {
	if !b.Active() {
		return
	}
	meta, uid := b.DataMeta(copyRecord), string(b.ArgoCD.UID)
	if b.Copy {
		meta.OwnerReferences = nil
		b.Add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{copyKey: uid}},
			record.Rules{Mode: record.Keys, Adopt: true, Orphan: true})
		return
	}
	if !slices.Contains(b.KnownNames(kinds.ConfigMap, b.Namespace), copyRecord) {
		return
	}
	switch live := build.Live[*corev1.ConfigMap](b, b.Ref(kinds.ConfigMap, copyRecord)); {
	case live == nil || len(live.OwnerReferences) > 0:
	case live.Data[copyKey] == uid: // it was promoted. Once the record has an owner, the next plan prunes it.
		b.Add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: meta}, record.Rules{Mode: record.Keys, Adopt: true})
	default:
		b.Status.Restore = &api.RestoreStatus{Phase: completed, Standby: true}
		b.Reject("", "the namespace holds a copy from a backup that was never promoted, so the controllers do not start; "+
			"delete ConfigMap %s to start them", copyRecord)
	}
}
