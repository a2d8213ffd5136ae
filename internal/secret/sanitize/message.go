package sanitize

import (
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/mask"
)

// Message cleans what a library, the API server or a webhook said about an object. It hides the
// inline secrets of that object, and the other values given, wherever the message repeats them.
func Message(message string, about any, values ...string) string {
	return mask.WithoutEchoes(message, append(mask.Secrets(quickjson.Marshal(about)), values...))
}
