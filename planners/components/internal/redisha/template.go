package redisha

import (
	"maps"
	"regexp"
	"strconv"
	"strings"
)

var placeholder = regexp.MustCompile(`\{\{(each )?(\w+)(?: (\w+)=(\w+))?\}\}|\{\{.*`)

// template fills in placeholders:
//
//	{{name}}            a value, or else the file parts/name; with TLS, parts/name.tls comes first
//	{{name key=value}}  the same, with one more value
//	{{each name}}       the part on a line for each member, whose ordinal is the value n
//
// Package text/template would keep the linker from dropping unused methods, which costs a tenth of the operator's memory.
type template struct {
	tls     bool
	members int
	values  map[string]string
}

func (t template) fill(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		words := placeholder.FindStringSubmatch(match)
		if words[2] == "" {
			panic("the template has a placeholder that cannot be read: " + match)
		}
		each, name := words[1] != "", words[2]
		if value, ok := t.values[name]; ok {
			return value
		}
		if !each {
			return t.part(name, words[3], words[4])
		}
		lines := make([]string, t.members)
		for n := range lines {
			lines[n] = t.part(name, "n", strconv.Itoa(n))
		}
		return strings.Join(lines, "\n")
	})
}

// part fills in one file of the folder parts. A part that exists only for TLS is empty while that is off.
// An unknown name is a mistake in the embedded files, so it panics.
func (t template) part(name, key, value string) string {
	text, plainErr := files.ReadFile("parts/" + name)
	secure, secureErr := files.ReadFile("parts/" + name + ".tls")
	if plainErr != nil && secureErr != nil {
		panic("the template names " + name + ", which is neither a value nor a part")
	}
	if t.tls && secureErr == nil {
		text = secure
	}
	t.values = maps.Clone(t.values)
	t.values[key] = value
	return t.fill(strings.TrimSuffix(string(text), "\n"))
}
