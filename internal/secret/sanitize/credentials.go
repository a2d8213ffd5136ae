package sanitize

import (
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/redisauth"
	"github.com/argolog/argolog/internal/secret/written"
	"github.com/argolog/argolog/store/record"
)

// Written tells for each key in which argolog once generated a value whether it still has that value.
func Written(secret *corev1.Secret) map[string]bool {
	return written.Check(secret, func(key string) written.Digest { return Digest(key, string(secret.Data[key])) })
}

// lastPassword turns the record of the admin password into a fingerprint, which the planner compares with that of the password.
func (s *Sanitizer) lastPassword(secret *corev1.Secret) *record.LastPassword {
	instance, password, ok := written.LastPassword(secret)
	if !ok {
		return nil
	}
	last := &record.LastPassword{Instance: instance}
	if password != Digest("", "") {
		last.Fingerprint = s.fingerprintOf(password)
	}
	return last
}

func redisLogin(secret *corev1.Secret, generated map[string]bool) *record.RedisLogin {
	if !strings.HasSuffix(secret.Name, redisauth.SecretSuffix) {
		return nil
	}
	values := map[string]string{}
	for key, value := range secret.Data {
		values[key] = string(value)
	}
	password, certain := redisauth.Password(values, generated[redisauth.OldPasswordKey])
	if password == "" {
		return nil
	}
	login := &record.RedisLogin{Ambiguous: !certain}
	if maps.Equal(values, redisauth.Complete(values, generated[redisauth.OldPasswordKey])) {
		login.Hash = redisauth.Noted(secret.Annotations[kinds.LoginAnnotation], secret.Namespace, values)
	}
	return login
}
