package merge

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

type step struct {
	manifest string
	rules    record.Rules
}

// outcome is a live object, or nothing, the writes that follow, and the texts that the result has and lacks.
type outcome struct {
	kind, live string
	steps      []step
	has, lacks []string
}

func TestApply(t *testing.T) {
	own, keys := record.Rules{Mode: record.Own}, record.Rules{Mode: record.Keys}
	list := func(entries ...string) record.Rules {
		return record.Rules{Mode: record.Keys, Lists: map[string][]string{"namespaces": entries}}
	}
	trigger := func(hash string) record.Rules {
		return record.Rules{Mode: record.Own, Triggers: []record.Trigger{{Name: "tls", Hash: hash}}}
	}
	check(t, map[string]outcome{
		"an own object loses foreign data and keeps foreign labels": {
			kinds.ConfigMap, `{metadata: {labels: {theirs: a}}, data: {intruder: x}}`,
			[]step{{`{metadata: {labels: {once: a}}}`, own}, {`{data: {ours: x}}`, own}},
			[]string{"theirs", "ours"}, []string{"intruder", "once"},
		},
		"only keys that argolog set are taken back, to their default": {
			kinds.ConfigMap, `{data: {theirs: x}}`,
			[]step{{`{data: {policy: admin}}`, keys}, {`{}`, record.Rules{Mode: record.Keys, Defaults: map[string]string{"policy": "none"}}}},
			[]string{"theirs", `"policy":"none"`}, []string{"admin"},
		},
		"a list keeps other people's entries": {
			kinds.ConfigMap, `{data: {namespaces: "theirs"}}`, []step{{`{}`, list("cd", "gone")}, {`{}`, list("cd")}},
			[]string{`"namespaces":"cd,theirs"`}, []string{"gone"},
		},
		"a seeded object is the user's": {
			kinds.ConfigMap, `{data: {hosts: edited}}`, []step{{`{data: {hosts: default}}`, record.Rules{Mode: record.Seed}}},
			[]string{"edited"}, []string{"default"},
		},
		"what the cluster allocated stays": {
			kinds.Service, `{spec: {type: NodePort, clusterIP: 10.0.0.1, ports: [{name: http, port: 80, nodePort: 30001}]}}`,
			[]step{{`{spec: {type: NodePort, ports: [{name: http, port: 81}]}}`, own}},
			[]string{"10.0.0.1", "30001", `"port":81`}, nil,
		},
		"an autoscaled count and a manual restart stay": {
			kinds.Deployment, `{spec: {replicas: 7, template: {metadata: {annotations: {restartedAt: now}}}}}`, []step{{`{}`, own}},
			[]string{`"replicas":7`, "restartedAt"}, nil,
		},
		"a first hash leaves the pods alone": {
			kinds.Deployment, `{}`, []step{{`{}`, trigger("a")}}, []string{kinds.InputsAnnotation}, []string{kinds.RestartAnnotation},
		},
		"a new hash stamps the template": {
			kinds.Deployment, `{}`, []step{{`{}`, trigger("")}, {`{}`, trigger("a")}}, []string{kinds.RestartAnnotation}, nil,
		},
	})
}

func check(t *testing.T, outcomes map[string]outcome) {
	for name, c := range outcomes {
		t.Run(name, func(t *testing.T) {
			k := kinds.Get(c.kind)
			got := toJSON(t, c.live)
			for _, s := range c.steps {
				got = apply(t, k, got, s)
				if again := apply(t, k, got, s); again != got {
					t.Fatalf("a second time changes\n%s\nto\n%s", got, again)
				}
			}
			for _, part := range c.has {
				if !strings.Contains(got, part) {
					t.Errorf("%s lacks %s", got, part)
				}
			}
			for _, part := range c.lacks {
				if strings.Contains(got, part) {
					t.Errorf("%s has %s", got, part)
				}
			}
		})
	}
}

func toJSON(t *testing.T, manifest string) string {
	document, err := yaml.YAMLToJSON([]byte(manifest))
	if err != nil {
		t.Fatal(err)
	}
	return string(document)
}

func apply(t *testing.T, k *kinds.Kind, live string, s step) string {
	return string(k.Encode(applied(t, k, live, s).Object))
}

func applied(t *testing.T, k *kinds.Kind, live string, s step) Result {
	obj, err := k.Decode([]byte(live))
	if err != nil {
		t.Fatal(err)
	}
	if live == "null" {
		obj = nil
	}
	result, err := Apply(k, obj, &record.Desired{Body: record.NewBody([]byte(toJSON(t, s.manifest))), Rules: s.rules})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestUnalteredAgreesWithApply(t *testing.T) {
	own := record.Rules{Mode: record.Own}
	for _, c := range []struct {
		kind, manifest string
		rules          record.Rules
		want           bool
	}{
		{kinds.Role, `{metadata: {labels: {app.kubernetes.io/name: a}}, rules: [{verbs: [get]}]}`, own, true},
		{kinds.ConfigMap, `{data: {a: b}}`, record.Rules{Mode: record.Seed}, true},
		{kinds.ConfigMap, `{metadata: {labels: {team: a}}}`, own, false},
		{kinds.ConfigMap, `{metadata: {annotations: {team: a}}}`, own, false},
		{kinds.ConfigMap, `{data: {a: b}}`, record.Rules{Mode: record.Keys}, false},
		{kinds.ConfigMap, `{}`, record.Rules{Mode: record.Own, Defaults: map[string]string{"a": "b"}}, false},
		{kinds.Deployment, `{spec: {template: {metadata: {labels: {team: a}}}}}`, own, false},
	} {
		k := kinds.Get(c.kind)
		live, err := k.Decode([]byte(toJSON(t, c.manifest)))
		if err != nil {
			t.Fatal(err)
		}
		before, unaltered := k.Encode(live), Unaltered(live, &c.rules)
		result, err := Apply(k, live, &record.Desired{Body: record.Draft(before), Rules: c.rules})
		if same := string(k.Encode(result.Object)) == string(before); err != nil || unaltered != c.want || same != c.want {
			t.Errorf("%s: Unaltered is %v, and Apply leaves it alone: %v (%v)", c.manifest, unaltered, same, err)
		}
	}
}

func TestApplyLeavesAloneWhatIsAsCreated(t *testing.T) {
	triggers := []record.Trigger{
		{Name: "a", Hash: "1"}, {Name: "once", Hash: "2", Once: true}, {Name: "unknown", Unknown: true},
		{Name: "pending", Pending: true, Sources: []record.Ref{{Name: "s"}}},
	}
	const pod = `{metadata: {labels: {team: a}}, spec: {volumes: [{name: v, secret: {secretName: s}}], containers: [{name: c, image: i}]}}`
	for _, c := range []struct {
		kind, manifest string
		rules          record.Rules
	}{
		{kinds.Deployment, `{metadata: {labels: {team: a}}, spec: {template: ` + pod + `}}`, record.Rules{Mode: record.Own, Triggers: triggers}},
		{kinds.StatefulSet, `{spec: {template: ` + pod + `}}`, record.Rules{Mode: record.Own, Notes: map[string]string{"note": "a"}}},
		{kinds.ConfigMap, `{data: {a: b}}`, record.Rules{Mode: record.Own, Keep: []string{"a"}, Defaults: map[string]string{"c": "d"}}},
		{kinds.ConfigMap, `{data: {a: b}}`, record.Rules{Mode: record.Keys, Remove: []string{"old"}, Lists: map[string][]string{"l": {"x"}}}},
		{kinds.ConfigMap, `{}`, record.Rules{Mode: record.Seed, Entries: []record.SeedEntry{{Key: "hosts", Value: "a", Line: true}}}},
	} {
		k := kinds.Get(c.kind)
		manifest, err := k.Decode([]byte(toJSON(t, c.manifest)))
		if err != nil {
			t.Fatal(err)
		}
		created := AsCreated(k, manifest, &c.rules)
		live, err := k.Decode(created)
		if err != nil {
			t.Fatal(err)
		}
		result, err := Apply(k, live, &record.Desired{Body: record.Draft(k.Encode(manifest)), Rules: c.rules})
		if err != nil || len(result.Fired) > 0 || string(k.Encode(result.Object)) != string(created) {
			t.Errorf("%s becomes %s, and fires %v: %v", created, k.Encode(result.Object), result.Fired, err)
		}
	}
}
