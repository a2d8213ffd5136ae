// Package quantity finds resource quantities that must not be parsed.
//
// Kubernetes' parser works out every digit, so 1e-999999999 takes it many minutes and gigabytes.
package quantity

import (
	"fmt"
	"regexp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/argolog/argolog/internal/object/quickjson"
)

// Problem follows the name of a field that Excessive has found.
const Problem = "has more than 64 characters, or an exponent of more than two digits"

const maxLength = 64

var longExponent = regexp.MustCompile(`[eE][-+]?\d{3}`)

// Excessive decodes a JSON document into scratch, a pointer to its type, without parsing any quantity.
// It gives the paths of the quantities that are past the limits, such as spec.resources.limits.cpu.
func Excessive(document []byte, scratch any) (paths []string) {
	check := json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, _ *resource.Quantity) error {
		text, err := decoder.ReadValue()
		if len(text) > maxLength+len(`""`) || longExponent.Match(text) {
			paths = append(paths, quickjson.PathOf(decoder.StackPointer()))
		}
		return err
	})
	// Like encoding/json, this ignores case and goes on after a wrong type, so it reaches all that any decoder does.
	_ = json.Unmarshal(document, scratch, jsonv1.DefaultOptionsV1(), json.WithUnmarshalers(check)) //nolint:errcheck // see above
	return paths
}

// Check is Excessive with an error that names the first.
func Check(document []byte, scratch any) error {
	if paths := Excessive(document, scratch); len(paths) > 0 {
		return fmt.Errorf("%s %s", paths[0], Problem)
	}
	return nil
}
