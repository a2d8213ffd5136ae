package review

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/config"
)

// alreadyApplied reports whether the cluster has the mistake already. Then there is no good value to keep.
func (r *review) alreadyApplied(finding checks.Finding) bool {
	object := r.wanted[finding.Object].Object
	if wanted, ok := finding.Object.(*corev1.ConfigMap); ok {
		live, _ := r.live(object).(*corev1.ConfigMap)
		value, set := cmp.Or(live, &corev1.ConfigMap{}).Data[finding.Key]
		return set && value == wanted.Data[finding.Key]
	}
	if finding.Key != "command" && finding.Key != "env" {
		return false // the API server would not have taken it
	}
	was, is := r.processOf(r.live(object)), r.processOf(finding.Object)
	if was == nil || is == nil || was.Version.CompareMinor(is.Version) != 0 {
		return false
	}
	if finding.Key == "env" {
		return is.Variable(finding.Item) != nil && reflect.DeepEqual(was.Variable(finding.Item), is.Variable(finding.Item))
	}
	return slices.Contains(was.Args, finding.Item)
}

func (r *review) processOf(workload metav1.Object) *effective.Process {
	if _, seen := r.processes[workload]; !seen {
		for _, w := range effective.Read([]metav1.Object{workload}, argocd.Version{}).Workloads {
			r.processes[workload] = w.Process
		}
	}
	return r.processes[workload]
}

// keepOut leaves a key of a ConfigMap as it is in the cluster. For any other object, it does so with the whole component.
func (r *review) keepOut(finding checks.Finding) {
	object := r.wanted[finding.Object]
	wanted, isConfigMap := finding.Object.(*corev1.ConfigMap)
	if !isConfigMap {
		object.owner.Component.Frozen = true
		return
	}
	keys := []string{finding.Key}
	isSSO := wanted.Name == argocd.SettingsConfigMap && (finding.Key == config.DexKey || finding.Key == config.OIDCKey)
	if isSSO { // going halfway from one provider to the other would lock everyone out
		keys = []string{config.DexKey, config.OIDCKey}
	}
	for _, key := range keys {
		if _, set := wanted.Data[key]; set || isSSO {
			delete(wanted.Data, key)
			object.Keep = append(object.Keep, key)
		}
	}
	for _, other := range r.done {
		switch {
		case isSSO:
			keepSSO(other)
		case wanted.Name == argocd.ParamsConfigMap:
			pauseTrigger(other, "cmd-params")
		case strings.HasPrefix(finding.Key, "timeout."):
			pauseTrigger(other, "settings")
		}
	}
}

// keepSSO leaves Dex, and the client secrets in argocd-secret, as the last good configuration needs them.
func keepSSO(b *build.Builder) {
	if b.Component.Name == "dex" {
		b.Component.Frozen = true
	}
	for i := range b.Component.Objects {
		object := &b.Component.Objects[i]
		if object.Kind == kinds.Secret && object.Manifest.GetName() == argocd.SettingsSecret {
			object.Keep = append(object.Keep, "oidc.*")
		}
	}
}

// pauseTrigger keeps pods from restarting for a change to a ConfigMap that is not made.
func pauseTrigger(b *build.Builder, name string) {
	for _, object := range b.Component.Objects {
		for i := range object.Triggers {
			if object.Triggers[i].Name == name {
				object.Triggers[i].Unknown = true
			}
		}
	}
}
