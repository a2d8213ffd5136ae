package components

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

const (
	completed  = "Completed"
	failed     = "Failed"
	exportUser = 999
)

// backup is an ArgoCDExport with its defaults filled in.
type backup struct {
	*api.ArgoCDExport
	backend, secret string
	claim           *corev1.PersistentVolumeClaimSpec
}

func newBackup(export *api.ArgoCDExport) backup {
	storage := cmp.Or(export.Spec.Storage, &api.ExportStorage{})
	return backup{
		ArgoCDExport: export, claim: storage.PVC,
		backend: cmp.Or(strings.ToLower(storage.Backend), "local"), secret: cmp.Or(storage.SecretName, shorten(export.Name+"-export", maxName)),
	}
}

// fault says why the backup can be neither made nor restored.
func (e backup) fault() string {
	switch {
	case !slices.Contains([]string{"local", "aws", "azure", "gcp"}, e.backend):
		return "spec.storage.backend is not one of local, aws, azure, gcp"
	case !validName(e.secret):
		return "spec.storage.secretName is not a valid name"
	}
	return ""
}

func (e backup) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Namespace: e.Namespace, Labels: standardLabels(e.Name, name), OwnerReferences: ownedBy(kinds.ArgoCDExport, e)}
}

// exports run under the controller's account, so their jobs wait for an instance.
func exports(b *builder) {
	names, _ := b.Cluster.List(kinds.ArgoCDExport, b.Namespace) // while they are unknown, nothing of theirs is pruned
	for _, name := range names {
		export, err := read[api.ArgoCDExport](b.instance, b.ref(kinds.ArgoCDExport, name))
		if b.known(err) && export != nil && export.DeletionTimestamp == nil {
			b.setStatus(kinds.ArgoCDExport, export, api.ArgoCDExportStatus{Phase: b.export(newBackup(export))})
		}
	}
}

func (b *builder) export(e backup) (phase string) {
	field := kinds.ArgoCDExport + " " + e.Name
	if validName(e.secret) { // whatever else is wrong, earlier backups need their key
		meta := e.meta(e.secret)
		meta.Labels[kinds.TrackedLabel] = "argocd"
		b.generate(meta, nil, record.Rules{Recipes: []record.Recipe{password("backup.key", 32)}})
	}
	if fault := e.fault(); fault != "" {
		b.warn(field, "%s", fault)
		return failed
	}
	if e.backend == "local" {
		b.seed(kinds.PersistentVolumeClaim, &corev1.PersistentVolumeClaim{ObjectMeta: e.meta(e.Name), Spec: *cmp.Or(e.claim, &corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("2Gi")}},
		})})
	}
	if b.cr == nil {
		return cmp.Or(e.Status.Phase, pending)
	}
	if e.Spec.ArgoCD != b.cr.Name {
		b.warn(field, "spec.argocd is %q, but the instance that is exported is %s", e.Spec.ArgoCD, b.cr.Name)
	}
	job := batchv1.JobSpec{Template: b.exportPod(e)}
	cron, cronStatus, _ := get[*batchv1.CronJob](b.instance, b.ref(kinds.CronJob, e.Name))
	if e.Spec.Schedule != "" {
		b.own(kinds.CronJob, &batchv1.CronJob{
			ObjectMeta: e.meta(e.Name),
			Spec:       batchv1.CronJobSpec{Schedule: e.Spec.Schedule, JobTemplate: batchv1.JobTemplateSpec{Spec: job}},
		})
		return schedulePhase(cronStatus)
	}
	live, jobStatus, _ := get[*batchv1.Job](b.instance, b.ref(kinds.Job, e.Name))
	if live == nil && cron == nil && e.Status.Phase == completed {
		return completed // running it again would overwrite the backup
	}
	b.seed(kinds.Job, &batchv1.Job{ObjectMeta: e.meta(e.Name), Spec: job})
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
	return pending
}

// schedulePhase tells how the latest run went.
func schedulePhase(raw json.RawMessage) string {
	var status batchv1.CronJobStatus
	_ = json.Unmarshal(raw, &status) // without one it is pending
	switch {
	case status.LastScheduleTime == nil || len(status.Active) > 0:
		return pending
	case status.LastSuccessfulTime == nil || status.LastSuccessfulTime.Before(status.LastScheduleTime):
		return failed
	}
	return completed
}

func (b *builder) exportPod(e backup) corev1.PodTemplateSpec {
	tool := b.backupTool(e, "export", nil)
	tool.ImagePullPolicy = corev1.PullAlways
	user := new(int64(exportUser))
	pod := corev1.PodSpec{
		ServiceAccountName: b.name(controllerProcess),
		RestartPolicy:      corev1.RestartPolicyOnFailure,
		SecurityContext:    &corev1.PodSecurityContext{RunAsUser: user, RunAsGroup: user, FSGroup: user},
		Containers:         []corev1.Container{tool},
		Volumes:            e.volumes(),
	}
	meta := metav1.ObjectMeta{Name: e.Name, Namespace: e.Namespace, Labels: standardLabels(e.Name, e.Name)}
	b.schedule(&pod, "spec", api.Scheduling{}, &metav1.LabelSelector{MatchLabels: meta.Labels}, true)
	b.confine(&pod)
	return corev1.PodTemplateSpec{ObjectMeta: meta, Spec: pod}
}

// backupTool is the container that exports or imports.
func (b *builder) backupTool(e backup, verb string, resources *corev1.ResourceRequirements) corev1.Container {
	tool := b.container(resources, corev1.Container{
		Name:         "argocd-" + verb,
		Image:        b.image(e.Spec.ImageRef, "", exportImage),
		Command:      []string{"uid_entrypoint.sh", "argocd-operator-util", verb, e.backend},
		VolumeMounts: []corev1.VolumeMount{mount("backup-storage", "/backups"), mount("secret-storage", "/secrets"), mount("tmp", "/tmp")},
	})
	if e.backend == "aws" {
		tool.Env = []corev1.EnvVar{fromSecret("AWS_ACCESS_KEY_ID", e.secret, "aws.access.key.id"), fromSecret("AWS_SECRET_ACCESS_KEY", e.secret, "aws.secret.access.key")}
	}
	return tool
}

func (e backup) volumes() []corev1.Volume {
	storage := emptyDir("backup-storage")
	if e.backend == "local" {
		storage.VolumeSource = corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: e.Name}}
	}
	return []corev1.Volume{storage, secretVolume("secret-storage", e.secret), emptyDir("tmp")}
}

// restore has the controller's pod import a backup first. The claim and the Secret are looked for in the instance's namespace.
func (b *builder) restore(pod *corev1.PodSpec) {
	from := b.spec.Import
	if from == nil {
		return
	}
	ref := record.Ref{Kind: kinds.ArgoCDExport, Namespace: cmp.Or(from.Namespace, b.Namespace), Name: from.Name}
	switch export, err := read[api.ArgoCDExport](b.instance, ref); {
	case !b.known(err):
	case export == nil:
		b.warn("spec.import", "has no effect, because %q does not exist", ref)
	case newBackup(export).fault() != "":
		b.reject("spec.import", "in %s, %s", ref, newBackup(export).fault())
	default:
		tool := b.backupTool(newBackup(export), "import", b.spec.Controller.Resources)
		tool.Env = append(tool.Env, b.proxyEnv()...)
		pod.InitContainers = append(pod.InitContainers, tool)
		provide(pod, newBackup(export).volumes()...)
	}
}
