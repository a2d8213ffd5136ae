package pods

import (
	"cmp"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// Command builds a container's command line.
type Command struct {
	*build.Builder
	args []argument
}

// argument is a flag with or without a value, or a bare word.
type argument struct{ flag, value string }

// NewCommand starts a command line with the program's name.
func NewCommand(b *build.Builder, words ...string) *Command {
	c := &Command{Builder: b}
	for _, word := range words {
		c.Flag("", word)
	}
	return c
}

// Flag adds a flag. An empty value makes it a switch.
func (c *Command) Flag(name, value string) { c.args = append(c.args, argument{name, value}) }

// Param adds a flag that a key of cmdParams can also set. In Argo CD the flag
// would win, so it gives way to the key unless it comes from an explicit field.
func (c *Command) Param(name, value, key, field string) {
	if _, set := c.Spec.CmdParams[key]; !set || field != "" {
		c.WarnParamIgnored(key, field)
		c.Flag(name, value)
	}
}

// Logging adds the level and the format. The keys of both start with prefix.
func (c *Command) Logging(prefix, field string, spec api.Logging) {
	anyCase := func(name, value string, choices ...string) string {
		return build.IfSet(value, c.OneOf(field+name, strings.ToLower(value), choices...))
	}
	level := anyCase(".logLevel", spec.LogLevel, "info", "debug", "warn", "error")
	format := anyCase(".logFormat", spec.LogFormat, "text", "json")
	c.Param("--loglevel", cmp.Or(level, "info"), prefix+".log.level", build.IfSet(field+".logLevel", level))
	c.Param("--logformat", cmp.Or(format, "text"), prefix+".log.format", build.IfSet(field+".logFormat", format))
}

// StrictLogging reads the logging fields of the components that also have the older spelling logformat.
func StrictLogging(b *build.Builder, field string, spec api.StrictLogging) api.Logging {
	if spec.LogFormat != "" && spec.OldLogFormat != "" && spec.LogFormat != spec.OldLogFormat {
		b.Warn(field+".logformat", "has no effect, because logFormat wins")
	}
	return api.Logging{LogLevel: spec.LogLevel, LogFormat: cmp.Or(spec.LogFormat, spec.OldLogFormat)}
}

// RepoServer adds the repo server's address, unless there is none.
func (c *Command) RepoServer(flag string) {
	if spec := &c.Spec.Repo; build.OnByDefault(spec.Enabled) {
		address := cmp.Or(spec.Remote, c.Address(c.Name("repo-server"), build.RepoPort))
		c.Param(flag, address, "repo.server", build.IfSet("spec.repo.remote", spec.Remote))
	}
}

// ApplicationNamespaces adds the namespaces that may hold Applications.
func (c *Command) ApplicationNamespaces() {
	if c.ClusterScoped && len(c.Spec.SourceNamespaces) > 0 {
		c.Param("--application-namespaces", strings.Join(c.Spec.SourceNamespaces, ","), "application.namespaces", "spec.sourceNamespaces")
	}
}

// AddExtra adds the arguments in a field. One replaces a built-in flag of the same name, while other flags may repeat.
func (c *Command) AddExtra(field string, words []string) {
	origin.SetItems(&c.PodOrigins, origin.AnyContainer, field, words)
	builtIn := slices.Clone(c.args)
	for i := 0; i < len(words); i++ {
		if !isFlag(words[i]) {
			c.Flag("", words[i])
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

// Words gives the finished command line.
func (c *Command) Words() []string {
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
