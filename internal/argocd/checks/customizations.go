package checks

import (
	"encoding/json"
	"strings"

	"github.com/itchyny/gojq"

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
	case parts[3] != "all":
		group, kind := splitKind(parts[3], "_")
		s.checkKind(0, group, kind)
	}
	switch topic := parts[2]; topic {
	case "health":
		opener := customizationsKey + ".useOpenLibs." + parts[3]
		if s.settings.Switch(opener, false) || strings.Contains(s.config[customizationsKey], "useOpenLibs") {
			opener = ""
		}
		s.checkHealth(value, opener)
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

func splitKind(name, separator string) (group, kind string) {
	i := strings.LastIndex(name, separator)
	return name[:max(i, 0)], name[i+1:]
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
	all := map[string]customization{}
	for name, kind := range yamltext.Entries(s.decode(text, &all)) {
		group, kindName := splitKind(name.Value, "/")
		s.checkKind(name.Line, group, kindName)
		opener := "health.lua.useOpenLibs"
		if all[name.Value].UseOpenLibs || s.settings.Switch(customizationsKey+".useOpenLibs."+strings.ReplaceAll(name.Value, "/", "_"), false) {
			opener = ""
		}
		script, actions := yamltext.Child(kind, "health.lua"), yamltext.Child(kind, "actions")
		s.inside(script).checkHealth(textOf(script), opener)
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
	s.inside(discovery).checkActionScript(textOf(discovery))
	mayBeNamed := strings.Contains(text, "mergeBuiltinActions") || strings.Contains(textOf(discovery), "..") ||
		len(textOf(discovery)) > maxParsed
	for _, definition := range yamltext.Items(yamltext.Child(root, "definitions")) {
		script := yamltext.Child(definition, "action.lua")
		s.inside(script).checkActionScript(textOf(script))
		name := textOf(yamltext.Child(definition, "name"))
		if !mayBeNamed && !strings.Contains(textOf(discovery), name) {
			s.reportf(CustomizationEffect, definition.Line, "the action %s is never offered, because discovery.lua does not name it", quote(name))
		}
	}
}

func (s site) checkIgnoredFields(text string) {
	root := s.decode(text, &struct {
		JSONPointers          []string `json:"jsonPointers"`
		JQPathExpressions     []string `json:"jqPathExpressions"`
		ManagedFieldsManagers []string `json:"managedFieldsManagers"`
	}{})
	for _, item := range yamltext.Items(yamltext.Child(root, "jsonPointers")) {
		pointer := textOf(item)
		if advice := whyNoField(pointer); advice != "" {
			s.about(pointer).reportf(IgnoredValue, item.Line, "the JSON pointer %s matches nothing; %s", quote(pointer), advice)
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
