package show

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf16"
)

// JSON writes a value as an indented document.
func JSON(out io.Writer, value any) error { return writeJSON(out, value, "  ") }

// JSONLine writes a value on one line.
func JSONLine(out io.Writer, value any) error { return writeJSON(out, value, "") }

func writeJSON(out io.Writer, value any, indent string) error {
	var text, safe bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return fmt.Errorf("write JSON: %w", err)
	}
	for _, r := range text.String() {
		if r == '\n' || unicode.IsGraphic(r) {
			safe.WriteRune(r)
			continue
		}
		// JSON allows control characters above ASCII, and terminals obey them.
		for _, code := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&safe, `\u%04x`, code)
		}
	}
	_, err := safe.WriteTo(out)
	return err
}
