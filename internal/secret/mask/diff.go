package mask

import (
	"bytes"
	"encoding/base64"
	"slices"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
)

// FingerprintPrefix starts the text that stands for a Secret's value in the log.
const FingerprintPrefix = "hidden:"

// Diff compares two manifests of a kind for display. It leaves out argolog's own annotations and
// always masks a Secret's fingerprints. Unless unmasked is set, it masks inline secrets too.
func Diff(kind string, before, after []byte, unmasked bool) []fields.Change {
	masker := New()
	if !unmasked {
		before, after = masker.Document(before), masker.Document(after)
	}
	changes := slices.DeleteFunc(fields.Diff(before, after), bookkeeping)
	for i, c := range changes {
		if kind == kinds.Secret && c.Under("data") {
			changes[i].Before, changes[i].After = masker.secretValue(c.Before), masker.secretValue(c.After)
		}
	}
	return changes
}

func bookkeeping(c fields.Change) bool {
	own := []string{kinds.KeysAnnotation, kinds.InputsAnnotation, kinds.RestartAnnotation, kinds.ComponentAnnotation}
	return slices.Contains(own, c.KeyIn("annotations")) || c.At("metadata", "generation")
}

// secretValue formats a value of a Secret as the log has it. A fingerprint is hidden, and a value that the log keeps is decoded.
func (m *Masker) secretValue(value any) any {
	text, ok := value.(string)
	if !ok {
		return value
	}
	plain, err := base64.StdEncoding.DecodeString(text)
	if err != nil || bytes.HasPrefix(plain, []byte(FingerprintPrefix)) {
		return m.hide(text)
	}
	return m.Text(string(plain))
}
