package show

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

const (
	progressDelay    = 2 * time.Second
	progressInterval = 200 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// Progress keeps one line up to date on a terminal while a command has printed nothing for a while. A nil Progress does nothing.
type Progress struct {
	mu             sync.Mutex
	out            io.Writer
	step           string
	started, wrote time.Time
	// midLine means that the command's output has stopped within a line.
	shown, midLine, stopped bool
}

// WithProgress gives streams whose writes make way for a Progress on Err, if that is a terminal. The caller stops that.
func (s Streams) WithProgress() Streams {
	if !isTerminal(s.Err) {
		return s
	}
	p := &Progress{out: s.Err, started: time.Now(), wrote: time.Now()}
	go func() {
		for p.draw(time.Now()) {
			time.Sleep(progressInterval)
		}
	}()
	if !isFile(s.Out) { // what goes into a pipe may still reach the terminal
		s.Out = besideProgress{s.Out, p}
	}
	return Streams{In: s.In, Out: s.Out, Err: besideProgress{s.Err, p}}
}

func isFile(out io.Writer) bool {
	file, _ := out.(*os.File)
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// Progress gives the one that WithProgress has started, or nil.
func (s Streams) Progress() *Progress {
	beside, _ := s.Err.(besideProgress)
	return beside.progress
}

// Step makes the line say "what done/total", or only "what" if total is 0.
func (p *Progress) Step(what string, done, total int) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.step = what; total > 0 {
		p.step = fmt.Sprintf("%s %d/%d", what, done, total)
	}
}

// Stop erases the line for good.
func (p *Progress) Stop() {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
	p.show("")
}

// draw reports whether to go on.
func (p *Progress) draw(now time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.stopped && !p.midLine && now.Sub(p.wrote) >= progressDelay {
		p.show(fmt.Sprintf("%s (%s)", Clean(cmp.Or(p.step, "working")), now.Sub(p.started).Truncate(time.Second)))
	}
	return !p.stopped
}

func (p *Progress) show(text string) {
	if p.shown || text != "" {
		fmt.Fprint(p.out, eraseLine+text) //nolint:errcheck // the answer does not depend on it
	}
	p.shown = text != ""
}

type besideProgress struct {
	io.Writer
	progress *Progress
}

func (b besideProgress) Write(data []byte) (int, error) {
	p := b.progress
	p.mu.Lock()
	defer p.mu.Unlock()
	p.show("")
	n, err := b.Writer.Write(data)
	p.wrote, p.midLine = time.Now(), !bytes.HasSuffix(data, []byte("\n"))
	return n, err
}
