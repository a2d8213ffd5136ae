package components

import (
	"cmp"
	"errors"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/store/record"
)

// RehearsalComponent renders the Job that rehearses an upgrade, for as long as that lasts.
const RehearsalComponent = "rehearsal"

// DefaultRedisImage is the one that an instance runs unless told otherwise.
const DefaultRedisImage = pods.DefaultRedisImage

// Rehearsal names the images that a rehearsal compares.
type Rehearsal = build.Rehearsal

// RehearsalJob is the name of the Job for one rehearsal. It fails if the operator cannot run one.
func RehearsalJob(in Inputs) (string, error) {
	if in.Settings.Env[build.OperatorImageVariable] == "" {
		return "", errors.New("the operator does not know its own image: set " + build.OperatorImageVariable)
	}
	return build.New(in).Name("rehearsal-" + record.Sum(quickjson.Marshal(in.Rehearsal)).String()[:6]), nil
}

// rehearsal runs the command `argolog rehearse`, which starts the pods that render, and reports on its Job.
func rehearsal(b *build.Builder) {
	if b.Rehearsal == nil {
		return
	}
	name, err := RehearsalJob(*b.Inputs)
	if err != nil {
		return // the rollout says so
	}
	id := rights.NewIdentity(b, "argocd-rehearsal")
	rights.Account(b, id, "", nil)
	rights.Grant(b, id, b.Namespace, []rbacv1.PolicyRule{
		{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"create", "get"}},
		{APIGroups: []string{""}, Resources: []string{"pods/portforward"}, Verbs: []string{"create", "get"}},
		{APIGroups: []string{""}, Resources: []string{"services"}, Verbs: []string{"list"}},
		{APIGroups: []string{"apps"}, Resources: []string{"deployments", "statefulsets"}, Verbs: []string{"list"}},
		{APIGroups: []string{"networking.k8s.io"}, Resources: []string{"networkpolicies"}, Verbs: []string{"create", "list"}},
		{APIGroups: []string{"batch"}, Resources: []string{"jobs"}, Verbs: []string{"create", "delete"}},
		{APIGroups: []string{"batch"}, Resources: []string{"jobs"}, ResourceNames: []string{name}, Verbs: []string{"get", "patch"}},
	})
	from, to := b.Rehearsal.From, b.Rehearsal.To
	pod := corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever, ServiceAccountName: id.Account,
		// The server's resources suit it, and a namespace with a quota needs some.
		Containers: []corev1.Container{pods.Container(b, b.Spec.Server.Resources, corev1.Container{
			Name: "rehearse", Image: b.Settings.Env[build.OperatorImageVariable], Command: []string{"argolog", "rehearse"},
			Args: []string{
				"--namespace=" + b.Namespace, "--job=" + name,
				"--from-image=" + from.Image, "--from-repo-image=" + cmp.Or(from.Repo, from.Image),
				"--image=" + to.Image, "--repo-image=" + cmp.Or(to.Repo, to.Image),
				"--redis-image=" + pods.Image(b, b.Spec.Redis.ImageRef, build.RedisImageVariable, pods.DefaultRedisImage),
			},
		})},
	}
	pods.Schedule(b, &pod, "spec", api.Scheduling{}, nil, false)
	b.Seed(kinds.Job, &batchv1.Job{
		ObjectMeta: b.ComponentMeta(name, RehearsalComponent),
		Spec:       batchv1.JobSpec{BackoffLimit: new(int32(1)), Template: corev1.PodTemplateSpec{Spec: pod}},
	})
}
