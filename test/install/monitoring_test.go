//go:build tools

package install

import (
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"k8s.io/client-go/util/cert"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/internal/sandbox"
)

const scrapeConfig = `
global: {scrape_interval: 1s}
scrape_configs:
  - job_name: argolog
    scheme: https
    authorization: {credentials: %s}
    tls_config: {ca_file: tls.crt}
    honor_labels: true
    static_configs: [{targets: [%q], labels: {pod: argolog-0}}]
`

func TestAlerts(t *testing.T) {
	if out, err := exec.CommandContext(t.Context(), "promtool", "test", "rules", "testdata/alerts.yaml").CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, out)
	}
	tests, runbook := read(t, "testdata/alerts.yaml"), read(t, "../../docs/troubleshoot/symptoms.md")
	for _, alert := range regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(read(t, chart+"/files/alerts.yaml"), -1) {
		if !strings.Contains(tests, alert[1]) || !strings.Contains(runbook, alert[1]) {
			t.Errorf("%s lacks a test or an entry in the runbook", alert[1])
		}
	}
}

// secureMetrics gives the operator the chart's rights, and gives the ServiceMonitor's token and one that may not scrape.
func secureMetrics(t *testing.T, h *harness.Test) (reader, stranger string) {
	h.Apply(helm(t, h, "template", "--show-only=templates/rbac.yaml"))
	scraper, monitor, _ := strings.Cut(
		helm(t, h, "template", "--show-only=templates/monitoring.yaml", "--set=metrics.serviceMonitor.enabled=true"), "kind: ServiceMonitor")
	h.Must(harness.Contains(monitor, "scheme: https", "credentials: {name: argolog-scraper, key: token}"))
	h.Apply(scraper[:strings.LastIndex(scraper, "---")])
	user, err := h.Cluster.User("system:serviceaccount:"+h.Namespace+":argolog", "system:authenticated")
	h.Must(err)
	h.Operator.User = user
	h.Apply("{apiVersion: v1, kind: ServiceAccount, metadata: {name: tenant}}")
	return token(t, h, "argolog-scraper"), token(t, h, "tenant")
}

func TestSecureMetricsCheckTheCaller(t *testing.T) {
	h := harness.New(t)
	reader, stranger := secureMetrics(t, h)
	h.Start("--metrics-secure", "--metrics-namespace="+h.Namespace)
	client := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
	for token, want := range map[string]int{reader: 200, stranger: 403, "made-up": 401, "": 401} {
		for range 2 {
			request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "https://"+h.Operator.MetricsAddress+"/metrics", nil)
			h.Must(err)
			request.Header.Set("Authorization", "Bearer "+token)
			response, err := client.Do(request)
			h.Must(err)
			if response.Body.Close(); response.StatusCode != want {
				t.Errorf("got %s, want %d", response.Status, want)
			}
		}
	}
}

func TestEveryQueryHasData(t *testing.T) {
	h, dir := harness.New(t), t.TempDir()
	reader, _ := secureMetrics(t, h)
	chain, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	h.Must(err)
	h.Must(sandbox.Fill(dir, 0o600, map[string]string{
		"tls.crt": string(chain), "tls.key": string(key), "prometheus.yaml": fmt.Sprintf(scrapeConfig, reader, h.Operator.MetricsAddress),
	}))
	address := cluster.FreeAddress()
	prometheus, err := h.Cluster.Spawn(filepath.Join(dir, "log"), nil,
		"prometheus", "--config.file="+dir+"/prometheus.yaml", "--storage.tsdb.path="+dir+"/data", "--web.listen-address="+address)
	h.Must(err)
	t.Cleanup(prometheus.Kill)

	h.Run("--metrics-secure", "--metrics-namespace="+h.Namespace, "--metrics-cert-dir="+dir)
	h.Install("")
	h.Apply("{apiVersion: argoproj.io/v1alpha1, kind: ArgoCDExport, metadata: {name: nightly}, spec: {argocd: argocd, schedule: '0 3 * * *'}}")
	h.Install("{cmdParams: {server.log.level: debug}, grafana: {enabled: true}}") // the warning puts it on the dashboard's list
	h.Patch(server, `[{op: replace, path: /spec/template/spec/containers/0/image, value: drifted}]`)
	h.ExpectChange(server, serverImage, "drifted")

	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	h.Must(json.Unmarshal([]byte(read(t, chart+"/files/dashboard.json")), &dashboard))
	queries := regexp.MustCompile(`argolog_\w+`).FindAllString(read(t, chart+"/files/alerts.yaml"), -1)
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			queries = append(queries, strings.NewReplacer("$job", "argolog", "$__rate_interval", "5m").Replace(target.Expr))
		}
	}
	for _, query := range queries {
		h.Must(prometheus.Until(t.Context(), harness.Timeout, func() error { return hasData(t, address, query) }))
	}
}

func hasData(t *testing.T, address, query string) error {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet,
		"http://"+address+"/api/v1/query?query="+url.QueryEscape(query), nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct {
		Error string
		Data  struct{ Result []any }
	}
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil || len(answer.Data.Result) > 0 {
		return err
	}
	return fmt.Errorf("%s has no data %s", query, answer.Error)
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
