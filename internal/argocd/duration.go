package argocd

import (
	"strconv"
	"time"
)

// ParseShortDuration reads Argo CD's own form of a duration: a whole number and one of s, m, h and d.
func ParseShortDuration(text string) (time.Duration, bool) {
	if text == "" {
		return 0, false
	}
	last := len(text) - 1
	unit := map[byte]time.Duration{'s': time.Second, 'm': time.Minute, 'h': time.Hour, 'd': 24 * time.Hour}[text[last]]
	count, err := strconv.ParseUint(text[:last], 10, 32)
	return time.Duration(count) * unit, err == nil && unit != 0
}
