// Package redisauth knows the Secret with an instance's Redis password, which holds that password three
// times: in auth for the clients, in users.acl for the server, and in admin.password for people's scripts.
package redisauth

import (
	"cmp"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// SecretSuffix follows the instance's name in the name of the Secret.
const SecretSuffix = "-redis-initial-password" //nolint:gosec // a name

// The keys of the Secret.
const (
	PasswordKey = "auth"
	userKey     = "auth_username"
	aclKey      = "users.acl"
	// OldPasswordKey is where argocd-operator first kept the password.
	OldPasswordKey = "admin.password" //nolint:gosec // a key's name
)

const hashSize = 16

// Password gives the password that the Secret's values stand for, or nothing if they hold none.
// If the two keys differ, the one that was edited wins. certain is false if nothing tells which one that is.
// oldKeyGenerated says that admin.password still has the value that argolog generated.
func Password(values map[string]string, oldKeyGenerated bool) (password string, certain bool) {
	// Argo CD too drops the white space around auth, such as the final newline of a file.
	current, old := strings.TrimSpace(values[PasswordKey]), strings.TrimSpace(values[OldPasswordKey])
	if current == "" || old == "" || current == old || oldKeyGenerated {
		return cmp.Or(current, old), true
	}
	rules := rulesOf(values)
	switch {
	case slices.Contains(rules, hashRule(current)):
		return old, true // auth is as argolog last put it in the ACL
	case accepts(rules, current):
		return current, false
	}
	return current, true
}

// Complete gives the values with all keys agreeing on their password. It changes as little as it can.
func Complete(values map[string]string, oldKeyGenerated bool) map[string]string {
	password, certain := Password(values, oldKeyGenerated)
	complete := WithPassword(values, password)
	if !certain {
		complete[OldPasswordKey] = values[OldPasswordKey]
	}
	return complete
}

// WithPassword gives the values with this password in all keys. Other users and rules in the ACL stay.
func WithPassword(values map[string]string, password string) map[string]string {
	next := maps.Clone(values)
	next[PasswordKey], next[OldPasswordKey] = password, password
	next[userKey] = cmp.Or(values[userKey], userOf(values))
	if accepts(rulesOf(values), password) {
		return next
	}
	user := userOf(values)
	lines := slices.Collect(strings.Lines(values[aclKey]))
	i := slices.IndexFunc(lines, describes(user))
	if i < 0 {
		next[aclKey] = fmt.Sprintf("user %s on %s allchannels allkeys allcommands\n", user, hashRule(password)) + values[aclKey]
		return next
	}
	otherRules := slices.DeleteFunc(rulesOf(values), func(rule string) bool { return rule[0] == '>' || rule[0] == '#' })
	lines[i] = strings.Join(slices.Concat([]string{"user", user}, otherRules, []string{hashRule(password)}), " ") + "\n"
	next[aclKey] = strings.Join(lines, "")
	return next
}

// Hash stands for all that Redis and its clients read from the Secret. It is the same in every boot, and
// shows in the log and on workloads. So it is salted and slow: guessing from it is slower than asking Redis.
func Hash(namespace string, values map[string]string) string {
	const iterations = 4096
	//nolint:errcheck // it fails only for other sizes
	sum, _ := pbkdf2.Key(sha256.New, login(values), []byte(namespace+SecretSuffix), iterations, hashSize)
	return hex.EncodeToString(sum)
}

func login(values map[string]string) string {
	return fmt.Sprintf("%q %q %q", values[PasswordKey], values[userKey], values[aclKey])
}

// Note is Hash in a form that Noted can read back. It is quick to check, so the password must be too random to guess.
func Note(namespace string, values map[string]string) string {
	return noteKey(namespace, values) + Hash(namespace, values)
}

// Noted is Hash, but takes it from a note if that is about the same values.
func Noted(note, namespace string, values map[string]string) string {
	if hash, ok := strings.CutPrefix(note, noteKey(namespace, values)); ok && len(hash) == 2*hashSize {
		return hash
	}
	return Hash(namespace, values)
}

func noteKey(namespace string, values map[string]string) string {
	return fmt.Sprintf("%.12x:", sha256.Sum256([]byte(namespace+login(values))))
}

func userOf(values map[string]string) string {
	return cmp.Or(strings.TrimSpace(values[userKey]), "default")
}

func describes(user string) func(line string) bool {
	return func(line string) bool {
		words := strings.Fields(line)
		return len(words) >= 2 && words[0] == "user" && words[1] == user
	}
}

// rulesOf gives the ACL's rules for the user that clients log in as.
func rulesOf(values map[string]string) []string {
	isUser := describes(userOf(values))
	for line := range strings.Lines(values[aclKey]) {
		if isUser(line) {
			return strings.Fields(line)[2:]
		}
	}
	return nil
}

func accepts(rules []string, password string) bool {
	return slices.Contains(rules, hashRule(password)) || slices.Contains(rules, ">"+password) || slices.Contains(rules, "nopass")
}

// hashRule names a password by its hash, since spaces in the password would break the file.
func hashRule(password string) string { return fmt.Sprintf("#%x", sha256.Sum256([]byte(password))) }
