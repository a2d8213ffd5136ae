package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output in scripts and transcripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"argolog": main, "kubectl-argolog": main, "kubectl_complete-argolog": main})
}

// TestScripts runs testdata/*.txtar. Beside the usual commands, "exits N ARGS" runs argolog and checks its exit code.
func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../../deploy/examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata", UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS(examples))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	var code int
	err := ts.Exec("argolog", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, not %s", code, args[0])
	}
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return paths
}

func TestVerifyHasAnExitCodeForDamage(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, os.DirFS("../../store/testdata/format1"))
	for _, file := range glob(t, filepath.Join(dir, "*.db")) {
		err = errors.Join(err, os.Truncate(file, 40<<10))
	}
	if err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), "argolog", "replay", "--verify", "--data-dir", dir).CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != int(exitDamaged) {
		t.Errorf("%v: %s", err, out)
	}
}

// BenchmarkPlan times the whole process, for one instance.
func BenchmarkPlan(b *testing.B) {
	for name, args := range map[string][]string{
		"install": {"plan", "-f", "../../deploy/examples/basic.yaml"},
		"change":  {"plan", "-f", "../../deploy/examples/after.yaml", "--from", "../../deploy/examples/before.yaml"},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if out, err := exec.CommandContext(b.Context(), "argolog", args...).CombinedOutput(); err != nil {
					b.Fatalf("%v: %s", err, out)
				}
			}
		})
	}
}
