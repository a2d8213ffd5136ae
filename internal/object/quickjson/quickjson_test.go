package quickjson

import (
	"math"
	"reflect"
	"strings"
	"testing"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

type sample struct {
	Name  string   `json:"name"`
	Count int      `json:"count"`
	Items []sample `json:"items"`
	Rest  any      `json:"rest"`
}

func TestUntypedValuesAreThoseOfKubernetes(t *testing.T) {
	for _, document := range []string{
		`{"a":1,"b":[1.5,-2,1e3,1.0,9007199254740993,92233720368547758070],"c":{"d":null,"e":true,"f":"\u00e9\n"},"g":[],"h":{}}`,
		`{"a":1,"a":2}`, `{"a":"` + "\xff" + `"}`, `[{"a":0}]`, `7`, `null`,
		`{"a":1e999}`, `{"a":`, `[1,`, `[1}`, `{"a":1} 2`, ``, strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000),
	} {
		var got, want any
		err, wantErr := Unmarshal([]byte(document), &got), kjson.Unmarshal([]byte(document), &want)
		if (err == nil) != (wantErr == nil) || (err == nil && !reflect.DeepEqual(got, want)) {
			t.Errorf("%.100s gives %#v and %v, want %#v and %v", document, got, err, want, wantErr)
		}
	}
}

func TestReadKeepsWhatFits(t *testing.T) {
	for document, want := range map[string]sample{
		`{"count":"many","name":"a","rest":{"n":1}}`: {Name: "a", Rest: map[string]any{"n": int64(1)}},
		`{"Name":"a","count":2}`:                     {Count: 2},
		`{"name":"a",`:                               {},
		``:                                           {},
	} {
		if got := Read[sample]([]byte(document)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v, want %+v", document, got, want)
		}
	}
}

func TestOnlyStrictDecodingRefusesAnUnknownField(t *testing.T) {
	document := []byte(`{"items":[{"Name":"a"}]}`)
	if err := Unmarshal(document, &sample{}); err != nil {
		t.Error(err)
	}
}

func TestMarshalKeepsTheBytesThatLogsHaveHashed(t *testing.T) {
	got := Marshal(map[string]any{"b": "<\u2028\xff", "a": []string(nil), "c": 1e21})
	if want := `{"a":null,"b":"\u003c\u2028\ufffd","c":1e+21}`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMarshalPanicsOnWhatIsNotPlainData(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("infinity was encoded")
		}
	}()
	Marshal(math.Inf(1))
}
