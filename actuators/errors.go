package actuators

import (
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

var errStale = errors.New("it changed after the plan was made")

// isRefusal reports whether an error shows that a request had no effect. After any other, only the reply may have been lost.
func isRefusal(err error) bool {
	status, answered := errors.AsType[*apierrors.StatusError](err)
	return answered && status.ErrStatus.Code < http.StatusInternalServerError
}

// classify is the one place where an error becomes an effect and a text that is safe to log.
func (w *write) classify(err error, result *record.Result) {
	const maxText = 2000
	if errors.Is(err, errStale) || apierrors.IsConflict(err) {
		result.Effect = record.Stale
		return
	}
	text := w.clean(err.Error())
	result.Effect, result.Refusal = record.Failed, words.Cut(text, maxText)
	result.Error = w.Ref.String() + ": " + string(w.Verb) + ": " + result.Refusal
}

// clean hides the secrets of the write that a server or webhook has echoed.
func (w *write) clean(message string) string {
	var manifest json.RawMessage
	if w.Desired != nil {
		manifest = w.Desired.Body.JSON()
	}
	values := slices.Concat(slices.Sorted(maps.Values(w.values)), slices.Sorted(maps.Values(w.held)))
	return sanitize.Message(message, manifest, values...)
}
