// Package rehearse renders each Application with two versions of Argo CD, and compares the results.
//
// Argo CD's own code does the rendering, in short-lived copies of the instance's server and repo server,
// so the repositories, credentials, settings and plugins are the real ones. Nothing of the instance is changed.
package rehearse

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/internal/kube/jsonapi"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/planners/rehearsaljob"
)

// Images are those of the server and of the repo server.
type Images struct {
	Server string `json:"server"`
	Repo   string `json:"repo"`
}

// Request is what the command was given.
type Request struct {
	show.Streams
	Config    *rest.Config
	Namespace string
	// From and To stand in for the images that run. Version replaces the tag of those that To leaves out.
	From, To Images
	Version  string
	// RedisImage is for a namespace that runs no Redis.
	RedisImage string
	// Job is the operator's Job that runs the command, if there is one. The result is left on it.
	Job      string
	Timeout  time.Duration
	Format   string
	Unmasked bool
}

// Run rehearses, prints the report, and gives the exit code.
func (r *Request) Run(ctx context.Context) (int, error) {
	var err error
	if r.Version, err = tagOf(r.Version); err != nil {
		return 0, err
	}
	client, err := jsonapi.New(r.Config)
	if err != nil {
		return 0, err
	}
	s := &stage{Request: r, client: client, progress: r.Progress()}
	report, err := s.rehearse(ctx)
	switch {
	case r.Job == "" && err != nil, ctx.Err() != nil:
		return 0, errors.Join(err, ctx.Err())
	case r.Job == "":
		return report.exitCode(), report.write(r.Out, r.Format)
	case err != nil:
		return 0, s.tell(ctx, rehearsaljob.Result{Done: true, Objection: "the rehearsal cannot run: " + err.Error()})
	}
	return 0, s.tell(ctx, report.result())
}

// tagOf gives the tag for a version such as 3.5.x or 3.5.7. Any other text is a tag or a digest already.
func tagOf(version string) (string, error) {
	if minor, floats := argocd.ParseFloating(version); floats {
		if newest := catalogue.BuiltIn().Newest(minor); newest.Known() {
			return newest.String(), nil
		}
		return "", fmt.Errorf("this argolog knows no release of %s: give a whole version", minor.MinorName())
	}
	if v, _ := argocd.ParseVersion(version); v.String() == "v"+version {
		return v.String(), nil
	}
	return version, nil
}

func (s *stage) rehearse(ctx context.Context) (report *Report, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, s.Timeout, fmt.Errorf("it took longer than %s", s.Timeout))
	defer cancel()
	live, err := s.findInstance(ctx)
	if err != nil {
		return nil, err
	}
	report = &Report{Namespace: s.Namespace}
	report.From, report.To = s.images(live)
	defer func() { err = errors.Join(err, s.clear(ctx)) }()
	servers, err := s.start(ctx, live, report.From, report.To)
	if err == nil && s.Job != "" {
		err = s.tell(ctx, rehearsaljob.Result{})
	}
	if err != nil {
		return nil, err
	}
	return report, report.fill(ctx, servers, s.Unmasked, s.progress)
}

// fill compares each Application that the servers know.
func (r *Report) fill(ctx context.Context, servers pair[*server], unmasked bool, progress *show.Progress) (err error) {
	if r.Applications, err = servers.old.applications(ctx); err != nil {
		return fmt.Errorf("list the Applications: %w", err)
	}
	var group errgroup.Group
	var mu sync.Mutex
	group.SetLimit(4 * mostRenders) // some only wait for the cache to expire
	for _, app := range r.Applications {
		group.Go(func() error {
			app.compare(ctx, servers, unmasked)
			mu.Lock()
			defer mu.Unlock()
			progress.Step("rendering Applications", r.Summary.count(app), len(r.Applications))
			return context.Cause(ctx)
		})
	}
	return group.Wait()
}

// pair holds something of the version that runs, and of the one that is tried.
type pair[T any] struct{ old, new T }
