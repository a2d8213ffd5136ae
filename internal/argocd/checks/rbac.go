package checks

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/policy"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/internal/text/yamltext"
)

func (r *run) checkRBAC() {
	own := r.settings.ConfigMaps[argocd.RBACConfigMap]
	for _, key := range slices.Sorted(maps.Keys(r.ForeignPolicy)) {
		r.key(argocd.RBACConfigMap, key).reportForeign(r.ForeignPolicy[key])
	}
	if scopes := own[policy.ScopesKey]; scopes != "" {
		r.key(argocd.RBACConfigMap, policy.ScopesKey).checkScopes(scopes)
	}
	mode := own[policy.MatchModeKey] + r.ForeignPolicy[policy.MatchModeKey]
	r.key(argocd.RBACConfigMap, policy.MatchModeKey).checkChoice(IgnoredValue, own[policy.MatchModeKey], "glob", "regex")

	roles := map[string]bool{"role:admin": true, "role:readonly": true, "admin": true}
	parsed := map[string][]policy.Rule{}
	for _, file := range policy.Files(own) {
		rules, faults := policy.Parse(own[file])
		for _, fault := range faults {
			r.key(argocd.RBACConfigMap, file).reportf(PolicySyntax, fault.Line, "%s", fault.Message)
		}
		if parsed[file] = rules; len(faults) > 0 { // a broken line may be the one that defines a role
			roles = nil
		}
	}
	for _, file := range policy.Files(r.ForeignPolicy) {
		parsed[file], _ = policy.Parse(r.ForeignPolicy[file])
	}
	for _, rules := range parsed {
		for i := 0; roles != nil && i < len(rules); i++ {
			roles[rules[i].Subject] = true
		}
	}
	p := &policyCheck{roles: roles, regex: mode == "regex", actions: policy.Actions()}
	if len(own) == 0 {
		return
	}
	all := maps.Clone(own)
	maps.Copy(all, r.ForeignPolicy)
	e := r.newEnforcer(all, parsed)
	for _, file := range policy.Files(own) {
		for _, rule := range parsed[file] {
			at, found := r.key(argocd.RBACConfigMap, file), len(r.findings)
			if p.checkRule(at, rule); len(r.findings) == found && roles != nil {
				e.checkRule(at, rule)
			}
		}
	}
	if role := own[policy.DefaultKey]; role != "" {
		at := r.key(argocd.RBACConfigMap, policy.DefaultKey)
		p.checkRole(at, 0, role)
		if problem := e.whyEmpty(role); problem != "" {
			at.reportf(PolicyEffect, 0, "%s", problem)
		}
	}
}

// reportForeign shows the first lines. With more, it adds a checksum, so that every edit makes a new message.
func (s site) reportForeign(value string) {
	const shown = 3
	var lines []string
	for line := range strings.Lines(value) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, quote(line))
		}
	}
	if len(lines) > shown {
		sum := sha256.Sum256([]byte(value))
		lines = append(lines[:shown], fmt.Sprintf("%s (checksum %x)", words.Count(len(lines)-shown, "more line"), sum[:4]))
	}
	if len(lines) > 0 {
		s.reportf(ForeignPolicy, 0, "the key %s of %s is not from the spec, and has %s", s.part.Key, argocd.RBACConfigMap, words.And(lines))
	}
	if _, faults := policy.Parse(value); len(faults) > 0 && strings.HasSuffix(s.part.Key, ".csv") {
		s.warnf(PolicySyntax, "Argo CD refuses the whole policy for line %d of the key %s in %s: %s",
			faults[0].Line, s.part.Key, argocd.RBACConfigMap, faults[0].Message)
	}
}

func (s site) checkScopes(text string) {
	var scopes []string
	if _, fault := yamltext.Decode(text, &scopes); fault != nil {
		s.reportf(YAML, fault.Line, "%s; write a list such as [groups, email]", fault.Message)
	}
	for _, scope := range scopes {
		if strings.ContainsAny(scope, " ,") {
			s.reportf(IgnoredValue, 0, "%s is read as one claim; write a list such as [groups, email]", quote(scope))
		}
	}
}

// policyCheck judges single rules.
type policyCheck struct {
	// roles holds every subject that has a rule. It is nil if that cannot be told.
	roles   map[string]bool
	regex   bool
	actions map[string][]string
	// undefined counts the roles that were reported. Only the first few get a suggestion, which takes a search.
	undefined int
}

func (p *policyCheck) checkRule(s site, rule policy.Rule) {
	for _, word := range []string{rule.Subject, rule.Resource, rule.Action, rule.Object} {
		if strings.TrimSpace(word) != word {
			s.reportf(PolicyRule, rule.Line, "%s never matches, because it ends in a space; remove the space before the comma", quote(word))
			return
		}
	}
	if len(rule.Subject) > 1 && strings.HasPrefix(rule.Subject, "'") && strings.HasSuffix(rule.Subject, "'") {
		s.reportf(PolicyRule, rule.Line, "the single quotes are a part of the name %s; use double quotes", rule.Subject)
	}
	switch {
	case rule.Assigns:
		p.checkRole(s, rule.Line, rule.Role)
	case rule.Effect != policy.Allow && rule.Effect != policy.Deny:
		s.reportf(PolicyRule, rule.Line, "the rule is ignored, because its effect is %s; use allow or deny%s",
			quote(rule.Effect), commentHint(rule.Effect))
	case p.regex:
		checkExpressions(s, rule)
	default:
		p.checkGlobs(s, rule)
	}
}

func commentHint(word string) string {
	if strings.Contains(word, "#") {
		return ", and put a comment on a line of its own"
	}
	return ""
}

// emptyOnPurpose matches the names that people give to a role in order to grant nothing.
var emptyOnPurpose = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)none|\bno\b|no_?(access|body|thing|perm|right|role|priv)|` +
		`deny|denied|empty|null|blank|authenticated|anonymous|guest|default|^['"]+$`)
})

func (p *policyCheck) checkRole(s site, line int, role string) {
	const mostSuggestions = 20
	definedInProject := strings.HasPrefix(role, "proj:")
	if p.roles == nil || p.roles[role] || definedInProject || emptyOnPurpose().MatchString(role) {
		return
	}
	advice := "; define it with p lines" + commentHint(role)
	if p.undefined++; p.roles["role:"+role] {
		advice = "; did you mean role:" + role + "?"
	} else if p.undefined <= mostSuggestions {
		advice = cmp.Or(suggest(role, slices.Sorted(maps.Keys(p.roles))), advice)
	}
	s.reportf(PolicyRole, line, "the role %s has no rules%s", quote(role), advice)
}

func checkExpressions(s site, rule policy.Rule) {
	for _, pattern := range []string{rule.Resource, rule.Action, rule.Object} {
		if s.isBadRegexp(pattern) {
			s.reportf(PolicyRule, rule.Line, "the match mode is regex, and %s is not a regular expression; write .* for any text", quote(pattern))
			return
		}
	}
}

func (p *policyCheck) checkGlobs(s site, rule policy.Rule) {
	actions := p.actions[rule.Resource]
	if policy.IsPattern(rule.Resource) {
		for resource, own := range p.actions {
			if policy.Overlaps(rule.Resource, resource) {
				actions = slices.Concat(actions, own)
			}
		}
		actions = slices.Compact(slices.Sorted(slices.Values(actions)))
	}
	asked := func(action string) bool { return policy.Overlaps(rule.Action, action) }
	switch {
	case len(actions) == 0:
		s.reportf(PolicyRule, rule.Line, "Argo CD has no resource %s%s",
			quote(rule.Resource), suggestOrList(rule.Resource, slices.Sorted(maps.Keys(p.actions))))
	case !slices.Contains(actions, rule.Action) && !slices.ContainsFunc(actions, asked):
		s.reportf(PolicyRule, rule.Line, "%s have no action %s%s", rule.Resource, quote(rule.Action), suggestOrList(rule.Action, actions))
	case policy.InProjects(rule.Resource) && !policy.IsPattern(rule.Object) && !strings.Contains(rule.Object, "/"):
		s.reportf(PolicyRule, rule.Line, "the object %s never matches; write PROJECT/NAME, or PROJECT/* for a whole project", quote(rule.Object))
	}
}
