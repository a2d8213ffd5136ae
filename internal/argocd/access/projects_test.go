package access

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func TestProjectsAreComparedByWhatTheyAllow(t *testing.T) {
	const (
		apps   = "applications of the project shop can "
		reader = "name: dev, policies: ['p, proj:shop:dev, applications, get, shop/*, allow']"
	)
	for _, c := range []struct{ before, after, want string }{
		{"description: a", "description: b", ""},
		{"destinations: [{server: a, namespace: x}, {name: b, namespace: z}]",
			"destinations: [{name: b, namespace: z}, {server: a, namespace: x}]", ""},
		{"destinations: [{server: a, namespace: x}]", "destinations: [{server: '*', namespace: '*'}]",
			apps + "now deploy to every namespace on every cluster"},
		{"destinations: [{server: a, namespace: '*'}]", "destinations: [{server: a, namespace: x}]",
			apps + "no longer deploy to every namespace on the cluster a"},
		{"destinations: [{server: a, namespace: '*'}, {server: a, namespace: '!kube-system'}]", "destinations: [{server: a, namespace: '*'}]",
			apps + "now deploy to the namespace kube-system on the cluster a where a rule allows it (an exclusion differs)"},
		{"sourceRepos: [a]", "sourceRepos: ['!b']", apps + "now deploy from the repository other than b\n" +
			apps + "no longer deploy from the repository b where a rule allows it (an exclusion differs)"},
		{"sourceIntegrity: {git: {policies: [a]}}", "", apps + "now deploy unsigned commits"},
		{"", "clusterResourceWhitelist: [{group: '', kind: Namespace}]",
			apps + "now manage cluster-scoped resources of the kind Namespace in the API group core"},
		{"", "namespaceResourceWhitelist: [{group: apps, kind: '*'}]",
			apps + "no longer manage namespaced resources of every kind in every API group"},
		{"sourceRepos: [a]", "sourceRepos: [a, b]", apps + "now deploy from the repository b"},
		{"roles: [{" + reader + "}]", "roles: [{groups: [ops], " + reader + "}]",
			"group ops can now get applications in the project shop; can now get projects named shop"},
		{"roles: [{" + reader + "}]", "roles: [{name: dev}]", "holders of proj:shop:dev can no longer get applications in the project shop"},
		{"roles: [{name: dev}]", "roles: [{name: dev, jwtTokens: [{id: ci, iat: 1}]}]", "the token ci can now act as proj:shop:dev"},
		{"", "roles: [{name: " + strings.Repeat("x", 254) + "}]", "some users can now do other things, in a policy that is too large to compare"},
		{"roles: 7", "roles: [7]", "holders of proj:shop: can now get projects named shop"},
	} {
		manifest := func(spec string) []byte {
			document, err := yaml.YAMLToJSON([]byte("spec: {" + spec + "}"))
			if err != nil {
				t.Fatal(err)
			}
			return document
		}
		var got []string
		for _, change := range CompareProjects("shop", manifest(c.before), manifest(c.after)) {
			got = append(got, change.Subject+" "+strings.Join(change.Clauses, "; "))
		}
		if strings.Join(got, "\n") != c.want {
			t.Errorf("from {%s} to {%s}: %q", c.before, c.after, got)
		}
	}
}
