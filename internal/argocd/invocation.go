package argocd

import (
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Invocation is all that a process is told when it starts.
type Invocation struct {
	Process *Process
	Args    []string
	Env     []corev1.EnvVar
	// Params are keys of argocd-cmd-params-cm that reach the process unless Env has their variable.
	Params map[string]string
}

// Value gives the value that a flag ends up with. As in Argo CD, the last
// argument wins, then a variable, then a parameter. It reports false if the
// flag keeps its default, or if its value comes from an object that is not at hand.
func (in Invocation) Value(name string) (string, bool) {
	flag := in.Process.Flags[name]
	if value, ok := in.argument(name, flag); ok {
		return value, true
	}
	if flag.Variable == "" {
		return "", false
	}
	for i := len(in.Env) - 1; i >= 0; i-- {
		if in.Env[i].Name == flag.Variable {
			return in.Env[i].Value, in.Env[i].ValueFrom == nil
		}
	}
	for key, variable := range in.Process.Params {
		if variable == flag.Variable {
			value, ok := in.Params[key]
			return value, ok
		}
	}
	return "", false
}

// Enabled reports whether a boolean flag ends up true.
func (in Invocation) Enabled(name string) bool {
	value, _ := in.Value(name)
	enabled, _ := strconv.ParseBool(strings.ToLower(value)) // Argo CD reads anything else as false
	return enabled
}

func (in Invocation) argument(name string, flag Flag) (value string, found bool) {
	for i, arg := range in.Args {
		argName, inline, hasInline := strings.Cut(arg, "=")
		switch {
		case argName != name:
		case hasInline:
			value, found = inline, true
		case flag.Type == "bool":
			value, found = "true", true
		case i+1 < len(in.Args):
			value, found = in.Args[i+1], true
		}
	}
	return value, found
}
