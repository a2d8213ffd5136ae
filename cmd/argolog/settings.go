package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// settingsFlags adds the flags that affect plans. The operator and the previews share them.
func settingsFlags(flags *pflag.FlagSet, getenv func(string) string) func() (record.Settings, error) {
	var s record.Settings
	var watched string
	flags.StringVar(&s.Selector, "label-selector", getenv("ARGOCD_LABEL_SELECTOR"),
		"serve only the instances with these labels ($ARGOCD_LABEL_SELECTOR)")
	flags.StringVar(&watched, "watch-namespace", getenv("WATCH_NAMESPACE"),
		"watch only these `namespaces`, separated by commas ($WATCH_NAMESPACE)")
	flags.BoolVar(&s.Namespaced, "namespaced", false, "use no cluster-wide rights; needs --watch-namespace")
	flags.StringVar(&s.ImageRegistry, "image-registry", "", "`registry` that replaces those of the default images")
	flags.StringSliceVar(&s.ImagePullSecrets, "image-pull-secret", nil, "`name` of a pull Secret to add to every pod; may be repeated")
	flags.BoolVar(&s.NoOverrides, "no-overrides", false, "turn spec.overrides and ServiceAccount annotations off")
	flags.BoolVar(&s.HoldVersions, "hold-version-changes", false, "make a spec that changes the Argo CD image wait for an upgrade wave")
	waves := waveFlags(flags)
	cataloguePath := flags.String("catalogue", "", "`file` with newer releases and advisories of Argo CD, from argolog catalogue")
	checks := flags.String("checks", "enforce",
		"what follows from a value that Argo CD cannot read: enforce keeps it out, and warn applies it")
	return func() (record.Settings, error) {
		if *checks != "enforce" && *checks != "warn" {
			return s, fmt.Errorf("--checks: %q is neither enforce nor warn", *checks)
		}
		s.ChecksWarnOnly = *checks == "warn"
		s.Build, s.Env, s.FIPS = buildVersion(), variables(getenv), hostInFIPSMode()
		s.Namespaces = strings.FieldsFunc(watched, func(r rune) bool { return r == ',' || r == ' ' })
		slices.Sort(s.Namespaces)
		s.Namespaces = slices.Compact(s.Namespaces)
		s.ImageRegistry = strings.TrimSuffix(s.ImageRegistry, "/")
		known, err := readCatalogue(*cataloguePath)
		if err != nil {
			return s, err
		}
		s.Catalogue = quickjson.Marshal(known)
		s.Waves, err = waves()
		return s, cmp.Or(err, checkSettings(s))
	}
}

// operatorSettings gives the settings of an operator with these arguments and variables. The flags in given win, and so do
// the shell's variables, apart from its proxy.
func operatorSettings(args []string, env map[string]string, given *pflag.FlagSet) (record.Settings, error) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	settings := settingsFlags(flags, func(name string) string {
		if value, set := os.LookupEnv(name); set && !strings.HasSuffix(strings.ToUpper(name), "_PROXY") {
			return value
		}
		return env[name]
	})
	err := cmp.Or(flags.Parse(args), flags.Set("catalogue", "")) // that path is in the operator's pod
	given.Visit(func(flag *pflag.Flag) {
		own := flags.Lookup(flag.Name)
		if list, isList := flag.Value.(pflag.SliceValue); own != nil && isList {
			to, _ := own.Value.(pflag.SliceValue)
			err = cmp.Or(err, to.Replace(list.GetSlice()))
		} else if own != nil {
			err = cmp.Or(err, own.Value.Set(flag.Value.String()))
		}
	})
	if err != nil {
		return record.Settings{}, err
	}
	return settings()
}

func waveFlags(flags *pflag.FlagSet) func() (record.Waves, error) {
	var w record.Waves
	flags.IntVar(&w.Size, "max-upgrading", 10, "how many instances take a new build, setting or version at once")
	flags.DurationVar(&w.Soak, "upgrade-soak", 5*time.Minute, "how long the waves wait after a version's first instance, and between orders")
	flags.DurationVar(&w.Timeout, "upgrade-timeout", record.DefaultTimeout, "how long each step of an upgrade may take before it has failed")
	mode := flags.String("upgrades", "auto", "auto, or manual to hold such changes until each instance is released")
	return func() (record.Waves, error) {
		switch {
		case w.Size < 1:
			return w, errors.New("--max-upgrading must be at least 1; to hold every upgrade, use --upgrades=manual")
		case w.Soak < 0:
			return w, errors.New("--upgrade-soak must not be negative")
		case w.Timeout < time.Second:
			return w, errors.New("--upgrade-timeout must be at least 1s")
		case *mode == "manual":
			w.Size = 0
		case *mode != "auto":
			return w, fmt.Errorf("--upgrades must be auto or manual, not %q", *mode)
		}
		return w, nil
	}
}

func checkSettings(s record.Settings) error {
	if _, err := labels.Parse(s.Selector); err != nil {
		return fmt.Errorf("--label-selector: %w", err)
	}
	if s.Namespaced && len(s.Namespaces) == 0 {
		return errors.New("--namespaced needs --watch-namespace or WATCH_NAMESPACE")
	}
	if strings.Contains(s.ImageRegistry, "://") || strings.ContainsAny(s.ImageRegistry, " \t\r\n@") {
		return fmt.Errorf("--image-registry: %q is not a host with an optional path, such as registry.example/mirror", s.ImageRegistry)
	}
	return cmp.Or(
		checkNames("--watch-namespace", s.Namespaces, validation.IsDNS1123Label),
		checkNames("--image-pull-secret", s.ImagePullSecrets, validation.IsDNS1123Subdomain))
}

func checkNames(flag string, names []string, validate func(string) []string) error {
	for _, name := range names {
		if problems := validate(name); len(problems) > 0 {
			return fmt.Errorf("%s: %q: %s", flag, name, problems[0])
		}
	}
	return nil
}

func variables(getenv func(string) string) map[string]string {
	env := map[string]string{}
	for _, name := range components.Variables() {
		if value := getenv(name); value != "" {
			env[name] = value
		}
	}
	return env
}

func hostInFIPSMode() bool {
	enabled, err := os.ReadFile("/proc/sys/crypto/fips_enabled") // absent where the kernel has no such mode
	return err == nil && strings.TrimSpace(string(enabled)) == "1"
}
