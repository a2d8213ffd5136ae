// Package github makes a catalogue from Argo CD's releases and advisories on GitHub. The operator never uses it.
package github

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/argolog/argolog/internal/text/words"
)

// Client reads GitHub's REST API.
type Client struct {
	// URL is the API's root. Token is optional.
	URL, Token string
	// MaxWait is how long one request may wait for rate limits.
	MaxWait time.Duration
	// Note tells the user of a wait, or of an advisory that is left out.
	Note func(message string)
}

const (
	requestTimeout = 2 * time.Minute
	mostBytes      = 64 << 20
	mostPages      = 200
)

var nextLink = regexp.MustCompile(`<([^>]+)>\s*;\s*rel="next"`)

// list reads every page of one of the repository's lists.
func list[T any](ctx context.Context, c Client, path string) (items []T, err error) {
	root := strings.TrimSuffix(c.URL, "/") + "/"
	address := root + "repos/argoproj/argo-cd/" + path
	for range mostPages {
		body, header, err := c.get(ctx, address)
		if err != nil {
			return nil, err
		}
		var page []T
		if err := json.Unmarshal(body, &page); err != nil {
			return nil, fmt.Errorf("%s did not answer with GitHub's list: %w", address, err)
		}
		items = append(items, page...)
		next := nextLink.FindStringSubmatch(header.Get("Link"))
		if next == nil {
			return items, nil
		}
		if address = next[1]; !strings.HasPrefix(address, root) { // the token would go there too
			return nil, fmt.Errorf("the next page is at %q, which is not below %s", address, root)
		}
	}
	return nil, fmt.Errorf("%s has more than %d pages", path, mostPages)
}

// get waits for rate limits, up to MaxWait in all.
func (c Client) get(ctx context.Context, address string) ([]byte, http.Header, error) {
	for left := c.MaxWait; ; {
		body, reply, err := c.send(ctx, address)
		if err != nil {
			return nil, nil, err
		} else if reply.status == http.StatusOK {
			return body, reply.Header, nil
		}
		wait, limited := reply.rateLimit()
		if !limited {
			var problem struct{ Message string }
			if json.Unmarshal(body, &problem) != nil {
				problem.Message = http.StatusText(reply.status)
			}
			return nil, nil, fmt.Errorf("%s answered with %d: %q", address, reply.status, problem.Message)
		}
		if left -= wait; left < 0 {
			return nil, nil, fmt.Errorf("GitHub's rate limit lasts another %s: set GITHUB_TOKEN, or raise --max-wait", words.Age(wait))
		}
		c.Note("waiting " + words.Age(wait) + " for GitHub's rate limit")
		select {
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		case <-time.After(wait):
		}
	}
}

type reply struct {
	http.Header
	status int
}

func (c Client) send(ctx context.Context, address string) ([]byte, reply, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, reply{}, err
	}
	request.Header.Set("Accept", "application/vnd.github+json")
	request.Header.Set("X-GitHub-Api-Version", "2022-11-28")
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, reply{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, mostBytes))
	return body, reply{response.Header, response.StatusCode}, err
}

// rateLimit gives the wait that GitHub asks for. A reset time is read against the server's own clock.
func (r reply) rateLimit() (wait time.Duration, limited bool) {
	if r.status != http.StatusForbidden && r.status != http.StatusTooManyRequests {
		return 0, false
	}
	if seconds, err := strconv.Atoi(r.Get("Retry-After")); err == nil {
		return max(time.Duration(seconds)*time.Second, time.Second), true
	}
	reset, err := strconv.ParseInt(r.Get("X-RateLimit-Reset"), 10, 64)
	if err != nil || r.Get("X-RateLimit-Remaining") != "0" {
		return time.Minute, r.status == http.StatusTooManyRequests
	}
	now, err := http.ParseTime(r.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(time.Unix(reset, 0).Sub(now), time.Second), true
}
