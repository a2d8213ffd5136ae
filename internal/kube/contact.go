package kube

import (
	"fmt"
	"net/http"
	"sync/atomic"
)

// contact is a transport that remembers whether the latest request got any answer.
type contact struct {
	next    http.RoundTripper
	failure atomic.Pointer[error]
}

func (c *contact) wrap(next http.RoundTripper) http.RoundTripper {
	c.next = next
	return c
}

func (c *contact) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := c.next.RoundTrip(request)
	if request.Context().Err() == nil {
		c.failure.Store(&err)
	}
	return response, err
}

// Reachable fails while the API server does not answer. It sends nothing: watches reconnect by themselves.
func (c *Client) Reachable() error {
	if err := c.contact.failure.Load(); err != nil && *err != nil {
		return fmt.Errorf("cannot reach the API server at %s: %w", c.host, *err)
	}
	return nil
}
