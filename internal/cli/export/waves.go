package export

import (
	"bytes"
	"regexp"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

const hiddenName = "(other)"

// word matches a whole name, path or image reference.
var word = regexp.MustCompile(`\w([\w./:@-]*\w)?`)

// strangers holds NAMESPACE/NAME of the other tenants' instances in the files so far. A status names the one that its wave waits for.
type strangers map[string]bool

func (s strangers) learn(event *record.Event, namespace string) {
	for _, ref := range []record.Ref{event.Ref, event.WaitsFor} {
		if ref.Kind == kinds.ArgoCD && ref.Name != "" && ref.Namespace != namespace {
			s[ref.Namespace+"/"+ref.Name] = true
		}
	}
}

// hide takes their names out of a status, wherever it has them.
func (s strangers) hide(status []byte) []byte {
	return word.ReplaceAllFunc(status, func(found []byte) []byte {
		if s[string(found)] {
			return []byte(hiddenName + "/" + hiddenName)
		}
		return found
	})
}

// hideInPlan does that for the statuses that a plan writes.
func (s strangers) hideInPlan(plan *record.Plan) {
	for _, action := range plan.Actions {
		if action.Ref.Kind != kinds.ArgoCD || action.Desired == nil {
			continue
		}
		manifest := action.Desired.Body.JSON()
		if hidden := s.hide(manifest); !bytes.Equal(hidden, manifest) {
			action.Desired.Body = record.NewBody(hidden)
		}
	}
}
