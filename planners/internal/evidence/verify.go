package evidence

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

const (
	// sampleSize is how many Applications of each repository and tool are refreshed. Each that fails adds as many, up to largestSample.
	sampleSize, largestSample = 3, 12
	// mostRefreshes is how many are under way at once.
	mostRefreshes = 30
)

// Trial is what hard refreshes have shown of a rollout so far.
type Trial struct {
	// Refresh lists the Applications to refresh now.
	Refresh []record.Ref
	rollout.Verdict
}

// wasFine reports whether an Application could be compared when the rollout began, and has not become its team's mistake since.
func wasFine(app state.Application, r api.Rollout) bool {
	failsAnew := app.Failure.Class != record.Mistake && app.Failure.Since.After(r.Began.Time)
	return (app.Failure.Class == "" || failsAnew) && !isIn(r.Uncompared, app)
}

func broke(app state.Application, r api.Rollout) bool {
	return app.Failure.Class != "" && wasFine(app, r)
}

// Harmed reports whether an Application that was fine when the rollout began fails now.
func Harmed(apps []state.Application, r api.Rollout) bool {
	return slices.ContainsFunc(apps, func(app state.Application) bool { return broke(app, r) })
}

func isIn(names []string, app state.Application) bool {
	return len(names) > 0 && slices.Contains(names, app.Ref.Namespace+"/"+app.Ref.Name)
}

// safeToRefresh allows for the sync that a refresh can start.
func safeToRefresh(app state.Application, r api.Rollout) bool {
	return !app.Automated || isIn(r.Stable, app)
}

// Try takes a step, Verify or Recover, with the Applications that the controller in output was comparing when the rollout began.
// One that has become overdue since is among them, as that is how a controller that does nothing shows.
func Try(v *state.View, output components.Output, apps []state.Application, r api.Rollout, step Step) Trial {
	c := controllerOf(v, output)
	clusters := clustersOf(v, c)
	t := step(slices.DeleteFunc(slices.Clone(apps), func(app state.Application) bool {
		return clusters.of(app).skipped || (!app.Overdue.IsZero() && app.Overdue.Add(c.patience).Before(r.Began.Time))
	}), r)
	if c.off { // nobody would answer, but what has failed still counts
		t.Refresh, t.Waiting = nil, ""
	}
	return t
}

// Step says what a rollout's step has shown of some Applications.
type Step func([]state.Application, api.Rollout) Trial

// Verify refreshes a sample of the Applications past Argo CD's cache, which hides a broken tool.
func Verify(apps []state.Application, r api.Rollout) (t Trial) {
	fine := slices.DeleteFunc(slices.Clone(apps), func(app state.Application) bool { return !wasFine(app, r) })
	groups := map[string][]state.Application{}
	for _, app := range fine {
		key := app.Repository + " " + app.Tool
		if safeToRefresh(app, r) && !app.Idle && len(groups[key]) < largestSample {
			groups[key] = append(groups[key], app)
		}
	}
	var awaited []state.Application
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		sample, failed, waiting := sampleOf(groups[key], r.Since.Time)
		awaited, t.Answered = append(awaited, waiting...), t.Answered || len(waiting) < sample
		together := 2*len(failed) > sample && (len(failed) >= fewest || len(failed) == sample)
		if together && len(waiting) == 0 && t.Failure == "" {
			t.Failure = fmt.Sprintf("%d of %s from %s that were fine failed, such as %s: %s",
				len(failed), words.Count(sample, "Application"), failed[0].Repository, failed[0].Ref.Name, failed[0].Failure.Text)
		}
	}
	t.Waiting, t.Failure = t.await(awaited), cmp.Or(t.Failure, mostFail(fine))
	return t
}

// sampleOf gives the size of a group's sample, and those in it that have failed or have yet to be refreshed since a time.
func sampleOf(group []state.Application, since time.Time) (size int, failed, waiting []state.Application) {
	for ; size < min(len(group), sampleSize*(1+len(failed))); size++ {
		if app := group[size]; app.Refreshing || app.Refreshed.Before(since) {
			waiting = append(waiting, app)
		} else if app.Failure.Class != "" {
			failed = append(failed, app)
		}
	}
	return size, failed, waiting
}

// Recover refreshes the Applications that a version broke, once the instance has gone back from it.
// With all it also refreshes each that is safe to, for a cache that argolog cannot empty.
func Recover(apps []state.Application, r api.Rollout, all bool) (t Trial) {
	t.Waiting = t.await(slices.DeleteFunc(slices.Clone(apps), func(app state.Application) bool {
		refreshed := !app.Refreshing && !app.Refreshed.Before(r.Since.Add(time.Second)) // Since is in whole seconds
		return app.Idle || refreshed || (!broke(app, r) && (!all || !safeToRefresh(app, r)))
	}))
	return t
}

// await asks for the next refreshes, and says what is waited for.
func (t *Trial) await(apps []state.Application) string {
	for _, app := range apps[:min(len(apps), mostRefreshes)] {
		if !app.Refreshing {
			t.Refresh = append(t.Refresh, app.Ref)
		}
	}
	if len(apps) == 0 {
		return ""
	}
	return "the controller has not refreshed " + words.Count(len(apps), "Application") + ", such as " + apps[0].Ref.Name
}
