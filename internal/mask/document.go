package mask

import (
	"bytes"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/kinds"
)

// Document masks any JSON document. With nothing to hide it returns the same bytes. For invalid JSON it returns nil.
func (m *Masker) Document(document []byte) []byte {
	if m == nil {
		return document
	}
	var value any
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return nil
	}
	before := m.replacements
	value = m.value("", "", value)
	if m.replacements == before {
		return document
	}
	masked, _ := json.Marshal(value) // it came from JSON
	return masked
}

// value masks the value of the field parent.key.
func (m *Masker) value(parent, key string, value any) any {
	switch value := value.(type) {
	case string:
		return m.field(parent, key, value)
	case []any:
		m.list(parent, key, value)
	case map[string]any:
		m.object(key, value)
	}
	return value
}

// list also hides the argument after a flag such as --password.
func (m *Masker) list(parent, key string, items []any) {
	afterSecretFlag := false
	for i, item := range items {
		text, _ := item.(string)
		isFlag := strings.HasPrefix(text, "-")
		if afterSecretFlag && text != "" && !isFlag {
			items[i] = m.hideUnlessReference(text)
		} else {
			items[i] = m.value(parent, key, item)
		}
		afterSecretFlag = isFlag && m.rules.secretName.MatchString(text)
	}
}

func (m *Masker) object(key string, object map[string]any) {
	name, _ := object["name"].(string)
	patchPath, _ := object["path"].(string)
	isPatchOperation := object["op"] != nil && patchPath != ""
	for _, child := range slices.Sorted(maps.Keys(object)) {
		text, isText := object[child].(string)
		switch {
		case child == "data" && object["kind"] == kinds.Secret:
			// The log holds fingerprints here, and they must stay base64.
		case child == "value" && isPatchOperation:
			object[child] = m.patchValue(patchPath, object[child])
		case child == "value" && isText && m.isPlainValue(name, text):
			object[child] = m.Text(text)
		default:
			object[child] = m.value(key, child, object[child])
		}
	}
}

// patchValue masks the value of a JSON patch operation as if it already stood at its path.
func (m *Masker) patchValue(pointer string, value any) any {
	pointer = strings.NewReplacer("~1", "/", "~0", "~").Replace(pointer)
	return m.value(path.Base(path.Dir(pointer)), path.Base(pointer), value)
}

// isPlainValue reports whether the field "value" of an object may be shown. With a name, the
// object is taken for an environment variable. Without one, it is a toleration or a path to match.
func (m *Masker) isPlainValue(name, value string) bool {
	return name == "" || m.rules.harmlessVariable(name, value)
}

func (m *Masker) field(parent, key, text string) string {
	isOwnAnnotation := strings.HasPrefix(key, "argolog/")
	isRouteKey := parent == "tls" && key == "key"
	switch {
	case text == "" || isOwnAnnotation:
		return text
	case key == "value":
		return m.variableValue(text)
	case isFreeFormConfig(parent, key):
		return m.lines(text, onlyHarmlessKeys)
	case isRouteKey || m.rules.secretName.MatchString(key):
		return m.hideUnlessReference(text)
	}
	return m.Text(text)
}

// variableValue hides $name too. That is a reference in Argo CD's settings, but Kubernetes expands only $(NAME).
func (m *Masker) variableValue(text string) string {
	if strings.HasPrefix(text, "$") && !strings.HasPrefix(text, "$(") {
		return m.hide(text)
	}
	return m.hideUnlessReference(text)
}

// isFreeFormConfig reports whether a field holds YAML text in which any key may have a secret.
func isFreeFormConfig(parent, key string) bool {
	switch key {
	case "dex.config", "oidc.config", "oidcConfig", "patch":
		return true
	case "config":
		return parent == "dex"
	}
	return false
}
