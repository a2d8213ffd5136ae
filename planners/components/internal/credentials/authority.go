package credentials

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

const (
	caField           = "spec.tls.ca"
	authorityLifetime = 3650 * day
	notAnAuthority    = "Secret %q does not hold a CA's certificate and its key in tls.crt and tls.key"
)

// authority is the CA that signs the server's certificate.
type authority struct {
	keyPair
	// fresh means that this plan makes it.
	fresh bool
}

// findAuthority gives the CA that the spec names or the one in NAME-ca.
// If the named one is of no use, NAME-ca steps in only where that changes nothing that clients trust.
func findAuthority(b *build.Builder) authority {
	name := b.Spec.TLS.CA.SecretName
	if name == "" || name == b.Name("ca") {
		return defaultAuthority(b)
	}
	named := readKeyPair(b, name)
	switch {
	case named.Unknown || named.canSign():
		watchExpiry(b, caField, named)
		refuseRotation(b, named)
		keepUsersAuthority(b)
		return authority{keyPair: named}
	case named.Absent():
		b.Reject(caField+".secretName", "Secret %q does not exist", name)
	default:
		b.Reject(caField+".secretName", notAnAuthority, name)
	}
	if own, leaf := readKeyPair(b, b.Name("ca")), readKeyPair(b, b.Name("tls")); own.empty() && !leaf.empty() {
		return authority{keyPair: named}
	} else if own.valid() && leaf.valid() && !issuedBy(leaf.Facts.Certificate, own.Facts.Certificate) {
		b.GenerateSecret(b.DataMeta(own.name), nil, record.Rules{Keep: []string{"*"}}).Type = corev1.SecretTypeTLS
		return authority{keyPair: named}
	}
	return defaultAuthority(b)
}

func authorityKeys() []string {
	return []string{corev1.TLSCertKey, corev1.TLSPrivateKeyKey, corev1.ServiceAccountRootCAKey}
}

func holdsGeneratedAuthority(b *build.Builder, ca keyPair) bool {
	return ca.generated(authorityKeys(), func(c *record.Certificate) bool { return isGeneratedAuthority(b, c) })
}

// defaultAuthority desires NAME-ca. A CA that the user has put there is used, and never replaced.
func defaultAuthority(b *build.Builder) authority {
	ca := authority{keyPair: readKeyPair(b, b.Name("ca"))}
	recipe := record.Recipe{Op: record.Authority, Keys: authorityKeys(), CommonName: authorityPrefix + b.Short, Lifetime: authorityLifetime}
	var rules record.Rules
	switch {
	case ca.Unknown:
	case ca.empty() || holdsGeneratedAuthority(b, ca.keyPair):
		if b.RotationRequested(ca.Secret, "") {
			recipe = build.Requested(recipe)
		} else if !ca.empty() {
			recipe = build.Due(recipe, whyRenew(b, ca.keyPair))
		}
		ca.fresh = ca.empty() || recipe.When == record.Now
		rules = record.Rules{Adopt: !ca.empty(), Recipes: recipes(recipe)}
	case ca.canSign():
		watchExpiry(b, caField, ca.keyPair)
		refuseRotation(b, ca.keyPair)
	default:
		b.Reject(caField, notAnAuthority, ca.name)
	}
	b.GenerateSecret(b.DataMeta(ca.name), nil, rules).Type = corev1.SecretTypeTLS
	return ca
}

// keepUsersAuthority saves NAME-ca from pruning if the user has put a CA of their own there.
func keepUsersAuthority(b *build.Builder) {
	name := b.Name("ca")
	if !slices.Contains(b.KnownNames(kinds.Secret, b.Namespace), name) {
		return
	}
	ca := readKeyPair(b, name)
	if ca.Object != nil && b.Made(ca.Object) && !ca.empty() && !holdsGeneratedAuthority(b, ca) {
		b.Leave(b.Ref(kinds.Secret, name), "your CA")
	}
}

func publishedName(b *build.Builder) string {
	name := cmp.Or(b.Spec.TLS.CA.ConfigMapName, b.Name("ca"))
	if !build.ValidName(name) {
		b.Reject(caField+".configMapName", "%q is not a valid name", name)
		return b.Name("ca")
	}
	return name
}

// keepPublished leaves the CA's ConfigMap as it is while the CA is of no use, as clients still need it.
func keepPublished(b *build.Builder) {
	name := publishedName(b)
	if live := build.Live[*corev1.ConfigMap](b, b.Ref(kinds.ConfigMap, name)); live != nil {
		b.Seed(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.DataMeta(name)})
	}
}

// publish keeps the CA's certificate in a ConfigMap, unless someone else made that.
func publish(b *build.Builder, ca authority) {
	name := publishedName(b)
	manifest := &corev1.ConfigMap{ObjectMeta: b.DataMeta(name)}
	live := build.Live[*corev1.ConfigMap](b, b.Ref(kinds.ConfigMap, name))
	if live != nil && !madeByOperator(b, live) {
		b.Seed(kinds.ConfigMap, manifest)
		return
	}
	if !ca.canSign() {
		live = nil // there is no certificate to compare it with yet
	}
	recipe := b.PublishRecipe(live, corev1.TLSCertKey, record.Source{Secret: ca.name, Key: corev1.TLSCertKey})
	b.Add(kinds.ConfigMap, manifest, record.Rules{Mode: record.Keys, Adopt: true, Recipes: recipes(recipe)})
}

// madeByOperator recognises the CA's ConfigMap also after it has lost its owner: by argolog's annotation or argocd-operator's labels.
func madeByOperator(b *build.Builder, live *corev1.ConfigMap) bool {
	if b.Owns(live) || live.Annotations[kinds.ComponentAnnotation] != "" {
		return true
	}
	want := b.Labels(live.Name)
	labelled := live.Labels[kinds.InstanceLabel] == want[kinds.InstanceLabel] && live.Labels[kinds.PartOfLabel] == want[kinds.PartOfLabel]
	return labelled && len(live.OwnerReferences) == 0
}
