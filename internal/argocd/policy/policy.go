// Package policy reads Argo CD's RBAC policy as Argo CD does, and works out what each subject may do.
package policy

import (
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// The keys of argocd-rbac-cm.
const (
	MainKey      = "policy.csv"
	DefaultKey   = "policy.default"
	MatchModeKey = "policy.matchMode"
	ScopesKey    = "scopes"
)

// Files gives the keys of argocd-rbac-cm that hold policy, sorted.
func Files(data map[string]string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(data)), func(key string) bool {
		return !strings.HasPrefix(key, "policy.") || !strings.HasSuffix(key, ".csv")
	})
}

// Permission is the part of a p line after its subject. Resource, Action and Object are patterns.
type Permission struct{ Resource, Action, Object, Effect string }

// The effects.
const (
	Allow = "allow"
	Deny  = "deny"
)

// Rule is one line: a p line gives Subject a Permission, and a g line gives it a Role.
type Rule struct {
	// Line counts from 1.
	Line    int
	Subject string
	// Assigns is true for a g line.
	Assigns bool
	Role    string
	Permission
}

// Fault is a line for which Argo CD refuses the whole policy.
type Fault struct {
	Line    int
	Message string
}

// Parse reads one file of policy.
func Parse(text string) (rules []Rule, faults []Fault) {
	var number int
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		rule, err := parseLine(line)
		if err != nil {
			faults = append(faults, Fault{number, err.Error()})
			continue
		}
		rule.Line = number
		rules = append(rules, rule)
	}
	return rules, faults
}

func parseLine(line string) (Rule, error) {
	parts, err := split(line)
	switch {
	case err != nil:
		return Rule{}, errors.New(`a quote is out of place; put quotes around a whole part, as in g, "CN=dev,OU=eng", role:dev`)
	case parts[0] == "g" && len(parts) == 3:
		return Rule{Subject: parts[1], Assigns: true, Role: parts[2]}, nil
	case parts[0] == "p" && len(parts) == 6:
		return Rule{Subject: parts[1], Permission: Permission{parts[2], parts[3], parts[4], parts[5]}}, nil
	case parts[0] == "g" && len(parts) > 3:
		return Rule{}, fmt.Errorf("it has %d parts, not 3; write g, SUBJECT, ROLE, and put a name with commas in quotes", len(parts))
	case parts[0] == "g":
		return Rule{}, fmt.Errorf("it has %d parts, not 3; write g, SUBJECT, ROLE with both commas", len(parts))
	case parts[0] == "p":
		return Rule{}, fmt.Errorf("it has %d parts, not 6; write p, SUBJECT, RESOURCE, ACTION, OBJECT, and then allow or deny", len(parts))
	}
	return Rule{}, errors.New(`it must start with "p," or "g,", or with # for a comment`)
}

// split reads a line of CSV. Most lines have no quotes, and need no reader with its buffer.
func split(line string) ([]string, error) {
	if strings.Contains(line, `"`) {
		reader := csv.NewReader(strings.NewReader(line))
		reader.TrimLeadingSpace = true
		return reader.Read()
	}
	parts := strings.Split(line, ",")
	for i, part := range parts {
		parts[i] = strings.TrimLeftFunc(part, unicode.IsSpace)
	}
	return parts, nil
}

// Subjects holds the rules of a whole policy, by their subject.
type Subjects map[string][]Rule

// Add takes in more rules.
func (s Subjects) Add(rules []Rule) {
	for _, rule := range rules {
		s[rule.Subject] = append(s[rule.Subject], rule)
	}
}

// Permissions gives a subject's own permissions and those of its roles, at any depth that Argo CD follows.
// It also says how many rules it read.
func (s Subjects) Permissions(subject string) (permissions []Permission, read int) {
	const maxDepth = 10
	seen, level := map[string]bool{subject: true}, []string{subject}
	for range maxDepth + 1 {
		var next []string
		for _, name := range level {
			read += len(s[name])
			for _, rule := range s[name] {
				if !rule.Assigns {
					permissions = append(permissions, rule.Permission)
				} else if !seen[rule.Role] {
					seen[rule.Role], next = true, append(next, rule.Role)
				}
			}
		}
		level = next
	}
	return permissions, read
}

// IsRole goes by the look of a name, since a policy does not say what its subjects are.
func IsRole(name string) bool {
	return strings.HasPrefix(name, "role:") || strings.HasPrefix(name, "proj:")
}

// Roles gives the names that g lines assign.
func (s Subjects) Roles() map[string]bool {
	roles := map[string]bool{}
	for _, rules := range s {
		for _, rule := range rules {
			if rule.Assigns {
				roles[rule.Role] = true
			}
		}
	}
	return roles
}

// HasRole reports whether a subject has a g line. Argo CD does not look at the rules of a group that has none.
func (s Subjects) HasRole(subject string) bool {
	return slices.ContainsFunc(s[subject], func(rule Rule) bool { return rule.Assigns })
}
