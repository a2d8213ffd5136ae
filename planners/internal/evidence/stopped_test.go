package evidence

import (
	"testing"
	"time"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

var stale = overdue(ago(60))

func TestAControllerOrShardThatComparesNothingHasStopped(t *testing.T) {
	const whole, shard = "no Application has been compared since 2026-01-01T11:00:00Z", "shard 1 has compared none of its"
	uncompared := func(a *state.Application) { a.Uncompared = true }
	one, two, quick := controllerWith(1), controllerWith(2), controllerWith(2, "--app-resync=10", "--app-resync-jitter=0")
	byLoad := controllerWith(2, "--sharding-method=consistent-hashing")
	prod, lately := on("prod"), overdue(ago(2))
	for name, c := range map[string]struct {
		output  components.Output
		apps    []state.Application
		message string
	}{
		"all are overdue":                 {one, join(some(1, overdue(ago(90))), some(1, stale)), whole},
		"not while one is compared":       {one, join(some(1, stale), some(1)), ""},
		"an idle one shows nothing":       {one, join(some(1, stale), some(1, idle)), whole},
		"a skipped cluster shows nothing": {one, join(some(1, stale), some(1, on("edge"))), whole},
		"a new one shows nothing":         {one, join(some(1, stale), some(1, uncompared)), whole},
		"a new one that is overdue":       {one, some(1, stale, uncompared), whole},
		"one shard":                       {two, join(some(1), some(1, stale, prod)), shard},
		"not one namespace's shard":       {two, join(some(1), some(1, stale, prod, in("team"))), ""},
		"one cluster, if shared by load":  {byLoad, join(some(1), some(1, stale, on("test"))), "shard for https://test.example"},
		"not one cluster without shards": {controllerWith(1, "--sharding-method=consistent-hashing"),
			join(some(1), some(1, stale, on("test"))), ""},
		"not in one repository's back-off": {quick, join(some(1), some(2, lately, prod)), ""},
		"two repositories get no back-off": {quick, join(some(1), some(1, lately, prod), some(1, lately, prod, from("other"))), shard},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "")
			w.secret("cluster", "prod", "https://prod.example", "1", false)
			w.secret("cluster", "test", "https://test.example", "", false)
			w.secret("cluster", "edge", "https://edge.example", "", true)
			report := w.judge(c.apps, c.output)
			if wantWorking(t, report, "Stopped", c.message); (report.Suspect == workload) != (c.message != "") {
				t.Errorf("the suspect is %v", report.Suspect)
			}
		})
	}
}

func TestPatienceCountsFromTheControllersStart(t *testing.T) {
	all, second := join(some(1, stale), some(1, stale, on("prod"))), join(some(1), some(1, stale, on("prod")))
	for name, c := range map[string]struct {
		shards int32
		apps   []state.Application
		// ages are those of the controller's pods and wake is from now, in minutes. With no wake, it has stopped.
		ages []int
		wake int
	}{
		"the instance's creation, without pods": {1, all, nil, 8},
		"the oldest pod":                        {1, all, []int{1, 4}, 6},
		"the oldest pod, if that is the first":  {1, all, []int{4, 1}, 6},
		"a shard's own pod":                     {2, second, []int{60, 3}, 7},
		"not another shard's pod":               {2, second, []int{3, 60}, 0},
		"the shard that is due first":           {2, join(some(1, overdue(ago(1))), some(1, stale, on("prod"))), []int{60, 3}, 7},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "creationTimestamp: '"+ago(2).Format(time.RFC3339)+"'")
			w.secret("cluster", "prod", "https://prod.example", "1", false)
			w.pod("redis", record.Ref{Kind: kinds.Deployment, Namespace: "cd", Name: "redis"}, ago(600))
			for i, age := range c.ages {
				w.pod([]string{"controller-0", "controller-1"}[i], workload, ago(age))
			}
			report := w.judge(c.apps, controllerWith(c.shards))
			if stopped := report.Working.Reason == "Stopped"; stopped != (c.wake == 0) || (!stopped && !report.Wake.Equal(ago(-c.wake))) {
				t.Errorf("the condition is %+v until %v", report.Working, report.Wake)
			}
		})
	}
}
