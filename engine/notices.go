package engine

import (
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// Notice is something that an instance's users should find in its Events.
type Notice struct {
	Instance record.Ref
	UID      string
	// Reason is Rollout, Deleted, DriftRepaired, Failed, CheckFailed, Deleting or FinalizersLeft.
	Reason  string
	Warning bool
	Message string
}

func (e *Engine) noteEvent(event *record.Event) {
	e.metrics.Folded.WithLabelValues(string(event.Type)).Inc()
	aboutKind := event.Ref.Kind != "" && event.Ref.Name == ""
	switch {
	case aboutKind && event.Type == record.Unknown:
		e.metrics.Unknown.WithLabelValues(event.Ref.Kind).Set(1)
		e.options.Logger.Warn().Str("kind", event.Ref.Kind).Str("error", event.Error).Msg("cannot list a kind; what needs it waits")
	case aboutKind:
		e.metrics.Unknown.WithLabelValues(event.Ref.Kind).Set(0)
	case event.Type == record.Stalled && event.WaitsFor.Name != "":
		e.options.Logger.Warn().Str("namespace", event.Ref.Namespace).Stringer("waitsFor", event.WaitsFor).Msg("an upgrade wave is stalled")
	case event.Type == record.Slowed && event.Error != "":
		e.options.Logger.Warn().Str("namespace", event.Ref.Namespace).Msg("slowing an instance, because " + event.Error)
	case event.Type == record.Released:
		e.options.Logger.Info().Str("namespace", event.Ref.Namespace).Str("instance", event.Ref.Name).Msg("released an upgrade")
	}
}

func (e *Engine) about(level zerolog.Level, plan *record.Plan, seq uint64) *zerolog.Event {
	return e.options.Logger.WithLevel(level).Str("namespace", plan.Namespace).Str("instance", plan.Instance).Uint64("plan", seq)
}

// notePlan logs a plan, and those of its problems that are new. What checks found becomes Events too.
func (e *Engine) notePlan(plan *record.Plan, seq uint64, p *pacer) {
	level := zerolog.DebugLevel
	if e.cluster.Act == nil {
		level = zerolog.InfoLevel
	}
	e.about(level, plan, seq).Int("actions", len(plan.Actions)).Int("held", len(plan.Held)).Msg("planned")
	logged := map[record.Problem]bool{}
	for _, problem := range p.problems {
		logged[problem] = true
	}
	var found []string
	for _, problem := range plan.Problems {
		if !logged[problem] {
			e.about(zerolog.WarnLevel, plan, seq).Str("severity", string(problem.Severity)).Str("component", problem.Component).Msg(problem.String())
			if problem.Check != "" {
				found = append(found, problem.String())
			}
		}
	}
	ref := record.Ref{Kind: kinds.ArgoCD, Namespace: plan.Namespace, Name: plan.Instance}
	cr := e.folded.Load().ArgoCD(ref)
	// After a restart, what was found in a spec that had been applied already is no news.
	if cr == nil || e.cluster.Act == nil || (!p.planned && cr.Status.ObservedGeneration == cr.Generation) {
		return
	}
	const mostEvents = 5 // the conditions list more
	for _, message := range found[:min(len(found), mostEvents)] {
		e.cluster.Announce(Notice{Instance: ref, UID: string(cr.UID), Reason: "CheckFailed", Warning: true, Message: message})
	}
}

func (e *Engine) countResults(plan *record.Plan, results []record.Result, since time.Time) {
	for i, result := range results {
		action := &plan.Actions[i]
		e.metrics.Actions.WithLabelValues(string(action.Verb), action.Ref.Kind, string(result.Effect)).Inc()
		if result.Effect == record.Failed {
			e.metrics.Act.Errors.Inc()
		}
		if result.Effect == record.Applied && action.Drift {
			e.metrics.DriftRepairs.WithLabelValues(action.Ref.Kind).Inc()
		}
		if result.Effect == record.Applied && action.Restarts {
			e.metrics.Rollouts.WithLabelValues(action.Component).Inc()
		}
	}
	if !since.IsZero() && slices.ContainsFunc(results, func(r record.Result) bool { return r.Effect == record.Applied }) {
		e.metrics.Lag.Observe(time.Since(since).Seconds())
	}
}

// headline gives the reason of a result's Event and the verb of its message, or nothing if it gets no Event.
func headline(action *record.Action, result record.Result) (reason, verb string) {
	switch {
	case result.Effect == record.Failed:
		return "Failed", "Could not " + string(action.Verb)
	case result.Effect != record.Applied || action.Stage == kinds.StageSaved:
		return "", ""
	case action.Verb == record.Delete:
		return "Deleted", "Deleted"
	case action.Drift:
		return "DriftRepaired", "Repaired"
	case action.Restarts:
		return "Rollout", "Restarted"
	}
	return "", ""
}

// noteResults logs each rollout, deletion, repair and failure. Those with the same cause share one Event.
func (e *Engine) noteResults(plan *record.Plan, seq uint64, results []record.Result) {
	type group struct{ reason, verb, cause string }
	var groups []group
	objects := map[group][]string{}
	for i, result := range results {
		action := &plan.Actions[i]
		reason, verb := headline(action, result)
		if reason == "" {
			continue
		}
		s, level := group{reason, verb, action.Reason}, zerolog.InfoLevel
		if result.Effect == record.Failed {
			s.cause, level = result.Refusal, zerolog.ErrorLevel
		}
		e.about(level, plan, seq).Str("event", reason).Str("verb", string(action.Verb)).Stringer("object", action.Ref).
			Str("component", action.Component).Str("reason", action.Reason).
			Uint64("cause", action.Cause.Seq).Interface("causes", action.AllCauses()).
			Msg(verb + " " + words.ObjectFrom(plan.Namespace, action.Ref) + ": " + s.cause)
		if objects[s] == nil {
			groups = append(groups, s)
		}
		objects[s] = append(objects[s], words.ObjectFrom(plan.Namespace, action.Ref))
	}
	if len(groups) == 0 {
		return
	}
	ref := record.Ref{Kind: kinds.ArgoCD, Namespace: plan.Namespace, Name: plan.Instance}
	instance := e.folded.Load().Object(ref)
	for _, s := range groups {
		if instance != nil {
			message := s.verb + " " + strings.Join(objects[s], ", ") + ": " + s.cause
			e.cluster.Announce(Notice{Instance: ref, UID: instance.UID, Reason: s.reason, Warning: s.reason == "Failed", Message: message})
		}
	}
}
