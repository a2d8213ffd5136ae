package cluster

import (
	"bufio"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

//go:embed audit.yaml
var auditPolicy []byte

// Request is one answered request, as the API server's audit log has it.
type Request struct {
	Verb string
	// Resource is the plural, with the subresource if any, as in argocds/status. It is empty for discovery.
	Resource, Namespace, Name string
	DryRun                    bool
	Code                      int
	Time                      time.Time
}

// Write reports whether the request asked for a change. A dry run does not.
func (r Request) Write() bool { return !r.DryRun && r.Verb != "get" && r.Verb != "list" }

func (r Request) String() string {
	s := fmt.Sprintf("%s %s/%s/%s %d", r.Verb, r.Resource, r.Namespace, r.Name, r.Code)
	if r.DryRun {
		s += " (dry run)"
	}
	return s
}

// Writes keeps the requests that asked for a change.
func Writes(requests []Request) []Request {
	return slices.DeleteFunc(slices.Clone(requests), func(r Request) bool { return !r.Write() })
}

// auditLog follows the API server's audit log.
type auditLog struct {
	path string

	mu     sync.Mutex
	offset int64
	byUser map[string][]Request
}

func (a *auditLog) requests(user string) ([]Request, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	file, err := os.Open(a.path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // read only
	lines := bufio.NewReader(io.NewSectionReader(file, a.offset, 1<<62))
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) { // a partial line is read again next time
			return slices.Clip(a.byUser[user]), nil
		} else if err != nil {
			return nil, err
		}
		a.offset += int64(len(line))
		if err := a.add(line); err != nil {
			return nil, fmt.Errorf("read the audit log: %w", err)
		}
	}
}

func (a *auditLog) add(line []byte) error {
	var event struct {
		Verb, RequestURI string
		ImpersonatedUser struct{ Username string }
		ObjectRef        struct{ Resource, Subresource, Namespace, Name string }
		ResponseStatus   struct{ Code int }
		StageTimestamp   time.Time
	}
	if err := json.Unmarshal(line, &event); err != nil {
		return err
	}
	object, user := event.ObjectRef, event.ImpersonatedUser.Username
	if event.Verb == "watch" || object.Resource == "leases" {
		return nil
	}
	if a.byUser == nil {
		a.byUser = map[string][]Request{}
	}
	a.byUser[user] = append(a.byUser[user], Request{
		Verb: event.Verb, Resource: strings.TrimSuffix(object.Resource+"/"+object.Subresource, "/"),
		Namespace: object.Namespace, Name: object.Name, DryRun: strings.Contains(event.RequestURI, "dryRun="),
		Code: event.ResponseStatus.Code, Time: event.StageTimestamp,
	})
	return nil
}
