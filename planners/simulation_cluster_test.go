package planners_test

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/actuators"
	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/rehearsaljob"
	"github.com/argolog/argolog/store/record"
)

// faultyClient fails writes, starts pods slowly, and checks the rules of rollouts at each write.
type faultyClient struct {
	actuators.Client
	*fleet
}

func (c faultyClient) Get(ctx context.Context, at record.Ref) (kinds.Object, error) {
	return c.Client.Get(ctx, at)
}

func (c faultyClient) Create(ctx context.Context, k *kinds.Kind, obj kinds.Object, dryRun bool) (kinds.Object, error) {
	return c.write(kube.RefOf(k, obj), func() (kinds.Object, error) { return c.Client.Create(ctx, k, obj, dryRun) })
}

func (c faultyClient) Update(ctx context.Context, k *kinds.Kind, obj kinds.Object, dryRun bool) (kinds.Object, error) {
	return c.write(kube.RefOf(k, obj), func() (kinds.Object, error) { return c.Client.Update(ctx, k, obj, dryRun) })
}

func (c faultyClient) Patch(ctx context.Context, at record.Ref, patch []byte, dryRun bool, sub ...string) (kinds.Object, error) {
	return c.write(at, func() (kinds.Object, error) { return c.Client.Patch(ctx, at, patch, dryRun, sub...) })
}

func (c faultyClient) Delete(ctx context.Context, k *kinds.Kind, obj metav1.Object, policy metav1.DeletionPropagation) error {
	at := kube.RefOf(k, obj)
	switch {
	case c.dice.Float64() < c.failing:
		return errors.New("refused")
	case k.Workload() && policy == metav1.DeletePropagationForeground:
		object := rewritten(c.State().Object(at), strings.NewReplacer(`{"name":"`+at.Name+`","namespace"`,
			`{"deletionTimestamp":"2026-01-01T00:00:00Z","name":"`+at.Name+`","namespace"`))
		c.Emit(record.Event{Type: record.Observed, Ref: at, Object: object, Own: true})
		return nil
	case k.Workload() && isController(at):
		c.members[at.Namespace].leaving++
	}
	return c.Client.Delete(ctx, k, obj, policy)
}

func isController(at record.Ref) bool {
	return kinds.Get(at.Kind).Workload() && strings.HasSuffix(at.Name, "-application-controller")
}

// write may be refused, or take effect and lose its reply.
func (c faultyClient) write(at record.Ref, send func() (kinds.Object, error)) (kinds.Object, error) {
	if c.dice.Float64() < c.failing {
		return nil, errors.New("refused")
	}
	c.noteStandingReleases(at.Namespace)
	var before *corev1.PodTemplateSpec
	old := c.State().Object(at)
	if old != nil && kinds.Get(at.Kind).Workload() {
		before = kinds.PodOf(c.fleet.Get(at))
	}
	reply, err := send()
	if err == nil && kinds.Get(at.Kind).Workload() && c.State().Object(at) != old {
		status, after := record.Workload{Wanted: 1, Total: 1, Updated: 1}, kinds.PodOf(c.fleet.Get(at))
		if old != nil {
			status = quickjson.Read[record.Workload](old.Status)
		}
		if old != nil && !reflect.DeepEqual(before, after) { // a Deployment keeps its old pod meanwhile
			status.Updated, status.Ready = 0, map[string]int32{kinds.Deployment: status.Ready}[at.Kind]
		}
		c.setStatus(at, status)
		c.checkWorkload(at, before, after)
	}
	if err == nil && c.dice.Float64() < c.failing/4 {
		return nil, errors.New("the reply was lost")
	}
	return reply, err
}

func (f *fleet) checkWorkload(at record.Ref, before, after *corev1.PodTemplateSpec) {
	ns, image := at.Namespace, after.Spec.Containers[0].Image
	m := f.members[ns]
	if controllers := len(slices.DeleteFunc(f.State().Refs(ns),
		func(r record.Ref) bool { return !isController(r) })); controllers+m.leaving > 1 {
		f.broken("%s has two controllers", ns)
	}
	if before != nil && before.Spec.Containers[0].Image == image {
		return
	}
	f.note("%s gets %s", at, image)
	if !m.allowed[image] {
		f.broken("%s got %s without a release", at, image)
	}
	phase := cmp.Or(f.rolloutOf(ns).Phase, m.lostPhase)
	goingBack := phase == api.PhaseRollingBack || phase == api.PhaseClearing || phase == api.PhaseRolledBack
	if before != nil && m.took[before.Spec.Containers[0].Image] && !goingBack && !slices.Contains(f.wants(ns), image) {
		f.broken("the release of %s was undone in %s", before.Spec.Containers[0].Image, at)
	}
	m.took[image] = slices.Contains(f.wants(ns), image)
	harmed := slices.DeleteFunc(f.names(), func(other string) bool { return !f.members[other].took[image] || !f.members[other].byWave[image] })
	if strings.HasSuffix(image, "-tool") { // only Applications show that, so an instance without any passes it on
		harmed = slices.DeleteFunc(harmed, func(other string) bool { return len(f.State().Applications(other)) == 0 })
	}
	if strings.Contains(image, "-bad") && len(harmed) > f.settings.Waves.Size {
		f.broken("%v have had %s", harmed, image)
	}
}

// runPods does the work of the kubelet and the garbage collector, and reports whether there was any.
func (f *fleet) runPods() (busy bool) {
	for _, ns := range f.names() {
		f.members[ns].leaving = 0
		busy = f.runArgoCD(ns) || busy
		for _, at := range f.State().Refs(ns) {
			if !kinds.Get(at.Kind).Workload() {
				continue
			}
			body, complete := f.body(at), quickjson.Read[record.Workload](f.State().Object(at).Status).Complete()
			switch {
			case strings.Contains(body, `"deletionTimestamp"`):
				f.Emit(record.Event{Type: record.Absent, Ref: at})
			case !complete && !strings.Contains(body, `-bad"`):
				f.Advance(time.Second)
				f.setStatus(at, record.Workload{Wanted: 1, Total: 1, Updated: 1, Ready: 1})
			default:
				continue
			}
			busy = true
		}
	}
	f.note("pods start")
	return busy
}

// retryFailures has Argo CD compare again, by itself, what an image that has since been replaced could not.
func (f *fleet) retryFailures() {
	for _, ns := range f.names() {
		for _, app := range f.State().Applications(ns) {
			if next := *app.Application; next.Failure.Class != "" && !strings.HasSuffix(f.imageOf(ns, "argocd-repo-server"), "-tool") {
				next.Failure = record.Failure{}
				f.Emit(record.Event{Type: record.Compared, Ref: app.Ref, Application: &next})
			}
		}
	}
}

// runArgoCD answers an instance's refreshes and its rehearsal, and reports whether there was any.
func (f *fleet) runArgoCD(ns string) (busy bool) {
	for _, app := range f.State().Applications(ns) {
		if next := *app.Application; next.Refreshing {
			f.Advance(time.Second)
			next.Refreshing, next.Refreshed = false, f.State().Now()
			if !strings.HasSuffix(f.imageOf(ns, "argocd-repo-server"), "-tool") {
				next.Failure = record.Failure{}
			} else if next.Failure.Class == "" {
				f.world.failing(record.BrokenTool, "")(&next)
			}
			f.Emit(record.Event{Type: record.Compared, Ref: app.Ref, Application: &next})
			busy = true
		}
	}
	return f.report(ns, rehearsaljob.Result{Done: true, Objection: []string{"", "", "", "it differs"}[f.dice.IntN(4)]}) || busy
}
