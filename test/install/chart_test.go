//go:build tools

package install

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

const chart = "../../deploy/chart"

func template(t *testing.T, values string) (string, error) {
	helm := exec.CommandContext(t.Context(), "helm", "template", "argolog", chart, "--namespace=ops", "--values=-")
	helm.Stdin = strings.NewReader(values)
	out, err := helm.CombinedOutput()
	return string(out), err
}

func parse(t *testing.T, manifests string, err error) []cluster.Object {
	t.Helper()
	objects, parseErr := cluster.Parse(manifests)
	if err != nil || parseErr != nil {
		t.Fatal(err, parseErr, manifests)
	}
	return objects
}

func render(t *testing.T, values string) []cluster.Object {
	t.Helper()
	manifests, err := template(t, values)
	return parse(t, manifests, err)
}

func rules(t *testing.T, values string) (all []rbacv1.PolicyRule) {
	for _, object := range render(t, values) {
		var role rbacv1.ClusterRole
		if err := object.Into(&role); err != nil {
			t.Fatal(err)
		}
		all = append(all, role.Rules...)
	}
	return all
}

func TestRulesCoverTheTableOfKinds(t *testing.T) {
	all := rules(t, "crds: {install: false}")
	for _, kind := range kinds.All() {
		granted := slices.ContainsFunc(all, func(rule rbacv1.PolicyRule) bool {
			return slices.Contains(rule.APIGroups, kind.GVK.Group) &&
				slices.Contains(rule.Resources, kind.Resource) && slices.Contains(rule.Verbs, "watch")
		})
		if want := kind.Use != kinds.Presence || kind.Name == kinds.Application; granted != want {
			t.Errorf("the right to watch %s is %v, want %v", kind.Name, granted, want)
		}
	}
}

func TestTheOperatorHasNoWildcardAndOnlyReadsCRDs(t *testing.T) {
	for _, rule := range rules(t, "crds: {install: false}") {
		if slices.Contains(slices.Concat(rule.Verbs, rule.APIGroups, rule.Resources), "*") {
			t.Errorf("a rule has a wildcard: %v", rule)
		}
		writes := slices.ContainsFunc(rule.Verbs, func(verb string) bool { return !slices.Contains([]string{"get", "list", "watch"}, verb) })
		if writes && slices.Contains(rule.Resources, "customresourcedefinitions") {
			t.Errorf("a rule writes CRDs: %v", rule)
		}
	}
}

func TestShadowModeOnlyReads(t *testing.T) {
	verbs := map[string]bool{}
	for _, rule := range rules(t, "shadow: true") {
		for _, verb := range rule.Verbs {
			verbs[verb] = true
		}
	}
	if got := fmt.Sprint(verbs); got != "map[get:true list:true watch:true]" {
		t.Errorf("the verbs are %s", got)
	}
}

func TestNamespacedChartHasNothingClusterWide(t *testing.T) {
	for _, object := range render(t, "{namespaced: true, crds: {install: false}, watchNamespaces: [a, '7']}") {
		if object.GetNamespace() == "" {
			t.Errorf("%s %s has no namespace", object.GetKind(), object.GetName())
		}
	}
}

func TestBadValuesAreNamed(t *testing.T) {
	for values, want := range map[string]string{
		"replica: 2":                                       "replica",
		"log: {storage: disk}":                             "/log/storage",
		"upgrades: {maxUpgrading: 0}":                      "/upgrades/maxUpgrading",
		"watchNamespaces: ['a,b']":                         "/watchNamespaces/0",
		"metrics: {certSecret: a, secure: false}":          "needs metrics.secure",
		"{namespaced: true, clusterConfigNamespaces: [a]}": "needs cluster-scoped rights",
	} {
		if out, err := template(t, values); err == nil || !strings.Contains(out, want) {
			t.Errorf("%s gave %v, want %q:\n%.300s", values, err, want, out)
		}
	}
}

func TestValuesStayText(t *testing.T) {
	const selector = `tier in (a, b),!x: "y" #z`
	for _, object := range render(t, "labelSelector: '"+selector+"'") {
		if object.GetKind() == "StatefulSet" {
			if err := harness.Contains(object.Field("{.spec.template.spec.containers[0].args[*]}"), "--label-selector="+selector); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestKustomizationHasNoCRD(t *testing.T) {
	built, err := exec.CommandContext(t.Context(), "kustomize", "build", "../../deploy").CombinedOutput()
	var found []string
	for _, object := range parse(t, string(built), err) {
		found = append(found, object.GetKind())
	}
	if !slices.Contains(found, "StatefulSet") || slices.Contains(found, "CustomResourceDefinition") {
		t.Errorf("the kinds are %v", found)
	}
}

func TestAuditAndRetentionReachThePod(t *testing.T) {
	for values, want := range map[string][]string{
		"{audit: {enabled: true}, log: {retention: 90d}}": {"--audit-log=-", "--log-retention=90d"},
		"audit: {enabled: true, claimName: trail}": {"--audit-log=/var/log/argolog/$(POD_NAME).jsonl",
			"name: POD_NAME", `claimName: "trail"`},
	} {
		manifests, err := template(t, values)
		parse(t, manifests, err)
		for _, part := range want {
			if !strings.Contains(manifests, part) {
				t.Errorf("with %s the chart lacks %s", values, part)
			}
		}
	}
}

func TestANewCatalogueRestartsTheOperatorWithIt(t *testing.T) {
	pod := func(values string) string {
		objects := render(t, values)
		i := slices.IndexFunc(objects, func(o cluster.Object) bool { return o.GetKind() == kinds.StatefulSet })
		return objects[i].Field("{.spec.template}")
	}
	first := pod(`catalogue: "date: 2027-01-01"`)
	for _, want := range []string{"--catalogue=/etc/argolog/catalogue/catalogue.yaml", `"/etc/argolog/catalogue"`, `"argolog-catalogue"`} {
		if !strings.Contains(first, want) {
			t.Errorf("the pod lacks %s: %s", want, first)
		}
	}
	if first == pod(`catalogue: "date: 2027-01-02"`) {
		t.Error("another catalogue gives the same pod")
	}
}
