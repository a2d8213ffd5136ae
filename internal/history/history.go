package history

import (
	"encoding/json"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/fields"
	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/mask"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// History is the generations of an instance's spec, newest first.
type History struct {
	Answer
	Ref         record.Ref    `json:"ref"`
	Generations []*Generation `json:"generations"`
	// More counts the older generations that the limit left out.
	More int `json:"more,omitempty"`
}

// Generation is one version of a spec.
type Generation struct {
	Generation int64     `json:"generation"`
	Seq        uint64    `json:"seq"`
	Time       time.Time `json:"time"`
	Replica    string    `json:"replica,omitempty"`
	// Author is the field manager, where that can be told.
	Author string `json:"author,omitempty"`
	// Found means that it was there already when argolog started, or the log began.
	Found bool `json:"found,omitempty"`
	// Skipped counts the generations just before it that the log never saw.
	Skipped int64 `json:"skipped,omitempty"`
	// SameAs is the latest earlier generation with the same spec.
	SameAs int64 `json:"sameAs,omitempty"`
	// Deleted means that the instance was deleted at this generation.
	Deleted  bool            `json:"deleted,omitempty"`
	Diff     []fields.Change `json:"diff,omitempty"`
	Followed Followed        `json:"followed"`

	uid  string
	body record.Body
}

// Followed is what a generation led to.
type Followed struct {
	// Applied counts the writes by verb.
	Applied   map[record.Verb]int `json:"applied,omitempty"`
	Restarted []string            `json:"restarted,omitempty"`
	// Held counts the actions that still waited at its last plan, for Hold.
	Held int         `json:"held,omitempty"`
	Hold record.Hold `json:"hold,omitempty"`
	// Problems are the plans' problems and the errors of failed writes.
	Problems []string `json:"problems,omitempty"`
	// Ready is when the instance was first seen ready at this generation.
	Ready time.Time `json:"ready,omitzero"`
}

// historian reads the files oldest first.
type historian struct {
	ref         record.Ref
	masker      *mask.Masker
	generations []*Generation
	// latest is the resource as it was last seen.
	latest record.Body
	// running holds the plans that wait for an outcome.
	running map[uint64]consequence
}

type consequence struct {
	of      *Generation
	actions []record.Action
}

func (l *Log) readHistory(pattern record.Ref) (*historian, error) {
	ref, err := l.locate(pattern)
	if err != nil {
		return nil, err
	}
	h := &historian{ref: ref, masker: l.masker(), running: map[uint64]consequence{}}
	for f := range l.forward() {
		if f.Boot {
			clear(h.running)
		}
		for entry, inSnapshot := range everything(f, ref.Namespace, ref.Name) {
			if entry.Plan != nil {
				h.planned(entry)
			} else if entry.Event.Ref == ref {
				h.observed(f, entry, inSnapshot)
			}
		}
		h.settle(f)
	}
	if len(h.generations) == 0 {
		return nil, l.missing(pattern)
	}
	return h, nil
}

func (h *historian) current() *Generation {
	if len(h.generations) == 0 {
		return &Generation{}
	}
	return h.generations[len(h.generations)-1]
}

func (h *historian) observed(f *store.File, entry record.Entry, inSnapshot bool) {
	event, g := entry.Event, h.current()
	if g.Deleted = g.Deleted || event.Type == record.Absent; event.Type != record.Observed || !f.Fill(entry) {
		return
	}
	object := event.Object
	if object.Body.Hash() != h.latest.Hash() || object.UID != g.uid {
		h.latest = object.Body
		if m := metadata(object.Body.JSON()); m.DeletionTimestamp != nil && g.uid == object.UID {
			g.Deleted = true
		} else if m.Generation != g.Generation || object.UID != g.uid {
			next := &Generation{
				Generation: m.Generation, Seq: entry.Seq, Time: entry.Time, Replica: f.Replica, Author: object.Manager,
				Found: event.Found || inSnapshot && f.Boot, uid: object.UID, body: object.Body,
			}
			if g.uid == object.UID {
				next.Skipped = max(m.Generation-g.Generation-1, 0)
			}
			g, h.generations = next, append(h.generations, next)
		}
	}
	ready := meta.FindStatusCondition(statusOf[instanceStatus](object).Conditions, readyCondition)
	if g.Followed.Ready.IsZero() && !inSnapshot && ready != nil && ready.Status == metav1.ConditionTrue && ready.ObservedGeneration == g.Generation {
		g.Followed.Ready = entry.Time
	}
}

func (h *historian) planned(entry record.Entry) {
	plan := entry.Plan
	i := len(h.generations) - 1
	for i >= 0 && h.generations[i].Generation > plan.Generation { // a plan can be logged after the next generation
		i--
	}
	if i < 0 || plan.Namespace != h.ref.Namespace || plan.Instance != h.ref.Name {
		return
	}
	g := h.generations[i]
	unrelated := func(a record.Action) bool { return a.Cause.Ref != h.ref || a.Ref == h.ref || a.DryRun }
	if held := slices.DeleteFunc(plan.Held, unrelated); plan.Target == "" {
		if g.Followed.Held, g.Followed.Hold = len(held), ""; len(held) > 0 {
			g.Followed.Hold = held[0].Hold
		}
	}
	for _, problem := range plan.Problems {
		addOnce(&g.Followed.Problems, h.masker.Text(problem.String()))
	}
	if actions := slices.DeleteFunc(plan.Actions, unrelated); len(actions) > 0 {
		h.running[entry.Seq] = consequence{g, actions}
	}
}

// settle counts the outcomes that a file has for the plans so far.
func (h *historian) settle(f *store.File) {
	for entry := range f.Entries(h.ref.Namespace, string(record.Acted)) {
		if len(h.running) == 0 {
			return
		}
		if entry.Event == nil || entry.Event.Outcome == nil {
			continue
		}
		outcome := entry.Event.Outcome
		c := h.running[outcome.Plan]
		if final(outcome) {
			delete(h.running, outcome.Plan)
		}
		for _, result := range outcome.Results {
			if i := slices.IndexFunc(c.actions, func(a record.Action) bool { return a.Ref == result.Ref }); i >= 0 {
				c.of.Followed.count(c.actions[i], result.Effect, h.masker.Text(result.Error))
			}
		}
	}
}

func (f *Followed) count(action record.Action, effect record.Effect, failure string) {
	if effect == record.Failed {
		addOnce(&f.Problems, failure)
	}
	if effect != record.Applied {
		return
	}
	if f.Applied == nil {
		f.Applied = map[record.Verb]int{}
	}
	if f.Applied[action.Verb]++; action.Restarts {
		addOnce(&f.Restarted, action.Ref.Name)
	}
}

func addOnce(list *[]string, item string) {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
}

// History gives the latest generations of an instance. Its name or namespace may be left out if that leaves only one.
func (l *Log) History(namespace, name string, limit int) (*History, error) {
	h, err := l.readHistory(record.Ref{Kind: kinds.ArgoCD, Namespace: namespace, Name: name})
	if err != nil {
		return nil, err
	}
	history := &History{Answer: l.answer(), Ref: h.ref, More: max(len(h.generations)-limit, 0)}
	specs, previous := map[record.Hash]int64{}, []byte(nil)
	for i, g := range h.generations {
		if i > 0 && g.uid != h.generations[i-1].uid {
			specs, previous = map[record.Hash]int64{}, nil
		}
		spec := g.spec()
		g.SameAs, specs[record.Sum(spec)] = specs[record.Sum(spec)], g.Generation
		if i >= history.More && previous != nil {
			g.Diff = mask.Diff(kinds.ArgoCD, previous, spec, l.Unmasked)
		}
		previous = spec
	}
	history.Generations = h.generations[history.More:]
	slices.Reverse(history.Generations)
	return history, nil
}

// spec gives a document that has the spec alone.
func (g *Generation) spec() []byte {
	var resource struct {
		Spec json.RawMessage `json:"spec,omitempty"`
	}
	_ = json.Unmarshal(g.body.JSON(), &resource)
	document, _ := json.Marshal(resource)
	return document
}
