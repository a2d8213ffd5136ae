package checks

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/text/yamltext"
)

// provider is what a well-known identity provider insists on.
type provider struct {
	name string
	// noGroups means that it refuses the scope groups, and onlyHTTPS that it refuses to send browsers back to plain HTTP.
	noGroups, onlyHTTPS bool
	// root is the path of its issuer, if that has none of the tenant's own. It must match to the letter.
	root *string
}

func providerOf(issuer *url.URL) provider {
	switch host := issuer.Hostname(); {
	case host == "accounts.google.com":
		return provider{name: "Google", noGroups: true, onlyHTTPS: true, root: new("")}
	case host == "gitlab.com":
		return provider{name: "GitLab", noGroups: true, root: new("")}
	case strings.HasPrefix(host, "cognito-idp.") && strings.HasSuffix(host, ".amazonaws.com"):
		return provider{name: "Cognito", noGroups: true, onlyHTTPS: true}
	case host == "login.microsoftonline.com":
		return provider{name: "Entra ID", onlyHTTPS: true}
	case strings.HasSuffix(host, ".auth0.com"):
		return provider{name: "Auth0", root: new("/")}
	}
	return provider{}
}

// checkIssuer checks what is sent to a provider. scopes are those that are asked for, in the setting that field names.
func (s site) checkIssuer(line int, text, field string, scopes []string) {
	issuer, err := url.Parse(text)
	if err != nil {
		return
	}
	p := providerOf(issuer)
	if p.noGroups && slices.Contains(scopes, "groups") {
		s.reportf(Login, line, "%s refuses a login that asks for the scope groups; set %s to [openid, profile, email]", p.name, field)
	}
	if p.root != nil && issuer.Path != *p.root && strings.Trim(issuer.Path, "/") == "" {
		s.reportf(Login, line, "the issuer must be written as %s has it: https://%s%s", p.name, issuer.Host, *p.root)
	}
	own, err := url.Parse(s.config["url"])
	if err == nil && p.onlyHTTPS && own.Scheme == "http" && !slices.Contains([]string{"localhost", "127.0.0.1"}, own.Hostname()) {
		s.reportf(Login, line, "%s sends browsers back only to https, but url starts with http://", p.name)
	}
}

func (s site) checkOIDCLogin(config oidcConfig, root *yaml.Node) {
	lineOf := func(key string) int { return yamltext.Child(root, key).Line }
	scopes := strings.Fields(strings.Join(config.RequestedScopes, " "))
	if len(scopes) == 0 {
		scopes = []string{"openid", "profile", "email", "groups"}
	}
	if all := strings.Join(scopes, " "); strings.Contains(all, ",") {
		s.reportf(Login, lineOf("requestedScopes"), "a scope has a comma; give requestedScopes one item for each")
	} else if !slices.Contains(scopes, "openid") && !strings.Contains(all, "$") {
		s.reportf(Login, lineOf("requestedScopes"), "requestedScopes lacks openid, so the provider sends no ID token")
	}
	s.checkIssuer(lineOf("issuer"), config.Issuer, "requestedScopes", scopes)
	audiences := config.AllowedAudiences
	if len(audiences) > 0 && !slices.Contains(audiences, config.ClientID) &&
		!strings.Contains(config.ClientID+strings.Join(audiences, ""), "$") {
		s.reportf(Login, lineOf("allowedAudiences"), "allowedAudiences lacks the clientID, so Argo CD refuses the tokens of its own login")
	}
	if config.EnableUserInfoGroups && config.UserInfoPath == "" {
		s.reportf(IgnoredValue, lineOf("enableUserInfoGroups"), "enableUserInfoGroups has no effect without userInfoPath")
	}
	if config.RootCA != "" && !strings.HasPrefix(config.RootCA, "$") {
		s.checkCertificates(lineOf("rootCA"), "rootCA", config.RootCA)
	}
}

// checkConnectorLogin checks the config of a connector of Dex.
func (s site) checkConnectorLogin(kind string, node *yaml.Node) {
	settings := map[string]*yaml.Node{}
	for key, value := range yamltext.Entries(node) {
		settings[strings.ToLower(key.Value)] = value // Dex takes keys in any case
	}
	needed := map[string]string{"oidc": "issuer", "saml": "ssoURL", "ldap": "host"}[kind]
	if needed != "" && len(settings) > 0 && settings["<<"] == nil && settings[strings.ToLower(needed)] == nil {
		s.reportf(Login, node.Line, "Dex cannot open a %s connector that has no %s", kind, needed)
	}
	if issuer := settings["issuer"]; issuer != nil && kind == "oidc" {
		var scopes []string
		if list := settings["scopes"]; list != nil {
			for _, item := range yamltext.Items(list) {
				scopes = append(scopes, textOf(item))
			}
		}
		s.checkIssuer(issuer.Line, textOf(issuer), "scopes", scopes)
	}
	own := strings.TrimRight(s.config["url"], "/")
	given, used := settings["redirecturi"], own+"/api/dex/callback"
	if given != nil && isURL(textOf(given)) && textOf(given) != used && strings.Contains(own, ".") &&
		slices.Contains(redirectingConnectors(), kind) {
		s.reportf(Login, given.Line, "Argo CD replaces redirectURI with %s; register that with the provider, or change url", used)
	}
}

// checkStaticClients checks the clients that Argo CD adds to its own.
func (s site) checkStaticClients(list *yaml.Node) {
	for _, node := range yamltext.Items(list) {
		has := map[string]string{}
		for key, value := range yamltext.Entries(node) {
			has[strings.ToLower(key.Value)] = textOf(value)
		}
		_, merged := has["<<"]
		addresses := yamltext.Items(yamltext.Child(node, "redirectURIs"))
		servesCLI := len(addresses) == 0 ||
			slices.ContainsFunc(addresses, func(n *yaml.Node) bool { return strings.Contains(textOf(n), "localhost") })
		switch id, public := has["id"], has["public"] == "true"; {
		case merged || len(has) == 0:
		case id == "argo-cd", id == "argo-cd-cli" && (!public || !servesCLI), id == "argo-cd-pkce" && !public:
			s.reportf(Login, node.Line, "the static client %s replaces Argo CD's own, whose logins Dex then refuses; give it another id", id)
		case id+has["idenv"] == "" || has["name"] == "" || (!public && has["secret"]+has["secretenv"] == ""):
			s.reportf(Login, node.Line, "Dex does not start unless each static client has an id, a name, and a secret or public: true")
		}
	}
}

// checkWaysIn checks that someone can log in.
func (r *run) checkWaysIn() {
	server := r.settings.Running(argocd.Server)
	if server == nil {
		return
	}
	dex, oidc := r.config["dex.config"] != "" || r.settings.Running(argocd.Dex) != nil, r.config["oidc.config"] != ""
	if address := r.config["url"]; dex && !oidc && isURL(address) && strings.HasSuffix(address, "/") {
		r.key(argocd.SettingsConfigMap, "url").reportf(Login, 0, "url ends in a slash, so Dex's address gets two, and logins fail; remove it")
	}
	open := r.config["users.anonymous.enabled"] == "true" || server.Process.Enabled("--disable-auth") ||
		server.Process.Unknown("--disable-auth")
	capabilities := strings.Join(slices.Collect(maps.Values(r.settings.Accounts())), "")
	if !dex && !oidc && !open && strings.Trim(capabilities, ", ") == "" {
		r.key(argocd.SettingsConfigMap, "admin.enabled").reportf(Login, 0,
			"nobody can log in: the admin is disabled, and there is neither single sign-on nor a local user")
	}
}
