package planners_test

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

const (
	everythingOn = `{ha: {enabled: true}, notifications: {enabled: true}, imageUpdater: {enabled: true}, localUsers: [{name: ci}],
  rbac: {policy: "g, ops, role:admin"}, tls: {initialCerts: {git.example: pem}}, server: {ingress: {enabled: true}},
  sso: {provider: dex, dex: {config: "connectors: []", enableSATokenRenewal: true}},
  webhookSecrets: {github: {webhookSecretRef: {name: corp, key: tls.key}}}}`
	everythingOff = `{tls: {ca: {secretName: corp}}}`
)

// row is a line of the table in docs/configure/ownership.md that names one object.
type row struct {
	at record.Ref
	// keys is empty for "all" and "others".
	keys                       []string
	verb, whenOff, whenDeleted string
}

func ownershipTable(t *testing.T) (rows []row) {
	text, err := os.ReadFile("../docs/configure/ownership.md")
	if err != nil {
		t.Fatal(err)
	}
	line := regexp.MustCompile("(?m)^\\| (\\w+) `(.+?)` \\|(.*)\\| (Enforces|Seeds|Leaves) \\|(.*)\\|(.*)\\|$")
	for _, cells := range line.FindAllStringSubmatch(strings.NewReplacer("NAME", "argocd", "USER", "ci").Replace(string(text)), -1) {
		r := row{at: ref(cells[1], cells[2]), verb: cells[4], whenOff: strings.TrimSpace(cells[5]), whenDeleted: strings.TrimSpace(cells[6])}
		for _, key := range regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(cells[3], -1) {
			if !strings.HasPrefix(key[1], "spec.") {
				r.keys = append(r.keys, key[1])
			}
		}
		rows = append(rows, r)
	}
	return rows
}

func TestTheOwnershipTableIsTrue(t *testing.T) {
	rows, base := ownershipTable(t), realWorld(t)
	base.set(secret("corp"), base.ownAuthority())
	base.apply(everythingOn)

	t.Run("it has every object and key", func(t *testing.T) {
		for _, wanted := range base.State().Desired(record.Unit{Namespace: home}) {
			if !holdsData(wanted.Ref) {
				if wanted.Desired.Mode != record.Own && !wanted.Desired.Existing {
					t.Errorf("%s is not enforced", wanted.Ref)
				}
				continue
			}
			own := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.at != wanted.Ref })
			if len(own) == 0 {
				t.Errorf("%s has no row", wanted.Ref)
			}
			for key := range base.values(wanted.Ref) {
				covers := func(r row) bool { return r.verb != "Leaves" && (r.keys == nil || slices.Contains(r.keys, key)) }
				if !slices.ContainsFunc(own, covers) {
					t.Errorf("no row says that argolog writes %s in %s", key, wanted.Ref)
				}
			}
		}
	})
	for _, r := range rows {
		t.Run(r.at.Name+" "+r.verb, func(t *testing.T) {
			w := base.rebooted()
			w.t = t
			keys := r.keys
			switch {
			case keys == nil && r.verb == "Leaves":
				keys = []string{"mine"}
			case keys == nil:
				keys = append(slices.Sorted(maps.Keys(w.values(r.at))), "mine")
			}
			edit := values{}
			for _, key := range keys {
				if _, exists := w.values(r.at)[key]; !exists && key != "mine" {
					t.Fatalf("argolog does not write %s", key)
				}
				edit[key] = "mine"
			}
			w.fill(r.at, edit)
			w.converge()
			for _, key := range keys {
				if undone := w.filledWith(r.at, key) != "mine"; undone != (r.verb == "Enforces") {
					t.Errorf("after an edit, %s is %q", key, w.filledWith(r.at, key))
				}
			}
			w.apply(everythingOff)
			if gone := w.Get(r.at) == nil; gone != (r.whenOff == "Deleted") {
				t.Errorf("with its component off, gone is %t", gone)
			}
			if strings.HasPrefix(r.whenOff, "Stays") {
				w.expectText(w.condition("Warnings"), r.at.Name+`" is no longer needed, but stays`)
			}
			w.Delete(ref(kinds.ArgoCD, "argocd"))
			w.converge()
			if gone := w.Get(r.at) == nil; gone != (r.whenDeleted == "Deleted") {
				t.Errorf("without the instance, gone is %t", gone)
			}
		})
	}
	t.Run("what holds nothing of the user's goes with its component", func(t *testing.T) {
		base.apply(everythingOff)
		for _, r := range rows {
			if r.whenOff != "" && base.Get(r.at) != nil {
				t.Errorf("%s stays", r.at)
			}
		}
	})
	t.Run("and with the instance", func(t *testing.T) {
		base.apply(everythingOn)
		base.Delete(ref(kinds.ArgoCD, "argocd"))
		base.converge()
		for _, r := range rows {
			if base.Get(r.at) != nil {
				t.Errorf("%s stays", r.at)
			}
		}
	})
}
