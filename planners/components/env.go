package components

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

func proxyVariables() []string { return []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"} }

// proxyEnv passes on the operator's proxy variables, as they are spelled there.
func (i *instance) proxyEnv() (env []corev1.EnvVar) {
	if len(i.Settings.Env) == 0 {
		return nil
	}
	for _, name := range proxyVariables() {
		if i.Settings.Env[name] == "" {
			name = strings.ToLower(name)
		}
		if value := i.Settings.Env[name]; value != "" {
			env = append(env, variable(name, value))
		}
	}
	return env
}

// environment is a container's variables. Of two with one name, the later field wins.
type environment struct {
	// process is the one whose cmdParams are passed on.
	process  string
	defaults []corev1.EnvVar
	// user is the value of field.env.
	field string
	user  []corev1.EnvVar
	fixed []corev1.EnvVar
}

// env merges an environment with the proxy variables, and sorts it.
func (b *builder) env(e environment) []corev1.EnvVar {
	for _, fixed := range e.fixed {
		if slices.ContainsFunc(e.user, func(v corev1.EnvVar) bool { return v.Name == fixed.Name && !reflect.DeepEqual(v, fixed) }) {
			b.warn(e.field+".env", "%s has no effect, because the operator sets it", fixed.Name)
		}
	}
	env := slices.Concat(b.proxyEnv(), b.paramsEnv(e.process), e.defaults, e.user, e.fixed)
	slices.Reverse(env)
	slices.SortStableFunc(env, func(a, b corev1.EnvVar) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(env, func(a, b corev1.EnvVar) bool { return a.Name == b.Name })
}

func variable(name, value string) corev1.EnvVar { return corev1.EnvVar{Name: name, Value: value} }

func fromConfigMap(name, configMap, key string, optional *bool) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{
		ConfigMapKeyRef: &corev1.ConfigMapKeySelector{LocalObjectReference: local(configMap), Key: key, Optional: optional},
	}}
}

func fromSecret(name, secret, key string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{
		SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: local(secret), Key: key},
	}}
}

func local(name string) corev1.LocalObjectReference { return corev1.LocalObjectReference{Name: name} }
