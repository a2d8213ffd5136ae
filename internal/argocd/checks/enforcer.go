package checks

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd/policy"
	"github.com/argolog/argolog/internal/text/yamltext"
)

// enforcer finds the well-formed lines of a policy that cannot do what they say, given the rest of the instance's settings.
type enforcer struct {
	*run
	subjects policy.Subjects
	// roles holds the names that a g line or the default role gives to others.
	roles map[string]bool
	// members holds the names that have a g line.
	members     map[string]bool
	accounts    map[string]string
	scopes      []string
	defaultRole string
	regex       bool
	// readableIDs means that a user's ID may be a name or a mail address, or that groups may be named like those.
	readableIDs bool
	// permissions remembers those of each subject. steps bounds the work on a large policy.
	permissions map[string][]policy.Permission
	steps       int
}

// newEnforcer takes the keys of argocd-rbac-cm, and the rules of each file among them.
func (r *run) newEnforcer(data map[string]string, files map[string][]policy.Rule) *enforcer {
	e := &enforcer{
		run: r, subjects: policy.Subjects{}, accounts: r.settings.Accounts(), permissions: map[string][]policy.Permission{},
		defaultRole: data[policy.DefaultKey], regex: data[policy.MatchModeKey] == "regex",
	}
	builtIn, _ := policy.Parse(strings.Join(r.release.Policy, "\n"))
	e.subjects.Add(builtIn)
	for _, file := range policy.Files(data) {
		e.subjects.Add(files[file])
	}
	e.roles, e.members = e.subjects.Roles(), map[string]bool{}
	for name := range e.subjects {
		e.members[name] = e.subjects.HasRole(name)
	}
	e.roles[e.defaultRole] = true
	if _, fault := yamltext.Decode(cmp.Or(data[policy.ScopesKey], "[groups]"), &e.scopes); fault != nil {
		e.scopes = nil
	}
	var dex struct {
		Connectors []struct {
			Type   string
			Config map[string]any
		}
	}
	_, fault := yamltext.Decode(r.config["dex.config"], &dex)
	e.readableIDs = fault != nil
	for _, c := range dex.Connectors {
		opaque := []string{"bitbucket-cloud", "gitea", "github", "gitlab", "microsoft", "oidc", "openshift"}
		e.readableIDs = e.readableIDs || !slices.Contains(opaque, c.Type) || c.Config["userIDKey"] != nil || c.Config["useLoginAsID"] != nil
	}
	return e
}

func (e *enforcer) checkRule(s site, rule policy.Rule) {
	problem := e.whyNobody(rule)
	switch {
	case problem != "":
	case rule.Assigns:
		problem = e.whyEmpty(rule.Role)
	case !e.regex:
		problem = cmp.Or(e.whyNeverAsked(s, rule), e.whyOverruled(rule))
	}
	if problem != "" {
		s.reportf(PolicyEffect, rule.Line, "%s", problem)
	}
}

// whyNobody says why no user can be a line's subject.
func (e *enforcer) whyNobody(rule policy.Rule) string {
	name := rule.Subject
	if _, local := e.accounts[name]; local || name == "admin" || e.roles[name] || policy.IsRole(name) {
		return ""
	}
	if id := userInDexSubject(name); id != "" && e.release.Version.Major >= 3 {
		return "since Argo CD 3.0, a user of Dex is no longer named by the encoded subject; write " + quote(id)
	}
	mayBeID := e.readableIDs || (!strings.Contains(name, "@") && strings.ContainsAny(name, "0123456789"))
	switch isMail := strings.Contains(name, "@"); {
	case strings.Contains(name, "*"):
		return "a subject is not a pattern, so " + quote(name) + " matches nobody; name each group, or use the default role"
	case mayBeID:
	case isMail && slices.Equal(e.scopes, []string{"groups"}):
		return "if " + quote(name) + " is a user's address, it never matches, because rbac.scopes lacks email; set that to [groups, email]"
	case !isMail && slices.Equal(e.scopes, []string{"email"}):
		return "if " + quote(name) + " is a group, it never matches, because rbac.scopes lacks groups; set that to [groups, email]"
	case e.config["oidc.config"]+e.config["dex.config"] != "" && !e.members[name]:
		return "Argo CD ignores the rules of a group or address that has no g line; give them to a role, and add g, " + name + ", ROLE"
	}
	return ""
}

// dexSubject is a sub claim as Dex encodes it, below its base64: the user's ID and the connector's, as protobuf.
var dexSubject = regexp.MustCompile(`(?s)^\x0a.([ -~]+)\x12.[ -~]+$`)

func userInDexSubject(subject string) string {
	raw, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(subject, "="))
	if parts := dexSubject.FindSubmatch(raw); err == nil && parts != nil {
		return string(parts[1])
	}
	return ""
}

// whyEmpty says why a role that has rules gives nothing.
func (e *enforcer) whyEmpty(role string) string {
	if e.regex && (role == "role:admin" || role == "role:readonly") {
		return "the built-in " + role + " allows nothing while the match mode is regex, as its rules are globs; define a role of your own"
	}
	return ""
}

// likeRegexp matches what a glob takes literally, and the names of projects and applications cannot have.
var likeRegexp = regexp.MustCompile(`[()|^$+]|(^|[/-])\.\*`)

// whyNeverAsked says why Argo CD never asks about a line's action or object.
func (e *enforcer) whyNeverAsked(s site, rule policy.Rule) string {
	verb, _, _ := strings.Cut(rule.Action, "/")
	const resource = "/GROUP/KIND/NAMESPACE/NAME"
	form := map[string]string{"action": "/GROUP/KIND/NAME", "update": resource, "delete": resource}[verb]
	parts := strings.Split(rule.Object, "/")
	switch inProjects := policy.InProjects(rule.Resource); {
	case rule.Action == "rollback" && e.version.Known() && !e.release.HasKey("server.rbac.rollback.enforce.enable"):
		return "Argo CD " + e.version.MinorName() + " has no action rollback; the right to sync covers that"
	case form != "" && verb != rule.Action && !policy.IsPattern(rule.Action) && strings.Count(rule.Action, "/") != strings.Count(form, "/"):
		return "the action " + quote(rule.Action) + " never matches; write " + verb + form + ", with * for any"
	case (inProjects || rule.Resource == "projects") && likeRegexp.MatchString(rule.Object):
		return "the object " + quote(rule.Object) + " never matches, because the match mode is glob; write * for any text, and {a,b} for a choice"
	case (rule.Resource == "projects" || rule.Resource == "accounts") && len(parts) > 1:
		return "the object " + quote(rule.Object) + " never matches, because the names of " + rule.Resource + " have no slash"
	case inProjects && len(parts) == 3 && parts[1] == s.object.GetNamespace():
		return "the object " + quote(rule.Object) + " never matches, because Argo CD leaves its own namespace out; write PROJECT/NAME"
	}
	return ""
}

// whyOverruled names the other rule or setting that wins over a line.
func (e *enforcer) whyOverruled(rule policy.Rule) string {
	line := rule.Permission
	if !isShort(line) {
		return ""
	}
	covers := func(p policy.Permission) bool { return p.Covers(line) }
	if line.Effect == policy.Allow {
		if e.has(rule.Subject, policy.Deny, covers) {
			return "the rule allows nothing, because a deny line of " + quote(rule.Subject) + " covers it, and a denial always wins"
		}
		return ""
	}
	whole := line
	whole.Action, _, _ = strings.Cut(line.Action, "/")
	inherited := e.config["server.rbac.disableApplicationFineGrainedRBACInheritance"] == "false" &&
		whole.Action != line.Action && (whole.Action == "update" || whole.Action == "delete")
	switch {
	case e.has(e.defaultRole, policy.Allow, line.Overlaps) && !e.has(e.defaultRole, policy.Deny, line.Overlaps):
		return "the denial does not limit the default role " + e.defaultRole + ", which Argo CD asks first; " +
			"leave rbac.defaultPolicy empty, and assign that role with g lines"
	case inherited && e.has(rule.Subject, policy.Allow, whole.Overlaps) && !e.has(rule.Subject, policy.Deny, whole.Overlaps):
		return "the denial has no effect, because the right to " + whole.Action + " an application includes its resources; " +
			"set server.rbac.disableApplicationFineGrainedRBACInheritance to true"
	case rule.Subject == "role:readonly" && e.has("role:admin", policy.Allow, line.Overlaps):
		return "the denial also applies to role:admin, which includes role:readonly; define a role of your own"
	}
	return ""
}

// has reports whether a subject has a permission with some effect that passes a test. In too large a policy, it says no.
func (e *enforcer) has(subject, effect string, test func(policy.Permission) bool) bool {
	const mostSteps = 50_000
	all, known := e.permissions[subject]
	if !known && e.steps < mostSteps {
		var read int
		all, read = e.subjects.Permissions(subject)
		e.permissions[subject], e.steps = all, e.steps+read
	}
	e.steps += len(all)
	passes := func(p policy.Permission) bool { return p.Effect == effect && isShort(p) && test(p) }
	return e.steps < mostSteps && slices.ContainsFunc(all, passes)
}

// isShort bounds a comparison of two patterns, which takes up to the product of their lengths.
func isShort(p policy.Permission) bool { return len(p.Resource)+len(p.Action)+len(p.Object) <= 160 }
