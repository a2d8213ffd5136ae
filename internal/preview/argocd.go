package preview

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/access"
	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/words"
	"github.com/argolog/argolog/store/record"
)

// compareArgoCD adds what changes within Argo CD: who may do what, and the version.
func (b *Baseline) compareArgoCD(instance *Instance) {
	before, after := map[record.Ref][]byte{}, map[record.Ref][]byte{}
	for _, ref := range b.cluster.State().Refs(instance.Namespace) {
		if object := b.cluster.State().Object(ref); object != nil && holdsSettings(ref) {
			after[ref] = object.Body.JSON()
			before[ref] = after[ref]
		}
	}
	for _, a := range instance.Actions {
		if a.Ref.Namespace == instance.Namespace && holdsSettings(a.Ref) && !a.Unverified {
			before[a.Ref], after[a.Ref] = a.before, a.after
		}
	}
	for ref, old := range b.replaced {
		if ref.Namespace != instance.Namespace || !holdsSettings(ref) {
			continue
		}
		before[ref] = nil
		if old != nil {
			before[ref] = old.Body.JSON()
		}
	}
	if maps.EqualFunc(before, after, bytes.Equal) {
		return
	}
	was, is := readState(before), readState(after)
	for _, change := range access.Compare(was, is) {
		instance.Rights = append(instance.Rights, Right{
			Granted: change.Granted, Subject: change.Subject, Namespace: instance.Namespace, ArgoCD: true, Rules: change.Clauses,
		})
	}
	instance.compareVersions(was.Instance, is.Instance)
}

func holdsSettings(ref record.Ref) bool {
	switch ref.Kind {
	case kinds.ConfigMap:
		return ref.Name == argocd.SettingsConfigMap || ref.Name == argocd.ParamsConfigMap || ref.Name == argocd.RBACConfigMap
	case kinds.Secret:
		return strings.HasSuffix(ref.Name, "-local-user")
	}
	return ref.Kind == kinds.ArgoCD || kinds.Get(ref.Kind).Workload()
}

func readState(documents map[record.Ref][]byte) access.State {
	var objects []metav1.Object
	var stated argocd.Version
	tokens := map[string]time.Duration{}
	for _, ref := range slices.SortedFunc(maps.Keys(documents), record.Ref.Compare) {
		switch document := documents[ref]; {
		case document == nil:
		case ref.Kind == kinds.ArgoCD:
			cr := decode[struct {
				Spec struct{ ArgoCDVersion string }
			}](document)
			stated, _ = argocd.ParseVersion(cr.Spec.ArgoCDVersion)
		case ref.Kind == kinds.Secret:
			data := decode[corev1.Secret](document).Data
			tokens[string(data["user"])], _ = time.ParseDuration(string(data["tokenLifetime"])) // zero is for ever
		default:
			if object, err := kinds.Get(ref.Kind).Decode(document); err == nil {
				objects = append(objects, object)
			}
		}
	}
	return access.State{Instance: effective.Read(objects, stated), Tokens: tokens}
}

func (in *Instance) compareVersions(before, after *effective.Instance) {
	from, _ := before.Release()
	to, _ := after.Release()
	runs := len(before.Workloads) > 0 && len(after.Workloads) > 0
	samePatch := from.Patch == to.Patch || from.Patch < 0 || to.Patch < 0
	if !runs || !from.Known() || !to.Known() || (from.CompareMinor(to) == 0 && samePatch) {
		return
	}
	move := argocd.NewMove(from, to)
	in.Version = &move
	step := describeStep(move)
	if step == "" {
		return
	}
	message := fmt.Sprintf("going from Argo CD %s to %s %s", from, to, step)
	if len(move.Notes) > 0 {
		message += "; read " + words.And(move.Notes)
	}
	in.Problems = append(in.Problems, Problem{Problem: record.Problem{
		Severity: record.Warning, Field: "spec.version", Message: message, Check: string(checks.VersionStep),
	}})
}

// describeStep says what is unusual about a change of version, or nothing.
func describeStep(move argocd.Move) string {
	var clauses []string
	if move.Downgrade {
		clauses = append(clauses, "is a downgrade")
	}
	if len(move.Skipped) > 0 {
		clauses = append(clauses, "skips "+words.And(move.Skipped))
	}
	return strings.Join(clauses, " and ")
}
