package overrides

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/argolog/argolog/internal/secret/sanitize"
)

// The libraries' errors repeat parts of the patch, and reach the status. A patch's values may be secret.

var (
	repeatedKey = regexp.MustCompile(`line \d+: key "[^"]*" already set`)
	noMergeKey  = regexp.MustCompile(`(?s)^map: .* does not contain declared merge key: (\w+)$`)
)

func unreadable(err error) error {
	if fault := repeatedKey.FindString(err.Error()); fault != "" {
		return errors.New("read the patch: " + fault)
	}
	return errors.New("read the patch: it has a key or a value that JSON cannot have")
}

// withoutValues gives the text of an error from applying a patch, which is JSON.
func withoutValues(err error, patch []byte) string {
	if parts := noMergeKey.FindStringSubmatch(err.Error()); parts != nil {
		return fmt.Sprintf("an item of a list lacks the key %q, by which it is merged", parts[1])
	}
	var parsed any
	decoder := json.NewDecoder(bytes.NewReader(patch))
	decoder.UseNumber()
	if decoder.Decode(&parsed) != nil {
		return "the patch is malformed"
	}
	return sanitize.Message(err.Error(), nil, valuesIn(parsed)...)
}

// valuesIn lists a patch's values, but for those that say what it patches.
func valuesIn(patch any) (values []string) {
	switch patch := patch.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(patch)) {
			_, isText := patch[key].(string)
			if !isText || !slices.Contains([]string{"name", "op", "path", "from", "kind", "$patch"}, key) {
				values = append(values, valuesIn(patch[key])...)
			}
		}
	case []any:
		for _, item := range patch {
			values = append(values, valuesIn(item)...)
		}
	default:
		values = append(values, fmt.Sprint(patch))
	}
	return values
}
