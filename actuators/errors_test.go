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
	text := textOf(w, errors.New(`denied: "line one\nline two" `+value+" "+base64.StdEncoding.EncodeToString([]byte(value))))
	if strings.Count(text, "(hidden)") != 3 || strings.Contains(text, "line") {
		t.Fatal(text)
	}
}

func TestAnErrorDoesNotEchoInlineSecrets(t *testing.T) {
	manifest := record.Draft([]byte(`{"name":"argocd-server","args":["--key","CANARY<1>"],"env":[{"name":"DB","value":"CANARY2"}]}`))
	w := &write{Action: &record.Action{Desired: &record.Desired{Body: manifest}}}
	text := textOf(w, errors.New(`argocd-server is invalid: {"args":["--key","CANARY\u003c1\u003e"]}, DB is CANARY2`))
	if strings.Contains(text, "CANARY") || !strings.Contains(text, "argocd-server is invalid") {
		t.Fatal(text)
	}
}

func textOf(w *write, err error) string {
	var result record.Result
	w.classify(err, &result)
	return result.Error
}
