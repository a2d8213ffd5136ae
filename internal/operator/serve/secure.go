package serve

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/rs/zerolog"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"

	"github.com/argolog/argolog/internal/jsonapi"
)

// How long a verdict on a token stands.
const (
	rememberAllowed = time.Minute
	rememberRefused = 5 * time.Second
)

// secure puts a server behind TLS and the API server's verdict on each caller.
func secure(server *http.Server, o Options) error {
	load := certificate(o.CertDir)
	if _, err := load(); err != nil {
		return fmt.Errorf("load the certificate for metrics: %w", err)
	}
	client, err := jsonapi.New(o.Config)
	server.TLSConfig = &tls.Config{
		MinVersion: tls.VersionTLS12,
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			pair, err := load()
			return &pair, err
		},
	}
	server.Handler = &gate{next: server.Handler, client: client, verdicts: cache.NewLRUExpireCache(256), log: o.Log}
	return err
}

// certificate gives the source of each connection's certificate. Files are read every time, so renewals take effect.
func certificate(dir string) func() (tls.Certificate, error) {
	if dir != "" {
		return func() (tls.Certificate, error) {
			return tls.LoadX509KeyPair(filepath.Join(dir, "tls.crt"), filepath.Join(dir, "tls.key"))
		}
	}
	chain, key, err := cert.GenerateSelfSignedCertKey("localhost", nil, nil)
	return func() (tls.Certificate, error) {
		if err != nil {
			return tls.Certificate{}, err
		}
		return tls.X509KeyPair(chain, key)
	}
}

// gate admits the bearers of tokens that may get /metrics.
type gate struct {
	next     http.Handler
	client   *rest.RESTClient
	verdicts *cache.LRUExpireCache
	log      zerolog.Logger
}

func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status, err := g.verdict(r.Context(), r.Header.Get("Authorization"))
	if err != nil {
		g.log.Warn().Err(err).Msg("could not check a caller of /metrics")
		status = http.StatusServiceUnavailable
	}
	if status != http.StatusOK {
		http.Error(w, http.StatusText(status), status)
		return
	}
	g.next.ServeHTTP(w, r)
}

// verdict gives the HTTP status that a caller deserves.
func (g *gate) verdict(ctx context.Context, authorization string) (int, error) {
	scheme, token, _ := strings.Cut(authorization, " ")
	if !strings.EqualFold(scheme, "Bearer") || token == "" {
		return http.StatusUnauthorized, nil
	}
	key := sha256.Sum256([]byte(token))
	remembered, _ := g.verdicts.Get(key)
	if status, ok := remembered.(int); ok {
		return status, nil
	}
	status, err := g.review(ctx, token)
	if status == http.StatusOK {
		g.verdicts.Add(key, status, rememberAllowed)
	} else if err == nil {
		g.verdicts.Add(key, status, rememberRefused)
	}
	return status, err
}

func (g *gate) review(ctx context.Context, token string) (int, error) {
	who, err := jsonapi.Send(ctx, g.client.Post().AbsPath("/apis/authentication.k8s.io/v1/tokenreviews"),
		&authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token}})
	if err != nil {
		return 0, fmt.Errorf("review a token: %w", err)
	} else if !who.Status.Authenticated {
		return http.StatusUnauthorized, nil
	}
	user := who.Status.User
	question := authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{},
		NonResourceAttributes: &authorizationv1.NonResourceAttributes{Verb: "get", Path: "/metrics"},
	}
	for key, values := range user.Extra {
		question.Extra[key] = authorizationv1.ExtraValue(values)
	}
	may, err := jsonapi.Send(ctx, g.client.Post().AbsPath("/apis/authorization.k8s.io/v1/subjectaccessreviews"),
		&authorizationv1.SubjectAccessReview{Spec: question})
	if err != nil {
		return 0, fmt.Errorf("review the rights of %s: %w", user.Username, err)
	} else if !may.Status.Allowed {
		return http.StatusForbidden, nil
	}
	return http.StatusOK, nil
}
