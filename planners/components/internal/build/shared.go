package build

import (
	"cmp"
	"slices"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/store/record"
)

// sharedKeys are one component's keys in a ConfigMap or Secret that several components fill.
type sharedKeys struct {
	Data map[string]string
	record.Rules
	Origins origin.Map
}

// Set gives a key its value. No two components may set the same key.
func (s *sharedKeys) Set(key, value string) {
	if s.Data == nil {
		s.Data = map[string]string{}
	}
	s.Data[key] = value
}

// Note sets one of argolog's own annotations, or with no text removes it.
func (s *sharedKeys) Note(key, text string) {
	if s.Notes == nil {
		s.Notes = map[string]string{}
	}
	s.Notes[key] = text
}

func (s *sharedKeys) include(other sharedKeys) {
	for key, value := range other.Data {
		s.Set(key, value)
	}
	for part, from := range other.Origins {
		s.Origins.Put(part, from)
	}
	s.Keep = append(s.Keep, other.Keep...)
	s.Remove = append(s.Remove, other.Remove...)
	s.Recipes = append(s.Recipes, other.Recipes...)
	for key, note := range other.Notes {
		s.Note(key, note)
	}
}

// GatherSharedKeys copies the keys of finished components into the builder. Their order does not matter.
func (b *Builder) GatherSharedKeys(finished []*Builder) {
	byName := func(x, y *Builder) int { return cmp.Compare(x.Component.Name, y.Component.Name) }
	for _, other := range slices.SortedFunc(slices.Values(finished), byName) {
		b.ArgoConfig.include(other.ArgoConfig)
		b.ArgoSecret.include(other.ArgoSecret)
	}
}
