package planners_test

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"maps"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/bcrypt"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store/record"
)

// The helpers here are for worlds with real passwords, keys and certificates.

type values = map[string]string

const redisSecret = "argocd-redis-initial-password"

func secret(name string) record.Ref    { return ref(kinds.Secret, name) }
func configMap(name string) record.Ref { return ref(kinds.ConfigMap, name) }

func realWorld(t failer) *world {
	w := newWorld(t, nil)
	w.Vault = simulate.Vault{}
	return w
}

func reallyInstalled(t failer, spec string) *world {
	w := realWorld(t)
	w.apply(spec)
	return w
}

// object is Get, with the values of a Secret.
func (w *world) object(at record.Ref) kinds.Object {
	if s := w.Secret(at); s != nil {
		return s
	}
	return w.Get(at)
}

func (w *world) values(at record.Ref) values { return merge.Values(w.object(at)) }

// modify edits an object as kubectl would.
func (w *world) modify(at record.Ref, change func(kinds.Object)) {
	w.t.Helper()
	obj := w.object(at)
	if obj == nil {
		w.t.Fatalf("%s does not exist", at)
	}
	change(obj)
	w.Put(kinds.Get(at.Kind), obj)
}

// set changes some values of a Secret or ConfigMap, and creates it if need be.
func (w *world) set(at record.Ref, changed values) {
	if w.Get(at) == nil {
		w.put(`{kind: %s, metadata: {name: %s, namespace: cd}}`, at.Kind, at.Name)
	}
	w.modify(at, func(obj kinds.Object) {
		all := merge.Values(obj)
		maps.Copy(all, changed)
		merge.SetValues(obj, all)
	})
}

func (w *world) askToRotate(name string) {
	w.modify(secret(name), func(obj kinds.Object) {
		metav1.SetMetaDataAnnotation(&obj.(*corev1.Secret).ObjectMeta, kinds.RotateAnnotation, "true")
	})
}

// rebooted is restarted, with new fingerprints as in a real restart.
func (w *world) rebooted(meanwhile ...func(*record.Event)) *world {
	sanitizer := sanitize.New()
	next := w.restarted(w.State().Settings(), append(meanwhile, func(event *record.Event) {
		if s := w.Secret(event.Ref); s != nil {
			event.Object = sanitizer.Observe(kinds.Get(kinds.Secret), s.DeepCopy())
			w.Vault[event.Object.Body.Hash()] = s
		}
	})...)
	next.Sanitizer, next.Vault = sanitizer, w.Vault
	return next
}

// withoutRecords removes the annotations that argocd-operator never wrote.
func (w *world) withoutRecords() *world {
	for _, at := range w.State().Refs(home) {
		if at.Kind == kinds.Secret || at.Kind == kinds.ConfigMap {
			w.modify(at, func(obj kinds.Object) {
				maps.DeleteFunc(obj.GetAnnotations(), func(key, _ string) bool { return strings.HasPrefix(key, "argolog/") })
			})
		}
	}
	return w.rebooted(forgetRevision)
}

// orphan deletes the instance and leaves its objects.
func (w *world) orphan() {
	for _, at := range w.State().Refs(home) {
		if at.Kind != kinds.ArgoCD {
			w.modify(at, func(obj kinds.Object) { obj.SetOwnerReferences(nil) })
		}
	}
	w.Delete(ref(kinds.ArgoCD, "argocd"))
	w.converge()
}

// restored is a new cluster with the data of this one, and no instance yet.
func (w *world) restored() *world {
	next := realWorld(w.t)
	next.Advance(w.State().Now().Sub(next.State().Now()))
	for _, at := range w.State().Refs(home) {
		if holdsData(at) {
			obj := w.object(at)
			obj.SetOwnerReferences(nil)
			next.Put(kinds.Get(at.Kind), obj)
		}
	}
	return next
}

func holdsData(at record.Ref) bool {
	return at.Kind == kinds.Secret || at.Kind == kinds.ConfigMap || at.Kind == kinds.NotificationsConfiguration
}

func (w *world) logsIn(password string) bool {
	return bcrypt.CompareHashAndPassword([]byte(w.values(secret("argocd-secret"))["admin.password"]), []byte(password)) == nil
}

func (w *world) expectValues(at record.Ref, want values) {
	w.t.Helper()
	got := w.values(at)
	for key, value := range want {
		if got[key] != value {
			w.t.Fatalf("%s: %s is %q, want %q", at, key, got[key], value)
		}
	}
}

// expectServedCertificate checks that Argo CD's certificate is valid for a host under the published CA.
func (w *world) expectServedCertificate(host string) {
	w.t.Helper()
	served, roots := w.values(secret("argocd-secret")), x509.NewCertPool()
	pair, err := tls.X509KeyPair([]byte(served["tls.crt"]), []byte(served["tls.key"]))
	w.must(err)
	roots.AppendCertsFromPEM([]byte(w.values(configMap("argocd-ca"))["tls.crt"]))
	_, err = pair.Leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: host, CurrentTime: w.State().Now()})
	w.must(err)
}

var rsaKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })

// certificate makes an RSA certificate for a year. Without an issuer it is self-signed, and without hosts a CA.
func (w *world) certificate(subject pkix.Name, issuer string, hosts ...string) values {
	key, err := rsaKey()
	w.must(err)
	now := w.State().Now()
	template := &x509.Certificate{
		Subject: subject, DNSNames: hosts, NotBefore: now.Add(-time.Hour), NotAfter: now.AddDate(1, 0, 0),
		IsCA: len(hosts) == 0, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	parent := template
	if issuer != "" {
		parent = &x509.Certificate{Subject: pkix.Name{CommonName: issuer}}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, parent, key.Public(), key)
	w.must(err)
	return values{
		"tls.crt": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
		"tls.key": string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})),
	}
}

func (w *world) ownCertificate() values {
	return w.certificate(pkix.Name{CommonName: "cd.example"}, "", "cd.example")
}

func (w *world) ownAuthority() values { return w.certificate(pkix.Name{CommonName: "corp"}, "") }
