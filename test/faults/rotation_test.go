package faults

import (
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"maps"
	"net/http"
	"sync"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/crypto/bcrypt"

	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/internal/proxy"
)

const redisSecret = "argocd-redis-initial-password"

func TestKillDuringRotation(t *testing.T) {
	s := setScene(t, harness.New(t))
	s.h.Install("localUsers: [{name: ci}]")
	s.h.Converged()
	redisReaders := map[string]int{harness.Redis: 1, harness.Server: 1, harness.RepoServer: 1, harness.Controller: 1}
	for _, c := range []struct {
		secret, key string
		rolls       map[string]int
	}{
		{"argocd-cluster", "admin.password", nil},
		{redisSecret, "auth", redisReaders},
		{"argocd-ca", "tls.key", nil},
		{"argocd-tls", "tls.key", nil},
		{"ci-local-user", "apiToken", nil},
	} {
		ref := "secret/" + c.secret
		for _, way := range []struct {
			name string
			// writes is how many of the operator's writes arrive before it is killed.
			writes int
			rotate func(*harness.Test)
		}{
			{"annotated", 1, func(h *harness.Test) { h.Patch(ref, `metadata: {annotations: {argolog/rotate: "true"}}`) }},
			{"deleted", 2, func(h *harness.Test) { h.Delete(ref) }},
		} {
			t.Run(c.secret+" "+way.name, func(t *testing.T) {
				h := s.h.For(t)
				before := h.SecretValue(c.secret, c.key)
				s.killAfterWrites(h, way.writes, func() { way.rotate(h) })
				rotated := h.SecretValue(c.secret, c.key)
				h.Start()
				h.Converged()
				h.Ready()
				if rotated == before || h.SecretValue(c.secret, c.key) != rotated {
					t.Error("the value did not change exactly once")
				}
				expectCredentialsAgree(h)
				s.mu.Lock()
				defer s.mu.Unlock()
				if !maps.Equal(s.rolls, c.rolls) {
					t.Errorf("rollouts: %v, want %v", s.rolls, c.rolls)
				}
				clear(s.rolls)
			})
		}
	}
}

// killAfterWrites lets some writes through after an action, loses all later ones, and kills the operator.
func (s *scene) killAfterWrites(h *harness.Test, writes int, action func()) {
	var mu sync.Mutex
	left := writes
	counted := proxy.Fault(func(w http.ResponseWriter, r *http.Request, pass http.Handler) bool {
		mu.Lock()
		defer mu.Unlock()
		if left == 0 {
			return true
		}
		pass.ServeHTTP(w, r)
		left--
		return false
	})
	s.proxy.Inject(counted.Where(func(r *http.Request) bool {
		return proxy.Writes(r) && !r.URL.Query().Has("dryRun") && !proxy.Resource("events")(r)
	}))
	action()
	h.Eventually(func() error {
		mu.Lock()
		defer mu.Unlock()
		if left > 0 {
			return fmt.Errorf("the operator has made %d of %d writes", writes-left, writes)
		}
		return nil
	})
	h.Operator.Kill()
	s.proxy.Heal()
}

// expectCredentialsAgree checks each credential as the program that receives it would.
func expectCredentialsAgree(h *harness.Test) {
	argo := func(key string) []byte { return []byte(h.SecretValue("argocd-secret", key)) }
	h.Must(bcrypt.CompareHashAndPassword(argo("admin.password"), []byte(h.SecretValue("argocd-cluster", "admin.password"))))
	h.Must(harness.Contains(h.SecretValue(redisSecret, "users.acl"),
		fmt.Sprintf("#%x", sha256.Sum256([]byte(h.SecretValue(redisSecret, "auth"))))))

	pair, err := tls.X509KeyPair(argo("tls.crt"), argo("tls.key"))
	h.Must(err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(h.Get("configmap/argocd-ca").Field(`{.data.tls\.crt}`)))
	_, err = pair.Leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: "argocd-server"})
	h.Must(err)
	h.Must(harness.Contains(string(argo("tls.crt")), h.SecretValue("argocd-tls", "tls.crt")))

	var claims jwt.RegisteredClaims
	_, err = jwt.ParseWithClaims(h.SecretValue("ci-local-user", "apiToken"), &claims,
		func(*jwt.Token) (any, error) { return argo("server.secretkey"), nil })
	h.Must(err)
	h.Must(harness.Contains(string(argo("accounts.ci.tokens")), fmt.Sprintf(`[{"id":%q,"iat":%d}]`, claims.ID, claims.IssuedAt.Unix())))
}
