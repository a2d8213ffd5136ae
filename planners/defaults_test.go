package planners_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

const inheritance = "server.rbac.disableApplicationFineGrainedRBACInheritance"

// withFormerDefaults gives an instance as argocd-operator or argolog's first release left it.
func withFormerDefaults(t *testing.T, spec string) *world {
	w := installed(t, spec)
	for name, former := range map[string]values{"argocd-cm": {inheritance: "false"}, "argocd-rbac-cm": {"policy.default": "role:readonly"}} {
		w.set(configMap(name), former)
		w.modify(configMap(name), func(obj kinds.Object) { delete(obj.GetAnnotations(), "argolog/defaults") })
	}
	w.converge()
	return w
}

func TestDefaultRights(t *testing.T) {
	expect := func(w *world, role, switchedOff string) {
		w.t.Helper()
		w.expectValues(configMap("argocd-rbac-cm"), values{"policy.default": role})
		w.expectValues(configMap("argocd-cm"), values{inheritance: switchedOff})
	}
	for _, exclusive := range []string{"exclusive: false", "exclusive: true"} {
		w := withFormerDefaults(t, `{rbac: {`+exclusive+`}}`)
		expect(w, "role:readonly", "false")
		if warnings := w.condition("Warnings"); warnings != "" {
			t.Errorf("only the admin can log in, but there is a warning: %s", warnings)
		}
		w.apply(`{localUsers: [{name: ci}], rbac: {` + exclusive + `}}`)
		expect(w, "role:readonly", "false")
		w.expectText(w.condition("Warnings"), "spec.rbac.defaultPolicy", inheritance)
		w.apply(`{extraConfig: {` + inheritance + `: "false"}, rbac: {defaultPolicy: "role:readonly", ` + exclusive + `}}`)
		expect(w, "role:readonly", "false")
		w.apply(`{rbac: {` + exclusive + `}}`)
		expect(w, "", "")
	}
	w := installed(t, `{rbac: {exclusive: true}}`)
	w.set(configMap("argocd-cm"), values{inheritance: "false"})
	w.set(configMap("argocd-rbac-cm"), values{"policy.default": "role:readonly"})
	w.converge()
	expect(w, "", "")
}

func TestAReferenceThatLeadsNowhere(t *testing.T) {
	hook := func(name string) string {
		return `{webhookSecrets: {github: {webhookSecretRef: {name: ` + name + `, key: token}}}}`
	}
	t.Run("opens no webhook", func(t *testing.T) {
		w, key := reallyInstalled(t, hook("hook")), "webhook.github.secret"
		if w.values(secret("argocd-secret"))[key] == "" {
			t.Error("the webhook is open from the start")
		}
		w.set(secret("hook"), values{"token": "shared"})
		w.converge()
		w.apply(hook("hok"))
		w.expectValues(secret("argocd-secret"), values{key: "shared"})
		w.apply(`{webhookSecrets: {}}`)
		w.expectValues(secret("argocd-secret"), values{key: ""})
	})
	t.Run("brings no other CA", func(t *testing.T) {
		w := realWorld(t)
		w.set(secret("corp"), w.ownAuthority())
		w.apply(`{tls: {ca: {secretName: corp}}}`)
		w.expect(w.apply(`{tls: {ca: {secretName: crop}}}`))
		w.expectServedCertificate("argocd-server")
	})
	t.Run("restarts no client of a remote Redis", func(t *testing.T) {
		w := realWorld(t)
		w.set(secret("corp"), w.ownAuthority())
		w.apply(`{redis: {remote: "cache:6379", caSecretRef: {name: corp, key: tls.crt}}}`)
		w.expect(w.apply(`{redis: {remote: "cache:6379", caSecretRef: {name: crop, key: tls.crt}}}`))
	})
	t.Run("restarts no pod for its authorities", func(t *testing.T) {
		w := newWorld(t, nil)
		w.set(configMap("corp"), values{"cert": "pem"})
		w.apply(`{applicationSet: {scmRootCAConfigMap: corp}, repo: {systemCATrust: {configMaps: [{name: corp}]}}}`)
		w.Delete(configMap("corp"))
		w.expect(w.converge())
	})
}

func TestOnlyDeletingItsSecretTurnsRedisTLSOff(t *testing.T) {
	w, at := realWorld(t), secret("argocd-operator-redis-tls")
	w.put(strings.ReplaceAll(repoTLS, "argocd-repo-server-tls", at.Name), "a")
	w.apply(`{}`)
	w.modify(at, func(obj kinds.Object) { obj.SetAnnotations(nil) })
	w.expect(w.converge())
	w.Delete(at)
	w.converge()
	if body := w.body(ref(kinds.Deployment, "argocd-redis")); strings.Contains(body, "--tls-port") {
		t.Errorf("Redis still has TLS: %s", body)
	}
}

func TestUsersDataOutlivesTheInstance(t *testing.T) {
	owned := func(w *world, at record.Ref) bool { return len(w.Get(at).GetOwnerReferences()) > 0 }
	t.Run("from the moment that it appears, and until it goes", func(t *testing.T) {
		w := reallyInstalled(t, `{}`)
		w.set(secret("argocd-secret"), values{"oidc.secret": "mine"})
		w.converge()
		if owned(w, secret("argocd-secret")) || owned(w, secret("argocd-cluster")) || !owned(w, secret("argocd-tls")) {
			t.Error("the wrong Secrets have an owner")
		}
		w.Delete(ref(kinds.ArgoCD, "argocd"))
		w.converge()
		w.apply(`{}`)
		if !w.logsIn(w.values(secret("argocd-cluster"))["admin.password"]) {
			t.Error("the admin password does not log in")
		}
		w.modify(secret("argocd-secret"), func(obj kinds.Object) { delete(obj.(*corev1.Secret).Data, "oidc.secret") })
		w.converge()
		if !owned(w, secret("argocd-secret")) || !owned(w, secret("argocd-cluster")) {
			t.Error("the Secrets were not taken back")
		}
	})
	t.Run("the key of projects' tokens counts", func(t *testing.T) {
		w := reallyInstalled(t, `{}`)
		key := w.values(secret("argocd-secret"))["server.secretkey"]
		w.put(`{kind: AppProject, metadata: {name: shop, namespace: cd}, spec: {roles: [{name: ci}]}}`)
		w.expect(w.converge(), "update Secret/cd/argocd-cluster", "update Secret/cd/argocd-secret")
		w.Delete(ref(kinds.ArgoCD, "argocd"))
		w.converge()
		w.apply(`{}`)
		w.expectValues(secret("argocd-secret"), values{"server.secretkey": key})
		if !w.logsIn(w.values(secret("argocd-cluster"))["admin.password"]) {
			t.Error("the admin password does not log in")
		}
		w.Delete(ref(kinds.AppProject, "shop"))
		if w.converge(); !owned(w, secret("argocd-secret")) {
			t.Error("it stays with no project")
		}
	})
	const seeded = `tls: {initialCerts: {git.example: pem}}, notifications: {enabled: true}`
	for name, hold := range map[string]func(*world){
		"paused": func(w *world) {
			w.apply(`{rbac: {policy: "g, ops, role:admin"}, `+seeded+`}`, `argolog/paused: "true"`)
		},
		"refused": func(w *world) { w.apply(`{localUsers: [` + repeat(5001, `{name: u%d}`) + `], ` + seeded + `}`) },
	} {
		t.Run("while the instance is "+name+", with no other change", func(t *testing.T) {
			w := reallyInstalled(t, `{`+seeded+`}`)
			hold(w)
			notifications := ref(kinds.NotificationsConfiguration, "default-notifications-configuration")
			holders := []record.Ref{secret("argocd-secret"), configMap("argocd-rbac-cm"), configMap("argocd-tls-certs-cm"), notifications}
			for _, at := range holders {
				w.fill(at, values{"mine": "mine"})
			}
			for _, change := range w.converge() {
				for _, c := range fields.Diff(change.Before, change.After) {
					if change.Ref.Kind != kinds.ArgoCD && !c.Under("metadata", "ownerReferences") && c.KeyIn("annotations") != kinds.KeptAnnotation {
						t.Errorf("%s of %s changed", c.Path, change.Ref)
					}
				}
			}
			if slices.ContainsFunc(append(holders, secret("argocd-cluster")), func(at record.Ref) bool { return owned(w, at) }) {
				t.Error("a foreground deletion would take some of the data")
			}
			w.set(configMap("argocd-gpg-keys-cm"), values{"key": "late"})
			w.Delete(ref(kinds.ArgoCD, "argocd"))
			w.converge()
			w.expectValues(configMap("argocd-gpg-keys-cm"), values{"key": "late"})
		})
	}
	t.Run("labels on the local cluster count", func(t *testing.T) {
		w, local := reallyInstalled(t, `{}`), secret("argocd-default-cluster-config")
		if !owned(w, local) {
			t.Error("a plain cluster Secret has no owner")
		}
		w.modify(local, func(obj kinds.Object) { obj.GetLabels()["env"] = "prod" })
		if w.converge(); owned(w, local) {
			t.Error("they would go with the instance")
		}
	})
	t.Run("also if it is first seen during the deletion", func(t *testing.T) {
		w := installed(t, `{}`)
		w.set(configMap("argocd-gpg-keys-cm"), values{"key": "mine"})
		w.Delete(ref(kinds.ArgoCD, "argocd"))
		w.converge()
		w.expectValues(configMap("argocd-gpg-keys-cm"), values{"key": "mine"})
	})
	t.Run("in a source namespace", func(t *testing.T) {
		w := newWorld(t, map[string]string{"ARGOCD_CLUSTER_CONFIG_NAMESPACES": home})
		w.put(`{kind: Namespace, metadata: {name: a}}`)
		w.put(`{kind: Namespace, metadata: {name: b}}`)
		w.apply(`{sourceNamespaces: [a, b], notifications: {enabled: true, sourceNamespaces: [a, b]}}`)
		in := func(namespace string) record.Ref {
			return record.Ref{Kind: kinds.NotificationsConfiguration, Namespace: namespace, Name: "default-notifications-configuration"}
		}
		w.fill(in("a"), values{"region": "mine"})
		w.Delete(ref(kinds.ArgoCD, "argocd"))
		w.converge()
		if w.Get(in("a")) == nil || w.Get(in("b")) != nil {
			t.Error("the filled one has to stay, and the empty one to go")
		}
	})
}

func TestAProtectedInstanceRunsOnAfterItsDeletion(t *testing.T) {
	w, at := newWorld(t, nil), ref(kinds.ArgoCD, "argocd")
	w.apply(`{}`, `argolog/protect: "true"`)
	w.Delete(at)
	w.expect(w.converge())
	w.expectText(w.condition("Warnings"), "someone has deleted this instance")
	w.Delete(ref(kinds.Service, "argocd-server"))
	w.expect(w.converge(), "create Service/cd/argocd-server")
	w.modify(at, func(obj kinds.Object) { obj.SetAnnotations(nil) })
	w.converge()
	if w.Get(at) != nil || w.Get(ref(kinds.Service, "argocd-server")) != nil {
		t.Error("it stays without the annotation")
	}
}

func TestExcludingTheDefaultHostsRemovesThem(t *testing.T) {
	w := installed(t, `{initialSSHKnownHosts: {keys: "a key\n"}}`)
	w.apply(`{initialSSHKnownHosts: {keys: "a key\n", excludedefaulthosts: true}}`)
	if hosts := w.values(configMap("argocd-ssh-known-hosts-cm"))["ssh_known_hosts"]; strings.Contains(hosts, "ssh-") {
		t.Errorf("the known hosts are %s", hosts)
	}
	w.apply(`{initialSSHKnownHosts: {keys: "a key\n"}}`)
	w.expectText(w.values(configMap("argocd-ssh-known-hosts-cm"))["ssh_known_hosts"], "github.com")
}

func TestTokensFollowTheSigningKey(t *testing.T) {
	w := reallyInstalled(t, `{localUsers: [{name: ci}]}`)
	w = w.rebooted()
	w.expect(w.converge())
	w.set(secret("argocd-secret"), values{"server.secretkey": "another"})
	w.converge()
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(w.values(secret("ci-local-user"))["apiToken"], &claims,
		func(*jwt.Token) (any, error) { return []byte("another"), nil }, jwt.WithTimeFunc(w.State().Now))
	w.must(err)
	w.expectText(w.values(secret("argocd-secret"))["accounts.ci.tokens"], claims.ID)
}

func TestClusterScopeTakesOnlyArgologsNamespacesOffAList(t *testing.T) {
	w := newWorld(t, nil)
	for name, list := range map[string]string{"mine": "shop", "open": ""} {
		w.put(`{kind: Secret, metadata: {name: %s, namespace: cd, labels: {argocd.argoproj.io/secret-type: cluster}},
			stringData: {server: "https://kubernetes.default.svc", namespaces: %q}}`, name, list)
	}
	w.apply(`{}`)
	w.Configure(record.Settings{Build: "one", Env: map[string]string{"ARGOCD_CLUSTER_CONFIG_NAMESPACES": home}})
	w.apply(`{}`, `argolog/release: "true"`)
	w.expectValues(secret("mine"), values{"namespaces": "shop"})
	w.expectValues(secret("open"), values{"namespaces": ""})
}

func TestTheImageUpdaterRestartsForItsSecrets(t *testing.T) {
	w, updater := reallyInstalled(t, `{imageUpdater: {enabled: true}}`), "rollout Deployment/cd/argocd-argocd-image-updater-controller"
	for _, c := range []struct {
		key, value string
		restarts   bool
	}{{"webhook.ghcr-secret", "a", true}, {"webhook.ghcr-secret", "b", true}, {"other", "a", false}, {"webhook.ghcr-secret", "", true}} {
		w = w.rebooted()
		w.set(secret("argocd-image-updater-secret"), values{c.key: c.value})
		if writes := summarize(w.converge()); slices.Contains(writes, updater) != c.restarts {
			t.Errorf("%s=%s: %v", c.key, c.value, writes)
		}
	}
}

func TestTheServerIsRemindedOfANewCertificate(t *testing.T) {
	w := reallyInstalled(t, `{}`)
	w.askToRotate("argocd-ca")
	w.converge()
	w.Advance(time.Minute)
	w.expect(w.converge(), "update Secret/cd/argocd-secret")
	w.Advance(time.Minute)
	w.expect(w.converge())
}

func TestAnInstanceOfOpenShiftGitOpsIsLeftAlone(t *testing.T) {
	const instance = `{kind: ArgoCD, metadata: {name: argocd, namespace: cd, %s}, spec: {repo: {replicas: %d}}}`
	w := newWorld(t, nil)
	w.put(instance, `ownerReferences: [{apiVersion: pipelines.openshift.io/v1alpha1, kind: GitopsService, name: cluster, uid: a}]`, 1)
	w.expect(w.converge())
	w.expectText(w.condition("Reconciled"), "GitopsService")

	w = newWorld(t, nil)
	w.put(instance, "", 1)
	w.put(`{kind: Deployment, metadata: {name: argocd-server, namespace: cd,
		ownerReferences: [{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: argocd, uid: %q, controller: true}]},
		spec: {template: {spec: {containers: [{name: argocd-server, image: "registry.redhat.io/openshift-gitops-1/argocd-rhel9:v1"}]}}}}`,
		w.State().Object(ref(kinds.ArgoCD, "argocd")).UID)
	w.expect(w.converge())
	w.expect(w.apply(`{repo: {replicas: 2}}`))
	w.expectText(w.condition("Reconciled"), "OpenShift GitOps made this instance")
	w.expectText(strings.Join(summarize(w.release()), "\n"), server)
}

func TestAFaultsMessageEndsWithItsSectionOfTheManual(t *testing.T) {
	w := installed(t, `{}`)
	if ready := w.condition("Ready"); ready != "True Available: " {
		t.Errorf("with no fault, Ready is %s", ready)
	}
	w.apply(`{cmdParams: {` + repeat(30, strings.Repeat("x", 240)+`%d: a`) + `}, server: {host: "not a host",
		ingress: {enabled: true}}}`)
	for name, section := range map[string]string{"Reconciled": "part-of-the-spec-is-not-applied", "Warnings": "an-instance-has-warnings"} {
		if message := w.condition(name); !strings.HasSuffix(message, "symptoms.md#"+section) {
			t.Errorf("%s is %s", name, message)
		}
	}
}
