package checks

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/expr-lang/expr/parser"
)

func TestExpressionsAreJudgedAsTheirLibraryDoes(t *testing.T) {
	words := strings.Fields(`app a.b ?. . 'x' "y" 1 nil ( ) [ ] { } , : ? ?? == != = < and or not in` +
		` ! - + && | .. # #index matches all( f( ' let ; contains`)
	random := rand.New(rand.NewPCG(1, 2))
	var valid, invalid, caught int
	for range 100_000 {
		parts := make([]string, 1+random.IntN(6))
		for i := range parts {
			parts[i] = words[random.IntN(len(words))]
		}
		expression := strings.Join(parts, " ")
		_, err := parser.Parse(expression)
		fault := expressionFault(expression)
		switch {
		case err == nil && fault != "":
			t.Fatalf("%s is valid, but was refused: %s", expression, fault)
		case err == nil:
			valid++
		case fault != "":
			caught++
			fallthrough
		default:
			invalid++
		}
	}
	if valid < 1000 || caught < invalid*8/10 {
		t.Errorf("%d expressions were valid, and %d of %d invalid ones were caught", valid, caught, invalid)
	}
	for _, expression := range []string{
		`app.status?.operationState.phase in ['Error', 'Failed',] and not (a ?: b)`, `all(app.items, {.ready && # != nil}) ? x[1:] : {"a": f()}`,
		`time.Now().Sub(time.Parse(app.status.startedAt)).Minutes() >= 5 and app.name not in [] and a?.["b"] | len()`,
	} {
		if fault := expressionFault(expression); fault != "" {
			t.Errorf("%s was refused: %s", expression, fault)
		}
	}
}
