package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// storedLog is the story of docs/troubleshoot/debugging.md, as a real operator wrote it.
const storedLog = "../../store/testdata/format1"

// askLog runs a command line, on the stored log unless it names another, and gives its output and then its error.
func askLog(t *testing.T, stdin, line string) string {
	t.Setenv("ARGOLOG_DATA_DIR", storedLog)
	var out bytes.Buffer
	root := rootCommand()
	root.SetArgs(strings.Fields(line))
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&out)
	root.SetErr(new(bytes.Buffer))
	if err := root.ExecuteContext(t.Context()); err != nil {
		out.WriteString("error: " + err.Error())
	}
	return out.String()
}

func TestCommandsOnTheLogAnswerOrExplain(t *testing.T) {
	for line, want := range map[string]string{
		"why deploy argocd-repo-server":                      "Secret argocd-repo-server-tls changed, so rollout, applied in",
		"history --unmasked":                                 "hunter2",
		"history --generation 1 -o json":                     `"replicas": 2`,
		"report --out -":                                     "OOMKilled",
		"__complete why deploy/":                             "deploy/argocd-repo-server\n",
		"__complete why dep":                                 "deployment/\n",
		"__complete history -n cd a":                         "argocd\n",
		"__complete log -n c":                                "cd\n",
		"why deploy/x --limit 0":                             "from 1 up",
		"status -o xml":                                      "choose one of text, json",
		"log --kind gadget":                                  `no kind "gadget"`,
		"log --kind role,gadget":                             `no kind "gadget"`,
		"log --kind role,":                                   "a value is missing",
		"log --kind role,rolebinding -n ci,cd --since 5200w": "create RoleBinding argocd-argocd-server",
		"status -A --state held":                             " held (paused)",
		"status -A --state invalid,degraded":                 "No instance is in such a state",
		"status -A --state sad":                              `no state "sad"; choose from ready,`,
		"status -A":                                          "The log goes back",
		"version":                                            "argolog v",
		"log --rights --since 5200w":                         "+ user admin, in Argo CD",
		"log --rights -o csv --kind cm":                      ",granted,Argo CD,cd,user admin,can now log in with a password\n",
		"log -o csv":                                         "needs --rights",
		"log --rights --follow":                              "none of the others can be",
		"log --since noon":                                   "give a sequence number",
		"log --follow --cluster":                             "none of the others can be",
		"replay --to 999999":                                 "no entry 999999",
		"status --data-dir nowhere":                          "nowhere: no such file",
		"status --data-dir source_test.go":                   "neither an export nor",
		"export --out nowhere/file":                          "write nowhere/file: no such file",
		"why argocd-redis":                                   "OOMKilled",
		"replay --verify -n cd":                              "checks the whole log",
		"export -n nope -o json --out " + filepath.Join(t.TempDir(), "nope"): "no object in namespace nope",
		"export --out .":                      "not a regular file",
		"history --generation 2 -o yaml -n x": "no ArgoCD in namespace x",
	} {
		if got := askLog(t, "", line); !strings.Contains(got, want) {
			t.Errorf("argolog %s lacks %q:\n%.1000s", line, want, got)
		}
	}
}

func TestEveryAnswerInJSONIsVersionedAndMasked(t *testing.T) {
	export := filepath.Join(t.TempDir(), "export")
	for _, line := range []string{
		"why deploy/argocd-repo-server", "status", "history", "log", "log --rights", "replay", "replay --verify",
		"report", "export --out " + export,
	} {
		got := askLog(t, "", line+" -o json")
		var answer struct{ Version int }
		if err := json.NewDecoder(strings.NewReader(got)).Decode(&answer); err != nil || answer.Version != 1 || strings.Contains(got, "hunter2") {
			t.Errorf("argolog %s -o json: %v:\n%.1000s", line, err, got)
		}
	}
	if info, err := os.Stat(export); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the export is not its owner's alone: %v, %v", info, err)
	}
}

func TestAnExportOnStandardInputAnswersAsTheFolderDoes(t *testing.T) {
	export := askLog(t, "", "export --out - --unmasked")
	got, want := askLog(t, export, "log --diff --data-dir -"), askLog(t, "", "log --diff")
	if got != want || !strings.Contains(got, "OOMKilled") {
		t.Errorf("the export gives:\n%s\nand the folder:\n%s", got, want)
	}
}

func TestOutputNeverReplacesTheLog(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(storedLog)); err != nil {
		t.Fatal(err)
	}
	files := glob(t, folder+"/*.db")
	askLog(t, "", "export --out "+folder+"/export")
	for source, out := range map[string]string{folder: files[0], folder + "/export": folder + "/export"} {
		for _, command := range []string{"export", "report"} {
			if got := askLog(t, "", command+" --data-dir "+source+" --out "+out); !strings.Contains(got, "part of the log") {
				t.Errorf("%s to %s gives %q", command, out, got)
			}
		}
	}
}
