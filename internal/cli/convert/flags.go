package convert

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
)

const persistHealthParam = "controller.resource.health.persist"

// flagDefault gives Argo CD's own value for the flags that the chart spells out, or that argolog passes.
func flagDefault(flag string) (string, bool) {
	switch flag {
	case "--insecure", "--persist-resource-health", "--hydrator-enabled", "--enable-leader-election", "--token-ref-strict-mode",
		"--repo-server-strict-tls", "--dex-server-strict-tls", "--argocd-repo-server-strict-tls", "--dynamic-cluster-distribution-enabled":
		return "false", true
	}
	value, known := map[string]string{
		"--loglevel": "info", "--logformat": "json", "--staticassets": "/shared/app", "--enable-scm-providers": "true",
		"--status-processors": "20", "--operation-processors": "10", "--kubectl-parallelism-limit": "20",
		"--app-resync": "120s", "--app-resync-jitter": "60s", "--app-hard-resync": "0s", "--revision-cache-expiration": "120s",
		"--secret-name": argocd.NotificationsSecret, "--config-map-name": argocd.NotificationsConfigMap,
	}[flag]
	return value, known
}

// valueOf gives the value that a flag ends up with, and false if that is not known.
func valueOf(p *effective.Process, flag string) (string, bool) {
	if value, set := p.Value(flag); set && value != "" {
		return value, true
	}
	if variable := p.Variable(p.Process.Flags[flag].Variable); variable != nil && variable.ValueFrom != nil {
		return "", false
	}
	return flagDefault(flag)
}

// value gives the first value that any process is given for a flag.
func (c *converter) value(flag string) string {
	for _, p := range c.processes() {
		if value, set := p.process.Value(flag); set && value != "" {
			return value
		}
	}
	return ""
}

// flags gives each flag and parameter a field where one fits, and otherwise keeps it as it is.
func (c *converter) flags() {
	params := c.input.data(argocd.ParamsConfigMap)
	c.sourceNamespaces()
	for _, p := range c.processes() {
		if startedByScript(p) {
			c.lost("The command of %s starts Argo CD through a script, whose flags were not read.", p.workload)
		}
		covered := map[string]bool{}
		for _, flag := range sortedKeys(p.process.Process.Flags) {
			covered[flag] = c.lift(p, flag) || c.isWiring(p, flag)
			if key := paramOf(p.process, flag); covered[flag] || c.restatesDefault(p, flag, params[key]) {
				delete(params, key)
			}
		}
		for _, arg := range splitArguments(p.process) {
			if name, _, _ := strings.Cut(arg[0], "="); !covered[name] && name != "rundex" {
				*p.args = append(*p.args, arg...)
			}
		}
		p.main().Command, p.main().Args = nil, nil
	}
	_, release := c.settings.Release()
	for key, value := range params {
		read := slices.ContainsFunc(c.processes(), func(p *part) bool { return p.process.Process.ReadsParam(key) })
		forAbsentProcess := release.HasParam(key) && !read
		if value != "" && !forAbsentProcess {
			put(&c.spec.CmdParams, key, value)
		}
	}
	if p := c.part(argocd.Controller); p != nil && !p.process.Enabled("--persist-resource-health") {
		put(&c.spec.CmdParams, persistHealthParam, "false")
	}
	c.keepShortAddresses()
}

func startedByScript(p *part) bool {
	return slices.ContainsFunc(slices.Concat(p.main().Command, p.main().Args), func(word string) bool {
		return word == "-c" || path.Base(word) == "sh" || path.Base(word) == "bash"
	})
}

// paramOf gives the key of argocd-cmd-params-cm that sets a flag, or nothing.
func paramOf(p *effective.Process, flag string) string {
	for key, variable := range p.Process.Params {
		if variable == p.Process.Flags[flag].Variable {
			return key
		}
	}
	return ""
}

// restatesDefault reports whether a parameter's value is what both Argo CD and argolog do without it.
func (c *converter) restatesDefault(p *part, flag, value string) bool {
	standard, known := flagDefault(flag)
	switch flag {
	case "--enable-leader-election":
		standard = strconv.FormatBool(ptr.Deref(p.replicas, 1) > 1)
	case "--hydrator-enabled":
		standard = strconv.FormatBool(c.spec.CommitServer.Enabled)
	case "--persist-resource-health":
		standard = "true"
	}
	return known && value == standard
}

// splitArguments groups each flag with its value.
func splitArguments(p *effective.Process) (groups [][]string) {
	for i := 0; i < len(p.Args); i++ {
		flag, known := p.Process.Flags[p.Args[i]]
		switch {
		case !known || flag.Type == "bool" || i+1 == len(p.Args):
			groups = append(groups, []string{p.Args[i]})
		case p.Args[i+1] == "" || strings.HasPrefix(p.Args[i+1], "--"): // the spec could not tell this value from a flag
			groups = append(groups, []string{p.Args[i] + "=" + p.Args[i+1]})
			i++
		default:
			groups = append(groups, []string{p.Args[i], p.Args[i+1]})
			i++
		}
	}
	return groups
}

// lift sets the field for a flag, and reports whether there is one that can hold the value.
func (c *converter) lift(p *part, flag string) bool {
	value, _ := valueOf(p.process, flag)
	choice := func(field *string, choices ...string) bool {
		fits := field != nil && slices.Contains(choices, value)
		if fits {
			*field = unless(value, choices[0])
		}
		return fits
	}
	count := func(field *int32, builtIn int32) bool {
		n, err := strconv.ParseInt(value, 10, 32)
		fits := err == nil && n > 0 && p.name == argocd.Controller
		if fits {
			*field = unless(int32(n), builtIn)
		}
		return fits
	}
	switch flag {
	case "--loglevel":
		return choice(p.logLevel, "info", "debug", "warn", "error")
	case "--logformat":
		return choice(p.logFormat, "text", "json")
	case "--status-processors":
		return count(&c.spec.Controller.Processors.Status, 20)
	case "--operation-processors":
		return count(&c.spec.Controller.Processors.Operation, 10)
	case "--kubectl-parallelism-limit":
		return count(&c.spec.Controller.ParallelismLimit, 10)
	case "--insecure":
		c.spec.Server.Insecure = p.process.Enabled(flag)
		return value != ""
	case "--application-namespaces":
		return len(c.spec.SourceNamespaces) > 0 && p.name != argocd.Notifications
	}
	return false
}

// sourceNamespaces fills the field if the server and the controller agree, since it sets the flag of both.
func (c *converter) sourceNamespaces() {
	const flag = "--application-namespaces"
	controller := c.part(argocd.Controller)
	if controller == nil || !c.clusterWide {
		return
	}
	namespaces := controller.process.List(flag)
	if len(namespaces) > 0 && slices.Equal(namespaces, cmp.Or(c.part(argocd.Server), controller).process.List(flag)) {
		c.spec.SourceNamespaces = namespaces
		c.differs("The namespaces that spec.sourceNamespaces matches get a label, and a Role for the server.")
	}
}
