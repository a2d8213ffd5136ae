package planners_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

func TestLaterEntriesArriveOnceAndGoWithTheSpec(t *testing.T) {
	certs, hosts := configMap("argocd-tls-certs-cm"), configMap("argocd-ssh-known-hosts-cm")
	w := installed(t, `{tls: {initialCerts: {a: one, b: one, c: one}}, initialSSHKnownHosts: {keys: "a key\n"}}`)
	w.modify(certs, func(obj kinds.Object) { delete(obj.(*corev1.ConfigMap).Data, "c") })
	w.set(certs, values{"b": "from the UI", "ui": "from the UI"})
	w.set(hosts, values{"ssh_known_hosts": "ui key\nc  key"})
	w.apply(`{tls: {initialCerts: {a: two, b: two, c: one, d: two}}, initialSSHKnownHosts: {keys: "a key\r\n# new\r\nb key\r\nc key"}}`)
	w.expectValues(certs, values{"a": "two", "b": "from the UI", "c": "", "d": "two", "ui": "from the UI"})
	w.expectValues(hosts, values{"ssh_known_hosts": "ui key\nc  key\nb key\n"})
	w.apply(`{}`)
	w.expectValues(certs, values{"a": "", "b": "from the UI", "d": "", "ui": "from the UI"})
	w.expectValues(hosts, values{"ssh_known_hosts": "ui key\nc  key\n"})
}

// place is somewhere that a user may put values. They go in together.
type place struct {
	at     record.Ref
	values func(w *world, n int) values
}

func usersPlaces() []place {
	text := func(at record.Ref, key string) place {
		return place{at, func(_ *world, n int) values { return values{key: fmt.Sprint("mine-", n)} }}
	}
	return []place{
		{secret("argocd-tls"), func(w *world, _ int) values { return w.ownCertificate() }},
		{secret("argocd-ca"), func(w *world, _ int) values { return w.ownAuthority() }},
		text(secret("argocd-cluster"), "admin.password"),
		text(secret("argocd-secret"), "admin.password"),
		text(secret("argocd-secret"), "oidc.clientSecret"),
		text(secret("argocd-secret"), "webhook.gitlab.secret"),
		text(secret("argocd-secret"), "accounts.ci.password"),
		text(secret(redisSecret), "auth"),
		text(secret("argocd-default-cluster-config"), "name"),
		text(secret("argocd-notifications-secret"), "token"),
		text(secret("argocd-image-updater-secret"), "token"),
		text(configMap("argocd-image-updater-config"), "registries.conf"),
		text(configMap("argocd-image-updater-ssh-config"), "config"),
		text(configMap("argocd-rbac-cm"), "policy.csv"),
		text(configMap("argocd-rbac-cm"), "policy.team.csv"),
		text(configMap("argocd-gpg-keys-cm"), "4AEE18F83AFDEB23"),
		text(configMap("argocd-tls-certs-cm"), "git.example"),
		text(configMap("argocd-ssh-known-hosts-cm"), "ssh_known_hosts"),
		text(ref(kinds.NotificationsConfiguration, "default-notifications-configuration"), "region"),
	}
}

// fill puts values in an object. Those of a NotificationsConfiguration go in its context.
func (w *world) fill(at record.Ref, mine values) {
	if at.Kind != kinds.NotificationsConfiguration {
		w.set(at, mine)
		return
	}
	w.modify(at, func(obj kinds.Object) {
		w.must(unstructured.SetNestedStringMap(obj.(*unstructured.Unstructured).Object, mine, "spec", "context"))
	})
}

func (w *world) filledWith(at record.Ref, key string) string {
	if custom, ok := w.Get(at).(*unstructured.Unstructured); ok {
		value := quickjson.As[api.NotificationsConfiguration](custom.Object).Spec.Context[key]
		return value
	}
	return w.values(at)[key]
}

// randomSpec turns on about half of the fields that work near users' values.
func randomSpec(random *rand.Rand) string {
	n := random.IntN(3)
	var chosen []string
	for _, field := range []string{
		`notifications: {enabled: true}`, `imageUpdater: {enabled: true}`, `ha: {enabled: true}`, `localUsers: [{name: ci}]`,
		`webhookSecrets: {github: {webhookSecretRef: {name: corp, key: tls.key}}}`,
		fmt.Sprintf(`server: {host: host%d.example}`, n),
		fmt.Sprintf(`initialSSHKnownHosts: {keys: "host%d key"}`, n),
		fmt.Sprintf(`tls: {initialCerts: {git.example: "%d"}, ca: {secretName: %q}}`, n, []string{"", "corp", "missing"}[n]),
	} {
		if random.IntN(2) == 0 {
			chosen = append(chosen, field)
		}
	}
	return "{" + strings.Join(chosen, ", ") + "}"
}

func TestNoValueOfAUsersIsLost(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random, w := rand.New(rand.NewPCG(seed, 1)), realWorld(t)
			w.set(secret("corp"), w.ownAuthority())
			spec := `{notifications: {enabled: true}, imageUpdater: {enabled: true}}`
			w.apply(spec)
			places, mine := usersPlaces(), map[int]values{}
			for step := range 12 {
				for i, p := range places {
					if random.IntN(8) > 0 || w.Get(p.at) == nil {
						continue
					}
					mine[i] = p.values(w, step)
					w.fill(p.at, mine[i])
					if p.at.Name == "argocd-cluster" {
						w.converge()
						delete(mine, i+1) // a new password replaces the one from the UI
					}
				}
				event := []string{
					"a new spec", "a new spec", "a restart", "a year", "an orphaning delete", "a restore", "a takeover", "a delete",
				}[random.IntN(8)]
				switch event {
				case "a new spec":
					spec = randomSpec(random)
				case "a restart":
					w = w.rebooted()
				case "a year":
					w.Advance(elevenMonths)
				case "an orphaning delete":
					w.orphan()
				case "a delete":
					w.converge()
					w.Delete(ref(kinds.ArgoCD, "argocd"))
					w.converge()
				case "a restore":
					w = w.restored()
				case "a takeover":
					w = w.withoutRecords()
					w.converge()
				}
				w.apply(spec, `argolog/release: "true"`)
				for i, want := range mine {
					for key, value := range want {
						got := w.filledWith(places[i].at, key)
						if key == "ssh_known_hosts" {
							got, _, _ = strings.Cut(got, "\n") // the spec's may follow
						}
						if got != value {
							t.Fatalf("step %d, %s with %s: %s has %s = %q, want %q", step, event, spec, places[i].at, key, got, value)
						}
					}
				}
			}
		})
	}
}
