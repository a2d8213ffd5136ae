package mask

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/argolog/argolog/internal/object/quickjson"
)

// Secrets gives the values that masking would hide in a document.
func Secrets(document []byte) (values []string) {
	m := New()
	m.onHide = func(value string) { values = append(values, strings.Trim(value, `"'`)) }
	m.Document(document)
	return values
}

// WithoutEchoes hides values that a library, a server or a webhook has repeated in a message: plain, quoted or in base64.
func WithoutEchoes(message string, values []string) string {
	const shortest = 6  // shorter ones would match ordinary words
	const mark = "\x00" // no value can match inside it, as one could inside the final text
	longestFirst := slices.SortedStableFunc(slices.Values(values), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, value := range longestFirst {
		if len(value) < shortest {
			break
		}
		goText, jsonText := strconv.Quote(value), string(quickjson.Marshal(value))
		encoded := base64.StdEncoding.EncodeToString([]byte(value))
		for _, form := range []string{encoded, goText[1 : len(goText)-1], jsonText[1 : len(jsonText)-1], value} {
			message = strings.ReplaceAll(message, form, mark)
		}
	}
	return strings.ReplaceAll(message, mark, "(hidden)")
}
