package show

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"time"
)

func TestProgressShowsOnlyInSilence(t *testing.T) {
	var terminal bytes.Buffer
	start := time.Now()
	p := &Progress{out: &terminal, started: start, wrote: start}
	write := func(text string) {
		if _, err := io.WriteString(besideProgress{&terminal, p}, text); err != nil {
			t.Fatal(err)
		}
	}
	p.draw(start.Add(time.Second))
	p.draw(start.Add(3 * time.Second))
	write("half")
	p.draw(start.Add(time.Hour))
	write(" a line\n")
	p.Step("planning", 1, 2)
	p.draw(start.Add(time.Hour))
	p.Stop()
	p.draw(start.Add(time.Hour))
	if got, want := strings.ReplaceAll(terminal.String(), eraseLine, "|"), "|working (3s)|half a line\n|planning 1/2 (1h0m0s)|"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if (Streams{Err: &terminal}).WithProgress().Progress() != nil {
		t.Error("there is a Progress for what is no terminal")
	}
}
