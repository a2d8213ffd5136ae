package rights

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

const policyLine = "p, proj:big:dev, applications, get, big/%d, allow"

func numbered(n int, format string) (words []string) {
	for i := range n {
		words = append(words, fmt.Sprintf(format, i))
	}
	return words
}

func change(t *testing.T, l *Ledger, kind string, manifest any) []Right {
	t.Helper()
	document, err := json.Marshal(manifest)
	if err != nil {
		t.Fatal(err)
	}
	return l.Change(record.Ref{Kind: kind, Namespace: "cd", Name: "big"}, record.NewBody(document))
}

func TestARoleThatIsTooLargeToListIsNamed(t *testing.T) {
	l := NewLedger()
	binding := rbacv1.RoleBinding{RoleRef: rbacv1.RoleRef{Kind: kinds.Role, Name: "big"}}
	for _, name := range numbered(1000, "user-%d") {
		binding.Subjects = append(binding.Subjects, rbacv1.Subject{Kind: rbacv1.UserKind, Name: name})
	}
	change(t, l, kinds.RoleBinding, binding)
	words := numbered(1000, "w%d")
	for _, verbs := range [][]string{words, append(words, "one-more")} {
		role := rbacv1.Role{Rules: []rbacv1.PolicyRule{{Verbs: verbs, APIGroups: words, Resources: words, ResourceNames: words}}}
		got := change(t, l, kinds.Role, role)
		if len(got) < 1000 || !got[0].Granted || !strings.HasPrefix(got[0].Rules[0], "the rules of Role big, which are too many to list") {
			t.Fatalf("%d changes, starting with %.200v", len(got), got[:min(len(got), 1)])
		}
	}
}

func TestOneMoreLineInALargeProjectIsSpeltOut(t *testing.T) {
	l := NewLedger()
	var got []Right
	for _, lines := range []int{160, 161} {
		role := map[string]any{"name": "dev", "groups": numbered(200, "g%d"), "policies": numbered(lines, policyLine)}
		got = change(t, l, kinds.AppProject, map[string]any{"spec": map[string]any{"roles": []any{role}}})
	}
	if len(got) != 201 || fmt.Sprint(got[0].Rules) != "[can now get applications named big/160]" {
		t.Errorf("%d changes: %.300v", len(got), got)
	}
}

func TestAProjectThatIsTooLargeToCompareCountsAsAGain(t *testing.T) {
	type fields = map[string]any
	role := fields{"name": "dev", "groups": numbered(30_000, "g%d"), "policies": numbered(10_000, policyLine)}
	got := change(t, NewLedger(), kinds.AppProject, fields{"spec": fields{"roles": []fields{role}}})
	if text := fmt.Sprint(got); !strings.Contains(text, "{true some users cd true [can now do other things, in a policy that is too large") {
		t.Errorf("%.500s", text)
	}
}

func TestWhatAWildcardImpliesIsLeftOut(t *testing.T) {
	rule := func(verb, resource string, names ...string) rbacv1.PolicyRule {
		return rbacv1.PolicyRule{Verbs: []string{verb}, APIGroups: []string{""}, Resources: []string{resource}, ResourceNames: names}
	}
	got := Describe([]rbacv1.PolicyRule{
		rule("*", "secrets"), rule("get", "secrets", "a"), rule("list", "*"), rule("list", "pods"), rule("get", "pods"), rule("get", "events"),
	})
	if want := "* on secrets; list on *; get on events, pods"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
