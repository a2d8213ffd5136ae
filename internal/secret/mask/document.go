package mask

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// Document masks any JSON document. With nothing to hide it returns the same bytes. For invalid JSON it returns nil.
func (m *Masker) Document(document []byte) []byte {
	if m == nil {
		return document
	}
	var value any
	if quickjson.Unmarshal(document, &value) != nil {
		return nil
	}
	before := m.replacements
	value = m.value(place{}, value)
	if m.replacements == before {
		return document
	}
	return quickjson.Marshal(value)
}

// place is where a value is: in the field parent.key, perhaps of a container.
type place struct{ parent, key, container string }

func (at place) child(key string) place { return place{at.key, key, at.container} }

func (m *Masker) value(at place, value any) any {
	switch value := value.(type) {
	case string:
		return m.field(at, value)
	case []any:
		if slices.Contains([]string{"args", "command", "extraCommandArgs", "extraRepoCommandArgs"}, at.key) {
			m.arguments(at, value)
			break
		}
		for i, item := range value {
			value[i] = m.value(at, item)
		}
	case map[string]any:
		m.object(at, value)
	}
	return value
}

func (m *Masker) object(at place, object map[string]any) {
	name, _ := object["name"].(string)
	if object["image"] != nil {
		at.container = name
	}
	patchPath, _ := object["path"].(string)
	isPatchOperation := object["op"] != nil && patchPath != ""
	for _, child := range slices.Sorted(maps.Keys(object)) {
		text, isText := object[child].(string)
		switch {
		case child == "data" && object["kind"] == kinds.Secret:
			// The log holds fingerprints here, and they must stay base64.
		case child == "data" && object["kind"] == kinds.ConfigMap:
			object[child] = m.value(at.child(fieldBehind(object)), object[child])
		case child == "value" && isPatchOperation:
			object[child] = m.patchValue(patchPath, object[child])
		case child == "value" && isText && name == "": // a toleration, or a path to match
			object[child] = m.Text(text)
		case child == "value" && isText && permittedNames().variable(name):
			object[child] = m.setting(text)
		default:
			object[child] = m.value(at.child(child), object[child])
		}
	}
}

// fieldBehind names the field of a resource that fills a ConfigMap, so that both are masked alike.
func fieldBehind(configMap map[string]any) string {
	metadata, _ := configMap["metadata"].(map[string]any)
	switch metadata["name"] {
	case argocd.SettingsConfigMap:
		return "extraConfig"
	case argocd.ParamsConfigMap:
		return "cmdParams"
	case argocd.NotificationsConfigMap:
		return notificationsData
	}
	return "data"
}

const notificationsData = "notifications data"

// patchValue masks the value of a JSON patch operation as if it already stood at its path.
func (m *Masker) patchValue(pointer string, value any) any {
	pointer = strings.NewReplacer("~1", "/", "~0", "~").Replace(pointer)
	return m.value(place{parent: path.Base(path.Dir(pointer)), key: path.Base(pointer)}, value)
}

func (m *Masker) field(at place, text string) string {
	isOwnAnnotation := at.parent == "annotations" && strings.HasPrefix(at.key, "argolog/")
	isRouteKey := at.parent == "tls" && at.key == "key"
	switch {
	case text == "" || isOwnAnnotation:
		return text
	case holdsFreeFormYAML(at):
		return m.lines(text, onlyHarmlessKeys)
	case at.parent == "annotations" && strings.Contains(at.key, "snippet"): // a proxy's own configuration, in any syntax
		return m.hide(text)
	case at.key == "value":
		return m.unknownValue(text)
	case m.isUnknownKey(at):
		return m.hideUnlessTrivial(text)
	case isRouteKey || m.rules.secretName.MatchString(at.key):
		return m.hideUnlessReference(text)
	case at.parent == "cmdParams":
		return m.setting(text)
	}
	return m.Text(text)
}

// holdsFreeFormYAML reports whether a field holds YAML text in which any key may have a secret.
func holdsFreeFormYAML(at place) bool {
	switch at.key {
	case "dex.config", "oidc.config", "oidcConfig", "patch", "extension.config", "registries.conf", "plugin.yaml",
		"repositories", "repository.credentials", "initialRepositories", "repositoryCredentials", "configManagementPlugins":
		return true
	case "config":
		return at.parent == "dex"
	}
	switch at.parent {
	case "services":
		return true
	case notificationsData:
		return at.key == "context" || strings.HasPrefix(at.key, "service.")
	}
	return strings.HasPrefix(at.key, "extension.config.")
}

// isUnknownKey reports whether a field is in a map that takes any key, and its key is not known to be harmless.
func (m *Masker) isUnknownKey(at place) bool {
	switch at.parent {
	case "extraConfig":
		return !permittedNames().setting(at.key)
	case "cmdParams":
		return !permittedNames().params[at.key]
	case "context", "volumeAttributes", "options":
		return !m.rules.harmlessKey.MatchString(at.key)
	}
	return false
}

// unknownValue masks a variable or an argument. It hides $name too.
// That is a reference in Argo CD's settings, but Kubernetes expands only $(NAME).
func (m *Masker) unknownValue(text string) string {
	if strings.HasPrefix(text, "$") && !strings.HasPrefix(text, "$(") {
		return m.hide(text)
	}
	return m.hideUnlessTrivial(text)
}

// setting masks the value of a harmless name. If that is an address, it can still have credentials before its host or in its query.
func (m *Masker) setting(text string) string {
	return m.Text(m.replace(m.rules.query, m.replace(m.rules.login, text)))
}

// arguments masks a command line. It shows the names of flags, and the values of those that are harmless.
func (m *Masker) arguments(at place, items []any) {
	previous := ""
	for i, item := range items {
		text, isText := item.(string)
		if !isText {
			items[i] = m.value(at.child(""), item)
			continue
		}
		flag := m.rules.flag.FindStringSubmatch(text)
		switch {
		case flag != nil:
			name, separator, value := flag[1], flag[2], flag[3]
			if _, harmless := permittedNames().flags[name]; harmless {
				items[i] = name + separator + m.setting(value)
			} else {
				items[i] = name + separator + m.unknownValue(value)
			}
		case permittedNames().flags[previous]:
			items[i] = m.setting(text)
		case runsOwnScript(at.container) && strings.Contains(text, "\n"):
			items[i] = m.Text(text)
		case !permittedNames().word(text):
			items[i] = m.unknownValue(text)
		}
		previous = text
	}
}
