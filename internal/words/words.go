// Package words puts counts, times and names into the words that every command uses.
package words

import (
	"fmt"
	"strings"
	"time"
)

// Count gives "1 plan" or "2 plans".
func Count(n int, noun string) string {
	if stem, ok := strings.CutSuffix(noun, "y"); ok && n != 1 {
		noun = stem + "ies"
	} else if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Time gives a moment in the local zone, in a form that the commands' flags accept.
func Time(t time.Time) string { return t.Local().Format(time.DateTime) }

// Took gives a duration to the precision that people care about.
func Took(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", max(d.Milliseconds(), 1))
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}
