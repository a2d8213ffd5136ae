// Package pattern matches the names of namespaces against globs and regular expressions, as Argo CD reads them.
//
// Matching takes polynomial time for every pattern, look-ahead and look-behind
// included. What cannot be matched that way, such as a back-reference, does not compile.
package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
)

const (
	maxLength = 1024
	// maxName is the longest that a namespace's name can be.
	maxName = 63
)

// Pattern is a compiled pattern.
type Pattern struct{ tree *syntax.Regexp }

// Compile reads a pattern that is also passed to Argo CD: a regular expression between
// slashes, which is not anchored, or else a glob. It refuses what Argo CD would refuse or misread.
func Compile(text string) (Pattern, error) {
	isExpression := len(text) >= 2 && text[0] == '/' && text[len(text)-1] == '/'
	switch {
	case isExpression && strings.Contains(text, "(?)"):
		return Pattern{}, errors.New("a group sets no flag")
	case isExpression:
		return parse(text, markLookarounds(text[1:len(text)-1]))
	case strings.Contains(text, "{}"):
		return Pattern{}, errors.New("the braces are empty")
	case strings.Contains(plainClasses.ReplaceAllString(text, ""), "["):
		return Pattern{}, errors.New("brackets must hold one range, such as [a-z], or a list of characters without a dash")
	}
	return Glob(text)
}

// plainClasses finds escaped characters, and the character classes that Argo CD's glob library reads as people expect.
var plainClasses = regexp.MustCompile(`\\.|\[!?([^]\\-]-[^]\\-]|[^]\\-]+)\]`)

// Glob reads a pattern with *, ?, [a-z], [!a-z] and {a,b}.
func Glob(text string) (Pattern, error) {
	var expr strings.Builder
	var depth int
	var inClass, escaped bool
	for i, r := range text {
		switch {
		case escaped:
			fmt.Fprintf(&expr, `\x{%x}`, r)
			escaped = false
		case r == '\\':
			escaped = true
		case inClass && r == '!' && text[i-1] == '[':
			expr.WriteByte('^')
		case (inClass && (r == ']' || r == '-')) || (!inClass && r == '['):
			expr.WriteRune(r)
			inClass = r != ']'
		case !inClass && r == '*':
			expr.WriteString(".*")
		case !inClass && r == '?':
			expr.WriteByte('.')
		case !inClass && r == '{':
			expr.WriteString("(?:")
			depth++
		case !inClass && depth > 0 && r == ',':
			expr.WriteByte('|')
		case !inClass && depth > 0 && r == '}':
			expr.WriteByte(')')
			depth--
		default:
			fmt.Fprintf(&expr, `\x{%x}`, r)
		}
	}
	return parse(text, "^"+expr.String()+"$")
}

func parse(text, expr string) (Pattern, error) {
	if len(text) > maxLength {
		return Pattern{}, fmt.Errorf("longer than %d characters", maxLength)
	}
	tree, err := syntax.Parse(expr, syntax.Perl)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return Pattern{}, errors.New(fault.Code.String()) // without the expression, which is not what the user wrote
	}
	return Pattern{tree}, err
}

// The parser knows no lookarounds, so they pass through it as groups with these names.
const (
	ahead     = "_ahead"
	notAhead  = "_not_ahead"
	behind    = "_behind"
	notBehind = "_not_behind"
)

func markLookarounds(expr string) string {
	return strings.NewReplacer(`\\`, `\\`, `\(`, `\(`,
		"(?=", "(?P<"+ahead+">", "(?!", "(?P<"+notAhead+">", "(?<=", "(?P<"+behind+">", "(?<!", "(?P<"+notBehind+">").Replace(expr)
}

// Match reports whether the pattern matches a name.
func (p Pattern) Match(name string) bool {
	if len(name) > maxName {
		return false
	}
	return subject(name).reach(p.tree).from(subject(name).everywhere()) != 0
}
