package merge

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

func owned(manifest string) []step { return []step{{manifest, record.Rules{Mode: record.Own}}} }

func controlledBy(apiVersion, kind, uid string) string {
	return fmt.Sprintf("ownerReferences: [{apiVersion: %s, kind: %s, name: o, uid: %s, controller: true}]", apiVersion, kind, uid)
}

func TestOwnersAndMetadata(t *testing.T) {
	ours, earlier := controlledBy("argoproj.io/v1beta1", "ArgoCD", "ours"), controlledBy("argoproj.io/v1beta1", "ArgoCD", "earlier")
	foreign := controlledBy("other/v1", "SealedSecret", "foreign")
	labelled := func(rules record.Rules) []step {
		return []step{{"{metadata: {labels: {label: a}, " + ours + "}}", rules}}
	}
	adopt, keys := record.Rules{Mode: record.Keys, Adopt: true}, record.Rules{Mode: record.Keys}
	check(t, map[string]outcome{
		"a user's object is not adopted unasked": {kinds.Secret, `{}`, labelled(keys), nil, []string{"ours", "label"}},
		"it is when asked":                       {kinds.Secret, `{}`, labelled(adopt), []string{"ours", "label"}, nil},
		"one that the instance controls gets its labels": {
			kinds.Secret, "{metadata: {" + ours + "}}", labelled(keys), []string{"label"}, nil,
		},
		"another controller's is never adopted": {
			kinds.Secret, "{metadata: {" + foreign + "}}", labelled(adopt), []string{"foreign"}, []string{"ours", "label"},
		},
		"an earlier instance's changes hands": {
			kinds.Secret, "{metadata: {annotations: {argolog/instance: cd/a}, " + earlier + "}}", labelled(adopt),
			[]string{"ours"}, []string{"earlier", kinds.InstanceAnnotation},
		},
		"one that is only patched gets no owner, and no record of keys": {
			kinds.Namespace, `{}`, labelled(record.Rules{Mode: record.Keys, Existing: true}), []string{"label"}, []string{"ours", "argolog/keys"},
		},
		"an orphan loses only argolog's owners": {
			kinds.Secret, "{metadata: {" + strings.Replace(ours, "]", ", {kind: Other, uid: stays}]", 1) + "}}",
			[]step{{`{}`, record.Rules{Mode: record.Keys, Orphan: true}}}, []string{"stays"}, []string{"ours"},
		},
		"the component is set only at creation": {
			kinds.ConfigMap, `{}`, owned(`{metadata: {annotations: {argolog/component: redis}}}`), nil, []string{"redis"},
		},
		"what is to be removed goes, whoever set it": {
			kinds.ConfigMap, `{metadata: {labels: {x: a}, annotations: {x: a}, finalizers: [x, theirs]}, data: {x: a}}`,
			[]step{{`{metadata: {finalizers: [ours]}}`, record.Rules{Mode: record.Keys, Existing: true, Remove: []string{"x"}}}},
			[]string{`["theirs","ours"]`}, []string{`"x"`},
		},
		"a request for rotation goes with the write that fulfils it": {
			kinds.Secret, `{metadata: {annotations: {argolog/rotate: "true", empty: a}}}`,
			[]step{{`{}`, record.Rules{
				Mode: record.Keys, Notes: map[string]string{"note": "a", "empty": ""}, Recipes: []record.Recipe{{Requested: true}},
			}}},
			[]string{"note"}, []string{"rotate", "empty"},
		},
		"and stays otherwise": {
			kinds.Secret, `{metadata: {annotations: {argolog/rotate: "true"}}}`,
			[]step{{`{}`, record.Rules{Mode: record.Keys, Notes: map[string]string{"note": "a"}}}}, []string{"rotate"}, nil,
		},
		"a status changes nothing else": {
			kinds.ArgoCD, `{spec: {version: theirs}, status: {phase: old}}`,
			[]step{{`{status: {phase: new}}`, record.Rules{Mode: record.Status}}}, []string{"theirs", "new"}, []string{"old"},
		},
	})
}

func TestValuesThatStay(t *testing.T) {
	generates := []record.Recipe{{Op: record.Password, Keys: []string{"password"}}}
	keys := record.Rules{Mode: record.Keys}
	seed := func(value string, line bool) step {
		return step{`{}`, record.Rules{Mode: record.Seed, Entries: []record.SeedEntry{{Key: "k", Value: value, Line: line}}}}
	}
	removeKey := step{`{}`, record.Rules{Mode: record.Keys, Remove: []string{"k"}}}
	check(t, map[string]outcome{
		"kept and generated keys of an own object": {
			kinds.ConfigMap, `{data: {password: made, user.a: theirs, other: gone}}`,
			[]step{{`{data: {user.a: ours}}`, record.Rules{Mode: record.Own, Keep: []string{"user.*"}, Recipes: generates}}},
			[]string{"made", "theirs"}, []string{"gone", "ours"},
		},
		"kept and generated keys that argolog once set": {
			kinds.ConfigMap, `{}`, []step{
				{`{data: {password: made, a: first, b: second}}`, keys},
				{`{data: {b: new}}`, record.Rules{Mode: record.Keys, Keep: []string{"a", "b"}, Recipes: generates}},
			},
			[]string{"made", "first", "second"}, []string{"new"},
		},
		"a copy goes with its recipe": {
			kinds.ConfigMap, `{data: {k: copied}}`,
			[]step{{`{}`, record.Rules{Mode: record.Keys, Recipes: []record.Recipe{{Op: record.Copy, Keys: []string{"k"}}}}}, {`{}`, keys}},
			nil, []string{"copied"},
		},
		"an exclusive object's keys are taken back once it is shared": {
			kinds.ConfigMap, `{}`,
			[]step{{`{data: {k: admin}}`, record.Rules{Mode: record.Own, Defaults: map[string]string{"d": "a"}}}, {`{}`, keys}},
			[]string{`"d":"a"`}, []string{"admin"},
		},
		"the last entry of a list, as an empty one means all": {
			kinds.ConfigMap, `{}`, []step{{`{}`, record.Rules{Mode: record.Keys, Lists: map[string][]string{"namespaces": {"cd"}}}}, {`{}`, keys}},
			[]string{`"namespaces":"cd"`}, nil,
		},
		"a seeded entry replaces no one's value": {kinds.ConfigMap, `{data: {k: theirs}}`, []step{seed("ours", false)}, []string{"theirs"}, nil},
		"but an earlier entry's, even after a pause": {
			kinds.ConfigMap, `{}`, []step{seed("first", false), {`{}`, record.Rules{Mode: record.Seed}}, seed("second", false)},
			[]string{"second"}, nil,
		},
		"one that was removed stays away": {kinds.ConfigMap, `{}`, []step{seed("ours", false), removeKey, seed("ours", false)}, nil,
			[]string{"ours"}},
		"a line is added once": {
			kinds.ConfigMap, `{data: {k: "a  b"}}`, []step{seed("a b", true), seed("c d", true)}, []string{`"a  b\nc d\n"`}, nil,
		},
	})
}

func TestWhatOthersDecideStays(t *testing.T) {
	const balancer = `{spec: {type: LoadBalancer, externalTrafficPolicy: Local}}`
	check(t, map[string]outcome{
		"a StatefulSet's count": {kinds.StatefulSet, `{spec: {replicas: 7}}`, owned(`{}`), []string{`"replicas":7`}, nil},
		"a load balancer's class, port and families": {
			kinds.Service, `{spec: {type: LoadBalancer, loadBalancerClass: metal, healthCheckNodePort: 30002, ipFamilies: [IPv6]}}`, owned(balancer),
			[]string{"metal", "30002", "IPv6"}, nil,
		},
		"but no node port in a ClusterIP": {
			kinds.Service, `{spec: {ports: [{nodePort: 30001}]}}`, owned(`{spec: {ports: [{port: 80}]}}`), nil, []string{"30001"},
		},
		"and no address in an ExternalName": {
			kinds.Service, `{spec: {clusterIP: 10.0.0.1}}`, owned(`{spec: {type: ExternalName}}`), nil, []string{"10.0.0.1"},
		},
		"an account's Secrets": {
			kinds.ServiceAccount, `{secrets: [{name: token}], imagePullSecrets: [{name: registry}]}`, owned(`{}`), []string{"token",
				"registry"}, nil,
		},
		"aggregated rules": {
			kinds.ClusterRole, `{aggregationRule: {}, rules: [{verbs: [merged]}]}`, owned(`{aggregationRule: {}}`), []string{"merged"}, nil,
		},
		"but not those from before the aggregation": {
			kinds.ClusterRole, `{rules: [{verbs: [old]}]}`, owned(`{aggregationRule: {}}`), nil, []string{"old"},
		},
		"a Route's generated host, defaults and status": {
			kinds.Route, `{metadata: {annotations: {openshift.io/host.generated: "true"}}, status: {ingress: []},
				spec: {host: made.example, wildcardPolicy: None, to: {weight: 100}}}`,
			owned(`{spec: {to: {name: a}}}`), []string{"made.example", "None", `"weight":100`, "ingress"}, nil,
		},
		"but not what someone chose": {
			kinds.Route, `{spec: {host: chosen.example, wildcardPolicy: Subdomain, to: {weight: 5}}}`, owned(`{spec: {to: {name: a}}}`),
			nil, []string{"chosen", "Subdomain", "weight"},
		},
		"and no pod label or annotation that argolog no longer wants": {
			kinds.Deployment, `{}`, append(owned(`{spec: {template: {metadata: {labels: {once: a}, annotations: {once: a}}}}}`), owned(`{}`)...),
			nil, []string{"once"},
		},
	})
}

func TestOnlyAChangedInputRestartsPods(t *testing.T) {
	const reader = `{spec: {template: {spec: {volumes: [{secret: {secretName: s}}]}}}}`
	with := func(manifest string, triggers ...record.Trigger) (steps []step) {
		for _, trigger := range triggers {
			trigger.Name, trigger.Sources = "input", []record.Ref{{Name: "s"}}
			steps = append(steps, step{manifest, record.Rules{Mode: record.Own, Triggers: []record.Trigger{trigger}}})
		}
		return steps
	}
	a, b := record.Trigger{Hash: "a"}, record.Trigger{Hash: "b"}
	unknown, pending := record.Trigger{Unknown: true}, record.Trigger{Pending: true}
	stamp, reencoded := []string{kinds.RestartAnnotation}, record.Trigger{Hash: "b", Equivalents: []string{"a"}}
	check(t, map[string]outcome{
		"one that cannot be read for a while":       {kinds.Deployment, `{}`, with(reader, a, unknown, a), nil, stamp},
		"one that changed meanwhile":                {kinds.Deployment, `{}`, with(reader, a, unknown, b), stamp, nil},
		"another encoding":                          {kinds.Deployment, `{}`, with(reader, a, reencoded), nil, stamp},
		"one that is made for a new workload":       {kinds.Deployment, "", with(reader, pending, a), nil, stamp},
		"one that is made again for running pods":   {kinds.Deployment, `{}`, with(reader, pending, a), stamp, nil},
		"one that the running pods have never read": {kinds.Deployment, `{}`, with(`{}`, pending, a), nil, stamp},
	})
}

func TestOnlyAListedFieldCallsForAReplacement(t *testing.T) {
	for _, c := range []struct{ kind, live, want, field string }{
		{kinds.Deployment, `{spec: {selector: {matchLabels: {a: b}}}}`, `{}`, "spec.selector"},
		{kinds.Deployment, `{spec: {replicas: 2}}`, `{spec: {replicas: 3}}`, ""},
		{kinds.StatefulSet, `{spec: {selector: {matchLabels: {a: b}}}}`, `{}`, "spec.selector"},
		{kinds.StatefulSet, `{spec: {serviceName: a}}`, `{}`, "spec.serviceName"},
		{kinds.StatefulSet, `{spec: {podManagementPolicy: Parallel}}`, `{}`, "spec.podManagementPolicy"},
		{kinds.Service, `{spec: {clusterIP: 10.0.0.1}}`, `{spec: {clusterIP: None}}`, "spec.clusterIP"},
		{kinds.Service, `{spec: {clusterIP: 10.0.0.1}}`, `{}`, ""},
		{kinds.Service, `{spec: {type: LoadBalancer}}`, `{spec: {type: LoadBalancer, loadBalancerClass: a}}`, "spec.loadBalancerClass"},
		{kinds.Service, `{}`, `{spec: {type: LoadBalancer, loadBalancerClass: a}}`, ""},
		{kinds.RoleBinding, `{roleRef: {name: a}}`, `{roleRef: {name: b}}`, "roleRef"},
		{kinds.ClusterRoleBinding, `{roleRef: {name: a}}`, `{roleRef: {name: b}}`, "roleRef"},
	} {
		if got := applied(t, kinds.Get(c.kind), toJSON(t, c.live), owned(c.want)[0]).Immutable; got != c.field {
			t.Errorf("from %s to %s, the field is %q", c.live, c.want, got)
		}
	}
}

func TestWhenARecipeRuns(t *testing.T) {
	both, has := []string{"a", "b"}, map[string]string{"a": "set"}
	for i, c := range []struct {
		record.Recipe
		want Need
	}{
		{record.Recipe{Keys: both}, NotDue},
		{record.Recipe{Keys: both[1:]}, Due},
		{record.Recipe{Keys: both, Op: record.RedisAuth}, Due},
		{record.Recipe{Keys: both, When: record.Now}, Due},
		{record.Recipe{Keys: both, When: record.IfDifferent}, DueIfDifferent},
	} {
		if got := NeedOf(c.Recipe, has); got != c.want {
			t.Errorf("recipe %d has the need %d, want %d", i, got, c.want)
		}
	}
	seeded := &record.Rules{Mode: record.Seed, Recipes: []record.Recipe{{}}}
	if len(Recipes(seeded, false)) != 1 || len(Recipes(seeded, true)) != 0 {
		t.Error("a seeded object's recipes must run at its creation, and never again")
	}
}
