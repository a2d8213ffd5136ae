package policy

import (
	"regexp"

	"github.com/gobwas/glob"
)

// Actions has, by resource, what Argo CD's API asks its policy. An action that ends in /* takes a path.
func Actions() map[string][]string {
	usual := []string{"get", "create", "update", "delete"}
	return map[string][]string{
		"applications":    {"get", "create", "update", "delete", "sync", "rollback", "override", "action/*", "update/*", "delete/*"},
		"applicationsets": usual, "clusters": usual, "projects": usual, "repositories": usual, "write-repositories": usual,
		"certificates": usual, "gpgkeys": usual, "accounts": usual,
		"logs": {"get"}, "exec": {"create"}, "extensions": {"invoke"},
	}
}

// Allows decides a request as Argo CD does: one permission must allow it, and none may deny it.
// A regular expression that does not compile fails the whole request, once it is reached.
func Allows(permissions []Permission, request Permission, regex bool) (allowed bool) {
	for _, p := range permissions {
		applies := true
		for _, pair := range [][2]string{{p.Resource, request.Resource}, {p.Action, request.Action}, {p.Object, request.Object}} {
			var err error
			if applies, err = matches(pair[0], pair[1], regex); err != nil && regex {
				return false
			} else if !applies {
				break
			}
		}
		if applies && p.Effect == Deny {
			return false
		}
		allowed = allowed || (applies && p.Effect == Allow)
	}
	return allowed
}

// Readable reports whether all its patterns compile.
func (p Permission) Readable(regex bool) bool {
	for _, pattern := range []string{p.Resource, p.Action, p.Object} {
		if _, err := matches(pattern, "", regex); err != nil {
			return false
		}
	}
	return true
}

func matches(pattern, text string, regex bool) (bool, error) {
	if regex {
		return regexp.MatchString(pattern, text)
	}
	compiled, err := glob.Compile(pattern)
	return err == nil && compiled.Match(text), err
}
