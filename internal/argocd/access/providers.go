package access

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"

	"github.com/argolog/argolog/internal/text/yamltext"
)

// oidc gives an ability for each audience whose tokens are accepted.
func (s State) oidc() (all []ability) {
	var config struct {
		Issuer, ClientID, CLIClientID, RootCA   string
		AllowedAudiences, RequestedScopes       []string
		SkipAudienceCheckWhenTokenHasNoAudience bool
		EnableUserInfoGroups                    bool
		UserInfoBaseURL, UserInfoPath           string
	}
	if _, fault := yamltext.Decode(s.setting("oidc.config"), &config); fault != nil || config.Issuer == "" {
		return nil
	}
	add := func(action string) {
		all = append(all, ability{subject: "users of " + withoutCredentials(config.Issuer), action: action})
	}
	audiences := config.AllowedAudiences
	if len(audiences) == 0 {
		audiences = []string{config.ClientID, cmp.Or(config.CLIClientID, config.ClientID)}
	}
	for _, audience := range audiences {
		add("log in through the client " + audience)
	}
	if config.RootCA != "" {
		all = append(all, ability{subject: "whoever rootCA vouches for", action: "pass for the identity provider", kind: config.RootCA})
	}
	if config.SkipAudienceCheckWhenTokenHasNoAudience {
		add("log in with a token that names no client")
	}
	if config.EnableUserInfoGroups {
		add("get their groups from " + withoutCredentials(config.UserInfoBaseURL) + config.UserInfoPath)
	}
	return all
}

func withoutCredentials(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return "an address that cannot be read"
	}
	parsed.User, parsed.RawQuery = nil, ""
	return parsed.String()
}

type connector struct {
	Type, ID string
	Config   map[string]any
}

func (s State) dex() (all []ability) {
	var config struct {
		Connectors      []connector
		StaticPasswords []struct{ Email, Hash, UserID string }
		StaticClients   []map[string]any
	}
	if _, fault := yamltext.Decode(s.setting("dex.config"), &config); fault != nil {
		return nil
	}
	for _, c := range config.Connectors {
		all = append(all, c.abilities()...)
	}
	for _, user := range config.StaticPasswords {
		all = append(all, ability{subject: "user " + user.Email, action: "log in to Dex with a password", kind: fmt.Sprint(user)})
	}
	for _, client := range config.StaticClients {
		delete(client, "secret")
		all = append(all, ability{subject: fmt.Sprint("the client ", client["id"]), action: "get tokens from Dex", kind: fingerprint(client)})
	}
	return all
}

// abilities has one for each organisation, group or domain that a connector lets in.
// A change to any other setting makes it another provider, unless that setting is known to let nobody in.
func (c connector) abilities() (all []ability) {
	settings := maps.Clone(c.Config)
	for _, harmless := range []string{"clientSecret", "bindPW", "redirectURI", "usernamePrompt", "promptType"} {
		delete(settings, harmless)
	}
	var members []any
	for _, filter := range []string{"orgs", "groups", "allowedGroups", "hostedDomains", "teams"} {
		if list, isList := settings[filter].([]any); isList && len(members) == 0 {
			members = list
			delete(settings, filter)
		}
	}
	everybody := ability{
		subject: fmt.Sprintf("users of Dex's %s connector %s", c.Type, c.ID), action: "log in",
		kind: c.Type + " " + c.ID + " " + fingerprint(settings), scope: "*",
	}
	for _, member := range members {
		some := everybody
		some.scope = "{" + fingerprint(member) + "}" // in braces, so that only * or the same text covers it
		if org, ok := member.(map[string]any); ok {
			member = org["name"]
		}
		some.action = fmt.Sprint("log in if they belong to ", member)
		all = append(all, some)
	}
	if len(all) == 0 {
		return []ability{everybody}
	}
	return all
}

func fingerprint(value any) string {
	text, _ := json.Marshal(value) //nolint:errcheck // it came from JSON
	return string(text)
}
