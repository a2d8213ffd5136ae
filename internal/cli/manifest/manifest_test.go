package manifest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	xunicode "golang.org/x/text/encoding/unicode"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/argolog/argolog/internal/object/kinds"
)

const head = "apiVersion: argoproj.io/v1beta1\nkind: ArgoCD\nmetadata:\n  name: argocd\n"

const clean = head + `spec:
  version: "3.10"
  banner: {content: "Café 🚀"}
  ha:
    enabled: true
  rbac:
    policy: |
      g, a, role:admin
      g, b, role:admin
`

const cleanJSON = `{"apiVersion":"argoproj.io/v1beta1","kind":"ArgoCD","metadata":{"name":"argocd","namespace":"cd"},` +
	`"spec":{"banner":{"content":"Café 🚀"},"ha":{"enabled":true},"rbac":{"policy":"g, a, role:admin\ng, b, role:admin\n"},"version":"3.10"}}`

func read(text string) ([]Object, error) {
	return NewReader().Read([]string{"-"}, strings.NewReader(text), "cd")
}

func utf16(t *testing.T, order xunicode.Endianness, text string) string {
	encoded, err := xunicode.UTF16(order, xunicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, text := range map[string]string{
		"clean":             clean,
		"CRLF":              crlf,
		"BOM":               "\ufeff" + clean,
		"PowerShell":        utf16(t, xunicode.LittleEndian, crlf),
		"big-endian":        utf16(t, xunicode.BigEndian, clean),
		"JSON":              cleanJSON,
		"JSON in ASCII":     strings.NewReplacer("🚀", `\ud83d\ude80`, "/", `\/`, ",\"", ",\n\t\"").Replace(cleanJSON),
		"JSON stream":       `{"apiVersion":"v1","kind":"Service"}` + "\n" + cleanJSON,
		"empty documents":   "---\n# nothing\n---\n" + clean + "---\n...\n",
		"unrelated kinds":   "apiVersion: argoproj.io/v1alpha1\nkind: Application\nspec: {a: 1, a: 2}\n---\n" + clean,
		"List":              `{"apiVersion":"v1","kind":"List","items":[` + cleanJSON + `]}`,
		"the same twice":    clean + "---\n" + clean,
		"v1alpha1":          strings.Replace(clean, "v1beta1", "v1alpha1", 1),
		"YAML 1.1 booleans": strings.Replace(clean, "true", "yes", 1),
		"nulls":             clean + "  server:\n  image: null\n",
		"merge keys":        strings.Replace(clean, "enabled: true", "<<: [{enabled: true}, {enabled: false}]", 1),
		"a dump": strings.Replace(clean, "metadata:\n", `status: {phase: Available, someday: 1}
metadata:
  uid: 0b5c
  resourceVersion: "7"
  generation: 3
  creationTimestamp: 2026-01-01T00:00:00Z
  finalizers: [argoproj.io/finalizer]
  managedFields: [{manager: kubectl, fieldsV1: {"f:spec": {}}}]
  annotations: {kubectl.kubernetes.io/last-applied-configuration: "{}"}
`, 1),
	} {
		t.Run(name, func(t *testing.T) {
			objects, err := read(text)
			if err != nil || len(objects) != 1 {
				t.Fatalf("got %d objects and the error %v", len(objects), err)
			}
			if diff := cmp.Diff(cleanJSON, string(objects[0].JSON)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\n"

func refusals() map[string]string {
	bomb := head + "spec:\n  server:\n    initContainers: [&c {name: c, env: [&e {name: e}" +
		strings.Repeat(", *e", 2000) + "]}" + strings.Repeat(", *c", 2000) + "]\n"
	return map[string]string{
		head + "spec:\n  server:\n    replica: 2\n":                 ":7: spec.server.replica: unknown field; did you mean replicas?",
		head + "spec:\n  repo: {autoTLS: openshift}\n":              ":6: spec.repo.autoTLS: unknown field; did you mean autotls?",
		head + "spec:\n  insecure: true\n":                          ":6: spec.insecure: unknown field; it belongs under server",
		head + "  label: {a: b}\n":                                  ":5: metadata.label: unknown field; did you mean labels?",
		head + "spec:\n  image: a\n  image: b\n":                    ":7: spec.image: duplicate key, first on line 6",
		head + "spec:\n  version: 3.10\n":                           ":6: spec.version: must be a string, not a number; put it in quotes",
		head + "spec:\n  server: {replicas: two}\n":                 ":6: spec.server.replicas: must be a whole number, not a string",
		head + "spec:\n  server: {replicas: 1.5}\n":                 ":6: spec.server.replicas: must be a whole number, not a fraction",
		head + "spec:\n  server: {replicas: 3000000000}\n":          ":6: spec.server.replicas: is out of range",
		head + "spec:\n  sourceNamespaces: {a: b}\n":                ":6: spec.sourceNamespaces: must be a list, not an object",
		head + "spec:\n  sourceNamespaces:\n  - a\n  -\n":           ":8: spec.sourceNamespaces[1]: is empty",
		head + "spec:\n  localUsers:\n  - login: true\n":            ":7: spec.localUsers[0].name: is required",
		head + "spec:\n  imagePullPolicy: always\n":                 ":6: spec.imagePullPolicy: should be one of [Always IfNotPresent Never]",
		head + "spec:\n  ha:\n    enabled: true\n    replicas: 4\n": ":8: spec.ha.replicas: must be odd",
		head + "spec:\n  \"a\\e[2J\": 1\n":                          `:6: spec.a\x1b[2J: unknown field`,
		head + "spec:\n  image: {{ .Values.image }}\n":              ":6: spec.image: must be a string, not an object",
		head + "spec:\n\timage: a\n":                                ":6: invalid YAML: found character that cannot start any token",
		head + "spec:\n  image: caf\xe9\n":                          ":6: the text is not UTF-8; save the file as UTF-8",
		strings.Replace(head, "argocd", "Argo_CD", 1):               `:4: metadata.name: Invalid value: "Argo_CD"`,
		strings.Replace(head, "ArgoCD", "Argocd", 1):                ":1: kind: Argocd is unknown; did you mean ArgoCD?",
		"spec: {}\n": ":1: not a Kubernetes manifest: it needs both apiVersion and kind",
		head + "---\n" + head + "spec: {image: a}\n":                   ":6: ArgoCD/cd/argocd is also defined, differently, at <stdin>:1",
		"{\"apiVersion\":\"v1\",\"kind\":\"Secret\",\n\"dta\":{}}":     ":2: dta: unknown field; did you mean data?",
		secret + "data: {password: hunter2!}\n":                        ":4: data.password: must be base64",
		secret + "stringData: {password: *hunter2}\n":                  ": invalid YAML: an alias has no anchor",
		secret + "stringData: {password: !!int hunter2}\n":             ":4: stringData.password: does not fit its tag",
		secret + "stringData: {password: !hunter2 }\nimmutable: 1\n":   ":5: immutable: must be true or false",
		secret + "stringData: {a: " + strings.Repeat("a", 4<<20) + "}": ":1: the Secret is larger than 3 MiB",
		strings.Repeat("#", maxFile+1):                                 ": the file is larger than 8 MiB",
		strings.Repeat("[", 10_001):                                    ": invalid YAML: exceeded max depth of 10000",
		"&l {apiVersion: v1, kind: List, items: [*l]}":                 ":1: values are nested more than 64 deep",
		head + "spec: &s {<<: *s}\n":                                   ":5: values are nested more than 64 deep",
		bomb:                                                           ":7: aliases make the file more than 16 times larger",

		head + head: ":5: apiVersion: duplicate key, first on line 1; is a --- missing between two documents?",

		head + "spec:\n  extraConfig: {exec.enabled: on}\n": ":6: spec.extraConfig.exec.enabled: must be a string, not true or false; " +
			"put it in quotes",

		strings.Replace(head, "v1beta1", "v1", 1): ":1: apiVersion: ArgoCD is served as argoproj.io/v1beta1, not argoproj.io/v1",
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range refusals() {
		_, err := read(text)
		if err == nil || !strings.Contains(err.Error(), "<stdin>"+want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.200s\ngot  %v\nwant <stdin>%s", text, err, want)
		}
	}
}

func TestAllErrorsAtOnceButNotTooMany(t *testing.T) {
	text := head + "spec:\n"
	for i := range 50 {
		text += fmt.Sprintf("  field%d: 1\n", i)
	}
	_, err := read(text)
	if lines := strings.Split(fmt.Sprint(err), "\n"); len(lines) != maxErrors+1 || lines[0] != "the first 10 errors:" {
		t.Errorf("got %v", err)
	}
}

func TestFoldersHoldMoreThanManifests(t *testing.T) {
	folder := filepath.Join(t.TempDir(), ".config")
	for name, text := range map[string]string{
		"base/argocd.YML": clean, "secret.json": `{"apiVersion":"v1","kind":"Secret","metadata":{"name":"s"}}`,
		"Chart.yaml": "apiVersion: v2\nname: cd\n", "patch.yaml": "- op: remove\n", "README.md": "{", ".git/x.yaml": "{", ".#argocd.yaml": "{",
	} {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	objects, err := NewReader().Read([]string{folder}, nil, "cd")
	if err != nil || len(objects) != 2 || objects[0].Source != filepath.Join(folder, "base", "argocd.YML:1") {
		t.Errorf("got %v and the error %v", objects, err)
	}
}

func TestEveryRuleOfTheCRDsIsRepeated(t *testing.T) {
	offenders := []any{int64(4), map[string]any{
		"sso": 1, "oidcConfig": 1, "minAvailable": 1, "maxUnavailable": 1, "usernameSecretRef": 1, "loadBalancerClass": 1,
		"termination": "passthrough", "insecureEdgeTerminationPolicy": "Allow", "enabled": true,
	}}
	var rules int
	var visit func(s *spec.Schema)
	visit = func(s *spec.Schema) {
		for _, message := range ruleMessages(s) {
			if rules++; holds(message, offenders[0]) && holds(message, offenders[1]) {
				t.Errorf("nothing breaks the rule %q: add it to holds, and an offender here", message)
			}
		}
		for name := range s.Properties {
			visit(property(s, name))
		}
		if s.Items != nil {
			visit(items(s))
		}
	}
	for _, kind := range kinds.All() {
		if kind.GVK.Group == argoGroup {
			visit(schemas{}.of(kind))
		}
	}
	if rules == 0 {
		t.Error("found no rules")
	}
}

// FuzzRead checks that any input gives a printable error, or objects that the planner can decode and that read back the same.
func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add(cleanJSON)
	for text := range refusals() {
		if len(text) < 1000 {
			f.Add(text)
		}
	}
	reader := NewReader()
	read := func(text string) *reading {
		r := reader.begin("cd")
		r.read("f", strings.NewReader(text), true)
		return r
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := read(text)
		for _, err := range r.errs {
			if strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Errorf("the error %q holds a control character", err)
			}
		}
		for ref, object := range r.objects {
			if _, err := kinds.Get(ref.Kind).Decode(object.JSON); err != nil || !json.Valid(object.JSON) {
				t.Errorf("%s does not decode: %v", object.JSON, err)
			}
			if again := read(string(object.JSON)); string(again.objects[ref].JSON) != string(object.JSON) {
				t.Errorf("%s reads back as %s, with the errors %v", object.JSON, again.objects[ref].JSON, again.errs)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for b.Loop() {
		if _, err := read(clean); err != nil {
			b.Fatal(err)
		}
	}
}
