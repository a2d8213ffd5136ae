package history

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// History is the generations of an instance's spec, newest first.
type History struct {
	Answer
	Ref         record.Ref    `json:"ref"`
	Generations []*Generation `json:"generations"`
	// Upgrades are the starts of argolog that changed the instance during those generations, newest first.
	Upgrades []*Upgrade `json:"upgrades,omitempty"`
	// Steps are those of its rollouts, and the failures and recoveries of its Applications, during those generations, newest first.
	Steps []*Change `json:"steps,omitempty"`
	// More counts the older generations that the limit left out.
	More int `json:"more,omitempty"`
}

// Generation is one version of a spec.
type Generation struct {
	Generation int64     `json:"generation"`
	Seq        uint64    `json:"seq"`
	Time       time.Time `json:"time"`
	Replica    string    `json:"replica,omitempty"`
	// Author is the field manager, if it is known.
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

	// observed means that the log has the status that argolog wrote once it had acted on the generation.
	observed bool
	uid      string
	body     record.Body
}

// History returns the latest generations of an instance. Its name or namespace may be empty if only one instance matches.
func (l *Log) History(namespace, name string, limit int) (*History, error) {
	r, err := l.readGenerations(record.Ref{Kind: kinds.ArgoCD, Namespace: namespace, Name: name})
	if err != nil {
		return nil, err
	}
	history := &History{Answer: l.Answer(), Ref: r.ref, More: max(len(r.generations)-limit, 0)}
	lastWithSpec := map[record.Hash]int64{}
	var previous []byte
	for i, g := range r.generations {
		recreated := i > 0 && g.uid != r.generations[i-1].uid
		if recreated {
			clear(lastWithSpec)
			previous = nil
		}
		spec := g.spec()
		hash := record.Sum(spec)
		g.SameAs = lastWithSpec[hash]
		lastWithSpec[hash] = g.Generation
		if i >= history.More && previous != nil {
			g.Diff = mask.Diff(kinds.ArgoCD, previous, spec, l.Unmasked)
		}
		previous = spec
	}
	history.Generations = r.generations[history.More:]
	shown := func(t time.Time) bool {
		return history.More == 0 || (len(history.Generations) > 0 && !t.Before(history.Generations[0].Time))
	}
	reasons := map[record.Hold]string{record.Takeover: "argolog took the instance over", record.Upgrade: "argolog's build or settings changed"}
	for _, boot := range slices.Backward(r.boots) {
		if boot.Move != "" && shown(boot.Time) {
			boot.Reason, history.Upgrades = reasons[boot.Move], append(history.Upgrades, boot)
		}
	}
	for _, step := range slices.Backward(r.steps) {
		if shown(step.Time) {
			l.describeFrom(nil, step)
			history.Steps = append(history.Steps, step)
		}
	}
	slices.Reverse(history.Generations)
	return history, nil
}

// spec returns a document whose only field is spec.
func (g *Generation) spec() []byte {
	return quickjson.Marshal(quickjson.Read[struct {
		Spec json.RawMessage `json:"spec,omitempty"`
	}](g.body.JSON()))
}

// Manifest returns the instance with the spec of one generation, for kubectl replace.
// It has the latest metadata, so that going back neither unpauses the instance nor drops its finalizer.
func (l *Log) Manifest(namespace, name string, generation int64) (json.RawMessage, error) {
	r, err := l.readGenerations(record.Ref{Kind: kinds.ArgoCD, Namespace: namespace, Name: name})
	if err != nil {
		return nil, err
	}
	var known []string
	for _, g := range slices.Backward(r.generations) {
		if g.Generation != generation {
			known = append(known, fmt.Sprint(g.Generation))
			continue
		}
		manifest := withSpec(r.latest.Body, g)
		if mask.Masked(manifest) {
			return nil, fmt.Errorf("generation %d has values that this export masks; "+
				"read the log itself, or an export made with --unmasked", generation)
		}
		if mask.Masked(r.masker.Document(manifest)) {
			return nil, fmt.Errorf("generation %d has values that may be secret, and masking them would break the instance; "+
				"add --unmasked to print them", generation)
		}
		return manifest, nil
	}
	return nil, fmt.Errorf("the log has no generation %d of %s; it has %s", generation, words.Object(r.ref), words.List(known, 10))
}

func withSpec(latest record.Body, g *Generation) []byte {
	type fields = map[string]json.RawMessage
	resource := fields{}
	maps.Copy(resource, quickjson.Read[fields](latest.JSON()))
	metadata := quickjson.Read[fields](resource["metadata"])
	for _, key := range []string{"generation", "creationTimestamp", "deletionTimestamp"} {
		delete(metadata, key)
	}
	resource["metadata"] = quickjson.Marshal(metadata)
	delete(resource, "spec")
	maps.Copy(resource, quickjson.Read[fields](g.spec()))
	return quickjson.Marshal(resource)
}
