// Package mask hides the secrets that resources hold inline, while still showing that they changed.
package mask

import (
	"bytes"
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store/record"
)

const maskPrefix = "(masked:"

// Masker replaces inline secrets by marks such as (masked:3). Equal values get
// equal marks, so a change still shows, and a mark says nothing else of its value.
//
// In environment variables, Dex and OIDC configuration and patches in text, all
// is hidden that is not known to be harmless. Elsewhere it hides private keys,
// passwords in URLs, and what follows a name such as password or token.
// A nil Masker hides nothing.
type Masker struct {
	marks map[record.Hash]int
	uses  int
	rules *rules
}

// New starts numbering at one.
func New() *Masker { return &Masker{marks: map[record.Hash]int{}, rules: compiled()} }

// Count is the number of different values hidden so far.
func (m *Masker) Count() int {
	if m == nil {
		return 0
	}
	return len(m.marks)
}

// Masked reports whether a document holds a mark.
func Masked(document []byte) bool { return bytes.Contains(document, []byte(maskPrefix)) }

func (m *Masker) hide(value string) string {
	key := record.Sum([]byte(value))
	if m.uses++; m.marks[key] == 0 {
		m.marks[key] = len(m.marks) + 1
	}
	return maskPrefix + strconv.Itoa(m.marks[key]) + ")"
}

// Document masks any JSON document. With nothing to hide it gives the same bytes, and what is not JSON becomes nil.
func (m *Masker) Document(document []byte) []byte {
	if m == nil {
		return document
	}
	var value any
	decoder := json.NewDecoder(bytes.NewReader(document))
	if decoder.UseNumber(); decoder.Decode(&value) != nil {
		return nil
	}
	uses := m.uses
	if value = m.walk("", "", value); m.uses != uses {
		document, _ = json.Marshal(value) // it came from JSON
	}
	return document
}

// walk masks the value of key, which is in the value of parent.
func (m *Masker) walk(parent, key string, value any) any {
	switch value := value.(type) {
	case string:
		return m.field(parent, key, value)
	case []any:
		previous := ""
		for i, item := range value {
			text, _ := item.(string)
			if strings.HasPrefix(previous, "-") && m.rules.secretName.MatchString(previous) && text != "" && text[0] != '-' {
				value[i] = m.hideUnlessReference(text)
			} else {
				value[i] = m.walk(parent, key, item)
			}
			previous = text
		}
	case map[string]any:
		m.object(key, value)
	}
	return value
}

func (m *Masker) object(key string, object map[string]any) {
	name, _ := object["name"].(string)
	target, _ := object["path"].(string)
	for _, child := range slices.Sorted(maps.Keys(object)) {
		text, isText := object[child].(string)
		switch {
		case child == "data" && object["kind"] == kinds.Secret: // fingerprints, which must stay base64
		case child == "value" && object["op"] != nil && target != "": // a step of a JSON patch
			target = strings.NewReplacer("~1", "/", "~0", "~").Replace(target)
			object[child] = m.walk(path.Base(path.Dir(target)), path.Base(target), object[child])
		case child == "value" && isText && name != "" && m.rules.harmlessVariable(name, text):
			object[child] = m.Text(text)
		case child == "value" && isText && name == "": // a toleration or a path to match
			object[child] = m.Text(text)
		default:
			object[child] = m.walk(key, child, object[child])
		}
	}
}

func (m *Masker) field(parent, key, text string) string {
	switch {
	case text == "" || strings.HasPrefix(key, "argolog/"):
		return text
	case key == "value" && text[0] == '$' && !strings.HasPrefix(text, "$("): // a variable knows no other reference
		return m.hide(text)
	case key == "value", key == "key" && parent == "tls":
		return m.hideUnlessReference(text)
	case key == "dex.config", key == "oidc.config", key == "oidcConfig", key == "config" && parent == "dex", key == "patch":
		return m.lines(text, m.rules.harmlessKey.MatchString)
	case m.rules.secretName.MatchString(key):
		return m.hideUnlessReference(text)
	}
	return m.Text(text)
}

func (m *Masker) hideUnlessReference(text string) string {
	if m.rules.reference.MatchString(text) {
		return text
	}
	return m.hide(text)
}

// Text masks what looks like a secret in any text, such as a script or an error.
func (m *Masker) Text(text string) string {
	if m == nil || !strings.ContainsAny(text, ":= ") {
		return text
	}
	return m.lines(text, func(key string) bool { return !m.rules.secretName.MatchString(key) })
}

// lines masks text that may be YAML, keeping its layout. It shows the value of a key only if the key is open.
func (m *Masker) lines(text string, open func(key string) bool) string {
	lines := strings.Split(m.replace(m.rules.privateKey, text), "\n")
	key, depth, sealed := "", -1, false
	for i, line := range lines {
		parts := m.rules.line.FindStringSubmatch(line)
		margin, label, value := parts[1], parts[2], parts[4]
		switch {
		case strings.TrimSpace(line) == "":
			continue
		case sealed && len(margin) > depth: // more of a hidden value, whatever it looks like
			label, value = "", line[len(margin):]
		case label != "":
			key, depth = parts[3], len(margin)
			sealed = !open(key) && value != ""
		case len(margin) <= depth:
			key, sealed = "", false
		}
		if open(key) && (open("") || !strings.ContainsAny(value, "{#")) || value == "" {
			value = m.inline(value)
		} else {
			value = m.hideUnlessReference(value)
		}
		lines[i] = margin + label + value
	}
	return strings.Join(lines, "\n")
}

func (m *Masker) inline(text string) string {
	for _, pattern := range m.rules.inline {
		text = m.replace(pattern, text)
	}
	return text
}

// replace hides the pattern's second group, and keeps the first and third around it.
func (m *Masker) replace(pattern *regexp.Regexp, text string) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		parts := pattern.FindStringSubmatch(match)
		return parts[1] + m.hideUnlessReference(parts[2]) + parts[3]
	})
}
