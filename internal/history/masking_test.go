package history_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/store/record"
)

type questions map[string]func(*history.Log) any

// wantMasked checks that each answer has the word CANARY if, and only if, the log is read unmasked.
func wantMasked(s *scene, all questions) {
	s.Helper()
	for name, question := range all {
		for _, unmasked := range []bool{false, true} {
			l := s.open()
			l.Unmasked = unmasked
			var out bytes.Buffer
			must(0, show.JSON(&out, question(l)))
			if strings.Contains(out.String(), "CANARY") != unmasked {
				s.Errorf("%s with unmasked=%v gives %.2000s", name, unmasked, &out)
			}
		}
	}
}

func askWhy(l *history.Log) any     { return must(l.Why(server, 5)) }
func askHistory(l *history.Log) any { return must(l.History("", "", 5)) }
func askStatus(l *history.Log) any  { return must(l.Status("", "", history.Point{}, false)) }
func askReplay(l *history.Log) any  { return must(l.Replay(history.Point{}, "", true)) }
func askVerify(l *history.Log) any  { return must(l.Verify("v1")) }

func askLog(l *history.Log) any {
	return listed(l, history.Listing{Diffs: true, Bodies: true, Snapshots: true})
}

func askExport(l *history.Log) any {
	l, _ = exported(l, "")
	l.Unmasked = true
	return askLog(l)
}

func TestNoAnswerShowsAnInlineSecretUnlessAsked(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	s.apply("cd", inlineSecrets+`, oidcConfig: "clientSecret: CANARY"`)
	s.apply("cd", strings.ReplaceAll(inlineSecrets, "CANARY", "CANARY2"), "annotations: {argolog/paused: 'true'}")
	wantMasked(s, questions{
		"why": askWhy, "history": askHistory, "log": askLog, "replay": askReplay, "verify": askVerify, "export": askExport,
		"timeline": func(l *history.Log) any { return l.Timeline(history.Filter{}, 1000) },
	})
}

func TestSecretsInErrorsAreMasked(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	s.Put(kinds.Get(kinds.ArgoCD), s.argoCD("cd", "server: {replicas: 2}"))
	plan := s.Plan(record.Unit{Namespace: "cd"})
	s.flush()
	at := s.seq() + 1
	outcome := plan.Outcome(at, []record.Result{{Ref: server, Effect: record.Failed, Error: "password=CANARY"}})
	must(0, s.log.Append([]record.Entry{
		{Seq: at, Time: s.State().Now(), Plan: &plan},
		{Seq: at + 1, Time: s.State().Now(), Event: &record.Event{Type: record.Acted, Outcome: outcome}},
	}))
	wantMasked(s, questions{"why": askWhy, "history": askHistory, "log": askLog, "export": askExport})
}

func TestSecretsInProblemsAreMasked(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", `server: {host: "password=CANARY", ingress: {enabled: true}}, controller: {appSync: "password=CANARY"}`)
	wantMasked(s, questions{"history": askHistory, "status": askStatus, "replay": askReplay})
}

func TestSecretsInAnEvictionMessageAreMasked(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	s.kubelet("", "")
	s.kubelet("", `reason: Evicted, message: "password=CANARY"`)
	wantMasked(s, questions{"why": askWhy, "log": askLog})
}

func TestSecretsInAPlanThatDiffersAreMasked(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2, env: [{name: DB, value: plain}]}")
	s.edit(server, "me", `"replicas":2`, `"replicas":5`)
	plan := s.Plan(record.Unit{Namespace: "cd"})
	desired := plan.Actions[0].Desired
	desired.Body = record.NewBody(bytes.Replace(desired.Body.JSON(), []byte(`"plain"`), []byte(`"CANARY"`), 1))
	s.flush()
	must(0, s.log.Append([]record.Entry{{Seq: s.seq() + 1, Time: s.State().Now(), Plan: &plan}}))
	wantMasked(s, questions{"verify": askVerify})
}

// The log has only a hash of a Route's key. Compared with the key itself, it would seem to change with every update.
func TestADiffOfARouteNeverShowsItsKey(t *testing.T) {
	t.Parallel()
	const route = "server: {route: {enabled: true, tls: {termination: edge, key: CANARY}, path: %s}}"
	s := newScene(t, kinds.Route)
	s.apply("cd", fmt.Sprintf(route, "/a"))
	s.apply("cd", fmt.Sprintf(route, "/b"))
	l := s.open()
	l.Unmasked = true
	update := must(l.Why(record.Ref{Kind: kinds.Route, Namespace: "cd", Name: "argocd-server"}, 1)).Changes[0]
	if len(update.Diff) != 1 || update.Diff[0].Path != "spec.path" {
		t.Errorf("the diff is %v", update.Diff)
	}
}
