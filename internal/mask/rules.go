package mask

import (
	"regexp"
	"sync"
)

// secretWord ends the names of secrets, but not those of references such as secretName or token-path.
const secretWord = `(?:password|passwd|passphrase|pwd|bindpw|secret|token|credentials?|headers|authorization|(?:api|access|account|private|secret|signing|routing)[-_.]?key)`

// rules tell secrets from other text.
type rules struct {
	// secretName matches the name of a field, key, flag or variable that holds a secret.
	secretName *regexp.Regexp
	// reference matches values that point at a secret or cannot be one.
	reference *regexp.Regexp
	// harmlessKey matches the keys of Dex, OIDC and patches whose values are shown.
	harmlessKey *regexp.Regexp
	// setting and plain match the names and the values of environment variables that are shown, unless the name is suspect.
	setting, plain, suspect *regexp.Regexp
	// line splits a line of YAML into margin, key with its colon, key and value.
	line *regexp.Regexp
	// privateKey and inline each have three groups, and the second is a secret.
	privateKey *regexp.Regexp
	inline     []*regexp.Regexp
}

// compiled waits for the first use, since the operator never masks.
var compiled = sync.OnceValue(func() *rules {
	re := regexp.MustCompile
	return &rules{
		secretName: re(`(?i)` + secretWord + `$`),
		reference:  re(`^["']?(?:\$[a-z][\w.:-]*|\$[A-Z_]+|\$\{\w+\}|\$\(.*\)|\$\(\w+|true|false|[|>][-+]?|\[\]|\{\}|/[\w.-]+/[a-z0-9./_-]+)?["']?\r?$`),
		harmlessKey: re(`^(?:type|id|name|issuer|clientID|cliClientID|redirectURI|logoutURL|host|hostName|baseURL|baseDN|tenant|` +
			`orgs|teams|groups|scopes|requestedScopes|op|path|kind|apiVersion|image|replicas|cpu|memory)$`),
		setting:    re(`(?i)^(?:(?:ARGOCD|NOTIFICATIONS?|REDIS|SENTINEL|IMAGE_UPDATER|HELM|SSL_CERT)_\w+|(?:HTTPS?|NO|ALL)_PROXY|HOME|EXTENSION_URL|IMAGE_CERT_PATH|USER_NAME|NAMESPACE|TZ|GODEBUG|GOFIPS\w*|GOMEMLIMIT|\w*LOG_?(?:LEVEL|FORMAT))$`),
		plain:      re(`^(?:\d{1,3}|(?:\d{1,4}(?:ms|s|m|h))+)$`),
		suspect:    re(`(?i)` + secretWord + `$|^ARGOCD_ENV_|(?:_KEY|(?:REDIS|SENTINEL|BASIC)\w*_AUTH|PASS|PIN|_OPTS)$|PASSWORD|TOKEN_\d`),
		line:       re(`^(\s*(?:- +)*)(["']?([\w./-]+)["']?:(?:\s+|$))?(.*)$`),
		privateKey: re(`(?s)()(-----BEGIN [A-Z ]*PRIVATE KEY.*?(?:-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----|$))()`),
		inline: []*regexp.Regexp{
			re(`(://)([^/\s"']+)(@)`),
			re(`(?i)(\b(?:bearer|authorization: basic) )([\w.~+/=-]{8,})()`),
			re(`(?i)(` + secretWord + `["']?\s*[:=]\s*["'])([^"']+)(["'])`),
			re(`(?i)(` + secretWord + `(?:=|: +))([^\s"'&,(][^\s&]*)()`),
			re(`(?i)(--[\w-]*` + secretWord + ` +)([^\s-]\S*)()`),
		},
	}
})

// harmlessVariable reports whether an environment variable is a known setting or too simple to be a secret.
func (r *rules) harmlessVariable(name, value string) bool {
	return !r.suspect.MatchString(name) && (r.plain.MatchString(value) || r.setting.MatchString(name))
}
