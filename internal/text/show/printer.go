// Package show writes the commands' output to a terminal, a file or a pipe.
//
// Text from users cannot control the terminal: control characters are written as
// escapes. Colour is used only on a terminal.
package show

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

// Streams are a command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Style is a colour or weight, by its ANSI code.
type Style int

// The styles.
const (
	Plain  Style = 0
	Bold   Style = 1
	Dim    Style = 2
	Red    Style = 31
	Green  Style = 32
	Yellow Style = 33
	Cyan   Style = 36
)

// Styled is text that a Printer colours if colour is on.
type Styled struct {
	Style Style
	Text  string
}

// Of returns text in the style.
func (s Style) Of(text string) Styled { return Styled{s, text} }

// Printer writes lines of text. It is buffered; Flush reports the first error.
type Printer struct {
	out    *bufio.Writer
	colour bool
}

// NewPrinter writes to out, in colour if that is a terminal and NO_COLOR is not set.
func NewPrinter(out io.Writer) *Printer {
	return &Printer{bufio.NewWriter(out), isTerminal(out) && os.Getenv("NO_COLOR") == ""}
}

func isTerminal(out io.Writer) bool {
	if beside, ok := out.(besideProgress); ok {
		out = beside.Writer
	}
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// Line writes one line. The format is trusted. The arguments, which may be Styled, pass through Clean.
func (p *Printer) Line(format string, args ...any) {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case int, int32, int64, uint64, float64:
			safe[i] = arg
		default:
			safe[i] = p.paint(styled(arg))
		}
	}
	fmt.Fprintln(p.out, strings.TrimRight(fmt.Sprintf(format, safe...), " ")) // Flush reports an error
}

// Table writes rows of strings, numbers and Styled text in aligned columns.
func (p *Printer) Table(rows [][]any) {
	widths := map[int]int{}
	width := func(cell any) int { return utf8.RuneCountInString(Clean(styled(cell).Text)) }
	for _, row := range rows {
		for i := range len(row) - 1 { // nothing has to line up after a row's last cell
			widths[i] = max(widths[i], width(row[i]))
		}
	}
	for _, row := range rows {
		var format string
		for i, cell := range row {
			format += "%v" + strings.Repeat(" ", max(widths[i]-width(cell), 0)+2)
		}
		p.Line(format, row...)
	}
}

// Lines writes each text as a line, and then flushes.
func (p *Printer) Lines(texts ...string) error {
	for _, text := range texts {
		p.Line("%s", text)
	}
	return p.Flush()
}

// Flush writes what is buffered.
func (p *Printer) Flush() error { return p.out.Flush() }

func styled(value any) Styled {
	if s, ok := value.(Styled); ok {
		return s
	}
	return Styled{Text: fmt.Sprint(value)}
}

func (p *Printer) paint(s Styled) string {
	if !p.colour || s.Style == Plain || s.Text == "" {
		return Clean(s.Text)
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[0m", s.Style, Clean(s.Text))
}

// Clean writes line breaks, control characters and invisible ones as escapes.
func Clean(text string) string {
	var clean strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			clean.WriteRune(r)
		} else {
			clean.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return clean.String()
}
