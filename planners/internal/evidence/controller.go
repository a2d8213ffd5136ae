package evidence

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/application"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// controller is how the instance's application controller is set up.
type controller struct {
	*state.View
	workload record.Ref
	// off means that it is to have no pods.
	off bool
	// patience is about three of its rounds and a minute. It is 0 if it makes no rounds.
	patience  time.Duration
	shards    int
	algorithm string
}

const usualRound, usualJitter = 2 * time.Minute, time.Minute

func patienceFor(round, jitter time.Duration) time.Duration {
	const longest = 1000 * time.Hour
	return 3*(min(round, longest)+min(max(jitter, 0), longest)) + time.Minute
}

func controllerOf(v *state.View, output components.Output) controller {
	c := controller{View: v, workload: output.WorkloadOf(components.Controller), shards: 1}
	var manifests []metav1.Object
	for _, component := range output.Components {
		for _, o := range component.Objects {
			manifests = append(manifests, o.Manifest)
		}
	}
	w := effective.Read(manifests, argocd.Version{}).Running(argocd.Controller)
	c.off = w == nil || ptr.Deref(w.Replicas, 1) == 0
	switch {
	case v.Annotation(kinds.CopyAnnotation) != "": // a copy is meant to compare nothing
		return c
	case c.off:
		c.patience = patienceFor(usualRound, usualJitter)
		return c
	}
	// A flag is in seconds, and its variable has a unit.
	duration := func(flag string, fallback time.Duration) time.Duration {
		text, _ := w.Process.Value(flag)
		if seconds, err := strconv.ParseInt(text, 10, 32); err == nil {
			return time.Duration(seconds) * time.Second
		} else if d, err := time.ParseDuration(text); err == nil {
			return d
		}
		return fallback
	}
	if round := duration("--app-resync", usualRound); round > 0 {
		c.patience = patienceFor(round, duration("--app-resync-jitter", usualJitter))
	}
	c.shards = int(ptr.Deref(w.Replicas, 1))
	c.algorithm, _ = w.Process.Value("--sharding-method")
	return c
}

// started gives when the controller's oldest pod, or that of one shard, was made. A container that keeps crashing gains no time.
func (c controller) started(shard string) (first time.Time) {
	for ref, e := range c.Of(kinds.Pod, c.Unit.Namespace) {
		pod := state.Status[record.Pod](e)
		if pod.Workload != c.workload {
			continue
		}
		if shard == "shard "+strings.TrimPrefix(ref.Name, c.workload.Name+"-") {
			return pod.Created
		}
		if first.IsZero() || pod.Created.Before(first) {
			first = pod.Created
		}
	}
	return cmp.Or(first, c.Instance.ArgoCD.CreationTimestamp.Time)
}

// cluster is what a cluster's Secret says about comparing its Applications.
type cluster struct {
	// shard is like "shard 1".
	shard   string
	skipped bool
}

// clusters holds them by address and by name.
type clusters map[string]cluster

const localAddress, localName = "https://kubernetes.default.svc", "in-cluster"

func (all clusters) of(app state.Application) cluster {
	return cmp.Or(all[app.Cluster], cluster{shard: "shard 0"})
}

// clustersOf reads the Secrets that register clusters, and shares them out as Argo CD does.
func clustersOf(v *state.View, c controller) clusters {
	var secrets []*corev1.Secret
	hasLocal := false
	for _, e := range v.Of(kinds.Secret, v.Unit.Namespace) {
		if e.SecretType != "cluster" {
			continue
		}
		if secret, ok := v.Decode(e).(*corev1.Secret); ok {
			secrets = append(secrets, secret)
			hasLocal = hasLocal || application.Address(string(secret.Data["server"])) == localAddress
		}
	}
	if !hasLocal {
		secrets = append(secrets, &corev1.Secret{Data: map[string][]byte{"server": []byte(localAddress), "name": []byte(localName)}})
	}
	slices.SortFunc(secrets, func(a, b *corev1.Secret) int { return cmp.Compare(a.UID, b.UID) })
	all := clusters{}
	for i, secret := range secrets {
		address := application.Address(string(secret.Data["server"]))
		one := cluster{shard: "shard for " + address, skipped: application.Skips(secret.Annotations[application.SkipAnnotation])}
		if number, known := c.shardOf(secret, i); known {
			one.shard = "shard " + strconv.Itoa(number)
		}
		all[address], all[string(secret.Data["name"])] = one, one
	}
	return all
}

// shardOf is given a cluster's Secret, and its position among all by UID. The third algorithm depends on the load, and is not followed.
func (c controller) shardOf(secret *corev1.Secret, position int) (shard int, known bool) {
	stated, err := strconv.Atoi(string(secret.Data["shard"]))
	switch {
	case err == nil && stated < c.shards:
		return stated, true
	case c.algorithm == "round-robin":
		return position % c.shards, true
	case c.algorithm == "consistent-hashing":
		return 0, false
	case secret.UID == "":
		return 0, true
	}
	hash := fnv.New32a()
	hash.Write([]byte(secret.UID))
	return int(hash.Sum32() % uint32(c.shards)), true
}
