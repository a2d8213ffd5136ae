package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/argolog/argolog/test/internal/harness"
)

// crash kills the operator and starts it again without waiting, so that the next kill may find it starting.
func (s *scene) crash() {
	if !s.h.Operator.Alive() {
		s.t.Fatal("the operator exited by itself")
	}
	s.h.Operator.Kill()
	s.h.Must(s.h.Operator.Start())
}

func TestKill(t *testing.T) {
	const perCheck = 5
	s := setScene(t, harness.New(t))
	s.run("during the install", func() {
		s.inputs.apply(s.h)
		for _, ref := range []string{"serviceaccount/argocd-argocd-server", "secret/argocd-cluster", harness.Redis} {
			s.h.Get(ref)
			s.crash()
		}
		s.install()
	})
	for done := 0; done < size(10, 200); done += perCheck {
		s.run(fmt.Sprintf("rounds %d to %d", done+1, done+perCheck), func() {
			for round := range perCheck {
				if round%2 == 0 {
					s.h.Must(s.h.Operator.WaitReady(t.Context()))
				}
				s.change(2)
				s.pause(100 * time.Millisecond)
				s.crash()
			}
		})
	}
}

// logFiles gives the log's files, oldest first.
func (s *scene) logFiles() []string {
	files, err := filepath.Glob(filepath.Join(s.h.Operator.DataDir, "*.db"))
	s.h.Must(err)
	return files
}

func TestLogIsDamaged(t *testing.T) {
	s := newScene(t, harness.New(t))
	for _, c := range []struct {
		name   string
		damage func(content []byte) []byte
	}{
		{"truncated", func(content []byte) []byte { return content[:9000+s.random.IntN(4000)] }},
		{"bits flipped", func(content []byte) []byte {
			for i := s.random.IntN(500); i < len(content); i += 500 {
				content[i] ^= 1 << s.random.IntN(8)
			}
			return content
		}},
	} {
		s.run(c.name, func() {
			s.change(3)
			s.h.Operator.Kill()
			file := slices.Max(s.logFiles())
			content, err := os.ReadFile(file)
			s.h.Must(err)
			s.h.Must(os.WriteFile(file, c.damage(content), 0o600))
			s.h.Start()
			s.change(3)
			s.h.Ready()
			replay := s.h.Argolog("", "replay", "--verify")
			if output := replay.Stdout + replay.Stderr; !strings.Contains(output, filepath.Base(file)) || strings.Contains(output, "goroutine") {
				s.t.Errorf("replay does not name the damaged file:\n%s", output)
			}
			s.h.Must(os.Remove(file))
		})
	}
	for _, c := range []struct {
		name   string
		damage func() error
	}{
		{"the open file deleted", func() error { return os.Remove(slices.Max(s.logFiles())) }},
		{"the folder deleted", func() error { return os.Rename(s.h.Operator.DataDir, filepath.Join(s.t.TempDir(), "gone")) }},
	} {
		s.run(c.name, func() {
			s.h.Must(c.damage())
			s.h.Eventually(func() error {
				s.change(1)
				if !slices.ContainsFunc(s.logFiles(), func(file string) bool { return strings.Contains(file, ".open") }) {
					return fmt.Errorf("it has begun no new file: %v", s.logFiles())
				}
				return nil
			})
		})
	}
}

func TestCrashLoopKeepsHistory(t *testing.T) {
	s := newScene(t, harness.New(t))
	s.run("more files than the cap holds", func() {
		s.check()
		s.h.Operator.Kill()
		history := s.logFiles()[0]
		info, err := os.Stat(history)
		s.h.Must(err)
		boots := size(20, 100)
		for range boots {
			s.h.Start(fmt.Sprint("--log-max-size=", max(1<<20, 2*info.Size())))
			s.h.Operator.Kill()
		}
		if files := s.logFiles(); files[0] != history || len(files) > boots {
			s.t.Errorf("want %s to stay and some of the %d later files to go, but there are %v", history, boots, files)
		}
		s.h.Start()
		s.change(3)
	})
}
