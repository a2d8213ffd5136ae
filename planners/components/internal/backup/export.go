// Package backup builds the jobs of ArgoCDExports, and the restore of one into an instance.
package backup

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/store/record"
)

const (
	completed  = "Completed"
	failed     = "Failed"
	exportUser = 999
)

// archive is an ArgoCDExport with its defaults filled in.
type archive struct {
	*api.ArgoCDExport
	backend, secret string
	claim           *corev1.PersistentVolumeClaimSpec
}

func newArchive(export *api.ArgoCDExport) archive {
	storage := cmp.Or(export.Spec.Storage, &api.ExportStorage{})
	return archive{
		ArgoCDExport: export, claim: storage.PVC,
		backend: cmp.Or(strings.ToLower(storage.Backend), "local"), secret: cmp.Or(storage.SecretName, build.Shorten(export.Name+"-export", build.MaxName)),
	}
}

// fault says why the backup can be neither made nor restored.
func (e archive) fault() string {
	switch {
	case !slices.Contains([]string{"local", "aws", "azure", "gcp"}, e.backend):
		return "spec.storage.backend is not one of local, aws, azure, gcp"
	case !build.ValidName(e.secret):
		return "spec.storage.secretName is not a valid name"
	}
	return ""
}

func (e archive) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Namespace: e.Namespace, Labels: build.StandardLabels(e.Name, name), OwnerReferences: build.OwnedBy(kinds.ArgoCDExport, e)}
}

// Exports run under the controller's account, so their jobs wait for an instance.
func Exports(b *build.Builder) {
	names, _ := b.Cluster.List(kinds.ArgoCDExport, b.Namespace) // while they are unknown, nothing of theirs is pruned
	for _, name := range names {
		export, err := build.Read[api.ArgoCDExport](b, b.Ref(kinds.ArgoCDExport, name))
		if b.Known(err) && export != nil && export.DeletionTimestamp == nil {
			b.SetStatus(kinds.ArgoCDExport, export, api.ArgoCDExportStatus{Phase: addExport(b, newArchive(export))})
		}
	}
}

func addExport(b *build.Builder, e archive) (phase string) {
	field := kinds.ArgoCDExport + " " + e.Name
	if build.ValidName(e.secret) { // whatever else is wrong, earlier backups need their key
		meta := e.meta(e.secret)
		meta.Labels[kinds.TrackedLabel] = "argocd"
		b.GenerateSecret(meta, nil, record.Rules{Recipes: []record.Recipe{build.PasswordRecipe("backup.key", 32)}})
	}
	if fault := e.fault(); fault != "" {
		b.Warn(field, "%s", fault)
		return failed
	}
	if e.backend == "local" {
		b.Seed(kinds.PersistentVolumeClaim, &corev1.PersistentVolumeClaim{ObjectMeta: e.meta(e.Name), Spec: *cmp.Or(e.claim, &corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("2Gi")}},
		})})
	}
	if b.ArgoCD == nil {
		return cmp.Or(e.Status.Phase, build.Pending)
	}
	if e.Spec.ArgoCD != b.ArgoCD.Name {
		b.Warn(field, "spec.argocd is %q, but the instance that is exported is %s", e.Spec.ArgoCD, b.ArgoCD.Name)
	}
	job := batchv1.JobSpec{Template: exportPod(b, e)}
	cron, cronStatus, _ := build.Get[*batchv1.CronJob](b, b.Ref(kinds.CronJob, e.Name))
	if e.Spec.Schedule != "" {
		b.Own(kinds.CronJob, &batchv1.CronJob{
			ObjectMeta: e.meta(e.Name),
			Spec:       batchv1.CronJobSpec{Schedule: e.Spec.Schedule, JobTemplate: batchv1.JobTemplateSpec{Spec: job}},
		})
		return schedulePhase(cronStatus)
	}
	live, jobStatus, _ := build.Get[*batchv1.Job](b, b.Ref(kinds.Job, e.Name))
	if live == nil && cron == nil && e.Status.Phase == completed {
		return completed // running it again would overwrite the backup
	}
	b.Seed(kinds.Job, &batchv1.Job{ObjectMeta: e.meta(e.Name), Spec: job})
	return jobPhase(jobStatus)
}

func jobPhase(raw json.RawMessage) string {
	var status batchv1.JobStatus
	_ = json.Unmarshal(raw, &status) // without one it is pending
	switch {
	case status.Succeeded > 0:
		return completed
	case slices.ContainsFunc(status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Type == batchv1.JobFailed && c.Status == corev1.ConditionTrue
	}):
		return failed
	}
	return build.Pending
}

// schedulePhase tells how the latest run went.
func schedulePhase(raw json.RawMessage) string {
	var status batchv1.CronJobStatus
	_ = json.Unmarshal(raw, &status) // without one it is pending
	switch {
	case status.LastScheduleTime == nil || len(status.Active) > 0:
		return build.Pending
	case status.LastSuccessfulTime == nil || status.LastSuccessfulTime.Before(status.LastScheduleTime):
		return failed
	}
	return completed
}

func exportPod(b *build.Builder, e archive) corev1.PodTemplateSpec {
	tool := backupTool(b, e, "export", nil)
	tool.ImagePullPolicy = corev1.PullAlways
	user := new(int64(exportUser))
	pod := corev1.PodSpec{
		ServiceAccountName: b.Name(argocd.Controller),
		RestartPolicy:      corev1.RestartPolicyOnFailure,
		SecurityContext:    &corev1.PodSecurityContext{RunAsUser: user, RunAsGroup: user, FSGroup: user},
		Containers:         []corev1.Container{tool},
		Volumes:            e.volumes(),
	}
	meta := metav1.ObjectMeta{Name: e.Name, Namespace: e.Namespace, Labels: build.StandardLabels(e.Name, e.Name)}
	pods.Schedule(b, &pod, "spec", api.Scheduling{}, &metav1.LabelSelector{MatchLabels: meta.Labels}, true)
	pods.SetSeccompProfile(b, &pod)
	return corev1.PodTemplateSpec{ObjectMeta: meta, Spec: pod}
}

// backupTool is the container that exports or imports.
func backupTool(b *build.Builder, e archive, verb string, resources *corev1.ResourceRequirements) corev1.Container {
	tool := pods.Container(b, resources, corev1.Container{
		Name:         "argocd-" + verb,
		Image:        pods.Image(b, e.Spec.ImageRef, "", pods.DefaultExportImage),
		Command:      []string{"uid_entrypoint.sh", "argocd-operator-util", verb, e.backend},
		VolumeMounts: []corev1.VolumeMount{pods.Mount("backup-storage", "/backups"), pods.Mount("secret-storage", "/secrets"), pods.Mount("tmp", "/tmp")},
	})
	if e.backend == "aws" {
		tool.Env = []corev1.EnvVar{pods.FromSecret("AWS_ACCESS_KEY_ID", e.secret, "aws.access.key.id"), pods.FromSecret("AWS_SECRET_ACCESS_KEY", e.secret, "aws.secret.access.key")}
	}
	return tool
}

func (e archive) volumes() []corev1.Volume {
	storage := pods.EmptyDir("backup-storage")
	if e.backend == "local" {
		storage.VolumeSource = corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: e.Name}}
	}
	return []corev1.Volume{storage, pods.SecretVolume("secret-storage", e.secret), pods.EmptyDir("tmp")}
}
