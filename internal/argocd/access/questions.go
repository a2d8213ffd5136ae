package access

import (
	"maps"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/policy"
	"github.com/argolog/argolog/internal/text/words"
)

// Evaluator answers questions about one state of an Argo CD.
type Evaluator struct {
	State
	// Namespace is Argo CD's own. Projects holds the manifests of its AppProjects, by name.
	Namespace string
	Projects  map[string][]byte
}

// Holding is what one subject has from one source.
type Holding struct {
	Subject string `json:"subject"`
	// Through is like "the policy", "the default role role:readonly" or "the AppProject shop".
	Through string `json:"through"`
	// Can and Except are clauses such as "delete applications in every project". Those in Except limit those in Can.
	Can    []string `json:"can,omitempty"`
	Except []string `json:"except,omitempty"`
	// Note says why it may not hold.
	Note string `json:"note,omitempty"`
}

const dormant = "only as a user's ID: Argo CD ignores a group or an address that has no g line"

// withProject gives the rules that Argo CD goes by for a project's objects.
func (e Evaluator) withProject(name string) rules {
	_, release := e.Release()
	r := e.rules(release.Policy)
	for _, more := range readProject(name, e.Projects[name]).rules().subjects {
		r.subjects.Add(more)
	}
	return r
}

// common gives who has the default role, and the holding of all if authentication is off.
func (e Evaluator) common() (byDefault Holding, open []Holding) {
	byDefault = Holding{Subject: everyone, Through: "the default role " + e.ConfigMaps[argocd.RBACConfigMap][policy.DefaultKey]}
	if e.Switch("users.anonymous.enabled", false) {
		byDefault.Subject = anyone
	}
	if server := e.Running(argocd.Server); server != nil && server.Process.Enabled("--disable-auth") {
		open = []Holding{{Subject: anyone, Through: "the server's --disable-auth", Can: []string{"do everything"}}}
	}
	return byDefault, open
}

// holding names a subject, and reports whether anyone can be that.
func (e Evaluator) holding(r rules, name, through string, accounts map[string]string) (h Holding, enabled bool) {
	h = Holding{Subject: describeSubject(name, accounts), Through: through}
	_, enabled = accounts[name]
	if local := name == "admin" || e.setting("accounts."+name) != ""; local && !enabled {
		h.Note = "the local account is disabled"
		return h, false
	} else if !local && !policy.IsRole(name) && !r.subjects.HasRole(name) {
		h.Note = dormant
	}
	return h, true
}

// WhatCan gives all that a user, group or role can do.
func (e Evaluator) WhatCan(name string) []Holding {
	global, accounts := e.withProject(""), e.Accounts()
	byDefault, all := e.common()
	add := func(h Holding, p permissions) {
		c := &comparison{less: global, more: global}
		isDenied := c.coverage(p.denied)
		allowed := slices.DeleteFunc(slices.Clone(p.allowed), func(p policy.Permission) bool { return isDenied(p) || !p.Readable(global.regex) })
		limitsNothing := func(p policy.Permission) bool { return !global.regex && !c.anyOf(allowed, p.Overlaps) }
		denied := slices.DeleteFunc(slices.Clone(p.denied), limitsNothing)
		if h.Can, h.Except = describePermissions(allowed), describePermissions(denied); len(h.Can) > 0 {
			all = append(all, h)
		}
	}
	h, _ := e.holding(global, name, "the policy", accounts)
	own := global.of(name)
	add(h, own)
	for _, project := range slices.Sorted(maps.Keys(e.Projects)) {
		if p := readProject(project, e.Projects[project]).rules().of(name); len(p.allowed) > 0 {
			h, _ = e.holding(e.withProject(project), name, "the AppProject "+project, accounts)
			add(h, permissions{allowed: p.allowed, denied: slices.Concat(p.denied, own.denied)})
		} else if i := slices.IndexFunc(all, func(h Holding) bool { return h.Through == "the policy" }); i >= 0 {
			all[i].Except = append(all[i].Except, describePermissions(p.denied)...)
		}
	}
	add(byDefault, global.byDefault)
	return all
}

// WhoCan gives all who may do one thing. The request has no patterns.
func (e Evaluator) WhoCan(request policy.Permission) []Holding {
	project, rest, _ := strings.Cut(request.Object, "/")
	if name, own := strings.CutPrefix(rest, e.Namespace+"/"); own && policy.InProjects(request.Resource) {
		request.Object = project + "/" + name
	}
	requests := []policy.Permission{request}
	verb, _, fineGrained := strings.Cut(request.Action, "/")
	if fineGrained && verb != "action" && !e.Switch("server.rbac.disableApplicationFineGrainedRBACInheritance", true) {
		requests = append(requests, policy.Permission{Resource: request.Resource, Action: verb, Object: request.Object})
	}
	global, r, accounts := e.withProject(""), e.withProject(project), e.Accounts()
	may := func(p permissions) bool {
		return slices.ContainsFunc(requests, func(request policy.Permission) bool {
			return policy.Allows(slices.Concat(p.allowed, p.denied), request, r.regex)
		})
	}
	byDefault, all := e.common()
	if may(r.byDefault) {
		all = append(all, byDefault)
	}
	roles := r.subjects.Roles()
	for _, name := range slices.Sorted(maps.Keys(r.subjects)) {
		through := "the policy" + words.Prefixed(", with ", words.And(rolesOf(global, name)))
		if !may(global.of(name)) {
			through = "the AppProject " + project
		}
		// A role's members are listed in its place, but a project's role can have tokens too.
		isRole := (roles[name] || policy.IsRole(name)) && !strings.HasPrefix(name, "proj:")
		if h, enabled := e.holding(r, name, through, accounts); enabled && !isRole && may(r.of(name)) {
			all = append(all, h)
		}
	}
	return all
}

func rolesOf(r rules, name string) (roles []string) {
	for _, rule := range r.subjects[name] {
		if rule.Assigns && !slices.Contains(roles, rule.Role) {
			roles = append(roles, rule.Role)
		}
	}
	return roles
}
