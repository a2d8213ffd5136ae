package argocd_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/argocd"
)

func TestVersionOfImage(t *testing.T) {
	for image, want := range map[string]string{
		"quay.io/argoproj/argocd:v3.4.7":               "v3.4.7",
		"registry.example:5000/argocd:3.1.8-debian-12": "v3.1.8",
		"registry.example:5000/argocd":                 "",
		"argocd:v3.5.0-rc1@sha256:00":                  "v3.5.0",
		"argocd:v3.2":                                  "v3.2",
		"argocd:latest":                                "",
		"argocd:20260101":                              "",
		"argocd@sha256:c612d570cb6d6ff29afb72932c1bfe98a1ecc234df50f8ea4873fb7066e760fc": "v3.4.2",
	} {
		if got, ok := argocd.VersionOfImage(image); got.String() != want || ok != (want != "") {
			t.Errorf("%s has the version %q, want %q", image, got, want)
		}
	}
}

func TestMovesNameWhatIsSkippedAndTheNotes(t *testing.T) {
	for move, want := range map[string]string{
		"v3.4.2 v3.4.7":  "false [] 0",
		"v3.4.7 v3.4.2":  "true [] 0",
		"v3.4.7 v3.5.1":  "false [] 1",
		"v3.1.0 v3.4.7":  "false [3.2 3.3] 3",
		"v3.5.0 v3.3.0":  "true [3.4] 2",
		"v2.14.4 v3.1.0": "false [3.0] 2",
	} {
		first, second, _ := strings.Cut(move, " ")
		from, _ := argocd.ParseVersion(first)
		to, _ := argocd.ParseVersion(second)
		m := argocd.NewMove(from, to)
		if got := fmt.Sprint(m.Downgrade, m.Skipped, len(m.Notes)); got != want {
			t.Errorf("%s gives %s, want %s", move, got, want)
		}
	}
}

func TestEveryReleaseKnowsEveryProcess(t *testing.T) {
	for _, minor := range argocd.Minors() {
		release := argocd.Nearest(minor)
		if release.Version.CompareMinor(minor) != 0 {
			t.Errorf("the file of %s was read from %s", minor, release.Version)
		}
		for _, name := range []string{argocd.Controller, argocd.Server, argocd.RepoServer, argocd.Dex,
			argocd.ApplicationSet, argocd.Notifications, argocd.CommitServer} {
			if process := release.Processes[name]; process == nil || len(process.Flags) == 0 || len(process.Params) == 0 {
				t.Errorf("%s lacks the flags or parameters of %s", minor, name)
			}
		}
	}
}
