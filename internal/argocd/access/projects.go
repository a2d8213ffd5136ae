package access

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd/policy"
	"github.com/argolog/argolog/internal/text/words"
)

// project is the part of an AppProject's spec that gives rights.
type project struct {
	Roles                                                  []role
	Destinations                                           []destination
	DestinationServiceAccounts                             []destination
	SourceRepos, SourceNamespaces                          []string
	ClusterResourceWhitelist, ClusterResourceBlacklist     []resourcePattern
	NamespaceResourceWhitelist, NamespaceResourceBlacklist []resourcePattern
	SignatureKeys                                          []struct{ KeyID string }
	SourceIntegrity                                        map[string]any
	SyncWindows                                            []map[string]any
	PermitOnlyProjectScopedClusters                        bool

	name string
}

type role struct {
	Name             string
	Policies, Groups []string
	JWTTokens        []struct {
		ID  string
		IAT int64
	}
}

type destination struct{ Server, Name, Namespace, DefaultServiceAccount string }

type resourcePattern struct{ Group, Kind, Name string }

// CompareProjects is Compare for two manifests of an AppProject. One that is nil is absent.
func CompareProjects(name string, before, after []byte) []Change {
	was, is := readProject(name, before), readProject(name, after)
	if was.hasLongRoleName() || is.hasLongRoleName() {
		return bySubject(tooLarge(), true)
	}
	lasting := was != nil && is != nil
	return slices.Concat(bySubject(is.gainsOver(was, lasting), true), bySubject(was.gainsOver(is, lasting), false))
}

func readProject(name string, manifest []byte) *project {
	if manifest == nil {
		return nil
	}
	var object struct{ Spec project }
	_ = json.Unmarshal(manifest, &object) //nolint:errcheck // a field of another type is left empty, and the others are read
	object.Spec.name = name
	return &object.Spec
}

// hasLongRoleName finds a name that is too long for each of the role's groups and tokens to repeat.
func (p *project) hasLongRoleName() bool {
	const longest = 253
	return p != nil && slices.ContainsFunc(p.Roles, func(r role) bool { return len(r.Name) > longest })
}

// gainsOver gives, for each subject, what p allows and less does not. Either may be nil.
func (p *project) gainsOver(less *project, lasting bool) map[string][]string {
	c, gains := &comparison{less: less.rules(), more: p.rules(), lasting: lasting}, map[string][]string{}
	for _, subjects := range []policy.Subjects{c.less.subjects, c.more.subjects} {
		for name := range subjects {
			if subject := describeSubject(name, nil); gains[subject] == nil {
				gains[subject] = c.gainsOf(name, false)
			}
		}
	}
	gains = c.unlessTooLarge(gains)
	allowedBefore, excludedBefore := less.abilities()
	allowed, excluded := p.abilities()
	for _, a := range newAbilities(allowedBefore, allowed) {
		if lasting || !a.usual {
			gains[a.subject] = append(gains[a.subject], a.action)
		}
	}
	if lasting {
		for _, a := range newAbilities(excluded, excludedBefore) {
			gains[a.subject] = append(gains[a.subject], a.action+" where a rule allows it (an exclusion differs)")
		}
	}
	return gains
}

// rules gives the policy that Argo CD makes of the project's roles.
func (p *project) rules() rules {
	r := rules{subjects: policy.Subjects{}}
	if p == nil {
		return r
	}
	for _, role := range p.Roles {
		subject := "proj:" + p.name + ":" + role.Name
		parsed, _ := policy.Parse(strings.Join(role.Policies, "\n"))
		seesProject := policy.Permission{Resource: "projects", Action: "get", Object: p.name, Effect: policy.Allow}
		parsed = append(parsed, policy.Rule{Subject: subject, Permission: seesProject})
		for _, group := range role.Groups {
			parsed = append(parsed, policy.Rule{Subject: group, Assigns: true, Role: subject})
		}
		r.subjects.Add(parsed)
	}
	return r
}

var negated = regexp.MustCompile(`(?m)^!(.*)`)

// abilities gives what the project allows beside its policy, and what it excludes from that.
func (p *project) abilities() (allowed, excluded []ability) {
	if p == nil {
		return nil, nil
	}
	// The patterns are compared as one glob. One that starts with ! excludes what it names, and allows all else.
	add := func(list *[]ability, kind, action string, patterns ...string) {
		a := ability{subject: "applications of the project " + p.name, action: action, kind: kind, scope: strings.Join(patterns, "\n")}
		if negated.MatchString(a.scope) {
			excluded = append(excluded, ability{subject: a.subject, kind: kind,
				action: strings.ReplaceAll(action, " !", " "), scope: negated.ReplaceAllString(a.scope, "$1")})
			a.action, a.scope = strings.ReplaceAll(action, " !", " other than "), negated.ReplaceAllString(a.scope, "*")
		}
		*list = append(*list, a)
	}
	for _, d := range p.Destinations {
		for _, cluster := range d.clusters() {
			add(&allowed, "destination", "deploy to "+place(d.Namespace, cluster), cluster, d.Namespace)
		}
	}
	for _, d := range p.DestinationServiceAccounts {
		add(&allowed, "account "+d.DefaultServiceAccount,
			"sync as the ServiceAccount "+d.DefaultServiceAccount+" in "+place(d.Namespace, d.Server), d.Server, d.Namespace)
	}
	for _, repository := range p.SourceRepos {
		add(&allowed, "source", "deploy from "+named("repository", repository), repository)
	}
	for _, namespace := range p.SourceNamespaces {
		add(&allowed, "namespace", "be defined in "+named("namespace", namespace), namespace)
	}
	if !p.PermitOnlyProjectScopedClusters {
		add(&allowed, "clusters", "use clusters that are not scoped to the project")
	}
	addResources := func(list *[]ability, scope string, patterns []resourcePattern) {
		for _, r := range patterns {
			action := "manage " + scope + " resources of " + named("kind", r.Kind) + " in " + named("API group", cmp.Or(r.Group, "core"))
			add(list, scope, action+words.Prefixed(" named ", r.Name), r.Group, r.Kind, cmp.Or(r.Name, "*"))
		}
	}
	addResources(&allowed, "cluster-scoped", p.ClusterResourceWhitelist)
	addResources(&excluded, "cluster-scoped", p.ClusterResourceBlacklist)
	addResources(&allowed, "namespaced", p.NamespaceResourceWhitelist)
	addResources(&excluded, "namespaced", p.NamespaceResourceBlacklist)
	if p.NamespaceResourceWhitelist == nil {
		addResources(&allowed, "namespaced", []resourcePattern{{Group: "*", Kind: "*"}})
	}
	conditions, closed := p.conditions()
	return slices.Concat(allowed, p.tokens(), conditions), append(excluded, closed...)
}

// conditions covers which commits may be deployed, and when.
func (p *project) conditions() (allowed, excluded []ability) {
	subject := "applications of the project " + p.name
	for _, key := range p.SignatureKeys {
		allowed = append(allowed, ability{subject: subject, action: "deploy commits signed by " + key.KeyID, kind: "signer", scope: key.KeyID})
	}
	if len(p.SourceIntegrity) > 0 { // any other policy may accept more
		allowed = append(allowed, ability{subject: subject, action: "deploy what sourceIntegrity accepts, as it is written",
			kind: "signer", scope: "{" + fingerprint(p.SourceIntegrity) + "}"})
	}
	if len(allowed) == 0 {
		allowed = []ability{{subject: subject, action: "deploy unsigned commits", kind: "signer", scope: "*", usual: true}}
	}
	always := []ability{{subject: subject, action: "sync at any time", kind: "window", scope: "*", usual: true}}
	for _, window := range p.SyncWindows {
		delete(window, "description")
		a := ability{subject: subject, action: fmt.Sprint("sync at ", window["schedule"]), kind: "window", scope: "{" + fingerprint(window) + "}"}
		if window["kind"] == "deny" {
			excluded = append(excluded, a)
		} else {
			allowed, always = append(allowed, a), nil
		}
	}
	return append(allowed, always...), excluded
}

func (p *project) tokens() (all []ability) {
	for _, role := range p.Roles {
		for _, token := range role.JWTTokens {
			subject := "the token " + cmp.Or(token.ID, fmt.Sprint("issued at ", token.IAT))
			all = append(all, ability{subject: subject, action: "act as proj:" + p.name + ":" + role.Name})
		}
	}
	return all
}

// clusters gives the address and the name that are set. Argo CD accepts a cluster that matches either.
func (d destination) clusters() []string {
	return slices.DeleteFunc([]string{d.Server, d.Name}, func(pattern string) bool { return pattern == "" })
}

func place(namespace, cluster string) string {
	return named("namespace", namespace) + " on " + named("cluster", cluster)
}

// named gives "the namespace team" or "every namespace".
func named(noun, pattern string) string {
	switch pattern {
	case "*":
		return "every " + noun
	case "":
		return "no " + noun
	}
	return "the " + noun + " " + pattern
}
