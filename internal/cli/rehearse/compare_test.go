package rehearse

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/argolog/argolog/internal/object/quickjson"
)

// source gives an Application's manifests under a version. n differs with each call.
type source func(isNew bool, n int64) ([]string, error)

func configMap(name, data string) string {
	return fmt.Sprintf(`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": %q}, "data": {%s}}`, name, data)
}

func versions(before, after string) source {
	return func(isNew bool, n int64) ([]string, error) {
		text := strings.ReplaceAll(map[bool]string{false: before, true: after}[isNew], "RANDOM", fmt.Sprint(n))
		if !strings.HasPrefix(text, "{") {
			return nil, errors.New(text)
		}
		return strings.Split(text, "\n"), nil
	}
}

// rehearsed runs against two mocks of Argo CD's API. Each Application syncs by itself, and must be asked for at its revisions.
func rehearsed(t *testing.T, sources map[string]source) *Report {
	t.Helper()
	var calls atomic.Int64
	mock := func(isNew bool) *server {
		mux := http.NewServeMux()
		mux.HandleFunc("GET "+applicationsPath, func(w http.ResponseWriter, _ *http.Request) {
			var items []string
			for name := range sources {
				items = append(items, fmt.Sprintf(`{"metadata": {"namespace": "cd", "name": %q}}`, name))
			}
			fmt.Fprintf(w, `{"items": [%s]}`, strings.Join(items, ","))
		})
		mux.HandleFunc("GET "+applicationsPath+"/{name}", func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `{"spec": {"sources": [{}, {}], "syncPolicy": {"automated": {}}}, "status": {"sync": {"revisions": ["a1", "b2"]}}}`)
		})
		mux.HandleFunc("GET "+applicationsPath+"/{name}/manifests", func(w http.ResponseWriter, r *http.Request) {
			if want := "appNamespace=cd&revision=&revisions=a1&revisions=b2&sourcePositions=1&sourcePositions=2"; r.URL.RawQuery != want {
				t.Errorf("the query is %s", r.URL.RawQuery)
			}
			manifests, err := sources[r.PathValue("name")](isNew, calls.Add(1))
			if err != nil {
				w.WriteHeader(http.StatusInternalServerError)
				fmt.Fprintf(w, `{"code": 2, "message": %q}`, err)
				return
			}
			fmt.Fprintf(w, `{"manifests": %s}`, quickjson.Marshal(manifests))
		})
		s := httptest.NewServer(mux)
		t.Cleanup(s.Close)
		return newServer(s.URL, s.Client().Transport)
	}
	report := &Report{Namespace: "cd", From: Images{Repo: "old"}, To: Images{Repo: "new"}}
	if err := report.fill(t.Context(), pair[*server]{mock(false), mock(true)}, false, nil); err != nil {
		t.Fatal(err)
	}
	return report
}

func TestOnlyWhatTheVersionChangesCounts(t *testing.T) {
	t.Parallel()
	plain, random := configMap("a", `"x": "1"`), configMap("a", `"x": "RANDOM"`)+"\n"+configMap("hook-RANDOM", "")
	secret := `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "s"}, "data": {"k": "++++++++"}}`
	var failedOnce atomic.Bool
	report := rehearsed(t, map[string]source{
		"added":    versions(plain, plain+"\n"+configMap("b", "")),
		"broken":   versions("no such path", "no such path"),
		"fails":    versions(plain, "`helm template --set password=hunter22` failed exit status 127"),
		"mixed":    versions(configMap("a", `"x": "RANDOM", "y": "1"`), configMap("a", `"x": "RANDOM", "y": "\u001b[2J"`)),
		"null":     versions(configMap("a", `"x": null`), configMap("a", "")),
		"password": versions(configMap("a", `"password": "hunter22"`), configMap("a", `"password": "hunter23"`)),
		"random":   versions(random, random),
		"same":     versions(plain, plain),
		"secret":   versions(secret, secret),
		"shaky": func(isNew bool, _ int64) ([]string, error) {
			if isNew && !failedOnce.Swap(true) {
				return nil, errors.New("connection reset")
			}
			return []string{plain}, nil
		},
	})
	var outcomes []string
	for _, app := range report.Applications {
		outcomes = append(outcomes, app.Name+" "+string(app.Outcome))
	}
	want := "added differs, broken uncompared, fails fails, mixed differs, null differs, password differs, " +
		"random same, same same, secret same, shaky same"
	if got := strings.Join(outcomes, ", "); got != want || report.exitCode() != 2 {
		t.Errorf("the exit code is %d, and the outcomes are %s", report.exitCode(), got)
	}
	if got := report.result(); fmt.Sprint(got.Stable, got.Uncompared) != "[cd/same cd/shaky] [cd/broken]" {
		t.Errorf("the operator is told %v", got)
	}
	if got := report.objection(); !strings.Contains(got, "mixed renders differently (ConfigMap a: data.y) and 2 more") {
		t.Errorf("the objection is: %s", got)
	}
	for _, format := range []string{"text", "markdown", "json"} {
		var out strings.Builder
		if err := report.write(&out, format); err != nil {
			t.Fatal(err)
		}
		if text := out.String(); strings.Contains(text, "hunter") || strings.Contains(text, "\x1b") || !strings.Contains(text, "data.password") {
			t.Errorf("as %s, it is:\n%s", format, text)
		}
	}
}

func TestComparingTooFewIsAnObjection(t *testing.T) {
	t.Parallel()
	fine, broken := versions(configMap("a", ""), configMap("a", "")), versions("no route to host", "no route to host")
	if r := rehearsed(t, map[string]source{"a": fine, "b": broken}); r.exitCode() != 0 || r.objection() != "" {
		t.Errorf("with half compared, the exit code is %d: %s", r.exitCode(), r.objection())
	}
	r := rehearsed(t, map[string]source{"a": fine, "b": broken, "c": broken})
	if r.exitCode() != 1 || r.objection() != "the rehearsal could not compare 2 of 3 Applications, such as b (no route to host)" {
		t.Errorf("with a third compared, the exit code is %d: %s", r.exitCode(), r.objection())
	}
}
