package words

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"time"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
)

// ParseAge reads a positive duration as Go does, and also weeks and days before the rest: 2w, 90d or 1d12h.
func ParseAge(text string) (time.Duration, error) {
	malformed := errors.New("give an age such as 90m, 12h, 90d or 2w")
	parts := regexp.MustCompile(`^(?:(\d+(?:\.\d+)?)w)?(?:(\d+(?:\.\d+)?)d)?(\d.*)?$`).FindStringSubmatch(text)
	if parts == nil {
		return 0, malformed
	}
	weeks, errWeeks := strconv.ParseFloat("0"+parts[1], 64) // a part that is left out is zero
	days, errDays := strconv.ParseFloat("0"+parts[2], 64)
	rest, err := time.ParseDuration("0s" + parts[3])
	long := weeks*float64(week) + days*float64(day)
	if total := long + float64(rest); errors.Join(errWeeks, errDays, err) != nil || total <= 0 || total >= math.MaxInt64 {
		return 0, malformed
	}
	return time.Duration(long) + rest, nil
}

// Age rounds a duration down to its largest unit: "12 days", "1 hour" or "40 seconds".
func Age(d time.Duration) string {
	switch {
	case d >= 2*day:
		return strconv.Itoa(int(d/day)) + " days"
	case d >= time.Hour:
		return Count(int(d/time.Hour), "hour")
	case d >= time.Minute:
		return Count(int(d/time.Minute), "minute")
	}
	return Count(int(max(d, 0)/time.Second), "second")
}
