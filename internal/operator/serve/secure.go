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

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/rs/zerolog"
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
	client, err := jsonapi.New(rest.AnonymousClientConfig(o.Config))
	server.TLSConfig = &tls.Config{
		MinVersion: tls.VersionTLS12,
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			pair, err := load()
			return &pair, err
		},
	}
	server.Handler = &authHandler{
		next: server.Handler, client: client, namespace: o.Namespace, statuses: cache.NewLRUExpireCache(256), log: o.Log,
	}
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

// authHandler passes on the requests whose bearer token may get /metrics, or argocds/metrics in the namespace.
type authHandler struct {
	next      http.Handler
	client    *rest.RESTClient
	namespace string
	statuses  *cache.LRUExpireCache
	log       zerolog.Logger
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

// review asks the API server in the caller's own name, for which the operator needs no rights.
func (h *authHandler) review(ctx context.Context, token string) (int, error) {
	rights := []authorizationv1.SelfSubjectAccessReviewSpec{
		{NonResourceAttributes: &authorizationv1.NonResourceAttributes{Verb: "get", Path: "/metrics"}},
	}
	if h.namespace != "" {
		rights = append(rights, authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &authorizationv1.ResourceAttributes{
			Namespace: h.namespace, Verb: "get", Group: "argoproj.io", Resource: "argocds", Subresource: "metrics",
		}})
	}
	for _, right := range rights {
		request := h.client.Post().AbsPath("/apis/authorization.k8s.io/v1/selfsubjectaccessreviews").SetHeader("Authorization", "Bearer "+token)
		switch answer, err := jsonapi.Send(ctx, request, &authorizationv1.SelfSubjectAccessReview{Spec: right}); {
		case apierrors.IsUnauthorized(err):
			return http.StatusUnauthorized, nil
		case apierrors.IsForbidden(err):
		case err != nil:
			return 0, fmt.Errorf("review a token's rights: %w", err)
		case answer.Status.Allowed:
			return http.StatusOK, nil
		}
	}
	return http.StatusForbidden, nil
}
