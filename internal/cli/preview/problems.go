package preview

import (
	"cmp"
	"slices"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/store/record"
)

// explain gives an instance's problems as they are shown: masked, and with their checks, remedies and places in the manifests.
func (b *Baseline) explain(instance *Instance, objects []manifest.Object, masker *mask.Masker) (problems []Problem) {
	supplied := map[record.Ref]manifest.Object{}
	for _, object := range objects {
		if object.Ref.Namespace == instance.Namespace {
			supplied[object.Ref] = object
		}
	}
	ref := func(kind, name string) record.Ref {
		return record.Ref{Kind: kind, Namespace: instance.Namespace, Name: name}
	}
	var silenced []checks.ID
	if cr := b.cluster.Get(ref(kinds.ArgoCD, instance.Name)); cr != nil {
		silenced = checks.Silenced(cr.GetAnnotations())
	}
	// With no cluster, these Secrets have only the keys that argolog writes. Whether a user has added more is unknown.
	for id, secret := range map[checks.ID]string{
		checks.SettingsSecretKey: argocd.SettingsSecret, checks.NotificationsKey: argocd.NotificationsSecret,
	} {
		if b.offline && supplied[ref(kinds.Secret, secret)].Source == "" {
			silenced = append(silenced, id)
		}
	}
	for _, problem := range instance.Problems {
		id := checks.Of(problem.Problem)
		if problem.Severity == record.Warning && slices.Contains(silenced, id) {
			continue
		}
		check, _ := checks.Describe(id)
		problem.Check, problem.Remedy, problem.Message = string(id), check.Remedy, masker.Text(problem.Message)
		position := supplied[cmp.Or(problem.Resource, ref(kinds.ArgoCD, instance.Name))].Locate(problem.Field, problem.Line)
		problem.File, problem.FileLine = position.File, position.Line
		problems = append(problems, problem)
	}
	return problems
}

func (p Problem) describe() string {
	label := string(p.Severity)
	if p.Severity == record.Blocked && p.Component != "" {
		label = p.Component + " is blocked"
	}
	text := label + ": " + p.String()
	if p.File != "" {
		text += " (" + manifest.Position{File: p.File, Line: p.FileLine}.String() + ")"
	}
	return text
}
