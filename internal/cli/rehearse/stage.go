package rehearse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/kube/jsonapi"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/application"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/planners/rehearsaljob"
)

const coreAPI, appsAPI, batchAPI, networkAPI = "/api/v1", "/apis/apps/v1", "/apis/batch/v1", "/apis/networking.k8s.io/v1"

// startPatience is below the operator's default timeout, so that the status can say why the pods did not start.
const startPatience = 8 * time.Minute

// stage is the pods and policies of one rehearsal.
type stage struct {
	*Request
	client   *rest.RESTClient
	progress *show.Progress
	// owner is a Job that runs no pod and owns all the rest. Its deadline clears the stage even if the command is killed.
	owner *batchv1.Job
}

func (s *stage) request(verb, api, resource string) *rest.Request {
	return s.client.Verb(verb).AbsPath(api).Namespace(s.Namespace).Resource(resource)
}

func ownedBy(job *batchv1.Job) []metav1.OwnerReference {
	return []metav1.OwnerReference{{APIVersion: "batch/v1", Kind: "Job", Name: job.Name, UID: job.UID}}
}

func (s *stage) createOwner(ctx context.Context, like corev1.PodSpec) (err error) {
	like.RestartPolicy = corev1.RestartPolicyNever // the template only has to pass the cluster's admission policies
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{GenerateName: "argolog-rehearsal-"}, Spec: batchv1.JobSpec{
		Parallelism: new(int32(0)), Template: corev1.PodTemplateSpec{Spec: like},
		ActiveDeadlineSeconds: new(int64(s.Timeout.Seconds()) + 1), TTLSecondsAfterFinished: new(int32(0)),
	}}
	if s.Job != "" {
		parent, err := jsonapi.Read[batchv1.Job](ctx, s.request("GET", batchAPI, "jobs").Name(s.Job))
		if err != nil {
			return err
		}
		job.OwnerReferences = ownedBy(parent)
	}
	s.owner, err = jsonapi.Send(ctx, s.request("POST", batchAPI, "jobs"), job)
	return err
}

// start gives a server of each version, once both answer.
func (s *stage) start(ctx context.Context, live instance, from, to Images) (servers pair[*server], err error) {
	ctx, cancel := context.WithTimeout(ctx, startPatience)
	defer cancel()
	if err := s.createOwner(ctx, live.repoPod(from, s.RedisImage).Spec); err != nil {
		return servers, fmt.Errorf("create the Job that owns the pods: %w", err)
	}
	for _, program := range []string{repoProgram, serverProgram} {
		policy := &networkingv1.NetworkPolicy{Spec: live.policy(s.owner.Name, program)}
		policy.Name, policy.OwnerReferences = s.owner.Name+"-"+program, ownedBy(s.owner)
		if _, err := jsonapi.Send(ctx, s.request("POST", networkAPI, "networkpolicies"), policy); err != nil {
			return servers, fmt.Errorf("create a NetworkPolicy: %w", err)
		}
	}
	repos, err := s.run(ctx, repoProgram, pair[*corev1.Pod]{live.repoPod(from, s.RedisImage), live.repoPod(to, s.RedisImage)}, nil)
	if err != nil {
		return servers, err
	}
	pods := pair[*corev1.Pod]{live.serverPod(from, repos.old.Status.PodIP), live.serverPod(to, repos.new.Status.PodIP)}
	pods, err = s.run(ctx, serverProgram, pods, func(pod *corev1.Pod) error { return s.serverIn(pod).answers(ctx) })
	if err != nil {
		return servers, err
	}
	return pair[*server]{s.serverIn(pods.old), s.serverIn(pods.new)}, nil
}

// run creates a pod of each version, and gives them once they are ready and pass the check, if there is one.
func (s *stage) run(ctx context.Context, program string, pods pair[*corev1.Pod], check func(*corev1.Pod) error) (pair[*corev1.Pod], error) {
	pods.old.Name, pods.new.Name = s.owner.Name+"-old-"+program, s.owner.Name+"-new-"+program
	both := []*corev1.Pod{pods.old, pods.new}
	for _, pod := range both {
		pod.OwnerReferences, pod.Labels = ownedBy(s.owner), labels.Merge(pod.Labels, labels.Set{runLabel: s.owner.Name, programLabel: program})
		if _, err := jsonapi.Send(ctx, s.request("POST", coreAPI, "pods"), pod); err != nil {
			return pods, fmt.Errorf("create a copy of %s: %w", program, err)
		}
	}
	var why error
	err := wait.PollUntilContextCancel(ctx, 500*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		s.progress.Step("starting two copies of "+program, 0, 0)
		var trouble error
		for _, pod := range both {
			now, err := jsonapi.Read[corev1.Pod](ctx, s.request("GET", coreAPI, "pods").Name(pod.Name))
			final := false
			if err == nil {
				pod.Status = now.Status
				final, err = unready(now)
			}
			if err == nil && check != nil {
				err = check(pod)
			}
			if err != nil && (trouble == nil || final) {
				trouble = fmt.Errorf("the pod %s does not start: %w", pod.Name, err)
			}
			if final {
				return false, trouble
			}
		}
		if ctx.Err() == nil {
			why = trouble
		}
		return trouble == nil, nil
	})
	if wait.Interrupted(err) {
		err = cmp.Or(why, err)
	}
	return pods, err
}

// unready says what a pod waits for, and whether waiting is of no use.
func unready(pod *corev1.Pod) (final bool, err error) {
	hopeless := []string{"InvalidImageName", "ErrImageNeverPull", "ImagePullBackOff"}
	const mostRestarts = 2
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if ended := c.LastTerminationState.Terminated; ended != nil && c.RestartCount > mostRestarts {
			lastWords := ended.Message[max(len(ended.Message)-200, 0):]
			return true, fmt.Errorf("%s keeps exiting with %d (%s): %s", c.Name, ended.ExitCode, ended.Reason, application.Clean(lastWords))
		} else if waiting := c.State.Waiting; waiting != nil && waiting.Message != "" {
			return slices.Contains(hopeless, waiting.Reason), fmt.Errorf("%s: %s", waiting.Reason, waiting.Message)
		}
	}
	for _, c := range pod.Status.Conditions {
		if c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue {
			return false, nil
		} else if c.Message != "" {
			err = errors.New(c.Message)
		}
	}
	return pod.Status.Phase == corev1.PodFailed, cmp.Or(err, fmt.Errorf("it is %s", pod.Status.Phase))
}

// clear deletes the owner, also after Ctrl-C. The garbage collector deletes the rest.
func (s *stage) clear(ctx context.Context) error {
	if s.owner == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
	defer cancel()
	err := s.request("DELETE", batchAPI, "jobs").Name(s.owner.Name).Param("propagationPolicy", "Background").Do(ctx).Error()
	if err != nil {
		return fmt.Errorf("delete the Job %s, which owns the pods: %w", s.owner.Name, err)
	}
	return nil
}

// tell leaves a result on the operator's Job.
func (s *stage) tell(ctx context.Context, result rehearsaljob.Result) error {
	annotations := map[string]string{rehearsaljob.ResultAnnotation: string(quickjson.Marshal(result))}
	patch := quickjson.Marshal(map[string]metav1.ObjectMeta{"metadata": {Annotations: annotations}})
	request := s.request("PATCH", batchAPI, "jobs").Name(s.Job).SetHeader("Content-Type", string(types.MergePatchType))
	if err := request.Body(patch).Do(ctx).Error(); err != nil {
		return fmt.Errorf("report to the Job %s: %w", s.Job, err)
	}
	return nil
}
