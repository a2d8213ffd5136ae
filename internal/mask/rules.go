package mask

import (
	"regexp"
	"strings"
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
	// secretVariable matches the names of environment variables that are always hidden.
	secretVariable *regexp.Regexp
	// settingVariable matches the names of environment variables that are known settings.
	settingVariable *regexp.Regexp
	// numberOrDuration matches values that are too simple to be secrets.
	numberOrDuration *regexp.Regexp
	// line splits a line of YAML into margin, key with its colon, key and value.
	line *regexp.Regexp
	// privateKey and inline each have three groups, and the second is a secret.
	privateKey *regexp.Regexp
	inline     []*regexp.Regexp
}

// compiledRules compiles on first use, so that the operator, which never masks, does not pay for it.
var compiledRules = sync.OnceValue(func() *rules {
	re := regexp.MustCompile
	return &rules{
		secretName: re(`(?i)` + secretWord + `$`),
		reference: re(`^["']?` + anyOf(
			`\$[a-z][\w.:-]*`,                               // a key of a Secret, in Argo CD's settings
			`\$[A-Z_]+`, `\$\{\w+\}`, `\$\(.*\)`, `\$\(\w+`, // a variable or a command, in a script
			`true`, `false`, `\[\]`, `\{\}`,
			`[|>][-+]?`,              // the start of a YAML block
			`/[\w.-]+/[a-z0-9./_-]+`, // a file's path
		) + `?["']?\r?$`),
		harmlessKey: re(`^` + anyOf(
			"type", "id", "name", "issuer", "clientID", "cliClientID", "redirectURI", "logoutURL", "host", "hostName", "baseURL", "baseDN",
			"tenant", "orgs", "teams", "groups", "scopes", "requestedScopes",
			"op", "path", "kind", "apiVersion", "image", "replicas", "cpu", "memory",
		) + `$`),
		secretVariable: re(`(?i)` + anyOf(
			secretWord+`$`,
			`^ARGOCD_ENV_`, // passed on to plugins
			`_KEY$`, `(?:REDIS|SENTINEL|BASIC)\w*_AUTH$`, `PASS$`, `PIN$`, `_OPTS$`, `PASSWORD`, `TOKEN_\d`,
		)),
		settingVariable: re(`(?i)^` + anyOf(
			`(?:ARGOCD|NOTIFICATIONS?|REDIS|SENTINEL|IMAGE_UPDATER|HELM|SSL_CERT)_\w+`,
			`(?:HTTPS?|NO|ALL)_PROXY`, `\w*LOG_?(?:LEVEL|FORMAT)`,
			`HOME`, `EXTENSION_URL`, `IMAGE_CERT_PATH`, `USER_NAME`, `NAMESPACE`, `TZ`, `GODEBUG`, `GOFIPS\w*`, `GOMEMLIMIT`,
		) + `$`),
		numberOrDuration: re(`^(?:\d{1,3}|(?:\d{1,4}(?:ms|s|m|h))+)$`),
		line:             re(`^(\s*(?:- +)*)(["']?([\w./-]+)["']?:(?:\s+|$))?(.*)$`),
		privateKey:       re(`(?s)()(-----BEGIN [A-Z ]*PRIVATE KEY.*?(?:-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----|$))()`),
		inline: []*regexp.Regexp{
			re(`(://)([^/\s"']+)(@)`), // https://user:password@host
			re(`(?i)(\b(?:bearer|authorization: basic) )([\w.~+/=-]{8,})()`), // Bearer TOKEN
			re(`(?i)(` + secretWord + `["']?\s*[:=]\s*["'])([^"']+)(["'])`),  // "password": "VALUE"
			re(`(?i)(` + secretWord + `(?:=|: +))([^\s"'&,(][^\s&]*)()`),     // password=VALUE
			re(`(?i)(--[\w-]*` + secretWord + ` +)([^\s-]\S*)()`),            // --password VALUE
		},
	}
})

func anyOf(patterns ...string) string { return "(?:" + strings.Join(patterns, "|") + ")" }

// harmlessVariable reports whether an environment variable is a known setting or too simple to be a secret.
func (r *rules) harmlessVariable(name, value string) bool {
	if r.secretVariable.MatchString(name) {
		return false
	}
	return r.settingVariable.MatchString(name) || r.numberOrDuration.MatchString(value)
}
