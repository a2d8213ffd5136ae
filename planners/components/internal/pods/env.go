package pods

import (
	"cmp"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// Environment is a container's variables. Of two with one name, the later field wins.
type Environment struct {
	// Process is the Argo CD process whose keys of the two ConfigMaps are passed on, if it is one.
	Process  string
	Defaults []corev1.EnvVar
	// User is the value of field.env.
	Field string
	User  []corev1.EnvVar
	Fixed []corev1.EnvVar
}

// Env merges an environment with the proxy variables, and sorts it.
func Env(b *build.Builder, e Environment) []corev1.EnvVar {
	for _, fixed := range e.Fixed {
		if slices.ContainsFunc(e.User, func(v corev1.EnvVar) bool { return v.Name == fixed.Name && !reflect.DeepEqual(v, fixed) }) {
			b.Warn(e.Field+".env", "%s has no effect, because the operator sets it", fixed.Name)
		}
	}
	origin.SetItems(&b.PodOrigins, origin.AnyContainer, e.Field+".env", e.User)
	env := slices.Concat(ProxyEnv(b), ParamsEnv(b, e.Process), settingsEnv(b, e.Process), e.Defaults, e.User, e.Fixed)
	slices.Reverse(env)
	slices.SortStableFunc(env, func(a, b corev1.EnvVar) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(env, func(a, b corev1.EnvVar) bool { return a.Name == b.Name })
}

// Variable is a variable with a fixed value.
func Variable(name, value string) corev1.EnvVar { return corev1.EnvVar{Name: name, Value: value} }

// FromConfigMap is a variable that comes from a ConfigMap's key.
func FromConfigMap(name, configMap, key string, optional *bool) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{
		ConfigMapKeyRef: &corev1.ConfigMapKeySelector{LocalObjectReference: localRef(configMap), Key: key, Optional: optional},
	}}
}

// FromSecret is a variable that comes from a Secret's key.
func FromSecret(name, secret, key string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{
		SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: localRef(secret), Key: key},
	}}
}

func localRef(name string) corev1.LocalObjectReference {
	return corev1.LocalObjectReference{Name: name}
}
