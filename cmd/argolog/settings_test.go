package main

import (
	"fmt"
	"os"
	"testing"

	"github.com/spf13/pflag"
)

func TestAPreviewTakesTheOperatorsSettingsExceptThoseGiven(t *testing.T) {
	t.Setenv("HTTPS_PROXY", "the shell's")
	t.Setenv("ARGOCD_DEX_IMAGE", "given")
	given := pflag.NewFlagSet("", pflag.ContinueOnError)
	settingsFlags(given, os.Getenv)
	if err := given.Parse([]string{"--max-upgrading=3", "--image-pull-secret=given"}); err != nil {
		t.Fatal(err)
	}
	s, err := operatorSettings(
		[]string{"run", "--leader-elect", "--no-overrides", "--data-dir", "/data", "--max-upgrading=7", "--image-pull-secret=own"},
		map[string]string{"ARGOCD_IMAGE": "own", "ARGOCD_DEX_IMAGE": "own", "WATCH_NAMESPACE": "cd"}, given)
	got := fmt.Sprintln(err, s.NoOverrides, s.Waves.Size, s.ImagePullSecrets, s.Namespaces, s.Env["ARGOCD_IMAGE"], s.Env["ARGOCD_DEX_IMAGE"])
	if got != "<nil> true 3 [given] [cd] own given\n" || s.Env["HTTPS_PROXY"] != "" {
		t.Errorf("the settings are %+v (%v)", s, err)
	}
}
