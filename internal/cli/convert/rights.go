package convert

import (
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/component-helpers/auth/rbac/validation"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/history/rights"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// grant is a binding of an account, with its role. The role is nil if the objects do not hold it.
type grant struct{ binding, role *object }

// grantsTo finds the bindings of one kind that name an account.
func (c *converter) grantsTo(all objects, kind, account string) (grants []grant) {
	for _, o := range all.ofKind(kind) {
		binding := quickjson.As[rbacv1.RoleBinding](o.Object)
		names := slices.ContainsFunc(binding.Subjects, func(s rbacv1.Subject) bool {
			// Argo CD's manifests name the namespace argocd, wherever they are applied.
			here := s.Namespace == c.namespace || s.Namespace == "" || (s.Namespace == defaultNamespace && !o.live())
			return s.Kind == rbacv1.ServiceAccountKind && s.Name == account && here
		})
		if names && kinds.Get(binding.RoleRef.Kind) != nil {
			grants = append(grants, grant{o, all.get(binding.RoleRef.Kind, binding.RoleRef.Name)})
		}
	}
	return grants
}

func rulesOf(grants []grant) (rules []rbacv1.PolicyRule) {
	for _, g := range grants {
		if g.role != nil {
			rules = append(rules, quickjson.As[[]rbacv1.PolicyRule](g.role.Object["rules"])...)
		}
	}
	return rules
}

// scope works out whether the install has rights in the whole cluster, and keeps them if they are narrower than argolog's.
func (c *converter) scope() {
	controller := c.part(argocd.Controller)
	if controller == nil {
		return
	}
	account := controller.pod.Spec.ServiceAccountName
	grants := c.grantsTo(c.input, kinds.ClusterRoleBinding, account)
	if len(grants)+len(c.grantsTo(c.input, kinds.RoleBinding, account)) == 0 {
		c.needs("The input has no roles or bindings. The install is taken to have rights in the whole cluster.")
	} else if len(grants) == 0 {
		c.differs("The install has no rights in the whole cluster. "+
			"argolog's gets all rights in namespace %s, and registers the cluster for that namespace.", c.namespace)
		return
	}
	c.clusterWide = true
	c.needs("The install has rights in the whole cluster. "+
		"Add %s to the operator's ARGOCD_CLUSTER_CONFIG_NAMESPACES, which is clusterConfigNamespaces in its chart.", c.namespace)
	everything := []rbacv1.PolicyRule{{APIGroups: []string{"*"}, Resources: []string{"*"}, Verbs: []string{"*"}}}
	unlimited, _ := validation.Covers(rulesOf(grants), everything)
	if unlimited || len(grants) == 0 || slices.ContainsFunc(grants, func(g grant) bool { return g.role == nil }) {
		return
	}
	c.spec.DefaultClusterScopedRoleDisabled = true
	c.differs("The controller has fewer rights than argolog would give it, so its ClusterRole and the server's are printed under new names.")
	for _, p := range []*part{controller, c.part(argocd.Server)} {
		if p != nil {
			c.keepClusterRights(p)
		}
	}
}

func (c *converter) keepClusterRights(p *part) {
	account := p.pod.Spec.ServiceAccountName
	rules := rulesOf(c.grantsTo(c.input, kinds.ClusterRoleBinding, account))
	if len(rules) == 0 {
		return
	}
	role := rbacv1.ClusterRole{Rules: rules}
	role.SetGroupVersionKind(kinds.Get(kinds.ClusterRole).GVK)
	role.Name = fmt.Sprintf("%s-%s-custom-%s", c.resource.Name, c.namespace, p.suffix())
	binding := rbacv1.ClusterRoleBinding{
		ObjectMeta: role.ObjectMeta,
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kinds.ClusterRole, Name: role.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: account, Namespace: c.namespace}},
	}
	binding.SetGroupVersionKind(kinds.Get(kinds.ClusterRoleBinding).GVK)
	c.companions = append(c.companions, untyped(role), untyped(binding))
}

// compareRights says which rights each process loses and gains. Bindings that people made beside the install stay, and so do not count.
func (c *converter) compareRights(result *rendering) {
	future := slices.Clone(result.objects)
	for _, companion := range c.companions {
		future = append(future, newObject(companion))
	}
	for _, p := range c.processes() {
		var before, after []rbacv1.PolicyRule
		var news []string
		for _, kind := range []string{kinds.ClusterRoleBinding, kinds.RoleBinding} {
			where := map[string]string{kinds.ClusterRoleBinding: "in the whole cluster", kinds.RoleBinding: "in its namespace"}[kind]
			grants := slices.DeleteFunc(c.grantsTo(c.input, kind, p.account), func(g grant) bool { return !g.binding.ofInstall() })
			for _, g := range grants {
				if g.role == nil {
					c.lost("%s gives a role that is not in the input.", g.binding)
				}
			}
			old, own := rulesOf(grants), rulesOf(c.grantsTo(future, kind, p.account))
			before, after = append(before, old...), append(after, own...)
			if gone, lost := LostRights(p.suffix(), old, after); len(lost) > 0 {
				c.lost("Rights of %s %s: %s.", p.suffix(), where, rights.Describe(lost))
			} else if len(gone) > 0 {
				c.differs("A few rights that the installer gives by default go. The adoption's plan lists them.")
			}
			if _, gained := validation.Covers(before, own); len(gained) > 0 && len(c.input.ofKind(kinds.RoleBinding)) > 0 {
				news = append(news, where+": "+rights.Describe(gained))
			}
		}
		if len(news) > 0 {
			c.differs("New rights of %s %s.", p.suffix(), strings.Join(news, ". And "))
		}
	}
}

// LostRights gives the rights that a part had and no longer has, and those of them that were no installer's default.
func LostRights(part string, had, has []rbacv1.PolicyRule) (gone, lost []rbacv1.PolicyRule) {
	_, gone = validation.Covers(has, had)
	_, lost = validation.Covers(installersExtras(part), gone)
	return gone, lost
}

// installersExtras are the rights that Argo CD's chart or manifests give by default, and that no ArgoCD resource does.
func installersExtras(part string) []rbacv1.PolicyRule {
	rule := func(group, resources, verbs string) rbacv1.PolicyRule {
		return rbacv1.PolicyRule{APIGroups: []string{group}, Resources: strings.Fields(resources), Verbs: strings.Fields(verbs)}
	}
	return map[string][]rbacv1.PolicyRule{
		kinds.ControllerPart: {{NonResourceURLs: []string{"*"}, Verbs: []string{"*"}}},
		kinds.ServerPart: {
			rule("", "events", "create"), rule("argoproj.io", "workflows", "create"), rule("argoproj.io", "applications applicationsets", "update"),
		},
		kinds.NotificationsPart: {
			rule("", "configmaps secrets", "get list watch"),
			rule("argoproj.io", "applications appprojects", "get list patch update watch"),
		},
	}[part]
}
