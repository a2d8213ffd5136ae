package diff

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// withFingerprints notes in each recipe the fingerprints of the sources that it follows.
// The hash of the desired object then changes whenever a source does.
func withFingerprints(v *state.View, namespace string, recipes []record.Recipe) []record.Recipe {
	recipes = slices.Clone(recipes)
	for i, recipe := range recipes {
		if recipe.When != record.IfDifferent {
			continue
		}
		recipes[i].From = slices.Clone(recipe.From)
		for j, source := range recipe.From {
			observed, err := v.Get(record.Ref{Kind: kinds.Secret, Namespace: namespace, Name: source.Secret})
			if err != nil || observed == nil {
				continue
			}
			if secret, ok := observed.Object.(*corev1.Secret); ok {
				recipes[i].From[j].Seen = string(secret.Data[source.Key])
			}
		}
	}
	return recipes
}

// dueValues gives the values that recipes have to make or check.
func dueValues(kind *kinds.Kind, obj kinds.Object, desired *record.Desired) (due []Value) {
	recipes := merge.Recipes(&desired.Rules, true)
	if len(recipes) == 0 {
		return nil
	}
	values := merge.Values(obj)
	for _, recipe := range recipes {
		path := `data["` + recipe.Keys[0] + `"]`
		switch {
		case kind.Name == kinds.Route:
			path = "spec.tls." + recipe.Keys[0]
		case recipe.Op == record.NotePassword:
			path = `metadata.annotations["` + kinds.PasswordAnnotation + `"]`
		}
		if need := needByFingerprints(kind, recipe, values); need != merge.NotDue {
			due = append(due, Value{Path: path, Recipe: recipe, Doubtful: need == merge.DueIfDifferent})
		}
	}
	return due
}

// needByFingerprints settles DueIfDifferent where fingerprints are enough, which is for a copy from one Secret to another.
func needByFingerprints(kind *kinds.Kind, recipe record.Recipe, values map[string]string) merge.Need {
	need := merge.NeedOf(recipe, values)
	if need != merge.DueIfDifferent {
		return need
	}
	sourceMissing := slices.ContainsFunc(recipe.From, func(s record.Source) bool { return s.Seen == "" })
	secretCopy := recipe.Op == record.Copy && kind.Name == kinds.Secret
	switch {
	case sourceMissing:
		return merge.NotDue
	case !secretCopy:
		return merge.DueIfDifferent
	case recipe.From[0].Seen == values[recipe.Keys[0]]:
		return merge.NotDue
	}
	return merge.Due
}

// stage gives the stage in which an object is written. A Secret comes after the Secrets that it is made from.
func (d *Draft) stage(w Wanted, depth int) int {
	const deepest = kinds.StageService - kinds.StageConfig - 1
	stage := kinds.Get(w.Ref.Kind).Stage
	if w.Desired.Mode == record.Status {
		return kinds.StageStatus
	}
	for _, recipe := range w.Desired.Recipes {
		for _, source := range recipe.From {
			from := d.Find(record.Ref{Kind: kinds.Secret, Namespace: w.Ref.Namespace, Name: source.Secret})
			if from != nil && from.Ref != w.Ref && depth < deepest {
				stage = max(stage, d.stage(*from, depth+1)+1)
			}
		}
	}
	return stage
}
