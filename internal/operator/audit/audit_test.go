package audit

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/metrics"
	"github.com/argolog/argolog/store/record"
)

func options(path string) Options {
	return Options{Path: path, Metrics: metrics.New("test"), Logger: zerolog.Nop()}
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAReaderThatStopsCostsLinesAndIsToldHowMany(t *testing.T) {
	const lines = 200
	reader, writer := io.Pipe()
	out := newOutbox(writer, options(""))
	start := time.Date(2026, 3, 1, 8, 0, 0, 0, time.UTC)
	for i := range lines { // nobody reads yet, so this would never end if add waited
		out.add(fmt.Appendf(nil, `{"type":"change","id":"%d"%64000s}`+"\n", i, ""), start.Add(time.Duration(i)*time.Second))
	}
	out.close()
	var next, gaps int
	for in := bufio.NewScanner(reader); in.Scan(); {
		var line notice
		if err := json.Unmarshal(in.Bytes(), &line); err != nil {
			t.Fatal(err)
		}
		switch at := start.Add(time.Duration(next) * time.Second); {
		case line.Type == "gap" && line.From.Equal(at) && line.Time.Equal(at.Add(time.Duration(line.Lost-1)*time.Second)):
			next, gaps = next+line.Lost, gaps+1
		case line.ID == fmt.Sprint(next):
			next++
		default:
			t.Fatalf("in the place of line %d is %+v", next, line)
		}
	}
	if next != lines || gaps == 0 {
		t.Errorf("%d lines are accounted for, with %d gaps", next, gaps)
	}
}

func TestAFileIsAppendedToAndCanBeRotated(t *testing.T) {
	path := filepath.Join(t.TempDir(), "audit")
	write := func(target io.Writer, line string) {
		if _, err := io.WriteString(target, line); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range []string{"first boot\n", "second boot\n"} {
		target, err := openTarget(path)
		if err != nil {
			t.Fatal(err)
		}
		write(target, line)
		if line == "second boot\n" {
			if err := os.Rename(path, path+".1"); err != nil {
				t.Fatal(err)
			}
			write(target, "after the rotation\n")
		}
		if err := target.Close(); err != nil {
			t.Error(err)
		}
	}
	if old, present := read(t, path+".1"), read(t, path); old != "first boot\nsecond boot\n" || present != "after the rotation\n" {
		t.Errorf("the files hold %q and %q", old, present)
	}
}

func TestAFileThatCannotBeWrittenIsNamed(t *testing.T) {
	_, err := Open(options(filepath.Join(t.TempDir(), "nowhere", "audit")))
	if !strings.Contains(fmt.Sprint(err), "nowhere/audit: no such file") {
		t.Error(err)
	}
}

func TestANamespacePastItsTimeLeavesAGap(t *testing.T) {
	path := filepath.Join(t.TempDir(), "audit")
	stream, err := Open(options(path))
	if err != nil {
		t.Fatal(err)
	}
	stream.budgets.spend("busy", timeBurst*time.Millisecond)
	stream.budgets.spend("busy", timeBurst*time.Millisecond)
	stream.budgets.spend("quiet", time.Second)
	for i, namespace := range []string{"busy", "quiet"} {
		stream.Take([]record.Entry{{Seq: uint64(i + 1), Time: time.Now(), Event: &record.Event{
			Type: record.Observed, Ref: record.Ref{Kind: kinds.AppProject, Namespace: namespace, Name: "shop"},
			Object: &record.Object{UID: namespace, Body: record.NewBody([]byte(`{"spec":{"sourceRepos":["` + namespace + `.git"]}}`))},
		}}}, false)
	}
	stream.Close()
	text := read(t, path)
	if !strings.Contains(text, `"type":"gap"`) || strings.Contains(text, "busy.git") || !strings.Contains(text, "quiet.git") {
		t.Errorf("the stream holds %s", text)
	}
}
