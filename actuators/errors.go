package actuators

import (
	"cmp"
	"encoding/base64"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/argolog/argolog/store/record"
)

var errStale = errors.New("it changed after the plan was made")

// classify is the one place where an error becomes an effect and a text that is safe to log.
func (w *write) classify(err error) (record.Effect, string) {
	const maxText = 2000
	if errors.Is(err, errStale) || apierrors.IsConflict(err) {
		return record.Stale, ""
	}
	text := w.Ref.String() + ": " + string(w.Verb) + ": " + scrub(err.Error(), w.values)
	return record.Failed, strings.ToValidUTF8(text[:min(len(text), maxText)], "")
}

// scrub hides values that a server or webhook has echoed: plain, quoted or in base64.
func scrub(text string, values map[string]string) string {
	const shortest = 6 // shorter ones would match ordinary words
	longestFirst := slices.SortedFunc(maps.Values(values), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, value := range longestFirst {
		if len(value) < shortest {
			break
		}
		for _, form := range []string{base64.StdEncoding.EncodeToString([]byte(value)), strings.Trim(strconv.Quote(value), `"`), value} {
			text = strings.ReplaceAll(text, form, "(hidden)")
		}
	}
	return text
}
