package simulate

import (
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/store/record"
)

// try gives the object that an action leaves behind, or nil if it leaves none.
func (c *Cluster) try(action record.Action) (Change, *record.Object, error) {
	change, k := Change{Action: action}, kinds.Get(action.Ref.Kind)
	old, live := c.state.Object(action.Ref), c.Get(action.Ref)
	if old != nil {
		change.Before = old.Body.JSON()
	}
	if action.Verb == record.Delete {
		return change, nil, nil
	}
	if action.Replace {
		old, live = nil, nil
	}
	desired := action.Desired
	if live == nil {
		desired = merge.SettlePending(desired, c.redisHash)
	} else if withValues := c.Secret(action.Ref); withValues != nil {
		live = withValues
	}
	result, err := merge.Apply(k, live, desired)
	if err != nil {
		return change, nil, err
	}
	obj := result.Object
	finalized := obj.GetDeletionTimestamp() != nil && len(obj.GetFinalizers()) == 0
	if k.Name == kinds.ArgoCD && finalized {
		return change, nil, nil
	}
	if old == nil {
		c.identify(obj)
	}
	var next *record.Object
	if c.Vault != nil && (k.Name == kinds.Secret || k.Name == kinds.ConfigMap) {
		if next, err = c.storeForReal(k, obj, merge.Recipes(&desired.Rules, old != nil)); err != nil {
			return change, nil, err
		}
	} else {
		next = c.store(k, obj, old, desired)
	}
	change.After = next.Body.JSON()
	return change, next, nil
}

func (c *Cluster) redisHash(secret record.Ref) string {
	if object := c.state.Object(secret); object != nil {
		if login := unmarshal[record.Secret](object.Status).RedisLogin; login != nil {
			return login.Hash
		}
	}
	return ""
}

// store does the work of the actuator's recipes, the API server and its controllers.
func (c *Cluster) store(k *kinds.Kind, obj kinds.Object, old *record.Object, desired *record.Desired) *record.Object {
	var facts record.Secret
	if old != nil && k.Name == kinds.Secret {
		facts = unmarshal[record.Secret](old.Status)
	}
	values := merge.Values(obj)
	secret, isSecret := obj.(*corev1.Secret)
	if isSecret && old == nil && secret.Type == corev1.SecretTypeServiceAccountToken {
		values[corev1.ServiceAccountTokenKey] = placeholder(fmt.Sprint(c.seq))
	}
	recipes := merge.Recipes(&desired.Rules, old != nil)
	if len(recipes) > 0 {
		for _, recipe := range recipes {
			c.pretend(recipe, obj, values, &facts)
		}
		merge.SetValues(obj, values)
	}
	next := c.Sanitizer.Observe(k, obj)
	next.Manager = kinds.FieldManager
	switch {
	case k.Name == kinds.Secret: // its values are fingerprints already, and must not be fingerprinted again
		merge.SetValues(obj, values)
		next.Body, next.Status = record.NewBody(k.Encode(obj)), marshal(facts)
	case k.Workload():
		n := unmarshal[record.Workload](next.Status).Wanted
		next.Status = marshal(record.Workload{Wanted: n, Total: n, Ready: n, Updated: n})
	case old != nil && desired.Mode != record.Status:
		next.Status = old.Status
	}
	return next
}

// marshal and unmarshal handle only what this package and the sanitizer have made.
func marshal(value any) []byte {
	document, _ := json.Marshal(value)
	return document
}

func unmarshal[T any](document []byte) (value T) {
	_ = kjson.Unmarshal(document, &value)
	return value
}
