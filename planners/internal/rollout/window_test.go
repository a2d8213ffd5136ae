package rollout_test

import (
	"testing"
	"time"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/internal/rollout"
)

func TestWindows(t *testing.T) {
	saturdays := &api.Window{Schedule: "0 2 * * 6", Duration: "4h", TimeZone: "Europe/Berlin"}
	opens := time.Date(2026, 1, 3, 1, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		after time.Duration
		open  bool
		until time.Duration
	}{{-time.Second, false, 0}, {0, true, 4 * time.Hour}, {4*time.Hour - 1, true, 4 * time.Hour}, {4 * time.Hour, false, 7 * 24 * time.Hour}} {
		open, until, err := rollout.WindowAt(saturdays, opens.Add(c.after))
		if err != nil || open != c.open || !until.Equal(opens.Add(c.until)) {
			t.Errorf("after %v: open is %v until %v, %v", c.after, open, until, err)
		}
	}
	if open, _, err := rollout.WindowAt(nil, opens); !open || err != nil {
		t.Errorf("with no window, open is %v: %v", open, err)
	}
	for _, bad := range []api.Window{
		{Schedule: "0 2 * *", Duration: "4h"}, {Schedule: "0 2 * * 6", Duration: "4"}, {Schedule: "0 2 30 2 *", Duration: "4h"},
		{Schedule: "0 2 * * 6", Duration: "4h", TimeZone: "Berlin"}, {Schedule: "TZ=UTC", Duration: "4h"},
		{Schedule: "0 2 * * 6", Duration: "4h", TimeZone: "Local"}, {Schedule: "0 2 * * 6", Duration: "4s"},
		{Schedule: "@every 1h", Duration: "4h"},
	} {
		if open, _, err := rollout.WindowAt(&bad, opens); open || err == nil {
			t.Errorf("%+v is accepted", bad)
		}
	}
}
