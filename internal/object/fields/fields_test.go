package fields

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestDiff(t *testing.T) {
	for name, c := range map[string]struct {
		before, after string
		want          []string
	}{
		"key order is no difference":  {`{"a":1,"b":2}`, `{"b":2,"a":1}`, nil},
		"maps are followed to leaves": {`{"a":{"b":1}}`, `{"a":{"c":2}}`, []string{"a.b: 1 <nil>", "a.c: <nil> 2"}},
		"odd keys are quoted":         {`{}`, `{"data":{"policy.csv":"x"}}`, []string{`data["policy.csv"]: <nil> x`}},
		"large numbers stay exact": {
			`{"n":9007199254740992}`, `{"n":9007199254740993}`, []string{"n: 9007199254740992 9007199254740993"},
		},
		"other objects match by position": {`{"c":[{"v":1},{"v":2}]}`, `{"c":[{"v":1},{"v":3}]}`, []string{"c[1].v: 2 3"}},
		"lists match by name": {
			`{"c":[{"name":"a","v":1},{"name":"b"}]}`, `{"c":[{"name":"z"},{"name":"a","v":2},{"name":"b"}]}`,
			[]string{"c[a].v: 1 2", "c[z]: <nil> map[name:z]"},
		},
		"a new order is a difference": {
			`{"c":[{"name":"a"},{"name":"b"}]}`, `{"c":[{"name":"b"},{"name":"a"}]}`,
			[]string{"c: [map[name:a] map[name:b]] [map[name:b] map[name:a]]"},
		},
		"lists of words are one value": {`{"c":["a","b"]}`, `{"c":["a","c"]}`, []string{"c: [a b] [a c]"}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, change := range Diff([]byte(c.before), []byte(c.after)) {
				got = append(got, fmt.Sprintf("%s: %v %v", change.Path, change.Before, change.After))
			}
			if !slices.Equal(got, c.want) {
				t.Fatalf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAChangeHasItsPathAsSteps(t *testing.T) {
	changes := Diff([]byte(`{"c":[{"name":"a"}]}`), []byte(`{"c":[{"name":"a","m":{"x.y":1}},{"name":"b"}]}`))
	field, item := changes[0], changes[1]
	if !field.At("c", "a", "m", "x.y") || field.At("c") || field.KeyIn("m") != "x.y" || field.KeyIn("a") != "" || field.Item {
		t.Errorf("the field is %+v", field)
	}
	if !item.Under("c") || !item.Under("c", "b") || item.Under("c", "b", "name") || item.Under("b") || !item.Item {
		t.Errorf("the item is %+v", item)
	}
}

func TestALongPathIsNotRepeatedForEachDifference(t *testing.T) {
	for name, around := range map[string][2]string{
		"a long name":  {`{"c":[{"name":"` + strings.Repeat("n", 1000) + `","v":`, `}]}`},
		"deep nesting": {strings.Repeat(`{"a":`, 1000), strings.Repeat(`}`, 1000)},
	} {
		before, after := []byte(around[0]+`{}`+around[1]), []byte(around[0]+`{"x":1,"y":2}`+around[1])
		if changes, paths := Diff(before, after), Changed(before, after); len(changes) != 1 || len(paths) != 1 {
			t.Errorf("%s gives %d changes and %d paths", name, len(changes), len(paths))
		}
	}
}
