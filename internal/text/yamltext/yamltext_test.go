package yamltext

import (
	"strings"
	"testing"
)

func TestAliasesMayAddOnlySoMuch(t *testing.T) {
	aliases := func(name string, n int) string { return "[" + strings.Repeat("*"+name+",", n) + "]" }
	for text, allowed := range map[string]bool{
		"{a: &a " + strings.Repeat("x", 1000) + ", b: " + aliases("a", 30) + "}":                                   true,
		"{a: &a " + strings.Repeat("x", 100_000) + ", b: " + aliases("a", 5) + "}":                                 false,
		"{a: &a [x], b: &b " + aliases("a", 20) + ", c: &c " + aliases("b", 20) + ", d: " + aliases("c", 20) + "}": false,
	} {
		if _, fault := Parse(text); (fault == nil) != allowed {
			t.Errorf("%.50s gives %v", text, fault)
		}
	}
}
