package build

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// NewTrigger restarts a workload when hash changes. The sources are the objects that the hash is of.
func NewTrigger(name, hash string, sources ...record.Ref) record.Trigger {
	return record.Trigger{Name: name, Hash: hash, Sources: sources}
}

// SecretTrigger is for a hash of what a Secret holds.
func (b *Builder) SecretTrigger(name, secret, hash string) record.Trigger {
	return record.Trigger{Name: name, Hash: hash, Unknown: b.Secret(secret).Unknown, Sources: []record.Ref{b.Ref(kinds.Secret, secret)}}
}

// KeysTrigger is for the keys of a ConfigMap that pods read at start.
func (b *Builder) KeysTrigger(name, configMap string, keys map[string]string) record.Trigger {
	return NewTrigger(name, Digest(keys), b.Ref(kinds.ConfigMap, configMap))
}

// LiveTrigger is for all of a ConfigMap that others fill. It also gives that, if it is there.
func (b *Builder) LiveTrigger(name, configMap string) (record.Trigger, *corev1.ConfigMap) {
	live, err := Get[*corev1.ConfigMap](b, b.Ref(kinds.ConfigMap, configMap))
	trigger := b.KeysTrigger(name, configMap, ptr.Deref(live, corev1.ConfigMap{}).Data)
	trigger.Unknown = err != nil
	return trigger, live
}

// Digest hashes values, and gives nothing for none.
func Digest(values map[string]string) string {
	if len(values) == 0 {
		return ""
	}
	return record.Sum(fmt.Appendf(nil, "%q", values)).String() // fmt sorts a map's keys
}
