package proxy_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/test/internal/proxy"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestProxyHasItsOwnConnection(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := io.WriteString(w, r.RemoteAddr); err != nil {
			t.Error(err)
		}
	}))
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	direct := &rest.Config{Host: server.URL, TLSClientConfig: rest.TLSClientConfig{Insecure: true}}
	p, err := proxy.Start(direct)
	must(t, err)
	defer p.Close()

	seenAs := func(config rest.Config) string {
		client, err := rest.HTTPClientFor(&config)
		must(t, err)
		response, err := client.Get(config.Host)
		must(t, err)
		defer response.Body.Close()
		address, err := io.ReadAll(response.Body)
		must(t, err)
		return string(address)
	}
	proxied := *direct
	proxied.Host = p.Config.Host
	if address := seenAs(*direct); address == seenAs(proxied) {
		t.Errorf("the proxy and a direct client share the connection from %s", address)
	}
}
