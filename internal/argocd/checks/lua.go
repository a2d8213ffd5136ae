package checks

import (
	"errors"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// checkLua gives the words of a script that parses.
func (s site) checkLua(script string) luaWords {
	if strings.TrimSpace(script) == "" || len(script) > maxParsed {
		return nil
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
	default:
		return scanLua(script)
	}
	return nil
}

// luaWords are a script's tokens, without its comments.
type luaWords []ast.Token

func scanLua(script string) (all luaWords) {
	scanner, lexer := parse.NewScanner(strings.NewReader(script), ""), &parse.Lexer{}
	for {
		token, err := scanner.Scan(lexer)
		if err != nil || token.Type == parse.EOF {
			return all
		}
		all = append(all, token)
	}
}

// at gives a word, or a quote for any string. There is none beyond the ends.
func (w luaWords) at(i int) string {
	switch {
	case i < 0 || i >= len(w):
		return ""
	case w[i].Type == parse.TString:
		return `"`
	case w[i].Type == '.': // the scanner gives it no text
		return "."
	}
	return w[i].Str
}

// missingLibrary finds the first use of a library that Argo CD does not open by default.
func (w luaWords) missingLibrary() (library string, line int) {
	libraries := []string{"string", "math", "os", "io", "coroutine", "debug"}
	methods := []string{"byte", "find", "format", "gmatch", "gsub", "len", "lower", "match", "rep", "reverse", "sub", "upper"}
	own := map[string]bool{} // names that the script gives a meaning of its own
	for i := range w {
		name, field := w.at(i), w.at(i-1) == "." || w.at(i-1) == ":"
		own[name] = own[name] || w.at(i+1) == "=" || w.at(i-3) == "function" || (!field && w.at(i+1) != ".")
	}
	for i, token := range w {
		switch name := w.at(i); {
		case own[name]:
		case w.at(i-1) == ":" && slices.Contains(methods, name):
			return "string", token.Pos.Line
		case w.at(i-1) != "." && w.at(i+1) == "." && slices.Contains(libraries, name):
			return name, token.Pos.Line
		}
	}
	return "", 0
}

// checkHealth takes the setting that would open Lua's libraries for the script, or nothing if they are open.
func (s site) checkHealth(script, opener string) {
	w := s.checkLua(script)
	if library, line := w.missingLibrary(); library != "" && opener != "" {
		s.reportf(CustomizationEffect, line, "the script fails when it uses Lua's %s library; set %s to true", library, opener)
	}
	returned := map[string]bool{}
	for i := range w {
		returned[w.at(i)] = returned[w.at(i)] || w.at(i-1) == "return"
	}
	var set luaWords
	for i, token := range w {
		ofResult := (w.at(i-3) == "." && returned[w.at(i-4)] && w.at(i-5) != ".") || (w.at(i-3) == "{" && w.at(i-4) == "return")
		if w.at(i) == `"` && w.at(i-1) == "=" && w.at(i+1) != ".." && w.at(i-2) == "status" && ofResult {
			set = append(set, token)
		}
	}
	statuses := []string{"Healthy", "Progressing", "Degraded", "Suspended", "Missing", "Unknown"}
	for i, token := range set {
		mayBePlaceholder := i == 0 && len(set) > 1 && suggest(token.Str, statuses) == ""
		if token.Str != "" && !slices.Contains(statuses, token.Str) && !mayBePlaceholder {
			s.reportf(CustomizationEffect, token.Pos.Line, "Argo CD has no health status %s%s", quote(token.Str), suggestOrList(token.Str, statuses))
		}
	}
}

func (s site) checkActionScript(script string) {
	library, line := s.checkLua(script).missingLibrary()
	switch library {
	case "":
	case "os":
		s.reportf(CustomizationEffect, line, `the script fails when it uses os; begin it with local os = require("os")`)
	default:
		s.reportf(CustomizationEffect, line, "the script fails when it uses Lua's %s library; useOpenLibs is only for health checks", library)
	}
}
