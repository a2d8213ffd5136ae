package components

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/components/internal/pattern"
	"github.com/argolog/argolog/store/record"
)

// The labels with which an instance claims a source namespace. Their value is the instance's namespace.
const (
	applicationsLabel    = kinds.NamespaceLabelPrefix + "managed-by-cluster-argocd"
	applicationSetsLabel = kinds.NamespaceLabelPrefix + "applicationset-managed-by-cluster-argocd"
	notificationsLabel   = kinds.NamespaceLabelPrefix + "notifications-managed-by-cluster-argocd"
)

// matcher gives a test for a list of patterns, of which those that do not compile match nothing.
func matcher(texts []string) func(namespace string) bool {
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

// checkPatterns reports the fields that name other namespaces in vain.
func checkPatterns(b *builder) {
	check := func(field string, texts []string, compile func(string) (pattern.Pattern, error)) {
		if !b.wide {
			b.needsClusterScope(explicit(field, len(texts)))
			return
		}
		for i, text := range texts {
			if _, err := compile(text); err != nil {
				b.reject(fmt.Sprintf("%s[%d]", field, i), "%.80q matches nothing: %v", text, err)
			}
		}
	}
	check("spec.sourceNamespaces", b.spec.SourceNamespaces, pattern.Compile)
	check(notificationsField+".sourceNamespaces", b.spec.Notifications.SourceNamespaces, exactName)
	if b.spec.ApplicationSet != nil {
		check(applicationSetField+".sourceNamespaces", b.spec.ApplicationSet.SourceNamespaces, pattern.Compile)
	}
	if len(b.spec.NamespaceManagement) > 0 && !b.takesRequests() {
		b.warn("spec.namespaceManagement", "has no effect, because the operator's %s is not true", namespaceManagementVariable)
	}
	for i, entry := range b.spec.NamespaceManagement {
		if _, err := pattern.Glob(entry.Name); err != nil {
			b.reject(fmt.Sprintf("spec.namespaceManagement[%d].name", i), "%.80q matches nothing: %v", entry.Name, err)
		}
	}
}

func exactName(text string) (pattern.Pattern, error) {
	if !validName(text) {
		return pattern.Pattern{}, errors.New("only exact names work here")
	}
	return pattern.Glob(text)
}

// amongSources keeps the namespaces that spec.sourceNamespaces matches too, and warns about the others.
func (b *builder) amongSources(field string, namespaces []string) (kept []string) {
	matches := matcher(b.spec.SourceNamespaces)
	var left []string
	for _, name := range namespaces {
		if matches(name) {
			kept = append(kept, name)
		} else {
			left = append(left, name)
		}
	}
	if len(left) > 0 {
		b.warn(field, "has no effect on %.200s, which spec.sourceNamespaces does not match", strings.Join(left, ", "))
	}
	return kept
}

// sources gives the instance the rights to read its own kinds of resource from a namespace.
func sources(b *builder, v visit) {
	guest := func(name string, accounts ...string) identity {
		id := b.identity(b.cr.Name)
		id.name, id.subjects = name, b.accounts(accounts...)
		return id
	}
	const verbs = "create get list patch update watch delete"
	pair := b.cr.Name + "_" + v.name
	if v.applications {
		rules := []rbacv1.PolicyRule{rule("argoproj.io", "applications", verbs)}
		if v.applicationSets {
			rules = append(rules, rule("argoproj.io", "applicationsets", verbs))
		}
		b.grant(guest(pair, b.name(serverProcess), b.name(controllerProcess)), v.name, rules)
		pair = b.wideName("image-updater") // upstream's name for the updater's pair is taken
	}
	if v.applicationSets {
		b.grant(guest(b.wideName("applicationset"), b.applicationSetIdentity().name), v.name, applicationSetRules())
	}
	if v.notifications {
		b.grant(guest(b.wideName("notifications"), b.name(notificationsProcess)), v.name, notificationsRules())
		if v.name != b.Namespace {
			b.seed(kinds.NotificationsConfiguration, &custom{ObjectMeta: b.metaIn(v.name, defaultNotifications, nil), Spec: fields{}})
		}
	}
	open := v.managed || v.name == b.Namespace || (b.wide && v.namespace != nil && !v.terminating())
	if open && slices.Contains(updaterNamespaces(b.spec), v.name) && b.runsUpdater() {
		const label = kinds.NamespaceLabelPrefix + "image-updater-managed-namespace"
		id := guest(pair, b.name(updaterComponent))
		id.labels[label], id.roleLabels[label] = "true", "true"
		b.grant(id, v.name, updaterRules())
	}
}

// namespaceLabels makes the instance's claims on a namespace, and withdraws those that have lapsed.
func namespaceLabels(b *builder, v visit) {
	if v.namespace == nil {
		return
	}
	labels, rules := map[string]string{}, record.Rules{Mode: record.Keys, Existing: true}
	claim := func(label string, wanted bool) {
		switch holder := v.label(label); {
		case wanted && (holder == "" || holder == b.Namespace):
			labels[label] = b.Namespace
		case holder == b.Namespace:
			rules.Remove = append(rules.Remove, label)
		}
	}
	claim(applicationsLabel, v.applications)
	claim(applicationSetsLabel, v.applicationSets)
	claim(notificationsLabel, v.notifications)
	leaving := b.cr != nil && !b.running() && strings.EqualFold(b.Settings.Env[removeLabelVariable], "true")
	if leaving || (b.cr != nil && v.terminating()) {
		claim(kinds.ManagedByLabel, false)
	}
	if len(labels)+len(rules.Remove) > 0 {
		b.add(kinds.Namespace, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: v.name, Labels: labels}}, rules)
	}
}
