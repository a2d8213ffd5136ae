// Package quickjson decodes JSON several times faster than encoding/json, for the manifests and entries that are read most.
package quickjson

import (
	"errors"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

var options = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsonv1.FormatDurationAsNano(true))

// Unmarshal matches names by their exact case, as Kubernetes does. It stops at the first error.
func Unmarshal(document []byte, into any) error {
	if err := json.Unmarshal(document, into, options); err != nil {
		// The library varies this word from one process to the next, and a plan that quotes it has to replay.
		return errors.New(strings.Replace(err.Error(), "unable to", "cannot", 1))
	}
	return nil
}
