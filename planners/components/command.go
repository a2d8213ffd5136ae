package components

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/argolog/argolog/planners/api"
)

// command builds a container's command line.
type command struct {
	*builder
	args []argument
}

// argument is a flag with or without a value, or a bare word.
type argument struct{ flag, value string }

func (b *builder) command(words ...string) *command {
	c := &command{builder: b}
	for _, word := range words {
		c.flag("", word)
	}
	return c
}

func (c *command) flag(name, value string) { c.args = append(c.args, argument{name, value}) }

// param adds a flag that a key of cmdParams can also set. In Argo CD the flag
// would win, so it gives way to the key unless it comes from an explicit field.
func (c *command) param(name, value, key, field string) {
	if _, set := c.spec.CmdParams[key]; !set || field != "" {
		c.outrank(key, field)
		c.flag(name, value)
	}
}

// outrank warns if a key of cmdParams is set although a field decides the same thing.
func (b *builder) outrank(key, field string) {
	if _, set := b.spec.CmdParams[key]; set {
		b.warn(fmt.Sprintf("spec.cmdParams[%q]", key), "has no effect, because %s wins", field)
	}
}

// explicit gives the path of a field if it is set.
func explicit[T comparable](path string, value T) string {
	var unset T
	if value == unset {
		return ""
	}
	return path
}

// logging adds the level and the format. The keys of both start with prefix.
func (c *command) logging(prefix, field string, spec api.Logging) {
	anyCase := func(name, value string, choices ...string) string {
		return explicit(value, c.oneOf(field+name, strings.ToLower(value), choices...))
	}
	level := anyCase(".logLevel", spec.LogLevel, "info", "debug", "warn", "error")
	format := anyCase(".logFormat", spec.LogFormat, "text", "json")
	c.param("--loglevel", cmp.Or(level, "info"), prefix+".log.level", explicit(field+".logLevel", level))
	c.param("--logformat", cmp.Or(format, "text"), prefix+".log.format", explicit(field+".logFormat", format))
}

func (b *builder) strictLogging(field string, spec api.StrictLogging) api.Logging {
	if spec.LogFormat != "" && spec.OldLogFormat != "" && spec.LogFormat != spec.OldLogFormat {
		b.warn(field+".logformat", "has no effect, because logFormat wins")
	}
	return api.Logging{LogLevel: spec.LogLevel, LogFormat: cmp.Or(spec.LogFormat, spec.OldLogFormat)}
}

// oneOf gives a value that is among the choices, and otherwise nothing.
func (b *builder) oneOf(field, value string, choices ...string) string {
	if value == "" || slices.Contains(choices, value) {
		return value
	}
	b.warn(field, "%q is ignored: use one of %s", value, strings.Join(choices, ", "))
	return ""
}

// repoServer adds the repo server's address, unless there is none.
func (c *command) repoServer(flag string) {
	if spec := &c.spec.Repo; on(spec.Enabled) {
		address := cmp.Or(spec.Remote, c.address(c.name("repo-server"), repoPort))
		c.param(flag, address, "repo.server", explicit("spec.repo.remote", spec.Remote))
	}
}

func (c *command) applicationNamespaces() {
	if c.wide && len(c.spec.SourceNamespaces) > 0 {
		c.param("--application-namespaces", strings.Join(c.spec.SourceNamespaces, ","), "application.namespaces", "spec.sourceNamespaces")
	}
}

// extra adds a user's arguments. One replaces a built-in flag of the same name, while other flags may repeat.
func (c *command) extra(words []string) {
	builtIn := slices.Clone(c.args)
	for i := 0; i < len(words); i++ {
		if !isFlag(words[i]) {
			c.flag("", words[i])
			continue
		}
		arg := argument{flag: words[i]}
		if i+1 < len(words) && !isFlag(words[i+1]) {
			i++
			arg.value = words[i]
		}
		if slices.Contains(c.args, arg) {
			continue
		}
		if same := func(a argument) bool { return a.flag == arg.flag }; slices.ContainsFunc(builtIn, same) {
			c.args = slices.DeleteFunc(c.args, same)
		}
		c.args = append(c.args, arg)
	}
}

func isFlag(word string) bool { return strings.HasPrefix(word, "--") }

func (c *command) words() []string {
	words := make([]string, 0, 2*len(c.args))
	for _, arg := range c.args {
		if arg.flag != "" {
			words = append(words, arg.flag)
		}
		if arg.value != "" || arg.flag == "" {
			words = append(words, arg.value)
		}
	}
	return words
}
