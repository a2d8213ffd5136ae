package checks

import (
	"strings"
	"unicode"

	"github.com/argolog/argolog/store/record"
)

// SilenceAnnotation, on an ArgoCD, lists the checks to leave out for that instance.
const SilenceAnnotation = "argolog/ignore-checks"

// Silenced reads the annotation. Its IDs may be misspelt.
func Silenced(annotations map[string]string) (ids []ID) {
	for id := range strings.FieldsFuncSeq(annotations[SilenceAnnotation], func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		ids = append(ids, ID(id))
	}
	return ids
}

// Of gives the check behind a problem. One that a component reported by itself goes by its severity.
func Of(problem record.Problem) ID {
	switch {
	case problem.Check != "":
		return ID(problem.Check)
	case problem.Severity == record.Warning:
		return NoEffect
	case problem.Severity == record.Invalid:
		return InvalidField
	}
	return Blocked
}
