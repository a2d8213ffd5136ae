package checks

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

// expressionFault says what is wrong with a trigger's expression, or nothing.
//
// It uses the expr library's lexer, and checks that brackets match and that
// operands and operators alternate. The library's parser would make the linker
// keep every method in the program. A test compares the two.
func expressionFault(expression string) string {
	if expression == "" || len(expression) > maxParsed {
		return ""
	}
	tokens, err := lexer.Lex(file.NewSource(expression))
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), " (")
		return reason
	}
	hasStatements := func(t lexer.Token) bool { return t.Is(lexer.Operator, "let", "if", "else", ";", "::") }
	if slices.ContainsFunc(tokens, hasStatements) {
		return ""
	}
	var e expressionReader
	for _, token := range tokens {
		if fault := e.read(token); fault != "" {
			return fault
		}
		e.last = token
	}
	return ""
}

type expressionReader struct {
	// closers are the brackets that are still expected, innermost last.
	closers []string
	last    lexer.Token
	// afterOperand means that an operator or the end may follow.
	afterOperand bool
}

func (e *expressionReader) read(token lexer.Token) (fault string) {
	isMemberName := e.last.Is(lexer.Operator, ".", "?.") && token.Kind == lexer.Operator && token.Value[0] >= 'a' && token.Value[0] <= 'z'
	switch {
	case token.Kind == lexer.EOF && len(e.closers) > 0:
		return "a " + e.closers[len(e.closers)-1] + " is missing"
	case token.Kind == lexer.EOF && !e.afterOperand:
		return "it ends too early"
	case token.Kind == lexer.EOF:
		return ""
	case token.Kind == lexer.Bracket:
		return e.readBracket(token.Value)
	case token.Kind == lexer.Operator && !isMemberName:
		return e.readOperator(token.Value)
	case e.afterOperand && !e.last.Is(lexer.Operator, "#"):
		return "an operator is missing before " + quote(token.Value)
	}
	e.afterOperand = true
	return ""
}

func (e *expressionReader) readBracket(bracket string) (fault string) {
	if i := strings.Index("([{", bracket); i >= 0 {
		e.closers, e.afterOperand = append(e.closers, ")]}"[i:i+1]), false
		return ""
	}
	mayBeEmpty := e.last.Kind == lexer.Bracket || e.last.Is(lexer.Operator, ",", ":")
	if len(e.closers) == 0 || e.closers[len(e.closers)-1] != bracket || (!e.afterOperand && !mayBeEmpty) {
		return "unexpected " + bracket
	}
	e.closers, e.afterOperand = e.closers[:len(e.closers)-1], true
	return ""
}

func (e *expressionReader) readOperator(operator string) (fault string) {
	mayStart := slices.Contains([]string{"!", "not", "-", "+", ".", ":", "#"}, operator)
	switch {
	case operator == "=":
		return "compare with ==, not ="
	case operator == "&":
		return "write and, or &&"
	case !e.afterOperand && !mayStart && !e.last.Is(lexer.Operator, "not"):
		return "unexpected " + operator
	}
	e.afterOperand = operator == "#"
	return ""
}
