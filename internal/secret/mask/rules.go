package mask

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// secretWord ends the names of secrets, but not those of references such as secretName or token-path.
const secretWord = `(?:password|passwd|passphrase|pwd|bindpw|secret|token|credentials?|headers|authorization|` +
	`(?:api|access|account|private|secret|signing|routing)[-_.]?key)`

// namesSecret reports whether a text may have a secretWord or a bearer's token. It spares most lines of a long text the patterns,
// which are far slower.
func namesSecret(text string) bool {
	text = strings.ToLower(text)
	parts := []string{"pass", "pwd", "bindpw", "secret", "token", "credential", "header", "authorization", "key", "bearer"}
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// rules tell secrets from other text.
type rules struct {
	// secretName matches the name of a field, key, flag or variable that holds a secret.
	secretName *regexp.Regexp
	// reference matches values that point at a secret or cannot be one.
	reference *regexp.Regexp
	// harmlessKey matches the keys of free-form YAML whose values are shown.
	harmlessKey *regexp.Regexp
	// commandOrPath matches what a script has in place of a secret.
	commandOrPath *regexp.Regexp
	// placeholder matches what has been masked already.
	placeholder *regexp.Regexp
	// flag splits an argument into the name of a flag, a separator and a value.
	flag *regexp.Regexp
	// numberOrDuration matches values that are too simple to be secrets.
	numberOrDuration *regexp.Regexp
	// line splits a line of YAML into margin, key with its colon, key and value.
	line *regexp.Regexp
	// These each have three groups, and the second is a secret.
	login, query *regexp.Regexp
	// multiline are applied to a whole text, and the others to each line: logins if it has an @, and inline if it namesSecret.
	multiline, logins, inline []*regexp.Regexp
}

// compiledRules compiles on first use, so that the operator, which masks only its errors, seldom pays for it.
var compiledRules = sync.OnceValue(func() *rules {
	re := regexp.MustCompile
	return &rules{
		secretName: re(`(?i)` + secretWord + `$`),
		reference: re(`^["']?` + anyOf(
			`\$[a-z][\w.:-]*`,                     // a key of a Secret, in Argo CD's settings
			`\$[A-Z_]+`, `\$\{\w+\}`, `\$\(\w+\)`, // a variable
			`true`, `false`, `\[\]`, `\{\}`,
			`[|>][-+]?`, // the start of a YAML block
		) + `?["']?\r?$`),
		commandOrPath: re(`^["']?` + anyOf(`\$\(.*\)`, `\$\(\w+`, `/[\w.-]+/[a-z0-9./_-]+`) + `["']?\r?$`),
		placeholder:   re(`^\(masked:\d+\)$`),
		flag:          re(`(?s)^(--[a-zA-Z][\w.-]*|-[a-zA-Z])(?:([= ])(.*))?$`),
		harmlessKey: re(`^` + anyOf(
			"type", "id", "name", "issuer", "clientID", "cliClientID", "redirectURI", "logoutURL", "host", "hostName", "baseURL", "baseDN",
			"tenant", "orgs", "teams", "groups", "scopes", "requestedScopes",
			"port", "from", "argocdUrl", "secretProviderClass",
			"op", "path", "kind", "apiVersion", "image", "replicas", "cpu", "memory",
		) + `$`),
		numberOrDuration: re(`^(?:\d{1,3}|(?:\d{1,4}(?:ms|s|m|h))+)$`),
		line:             re(`^(\s*(?:- +)*)(["']?([\w./-]+)["']?:(?:\s+|$))?(.*)$`),
		multiline: []*regexp.Regexp{
			re(`(?s)()(-----BEGIN [A-Z ]*PRIVATE KEY.*?(?:-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----|$))()`),
			re(`(?is)(` + secretWord + `["'\]]*\s*=\s*\[=*\[)(.*?)(\]=*\]|$)`), // token = [[VALUE]], in Lua
		},
		login: re(`^(\w+://|)([^@\s]*:\S*)(@[^@\s]+)$`),
		query: re(`(://\S*?\?)(\S+)()`),
		logins: []*regexp.Regexp{
			re(`(://)([^/\s"':@]+:[^\s"',]*/[^\s"',]*)(@[\w.-]+:?)`),      // https://user:pass/word@host
			re(`(://)([^/\s"']+)(@)`),                                     // https://user:password@host
			re(`((?:^|[\s"'=]))([\w.-]+:[^\s/"'@]+)(@[\w.-]+:\d{2,5}\b)`), // user:password@host:port
		},
		inline: []*regexp.Regexp{
			re(`(?i)(` + secretWord + `\\+["']\s*[:=]\s*\\+["'])(.+?)(\\+["']\s*(?:[,}]|\\n|$))`), // \"password\": \"VALUE\"
			re(`(?i)((?:header +[\w-]*|\$\w*)` + secretWord + ` +["']?)([^\s"';=][^"';]*)()`),     // proxy_set_header X-Token "VALUE"
			re(`(?i)(\b(?:bearer|authorization: basic) )([\w.~+/=-]{8,})()`),                      // Bearer TOKEN
			re(`(?i)(` + secretWord + `["']?\]?\s*[:=]\s*["'])([^"']+)(["'])`),                    // "password": "VALUE"
			re(`(?i)((?:\bspec\.[\w.]*)?` + secretWord + `(?:=|: +))([^\s"'&,(][^\s&]*)()`),       // password=VALUE
			re(`(?i)(--[\w-]*` + secretWord + ` +)([^\s-]\S*)()`),                                 // --password VALUE
		},
	}
})

func anyOf(patterns ...string) string { return "(?:" + strings.Join(patterns, "|") + ")" }
