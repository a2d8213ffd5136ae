// Package written keeps, in a Secret's annotations, the record of which values
// argolog wrote there. Recipes add to it, and the sanitiser reads it for the planner.
// Unlike an owner reference, it survives an orphaning delete and a restore.
package written

import (
	"crypto/sha256"
	"encoding/hex"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// Digest is the SHA-256 of a value.
type Digest = [sha256.Size]byte

// Note records that argolog wrote a key's value. The record is public, so the value must be too random to guess.
func Note(secret *corev1.Secret, key string, value Digest) {
	entries := read(secret)
	entries[key] = entry(key, value)
	write(secret, entries)
}

func write(secret *corev1.Secret, entries map[string]string) {
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, kinds.WrittenAnnotation, string(quickjson.Marshal(entries)))
}

// Forget takes a key off the record.
func Forget(secret *corev1.Secret, key string) {
	entries := read(secret)
	if _, recorded := entries[key]; recorded {
		delete(entries, key)
		write(secret, entries)
	}
}

// Check tells for each key on record whether it still has the value that argolog wrote. It gives nil if there is no record.
func Check(secret *corev1.Secret, digestOf func(key string) Digest) map[string]bool {
	entries := read(secret)
	if len(entries) == 0 {
		return nil
	}
	unchanged := map[string]bool{}
	for key, recorded := range entries {
		unchanged[key] = recorded == entry(key, digestOf(key))
	}
	return unchanged
}

// read takes a damaged record for none.
func read(secret *corev1.Secret) map[string]string {
	var entries map[string]string
	err := quickjson.Unmarshal([]byte(secret.Annotations[kinds.WrittenAnnotation]), &entries)
	if err != nil || entries == nil {
		return map[string]string{}
	}
	return entries
}

func entry(key string, value Digest) string {
	sum := sha256.Sum256(append([]byte(key), value[:]...))
	return hex.EncodeToString(sum[:12])
}
