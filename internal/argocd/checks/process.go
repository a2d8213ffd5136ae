package checks

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/text/words"
)

// processCheck checks how one of Argo CD's processes is started.
type processCheck struct {
	*run
	*effective.Workload
}

func (r *run) checkProcess(w *effective.Workload) {
	if w.Process == nil {
		return
	}
	p := processCheck{r, w}
	p.checkTag()
	p.checkArguments()
	for _, variable := range w.Process.Container.Env {
		p.checkVariable(variable)
	}
}

// item gives the site of a word of the command line, or of a variable.
func (p processCheck) item(item any) site {
	return p.at(p.Object, origin.Of(p.Process.Container.Name, item))
}

// checkTag knows the tags of Argo CD's own repository only. Others have their own habits.
func (p processCheck) checkTag() {
	tag, official := strings.CutPrefix(p.Process.Image, "quay.io/argoproj/argocd:")
	if !official || strings.Contains(tag, "@") {
		return
	}
	at := p.at(p.Object, origin.Part{Container: p.Process.Container.Name, Key: "image"})
	switch version, ok := argocd.ParseVersion(tag); {
	case ok && version.Patch < 0:
		if _, floats := argocd.ParseFloating(tag); !floats { // one that the catalogue lacks is reported as such
			at.reportf(Version, 0, "Argo CD has no image with the tag %s; give a whole version, or %s.x for the newest", tag, version.MinorName())
		}
	case ok && !strings.HasPrefix(tag, "v"):
		at.reportf(Version, 0, "Argo CD has no image with the tag %s; did you mean v%[1]s?", tag)
	}
}

func (p processCheck) checkArguments() {
	args := p.Process.Args
	if p.Process.Name == argocd.Dex && len(args) > 0 {
		args = args[1:] // the subcommand
	}
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		name, value, inline := strings.Cut(args[i], "=")
		if name == "-n" {
			name = "--namespace"
		}
		flag, known := p.Process.Process.Flags[name]
		at, hasNext := p.item(args[i]), i+1 < len(args)
		switch {
		case !strings.HasPrefix(name, "-"):
			p.reportStrayWord(at, args[:i])
		case !known:
			if p.reportFlag(at, name); !inline && hasNext && !strings.HasPrefix(args[i+1], "-") {
				i++
			}
		case inline:
			at.checkFlagValue(name, flag, value)
		case flag.Type == "bool":
		case !hasNext:
			at.reportf(UnreadableValue, 0, "%s needs a value", name)
		default:
			i++
			p.item(args[i]).checkFlagValue(name, flag, args[i])
		}
	}
}

// reportStrayWord does not show the word, which may be the value of a secret.
func (p processCheck) reportStrayWord(at site, before []string) {
	switch word := at.part.Item; {
	case word == "true" && p.Process.Name != argocd.Server: // the flag before it is on anyway, and only the server refuses the word
	case len(before) > 0 && (word == "true" || word == "false"):
		at.reportf(IgnoredValue, 0, "a flag that is on or off takes its value only after =; write %s=%s", before[len(before)-1], word)
	case p.Process.Process.Flags["--"+word].Type != "":
		at.reportf(IgnoredValue, 0, "a flag needs two dashes; did you mean --%s?", word)
	default:
		at.reportf(IgnoredValue, 0, "%s takes only flags, and this item is neither a flag nor its value", p.Process.Name)
	}
}

func (p processCheck) reportFlag(at site, name string) {
	name, _, spaced := strings.Cut(name, " ")
	n := nameCheck{
		p.Process.Version, p.Process.Release, func(r *argocd.Release) bool { return r.Processes[p.Process.Name].Flags[name].Type != "" },
	}
	advice, lacking := n.lacks()
	switch {
	case spaced:
		at.reportf(UnknownFlag, 0, "%s and its value are one item; make them two, or join them with =", name)
	case !lacking:
	case n.exact():
		advice = cmp.Or(advice, p.otherOwner(name), suggest(name, slices.Sorted(maps.Keys(p.Process.Process.Flags))))
		at.reportf(UnknownFlag, 0, "%s %s has no flag %s%s", p.Process.Name, p.Process.Version.MinorName(), quote(name), advice)
	default:
		at.warnf(UnknownFlag, "%s is not known to have the flag %s%s",
			p.Process.Name, quote(name), suggest(name, slices.Sorted(maps.Keys(p.Process.Process.Flags))))
	}
}

func (p processCheck) otherOwner(flag string) string {
	for _, name := range slices.Sorted(maps.Keys(p.Process.Release.Processes)) {
		if p.Process.Release.Processes[name].Flags[flag].Type != "" {
			return "; it is a flag of " + name
		}
	}
	return ""
}

// choicesOf gives the values of a flag with which a process starts, or nothing if it takes any.
func choicesOf(flag string) []string {
	switch flag {
	case "--loglevel":
		return []string{"debug", "info", "warn", "error", "warning", "trace", "fatal", "panic"}
	case "--logformat":
		return []string{"text", "json"}
	case "--redis-compress":
		return []string{"gzip", "none"}
	case "--policy":
		return []string{"sync", "create-only", "create-update", "create-delete"}
	case "--tlsminversion", "--tlsmaxversion":
		return []string{"1.0", "1.1", "1.2", "1.3"}
	}
	return nil
}

// checkFlagValue reads a value as the flag library does. It skips one that the kubelet still has to fill in.
func (s site) checkFlagValue(name string, flag argocd.Flag, value string) {
	var err error
	var form string
	switch flag.Type {
	case "bool":
		_, err = strconv.ParseBool(value)
		form = "true or false"
	case "int", "int32", "int64":
		_, err = strconv.ParseInt(value, 0, 64)
		form = "a whole number"
	case "float32", "float64":
		_, err = strconv.ParseFloat(value, 64)
		form = "a number"
	case "duration":
		_, err = time.ParseDuration(value)
		form = "a duration such as 90s"
	}
	if strings.Contains(value, "$(") {
		return
	}
	if s.checkFlagChoice(name, value); err != nil {
		s.reportf(UnreadableValue, 0, "%s takes %s, not %s", name, form, quote(value))
	}
}

func (s site) checkFlagChoice(flag, value string) {
	if takesQuantity(flag) && !quantity.MatchString(value) {
		s.reportf(UnreadableValue, 0, "%s is not a size such as 100M or 1Gi", quote(value))
	}
	if choices := choicesOf(flag); choices != nil && value != "" && !slices.Contains(choices, strings.ToLower(value)) {
		s.reportf(UnreadableValue, 0, "%s is no value for %s%s", quote(value), flag, suggestOrList(value, choices[:min(len(choices), 4)]))
	}
}

func (p processCheck) checkVariable(variable corev1.EnvVar) {
	at, value, id := p.item(variable).below(".name"), variable.Value, IgnoredValue
	if source := effective.ConfigMapKey(variable); source != nil && source.Name == argocd.ParamsConfigMap {
		at, value, id = p.key(source.Name, source.Key), p.settings.ConfigMaps[source.Name][source.Key], UnreadableValue
	} else if !at.fromUser() {
		return
	}
	if strings.HasPrefix(variable.Name, "ARGOCD_") && !p.Process.Release.Reads(variable.Name) {
		p.checkVariableName(at, variable.Name)
	}
	at.checkGoVariable(variable)
	if variable.Name == "" || value == "" || strings.Contains(value, "$(") {
		return
	}
	name, flag := p.flagOf(variable.Name)
	at.checkFlagChoice(name, value)
	_, notNumber := strconv.ParseFloat(value, 64)
	switch {
	case flag.Type == "bool" && !strings.EqualFold(value, "true") && !strings.EqualFold(value, "false"):
		at.reportf(IgnoredValue, 0, "%s is ignored; write true or false", quote(value))
	case takesDuration(variable.Name, name, flag):
		if !isDuration(value) {
			at.reportf(id, 0, "%s is not a duration such as 90s or 3m", quote(value))
		}
	case (strings.HasPrefix(flag.Type, "int") || strings.HasPrefix(flag.Type, "float")) && notNumber != nil && !isDuration(value):
		at.reportf(id, 0, "%s is not a number", quote(value))
	case name == "--sharding-method":
		at.checkChoice(IgnoredValue, value, "legacy", "round-robin", "consistent-hashing")
	}
}

// checkVariableName reports only near misses, since plugins and tools have variables that start the same way.
func (p processCheck) checkVariableName(at site, name string) {
	const mostEdits = 2
	meant := words.Nearest(name, p.Process.Release.Variables)
	n := nameCheck{p.Process.Version, p.Process.Release, func(r *argocd.Release) bool { return r.Reads(name) }}
	if _, lacking := n.lacks(); lacking && meant != "" && words.Distance(name, meant) <= mostEdits && !strings.HasPrefix(name, "ARGOCD_ENV_") {
		at.reportf(UnknownVariable, 0, "%s does not read %s; did you mean %s?", n.product(), name, meant)
	}
}

// flagOf gives the flag that a variable sets. Of several, it gives the first by name.
func (p processCheck) flagOf(variable string) (name string, flag argocd.Flag) {
	for candidate, f := range p.Process.Process.Flags {
		if f.Variable == variable && (name == "" || candidate < name) {
			name, flag = candidate, f
		}
	}
	return name, flag
}

func takesDuration(variable, name string, flag argocd.Flag) bool {
	switch variable {
	case "ARGOCD_EXEC_TIMEOUT", "ARGOCD_GIT_REQUEST_TIMEOUT", "ARGOCD_GIT_RETRY_DURATION", "ARGOCD_GIT_RETRY_MAX_DURATION",
		"ARGOCD_RECONCILIATION_TIMEOUT", "ARGOCD_HARD_RECONCILIATION_TIMEOUT", "ARGOCD_RECONCILIATION_JITTER":
		return true
	}
	return flag.Type == "duration" && !strings.HasSuffix(name, "-ns")
}

func isGoDuration(text string) bool {
	_, err := time.ParseDuration(text)
	return err == nil
}

// isDuration takes both forms that Argo CD reads from a variable.
func isDuration(text string) bool {
	_, short := argocd.ParseShortDuration(text)
	return short || isGoDuration(text)
}

func (r *run) checkShards() {
	const variable = "ARGOCD_CONTROLLER_REPLICAS"
	w := r.settings.Running(argocd.Controller)
	if w == nil || w.Process.Enabled("--dynamic-cluster-distribution-enabled") || len(w.Process.Container.EnvFrom) > 0 {
		return
	}
	pods, shards := int(ptr.Deref(w.Replicas, 1)), 1
	at := r.at(w.Object, origin.Part{Key: "replicas"})
	if set := w.Process.Variable(variable); set != nil {
		var err error
		if shards, err = strconv.Atoi(set.Value); err != nil {
			return
		}
		at = processCheck{r, w}.item(*set).below(".name")
	}
	switch {
	case pods > 0 && shards > pods:
		at.reportf(Shards, 0, "%s is %d, but the controller has %s, so some clusters get no controller; use controller.sharding",
			variable, shards, words.Count(pods, "pod"))
	case pods > max(shards, 1):
		at.reportf(Shards, 0, "the controller has %d pods, but %s is %d, so some pods repeat the work of others; use controller.sharding",
			pods, variable, shards)
	}
}
