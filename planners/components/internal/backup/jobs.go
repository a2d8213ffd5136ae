package backup

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/backupjob"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/planners/components/internal/tenancy"
)

const (
	// jobDeadline also ends a Job whose pod never starts.
	jobDeadline = time.Hour
	jobRetries  = 3
	// jobUser owns the files that argocd-operator's tool has left on a claim.
	jobUser = 999

	defaultRcloneImage = "docker.io/rclone/rclone:1.73.3"
	copiedProgram      = "/tmp/argolog"
)

func backupJob(b *build.Builder, e export, keep int32) batchv1.JobSpec {
	if e.usesUpstreamTool() {
		return upstreamJob(b, e)
	}
	args := []string{
		"create", "--namespace=" + b.Namespace, "--instance=" + b.ArgoCD.Name, "--export=" + e.Name, fmt.Sprint("--keep=", keep),
		"--job=$(JOB_NAME)",
	}
	for _, recipient := range e.Spec.Recipients {
		args = append(args, "--recipient="+recipient)
	}
	job := newJob(b, e, e.Name, rights.AccountName(b, argocd.Controller), e.Spec.Resources, append(args, sourceNamespaceArgs(b)...))
	container := &job.Template.Spec.Containers[0]
	container.Name = "argocd-export"
	container.Env = append(container.Env, corev1.EnvVar{Name: "JOB_NAME", ValueFrom: &corev1.EnvVarSource{
		FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.labels['job-name']"},
	}})
	return job
}

// sourceNamespaceArgs names the other namespaces in which the instance takes Applications.
func sourceNamespaceArgs(b *build.Builder) (args []string) {
	if !b.ClusterScoped || len(b.Spec.SourceNamespaces) == 0 {
		return nil
	}
	names, err := b.Cluster.List(kinds.Namespace, "")
	b.Known(err)
	matches := tenancy.Matcher(b.Spec.SourceNamespaces)
	for _, name := range names {
		if name != b.Namespace && matches(name) {
			args = append(args, "--source-namespace="+name)
		}
	}
	return args
}

// newJob runs "argolog backup" with args. For a bucket it runs in rclone's image, into which it first copies itself.
func newJob(b *build.Builder, e export, name, account string, resources *corev1.ResourceRequirements, args []string) batchv1.JobSpec {
	args = append(args, "--backend="+e.storage.Backend, "--secret-dir=/secrets")
	if e.storage.WorkloadIdentity {
		args = append(args, "--workload-identity")
	}
	if e.storage.Path != "" {
		args = append(args, "--path="+e.storage.Path)
	}
	main := pods.Container(b, resources, corev1.Container{
		Name: "argocd-import", Image: operatorImage(b), Command: []string{"argolog", "backup"}, Args: args,
		VolumeMounts: e.mounts(), TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
	})
	pod := corev1.PodSpec{ServiceAccountName: account, RestartPolicy: corev1.RestartPolicyNever, Volumes: e.volumes()}
	if !e.isLocal() {
		pod.InitContainers = []corev1.Container{pods.Container(b, resources, corev1.Container{
			Name: "copy-argolog", Image: main.Image, Command: []string{"argolog", "backup", "copy-program", copiedProgram},
			VolumeMounts: []corev1.VolumeMount{pods.Mount("tmp", "/tmp")},
		})}
		main.Image = pods.Image(b, api.ImageRef{}, build.RcloneImageVariable, defaultRcloneImage)
		main.Command = []string{copiedProgram, "backup"}
		main.Env = append(pods.ProxyEnv(b), writableHome())
	}
	pod.Containers = []corev1.Container{main}
	openShift, err := b.Cluster.Serves(kinds.ClusterVersion) // b.Platform is set only where there is an instance
	if b.Known(err) && !openShift {                          // which assigns a user itself
		pod.SecurityContext = asJobUser()
	}
	template := podTemplate(b, e, name, pod, false)
	if e.storage.WorkloadIdentity && e.storage.Backend == backupjob.Azure { // its webhook gives a token only to pods that ask
		template.Labels = build.Merged(template.Labels, map[string]string{"azure.workload.identity/use": "true"})
	}
	return batchv1.JobSpec{BackoffLimit: new(int32(jobRetries)), ActiveDeadlineSeconds: new(int64(jobDeadline.Seconds())), Template: template}
}

// operatorImage is the operator's own. Without the variable, it is the name that "make image" and the chart use by default.
func operatorImage(b *build.Builder) string {
	return cmp.Or(b.Settings.Env[build.OperatorImageVariable], "argolog:"+imageTag(b.Settings.Build))
}

// imageTag cuts a version such as v1.0.0+dirty to what a tag may hold.
func imageTag(version string) string {
	tag, _, _ := strings.Cut(version, "+")
	return cmp.Or(tag, "dev")
}

// upstreamJob runs argocd-operator's tool, which keeps one archive and reports nothing.
func upstreamJob(b *build.Builder, e export) batchv1.JobSpec {
	if e.Spec.Keep != 0 || e.storage.Path != "" {
		warn(b, e, "spec.keep and spec.storage.path have no effect on backups, because spec.image or spec.version selects argocd-operator's tool")
	}
	tool := pods.Container(b, e.Spec.Resources, corev1.Container{
		Name: "argocd-export", Image: pods.Image(b, e.Spec.ImageRef, "", pods.DefaultExportImage),
		Command:      []string{"uid_entrypoint.sh", "argocd-operator-util", "export", e.storage.Backend},
		VolumeMounts: pods.WithMounts(e.mounts(), pods.Mount("backup-storage", "/backups")),
	})
	tool.ImagePullPolicy = corev1.PullAlways
	pod := corev1.PodSpec{
		ServiceAccountName: rights.AccountName(b, argocd.Controller), RestartPolicy: corev1.RestartPolicyOnFailure,
		SecurityContext: asJobUser(), Volumes: e.volumes(),
	}
	if !e.isLocal() {
		pods.AddVolumes(&pod, pods.EmptyDir("backup-storage"))
		tool.Env = []corev1.EnvVar{writableHome()}
	}
	if e.storage.Backend == backupjob.AWS {
		tool.Env = append(tool.Env,
			pods.FromSecret("AWS_ACCESS_KEY_ID", e.storage.SecretName, backupjob.AWSKeyID),
			pods.FromSecret("AWS_SECRET_ACCESS_KEY", e.storage.SecretName, backupjob.AWSAccessKey))
	}
	pod.Containers = []corev1.Container{tool}
	return batchv1.JobSpec{Template: podTemplate(b, e, e.Name, pod, true)}
}

// writableHome is for the clouds' programs, which keep state there. The root file system is read-only.
func writableHome() corev1.EnvVar { return pods.Variable("HOME", "/tmp") }

func asJobUser() *corev1.PodSecurityContext {
	user := new(int64(jobUser))
	return &corev1.PodSecurityContext{RunAsUser: user, RunAsGroup: user, FSGroup: user}
}

func podTemplate(b *build.Builder, e export, name string, pod corev1.PodSpec, ignoreNodePlacement bool) corev1.PodTemplateSpec {
	meta := e.lastingMeta(name)
	pods.Schedule(b, &pod, "spec", api.Scheduling{}, &metav1.LabelSelector{MatchLabels: meta.Labels}, ignoreNodePlacement)
	pods.SetSeccompProfile(b, &pod)
	return corev1.PodTemplateSpec{ObjectMeta: meta, Spec: pod}
}

func (e export) mounts() (mounts []corev1.VolumeMount) {
	if e.isLocal() {
		mounts = append(mounts, pods.Mount("backup-storage", "/backups"))
	}
	return append(mounts, pods.Mount("secret-storage", "/secrets"), pods.Mount("tmp", "/tmp"))
}

func (e export) volumes() (volumes []corev1.Volume) {
	if e.isLocal() {
		claim := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: e.Name}
		volumes = append(volumes, corev1.Volume{Name: "backup-storage", VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: claim}})
	}
	secret := pods.SecretVolume("secret-storage", e.storage.SecretName)
	if e.isLocal() && !e.needsKey() {
		secret = pods.Optional(secret)
	}
	return append(volumes, secret, pods.EmptyDir("tmp"))
}
