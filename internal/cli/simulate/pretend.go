package simulate

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/redisauth"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store/record"
)

// pretend writes placeholders for what a recipe makes, and the facts that the log would have of them.
func (c *Cluster) pretend(recipe record.Recipe, obj kinds.Object, values map[string]string, facts *record.Secret) {
	// Without the values, a token's signature cannot be checked.
	if need := merge.NeedOf(recipe, values); need == merge.NotDue || (need == merge.DueIfDifferent && recipe.Op == record.UserToken) {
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
	if recipe.Op == record.Bcrypt || recipe.Op == record.NotePassword {
		facts.LastPassword = &record.LastPassword{Instance: recipe.Subject, Fingerprint: cmp.Or(from...)}
		note := map[string]string{kinds.PasswordAnnotation: placeholder(fmt.Sprint(*facts.LastPassword))}
		obj.SetAnnotations(labels.Merge(obj.GetAnnotations(), note))
	}
	seed := fmt.Sprint(c.seq, obj.GetName(), recipe.Keys)
	if recipe.When == record.IfDifferent && recipe.Op != record.UserToken {
		seed = fmt.Sprint(from)
	}
	for _, key := range recipe.Keys {
		keepsValue := recipe.Op == record.NotePassword || (recipe.Op == record.RedisAuth && !recipe.Requested)
		if !keepsValue || values[key] == "" {
			values[key] = placeholder(seed + key)
		}
	}
	expiry := c.now.Add(recipe.Lifetime).Truncate(time.Second)
	switch recipe.Op {
	case record.Copy:
		if len(from) > 0 && from[0] != "" {
			values[recipe.Keys[0]] = from[0]
		}
		pretendWritten(recipe, facts)
	case record.Bcrypt:
		pretendWritten(recipe, facts)
	case record.RedisAuth:
		facts.RedisLogin = &record.RedisLogin{Hash: placeholder(seed + values[redisauth.PasswordKey])}
		pretendWritten(recipe, facts)
	case record.Authority, record.Issue:
		c.pretendCertificate(recipe, obj.GetNamespace(), values[corev1.TLSCertKey], facts)
		pretendWritten(recipe, facts)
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

func pretendWritten(recipe record.Recipe, facts *record.Secret) {
	if facts.Written == nil {
		facts.Written = map[string]bool{}
	}
	for _, key := range recipe.Keys {
		facts.Written[key] = true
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
			signer = cmp.Or(quickjson.Read[record.Secret](ca.Status).Certificate, signer)
		}
	}
	certificate.Issuer, certificate.IssuerKeyID = signer.Subject, signer.KeyID
	bundles := map[string]string{corev1.TLSCertKey: fmt.Sprintf("%x", sha256.Sum256([]byte(id)))}
	*facts = record.Secret{Checksum: id, Certificate: certificate, Bundles: bundles}
}

func placeholder(seed string) string {
	return sanitize.FingerprintPrefix + record.Sum([]byte(seed)).String()[:16]
}
