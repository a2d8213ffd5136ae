package main

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// TestTranscripts runs again each console block of the docs that shows a command that needs no cluster.
func TestTranscripts(t *testing.T) {
	transcript := regexp.MustCompile("(?ms)^(```+console\n\\$ (?:bin/)?argolog ([^\n]+ -f [^\n]*)\n).*?^(```+\n)")
	const root = "../.."
	var ran int
	for _, page := range append(glob(t, root+"/docs/*/*.md"), root+"/README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		fresh := transcript.ReplaceAllStringFunc(string(text), func(block string) string {
			parts := transcript.FindStringSubmatch(block)
			if strings.Contains(parts[2], "--cluster") || strings.Contains(parts[2], "--log") {
				return block
			}
			command := exec.CommandContext(t.Context(), "argolog", strings.Fields(parts[2])...)
			command.Dir, command.Env = root, []string{}
			output, err := command.CombinedOutput()
			if err != nil && !errors.As(err, new(*exec.ExitError)) { // a transcript may show a failure
				t.Fatal(err)
			}
			ran++
			return parts[1] + string(output) + parts[3]
		})
		if diff := cmp.Diff(string(text), fresh); diff != "" && *update {
			err = os.WriteFile(page, []byte(fresh), 0o600)
		} else if diff != "" {
			t.Errorf("%s is out of date; run go test ./cmd/argolog -update\n%s", page, diff)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if ran == 0 {
		t.Error("found no transcripts")
	}
}
