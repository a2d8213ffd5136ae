package checks

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/text/yamltext"
)

// oidcConfig embeds most of its fields, as Argo CD's type does. That makes the YAML library refuse a number in place of their text.
type oidcConfig struct {
	oidcProvider
	AllowedAudiences  []string `json:"allowedAudiences"`
	SkipAudienceCheck bool     `json:"skipAudienceCheckWhenTokenHasNoAudience"`
}

type oidcProvider struct {
	Name                    string   `json:"name"`
	Issuer                  string   `json:"issuer"`
	ClientID                string   `json:"clientID"`
	ClientSecret            string   `json:"clientSecret"`
	CLIClientID             string   `json:"cliClientID"`
	EnableUserInfoGroups    bool     `json:"enableUserInfoGroups"`
	UserInfoBaseURL         string   `json:"userInfoBaseURL"`
	UserInfoPath            string   `json:"userInfoPath"`
	UserInfoCacheExpiration string   `json:"userInfoCacheExpiration"`
	RefreshTokenThreshold   string   `json:"refreshTokenThreshold"`
	RequestedScopes         []string `json:"requestedScopes"`
	RequestedIDTokenClaims  map[string]struct {
		Essential bool     `json:"essential"`
		Value     string   `json:"value"`
		Values    []string `json:"values"`
	} `json:"requestedIDTokenClaims"`
	LogoutURL  string `json:"logoutURL"`
	RootCA     string `json:"rootCA"`
	EnablePKCE bool   `json:"enablePKCEAuthentication"`
	DomainHint string `json:"domainHint"`
	Azure      struct {
		UseWorkloadIdentity bool   `json:"useWorkloadIdentity"`
		EnableOverage       bool   `json:"enableUserGroupOverageClaim"`
		GraphAPIEndpoint    string `json:"graphApiEndpoint"`
		OverageExpiration   string `json:"userGroupOverageClaimCacheExpiration"`
	} `json:"azure"`
}

func (s site) checkOIDC(text string) {
	var config oidcConfig
	root := s.decode(text, &config)
	if root.Kind != yaml.MappingNode {
		return
	}
	switch issuer := config.Issuer; {
	case issuer == "":
		s.reportf(SSOIncomplete, 0, "the provider has no issuer")
	case !strings.HasPrefix(issuer, "$") && !isURL(issuer):
		s.reportf(SSOIncomplete, yamltext.Child(root, "issuer").Line, "the issuer must be a URL that starts with https://")
	case strings.HasSuffix(issuer, "/.well-known/openid-configuration"):
		s.reportf(SSOIncomplete, yamltext.Child(root, "issuer").Line, "the issuer must end before /.well-known, which Argo CD adds")
	}
	if config.ClientID == "" {
		s.reportf(SSOIncomplete, 0, "the provider has no clientID")
	}
	for _, name := range []string{"userInfoCacheExpiration", "refreshTokenThreshold"} {
		if value := yamltext.Child(root, name); textOf(value) != "" && !isGoDuration(textOf(value)) {
			s.reportf(IgnoredValue, value.Line, "%s is not a duration such as 5m", name)
		}
	}
	s.checkOIDCLogin(config, root)
	s.checkSecretReferences(root)
}

// redirectingConnectors are the types to whose config Argo CD adds the address to come back to.
func redirectingConnectors() []string {
	return []string{"bitbucket-cloud", "gitea", "github", "gitlab", "google", "linkedin", "microsoft", "oauth", "oidc", "openshift", "saml"}
}

func connectorTypes() []string {
	return append(redirectingConnectors(), "atlassian-crowd", "authproxy", "keystone",
		"ldap", "mockCallback", "mockPassword", "samlExperimental")
}

func (s site) checkDex(text string) {
	var config map[string]any
	root := s.decodeLoosely(text, &config)
	if len(config) == 0 {
		return
	}
	connectors, isList := config["connectors"].([]any)
	if !isList {
		s.reportf(DexConfig, yamltext.Child(root, "connectors").Line, "Dex needs connectors, as a list whose items start with a dash")
	}
	nodes := yamltext.Items(yamltext.Child(root, "connectors"))
	seen := map[any]bool{}
	for i, item := range connectors {
		node := root
		if i < len(nodes) { // fewer if the list is an alias
			node = nodes[i]
		}
		connector, _ := item.(map[string]any)
		s.checkConnector(connector, node)
		if id, named := connector["id"].(string); named && seen[id] {
			s.reportf(SSOIncomplete, node.Line, "two connectors have the id %s, so only one of them works", quote(id))
		} else if named {
			seen[id] = true
		}
	}
	s.checkStaticClients(yamltext.Child(root, "staticClients"))
	s.checkSecretReferences(root)
}

func (s site) checkConnector(connector map[string]any, node *yaml.Node) {
	for _, key := range []string{"type", "id", "name"} {
		if value, _ := connector[key].(string); value == "" {
			s.reportf(DexConfig, node.Line, "a connector has no %s", key)
			return
		}
	}
	kind, _ := connector["type"].(string)
	_, configured := connector["config"].(map[string]any)
	switch suggestion := suggest(kind, connectorTypes()); {
	case !slices.Contains(connectorTypes(), kind) && suggestion != "":
		s.reportf(DexConfig, yamltext.Child(node, "type").Line, "Dex has no connector of the type %s%s", quote(kind), suggestion)
	case !slices.Contains(connectorTypes(), kind): // another build of Dex may have it
		s.reportf(SSOIncomplete, yamltext.Child(node, "type").Line, "Dex is not known to have a connector of the type %s", quote(kind))
	case !configured && slices.Contains(redirectingConnectors(), kind):
		s.reportf(DexConfig, node.Line, "the %s connector has no config; indent its settings below config", kind)
	}
	s.checkConnectorLogin(kind, yamltext.Child(node, "config"))
	for key := range yamltext.Entries(node) {
		if !slices.Contains([]string{"type", "id", "name", "config", "granttypes", "<<"}, strings.ToLower(key.Value)) {
			s.reportf(UnknownField, key.Line, "Dex ignores the key %s; a connector's settings belong below config", quote(key.Value))
		}
	}
}

// checkProviders checks the providers against each other.
func (r *run) checkProviders() {
	if r.config["dex.config"] == "" {
		return
	}
	switch dex := r.key(argocd.SettingsConfigMap, "dex.config"); {
	case r.config["oidc.config"] != "":
		dex.reportf(SSOIncomplete, 0, "Dex is not used, because oidc.config is set too")
	case r.settings.Running(argocd.Dex) == nil && !r.usesOtherDex():
		dex.reportf(SSOIncomplete, 0, "no Dex runs; put the connectors in sso.dex.config, and set sso.provider to dex")
	}
}

// usesOtherDex reports whether the server is pointed at a Dex that is not the instance's own.
func (r *run) usesOtherDex() bool {
	server := r.settings.Running(argocd.Server)
	if server == nil {
		return true
	}
	address, _ := server.Process.Value("--dex-server")
	return !strings.Contains(address, "-dex-server."+server.Object.GetNamespace()+".svc")
}
