package merge

import (
	"slices"

	"github.com/argolog/argolog/store/record"
)

// Need says whether a recipe has to run.
type Need int

const (
	// NotDue leaves the recipe's values as they are.
	NotDue Need = iota
	// DueIfDifferent runs the recipe if its values no longer follow from its sources.
	DueIfDifferent
	// Due runs the recipe.
	Due
)

// Recipes gives the recipes that apply to a write. Those of a seeded object apply only when it is created.
func Recipes(rules *record.Rules, exists bool) []record.Recipe {
	if exists && rules.Mode == record.Seed {
		return nil
	}
	return rules.Recipes
}

// NeedOf is the one rule for when a recipe runs, given the object's values.
// The planner, the actuator and the simulated cluster all follow it.
func NeedOf(recipe record.Recipe, values map[string]string) Need {
	switch {
	case recipe.When == record.Now || missing(recipe, values):
		return Due
	case recipe.When == record.IfDifferent:
		return DueIfDifferent
	}
	return NotDue
}

func missing(recipe record.Recipe, values map[string]string) bool {
	required := recipe.Keys[:1]
	if recipe.Op == record.RedisAuth {
		required = recipe.Keys
	}
	return slices.ContainsFunc(required, func(key string) bool { return values[key] == "" })
}

// generated reports whether a recipe writes the key.
func generated(rules *record.Rules, key string) bool {
	return slices.ContainsFunc(rules.Recipes, func(r record.Recipe) bool { return slices.Contains(r.Keys, key) })
}
