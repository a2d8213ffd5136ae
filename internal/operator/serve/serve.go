// Package serve runs the operator's two listeners: /metrics on one, and /healthz and /readyz on the other.
//
// Neither gives access to the log.
package serve

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/rs/zerolog"
	"k8s.io/client-go/rest"
)

// Options describes the listeners. The address "0" turns one off.
type Options struct {
	MetricsAddress, HealthAddress string
	// Secure serves metrics over TLS, to callers whom the API server at Config allows to get /metrics.
	Secure bool
	// Namespace, if it is set, also lets in those who may get argocds/metrics there. A Role can grant that.
	Namespace string
	// CertDir holds tls.crt and tls.key. Without it the certificate is self-signed.
	CertDir string
	Config  *rest.Config
	Metrics http.Handler
	// Live and Ready return the reason for failing a probe, or nil.
	Live, Ready func() error
	Log         zerolog.Logger
}

// Start binds both addresses, and serves them in the background until ctx ends.
func Start(ctx context.Context, o Options) error {
	metrics, probes := http.NewServeMux(), http.NewServeMux()
	metrics.Handle("GET /metrics", o.Metrics)
	probes.Handle("GET /healthz", probe(o.Live))
	probes.Handle("GET /readyz", probe(o.Ready))

	server := newServer(o.MetricsAddress, metrics, o.Log)
	if o.Secure {
		if err := secure(server, o); err != nil {
			return err
		}
	} else if o.CertDir != "" {
		return errors.New("--metrics-cert-dir has no effect without --metrics-secure")
	}
	if err := start(ctx, server, o.Log); err != nil {
		return fmt.Errorf("serve --metrics-bind-address: %w", err)
	}
	if err := start(ctx, newServer(o.HealthAddress, probes, o.Log), o.Log); err != nil {
		return fmt.Errorf("serve --health-probe-bind-address: %w", err)
	}
	return nil
}

func newServer(address string, handler http.Handler, logger zerolog.Logger) *http.Server {
	return &http.Server{
		Addr: address, Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 5 * time.Minute, ErrorLog: log.New(logger, "", 0),
	}
}

func start(ctx context.Context, server *http.Server, logger zerolog.Logger) error {
	if server.Addr == "0" || server.Addr == "" {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", server.Addr)
	if err != nil {
		return err
	}
	if server.TLSConfig != nil {
		listener = tls.NewListener(listener, server.TLSConfig)
	}
	context.AfterFunc(ctx, func() { server.Close() }) //nolint:errcheck // the process is ending
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			logger.Error().Err(err).Str("address", server.Addr).Msg("stopped serving")
		}
	}()
	return nil
}

func probe(check func() error) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if err := check(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	}
}
