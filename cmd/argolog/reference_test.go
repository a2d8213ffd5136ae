package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"
)

// The generator is a test, because only this package can reach the commands.
//go:generate go test -count=1 -run ^TestCommandReference$ . -update

func TestCommandReference(t *testing.T) {
	const path = "../../docs/reference/commands.md"
	for _, name := range []string{"ARGOLOG_DATA_DIR", "LOG_LEVEL", "WATCH_NAMESPACE", "ARGOCD_LABEL_SELECTOR"} {
		t.Setenv(name, "") // they are the defaults of flags
	}
	want := "<!-- Code generated from cmd/argolog. DO NOT EDIT. -->\n\n# Commands\n\nEvery command, as its `--help` describes it.\n" +
		describe(rootCommand())
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(got), want); diff != "" {
		t.Errorf("%s is out of date; run make generate\n%s", path, diff)
	}
}

// describe gives a section for the command, and one for each below it.
func describe(command *cobra.Command) string {
	about := command.Long
	if about == "" {
		about = command.Short
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\n## %s\n\n```text\n%s\n\n%s```\n", command.CommandPath(), about, command.UsageString())
	for _, child := range command.Commands() {
		if child.IsAvailableCommand() {
			text.WriteString(describe(child))
		}
	}
	return text.String()
}
