package show

import (
	"fmt"
	"io"
	"time"
)

const (
	progressDelay    = 500 * time.Millisecond
	progressInterval = 100 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// Progress keeps one line up to date on a terminal, once the work has taken a while. A nil Progress does nothing.
type Progress struct {
	out   io.Writer
	next  time.Time
	shown bool
}

// NewProgress returns nil unless out is a terminal.
func NewProgress(out io.Writer) *Progress {
	if !isTerminal(out) {
		return nil
	}
	return &Progress{out: out, next: time.Now().Add(progressDelay)}
}

// Step shows "what done/total", or only "what" if total is 0.
func (p *Progress) Step(what string, done, total int) {
	if p == nil || time.Now().Before(p.next) {
		return
	}
	if total > 0 {
		what = fmt.Sprintf("%s %d/%d", what, done, total)
	}
	p.next, p.shown = time.Now().Add(progressInterval), true
	fmt.Fprint(p.out, eraseLine+Clean(what)) //nolint:errcheck // the answer does not depend on it
}

// Clear erases the line, to make way for output.
func (p *Progress) Clear() {
	if p != nil && p.shown {
		p.shown = false
		fmt.Fprint(p.out, eraseLine) //nolint:errcheck // the answer does not depend on it
	}
}
