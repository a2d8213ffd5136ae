package mask

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/argolog/argolog/internal/argocd"
)

// permitted holds the names whose values are known to be harmless. In a free-form place, nothing else is shown.
// Most come from the data on Argo CD's versions. The rest are those that argolog sets for other programs.
type permitted struct {
	variables, settings, params map[string]bool
	// flags tells for each flag whether it takes a value.
	flags map[string]bool
	// words are the programs and subcommands that argolog runs.
	words map[string]bool
	// ownVariable matches the variables of programs that the data does not cover, and ownPath the files that argolog names in commands.
	ownVariable, ownPath *regexp.Regexp
}

var permittedNames = sync.OnceValue(func() *permitted {
	p := &permitted{
		variables: map[string]bool{}, settings: map[string]bool{}, params: map[string]bool{}, flags: map[string]bool{}, words: map[string]bool{},
		ownVariable: regexp.MustCompile(`^` + anyOf(
			`(?i:(?:HTTPS?|NO|ALL)_PROXY)`, `\w*LOG_?(?:LEVEL|FORMAT)`, `GO(?:DEBUG|GC|MAXPROCS|MEMLIMIT|FIPS140|LANG_FIPS)`,
			`HOME|TZ|USER_NAME|NAMESPACE|EXTENSION_URL|IMAGE_CERT_PATH|SSL_CERT_(?:DIR|FILE)|REDIS_ADDR|HELM_(?:CACHE|CONFIG|DATA)_HOME`,
			`IMAGE_UPDATER_(?:INTERVAL|WATCH_NAMESPACES)`,
			`ARGOCD_(?:AGENT|PRINCIPAL)_`+anyOf(
				`AUTH|CREDS|MODE|(?:ALLOWED_)?NAMESPACES?|NAMESPACE_CREATE_(?:LABELS|PATTERN)|LABEL_SELECTOR|REMOTE_(?:SERVER|PORT)`,
				`REDIS_(?:SERVER_ADDRESS|COMPRESSION_TYPE)|TLS_(?:CIPHERS|CIPHERSUITES|M(?:IN|AX)_VERSION)|\w+_(?:SECRET_NAME|PATH|INTERVAL|PORT)`),
		) + `$`),
		ownPath: regexp.MustCompile(`^/` + anyOf(
			`manager`, `(?:usr/local/bin|bin|app/config|data/conf|shared|var/run/argocd|health|readonly|readonly-config|tmp)/[a-z0-9./_-]+`,
		) + `$`),
	}
	for _, minor := range argocd.Minors() {
		p.addRelease(argocd.Nearest(minor))
	}
	for flag := range strings.FieldsSeq(`--aclfile --appendonly --save --port --protected-mode --tls-auth-clients --tls-cert-file
		--tls-key-file --tls-port --archive --backend --export --instance --job --keep --path --record --recipient --secret-dir`) {
		p.flags[flag] = true
	}
	for word := range strings.FieldsSeq(`argocd-notifications argocd-operator-util entrypoint.sh uid_entrypoint.sh rundex run principal agent
		redis-server redis-sentinel sh bash cp argolog backup create restore copy-program export import local aws azure gcp`) {
		p.words[word] = true
	}
	return p
})

// namesCredential reports whether one of Argo CD's own names has a value that is secret, or may have secrets in it.
func namesCredential(name string) bool {
	return slices.ContainsFunc([]string{"password", "token", "header", "headers", "nonce", "opts", "attrs"}, func(ending string) bool {
		return strings.EqualFold(name[max(len(name)-len(ending), 0):], ending)
	})
}

func (p *permitted) addRelease(release *argocd.Release) {
	add := func(names map[string]bool, name string) { names[name] = !namesCredential(name) }
	for _, name := range release.Variables {
		add(p.variables, name)
	}
	for _, key := range release.Keys {
		add(p.settings, key)
	}
	for name, process := range release.Processes {
		p.words[name] = true
		for key, variable := range process.Params {
			add(p.params, key)
			add(p.variables, variable)
		}
		for flag, about := range process.Flags {
			if !namesCredential(flag) {
				p.flags[flag] = p.flags[flag] || about.Type != "bool"
			}
			add(p.variables, about.Variable)
		}
	}
	delete(p.variables, "")
}

func (p *permitted) variable(name string) bool {
	return p.variables[name] || p.ownVariable.MatchString(name)
}

// setting is for the keys of argocd-cm.
func (p *permitted) setting(key string) bool {
	return p.settings[key] || argocd.HasOpenEnd(key)
}

// word is for an argument that belongs to no flag.
func (p *permitted) word(text string) bool { return p.words[text] || p.ownPath.MatchString(text) }

// runsOwnScript reports whether argolog gives the container of this name a shell script.
func runsOwnScript(container string) bool {
	return slices.Contains([]string{"sentinel", "update-ca-certificates"}, container)
}
