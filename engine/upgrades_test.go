package engine

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

func TestUpgradesGoInWaves(t *testing.T) {
	var released []string
	u := newUpgrades(2, func(e record.Event) { released = append(released, e.Ref.Namespace) })
	step := func(what, namespace string, instance *planners.Summary, want ...string) {
		t.Helper()
		if released = nil; instance != nil {
			instance.Ref.Namespace = namespace
		}
		if u.update(namespace, instance); !slices.Equal(released, want) {
			t.Fatalf("%s: released %v, want %v", what, released, want)
		}
	}
	held := func() *planners.Summary { return &planners.Summary{Hold: record.Upgrade} }
	u.expect([]record.Unit{{Namespace: "a"}, {Namespace: "b"}, {Namespace: "c"}, {Namespace: "d"}})
	for _, namespace := range []string{"a", "b", "c"} {
		step("one instance is unseen", namespace, held())
	}
	step("an earlier process left one mid-upgrade", "d", &planners.Summary{Upgrading: true})
	step("it is ready again", "d", &planners.Summary{Ready: true}, "a", "b")
	step("a plan from before the release", "a", held())
	step("it was edited after its release", "a", &planners.Summary{Hold: record.Upgrade, LastRelease: 7}, "a")
	step("a plan from before the second release", "a", &planners.Summary{Hold: record.Upgrade, LastRelease: 7})
	step("half the wave is done", "a", &planners.Summary{Ready: true})
	step("the other is not ready", "b", &planners.Summary{Upgrading: true})
	step("it is deleted", "b", nil, "c")
}

func TestAWaveThatTakesLongIsNamed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var named []string
		u := newUpgrades(2, func(e record.Event) {
			if e.Type == record.Stalled {
				named = append(named, e.WaitsFor.Namespace)
			}
		})
		step := func(namespace string, instance planners.Summary, wait time.Duration, want ...string) {
			t.Helper()
			named, instance.Ref.Namespace = nil, namespace
			u.update(namespace, &instance)
			time.Sleep(wait)
			if synctest.Wait(); !slices.Equal(named, want) {
				t.Fatalf("after %s: named %q, want %q", namespace, named, want)
			}
		}
		step("a", planners.Summary{Upgrading: true}, time.Hour)
		step("b", planners.Summary{Upgrading: true}, time.Hour)
		step("c", planners.Summary{Hold: record.Upgrade}, time.Second)
		step("c", planners.Summary{Hold: record.Upgrade}, time.Hour, "a")
		step("a", planners.Summary{Ready: true}, time.Hour, "", "b")
		step("b", planners.Summary{Ready: true}, time.Hour, "")
	})
}
