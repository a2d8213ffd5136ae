package checks

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the table in docs/reference/checks.md")

func TestTheManualListsEveryCheck(t *testing.T) {
	const path, marker = "../../../docs/reference/checks.md", "writes the rest of this page. -->\n"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	prose, _, _ := strings.Cut(string(page), marker)
	want := prose + marker + "\n| Check | Severity | Finds | Remedy |\n|---|---|---|---|\n"
	for _, check := range Catalog() {
		severity := map[bool]string{true: "Invalid", false: "Warning"}[check.Invalid]
		want += fmt.Sprintf("| `%s` | %s | %s | %s |\n", check.ID, severity, check.Finds, check.Remedy)
	}
	if *update {
		err = os.WriteFile(path, []byte(want), 0o600)
	} else if want != string(page) {
		t.Error("docs/reference/checks.md is out of date; run go test ./internal/argocd/checks -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}
