package simulate

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/store/record"
)

// Vault holds Secrets with their values, by the hash of their sanitised bodies.
type Vault map[record.Hash]*corev1.Secret

// Secret gives a copy of a Secret with its values, or nil if the vault does not have it.
func (c *Cluster) Secret(ref record.Ref) *corev1.Secret {
	object := c.state.Object(ref)
	if c.Vault == nil || object == nil {
		return nil
	}
	secret := c.Vault[object.Body.Hash()].DeepCopy()
	if secret != nil {
		secret.UID = types.UID(object.UID)
	}
	return secret
}

// record sanitises an object, and keeps a Secret's values if there is a vault. It modifies obj.
func (c *Cluster) record(k *kinds.Kind, obj kinds.Object) *record.Object {
	secret, isSecret := obj.(*corev1.Secret)
	if c.Vault == nil || !isSecret {
		return c.Sanitizer.Observe(k, obj)
	}
	merge.SetValues(secret, merge.Values(secret)) // as the server does, this turns stringData into data
	object := c.Sanitizer.Observe(k, secret.DeepCopy())
	c.Vault[object.Body.Hash()] = secret
	return object
}
