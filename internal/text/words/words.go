// Package words formats counts, times, lists and object names in the same way for every command.
package words

import (
	"fmt"
	"strings"
	"time"

	"github.com/argolog/argolog/store/record"
)

// Count returns "1 plan" or "2 plans".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, ok := strings.CutSuffix(noun, "y"); ok {
		return fmt.Sprintf("%d %sies", n, stem)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Time formats a time in the local zone, in a form that the commands' flags accept.
func Time(t time.Time) string { return t.Local().Format(time.DateTime) }

// Took formats a duration as "54 ms" or "1.3 s".
func Took(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", max(d.Milliseconds(), 1))
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

// List names at most limit items and counts the rest: "a, b and 3 more".
func List(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
}

// Prefixed returns prefix and text, or nothing if text is empty.
func Prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// Object names an object without its namespace: "Deployment argocd-server".
func Object(ref record.Ref) string { return strings.TrimSpace(ref.Kind + " " + ref.Name) }

// ObjectFrom names an object to a reader who is looking at one namespace. An object in another is "Role team/argocd".
func ObjectFrom(namespace string, ref record.Ref) string {
	if ref.Namespace == namespace || ref.Namespace == "" {
		return Object(ref)
	}
	return ref.Kind + " " + ref.Namespace + "/" + ref.Name
}

// Scope names what one plan covers: "cd/argocd" for the instance's own namespace, or "cd/argocd in team" for another.
func Scope(unit record.Unit, instance string) string {
	return unit.Namespace + Prefixed("/", instance) + Prefixed(" in ", unit.Target)
}

// And gives "a, b and c".
func And(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Cut gives at most so many bytes of a text, and splits no character.
func Cut(text string, most int) string { return strings.ToValidUTF8(text[:min(len(text), most)], "") }
