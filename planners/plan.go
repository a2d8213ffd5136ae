package planners

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// Decision is a plan, with what the engine has to know to act on it.
type Decision struct {
	Plan record.Plan
	// Follow lists the Secrets and ConfigMaps that the plan depends on.
	Follow []record.Ref
	// Waiting means that some of those have not been fetched, so the plan is empty.
	Waiting bool
	// Recovered means that the writes that last failed are no longer needed. The caller clears the failure by logging an empty outcome.
	Recovered bool
	// Deleting is set for the main unit of an instance that this operator serves and that is being deleted.
	Deleting bool
	// Instance is set for the main unit of an instance that this operator serves.
	Instance *Summary
	// Exports holds the status of each ArgoCDExport in a main unit's namespace, by name.
	Exports map[string]api.ArgoCDExportStatus
}

// Summary is the state of an instance, for metrics and upgrade waves.
type Summary struct {
	Ref   record.Ref
	UID   string
	Phase string
	Ready bool
	// Version is that of the Argo CD that runs, if it is known.
	Version string
	// Warnings counts the items of its Warnings condition, and Errors its invalid fields and blocked components.
	Warnings, Errors int
	// Hold is why some of its actions wait.
	Hold record.Hold
	// Upgrading means that it is taking an upgrade, and is not yet as ready as it was before.
	Upgrading bool
	// LastRelease is the sequence number of the last Released event that the plan knew for the instance, or 0.
	LastRelease uint64
}

// planner makes one plan.
type planner struct {
	view
	unit record.Unit
	// cr is the namespace's ArgoCD resource, or nil.
	cr     *entry
	output components.Output
	wanted []Wanted
	// wantedAt gives each object's position in wanted.
	wantedAt map[record.Ref]int
	// blocked holds the components that stay as they are.
	blocked map[string]bool
	// reported holds the plan's problems.
	reported map[record.Problem]bool
	// diffs holds all the changes of each update. Action.Fields has only the first few.
	diffs map[record.Ref][]fields.Change
	// details holds what causes are found from.
	details map[record.Ref][]detail
	// only is set in a trial, which looks at no other objects.
	only map[record.Ref]bool
	// adoption is set while another Argo CD keeps the instance from being installed.
	adoption *adoption
	// waitingImages are the changes of the Argo CD image that wait for an upgrade wave.
	waitingImages []imageChange
	plan          record.Plan
	summary       *Summary
}

// Plan gives the actions that bring a unit to its desired state.
func (s *State) Plan(unit record.Unit) (decision Decision) {
	p := s.newPlanner(unit)
	empty := p.plan
	defer func() {
		if failure := recover(); failure != nil {
			empty.Problems = []record.Problem{{Severity: record.Blocked, Message: fmt.Sprint("internal error: ", failure)}}
			decision = Decision{Plan: empty, Follow: p.follow}
		}
	}()
	if !p.active() {
		return Decision{Plan: empty}
	}
	p.decide()
	slices.SortFunc(p.follow, record.Ref.Compare)
	decision = Decision{Plan: empty, Follow: slices.Clone(slices.Compact(p.follow)), Waiting: p.waiting}
	decision.Deleting = p.deleting() && p.inCharge() && !p.hasTarget()
	if !p.waiting {
		p.explain()
		byStage := func(a, b record.Action) int { return cmp.Or(cmp.Compare(a.Stage, b.Stage), a.Ref.Compare(b.Ref)) }
		slices.SortStableFunc(p.plan.Actions, byStage)
		slices.SortStableFunc(p.plan.Held, byStage)
		decision.Plan, decision.Instance, decision.Exports = p.plan, p.summary, p.output.Exports
		decision.Recovered = len(p.plan.Actions) == 0 && s.lastEvent(unit, record.Acted).Event != nil
	}
	return decision
}

// Desired gives the objects that a unit should have. Secrets that have not been fetched count as unknown.
func (s *State) Desired(unit record.Unit) []Wanted {
	p := s.newPlanner(unit)
	if p.active() && p.inCharge() {
		p.render()
		p.collect()
	}
	return p.wanted
}

// UsualInputs gives Secrets that nearly every instance reads and few have, sorted. If they are followed
// from the start, a unit's first plan does not render only to find that it has to wait for them.
func (s *State) UsualInputs(unit record.Unit) []record.Ref {
	cr := s.instance(unit.Namespace)
	if unit.Target != "" || cr == nil || !s.selects(cr.argocd) {
		return nil
	}
	return []record.Ref{
		{Kind: kinds.Secret, Namespace: unit.Namespace, Name: argocd.RedisTLSSecret},
		{Kind: kinds.Secret, Namespace: unit.Namespace, Name: argocd.RepoTLSSecret},
	}
}

func (s *State) newPlanner(unit record.Unit) *planner {
	p := &planner{unit: unit, cr: s.instance(unit.Namespace), blocked: map[string]bool{}, diffs: map[record.Ref][]fields.Change{}}
	p.view = view{State: s, secrets: map[*entry]*components.Observed{}}
	p.details, p.reported = map[record.Ref][]detail{}, map[record.Problem]bool{}
	p.plan = record.Plan{Unit: unit, At: s.seq}
	if p.cr != nil {
		p.plan.Instance, p.plan.Generation = p.cr.ref.Name, p.cr.argocd.Generation
		p.consult(p.cr)
	}
	return p
}

// active reports whether the unit can be planned. Without the list of ArgoCD resources, every instance would look deleted.
func (p *planner) active() bool {
	listed, _ := p.serves(kinds.ArgoCD)
	watched := p.watches(p.unit.Namespace) && (!p.hasTarget() || p.watches(p.unit.Target))
	return listed && p.Started() && watched
}

// inCharge is false where the namespace belongs to another shard.
func (p *planner) inCharge() bool { return p.cr == nil || p.selects(p.cr.argocd) }

// hasTarget reports whether the unit is for a namespace other than the instance's own.
func (p *planner) hasTarget() bool { return p.unit.Target != "" }

// running reports whether there is an instance that is not being deleted.
func (p *planner) running() bool { return p.cr != nil && !p.cr.terminating }

// deleting reports whether there is an instance that is being deleted.
func (p *planner) deleting() bool { return p.cr != nil && p.cr.terminating }

func (p *planner) decide() {
	if !p.hasTarget() {
		p.rejectDuplicates()
	}
	if !p.inCharge() {
		return
	}
	p.render()
	if p.waiting {
		p.followDesired()
		return
	}
	p.planOutput()
}

// planOutput turns what the components rendered into actions.
func (p *planner) planOutput() {
	p.collect()
	for _, w := range p.wanted {
		p.add(p.compare(w))
	}
	p.prune()
	p.freezeIfRefused()
	p.applyHolds()
	p.keepInBounds()
	if !p.hasTarget() && p.cr != nil {
		p.planInstanceWrites()
	}
}

func (p *planner) render() {
	in := components.Inputs{Namespace: p.unit.Namespace, Settings: p.settings, Now: p.now, Cluster: &p.view}
	if p.cr != nil {
		in.ArgoCD, in.Adopted = p.cr.argocd, p.adoptedWorkloads()
	}
	switch {
	case p.hasTarget():
		p.consult(p.namespace(p.unit.Target))
		p.output = components.RenderIn(in, p.unit.Target)
	case p.refusal() != nil:
		p.report(*p.refusal())
	default:
		p.output = components.Render(in)
	}
	p.wakeAt(p.output.Wake)
}

// followDesired asks for the instance's own Secrets and ConfigMaps along with its inputs, so that all are fetched at once.
func (p *planner) followDesired() {
	for _, c := range p.output.Components {
		for _, o := range c.Objects {
			_, _ = p.look(refOf(o))
		}
	}
}

func (p *planner) add(action *record.Action) {
	switch {
	case action == nil:
	case action.Hold != "":
		p.plan.Held = append(p.plan.Held, *action)
	default:
		p.plan.Actions = append(p.plan.Actions, *action)
	}
}

func (p *planner) report(problem record.Problem) {
	if problem.Severity == record.Blocked {
		p.blocked[problem.Component] = true
	}
	if !p.reported[problem] {
		p.reported[problem] = true
		p.plan.Problems = append(p.plan.Problems, problem)
	}
}

func (p *planner) wakeAt(t time.Time) {
	if t.After(p.now) && (p.plan.Wake.IsZero() || t.Before(p.plan.Wake)) {
		p.plan.Wake = t.UTC()
	}
}

// stored is the instance's status as it is in the cluster.
func (p *planner) stored() *api.ArgoCDStatus { return &p.cr.argocd.Status }
