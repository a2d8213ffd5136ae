package actuators

import (
	"encoding/base64"
	"errors"
	"strings"
	"testing"

	"github.com/argolog/argolog/store/record"
)

func TestAnErrorDoesNotEchoValues(t *testing.T) {
	const value = "line one\nline two"
	w := &write{Action: &record.Action{}, values: map[string]string{"key": value}}
	_, text := w.classify(errors.New(`denied: "line one\nline two" ` + value + " " + base64.StdEncoding.EncodeToString([]byte(value))))
	if strings.Count(text, "(hidden)") != 3 || strings.Contains(text, "line") {
		t.Fatal(text)
	}
}
