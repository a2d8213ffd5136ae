package evidence

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/state"
)

// repositoryGrace is how long a healthy controller leaves the Applications of a repository alone after that has begun to fail.
const repositoryGrace = 3 * time.Minute

// findStop describes a controller or a shard that compares nothing any more, or gives nothing. It sets the report's Overdue, Wake and
// Patience.
func (r *Report) findStop(v *state.View, apps []state.Application, output components.Output) string {
	c := controllerOf(v, output)
	if r.Patience = c.patience; c.patience == 0 || !slices.ContainsFunc(apps, func(a state.Application) bool { return !a.Overdue.IsZero() }) {
		return ""
	}
	// One that has never been compared shows nothing until it is overdue.
	clusters := clustersOf(v, c)
	apps = slices.DeleteFunc(slices.Clone(apps), func(a state.Application) bool {
		return a.Idle || clusters.of(a).skipped || (a.Uncompared && a.Overdue.IsZero())
	})
	byShard := map[string][]state.Application{}
	for _, app := range apps {
		shard := clusters.of(app).shard
		byShard[shard] = append(byShard[shard], app)
		r.Overdue += oneIf(!app.Overdue.IsZero() && v.Now().Sub(app.Overdue) > c.patience)
	}
	if last := r.stoppedSince(v, apps, c.started(""), 0); !last.IsZero() {
		return "no Application has been compared since " + last.Format(time.RFC3339) + v.WhyUnready(c.workload)
	}
	for _, shard := range slices.Sorted(maps.Keys(byShard)) {
		its := byShard[shard]
		if c.shards < 2 || oneNamespacesAlone(its, apps) {
			continue
		}
		grace := repositoryGrace
		if slices.ContainsFunc(its, func(a state.Application) bool { return a.Repository != its[0].Repository }) {
			grace = 0
		}
		if last := r.stoppedSince(v, its, c.started(shard), grace); !last.IsZero() {
			return fmt.Sprintf("the controller's %s has compared none of its %s since %s%s",
				shard, words.Count(len(its), "Application"), last.Format(time.RFC3339), v.WhyUnready(c.workload))
		}
	}
	return ""
}

// stoppedSince gives the time of the last comparison if each of some Applications is overdue, counted from start at the earliest.
func (r *Report) stoppedSince(v *state.View, apps []state.Application, start time.Time, atLeast time.Duration) (last time.Time) {
	for _, app := range apps {
		if app.Overdue.IsZero() {
			return time.Time{}
		}
		last = later(last, app.Overdue)
	}
	due := later(last, start).Add(max(r.Patience, atLeast))
	if v.Now().Before(due) {
		if r.Wake.IsZero() || due.Before(r.Wake) {
			r.Wake = due
		}
		return time.Time{}
	}
	return last
}

func later(a, b time.Time) time.Time { return slices.MaxFunc([]time.Time{a, b}, time.Time.Compare) }
