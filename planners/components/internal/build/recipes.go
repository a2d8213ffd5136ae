package build

import (
	"crypto/sha256"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/store/record"
)

const AdminPasswordKey = "admin.password"

// CopyRecipe is the recipe that keeps a key equal to one of another Secret.
func CopyRecipe(key, fromSecret, fromKey string) record.Recipe {
	return record.Recipe{
		Op: record.Copy, Keys: []string{key}, When: record.IfDifferent, From: []record.Source{{Secret: fromSecret, Key: fromKey}},
	}
}

// PublishRecipe keeps a key of a ConfigMap, which is nil before it is made, equal to a CA's certificate in a Secret.
func (b *Builder) PublishRecipe(live *corev1.ConfigMap, key string, from record.Source) record.Recipe {
	recipe := record.Recipe{Op: record.Copy, Keys: []string{key}, From: []record.Source{from}}
	if live == nil {
		return recipe
	}
	// Unlike a fingerprint, the bundle's hash can be checked without a request.
	facts, published := b.Secret(from.Secret).Facts, fmt.Sprintf("%x", sha256.Sum256([]byte(live.Data[key])))
	current := facts.Bundles[from.Key]
	same := published == current || slices.Contains(facts.Equivalents[current], published)
	return Due(recipe, IfSet("it does not hold the CA's certificate", !same))
}

// SigningKey is the key that Argo CD signs sessions and tokens with.
func SigningKey() record.Source {
	return record.Source{Secret: argocd.SettingsSecret, Key: "server.secretkey"}
}

// PasswordRecipe fills a key with a random password, if it has none.
func PasswordRecipe(key string, length int) record.Recipe {
	return record.Recipe{Op: record.Password, Keys: []string{key}, Length: length}
}

// DigestKey holds a keyed hash of secret values, which unlike a fingerprint is the same in every boot.
const DigestKey = "digest"

// DigestRecipe keeps DigestKey in step with some values.
func DigestRecipe(of ...record.Source) record.Recipe {
	from := append([]record.Source{SigningKey()}, of...)
	return record.Recipe{Op: record.Digest, Keys: []string{DigestKey}, When: record.IfDifferent, From: from}
}
