package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/written"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/backupjob"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// stopTimeout is how long a copy's controllers may take to stop.
const stopTimeout = 100 * time.Second

const trackingMethodKey = "application.resourceTrackingMethod"

func markOf(instance *object) string {
	return field[string](instance, "metadata", "annotations", kinds.CopyAnnotation)
}

// judge gives the mark that the instance gets if the restore makes it a copy, and any reason not to go ahead unless forced.
func (r *Restore) judge(ctx context.Context, l *loaded, at site) (mark *backupjob.Copy, objection, err error) {
	original := samePlace(l.Origin, at.Origin)
	if len(l.Cluster) == 0 || len(at.Cluster) == 0 { // then only the instance itself is known by the key that it signs with
		live, err := r.get(ctx, kinds.Secret, r.Namespace, argoSecret)
		if err != nil {
			return nil, nil, err
		}
		sameKey := l.signingKey != "" && l.signingKey == field[string](live, "data", written.SigningKey)
		// With no ArgoCD, the key may come from an earlier try of this restore.
		original = at.instance != nil && sameKey && cmp.Or(l.Namespace, r.Namespace) == r.Namespace
	}
	var lost error
	if at.instance != nil {
		if lost, err = r.losesTrack(ctx, l.tracking); err != nil {
			return nil, nil, err
		}
	}
	isCopy := markOf(cmp.Or(at.instance, l.instance)) != ""
	if original && !isCopy {
		return nil, r.unlessForced(lost), nil
	}
	if lost != nil {
		r.warnf("before the copy can be promoted: %v", lost)
	}
	delete(l.elsewhere, r.Namespace)
	mark = &backupjob.Copy{Instance: describeOrigin(l.Origin), Archive: l.name, Waiting: l.elsewhere, Tracking: l.tracking}
	objection = r.readByOriginal(ctx, l, at)
	if markOf(at.instance) != "" || objection != nil {
		return mark, r.unlessForced(objection), nil
	}
	err = r.each(ctx, kinds.Application, r.Namespace, func(application *object) error {
		if application.GetDeletionTimestamp() == nil {
			objection = fmt.Errorf("namespace %s has Applications of its own, such as %s, and a backup of %s would make its instance "+
				"a copy, which syncs nothing until it is promoted", r.Namespace, application.GetName(), mark.Instance)
		}
		return objection
	})
	if objection != nil {
		return mark, r.unlessForced(objection), nil
	}
	return mark, nil, err
}

// readByOriginal objects to a namespace in which the original would take the copy's objects for its own.
func (r *Restore) readByOriginal(ctx context.Context, l *loaded, at site) error {
	otherCluster := len(l.Cluster) > 0 && len(at.Cluster) > 0 && !sameCluster(l.Cluster, at.Cluster)
	if l.instance == nil || l.Namespace == "" || l.Namespace == r.Namespace || otherCluster {
		return nil
	}
	if original, err := r.get(ctx, kinds.ArgoCD, l.Namespace, l.Instance); original == nil && err == nil {
		return nil
	}
	matches := func(patterns []string) bool { return components.NamespaceMatcher(patterns)(r.Namespace) }
	spec := quickjson.As[struct {
		ApplicationSet struct {
			Sources []string `json:"sourceNamespaces"`
		} `json:"applicationSet"`
		Updater struct {
			Env []corev1.EnvVar `json:"env"`
		} `json:"imageUpdater"`
	}](l.instance.Object["spec"])
	watchesAll := slices.ContainsFunc(spec.Updater.Env, func(v corev1.EnvVar) bool {
		return v.Name == components.UpdaterScope && v.Value == "*"
	})
	switch name := l.Namespace + "/" + l.Instance; {
	case matches(sourcePatterns(l.instance)) && (matches(l.projectSources) || matches(spec.ApplicationSet.Sources)):
		return fmt.Errorf("the sourceNamespaces of %s match %s, so it would sync the copy's Applications; choose another namespace",
			name, r.Namespace)
	case watchesAll && l.Kinds[kinds.ImageUpdater] > 0:
		return fmt.Errorf("the image updater of %s watches every namespace, so it would act on the copy's; choose another cluster", name)
	case l.tracking[trackingMethodKey] == "label":
		return fmt.Errorf("%s tracks resources by label, so it may prune the copy's Applications as its own; choose another cluster", name)
	}
	return nil
}

// deleting objects to a promotion that would finish a deletion. The controller would delete that Application's real resources.
func (r *Restore) deleting(ctx context.Context) (objection, err error) {
	err = r.each(ctx, kinds.Application, r.Namespace, func(application *object) error {
		if application.GetDeletionTimestamp() != nil {
			objection = fmt.Errorf("the Application %s is being deleted, and its resources would go with it; remove its finalizers first",
				application.GetName())
		}
		return nil
	})
	return objection, err
}

func (r *Restore) unlessForced(objection error) error {
	if objection == nil {
		return nil
	} else if r.Force {
		r.warnf("%v", objection)
		return nil
	}
	return fmt.Errorf("%w; nothing was written, and only the command with --force goes ahead", objection)
}

// trackingIn gives the keys of argocd-cm by which Argo CD knows the resources of an Application.
func trackingIn(settings *object) map[string]string {
	const labelKey = "application.instanceLabelKey"
	tracking := map[string]string{"installationID": field[string](settings, "data", "installationID")}
	if method := field[string](settings, "data", trackingMethodKey); method != "" { // the default depends on the version
		if tracking[trackingMethodKey] = method; method == "label" {
			tracking[labelKey] = cmp.Or(field[string](settings, "data", labelKey), "app.kubernetes.io/instance")
		}
	}
	return tracking
}

// losesTrack says how the instance's tracking differs from the saved one, or gives nil.
func (r *Restore) losesTrack(ctx context.Context, saved map[string]string) (lost, err error) {
	settings, err := r.get(ctx, kinds.ConfigMap, r.Namespace, argoConfig)
	if settings == nil {
		return nil, err
	}
	var differences []string
	for _, key := range slices.Sorted(maps.Keys(saved)) {
		if live, set := trackingIn(settings)[key]; set && live != saved[key] {
			differences = append(differences, fmt.Sprintf("%s was %q and is %q", key, saved[key], live))
		}
	}
	if len(differences) > 0 {
		lost = errors.New("set the spec back, or Argo CD will not know its resources: " + strings.Join(differences, ", "))
	}
	return lost, nil
}

// makeCopy marks the instance, if there is a mark, and waits until nothing runs that would act on what is restored.
func (r *Restore) makeCopy(ctx context.Context, at site, mark *backupjob.Copy) error {
	if mark == nil {
		return nil
	}
	if at.instance != nil {
		if err := r.annotate(ctx, kinds.ArgoCD, at.Instance, at.instance.GetUID(), kinds.CopyAnnotation, mark); err != nil {
			return err
		}
	}
	var awaited []string
	err := wait.PollUntilContextTimeout(ctx, 250*time.Millisecond, stopTimeout, true, func(context.Context) (done bool, err error) {
		awaited, err = r.stillActing(ctx, at.Instance)
		return len(awaited) == 0, err
	})
	if wait.Interrupted(err) {
		return fmt.Errorf("nothing was restored, because a copy must run no controller, and the wait for %s did not end; "+
			"see whether the operator runs, and whether the instance is paused or held", words.And(awaited))
	}
	return err
}

// stillActing names what has yet to stop. Until the operator has seen the mark, it may still start a controller.
func (r *Restore) stillActing(ctx context.Context, instance string) (names []string, err error) {
	if instance != "" {
		cr, err := r.get(ctx, kinds.ArgoCD, r.Namespace, instance)
		conditions := quickjson.As[[]metav1.Condition](field[any](cr, "status", "conditions"))
		if !meta.IsStatusConditionTrue(conditions, backupjob.CopyCondition) {
			return []string{"the operator"}, err
		}
	}
	acting := map[record.Ref]bool{}
	for _, kind := range []string{kinds.Deployment, kinds.StatefulSet} {
		err = errors.Join(err, r.each(ctx, kind, r.Namespace, func(o *object) error {
			workload, err := kinds.Get(kind).Decode(quickjson.Marshal(o.Object))
			if err != nil || !components.Acts(workload) {
				return err
			}
			acting[record.Ref{Kind: kind, Namespace: r.Namespace, Name: o.GetName()}] = true
			replicas := field[int64](o, "spec", "replicas") + field[int64](o, "status", "replicas")
			if replicas > 0 || field[int64](o, "status", "observedGeneration") < o.GetGeneration() {
				names = append(names, kind+" "+o.GetName())
			}
			return nil
		}))
	}
	err = errors.Join(err, r.each(ctx, kinds.Pod, r.Namespace, func(pod *object) error {
		phase := corev1.PodPhase(field[string](pod, "status", "phase"))
		if acting[kinds.WorkloadOf(pod)] && phase != corev1.PodFailed && phase != corev1.PodSucceeded {
			names = append(names, "Pod "+pod.GetName())
		}
		return nil
	}))
	return names, err
}

// Promote writes what a copy has left out, and then takes its mark off. It needs the archive only if something was left out.
func (r *Restore) Promote(ctx context.Context) error {
	at, err := r.running(ctx, "")
	if err != nil {
		return err
	}
	if markOf(at.instance) == "" {
		r.logf("nothing to do: %s/%s is not a copy", r.Namespace, at.Instance)
		return nil
	}
	mark := quickjson.Read[backupjob.Copy]([]byte(markOf(at.instance)))
	lost, err := r.losesTrack(ctx, mark.Tracking)
	deleting, listErr := r.deleting(ctx)
	if err := cmp.Or(err, listErr, r.unlessForced(lost), r.unlessForced(deleting)); err != nil {
		return err
	}
	r.logf("if the original still runs, stop it, or both will sync")
	if len(mark.Waiting) > 0 {
		err := r.load(ctx, cmp.Or(r.Archive, mark.Archive), at.Origin, func(l *loaded) error {
			w := r.newWriter(l, at.instance)
			w.covers = func(namespace string) bool { return namespace != r.Namespace }
			if err := w.checkAndWrite(ctx, nil); err != nil {
				return err
			}
			return w.leftOut()
		})
		if err != nil {
			return fmt.Errorf("the instance is still a copy, with %s to write: %w", mark.DescribeWaiting(5), err)
		}
	}
	if r.DryRun {
		r.logf("would promote %s/%s", r.Namespace, at.Instance)
		return nil
	}
	if err := r.annotate(ctx, kinds.ArgoCD, at.Instance, at.instance.GetUID(), kinds.CopyAnnotation, nil); err != nil {
		return err
	}
	r.logf("promoted %s/%s", r.Namespace, at.Instance)
	return nil
}
