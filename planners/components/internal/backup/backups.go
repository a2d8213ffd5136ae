package backup

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// addBackups renders the CronJob or the one Job, and fills in the status. With a problem, no new backup starts.
// beingRestored means that some instance waits for one of this export's archives.
func addBackups(b *build.Builder, e export, status *api.ArgoCDExportStatus, problem string, beingRestored bool) {
	if e.Spec.ArgoCD != b.ArgoCD.Name {
		warn(b, e, "spec.argocd is %q, but the instance that is exported is %s", e.Spec.ArgoCD, b.ArgoCD.Name)
	}
	keep := cmp.Or(max(e.Spec.Keep, 0), defaultKeep)
	if beingRestored {
		keep = 0 // which deletes nothing
	}
	cronJob := known[batchv1.CronJob](b, b.Ref(kinds.CronJob, e.Name))
	jobs := jobsOf(b, e)
	scheduled := cronJob != nil && !ptr.Deref(cronJob.Spec.Suspend, false)
	// Until its own restore has succeeded, a backup of the instance would become the newest archive.
	// argocd-operator's tool would even overwrite the only one.
	waits := awaitsRestore(b, scheduled || len(jobs) > 0 || e.Status.Phase == completed) || (beingRestored && e.usesUpstreamTool())
	mayStart := problem == "" && !waits && !b.Copy

	switch {
	case e.invalidStorage() != "" || invalidSchedule(e) != "":
	case e.Spec.Schedule != "":
		b.Own(kinds.CronJob, &batchv1.CronJob{ObjectMeta: e.meta(e.Name), Spec: batchv1.CronJobSpec{
			Schedule: e.Spec.Schedule, Suspend: new(!mayStart),
			// With these labels the operator sees the Jobs, and so their results.
			JobTemplate: batchv1.JobTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: e.meta(e.Name).Labels}, Spec: backupJob(b, e, keep)},
		}})
		status.Phase = schedulePhase(cronJob)
	default:
		exists := len(jobs) > 0 && cronJob == nil
		hasRun := cronJob == nil && e.Status.Phase == completed // and its Job may have been deleted since
		if exists || (mayStart && !hasRun) {
			b.Seed(kinds.Job, &batchv1.Job{ObjectMeta: e.meta(e.Name), Spec: backupJob(b, e, keep)})
		}
		if !hasRun {
			status.Phase = build.Pending
		}
	}

	if len(jobs) > 0 {
		status.Phase, status.Message = jobOutcome(jobs[len(jobs)-1])
	}
	status.LastBackup = lastBackup(e, jobs, cronJob)
	if waits {
		status.Message = "backups wait until a restore has succeeded"
	} else if b.Copy { // beside the original's, its archives would make the next restore ambiguous
		status.Message = "backups wait until the copy is promoted"
	}
}

// known gives nil for a Job or CronJob that is absent or unknown. One that is wanted and unknown blocks the component by itself.
func known[T any](b *build.Builder, ref record.Ref) *T {
	object, _ := build.Read[T](b, ref) //nolint:errcheck // unknown gives nil
	return object
}

// jobsOf returns the backup Jobs of an export's present mode, scheduled or not, in the order in which they started.
func jobsOf(b *build.Builder, e export) (jobs []*batchv1.Job) {
	for _, name := range b.KnownNames(kinds.Job, b.Namespace) {
		job := known[batchv1.Job](b, b.Ref(kinds.Job, name))
		if job == nil {
			continue
		}
		owner := metav1.GetControllerOfNoCopy(job)
		fromCronJob := owner != nil && owner.Kind == kinds.CronJob && owner.Name == e.Name
		if (e.Spec.Schedule != "" && fromCronJob) || (e.Spec.Schedule == "" && name == e.Name) {
			jobs = append(jobs, job)
		}
	}
	sortByStart(jobs)
	return jobs
}

// schedulePhase tells how the latest run went when its Job is not known, as for those that argocd-operator's CronJob made.
func schedulePhase(cronJob *batchv1.CronJob) string {
	if cronJob == nil {
		return build.Pending
	}
	status := cronJob.Status
	switch {
	case status.LastScheduleTime == nil || len(status.Active) > 0:
		return build.Pending
	case status.LastSuccessfulTime == nil || status.LastSuccessfulTime.Before(status.LastScheduleTime):
		return failed
	}
	return completed
}

// parseSchedule returns nil for a schedule with a time zone, which a planner cannot look up.
func parseSchedule(text string) (cron.Schedule, error) {
	if text == "" || strings.Contains(text, "TZ=") {
		return nil, nil
	}
	return cron.ParseStandard(text)
}

func invalidSchedule(e export) string {
	if _, err := parseSchedule(e.Spec.Schedule); err != nil {
		return fmt.Sprintf("spec.schedule is not in cron's format: %v", err)
	}
	return ""
}

// staleAfter is when the next backup must have succeeded: its scheduled start, and the time that a Job may take.
func staleAfter(e export, status api.ArgoCDExportStatus) *metav1.Time {
	due := e.CreationTimestamp.UTC()
	if status.LastBackup != nil {
		due = status.LastBackup.Time.UTC()
	}
	schedule, err := parseSchedule(e.Spec.Schedule)
	switch {
	case err != nil: // no backup will come, so one is due already
	case e.Spec.Schedule == "":
		if status.Phase == completed {
			return nil
		}
	case schedule == nil:
		return nil
	default:
		due = cmp.Or(schedule.Next(due), due) // there is no next run for a date such as 30 February
	}
	return new(metav1.NewTime(due.Add(jobDeadline).Truncate(time.Second)))
}
