package rollout

import (
	"errors"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // the operator's image has no zones of its own

	"github.com/robfig/cron/v3"

	"github.com/argolog/argolog/planners/api"
)

// WindowAt reports whether a window is open, and when that may next change. With no window it is always open.
func WindowAt(window *api.Window, now time.Time) (open bool, until time.Time, err error) {
	if window == nil {
		return true, time.Time{}, nil
	}
	length, err := time.ParseDuration(window.Duration)
	if err != nil || length < time.Minute {
		return false, until, fmt.Errorf("the duration %q is not a minute or more, such as 4h", window.Duration)
	}
	zone, err := time.LoadLocation(window.TimeZone)
	if err != nil || window.TimeZone == "Local" {
		return false, until, fmt.Errorf("%q is not a time zone such as Europe/Berlin", window.TimeZone)
	}
	if strings.Contains(window.Schedule, "TZ=") || strings.HasPrefix(window.Schedule, "@every") {
		return false, until, fmt.Errorf("%q is not a schedule such as \"0 2 * * 6\"; the zone goes in timeZone", window.Schedule)
	}
	schedule, err := cron.ParseStandard(window.Schedule)
	if err != nil {
		return false, until, fmt.Errorf("the schedule %q: %w", window.Schedule, err)
	}
	opens := schedule.Next(now.Add(-length).In(zone))
	switch {
	case opens.IsZero():
		return false, until, errors.New("the schedule names a day that never comes")
	case opens.After(now):
		return false, opens, nil
	}
	return true, opens.Add(length), nil
}
