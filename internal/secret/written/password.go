package written

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/base64"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
)

// SigningKey is the key of argocd-secret that Argo CD signs sessions and tokens with.
const SigningKey = "server.secretkey"

// NotePassword records on argocd-secret which admin password an instance saw last. That tells an edit of
// the password's Secret, which has to arrive, from a change in Argo CD's UI, which has to stay.
//
// People choose passwords that a plain digest would give away, and annotations are shown more widely than
// values. So the digest is encrypted with the signing key, whose holder can act as admin anyway.
func NotePassword(secret *corev1.Secret, signingKey, instanceUID string, password Digest) {
	sealed := sealer(signingKey).Seal(nil, nil, password[:], nil)
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, kinds.PasswordAnnotation, instanceUID+" "+base64.StdEncoding.EncodeToString(sealed))
}

// LastPassword gives what NotePassword recorded. There is nothing once the signing key has changed.
func LastPassword(secret *corev1.Secret) (instanceUID string, password Digest, ok bool) {
	instanceUID, text, _ := strings.Cut(secret.Annotations[kinds.PasswordAnnotation], " ")
	sealed, err := base64.StdEncoding.DecodeString(text)
	if err != nil || len(sealed) == 0 {
		return "", password, false
	}
	plain, err := sealer(string(secret.Data[SigningKey])).Open(nil, nil, sealed, nil)
	if err != nil || len(plain) != len(password) {
		return "", password, false
	}
	return instanceUID, Digest(plain), true
}

func sealer(signingKey string) cipher.AEAD {
	key := sha256.Sum256([]byte(kinds.PasswordAnnotation + signingKey))
	block, _ := aes.NewCipher(key[:])              //nolint:errcheck // it takes any key of this size
	aead, _ := cipher.NewGCMWithRandomNonce(block) //nolint:errcheck // it takes any AES cipher
	return aead
}
