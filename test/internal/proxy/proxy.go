// Package proxy stands between a client and an API server on loopback, and
// breaks their traffic on request. Credentials pass through untouched.
package proxy

import (
	"context"
	"encoding/pem"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"
)

// Fault may answer a request in the server's place, and reports whether it did harm.
// If it does not call pass, the server never sees the request.
type Fault func(w http.ResponseWriter, r *http.Request, pass http.Handler) (harmed bool)

// Proxy passes everything on until a fault is injected.
type Proxy struct {
	// Config is the client's configuration, pointed at the proxy.
	Config *rest.Config

	server   *httptest.Server
	upstream http.Handler
	fault    atomic.Pointer[Fault]
	lag      atomic.Int64
	harmed   atomic.Int64

	mu      sync.Mutex
	watches map[*http.Request]context.CancelCauseFunc
}

// Start starts a proxy to the server that config names.
func Start(config *rest.Config) (*Proxy, error) {
	target, err := url.Parse(config.Host)
	if err != nil {
		return nil, err
	}
	// A dialer keeps the transport out of client-go's cache. On a connection shared with the
	// test's own client, the watches could use up the server's limit of 100 streams.
	anonymous := rest.AnonymousClientConfig(config)
	anonymous.Dial = new(net.Dialer).DialContext
	transport, err := rest.TransportFor(anonymous)
	if err != nil {
		return nil, err
	}
	silent := log.New(io.Discard, "", 0)
	p := &Proxy{Config: rest.CopyConfig(config), watches: map[*http.Request]context.CancelCauseFunc{}}
	p.upstream = &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, Transport: transport, FlushInterval: -1, ErrorLog: silent,
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	p.server = httptest.NewUnstartedServer(http.HandlerFunc(p.serve))
	p.server.EnableHTTP2, p.server.Config.ErrorLog = true, silent
	p.server.StartTLS()
	p.Config.Host = p.server.URL
	p.Config.CAData = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: p.server.Certificate().Raw})
	return p, nil
}

// Close ends every connection.
func (p *Proxy) Close() {
	_ = p.server.Config.Close() //nolint:errcheck // nobody is left to tell
}

// Inject sends new requests through a fault.
func (p *Proxy) Inject(fault Fault) { p.fault.Store(&fault) }

// Lag holds back each piece of every watch.
func (p *Proxy) Lag(delay time.Duration) { p.lag.Store(int64(delay)) }

// DropWatches cuts the watches that are open.
func (p *Proxy) DropWatches() { p.harmed.Add(p.closeWatches(nil)) }

// EndWatches closes them in good order, as a server does at their timeout, so that clients resume them.
func (p *Proxy) EndWatches() { p.closeWatches(io.EOF) }

func (p *Proxy) closeWatches(cause error) (closed int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, cancel := range p.watches {
		cancel(cause)
	}
	return int64(len(p.watches))
}

// Heal ends the fault and the lag.
func (p *Proxy) Heal() {
	p.fault.Store(nil)
	p.Lag(0)
}

// Harmed counts the requests and pieces of watches that have been interfered with.
func (p *Proxy) Harmed() int64 { return p.harmed.Load() }

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	if isWatch(r) {
		ctx, cancel := context.WithCancelCause(r.Context())
		w, r = laggard{w, p}, r.WithContext(ctx)
		defer p.track(r, cancel)()
		defer func() {
			if errors.Is(context.Cause(ctx), io.EOF) {
				_ = recover() //nolint:errcheck // it is that of the reverse proxy, which would abort the stream
			}
		}()
	}
	fault := p.fault.Load()
	if fault == nil {
		p.upstream.ServeHTTP(w, r)
		return
	}
	answer := &answer{ResponseWriter: w}
	if (*fault)(answer, r, p.upstream) {
		p.harmed.Add(1)
	}
	if !answer.begun {
		panic(http.ErrAbortHandler) // the client sees a broken stream
	}
}

func (p *Proxy) track(r *http.Request, cancel context.CancelCauseFunc) (done func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.watches[r] = cancel
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.watches, r)
		cancel(nil)
	}
}

func isWatch(r *http.Request) bool { return r.URL.Query().Get("watch") == "true" }

// answer notes whether a fault has answered at all.
type answer struct {
	http.ResponseWriter
	begun bool
}

func (a *answer) WriteHeader(code int) {
	a.begun = true
	a.ResponseWriter.WriteHeader(code)
}

func (a *answer) Unwrap() http.ResponseWriter { return a.ResponseWriter }

type laggard struct {
	http.ResponseWriter
	proxy *Proxy
}

func (l laggard) Write(data []byte) (int, error) {
	if delay := time.Duration(l.proxy.lag.Load()); delay > 0 {
		l.proxy.harmed.Add(1)
		time.Sleep(delay)
	}
	return l.ResponseWriter.Write(data)
}

func (l laggard) Unwrap() http.ResponseWriter { return l.ResponseWriter }
