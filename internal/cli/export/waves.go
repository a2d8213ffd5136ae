package export

import (
	"regexp"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// stoppedAt matches the part of a Held condition that names the instance which stopped the upgrade waves.
var stoppedAt = regexp.MustCompile(`(the upgrade waves stopped at )[^/ ]+/[^, ]+`)

// hideStalledInstance takes the name of another tenant's instance out of what an entry says about the upgrade waves.
func hideStalledInstance(entry record.Entry, namespace string) {
	hidden := record.Ref{Kind: kinds.ArgoCD, Namespace: "(other)", Name: "(other)"}
	hide := func(document []byte) []byte {
		return stoppedAt.ReplaceAll(document, []byte("${1}"+hidden.Namespace+"/"+hidden.Name))
	}
	switch event := entry.Event; {
	case event == nil:
		for _, action := range entry.Plan.Actions {
			if action.Ref.Kind == kinds.ArgoCD && action.Desired != nil && stoppedAt.Match(action.Desired.Body.JSON()) {
				action.Desired.Body = record.NewBody(hide(action.Desired.Body.JSON()))
			}
		}
	case event.WaitsFor.Name != "" && event.WaitsFor.Namespace != namespace:
		event.WaitsFor = hidden
	case event.Ref.Kind == kinds.ArgoCD && event.Object != nil && stoppedAt.Match(event.Object.Status):
		event.Object.Status = hide(event.Object.Status)
	}
}
