package build

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// CreatedByArgolog reports whether argolog once created the Secret. It may have lost its owner since, in an orphaning delete or a restore.
func (s Secret) CreatedByArgolog() bool { return s.Annotation(kinds.ComponentAnnotation) != "" }

// OtherController gives the controller that fills the Secret, such as an ExternalSecret, or nil.
func (s Secret) OtherController() *metav1.OwnerReference {
	if s.Object == nil {
		return nil
	}
	owner := metav1.GetControllerOfNoCopy(s.Object)
	if kinds.Ours(owner) {
		return nil
	}
	return owner
}

// RotationRequested reports whether a Secret's annotation asks for a new credential that argolog may make.
// Otherwise it warns of the annotation. refusal says why the caller cannot make one, or is empty.
func (b *Builder) RotationRequested(s Secret, refusal string) bool {
	request := s.Annotation(kinds.RotateAnnotation)
	if request == "" || request == "false" {
		return false
	}
	if owner := s.OtherController(); owner != nil {
		refusal = owner.Kind + " " + owner.Name + " controls it, so change the value there"
	}
	if refusal == "" && request != "true" {
		refusal = "use true or false"
	}
	if refusal != "" {
		b.Warn("", "the annotation %s on Secret %q has no effect: %s", kinds.RotateAnnotation, s.Object.Name, refusal)
	}
	return refusal == ""
}

// Requested gives a recipe that runs now, because the annotation argolog/rotate asks for it.
func Requested(recipe record.Recipe) record.Recipe {
	recipe.Requested = true
	return Due(recipe, "the annotation "+kinds.RotateAnnotation+" asks for a new value")
}

// Due gives a recipe that runs now for a reason. With no reason, it gives the recipe as it is.
func Due(recipe record.Recipe, why string) record.Recipe {
	if why != "" {
		recipe.When, recipe.Why = record.Now, why
	}
	return recipe
}
