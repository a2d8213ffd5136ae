package build

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/planners/api"
)

// CheckSecretRef reports whether a reference names a value that is there, and says so if it is known not to.
func (b *Builder) CheckSecretRef(field string, ref *api.SecretKeyRef) (found, unknown bool) {
	s := b.Secret(ref.Name)
	switch {
	case s.Unknown:
		return false, true
	case s.Absent():
		b.Reject(field, "Secret %q does not exist", ref.Name)
	case s.Value(ref.Key) == "":
		b.Reject(field, "Secret %q has no value for the key %q", ref.Name, ref.Key)
	default:
		return true, false
	}
	return false, false
}

// Duration reads a field such as 3m, and reports whether it is set and valid.
func (b *Builder) Duration(field, text string) (time.Duration, bool) {
	if text == "" {
		return 0, false
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		b.Reject(field, "%q is not a duration such as 90s or 24h", text)
		return 0, false
	}
	return d, true
}

// withEntries gives base and those of a user's entries in which check finds no fault.
func (b *Builder) withEntries(
	base map[string]string, field string, entries map[string]string, check func(key, value string) []string,
) map[string]string {
	if len(entries) == 0 {
		return base
	}
	merged := Merged(base, nil)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		if faults := check(key, entries[key]); len(faults) > 0 {
			b.Reject(fmt.Sprintf("%s[%q]", field, key), "%s", faults[0])
		} else {
			merged[key] = entries[key]
		}
	}
	return merged
}

// WithLabels adds a user's labels, apart from those that would change a label in fixed.
func (b *Builder) WithLabels(base, fixed map[string]string, field string, labels map[string]string) map[string]string {
	return b.withEntries(base, field, labels, func(key, value string) []string {
		if built, ok := fixed[key]; ok && built != value {
			return []string{"cannot be changed, because a selector depends on it"}
		}
		return checks.LabelFaults(key, value)
	})
}

// WithAnnotations adds a user's annotations, and rejects those whose key is not valid.
func (b *Builder) WithAnnotations(base map[string]string, field string, annotations map[string]string) map[string]string {
	return b.withEntries(base, field, annotations, checks.AnnotationFaults)
}

// WithKeys adds a user's keys to a ConfigMap's data, and rejects those that are not valid.
func (b *Builder) WithKeys(base map[string]string, field string, data map[string]string) map[string]string {
	return b.withEntries(base, field, data, func(key, _ string) []string { return validation.IsConfigMapKey(key) })
}

// ValidHost reports whether a host is a DNS name, which may start with a wildcard.
func ValidHost(host string) bool { return ValidName(strings.TrimPrefix(host, "*.")) }

// OneOf gives a value that is among the choices, and otherwise nothing.
func (b *Builder) OneOf(field, value string, choices ...string) string {
	if value == "" || slices.Contains(choices, value) {
		return value
	}
	b.Warn(field, "%q is ignored: use one of %s", value, strings.Join(choices, ", "))
	return ""
}

// ValidName reports whether an object can have a name.
func ValidName(name string) bool { return name != "" && len(validation.IsDNS1123Subdomain(name)) == 0 }
