package planners

import (
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// A checksum of a certificate is taken over its bytes, because running instances have such checksums on record.
// So that a new encoding of the same certificate changes nothing, the checksum on record stays if it is an equivalent one.

// withEquivalents adds to each trigger the hashes that its Secret would have in other encodings.
func (p *planner) withEquivalents(triggers []record.Trigger) []record.Trigger {
	for i, trigger := range triggers {
		equivalents := p.equivalents(trigger)
		if len(equivalents) > 0 {
			triggers = slices.Clone(triggers) // components may share the list between workloads
			triggers[i].Equivalents = equivalents
		}
	}
	return triggers
}

func (p *planner) equivalents(trigger record.Trigger) []string {
	fromOneSecret := len(trigger.Sources) == 1 && trigger.Sources[0].Kind == kinds.Secret
	if trigger.Hash == "" || !fromOneSecret {
		return nil
	}
	return status[record.Secret](p.entry(trigger.Sources[0])).Equivalents[trigger.Hash]
}

// stableChecksum gives the checksum for the status: the stored one if only the Secret's encoding has changed since.
func (p *planner) stableChecksum(stored, current string) string {
	if stored == current {
		return current
	}
	for _, ref := range p.follow {
		if ref.Kind == kinds.Secret && slices.Contains(status[record.Secret](p.entry(ref)).Equivalents[current], stored) {
			return stored
		}
	}
	return current
}
