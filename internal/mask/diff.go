package mask

import (
	"bytes"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/fields"
	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/sanitize"
)

// Diff compares two manifests of a kind for people: without argolog's own
// bookkeeping, with a Secret's fingerprints masked and, unless unmasked, inline secrets too.
func Diff(kind string, before, after []byte, unmasked bool) []fields.Change {
	masker := New()
	if !unmasked {
		before, after = masker.Document(before), masker.Document(after)
	}
	changes := slices.DeleteFunc(fields.Diff(before, after), bookkeeping)
	for i, c := range changes {
		if kind == kinds.Secret && strings.HasPrefix(c.Path, "data") {
			changes[i].Before, changes[i].After = masker.secretValue(c.Before), masker.secretValue(c.After)
		}
	}
	return changes
}

func bookkeeping(c fields.Change) bool {
	return c.Path == "metadata.generation" || slices.ContainsFunc(
		[]string{kinds.KeysAnnotation, kinds.InputsAnnotation, kinds.RestartAnnotation, kinds.ComponentAnnotation},
		func(key string) bool { return strings.HasSuffix(c.Path, `annotations["`+key+`"]`) })
}

// secretValue makes a sanitised Secret's value readable: it is a fingerprint, or harmless.
func (m *Masker) secretValue(value any) any {
	text, ok := value.(string)
	if !ok {
		return value
	}
	plain, err := base64.StdEncoding.DecodeString(text)
	if err != nil || bytes.HasPrefix(plain, []byte(sanitize.FingerprintPrefix)) {
		return m.hide(text)
	}
	return m.Text(string(plain))
}
