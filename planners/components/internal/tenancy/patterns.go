package tenancy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pattern"
)

// ApplicationSetMatches gives the namespaces that applicationSet.sourceNamespaces matches.
func ApplicationSetMatches(b *build.Builder) ([]string, error) {
	if b.Spec.ApplicationSet == nil || len(b.Spec.ApplicationSet.SourceNamespaces) == 0 {
		return nil, nil
	}
	names, err := b.Cluster.List(kinds.Namespace, "")
	matches := Matcher(b.Spec.ApplicationSet.SourceNamespaces)
	return slices.DeleteFunc(names, func(name string) bool { return !matches(name) }), err
}

// Matcher gives a test for a list of patterns, of which those that do not compile match nothing.
func Matcher(texts []string) func(namespace string) bool {
	var patterns []pattern.Pattern
	for _, text := range texts {
		if p, err := pattern.Compile(text); err == nil {
			patterns = append(patterns, p)
		}
	}
	return func(namespace string) bool {
		return slices.ContainsFunc(patterns, func(p pattern.Pattern) bool { return p.Match(namespace) })
	}
}

// CheckPatterns reports the fields that name other namespaces in vain.
func CheckPatterns(b *build.Builder) {
	check := func(field string, texts []string, compile func(string) (pattern.Pattern, error)) {
		if !b.ClusterScoped {
			b.WarnNeedsClusterScope(build.IfSet(field, len(texts)))
			return
		}
		for i, text := range texts {
			if _, err := compile(text); err != nil {
				b.Reject(fmt.Sprintf("%s[%d]", field, i), "%.80q matches nothing: %v", text, err)
			}
		}
	}
	check("spec.sourceNamespaces", b.Spec.SourceNamespaces, pattern.Compile)
	check(build.NotificationsField+".sourceNamespaces", b.Spec.Notifications.SourceNamespaces, exactName)
	if b.Spec.ApplicationSet != nil {
		check(build.ApplicationSetField+".sourceNamespaces", b.Spec.ApplicationSet.SourceNamespaces, pattern.Compile)
	}
	if len(b.Spec.NamespaceManagement) > 0 && !takesRequests(b) {
		b.Warn("spec.namespaceManagement", "has no effect, because the operator's %s is not true", build.NamespaceManagementVariable)
	}
	for i, entry := range b.Spec.NamespaceManagement {
		if _, err := pattern.Glob(entry.Name); err != nil {
			b.Reject(fmt.Sprintf("spec.namespaceManagement[%d].name", i), "%.80q matches nothing: %v", entry.Name, err)
		}
	}
}

func exactName(text string) (pattern.Pattern, error) {
	if !build.ValidName(text) {
		return pattern.Pattern{}, errors.New("only exact names work here")
	}
	return pattern.Glob(text)
}

// AmongSources keeps the namespaces that spec.sourceNamespaces matches too, and warns about the others.
func AmongSources(b *build.Builder, field string, namespaces []string) (kept []string) {
	matches := Matcher(b.Spec.SourceNamespaces)
	var left []string
	for _, name := range namespaces {
		if matches(name) {
			kept = append(kept, name)
		} else {
			left = append(left, name)
		}
	}
	if len(left) > 0 {
		b.Warn(field, "has no effect on %.200s, which spec.sourceNamespaces does not match", strings.Join(left, ", "))
	}
	return kept
}
