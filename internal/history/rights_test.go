package history_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/cli/draw"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/store/record"
)

var serverBinding = record.Ref{Kind: kinds.RoleBinding, Namespace: "cd", Name: "argocd-argocd-server"}

func (s *scene) putYAML(kind, manifest string) {
	s.Put(kinds.Get(kind), must(kinds.Get(kind).Decode(must(yaml.YAMLToJSON([]byte(manifest))))))
	s.converge()
}

func (s *scene) project(spec string) {
	s.putYAML(kinds.AppProject, "{metadata: {name: shop, namespace: cd}, spec: {"+spec+"}}")
}

func (s *scene) next() history.Filter { return history.Filter{Since: history.Point{Seq: s.seq() + 1}} }

func (s *scene) rights(filter history.Filter) string {
	return printed(func(p *show.Printer) { draw.Rights(p, must(s.open().Rights(filter))) })
}

func TestRightsNameWhoGainedAndLostWhat(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	wantInOrder(t, s.rights(history.Filter{}), "RoleBinding cd/argocd-argocd-server", "+ cd/argocd-argocd-server, in cd",
		"+ user admin, in Argo CD", "log in")

	since := s.next()
	s.apply("cd", "server: {replicas: 2}")
	s.apply("cd", "rbac: {policy: 'g, ops, role:admin'}", "annotations: {argolog/paused: 'true'}")
	if got := s.rights(since); got != "" {
		t.Fatalf("a change that is held, or is not about rights, is listed:\n%s", got)
	}
	s.rotate()
	s.apply("cd", "rbac: {policy: 'g, ops, role:admin'}")
	s.edit(serverBinding, "intruder", `"subjects":[`, `"subjects":[{"kind":"User","name":"eve"},`)
	s.converge()
	s.project("sourceRepos: ['https://bot:CANARY@git.example.com/shop']")
	s.apply("cd", "rbac: {policy: ''}")
	got := s.rights(since)
	wantInOrder(t, got,
		"ConfigMap cd/argocd-rbac-cm", "applied", "+ group ops, in Argo CD", "can now",
		"intruder changed subjects", "+ User eve, in cd", "so update, applied", "- User eve, in cd",
		"AppProject cd/shop", "can now deploy from the repository https://(masked:1)@git.example.com/shop",
		"- group ops, in Argo CD", "can no longer")
	if records := must(s.open().Rights(since)); len(records) != 5 || strings.Contains(got, "CANARY") {
		t.Errorf("%d records:\n%s", len(records), got)
	}
}

func TestRightsInAManagedNamespaceBelongToBoth(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	s.apply("ci", "")
	filter := s.next()
	s.putYAML(kinds.Namespace, "metadata: {name: team, labels: {argocd.argoproj.io/managed-by: cd}}")
	for namespace, want := range map[string]bool{"cd": true, "team": true, "ci": false} {
		filter.Namespaces = []string{namespace}
		if got := s.rights(filter); strings.Contains(got, "+ cd/argocd-argocd-application-controller, in team") != want {
			t.Errorf("for %s:\n%s", namespace, got)
		}
	}
}

func TestRightsThatChangeDuringAGapAreListedWithoutAnAuthor(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	s.project("roles: [{name: dev, groups: [old]}]")
	s.rotate()
	since := s.next()
	s.project("roles: [{name: dev, groups: [new]}]")
	s.Delete(record.Ref{Kind: kinds.AppProject, Namespace: "cd", Name: "shop"})
	s.project("roles: [{name: dev, groups: [newer]}]")
	s.rotate()
	must(0, os.Remove(must(filepath.Glob(filepath.Join(s.dir, "*.db")))[1]))
	l := s.open()
	records := must(l.Rights(since))
	got := printed(func(p *show.Printer) { draw.Rights(p, records) })
	wantInOrder(t, got, "AppProject cd/shop", "after a gap", "not recorded", "+ group newer", "- group old")
	if len(records) != 1 || records[0].Outcome != "unrecorded" {
		t.Errorf("%d records:\n%s", len(records), got)
	}
	must(l.Rights(history.Filter{Since: history.Point{Time: time.Now().AddDate(0, 0, -90)}}))
	wantInOrder(t, strings.Join(l.Notes(), "\n"), "gap: entries", "does not go back to")
}

func TestTheStreamAndTheLogGiveTheSameRecords(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	for i := range 100 { // enough for the auditor to clean up its manifests
		s.apply("cd", fmt.Sprintf("rbac: {policy: 'g, team%d, role:admin'}", i))
		if i%40 == 0 {
			s.rotate()
			s.edit(serverBinding, "me", `"subjects":[`, `"subjects":[{"kind":"User","name":"eve"},`)
		}
	}
	var streamed []*history.AuditRecord
	ids := map[string]bool{}
	auditor := history.NewAuditor(func(r *history.AuditRecord) {
		if ids[r.ID] || r.Outcome == "unrecorded" || r.Instance != instance {
			t.Errorf("a repeated identifier, no outcome or no instance: %+v", r)
		}
		if ids[r.ID] = true; len(r.Rights) > 0 {
			streamed = append(streamed, r)
		}
	})
	for _, entry := range s.Entries() {
		auditor.Add(entry)
	}
	auditor.Finish()
	if diff := cmp.Diff(streamed, must(s.open().Rights(history.Filter{}))); diff != "" || len(streamed) < 100 {
		t.Errorf("%d records\n%s", len(streamed), diff)
	}
}

func TestAGrantWhoseWriteHasNoOutcomeIsStillListed(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	since := s.next()
	s.apply("cd", "rbac: {policy: 'g, ops, role:admin'}")
	entries := s.Entries()[s.written:]
	crash := slices.IndexFunc(entries, func(e record.Entry) bool {
		return e.Seq >= since.Since.Seq && e.Event != nil && e.Event.Type == record.Acted
	})
	must(0, s.log.Append(entries[:crash]))
	s.written = len(s.Entries())
	wantInOrder(t, s.rights(since), "ConfigMap cd/argocd-rbac-cm", "whether that write succeeded is not recorded", "+ group ops")
}

func TestUsersTextIsNoFormulaInCSV(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	since := s.next()
	s.edit(serverBinding, "=cmd|'/c calc'!A1", `"subjects":[`,
		`"subjects":[{"kind":"ServiceAccount","namespace":" @SUM(1)","name":"a;-2\n+3,\""},`)
	var out strings.Builder
	must(0, draw.RightsCSV(&out, must(s.open().Rights(since))))
	rows := must(csv.NewReader(strings.NewReader(out.String())).ReadAll())
	want := []string{"'=cmd|'/c calc'!A1", "granted", "Kubernetes", "cd", `' @SUM(1)/a;'-2\n+3,"`}
	if got := slices.Concat(rows[1][7:8], rows[1][9:13]); !slices.Equal(got, want) {
		t.Errorf("got %q in:\n%s", got, &out)
	}
}
