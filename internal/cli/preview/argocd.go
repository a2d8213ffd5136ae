package preview

import (
	"bytes"
	"fmt"
	"maps"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/history/rights"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// compareArgoCD adds what changes within Argo CD: who may do what, and the version.
func (b *Baseline) compareArgoCD(instance *Instance) {
	before, after := map[record.Ref][]byte{}, map[record.Ref][]byte{}
	for _, ref := range b.cluster.State().Refs(instance.Namespace) {
		if object := b.cluster.State().Object(ref); object != nil && rights.HoldsSettings(ref) {
			after[ref] = object.Body.JSON()
			before[ref] = after[ref]
		}
	}
	for _, a := range instance.Actions {
		if a.Ref.Namespace == instance.Namespace && rights.HoldsSettings(a.Ref) && !a.Unverified {
			before[a.Ref], after[a.Ref] = a.before, a.after
		}
	}
	for ref, old := range b.replaced {
		if ref.Namespace != instance.Namespace || !rights.HoldsSettings(ref) {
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
	was, is := rights.ReadArgoCD(before), rights.ReadArgoCD(after)
	instance.Rights = append(instance.Rights, rights.InArgoCD(instance.Namespace, was, is)...)
	instance.compareVersions(was.Instance, is.Instance)
}

// assessVersion adds what the catalogue says of the instance's version.
func (b *Baseline) assessVersion(in *Instance) {
	state := b.cluster.State()
	versions := state.WantedVersions(in.Namespace)
	cr := state.ArgoCD(record.Ref{Kind: kinds.ArgoCD, Namespace: in.Namespace, Name: in.Name})
	if cr == nil || len(versions) == 0 {
		return
	}
	if minor, floats := argocd.ParseFloating(cr.Spec.Version); floats && minor.CompareMinor(versions[0]) == 0 && versions[0].Patch >= 0 {
		in.Resolved = versions[0]
	}
	in.Risk = state.Catalogue().Assess(versions...)
	if in.Risk != nil && in.Risk.Grave() {
		in.Problems = append(in.Problems, Problem{Problem: record.Problem{
			Severity: record.Warning, Field: "spec.version", Message: in.Risk.String(), Check: string(checks.Advisory),
		}})
	}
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
