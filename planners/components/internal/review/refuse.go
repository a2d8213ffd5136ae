package review

import (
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
func (r *review) alreadyApplied(place checks.Place) bool {
	_, object := r.find(place)
	if wanted, ok := object.Manifest.(*corev1.ConfigMap); ok {
		live := r.liveConfigMap(wanted.Name)
		if live == nil {
			return false
		}
		value, set := live.Data[place.Key]
		return set && value == wanted.Data[place.Key]
	}
	if place.Part != "command" && place.Part != "env" {
		return false // the API server would not have taken it
	}
	was, is := r.processesOf(object)
	if was == nil || is == nil || was.Version.CompareMinor(is.Version) != 0 {
		return false
	}
	if place.Part == "env" {
		return is.Variable(place.Text) != nil && reflect.DeepEqual(was.Variable(place.Text), is.Variable(place.Text))
	}
	return slices.Contains(was.Args, place.Text)
}

// processes are what a workload runs, and what it is to run.
type processes struct{ live, wanted *effective.Process }

func (r *review) processesOf(workload *build.Object) (live, wanted *effective.Process) {
	known, seen := r.processes[workload]
	if !seen {
		object, _, _ := build.Get[kinds.Object](r.Builder, r.Ref(workload.Kind, workload.Manifest.GetName()))
		known = processes{processOf(object), processOf(workload.Manifest)}
		r.processes[workload] = known
	}
	return known.live, known.wanted
}

func processOf(object metav1.Object) *effective.Process {
	for _, w := range effective.Read([]metav1.Object{object}, argocd.Version{}).Workloads {
		return w.Process
	}
	return nil
}

// keepOut leaves a key of a ConfigMap as it is in the cluster. For any other object, it does so with the whole component.
func (r *review) keepOut(place checks.Place) {
	owner, object := r.find(place)
	if place.ConfigMap == "" {
		owner.Component.Frozen = true
		return
	}
	keys := []string{place.Key}
	isSSO := place.ConfigMap == argocd.SettingsConfigMap && (place.Key == config.DexKey || place.Key == config.OIDCKey)
	if isSSO { // going halfway from one provider to the other would lock everyone out
		keys = []string{config.DexKey, config.OIDCKey}
	}
	wanted, _ := object.Manifest.(*corev1.ConfigMap)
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
		case place.ConfigMap == argocd.ParamsConfigMap:
			pauseTrigger(other, "cmd-params")
		case strings.HasPrefix(place.Key, "timeout."):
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
		if object.Kind == kinds.Secret && object.Manifest.GetName() == build.ArgoSecretName {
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
