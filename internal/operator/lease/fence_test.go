package lease

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

type answering struct{}

func (answering) RoundTrip(*http.Request) (*http.Response, error) {
	return httptest.NewRecorder().Result(), nil
}

func TestTheFenceLetsWritesThroughOnlyWhileTheLeaseIsFresh(t *testing.T) {
	var fence Fence
	expect := func(when, method string, passes bool) {
		t.Helper()
		response, err := fence.Wrap(answering{}).RoundTrip(httptest.NewRequestWithContext(t.Context(), method, "/", nil))
		if (err == nil) != passes {
			t.Errorf("%s, %s gives the error %v", when, method, err)
		}
		if err == nil {
			defer response.Body.Close()
		}
	}
	expect("as a standby", http.MethodGet, true)
	expect("as a standby", http.MethodPost, false)
	fence.openUntil(time.Now().Add(time.Hour))
	expect("as the leader", http.MethodPut, true)
	fence.openUntil(time.Now().Add(-time.Second))
	expect("after the deadline", http.MethodDelete, false)
}
