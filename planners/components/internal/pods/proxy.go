package pods

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/planners/components/internal/build"
)

const noProxy = "NO_PROXY"

// ProxyEnv passes on the operator's proxy variables, as they are spelled there.
func ProxyEnv(b *build.Builder) (env []corev1.EnvVar) {
	for _, name := range build.ProxyVariables() {
		if b.Settings.Env[name] == "" {
			name = strings.ToLower(name)
		}
		if value := b.Settings.Env[name]; value != "" {
			env = append(env, Variable(name, value))
		}
	}
	return env
}

// bypassProxy keeps calls inside the cluster away from a proxy, by adding to NO_PROXY.
// Addresses of Services end in a dot here, which the usual entry .cluster.local does not match.
func bypassProxy(b *build.Builder, env []corev1.EnvVar) []corev1.EnvVar {
	if !hasVariable(env, "HTTP_PROXY") && !hasVariable(env, "HTTPS_PROXY") {
		return env
	}
	if !hasVariable(env, noProxy) {
		env = append(env, Variable(noProxy, ""))
	}
	services := ".svc." + b.Domain()
	internal := []string{".svc", services, services + ".", "$(KUBERNETES_SERVICE_HOST)"} // the kubelet fills in the last

	var extended []corev1.EnvVar
	for _, v := range env {
		if strings.EqualFold(v.Name, noProxy) {
			if v.ValueFrom != nil { // only the kubelet knows the value, so it joins the two
				given := corev1.EnvVar{Name: "GIVEN_" + v.Name, ValueFrom: v.ValueFrom}
				extended = append(extended, given)
				v = Variable(v.Name, "$("+given.Name+")")
			}
			v.Value = build.WithListEntries(v.Value, internal...)
		}
		extended = append(extended, v)
	}
	return extended
}

// hasVariable ignores case, as programs do for the proxy variables.
func hasVariable(env []corev1.EnvVar, name string) bool {
	return slices.ContainsFunc(env, func(v corev1.EnvVar) bool {
		return strings.EqualFold(v.Name, name) && (v.Value != "" || v.ValueFrom != nil)
	})
}
