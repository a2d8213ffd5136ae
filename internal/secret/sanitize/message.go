package sanitize

import (
	"encoding/json"

	"github.com/argolog/argolog/internal/secret/mask"
)

// Message cleans what a library, the API server or a webhook said about an object. It hides the
// inline secrets of that object, and the other values given, wherever the message repeats them.
func Message(message string, about any, values ...string) string {
	document, _ := json.Marshal(about) // it is plain data
	return mask.WithoutEchoes(message, append(mask.Secrets(document), values...))
}
