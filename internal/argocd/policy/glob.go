package policy

import (
	"path"
	"strings"
)

// otherWildcards are the characters beside * that have a meaning in a glob.
const otherWildcards = `?[{\`

// IsPattern reports whether a glob can match anything but itself.
func IsPattern(glob string) bool { return strings.ContainsAny(glob, "*"+otherWildcards) }

// Covers reports whether the glob wide surely matches all that the glob narrow does. In doubt, it says no.
func Covers(wide, narrow string) bool {
	if wide == narrow || wide == "*" {
		return true
	}
	return strings.Contains(wide, "*") && !tooLong(wide, narrow) && !strings.ContainsAny(wide, otherWildcards) && match(wide, widen(narrow))
}

// Overlaps reports whether some text may match both globs. In doubt, it says yes.
func Overlaps(a, b string) bool {
	a, b = widen(a), widen(b)
	switch {
	case tooLong(a, b):
		return true
	case !IsPattern(a):
		return match(b, a)
	case !IsPattern(b):
		return match(a, b)
	}
	startA, _, _ := strings.Cut(a, "*")
	startB, _, _ := strings.Cut(b, "*")
	endA, endB := a[strings.LastIndex(a, "*")+1:], b[strings.LastIndex(b, "*")+1:]
	startsAgree := strings.HasPrefix(startA, startB) || strings.HasPrefix(startB, startA)
	return startsAgree && (strings.HasSuffix(endA, endB) || strings.HasSuffix(endB, endA))
}

// tooLong is for globs that are not matched, which takes up to the product of their lengths.
func tooLong(a, b string) bool { return len(a)*len(b) > 1<<16 }

// widen gives a glob with no wildcard but *, which matches all that the given one does.
func widen(glob string) string {
	if i := strings.IndexAny(glob, otherWildcards); i >= 0 {
		return glob[:i] + "*"
	}
	return glob
}

// match lets * cross a slash, as it does in Argo CD's policy.
func match(stars, text string) bool {
	matches, err := path.Match(strings.ReplaceAll(stars, "/", "\x00"), strings.ReplaceAll(text, "/", "\x00"))
	return matches && err == nil
}

// Covers reports whether p surely applies to every request that other applies to, whatever their effects.
func (p Permission) Covers(other Permission) bool {
	return Covers(p.Resource, other.Resource) && Covers(p.Action, other.Action) && Covers(p.object(), other.object())
}

// Overlaps reports whether both may apply to one request.
func (p Permission) Overlaps(other Permission) bool {
	return Overlaps(p.Resource, other.Resource) && Overlaps(p.Action, other.Action) && Overlaps(p.Object, other.Object)
}

// object gives one spelling for "every object".
func (p Permission) object() string {
	if p.Object == "*/*" && InProjects(p.Resource) {
		return "*"
	}
	return p.Object
}

// InProjects reports whether a resource's objects are always named PROJECT/NAME.
func InProjects(resource string) bool {
	return resource == "applications" || resource == "applicationsets" || resource == "logs" || resource == "exec"
}
