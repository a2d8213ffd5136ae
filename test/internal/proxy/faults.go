package proxy

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Down answers nothing.
func Down(http.ResponseWriter, *http.Request, http.Handler) bool { return true }

// LoseReply lets the server carry a request out, and answers nothing.
func LoseReply(_ http.ResponseWriter, r *http.Request, pass http.Handler) bool {
	pass.ServeHTTP(httptest.NewRecorder(), r)
	return true
}

// Slow holds each request back.
func Slow(delay time.Duration) Fault {
	return func(w http.ResponseWriter, r *http.Request, pass http.Handler) bool {
		time.Sleep(delay)
		pass.ServeHTTP(w, r)
		return true
	}
}

// Answer refuses each request as the API server would, with this status code.
func Answer(code int) Fault {
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) bool {
		status := apierrors.NewGenericServerResponse(code, r.Method, schema.GroupResource{}, "", "an injected fault", 0, false).ErrStatus
		status.APIVersion, status.Kind = "v1", "Status"
		switch code {
		case http.StatusGone:
			status.Reason = metav1.StatusReasonExpired
		case http.StatusTooManyRequests:
			w.Header().Set("Retry-After", "1")
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(code)
		_ = json.NewEncoder(w).Encode(status) //nolint:errcheck // the client may have gone
		return true
	}
}

// Where narrows a fault to the requests that match.
func (f Fault) Where(match func(*http.Request) bool) Fault {
	return func(w http.ResponseWriter, r *http.Request, pass http.Handler) bool {
		if match(r) {
			return f(w, r, pass)
		}
		pass.ServeHTTP(w, r)
		return false
	}
}

// Writes matches the requests that change something.
func Writes(r *http.Request) bool { return r.Method != http.MethodGet }

// Resumes matches the watches that go on from a known version, which a server may find expired.
func Resumes(r *http.Request) bool {
	return isWatch(r) && r.URL.Query().Get("resourceVersion") != ""
}

// Resource matches the requests for one resource, such as networkpolicies.
func Resource(plural string) func(*http.Request) bool {
	return func(r *http.Request) bool { return strings.Contains(r.URL.Path+"/", "/"+plural+"/") }
}

// Half matches the first request, and after it a seeded half of them.
func Half(seed uint64) func(*http.Request) bool {
	var mu sync.Mutex
	random, next := rand.New(rand.NewPCG(seed, 0)), true
	return func(*http.Request) (match bool) {
		mu.Lock()
		defer mu.Unlock()
		match, next = next, random.IntN(2) == 0
		return match
	}
}
