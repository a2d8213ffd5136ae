package github

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/argocd/catalogue"
)

// The mock's pages, in the form of GitHub's REST documentation. Releases are paged by number, and advisories by cursor.
func pages() map[string][2]string {
	release := func(tag, day, more string) string {
		return fmt.Sprintf(`{"tag_name": %q, "published_at": "2026-%sT10:00:00Z", "assets": []%s}`, tag, day, more)
	}
	const repo = "/repos/argoproj/argo-cd/"
	return map[string][2]string{
		repo + "releases?per_page=100": {"[" + strings.Join([]string{
			`{"tag_name": "v3.6.9", "draft": true, "published_at": null}`, release("v3.7.0-rc1", "12-20", `, "prerelease": true`),
			release("v3.6.1", "11-10", ""), release("v3.4.10", "11-05", ""), release("stable", "11-05", ""),
		}, ",") + "]", "/repositories/1/releases?page=2"},
		"/repositories/1/releases?page=2": {"[" + strings.Join([]string{
			release("v3.6.0", "11-04", ""), release("v3.5.0", "08-04", ""), release("v3.4.9", "08-01", ""),
			release("v3.3.1", "03-01", ""), release("v2.14.1", "01-01", ""),
		}, ",") + "]"},
		repo + "security-advisories?state=published&per_page=100": {`[
			{"ghsa_id": "GHSA-a", "summary": "A", "severity": "critical", "withdrawn_at": null, "vulnerabilities": [
				{"vulnerable_version_range": ">= 1.0.0, <= 2.14.1", "patched_versions": null},
				{"vulnerable_version_range": ">= 3.0.0", "patched_versions": "v3.4.10, v3.5.1"}]},
			{"ghsa_id": "GHSA-withdrawn", "severity": "low", "withdrawn_at": "2026-01-01T00:00:00Z",
				"vulnerabilities": [{"vulnerable_version_range": "< 3.6.1"}]}]`, "/repositories/1/security-advisories?after=Y3Vy"},
		"/repositories/1/security-advisories?after=Y3Vy": {`[
			{"ghsa_id": "GHSA-old", "severity": "low", "vulnerabilities": [{"vulnerable_version_range": "< 2.3.0"}]},
			{"ghsa_id": "GHSA-vague", "severity": "low", "vulnerabilities": [{"vulnerable_version_range": "all"}]},
			{"ghsa_id": "GHSA-b", "severity": null, "vulnerabilities": [{"vulnerable_version_range": ">= 3.6.1"}]}]`},
	}
}

// fetch asks a mock, whose first answer is a refusal if one is given.
func fetch(t *testing.T, refuse http.HandlerFunc) (made *catalogue.Catalogue, notes []string, err error) {
	first := make(chan http.HandlerFunc, 1)
	first <- refuse
	close(first)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if refuse := <-first; refuse != nil {
			refuse(w, r)
			return
		}
		page := pages()[r.URL.RequestURI()]
		if page[0] == "" || r.Header.Get("Authorization") != "Bearer token" {
			t.Errorf("unexpected: %s with %v", r.URL, r.Header)
		}
		if page[1] != "" {
			w.Header().Set("Link", fmt.Sprintf(`<http://%s/first>; rel="first", <http://%[1]s%s>; rel="next"`, r.Host, page[1]))
		}
		answer(t, http.StatusOK, page[0])(w, r)
	}))
	defer server.Close()
	client := Client{URL: server.URL, Token: "token", MaxWait: 5 * time.Second, Note: func(note string) { notes = append(notes, note) }}
	made, err = client.Catalogue(t.Context(), time.Date(2027, 1, 31, 0, 0, 0, 0, time.UTC))
	return made, notes, err
}

func answer(t *testing.T, status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		if _, err := w.Write([]byte(body)); err != nil {
			t.Error(err)
		}
	}
}

func TestEveryPageIsReadAfterARateLimit(t *testing.T) {
	const noon = "Sun, 31 Jan 2027 12:00:00 GMT"
	for name, refuse := range map[string]http.HandlerFunc{
		"primary":   answer(t, http.StatusForbidden, "{}", "Date", noon, "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", "1801396801"),
		"secondary": answer(t, http.StatusTooManyRequests, "{}", "Retry-After", "1"),
	} {
		made, notes, err := fetch(t, refuse)
		if err != nil {
			t.Fatal(name, err)
		}
		text, err := yaml.Marshal(made)
		if err == nil {
			made, err = catalogue.Parse(text)
		}
		if err != nil {
			t.Fatal(name, err)
		}
		const want = "2027-01-31[{v3.3.1 2026-11-04} {v3.4.10 } {v3.5.0 } {v3.6.1 }] " +
			"[{GHSA-a critical A [{v3.0.0 v3.4.10 } {v3.5.0 v3.5.1 }]} {GHSA-b unknown  [{v3.6.1  }]}]"
		if got := fmt.Sprint(made.Date, made.Releases, made.Advisories); got != want {
			t.Errorf("%s: got %s", name, got)
		}
		if len(notes) != 2 || !strings.Contains(notes[0], "waiting 1 second") || !strings.Contains(notes[1], "GHSA-vague") {
			t.Errorf("%s: %q", name, notes)
		}
	}
}

func TestAFailureGivesNoCatalogue(t *testing.T) {
	for want, refuse := range map[string]http.HandlerFunc{
		"set GITHUB_TOKEN":       answer(t, http.StatusForbidden, "{}", "Retry-After", "3600"),
		"lasts another 1 minute": answer(t, http.StatusTooManyRequests, "{}"),
		`401: "Bad credentials"`: answer(t, http.StatusUnauthorized, `{"message": "Bad credentials"}`),
		`403: "Forbidden"`:       answer(t, http.StatusForbidden, "<html>"),
		"not answer with":        answer(t, http.StatusOK, "<html>"),
		"there are none":         answer(t, http.StatusOK, "[]"),
		"is not below":           answer(t, http.StatusOK, "[]", "Link", `<elsewhere>; rel="next"`),
	} {
		if made, _, err := fetch(t, refuse); made != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRangesAreReadFromFreeText(t *testing.T) {
	for _, c := range [][3]string{
		{">= 2.11.0, < 3.3.15", "3.3.15", "[{v2.11.0 v3.3.15 }]"},
		{"2.2.0-rc1 through 2.13.8, 3.0.0-rc1 through 3.0.12", "v3.0.14, v2.13.9", "[{v2.2.0 v2.13.9 } {v3.0.0 v3.0.14 }]"},
		{"3.2.12-3.2.12, v3.3.10 - v3.3.13", "v3.3.14", "[{v3.2.12  v3.2.12} {v3.3.10 v3.3.14 }]"},
		{"<= 3.5.3", ">= 3.4.10, 3.5.4 and 3.6.0-rc2", "[{ v3.4.10 } {v3.5.0 v3.5.4 }]"},
		{"= 3.1.2", "", "[{v3.1.2  v3.1.2}]"},
		{">= 3.1, < 3.3", "", "[{v3.1.0 v3.3.0 }]"},
	} {
		if got := fmt.Sprint(rangesOf(c[0], c[1])); got != c[2] {
			t.Errorf("%q, fixed in %q: got %s", c[0], c[1], got)
		}
	}
}
