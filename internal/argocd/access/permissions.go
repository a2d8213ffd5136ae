package access

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/policy"
	"github.com/argolog/argolog/internal/text/words"
)

// rules is a whole policy.
type rules struct {
	subjects policy.Subjects
	// byDefault is what the default role gives to every user. Their own denials do not limit it.
	byDefault permissions
	regex     bool
}

// permissions are those of one subject, with its roles expanded.
type permissions struct {
	allowed, denied []policy.Permission
	// read is how many rules it took to find them.
	read int
}

// rules reads the state's policy over the given built-in one.
func (s State) rules(builtIn []string) rules {
	data := s.ConfigMaps[argocd.RBACConfigMap]
	r := rules{subjects: policy.Subjects{}, regex: data[policy.MatchModeKey] == "regex"}
	texts := []string{strings.Join(builtIn, "\n")}
	for _, file := range policy.Files(data) {
		texts = append(texts, data[file])
	}
	for _, text := range texts {
		parsed, _ := policy.Parse(text) // faults are the checks' business
		r.subjects.Add(parsed)
	}
	if role := data[policy.DefaultKey]; role != "" {
		r.byDefault = r.of(role)
	}
	return r
}

func (r rules) of(subject string) (p permissions) {
	var all []policy.Permission
	all, p.read = r.subjects.Permissions(subject)
	for _, permission := range all {
		switch permission.Effect {
		case policy.Allow:
			p.allowed = append(p.allowed, permission)
		case policy.Deny:
			p.denied = append(p.denied, permission)
		}
	}
	return p
}

// newPermissions gives, for each subject, what the policy of more allows and that of less does not.
// Both get the same built-in roles, so that an upgrade which extends those is not taken for a grant.
func newPermissions(less, more State, lasting bool) map[string][]string {
	if maps.Equal(less.ConfigMaps[argocd.RBACConfigMap], more.ConfigMaps[argocd.RBACConfigMap]) {
		return nil
	}
	_, release := more.Release()
	c := &comparison{less: less.rules(release.Policy), more: more.rules(release.Policy), lasting: lasting}
	gains := map[string][]string{everyone: c.gains(c.less.byDefault, c.more.byDefault)}
	used := c.more.subjects.Roles()
	used[more.ConfigMaps[argocd.RBACConfigMap][policy.DefaultKey]] = true
	names := map[string]bool{}
	for _, subjects := range []policy.Subjects{c.less.subjects, c.more.subjects} {
		for name := range subjects {
			names[name] = true
		}
	}
	accounts := more.Accounts()
	for name := range names {
		// The members of a role are listed in its place.
		if !used[name] || !strings.HasPrefix(name, "role:") {
			_, local := accounts[name]
			gains[describeSubject(name, accounts)] = c.gainsOf(name, !local && !used[name] && !policy.IsRole(name))
		}
	}
	return c.unlessTooLarge(gains)
}

// maxSteps bounds a comparison, whose work is the product of the subjects and their rules.
const maxSteps = 5_000_000

type comparison struct {
	less, more rules
	lasting    bool
	steps      int
}

// gainsOf counts all the rules of a possible group as new if it gets its first g line, as Argo CD ignores them until then.
func (c *comparison) gainsOf(subject string, mayBeGroup bool) []string {
	if c.steps > maxSteps {
		return nil
	}
	had := c.less.of(subject)
	if mayBeGroup && !c.less.subjects.HasRole(subject) && c.more.subjects.HasRole(subject) {
		had.allowed = nil
	}
	return c.gains(had, c.more.of(subject))
}

// unlessTooLarge puts one gain in place of a comparison that was not finished.
func (c *comparison) unlessTooLarge(gains map[string][]string) map[string][]string {
	if c.steps > maxSteps {
		return tooLarge()
	}
	return gains
}

func tooLarge() map[string][]string {
	return map[string][]string{"some users": {"do other things, in a policy that is too large to compare"}}
}

func (c *comparison) gains(had, has permissions) []string {
	c.steps += had.read + has.read
	same := slices.Equal(had.allowed, has.allowed) && slices.Equal(had.denied, has.denied)
	if same {
		return nil
	}
	var gained, lifted []policy.Permission
	hadAllowed, stillDenied := c.coverage(had.allowed), c.coverage(has.denied)
	hadByDefault := c.coverage(c.less.byDefault.allowed)
	for _, p := range has.allowed {
		if hadAllowed(p) {
			continue
		}
		byDefault := hadByDefault(p) && !c.anyOf(c.less.byDefault.denied, p.Overlaps)
		if !byDefault && !stillDenied(p) {
			gained = append(gained, p)
		}
	}
	for _, p := range had.denied {
		if !c.lasting || stillDenied(p) {
			continue
		}
		// A subject that has no rule left may still get rights from a project's roles, which are not known here.
		goesWithItsRights := len(had.allowed) > 0 && !c.anyOf(has.allowed, p.Overlaps) && c.anyOf(had.allowed, p.Overlaps)
		if !goesWithItsRights {
			lifted = append(lifted, p)
		}
	}
	for _, p := range slices.Concat(gained, lifted) {
		c.steps += 8 + (len(p.Resource)+len(p.Action)+len(p.Object))/2 // for its clause
	}
	clauses := describePermissions(gained)
	for _, clause := range describePermissions(lifted) {
		clauses = append(clauses, clause+" where a rule allows it (a deny line differs)")
	}
	return clauses
}

// anyOf is slices.ContainsFunc, counted in steps. Past the limit its answer does not matter.
func (c *comparison) anyOf(all []policy.Permission, test func(policy.Permission) bool) bool {
	c.steps += len(all)
	return c.steps <= maxSteps && slices.ContainsFunc(all, test)
}

// coverage gives a test of whether one of the permissions includes another.
func (c *comparison) coverage(all []policy.Permission) func(policy.Permission) bool {
	c.steps += len(all)
	exact := map[policy.Permission]bool{}
	for _, p := range all {
		p.Effect = ""
		exact[p] = true
	}
	return func(p policy.Permission) bool {
		if p.Effect = ""; exact[p] {
			return true
		}
		globs := !c.less.regex && !c.more.regex
		return globs && c.anyOf(all, func(wide policy.Permission) bool { return wide.Covers(p) })
	}
}

// describeSubject goes by the look of a name, since a policy does not say what its subjects are.
func describeSubject(name string, accounts map[string]string) string {
	_, local := accounts[name]
	switch {
	case policy.IsRole(name):
		return "holders of " + name
	case local || name == "admin" || strings.Contains(name, "@"):
		return "user " + name
	}
	return "group " + name
}

// describePermissions gives one clause for all the actions on the same objects, and another for those on their resources.
// What applies to applications comes first, since a short report shows only the start.
func describePermissions(all []policy.Permission) (clauses []string) {
	type target struct {
		rank             int
		resource, object string
	}
	actions := map[target][]string{}
	for _, p := range all {
		t := target{2, p.Resource, p.Object}
		if strings.Contains(p.Action, "/") {
			t.rank = 1
		} else if p.Resource == "applications" || p.Resource == "*" {
			t.rank = 0
		}
		actions[t] = append(actions[t], describeAction(p.Action))
	}
	byRank := func(a, b target) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.resource, b.resource), cmp.Compare(a.object, b.object))
	}
	for _, t := range slices.SortedFunc(maps.Keys(actions), byRank) {
		verbs := slices.Compact(slices.Sorted(slices.Values(actions[t])))
		if i := slices.Index(verbs, "delete"); i >= 0 { // beside the noun, it is hard to miss
			verbs = append(slices.Delete(verbs, i, i+1), "delete")
		}
		clauses = append(clauses, words.And(verbs)+" "+describeObjects(t.resource, t.object))
	}
	return clauses
}

func describeAction(action string) string {
	verb, path, fineGrained := strings.Cut(action, "/")
	switch {
	case action == "*":
		return "do anything to"
	case action == "action/*":
		return "run actions on"
	case fineGrained && verb == "action":
		return "run the action " + path + " on"
	case fineGrained && path == "*":
		return verb + " resources of"
	case fineGrained:
		return verb + " the resources " + path + " of"
	}
	return action
}

func describeObjects(resource, object string) string {
	noun := cmp.Or(map[string]string{"*": "everything", "exec": "terminals (exec)"}[resource], resource)
	project, name, _ := strings.Cut(object, "/")
	switch everywhere := object == "*" || object == "*/*"; {
	case everywhere && policy.InProjects(resource):
		return noun + " in every project"
	case everywhere:
		return noun
	case name == "*" && policy.InProjects(resource):
		return noun + " in the project " + project
	}
	return noun + " named " + object
}
