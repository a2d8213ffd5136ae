package history_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

func (s *scene) put(kind, manifest string, args ...any) {
	s.Put(kinds.Get(kind), must(kinds.Get(kind).Decode(must(yaml.YAMLToJSON(fmt.Appendf(nil, manifest, args...))))))
}

// The namespace that is exported has a name that other tenants' objects hold for other reasons, or as a part of their own.
func TestTheExportOfANamespaceNamesNoOtherTenant(t *testing.T) {
	t.Parallel()
	for seed, ours := range []string{"argolog", "argocd", "namespace", "team"} {
		s, random := newScene(t), rand.New(rand.NewPCG(uint64(seed), 0))
		theirs := []string{ours + "-rival", "rival-" + ours, "rival"}[seed%3]
		settings := record.Settings{Build: "v1", Env: map[string]string{
			"ARGOCD_CLUSTER_CONFIG_NAMESPACES": theirs + ", " + ours, "ALLOW_NAMESPACE_MANAGEMENT_IN_NAMESPACE_SCOPED_INSTANCES": "true",
		}}
		if seed%2 == 0 {
			settings.Namespaces = []string{ours, theirs, "apps", "rival-apps", "moves"}
		}
		s.Configure(settings)
		const managed = "{metadata: {name: %s, labels: {argocd.argoproj.io/managed-by: %s}}}"
		for _, namespace := range []string{ours, theirs} {
			s.put(kinds.Namespace, "{metadata: {name: %s}}", namespace)
			s.apply(namespace, "")
		}
		steps := []func(){
			func() { s.put(kinds.Namespace, managed, "apps", ours) },
			func() { s.put(kinds.Namespace, managed, "rival-apps", theirs) },
			func() { s.put(kinds.Namespace, managed, "moves", ours) },
			func() { s.put(kinds.Namespace, managed, "moves", theirs) },
			func() { s.apply(theirs, fmt.Sprintf("sourceNamespaces: [rival-apps], banner: {content: %s/x}", ours)) },
			func() {
				s.put(kinds.NotificationsConfiguration, `{metadata: {name: rival, namespace: %s}, spec: {context: {namespace: %s, a: "%[2]s/b"}}}`,
					theirs, ours)
			},
			func() {
				s.put(kinds.ClusterRoleBinding, "{metadata: {name: rival}, subjects: [{name: a, namespace: %s}, {name: a, namespace: %s}]}", ours,
					theirs)
			},
			s.rotate,
		}
		for _, i := range random.Perm(len(steps)) {
			steps[i]()
			s.converge()
		}
		settings.ImageRegistry = "mirror.example" // its Held condition then names the instance that stopped the waves
		s.Configure(settings)
		s.converge()
		s.stall(ours, record.Ref{Kind: kinds.ArgoCD, Namespace: theirs, Name: "argocd"})
		s.rotate()

		whole := s.open()
		whole.Unmasked = true
		part, _ := exported(whole, ours)
		part.Unmasked = true
		all := listed(part, history.Listing{Snapshots: true, Bodies: true})
		for line := range strings.Lines(all) {
			if at := strings.Index(line, "rival"); at >= 0 {
				t.Fatalf("the export of %s has …%.400s", ours, line[max(at-300, 0):])
			}
		}
		wantInOrder(t, all, `{"kind":"Role","namespace":"apps"`, "waves stopped at (other)")
		if v := must(part.Verify("v1")); v.Same == 0 || v.Different+len(v.Unverifiable)+len(v.Notes) > 0 {
			t.Errorf("the export of %s: %s%v", ours, text(v), v.Notes)
		}
	}
}
