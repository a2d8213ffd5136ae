package planners_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

const (
	withUser   = `{localUsers: [{name: ci}]}`
	redisGroup = "StatefulSet/cd/argocd-redis-ha-server"
	haProxy    = "Deployment/cd/argocd-redis-ha-haproxy"
)

func restartsOf(changes []simulate.Change) (workloads []string) {
	for _, change := range changes {
		if change.Restarts {
			workloads = append(workloads, change.Ref.String())
		}
	}
	return slices.Sorted(slices.Values(workloads))
}

func (w *world) expectRestarts(changes []simulate.Change, want ...string) {
	w.t.Helper()
	if got := restartsOf(changes); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		w.t.Fatalf("restarts: %v, want %v", got, want)
	}
}

func (w *world) listedTokens() (ids []string) {
	var list []record.Token
	w.must(json.Unmarshal([]byte(w.values(secret("argocd-secret"))["accounts.ci.tokens"]), &list))
	for _, token := range list {
		ids = append(ids, token.ID)
	}
	return ids
}

func (w *world) addTokenInUI() {
	list := w.values(secret("argocd-secret"))["accounts.ci.tokens"]
	w.set(secret("argocd-secret"), values{"accounts.ci.tokens": strings.TrimSuffix(list, "]") + `,{"id":"from-the-ui","iat":1}]`})
}

func (w *world) expectRedisPassword(password string) {
	w.t.Helper()
	w.expectValues(secret(redisSecret), values{"auth": password, "admin.password": password})
	w.expectText(w.values(secret(redisSecret))["users.acl"], fmt.Sprintf("#%x", sha256.Sum256([]byte(password))))
}

// expectWorkingCredentials checks that every credential agrees with its copies.
func (w *world) expectWorkingCredentials() {
	w.t.Helper()
	if !w.logsIn(w.values(secret("argocd-cluster"))["admin.password"]) {
		w.t.Fatalf("the password in argocd-cluster does not log in")
	}
	w.expectServedCertificate("argocd-server")
	w.expectRedisPassword(w.values(secret(redisSecret))["auth"])
	var facts record.Secret
	w.must(json.Unmarshal(w.State().Object(secret("ci-local-user")).Status, &facts))
	if got := w.listedTokens(); !slices.Equal(got, []string{facts.Token.ID, "from-the-ui"}) {
		w.t.Fatalf("the listed tokens are %v, and the user's is %s", got, facts.Token.ID)
	}
}

// Each rotation is also cut short after its first write, and finished by a new process.
func TestRotation(t *testing.T) {
	clients := []string{server, repo, controller}
	for _, c := range []struct {
		name, spec, secret, key string
		restarts                []string
	}{
		{"admin password", withUser, "argocd-cluster", "admin.password", nil},
		{"CA", withUser, "argocd-ca", "tls.key", nil},
		{"server certificate", withUser, "argocd-tls", "tls.key", nil},
		{"token", withUser, "ci-local-user", "apiToken", nil},
		{"Redis password", withUser, redisSecret, "auth", append([]string{redis}, clients...)},
		{"Redis password with HA", `{localUsers: [{name: ci}], ha: {enabled: true}, argoCDAgent: {agent: {enabled: true}}}`, redisSecret, "auth",
			append([]string{redisGroup, haProxy, "Deployment/cd/argocd-agent-agent"}, clients...)},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := reallyInstalled(t, c.spec)
			w.addTokenInUI()
			for _, crash := range []bool{false, true} {
				for _, rotate := range []func(){func() { w.askToRotate(c.secret) }, func() { w.Delete(secret(c.secret)) }} {
					before := w.values(secret(c.secret))[c.key]
					rotate()
					if crash {
						plan := w.Plan(record.Unit{Namespace: home})
						plan.Actions = plan.Actions[:1]
						_, err := w.Run(plan)
						w.must(err)
						w = w.rebooted()
					}
					changes := w.converge()
					if w.values(secret(c.secret))[c.key] == before || w.Get(secret(c.secret)).GetAnnotations()[kinds.RotateAnnotation] != "" {
						t.Fatal("the value or the request is still there")
					}
					w.expectRestarts(changes, c.restarts...)
					for _, change := range changes {
						if change.Ref.String() == redisGroup && !change.Replace {
							t.Fatal("members with two passwords would have to form one group")
						}
					}
					w.expectWorkingCredentials()
					w = w.rebooted()
					w.expect(w.converge())
				}
			}
		})
	}
}

func TestAdminPassword(t *testing.T) {
	plain, argo, inUI := secret("argocd-cluster"), secret("argocd-secret"), values{"admin.password": "hash-from-the-ui"}
	t.Run("an edit arrives, without its final newline, and a later change in the UI stays", func(t *testing.T) {
		w := reallyInstalled(t, `{}`)
		w.set(plain, values{"admin.password": "mine\r\n"})
		if w.converge(); !w.logsIn("mine") {
			t.Fatal("it does not log in")
		}
		w.set(argo, inUI)
		w.converge()
		w.set(argo, values{"server.secretkey": "another"})
		w = w.rebooted()
		w.converge()
		w.expectValues(argo, inUI)
	})
	t.Run("a hash that was found stays until the first rotation", func(t *testing.T) {
		w := realWorld(t)
		w.set(argo, inUI)
		w.apply(`{}`, `argolog/release: "true"`)
		w = w.rebooted()
		w.expect(w.converge())
		w.expectValues(argo, inUI)
		w.expectValues(plain, values{"admin.password": ""})
		w.Delete(plain)
		if w.converge(); !w.logsIn(w.values(plain)["admin.password"]) {
			t.Fatal("the new password does not log in")
		}
	})
	t.Run("a hash that was restored alone stays", func(t *testing.T) {
		w := reallyInstalled(t, `{}`)
		password := w.values(plain)["admin.password"]
		w = w.restored()
		w.Delete(plain)
		if w.apply(`{}`); !w.logsIn(password) {
			t.Fatal("the old password no longer logs in")
		}
		w.expectValues(plain, values{"admin.password": ""})
	})
	t.Run("a reference that goes missing changes nothing", func(t *testing.T) {
		w := realWorld(t)
		w.set(plain, values{"admin.password": "not used"})
		w.set(secret("mine"), values{"password": "referenced\n"})
		w.apply(`{adminPasswordSecretRef: {name: mine, key: password}}`)
		w.Delete(secret("mine"))
		if w.converge(); !w.logsIn("referenced") {
			t.Fatal("it does not log in")
		}
	})
}

func TestRedisPassword(t *testing.T) {
	readers := []string{redis, server, repo, controller}
	t.Run("an edit of either key reaches the others, and restarts each reader once", func(t *testing.T) {
		w := reallyInstalled(t, `{}`)
		const otherUser = "user exporter on >theirs +info\n"
		w.set(secret(redisSecret), values{"users.acl": w.values(secret(redisSecret))["users.acl"] + otherUser})
		w.expectRestarts(w.converge(), readers...)
		for i, key := range []string{"auth", "admin.password", "admin.password", "auth"} {
			password := fmt.Sprint("mine ", i)
			w.set(secret(redisSecret), values{key: password + "\n"})
			w.expectRestarts(w.converge(), readers...)
			w.expectRedisPassword(password)
			w.expectText(w.values(secret(redisSecret))["users.acl"], otherUser)
		}
	})
	t.Run("going back to the generated password is an edit too", func(t *testing.T) {
		w := reallyInstalled(t, `{}`)
		generated := w.values(secret(redisSecret))["auth"]
		w.set(secret(redisSecret), values{"auth": "mine"})
		w.converge()
		w.set(secret(redisSecret), values{"admin.password": generated})
		w.converge()
		w.expectRedisPassword(generated)
	})
	t.Run("keys that differ for no clear reason stay", func(t *testing.T) {
		w := realWorld(t)
		found := values{"auth": "one", "admin.password": "two", "users.acl": "user default on >one allcommands\n"}
		w.set(secret(redisSecret), found)
		w.apply(`{}`)
		w.expectValues(secret(redisSecret), found)
		w.expectText(w.condition("Warnings"), "Redis uses auth")
	})
	t.Run("pods that have no hash on record restart only for a new password", func(t *testing.T) {
		for _, deleted := range []bool{false, true} {
			w := reallyInstalled(t, `{}`)
			for _, at := range w.State().Refs(home) {
				if kinds.Get(at.Kind).Workload() {
					w.edit(at, kinds.FieldManager, `\"redis-password\"`, `\"other\"`)
				}
			}
			w = w.withoutRecords()
			var want []string
			if deleted {
				w.Delete(secret(redisSecret))
				want = readers
			}
			w.expectRestarts(w.converge(), want...)
		}
	})
	t.Run("a group that is held is made again with the image that it runs", func(t *testing.T) {
		w := installed(t, `{ha: {enabled: true}}`)
		w = w.restarted(record.Settings{Build: "two", Env: map[string]string{"ARGOCD_REDIS_HA_IMAGE": "redis:next"}})
		w.converge()
		w.Delete(secret(redisSecret))
		changes := w.converge()
		w.expectRestarts(changes, redisGroup, haProxy, server, repo, controller)
		for _, change := range changes {
			if change.Ref.String() == redisGroup && (!change.Replace || strings.Contains(string(change.After), "redis:next")) {
				t.Fatalf("replaced: %t, with %s", change.Replace, change.After)
			}
		}
		w.expectText(w.condition("Held"), "argocd-redis-ha-server")
	})
	t.Run("an install writes each workload once", func(t *testing.T) {
		for _, change := range realWorld(t).apply(`{}`) {
			if change.Verb != record.Create {
				t.Errorf("%s %s: %s", change.Verb, change.Ref, change.Reason)
			}
		}
	})
}

func TestATakeoverChangesNoSecretValue(t *testing.T) {
	w := reallyInstalled(t, withUser)
	all := func() map[string]string {
		found := map[string]string{}
		for _, at := range w.State().Refs(home) {
			if at.Kind == kinds.Secret {
				found[at.Name] = fmt.Sprint(w.values(at))
			}
		}
		return found
	}
	before := all()
	w = w.withoutRecords()
	w.expectRestarts(w.converge())
	if !maps.Equal(before, all()) || w.condition("Warnings")+w.condition("Held") != "" {
		t.Fatalf("a value changed, or: %s %s", w.condition("Warnings"), w.condition("Held"))
	}
}
