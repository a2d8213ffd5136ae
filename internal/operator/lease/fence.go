package lease

import (
	"errors"
	"net/http"
	"sync/atomic"
	"time"
)

// Fence stops writes unless the Lease was renewed in time. Cancelling a context is not enough:
// a process that was frozen may send a write before its timers have fired.
type Fence struct{ until atomic.Pointer[time.Time] }

// Wrap puts a client behind the fence. It still reads at any time.
func (f *Fence) Wrap(next http.RoundTripper) http.RoundTripper { return fenced{f, next} }

// openUntil does nothing if f is nil.
func (f *Fence) openUntil(t time.Time) {
	if f != nil {
		f.until.Store(&t)
	}
}

type fenced struct {
	*Fence
	next http.RoundTripper
}

func (f fenced) RoundTrip(request *http.Request) (*http.Response, error) {
	if until := f.until.Load(); request.Method != http.MethodGet && (until == nil || time.Now().After(*until)) {
		return nil, errors.New("this replica does not hold the Lease")
	}
	return f.next.RoundTrip(request)
}
