package history

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/mask"
	"github.com/argolog/argolog/internal/show"
	"github.com/argolog/argolog/internal/words"
	"github.com/argolog/argolog/store/record"
)

// Manifest gives the instance with the spec of one generation, for kubectl
// replace. The metadata is the latest, so that going back neither unpauses it nor drops its finalizer.
func (l *Log) Manifest(namespace, name string, generation int64) (json.RawMessage, error) {
	h, err := l.readHistory(record.Ref{Kind: kinds.ArgoCD, Namespace: namespace, Name: name})
	if err != nil {
		return nil, err
	}
	var known []string
	for _, g := range slices.Backward(h.generations) {
		if known = append(known, fmt.Sprint(g.Generation)); g.Generation != generation {
			continue
		}
		manifest := withSpec(h.latest, g)
		if mask.Masked(manifest) {
			return nil, fmt.Errorf("generation %d has values that this export masks; read the log itself, or an export made with --unmasked", generation)
		}
		if h.masker != nil && mask.Masked(h.masker.Document(manifest)) {
			return nil, fmt.Errorf("generation %d has values that may be secret, and masked they would break the instance; add --unmasked to print them", generation)
		}
		return manifest, nil
	}
	return nil, fmt.Errorf("the log has no generation %d of %s; it has %s", generation, label(h.ref), few(known, 10))
}

func withSpec(latest record.Body, g *Generation) []byte {
	var resource, meta map[string]json.RawMessage
	_ = json.Unmarshal(latest.JSON(), &resource)
	_ = json.Unmarshal(resource["metadata"], &meta)
	for _, key := range []string{"generation", "creationTimestamp", "deletionTimestamp"} {
		delete(meta, key)
	}
	delete(resource, "spec")
	_ = json.Unmarshal(g.spec(), &resource)
	resource["metadata"], _ = json.Marshal(meta)
	document, _ := json.Marshal(resource)
	return document
}

// Print draws the generations as git log does commits.
func (h *History) Print(p *show.Printer) {
	for i, g := range h.Generations {
		if i > 0 {
			p.Line("")
		}
		p.Line("%s  %s%s%s", show.Bold.Of(fmt.Sprint("generation ", g.Generation)), words.Time(g.Time), prefixed("  by ", g.Author), show.Dim.Of(g.remarks()))
		printDiff(p, "  ", g.Diff, nil)
		p.Line("  %s %s", show.Dim.Of("then:"), g.consequences())
		for _, problem := range g.Followed.Problems {
			p.Line("  %s", show.Red.Of("! "+problem))
		}
		if first := g.Generation - g.Skipped; g.Skipped == 1 {
			p.Line("\n%s", show.Dim.Of(fmt.Sprintf("generation %d is not in the log", first)))
		} else if g.Skipped > 1 {
			p.Line("\n%s", show.Dim.Of(fmt.Sprintf("generations %d to %d are not in the log", first, g.Generation-1)))
		}
	}
	if h.More > 0 {
		p.Line("\n%s", show.Dim.Of("Raise --limit for "+words.Count(h.More, "earlier generation")+"."))
	}
}

func (g *Generation) remarks() (remarks string) {
	if g.Found {
		remarks += "  (found when argolog started)"
	}
	if g.SameAs != 0 {
		remarks += fmt.Sprintf("  (back to generation %d)", g.SameAs)
	}
	return remarks
}

func (g *Generation) consequences() string {
	f := g.Followed
	var counts, parts []string
	for _, verb := range []record.Verb{record.Create, record.Update, record.Rollout, record.Delete} {
		if f.Applied[verb] > 0 {
			counts = append(counts, words.Count(f.Applied[verb], string(verb)))
		}
	}
	if len(counts) == 0 {
		counts = []string{"no writes"}
	}
	parts = append(parts, strings.Join(counts, ", "))
	if len(f.Restarted) > 0 {
		parts = append(parts, "restarted "+few(f.Restarted, 4))
	}
	if f.Held > 0 {
		parts = append(parts, fmt.Sprintf("%d held (%s)", f.Held, f.Hold))
	}
	if !f.Ready.IsZero() && !g.Found {
		parts = append(parts, "ready after "+words.Took(f.Ready.Sub(g.Time)))
	}
	if g.Deleted {
		parts = append(parts, "the instance was deleted")
	}
	return strings.Join(parts, "; ")
}
