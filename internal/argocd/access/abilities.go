package access

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/argocd/policy"
	"github.com/argolog/argolog/internal/text/yamltext"
)

// The subjects that are not one user or group.
const (
	anyone   = "anyone"
	everyone = "every user"
)

// ability is a way in, or a thing that can be done, that a setting other than the policy's rules allows.
type ability struct {
	subject, action string
	// kind is the same for the abilities that can stand in for each other. The default is the subject and the action.
	kind string
	// scope is a glob, and lasts a duration. Of one kind, a wider and longer ability includes a narrower and shorter one.
	scope string
	lasts time.Duration
	// usual abilities are those of a plain install, which are news only when they change.
	usual bool
}

func (a ability) key() string { return cmp.Or(a.kind, a.subject+" "+a.action) }

// newAbilities gives those in more that none in less includes. Of one kind, it tries only the first patterns.
func newAbilities(less, more []ability) []ability {
	const mostPatterns = 100
	type exact struct{ key, scope string }
	longest, patterns := map[exact]time.Duration{}, map[string][]ability{}
	for _, a := range less {
		key := a.key()
		if lasts, seen := longest[exact{key, a.scope}]; !seen || a.lasts > lasts {
			longest[exact{key, a.scope}] = a.lasts
		}
		if policy.IsPattern(a.scope) && len(patterns[key]) < mostPatterns {
			patterns[key] = append(patterns[key], a)
		}
	}
	return slices.DeleteFunc(more, func(a ability) bool {
		if lasts, had := longest[exact{a.key(), a.scope}]; had && lasts >= a.lasts {
			return true
		}
		return slices.ContainsFunc(patterns[a.key()], func(old ability) bool { return policy.Covers(old.scope, a.scope) && old.lasts >= a.lasts })
	})
}

func (s State) abilities() []ability {
	if !s.installed() {
		return nil
	}
	return slices.Concat(s.switches(), s.flags(), s.sourceNamespaces(), s.accounts(), s.matching(), s.oidc(), s.dex(),
		s.rendering(), s.generators())
}

func (s State) setting(key string) string { return s.ConfigMaps[argocd.SettingsConfigMap][key] }

func (s State) switches() (all []ability) {
	for _, key := range []struct {
		on bool
		ability
	}{
		{s.Switch("users.anonymous.enabled", false), ability{subject: anyone, action: "use the default role without logging in"}},
		{s.Switch("statusbadge.enabled", false), ability{subject: anyone, action: "see applications' status badges without logging in"}},
		{s.Switch("oidc.tls.insecure.skip.verify", false),
			ability{subject: anyone, action: "pose as the identity provider, as its certificate is not checked"}},
		{s.Switch("exec.enabled", false), ability{subject: "users with the exec right", action: "open a terminal in pods"}},
		{!s.Switch("server.rbac.disableApplicationFineGrainedRBACInheritance", true),
			ability{subject: "users who may update or delete an application", action: "do the same to its resources", usual: true}},
		{!s.Switch("application.sync.requireOverridePrivilegeForRevisionSync", false),
			ability{subject: "users who may sync", action: "choose any revision without the override right", usual: true}},
		{!s.Switch("server.rbac.rollback.enforce.enable", false),
			ability{subject: "users who may sync", action: "roll back without the rollback right", usual: true}},
		{s.setting("cluster.inClusterEnabled") != "false",
			ability{subject: "applications", action: "deploy to Argo CD's own cluster", usual: true}},
		{s.setting("application.sync.impersonation.enabled") != "true",
			ability{subject: "applications", action: "sync with all of the controller's rights, not those of their project's account", usual: true}},
	} {
		if key.on {
			all = append(all, key.ability)
		}
	}
	session, ok := argocd.ParseShortDuration(s.setting("users.session.duration"))
	if !ok {
		session = 24 * time.Hour
	}
	return append(all,
		ability{subject: everyone, action: "stay logged in for " + describeDuration(session), kind: "session", lasts: session, usual: true})
}

func (s State) flags() (all []ability) {
	add := func(process, flag, subject, action string) {
		if w := s.Running(process); w != nil && w.Process.Enabled(flag) {
			all = append(all, ability{subject: subject, action: action})
		} else if w != nil && process == argocd.Server && w.Process.Unknown(flag) {
			all = append(all, undecided(w.Process, flag, subject, action))
		}
	}
	if w := s.Running(argocd.Controller); w != nil {
		address, _ := w.Process.Value("--repo-server")
		all = append(all, ability{subject: "whoever runs " + address, action: "render every application, with its credentials", usual: true})
	}
	add(argocd.Server, "--disable-auth", anyone, "do everything without logging in, as authentication is off")
	add(argocd.Server, "--enable-proxy-extension", "users with the extensions right", "reach other services through the server")
	add(argocd.RepoServer, "--allow-oob-symlinks", repositories, "read the repo server's other files through links")
	add(argocd.Controller, "--hydrator-enabled", "applications", "push to repositories")
	add(argocd.Notifications, "--self-service-notification-enabled", "users of source namespaces", "have notifications sent to any address")
	return all
}

// undecided is an ability that depends on a Secret or ConfigMap of the user's. Another source makes it another ability.
func undecided(p *effective.Process, flag, subject, action string) ability {
	variable := p.Process.Flags[flag].Variable
	sources := fingerprint([]any{p.Variable(variable), p.Container.EnvFrom})
	return ability{subject: subject, action: action + ", if a Secret or ConfigMap sets " + variable, kind: flag + sources}
}

func (s State) sourceNamespaces() (all []ability) {
	for _, source := range []struct{ process, flag, objects string }{
		{argocd.Controller, "--application-namespaces", "Applications"},
		{argocd.Server, "--application-namespaces", "Applications"},
		{argocd.ApplicationSet, "--applicationset-namespaces", "ApplicationSets"},
		{argocd.Notifications, "--application-namespaces", "notification settings"},
	} {
		w := s.Running(source.process)
		if w == nil {
			continue
		}
		for _, pattern := range w.Process.List(source.flag) {
			a := ability{
				subject: "users of the namespaces " + pattern, action: "give Argo CD " + source.objects, kind: source.process, scope: pattern,
			}
			if !policy.IsPattern(pattern) && !strings.HasPrefix(pattern, "/") {
				a.subject = "users of the namespace " + pattern
			}
			if strings.HasPrefix(pattern, "/") { // a regular expression, which is not compared as a glob
				a.scope = strings.ReplaceAll(pattern, "*", "{*}")
			}
			all = append(all, a)
		}
	}
	return all
}

func (s State) accounts() (all []ability) {
	accounts := s.Accounts()
	for _, name := range slices.Sorted(maps.Keys(accounts)) {
		user := "user " + name
		if strings.Contains(accounts[name], "login") {
			all = append(all, ability{subject: user, action: "log in with a password"})
		}
		if !strings.Contains(accounts[name], "apiKey") {
			continue
		}
		all = append(all, ability{subject: user, action: "use API tokens"})
		switch lifetime, issued := s.Tokens[name]; {
		case issued && lifetime == 0:
			all = append(all, ability{subject: user, action: "use a token that never expires", kind: "token " + name, lasts: math.MaxInt64})
		case issued:
			all = append(all,
				ability{subject: user, action: "use a token that lasts " + describeDuration(lifetime), kind: "token " + name, lasts: lifetime})
		}
	}
	return all
}

// matching covers the settings that change whom and what the policy's rules apply to.
func (s State) matching() (all []ability) {
	rbac := s.ConfigMaps[argocd.RBACConfigMap]
	if rbac[policy.MatchModeKey] == "regex" {
		all = append(all, ability{subject: everyone, action: "do what the policy allows when its patterns are regular expressions"})
	} else {
		all = append(all, ability{subject: everyone, action: "do what the policy allows when its patterns are globs", usual: true})
	}
	var scopes []string
	if _, fault := yamltext.Decode(cmp.Or(rbac[policy.ScopesKey], "[groups]"), &scopes); fault != nil {
		return all // what cannot be read lets nobody in
	}
	for _, scope := range scopes {
		all = append(all, ability{subject: everyone, action: "get roles by the claim " + scope + " of their token", usual: scope == "groups"})
	}
	return all
}

// describeDuration gives 24h for 24h0m0s.
func describeDuration(d time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.String())
}
