package engine

import (
	"github.com/argolog/argolog/engine/deletion"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// warnOfDeletion says what goes with an instance, before its finalizer comes off.
// It logs that too, because a namespace that is being deleted takes no Events.
func (e *Engine) warnOfDeletion(plan *record.Plan) {
	if e.cluster.Act == nil {
		return
	}
	impact := deletion.Of(e.folded.Load(), record.Ref{Kind: kinds.ArgoCD, Namespace: plan.Namespace, Name: plan.Instance})
	if impact == nil {
		return
	}
	warn := func(reason, message string) {
		e.options.Logger.Warn().Str("namespace", plan.Namespace).Str("instance", plan.Instance).Str("event", reason).Msg(message)
		e.cluster.Announce(Notice{Instance: impact.Instance, UID: impact.UID, Reason: reason, Warning: true, Message: message})
	}
	warn("Deleting", impact.Lost())
	if e.cluster.FindFinalized == nil {
		return
	}
	if message := impact.Stranded(e.cluster.FindFinalized); message != "" {
		warn("FinalizersLeft", message)
	}
}
