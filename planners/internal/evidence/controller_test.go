package evidence

import (
	"fmt"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/application"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

var workload = record.Ref{Kind: kinds.StatefulSet, Namespace: "cd", Name: "controller"}

// world is the namespace cd, with an instance.
type world struct {
	t     *testing.T
	state *state.State
}

func newWorld(t *testing.T, metadata string) world {
	w := world{t, state.New()}
	w.put(kinds.ArgoCD, "argocd", "metadata: {"+metadata+"}", nil)
	return w
}

func (w world) fold(event record.Event) { w.state.Fold(record.Entry{Time: now, Event: &event}) }

func (w world) view() *state.View { return state.NewView(w.state, record.Unit{Namespace: "cd"}) }

func (w world) judge(apps []state.Application, output components.Output) Report {
	return Of(w.view(), apps, output)
}

// put gives the object its name as its UID.
func (w world) put(kind, name, manifest string, status any) {
	body, err := yaml.YAMLToJSON([]byte("{" + manifest + "}"))
	if err != nil {
		w.t.Fatal(err)
	}
	w.fold(record.Event{Type: record.Observed, Ref: record.Ref{Kind: kind, Namespace: "cd", Name: name},
		Object: &record.Object{UID: name, Body: record.NewBody(body), Status: quickjson.Marshal(status)}})
}

func (w world) pod(name string, of record.Ref, created time.Time) {
	w.put(kinds.Pod, name, "", record.Pod{Workload: of, Created: created})
}

func (w world) secret(secretType, name, server, shard string, skipped bool) {
	data := quickjson.Marshal(map[string][]byte{"name": []byte(name), "server": []byte(server), "shard": []byte(shard)})
	w.put(kinds.Secret, name, fmt.Sprintf("metadata: {labels: {%s: %s}, annotations: {%s: '%v'}}, data: %s",
		kinds.SecretTypeLabel, secretType, application.SkipAnnotation, skipped, data), nil)
}

func controllerWith(replicas int32, flags ...string) components.Output {
	set := &appsv1.StatefulSet{Spec: appsv1.StatefulSetSpec{Replicas: &replicas}}
	set.Spec.Template.Spec.Containers = []corev1.Container{{Name: argocd.Controller, Command: []string{argocd.Controller}, Args: flags}}
	return components.Output{Components: []components.Component{
		{Name: components.Controller, Workload: workload, Objects: []components.Object{{Kind: kinds.StatefulSet, Manifest: set}}}}}
}

func TestPatienceIsThreeRoundsAndAMinute(t *testing.T) {
	for name, c := range map[string]struct {
		metadata string
		output   components.Output
		minutes  float64
	}{
		"the usual round":            {"", controllerWith(1), 10},
		"a round in seconds":         {"", controllerWith(1, "--app-resync=600", "--app-resync-jitter=0"), 31},
		"a round with a unit":        {"", controllerWith(1, "--app-resync=1h"), 184},
		"no rounds":                  {"", controllerWith(1, "--app-resync=0"), 0},
		"no controller":              {"", components.Output{}, 10},
		"a controller without pods":  {"", controllerWith(0, "--app-resync=0"), 10},
		"a copy, which is to be off": {"annotations: {" + kinds.CopyAnnotation + ": prod}", controllerWith(0), 0},
	} {
		t.Run(name, func(t *testing.T) {
			report := newWorld(t, c.metadata).judge(some(1, overdue(ago(600))), c.output)
			if report.Patience.Minutes() != c.minutes || (report.Working.Reason == "Stopped") != (c.minutes > 0) {
				t.Errorf("the patience is %v and the condition %+v", report.Patience, report.Working)
			}
		})
	}
}

func TestAClusterHasTheShardThatArgoCDGivesIt(t *testing.T) {
	// Of three shards, the FNV-1a hash of the UID "a" picks 1.
	for name, c := range map[string]struct {
		algorithm, uid, stated string
		shard                  int
		known                  bool
	}{
		"by its UID":                  {"", "a", "", 1, true},
		"the one that it states":      {"consistent-hashing", "a", "2", 2, true},
		"not one that does not exist": {"", "a", "3", 1, true},
		"by its position":             {"round-robin", "a", "", 2, true},
		"by load, which is not known": {"consistent-hashing", "a", "", 0, false},
		"the first, without a Secret": {"", "", "", 0, true},
	} {
		secret := &corev1.Secret{Data: map[string][]byte{"shard": []byte(c.stated)}}
		secret.UID = types.UID(c.uid)
		if shard, known := (controller{shards: 3, algorithm: c.algorithm}).shardOf(secret, 5); shard != c.shard || known != c.known {
			t.Errorf("%s: the shard is %d, and known is %v", name, shard, known)
		}
	}
}

func TestTheLocalClusterTakesOneTurnWithOrWithoutASecret(t *testing.T) {
	w := newWorld(t, "")
	want := func(cluster, shard string) {
		t.Helper()
		if got := clustersOf(w.view(), controller{shards: 3, algorithm: "round-robin"})[cluster].shard; got != shard {
			t.Errorf("%s has %q, want %q", cluster, got, shard)
		}
	}
	w.secret("cluster", "prod", "https://prod.example", "", false)
	w.secret("repository", "git", "", "", false)
	want(localName, "shard 0")
	want("prod", "shard 1")
	w.secret("cluster", "local", localAddress, "", false)
	want(localAddress, "shard 0")
	want("prod", "shard 1")
}

func TestOnlyWhatTheControllerWasComparingCounts(t *testing.T) {
	w := newWorld(t, "")
	w.secret("cluster", "prod", "https://prod.example", "", false)
	w.secret("cluster", "edge", "https://edge.example", "", true)
	for name, c := range map[string]struct {
		app      edit
		replicas int32
		counts   bool
	}{
		"an ordinary one":                   {on("prod"), 1, true},
		"one that has become overdue since": {overdue(ago(14)), 1, true},
		"not one that was overdue before":   {overdue(ago(16)), 1, false},
		"not a skipped cluster's":           {on("edge"), 1, false},
		"nor by its address":                {on("https://edge.example"), 1, false},
		"none without a controller":         {on("prod"), 0, false},
	} {
		got := Try(w.view(), controllerWith(c.replicas), some(1, c.app), upgrade, Verify)
		if (len(got.Refresh) == 1) != c.counts || (got.Waiting != "") != c.counts {
			t.Errorf("%s: got %+v", name, got)
		}
	}
	if Try(w.view(), controllerWith(0), some(1, refreshed, broken), upgrade, Verify).Failure == "" {
		t.Error("turning the controller off undoes a failure")
	}
}
