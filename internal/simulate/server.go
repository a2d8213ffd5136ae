package simulate

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/merge"
	"github.com/argolog/argolog/internal/sanitize"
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
	result, err := merge.Apply(k, live, action.Desired)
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
	next := c.store(k, obj, old, action.Desired)
	change.After = next.Body.JSON()
	return change, next, nil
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

// pretend writes placeholders for what a recipe makes, and the facts that the log would have of them.
func (c *Cluster) pretend(recipe record.Recipe, obj kinds.Object, values map[string]string, facts *record.Secret) {
	if merge.NeedOf(recipe, values) == merge.NotDue {
		return
	}
	var from []string
	for _, source := range recipe.From {
		if _, isSecret := obj.(*corev1.Secret); isSecret && source.Secret == obj.GetName() {
			from = append(from, values[source.Key])
		} else if secret := c.Get(record.Ref{Kind: kinds.Secret, Namespace: obj.GetNamespace(), Name: source.Secret}); secret != nil {
			from = append(from, merge.Values(secret)[source.Key])
		}
	}
	seed := fmt.Sprint(c.seq, obj.GetName(), recipe.Keys)
	if recipe.When == record.IfDifferent {
		seed = fmt.Sprint(from)
	}
	for _, key := range recipe.Keys {
		if recipe.Op != record.RedisAuth || values[key] == "" {
			values[key] = placeholder(seed + key)
		}
	}
	expiry := c.now.Add(recipe.Lifetime).Truncate(time.Second)
	switch recipe.Op {
	case record.Copy:
		if len(from) > 0 && from[0] != "" {
			values[recipe.Keys[0]] = from[0]
		}
	case record.Authority, record.Issue:
		c.pretendCertificate(recipe, obj.GetNamespace(), values[corev1.TLSCertKey], facts)
	case record.UserToken:
		facts.Token = &record.Token{ID: placeholder(seed), IssuedAt: c.now.Unix()}
		if recipe.Lifetime > 0 {
			facts.Token.ExpiresAt = expiry.Unix()
		}
		values[recipe.Keys[1]] = strconv.FormatInt(facts.Token.ExpiresAt, 10)
	case record.AccountToken:
		values[recipe.Keys[1]] = expiry.Format(time.RFC3339)
	default:
	}
}

func (c *Cluster) pretendCertificate(recipe record.Recipe, namespace, id string, facts *record.Secret) {
	certificate := &record.Certificate{
		NotAfter: c.now.Add(cmp.Or(recipe.Lifetime, record.CertificateLife)), Hosts: slices.Sorted(slices.Values(recipe.Hosts)),
		IsCA: recipe.Op == record.Authority, Paired: true, Subject: "CN=" + recipe.CommonName, KeyID: id,
	}
	signer := certificate
	if recipe.Op == record.Issue {
		if ca := c.state.Object(record.Ref{Kind: kinds.Secret, Namespace: namespace, Name: recipe.From[0].Secret}); ca != nil {
			signer = cmp.Or(unmarshal[record.Secret](ca.Status).Certificate, signer)
		}
	}
	certificate.Issuer, certificate.IssuerKeyID = signer.Subject, signer.KeyID
	*facts = record.Secret{Checksum: id, Certificate: certificate, Bundles: map[string]string{corev1.TLSCertKey: fmt.Sprintf("%x", sha256.Sum256([]byte(id)))}}
}

func placeholder(seed string) string {
	return sanitize.FingerprintPrefix + record.Sum([]byte(seed)).String()[:16]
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
