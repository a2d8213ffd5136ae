package checks

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/itchyny/gojq"
	"github.com/yuin/gopher-lua/parse"

	"github.com/argolog/argolog/internal/text/yamltext"
)

const customizationsKey = "resource.customizations"

// checkCustomization checks a key of the form resource.customizations.TYPE.GROUP_KIND, or the one key that holds them all.
func (s site) checkCustomization(key, value string) {
	parts := strings.SplitN(key, ".", 4)
	switch {
	case key == customizationsKey:
		s.checkAllCustomizations(value)
		return
	case len(parts) < 4:
		s.reportf(UnknownKey, 0, "Argo CD does not read this key; write %s.TYPE.GROUP_KIND", customizationsKey)
		return
	case parts[3] == "" || strings.Count(parts[3], "_") > 1:
		s.reportf(Customization, 0, "%s is neither KIND nor GROUP_KIND", quote(parts[3]))
	}
	switch topic := parts[2]; topic {
	case "health":
		s.checkLua(value)
	case "actions":
		s.checkActions(value)
	case "ignoreDifferences", "ignoreResourceUpdates":
		s.checkIgnoredFields(value)
	case "useOpenLibs":
		s.checkBoolean(value)
	case "knownTypeFields":
		s.decode(value, &[]knownTypeField{})
	default:
		topics := []string{"health", "actions", "ignoreDifferences", "ignoreResourceUpdates", "useOpenLibs", "knownTypeFields"}
		s.reportf(Customization, 0, "there is no customization %s%s", quote(topic), suggestOrList(topic, topics))
	}
}

type knownTypeField struct {
	Field string `json:"field"`
	Type  string `json:"type"`
}

type customization struct {
	Health                string           `json:"health.lua"`
	UseOpenLibs           bool             `json:"health.lua.useOpenLibs"`
	Actions               string           `json:"actions"`
	IgnoreDifferences     string           `json:"ignoreDifferences"`
	IgnoreResourceUpdates string           `json:"ignoreResourceUpdates"`
	KnownTypeFields       []knownTypeField `json:"knownTypeFields"`
}

// UnmarshalJSON keeps the YAML library from taking a number for text, as Argo CD's own type does.
func (c *customization) UnmarshalJSON(document []byte) error {
	type plain customization
	return json.Unmarshal(document, (*plain)(c))
}

func (s site) checkAllCustomizations(text string) {
	for _, kind := range yamltext.Entries(s.decode(text, &map[string]customization{})) {
		script, actions := yamltext.Child(kind, "health.lua"), yamltext.Child(kind, "actions")
		s.inside(script).checkLua(textOf(script))
		s.inside(actions).checkActions(textOf(actions))
		for _, topic := range []string{"ignoreDifferences", "ignoreResourceUpdates"} {
			fields := yamltext.Child(kind, topic)
			s.inside(fields).checkIgnoredFields(textOf(fields))
		}
	}
}

func (s site) checkActions(text string) {
	root := s.decode(text, &struct {
		Discovery   string `json:"discovery.lua"`
		Definitions []struct {
			Name   string `json:"name"`
			Action string `json:"action.lua"`
		} `json:"definitions"`
		MergeBuiltinActions bool `json:"mergeBuiltinActions"`
	}{})
	discovery := yamltext.Child(root, "discovery.lua")
	s.inside(discovery).checkLua(textOf(discovery))
	for _, definition := range yamltext.Items(yamltext.Child(root, "definitions")) {
		script := yamltext.Child(definition, "action.lua")
		s.inside(script).checkLua(textOf(script))
	}
}

func (s site) checkLua(script string) {
	if strings.TrimSpace(script) == "" || len(script) > maxParsed {
		return
	}
	_, err := parse.Parse(strings.NewReader(script), "")
	fault, located := errors.AsType[*parse.Error](err)
	switch {
	case located && fault.Pos.Line == parse.EOF:
		lastLine := strings.Count(strings.TrimRight(script, "\n"), "\n") + 1
		s.reportf(Lua, lastLine, "the Lua script ends too early; an end, a bracket or a quote is missing")
	case located:
		s.reportf(Lua, fault.Pos.Line, "the Lua script does not parse: %s near %s", fault.Message, quote(fault.Token))
	case err != nil:
		s.reportf(Lua, 0, "the Lua script does not parse")
	case !strings.Contains(script, "return"):
		s.reportf(IgnoredValue, 0, "the Lua script has no result; end it with a return")
	}
}

func (s site) checkIgnoredFields(text string) {
	root := s.decode(text, &struct {
		JSONPointers          []string `json:"jsonPointers"`
		JQPathExpressions     []string `json:"jqPathExpressions"`
		ManagedFieldsManagers []string `json:"managedFieldsManagers"`
	}{})
	for _, item := range yamltext.Items(yamltext.Child(root, "jsonPointers")) {
		if pointer := textOf(item); !strings.HasPrefix(pointer, "/") {
			s.about(pointer).reportf(IgnoredValue, item.Line, "the JSON pointer %s matches nothing; write it as in /spec/replicas", quote(pointer))
		}
	}
	for _, item := range yamltext.Items(yamltext.Child(root, "jqPathExpressions")) {
		expression := textOf(item)
		if err := compileJQ(expression); err != nil {
			s.about(expression).reportf(JQ, item.Line, "the jq expression %s does not compile: %v", quote(expression), err)
		}
	}
}

// compileJQ wraps the expression as Argo CD does.
func compileJQ(expression string) error {
	if len(expression) > maxParsed {
		return nil
	}
	query, err := gojq.Parse("del(" + expression + ")")
	if err == nil {
		_, err = gojq.Compile(query)
	}
	return err
}
