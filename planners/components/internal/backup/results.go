package backup

import (
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/backupjob"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// sortByStart puts a Job that has not started last.
func sortByStart(jobs []*batchv1.Job) {
	slices.SortStableFunc(jobs, func(a, b *batchv1.Job) int {
		first, second := a.Status.StartTime, b.Status.StartTime
		switch {
		case first == nil && second == nil:
			return 0
		case first == nil:
			return 1
		case second == nil:
			return -1
		}
		return first.Compare(second.Time)
	})
}

// jobFailure returns Kubernetes' reason for giving a Job up, or nothing.
func jobFailure(job *batchv1.Job) string {
	for _, c := range job.Status.Conditions {
		if c.Type == batchv1.JobFailed && c.Status == corev1.ConditionTrue {
			return fmt.Sprintf("Job %s/%s failed (%s); its pods and Events say why", job.Namespace, job.Name, c.Reason)
		}
	}
	return ""
}

// jobOutcome prefers the job's own words. It has none if its pod never ran.
func jobOutcome(job *batchv1.Job) (phase, message string) {
	result := backupjob.ResultIn(job.Annotations)
	switch {
	case result.Succeeded():
		return completed, result.Warning
	case job.Status.Succeeded > 0:
		return completed, ""
	case result != nil: // even while the Job tries again
		return failed, result.Error
	case jobFailure(job) != "":
		return failed, jobFailure(job)
	}
	return build.Pending, ""
}

// lastBackup starts from the status, because Kubernetes keeps only the last few Jobs.
func lastBackup(e export, jobs []*batchv1.Job, cronJob *batchv1.CronJob) *api.Backup {
	last := e.Status.LastBackup
	for _, job := range jobs {
		result := backupjob.ResultIn(job.Annotations)
		if !result.Succeeded() {
			continue
		}
		if last == nil || last.Archive == "" || result.Time.After(last.Time.Time) {
			last = &api.Backup{Time: metav1.NewTime(result.Time), Archive: result.Archive, Size: result.Size}
		}
	}
	if last != nil && last.Archive != "" && !e.usesUpstreamTool() {
		return last
	}

	// argocd-operator's tool reports nothing, so only the time is known.
	var times []*metav1.Time
	if cronJob != nil {
		times = append(times, cronJob.Status.LastSuccessfulTime)
	}
	for _, job := range jobs {
		times = append(times, job.Status.CompletionTime)
	}
	for _, t := range times {
		if t != nil && (last == nil || last.Time.Before(t)) {
			last = &api.Backup{Time: *t}
		}
	}
	return last
}
