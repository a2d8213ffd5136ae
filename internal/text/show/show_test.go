package show

import (
	"bytes"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/secret/mask"
)

func document(t *testing.T, text string) []byte {
	t.Helper()
	data, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestChangesAreDrawnAsText(t *testing.T) {
	var out bytes.Buffer
	p := NewPrinter(&out)
	p.Changes("", mask.Diff("ConfigMap",
		document(t, `{a: 1, b: x, d: "1\n2\n3\n4\n5\n", e: "true"}`),
		document(t, `{a: 2, c: "\e[2J", d: "1\n2\n3\n4\nfive\a\n", e: true}`), false))
	p.Changes("", mask.Diff("Secret",
		document(t, `{kind: Secret, data: {k: aGlkZGVuOjAw}}`), document(t, `{kind: Secret, data: {k: aGlkZGVuOjAx}}`), true))
	p.Line("%s %v %d", Red.Of("a\nb"), errors.New("\u202e"), 3)
	p.Table([][]any{{"a", 1}, {Bold.Of("long"), "\r"}})
	if err := errors.Join(p.Flush(), JSONLine(&out, "\u009b<")); err != nil {
		t.Fatal(err)
	}
	want := `~ a: 1 → 2
- b: x
+ c: "\u001b[2J"
~ d:
      3
      4
    - 5
    + five\a
~ e: "true" → true
~ data.k: (masked:1) → (masked:2)
a\nb \u202e 3
a     1
long  \r
"\u009b<"
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}
