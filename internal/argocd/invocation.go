package argocd

import (
	"cmp"
	"slices"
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
	if values := in.arguments(name); len(values) > 0 {
		return values[len(values)-1], true
	}
	if flag.Variable == "" {
		return "", false
	}
	if variable := in.Variable(flag.Variable); variable != nil {
		return variable.Value, variable.ValueFrom == nil
	}
	for key, value := range in.Params {
		if in.Process.Params[key] == flag.Variable {
			return value, true
		}
	}
	return "", false
}

// Enabled reports whether a boolean flag ends up true.
func (in Invocation) Enabled(name string) bool {
	value, _ := in.Value(name)
	enabled, err := strconv.ParseBool(strings.ToLower(value))
	return enabled && err == nil // Argo CD reads anything else as false
}

// List gives the entries of a flag that takes a list. Its arguments add up, and together they replace its variable.
func (in Invocation) List(name string) []string {
	value, _ := in.Value(name)
	value = cmp.Or(strings.Join(in.arguments(name), ","), value)
	return strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' })
}

// Variable gives the definition of a variable that wins, or nil.
func (in Invocation) Variable(name string) *corev1.EnvVar {
	for i := range slices.Backward(in.Env) {
		if in.Env[i].Name == name {
			return &in.Env[i]
		}
	}
	return nil
}

// arguments gives the values that the command line has for a flag.
func (in Invocation) arguments(name string) (values []string) {
	for i, arg := range in.Args {
		argName, inline, hasInline := strings.Cut(arg, "=")
		switch {
		case argName != name:
		case hasInline:
			values = append(values, inline)
		case in.Process.Flags[name].Type == "bool":
			values = append(values, "true")
		case i+1 < len(in.Args):
			values = append(values, in.Args[i+1])
		}
	}
	return values
}
