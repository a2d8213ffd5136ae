package checks

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
)

// object reads a manifest, all of whose parts are the user's.
func object(t *testing.T, kind, name, body string, args ...any) Object {
	t.Helper()
	document, err := yaml.YAMLToJSON([]byte("{" + fmt.Sprintf(body, args...) + "}"))
	if err != nil {
		t.Fatal(err)
	}
	var fields map[string]any
	if err := json.Unmarshal(document, &fields); err != nil {
		t.Fatal(err)
	}
	fields["kind"], fields["apiVersion"] = kind, kinds.Get(kind).GVK.GroupVersion().String()
	if document, err = json.Marshal(fields); err != nil {
		t.Fatal(err)
	}
	manifest, err := kinds.Get(kind).Decode(document)
	if err != nil {
		t.Fatal(err)
	}
	manifest.SetName(name)
	manifest.SetNamespace("cd")
	o := Object{Kind: kind, Manifest: manifest}
	for part := range origin.Values(kinds.Get(kind), manifest) {
		o.Origins.Set(part, "spec")
	}
	return o
}

// configMap takes keys and their values in turn.
func configMap(name string, entries ...string) Object {
	manifest := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: map[string]string{}}
	o := Object{Kind: kinds.ConfigMap, Manifest: manifest}
	for entry := range slices.Chunk(entries, 2) {
		manifest.Data[entry[0]] = entry[1]
		o.Origins.Set(origin.Part{Key: entry[0]}, "spec")
	}
	return o
}

func settings(entries ...string) Object { return configMap(argocd.SettingsConfigMap, entries...) }

// lookup knows Secrets and ConfigMaps with the one key "key". Only the one named bare lacks Argo CD's label.
func lookup(_, name string) Source {
	source := Source{Known: name != "unknown", Exists: name != "absent" && name != "unknown", Keys: []string{"key"}}
	if name != "bare" {
		source.Labels = map[string]string{kinds.PartOfLabel: "argocd"}
	}
	return source
}

// expect compares the findings, each as "check:line message" on a line, with a pattern that has as many lines.
// An invalid one has a ! before it.
func expect(t *testing.T, want string, in Input) {
	t.Helper()
	in.Lookup = lookup
	var got []string
	for _, f := range Run(in) {
		got = append(got, fmt.Sprintf("%s%s:%d %s", map[bool]string{true: "!"}[f.Invalid], f.Check, f.Line, f.Message))
	}
	pattern := "^" + strings.ReplaceAll(want, "\n", ".*\n") + ".*$"
	if text := strings.Join(got, "\n"); (want == "") != (text == "") || !regexp.MustCompile(pattern).MatchString(text) {
		t.Errorf("got:\n%s\nwant:\n%s", text, want)
	}
}

func with(objects ...Object) Input { return Input{Objects: objects} }

func TestOnlyTheUsersPartsAreChecked(t *testing.T) {
	own := settings("exec.enabled", "yes")
	own.Origins = nil
	expect(t, "", with(own))
}

func TestAFindingHasTheLineOnlyOfTextThatTheUserWrote(t *testing.T) {
	for rewritten, line := range map[bool]int{false: 2, true: 0} {
		o := settings("resource.customizations.health.Pod", "a = 1\nreturn a b")
		o.Origins.Put(origin.Part{Key: "resource.customizations.health.Pod"}, origin.Origin{Field: "spec.mine", Rewritten: rewritten})
		if found := Run(with(o)); len(found) != 1 || found[0].Field != "spec.mine" || found[0].Line != line {
			t.Errorf("if rewritten is %t, the findings are %+v", rewritten, found)
		}
	}
}
