//go:build node

package node

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

const nginxConfig = `
daemon off;
master_process off;
user root;
pid nginx.pid;
events {}
http {
	access_log off;
	client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
	server {
		listen %s ssl http2;
		ssl_certificate tls.crt;
		ssl_certificate_key tls.key;
		location %s {
			proxy_http_version 1.1;
			proxy_ssl_protocols TLSv1.2;
			proxy_set_header Host $host;
			proxy_set_header X-Forwarded-Proto https;
			%s;
		}
	}
}
`

func reachThroughIngress(a *instance) {
	a.change(`server: {host: argocd.test, ingress: {enabled: true}, grpc: {host: grpc.argocd.test, ingress: {enabled: true}}}`)
	a.expectIngressesWork()
	a.t.Log("and with insecure")
	a.change(`server: {insecure: true}`)
	a.expectIngressesWork()
	a.login()
}

func (a *instance) expectIngressesWork() {
	a.t.Helper()
	browser := a.browser(a.reverseProxy("argocd-server"))
	for path, part := range map[string]string{"/": "<", "/api/version": suite.version} {
		a.retry(func() error {
			page, err := a.visit(browser, "https://argocd.test"+path)
			if err != nil {
				return err
			}
			return harness.Contains(page, part)
		})
	}

	user := &instance{Test: a.Test, t: a.t, home: a.t.TempDir()}
	user.argocd("login", a.reverseProxy("argocd-grpc"), "--insecure", "--skip-test-tls",
		"--username", "admin", "--password", a.SecretValue("argocd-cluster", "admin.password"))
	a.retry(func() error {
		result := user.try("proj", "list")
		if strings.Contains(result.Stderr, "grpc-web") {
			return fmt.Errorf("gRPC failed, so the client fell back to HTTP: %s", result.Stderr)
		}
		return cmp.Or(result.Err(), harness.Contains(result.Stdout, "default"))
	})
}

// reverseProxy starts an nginx that serves an Ingress as ingress-nginx would: with its certificate,
// to its backend's port, in the protocol that its annotation names. It gives nginx's address.
func (a *instance) reverseProxy(name string) string {
	a.t.Helper()
	var ingress networkingv1.Ingress
	a.Must(a.Get("ingress/" + name).Into(&ingress))
	path := ingress.Spec.Rules[0].HTTP.Paths[0]
	protocol := strings.ToLower(cmp.Or(ingress.Annotations["nginx.ingress.kubernetes.io/backend-protocol"], "HTTP"))
	directive := "proxy_pass"
	if strings.HasPrefix(protocol, "grpc") {
		directive = "grpc_pass"
	}
	pass := fmt.Sprintf("%s %s://%s", directive, protocol, a.address(path.Backend.Service.Name, path.Backend.Service.Port.Name))

	dir, address, secret := a.t.TempDir(), cluster.FreeAddress(), ingress.Spec.TLS[0].SecretName
	for file, content := range map[string]string{
		"nginx.conf": fmt.Sprintf(nginxConfig, address, path.Path, pass),
		"tls.crt":    a.SecretValue(secret, "tls.crt"),
		"tls.key":    a.SecretValue(secret, "tls.key"),
	} {
		a.Must(os.WriteFile(filepath.Join(dir, file), []byte(content), 0o600))
	}
	command := []string{"nginx", "-p", dir, "-c", "nginx.conf", "-e", "stderr"}
	a.Must(suite.cluster.Run(a.t.Context(), "", nil, append(command, "-t")...).Err())
	nginx, err := suite.cluster.Spawn(filepath.Join(dir, "log"), nil, command...)
	a.Must(err)
	a.t.Cleanup(func() {
		nginx.Kill()
		if a.t.Failed() {
			a.t.Logf("nginx, with %s:\n%s", pass, nginx.Tail(10))
		}
	})
	return address
}
