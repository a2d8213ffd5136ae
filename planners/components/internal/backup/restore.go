package backup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/backupjob"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/store/record"
)

// RestoreComponent is the name under which Restore runs.
const RestoreComponent = "restore"

const (
	importField = "spec.import"
	// doneKey is set in the restore's ConfigMap, to a sentence for people, when the restore must not run again.
	doneKey = "done"
)

// progress is how far the restore of an instance has come.
type progress struct {
	*request
	// record is the restore's ConfigMap, or nil before it exists. The Job's result is on it.
	record *corev1.ConfigMap
	job    *batchv1.Job
	// from is the export, or nil if it does not exist.
	from *api.ArgoCDExport
}

func readProgress(b *build.Builder, r *request) (p progress, err error) {
	p.request = r
	p.record, err = build.Get[*corev1.ConfigMap](b, b.Ref(kinds.ConfigMap, r.recordName()))
	if err != nil {
		return p, err
	}
	if p.record != nil {
		p.job = known[batchv1.Job](b, record.Ref{Kind: kinds.Job, Namespace: r.export.Namespace, Name: r.jobName(p.attempt())})
	}
	p.from, err = build.Read[api.ArgoCDExport](b, r.export)
	return p, err
}

// attempt differs each time that spec.import is added, because the ConfigMap is then a new one.
func (p progress) attempt() string { return shortHash(string(p.record.UID)) }

func (p progress) result() *backupjob.Result {
	if p.record == nil {
		return nil
	}
	return backupjob.ResultIn(p.record.Annotations)
}

// done says why the restore must not run again, or nothing. A second run would undo all changes since the backup,
// so two places remember the first. The ConfigMap outlives a lost status, and the status a deleted ConfigMap.
func (p progress) done() string {
	result := p.result()
	switch {
	case result.Succeeded():
		message := fmt.Sprintf("restored %d objects from %s at %s", result.Objects, result.Archive, result.Time.UTC().Format(time.RFC3339))
		if result.Warning != "" {
			message += "; " + result.Warning
		}
		return message
	case p.record != nil && p.record.Data[doneKey] != "":
		return p.record.Data[doneKey]
	case p.stored().Phase == completed, p.job != nil && p.job.Status.Succeeded > 0:
		return "restored from ArgoCDExport " + p.source()
	case p.instance.ArgoCD.Status.Restore == nil && importsAtEveryStart(p.instance):
		return "the controller's pods have run the import before, so it was not run again"
	}
	return ""
}

// importsAtEveryStart recognises the init container of argocd-operator, and of argolog's first release.
func importsAtEveryStart(b *build.Builder) bool {
	controller := build.Live[*appsv1.StatefulSet](b, b.Ref(kinds.StatefulSet, b.ControllerName()))
	return controller != nil && slices.ContainsFunc(controller.Spec.Template.Spec.InitContainers, func(c corev1.Container) bool {
		return c.Name == "argocd-import" && slices.Contains(c.Command, "argocd-operator-util")
	})
}

// awaitsRestore reports whether the instance of this namespace has a restore that has not succeeded.
// An import of an export that does not exist may be a typing error, or left from long ago. So it holds up only one that has never run.
func awaitsRestore(b *build.Builder, exportHasRun bool) bool {
	r := requestOf(b)
	if r == nil {
		return false
	}
	p, err := readProgress(b, r)
	if err != nil {
		return r.stored().Phase != "" && r.stored().Phase != completed
	}
	return (p.from != nil || !exportHasRun) && p.done() == ""
}

// Restore prepares an instance for the Job of spec.import, and reports how that goes. Exports renders the Job.
// acts tells the workloads that a copy does not run.
func Restore(b *build.Builder, acts func(workload metav1.Object) bool) {
	r := requestOf(b)
	releaseRecords(b, r)
	if r == nil {
		return
	}
	p, err := readProgress(b, r)
	started, unlisted := hasStarted(b, acts)
	if err := cmp.Or(err, unlisted); err != nil {
		b.Warn(importField, "cannot tell whether the restore has run: %v", err)
		b.Status.Restore = b.ArgoCD.Status.Restore
		return
	}
	if done := p.done(); done != "" {
		addRecord(b, r, map[string]string{doneKey: done})
		report(b, api.RestoreStatus{Source: r.source(), Phase: completed}, done)
		return
	}

	// Once all is written that can be, the instance runs. It may be the one that creates the namespaces that the rest waits for.
	written := p.result() != nil && p.result().Archive != ""
	status := api.RestoreStatus{Source: r.source(), Phase: build.Pending, Standby: !started && !written}
	if p.from == nil {
		b.Warn(importField, "restores nothing, because %q does not exist", r.export)
		if status.Standby {
			report(b, status, fmt.Sprintf("the controllers do not start until %q exists, or spec.import is removed", r.export))
		}
		return
	}
	addRecord(b, r, nil)
	if obstacle := p.obstacle(); obstacle != "" {
		b.Reject(importField, "%s", obstacle)
		report(b, status, obstacle)
		return
	}
	if p.record == nil || b.ArgoCD.Annotations[kinds.PausedAnnotation] == "true" {
		report(b, status, "the restore has not started")
		return
	}

	status.Phase, status.Attempt = running, p.attempt()
	job := r.jobName(status.Attempt)
	if r.export.Namespace != b.Namespace {
		grantRestore(b, r)
	}
	message := fmt.Sprintf("waiting for Job %s/%s to restore the backup", r.export.Namespace, job)
	if failure := p.failure(); failure != "" {
		message = fmt.Sprintf("%s. It is tried again every few minutes, or at once if you delete Job %s/%s", failure, r.export.Namespace, job)
		b.Reject(importField, "%s", message)
	}
	report(b, status, message)
}

// hasStarted reports whether the namespace runs a controller of Argo CD's already.
func hasStarted(b *build.Builder, acts func(metav1.Object) bool) (started bool, err error) {
	for _, kind := range []string{kinds.Deployment, kinds.StatefulSet} {
		names, unlisted := b.Cluster.List(kind, b.Namespace)
		err = cmp.Or(err, unlisted)
		started = started || slices.ContainsFunc(names, func(name string) bool {
			switch w := build.Live[kinds.Object](b, b.Ref(kind, name)).(type) {
			case *appsv1.Deployment:
				return acts(w) && ptr.Deref(w.Spec.Replicas, 1) > 0
			case *appsv1.StatefulSet:
				return acts(w) && ptr.Deref(w.Spec.Replicas, 1) > 0
			}
			return false
		})
	}
	return started, err
}

// obstacle says why no Job can start, or nothing. It tells nothing about an export that has not consented.
func (p progress) obstacle() string {
	e := withDefaults(p.from)
	name := "ArgoCDExport " + e.Namespace + "/" + e.Name
	if !e.consentsTo(p.instance.Namespace) {
		return fmt.Sprintf("%s does not list the namespace %s in spec.restoreNamespaces", name, p.instance.Namespace)
	}
	if !p.validArchive() {
		return "archive is not the name of a file"
	}
	if problem := e.invalidStorage(); problem != "" {
		return fmt.Sprintf("in %s, %s", name, problem)
	}
	// Secrets of other namespaces are not followed from here, but the export's status has what its Secret lacks.
	if problem := e.describeMissing(e.Status.MissingKeys, false); problem != "" {
		return fmt.Sprintf("for %s, %s", name, problem)
	}
	return ""
}

func (p progress) failure() string {
	if result := p.result(); result != nil {
		return result.Error
	}
	if p.job != nil {
		return jobFailure(p.job)
	}
	return ""
}

// addRecord gives the record no owner, so that an ArgoCD that is created again with the same spec finds it.
func addRecord(b *build.Builder, r *request, data map[string]string) {
	meta := b.DataMeta(r.recordName())
	meta.OwnerReferences = nil
	b.Add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: meta, Data: data}, record.Rules{Mode: record.Keys, Adopt: true, Orphan: true})
}

// releaseRecords makes the instance the owner of the records of other restores than r, which may be nil. The next plan prunes them.
func releaseRecords(b *build.Builder, r *request) {
	for _, name := range b.KnownNames(kinds.ConfigMap, b.Namespace) {
		if !b.Active() || !strings.HasPrefix(name, b.Name("restore-")) || (r != nil && name == r.recordName()) {
			continue
		}
		live := build.Live[*corev1.ConfigMap](b, b.Ref(kinds.ConfigMap, name))
		if live != nil && live.Annotations[kinds.ComponentAnnotation] == RestoreComponent && len(live.OwnerReferences) == 0 {
			b.Add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.DataMeta(name)}, record.Rules{Mode: record.Keys, Adopt: true})
		}
	}
}

func report(b *build.Builder, status api.RestoreStatus, message string) {
	condition := metav1.Condition{Type: "Restored", Status: metav1.ConditionFalse, Reason: status.Phase, Message: message}
	if status.Phase == completed {
		condition.Status = metav1.ConditionTrue
	}
	b.Status.Restore = &status
	b.Status.Conditions = append(b.Status.Conditions, condition)
}

// grantRestore lets the Job's account, in the export's namespace, write here until the restore has succeeded.
func grantRestore(b *build.Builder, r *request) {
	name := r.recordName()
	b.Own(kinds.Role, &rbacv1.Role{ObjectMeta: b.Meta(name), Rules: []rbacv1.PolicyRule{
		rights.Rule("", "configmaps secrets", "get create update"),
		rights.Rule("", "configmaps", "patch", name),
		rights.Rule("argoproj.io", "applications applicationsets appprojects notificationsconfigurations", "get list create update"),
		rights.Rule("argoproj.io", "applications", "delete"), // which some clusters ask for to change an owner
		rights.Rule("argoproj.io", "applicationsets/status applicationsets/finalizers", "update"),
		rights.Rule("argocd-image-updater.argoproj.io", "imageupdaters imageupdaters/status", "get create update"),
		// It marks the instance as a copy, and waits until the controllers have stopped.
		rights.Rule("argoproj.io", "argocds", "list"),
		rights.Rule("argoproj.io", "argocds", "get patch", b.ArgoCD.Name),
		rights.Rule("apps", "deployments statefulsets", "list"),
		rights.Rule("", "pods", "list"),
	}})
	b.Own(kinds.RoleBinding, &rbacv1.RoleBinding{
		ObjectMeta: b.Meta(name),
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kinds.Role, Name: name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: r.export.Namespace, Name: r.accountName()}},
	})
}
