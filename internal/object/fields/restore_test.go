package fields

import (
	"fmt"
	"testing"
)

func TestChangedGivesThePathsThatLogsHold(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{`{"l":["z","a"]}`, `{"l":["b"]}`, "[[l =a] [l =b] [l =z]]"},
		{`{"l":[{"name":"z","v":1}]}`, `{"l":[{"name":"z","v":2},{"name":"a","v":1}]}`, "[[l a] [l z v]]"},
		{`{"l":[{"v":1}]}`, `{"l":[{"v":2}]}`, "[[l]]"},
		{`{"l":["a","a"]}`, `{"l":["a"]}`, "[[l]]"},
		{`{"l":["a"]}`, `{"l":["b","b"]}`, "[[l]]"},
	} {
		if got := fmt.Sprint(Changed([]byte(c.before), []byte(c.after))); got != c.want {
			t.Errorf("%s to %s gives %s, want %s", c.before, c.after, got, c.want)
		}
	}
}

func TestRestoreUndoesOneChangeAndKeepsLaterOnes(t *testing.T) {
	for name, c := range map[string]struct{ before, after, current, want string }{
		"a value":           {`{"a":1,"b":1}`, `{"a":2,"b":1}`, `{"a":2,"b":2}`, `{"a":1,"b":2}`},
		"a new map":         {`{}`, `{"a":{"b":1}}`, `{"a":{"b":1},"c":1}`, `{"c":1}`},
		"an empty map":      {`{"a":{}}`, `{}`, `{"c":1}`, `{"a":{},"c":1}`},
		"a named item":      {`{}`, `{"env":[{"name":"A"}]}`, `{"env":[{"name":"A"},{"name":"B"}]}`, `{"env":[{"name":"B"}]}`},
		"an argument":       {`{"l":["-a","1"]}`, `{"l":["-a","2"]}`, `{"l":["-a","2","-b"]}`, `{"l":["-a","1","-b"]}`},
		"an order":          {`{"l":["a","b"]}`, `{"l":["b","a"]}`, `{"l":["b","a"],"c":1}`, `{"c":1,"l":["a","b"]}`},
		"items with no key": {`{"l":[1]}`, `{"l":[1,1]}`, `{"l":[1,1]}`, `{"l":[1]}`},
		"a field of an item": {
			`{"env":[{"name":"A","v":1}]}`, `{"env":[{"name":"A"}]}`,
			`{"env":[{"name":"B"},{"name":"A"}]}`, `{"env":[{"name":"B"},{"name":"A","v":1}]}`,
		},
	} {
		paths := Changed([]byte(c.before), []byte(c.after))
		if got := Restore([]byte(c.current), []byte(c.before), paths); string(got) != c.want {
			t.Errorf("%s: undoing %v gives %s, want %s", name, paths, got, c.want)
		}
	}
}
