//go:build node

package node

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"

	"github.com/argolog/argolog/test/node/internal/given"
)

func useLocalUserToken(a *instance) {
	a.change(`{localUsers: [{name: ci}], rbac: {policy: "g, ci, role:readonly"}}`)
	token := a.SecretValue("ci-local-user", "apiToken")
	a.answers([]string{"account", "get-user-info", "--auth-token", token}, "Logged In: true", "Username: ci")
	a.answers([]string{"account", "can-i", "get", "applications", "*/*", "--auth-token", token}, "yes")
	a.refuses([]string{"proj", "create", "other", "--auth-token", token}, "permission denied")
}

// Dex's connector mockCallback logs in a fixed user, who is in the group authors.
const dexSpec = `
server: {host: argocd.test}
rbac: {policy: "g, authors, role:admin"}
sso:
  provider: dex
  dex:
    config: |
      connectors: [{type: mockCallback, id: mock, name: Mock}]
`

func logInThroughDex(a *instance) {
	a.needs(given.Dex)
	a.change(dexSpec)
	site, browser := &url.URL{Scheme: "https", Host: "argocd.test"}, a.browser(a.address("argocd-server", "https"))
	// The login ends with a redirect into the UI, which is not followed.
	browser.CheckRedirect = func(next *http.Request, _ []*http.Request) error {
		if next.URL.Path == "/" {
			return http.ErrUseLastResponse
		}
		return nil
	}
	var token string
	a.retry(func() error {
		page, err := a.visit(browser, site.JoinPath("auth", "login").String())
		for _, cookie := range browser.Jar.Cookies(site) {
			if cookie.Name == "argocd.token" {
				token = cookie.Value
				return nil
			}
		}
		return fmt.Errorf("the login gave no session (%w): %s", err, page)
	})
	a.answers([]string{"account", "get-user-info", "--auth-token", token}, "Issuer: https://argocd.test/api/dex", "Groups: authors")
	a.answers([]string{"account", "can-i", "create", "projects", "*", "--auth-token", token}, "yes")
}

// browser follows redirects, keeps cookies, accepts any certificate, and finds every host at one address.
func (a *instance) browser(address string) *http.Client {
	a.t.Helper()
	jar, err := cookiejar.New(nil)
	a.Must(err)
	return &http.Client{Jar: jar, Timeout: patience, Transport: &http.Transport{
		DisableKeepAlives: true,
		TLSClientConfig:   &tls.Config{InsecureSkipVerify: true},
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, address)
		},
	}}
}

// visit gives a page, and an error unless its status is 200.
func (a *instance) visit(browser *http.Client, url string) (string, error) {
	request, err := http.NewRequestWithContext(a.t.Context(), http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	response, err := browser.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s gave %s", response.Request.URL, response.Status)
	}
	return string(page), err
}
