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

	"github.com/argolog/argolog/internal/kube/jsonapi"
)

// How long the result of checking a token is cached.
const (
	rememberAllowed = time.Minute
	rememberRefused = 5 * time.Second
)

// secure makes a server use TLS, and ask the API server whether each caller is allowed.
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
	server.Handler = &authHandler{next: server.Handler, client: client, statuses: cache.NewLRUExpireCache(256), log: o.Log}
	return err
}

// certificate returns a function that loads the certificate for a connection. Files are read every time, so renewals take effect.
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

// authHandler passes on the requests whose bearer token may get /metrics.
type authHandler struct {
	next     http.Handler
	client   *rest.RESTClient
	statuses *cache.LRUExpireCache
	log      zerolog.Logger
}

func (h *authHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status, err := h.authorize(r.Context(), r.Header.Get("Authorization"))
	if err != nil {
		h.log.Warn().Err(err).Msg("could not check a caller of /metrics")
		status = http.StatusServiceUnavailable
	}
	if status != http.StatusOK {
		http.Error(w, http.StatusText(status), status)
		return
	}
	h.next.ServeHTTP(w, r)
}

// authorize returns the HTTP status for a caller: 200, 401 or 403.
func (h *authHandler) authorize(ctx context.Context, authorization string) (int, error) {
	scheme, token, _ := strings.Cut(authorization, " ")
	if !strings.EqualFold(scheme, "Bearer") || token == "" {
		return http.StatusUnauthorized, nil
	}
	key := sha256.Sum256([]byte(token))
	remembered, _ := h.statuses.Get(key)
	if status, ok := remembered.(int); ok {
		return status, nil
	}
	status, err := h.review(ctx, token)
	if status == http.StatusOK {
		h.statuses.Add(key, status, rememberAllowed)
	} else if err == nil {
		h.statuses.Add(key, status, rememberRefused)
	}
	return status, err
}

func (h *authHandler) review(ctx context.Context, token string) (int, error) {
	authn, err := jsonapi.Send(ctx, h.client.Post().AbsPath("/apis/authentication.k8s.io/v1/tokenreviews"),
		&authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token}})
	if err != nil {
		return 0, fmt.Errorf("review a token: %w", err)
	} else if !authn.Status.Authenticated {
		return http.StatusUnauthorized, nil
	}
	user := authn.Status.User
	spec := authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{},
		NonResourceAttributes: &authorizationv1.NonResourceAttributes{Verb: "get", Path: "/metrics"},
	}
	for key, values := range user.Extra {
		spec.Extra[key] = authorizationv1.ExtraValue(values)
	}
	authz, err := jsonapi.Send(ctx, h.client.Post().AbsPath("/apis/authorization.k8s.io/v1/subjectaccessreviews"),
		&authorizationv1.SubjectAccessReview{Spec: spec})
	if err != nil {
		return 0, fmt.Errorf("review the rights of %s: %w", user.Username, err)
	} else if !authz.Status.Allowed {
		return http.StatusForbidden, nil
	}
	return http.StatusOK, nil
}
