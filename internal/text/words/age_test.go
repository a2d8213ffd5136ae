package words

import (
	"testing"
	"time"
)

func TestAgesTakeDaysAndWeeks(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"90m": 90 * time.Minute, "90d": 90 * day, "2w": 14 * day, "1w2d3h": 9*day + 3*time.Hour, "1.5d": 36 * time.Hour,
		"": 0, "0d": 0, "90": 0, "d": 0, "-3d": 0, "1d-3h": 0, "3h1d": 0, "90days": 0, "99999999w": 0,
	} {
		if got, err := ParseAge(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q gives %v and %v, want %v", text, got, err, want)
		}
	}
}
