package show

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf16"

	"sigs.k8s.io/yaml"
)

// JSON writes a value as an indented document.
func JSON(out io.Writer, value any) error { return write(out, encode(value, "  ")) }

// JSONLine writes a value on one line.
func JSONLine(out io.Writer, value any) error { return write(out, EncodeLine(value)) }

// EncodeLine gives the line that JSONLine writes.
func EncodeLine(value any) []byte { return encode(value, "") }

// YAML writes a value as a document, with the keys that it has in JSON.
func YAML(out io.Writer, value any) error {
	text, err := yaml.JSONToYAML(EncodeLine(value))
	if err != nil {
		return fmt.Errorf("write YAML: %w", err)
	}
	return write(out, text)
}

// Manifests writes objects as YAML documents, each after a separator.
func Manifests(out io.Writer, objects []map[string]any) error {
	for _, object := range objects {
		if err := cmp.Or(write(out, []byte("---\n")), YAML(out, object)); err != nil {
			return err
		}
	}
	return nil
}

func write(out io.Writer, text []byte) error {
	_, err := out.Write(text)
	return err
}

// encode takes plain data, as quickjson.Marshal does, and panics on anything else.
func encode(value any, indent string) []byte {
	var text, safe bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		panic(fmt.Sprintf("%T is not plain data: %v", value, err))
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
	return safe.Bytes()
}
