package backup

import (
	"cmp"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/backupjob"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/store/record"
)

// retryAfterSeconds is how long a failed restore's Job stays. It is then created again.
const retryAfterSeconds = 300

// A request is an instance's spec.import.
type request struct {
	// instance has the spec and the names of the ArgoCD, which may be in another namespace than the export.
	instance *build.Builder
	export   record.Ref
	archive  string
}

// requestOf returns nil for an instance that has no spec.import.
func requestOf(instance *build.Builder) *request {
	from := instance.Spec.Import
	if from == nil || !instance.Active() {
		return nil
	}
	export := record.Ref{Kind: kinds.ArgoCDExport, Namespace: cmp.Or(from.Namespace, instance.Namespace), Name: from.Name}
	return &request{instance: instance, export: export, archive: from.Archive}
}

// source identifies what is asked for. A restore runs once for each source.
func (r *request) source() string {
	source := r.export.Namespace + "/" + r.export.Name
	if r.archive != "" {
		source += "/" + r.archive
	}
	return source
}

// stored returns what the instance's status says about this source.
func (r *request) stored() api.RestoreStatus {
	status := r.instance.ArgoCD.Status.Restore
	if status == nil || status.Source != r.source() {
		return api.RestoreStatus{}
	}
	return *status
}

// recordName is the instance's ConfigMap on which the Job records its result.
func (r *request) recordName() string { return r.instance.Name("restore-" + shortHash(r.source())) }

// accountName is that of the Job's ServiceAccount, if the export is in another namespace. A cloud's trust policy may name it.
func (r *request) accountName() string { return build.Shorten(r.export.Name+"-restore", build.MaxName) }

// jobName hashes attempt, which the instance's tenant can choose: it must not select an object in the export's namespace.
func (r *request) jobName(attempt string) string {
	const room = build.MaxName - len("-restore-") - hashLength
	return build.Shorten(r.export.Name, room) + "-restore-" + shortHash(r.instance.Namespace+"/"+attempt)
}

func (r *request) validArchive() bool { return r.archive == "" || backupjob.ValidPath(r.archive) }

const hashLength = 10

func shortHash(text string) string { return record.Sum([]byte(text)).String()[:hashLength] }

// restoresFrom returns the unfinished restores that ask for an export and have its consent.
func restoresFrom(b *build.Builder, e export) (requests []*request) {
	for _, instance := range append(instancesIn(b, e.Spec.RestoreNamespaces), b) {
		r := requestOf(instance)
		asks := r != nil && r.export == b.Ref(kinds.ArgoCDExport, e.Name)
		if asks && r.stored().Phase != completed {
			requests = append(requests, r)
		}
	}
	return requests
}

// instancesIn returns a builder for each ArgoCD in other namespaces. One that cannot be read is left out, so that it blocks nothing here.
func instancesIn(b *build.Builder, namespaces []string) (instances []*build.Builder) {
	for _, namespace := range slices.Compact(slices.Sorted(slices.Values(namespaces))) {
		if namespace == b.Namespace || namespace == "" {
			continue
		}
		for _, name := range b.KnownNames(kinds.ArgoCD, namespace) {
			observed, err := b.Cluster.Get(record.Ref{Kind: kinds.ArgoCD, Namespace: namespace, Name: name})
			if err == nil && observed != nil && observed.ArgoCD != nil {
				inputs := *b.Inputs
				inputs.Namespace, inputs.ArgoCD = namespace, observed.ArgoCD
				instances = append(instances, build.New(inputs))
			}
		}
	}
	return instances
}

// addRestoreJobs starts each restore once its instance's status says that it is prepared.
func addRestoreJobs(b *build.Builder, e export, requests []*request) {
	var forOthers string
	for _, r := range requests {
		status := r.stored()
		if status.Phase != running || !r.validArchive() {
			continue
		}
		args := []string{"restore", "--namespace=" + r.instance.Namespace, "--record=" + r.recordName()}
		if r.archive != "" {
			args = append(args, "--archive="+r.archive)
		}
		name, account, resources := r.jobName(status.Attempt), r.accountName(), e.Spec.Resources
		if r.instance.Namespace == e.Namespace {
			account, resources = rights.AccountName(b, argocd.Controller), cmp.Or(resources, b.Spec.Controller.Resources)
		} else {
			forOthers = account
		}
		job := newJob(b, e, name, account, resources, args)
		job.TTLSecondsAfterFinished = new(int32(retryAfterSeconds))
		b.Seed(kinds.Job, &batchv1.Job{ObjectMeta: e.meta(name), Spec: job})
	}
	if forOthers == "" {
		return
	}
	account := &corev1.ServiceAccount{ObjectMeta: e.meta(forOthers)}
	if e.storage.WorkloadIdentity && b.ArgoCD != nil { // the same cloud identity as that of the backups
		controller := rights.AccountManifest(b, rights.ControllerIdentity(b), build.ControllerField, b.Spec.Controller.ServiceAccountAnnotations)
		account.Annotations = controller.Annotations
	}
	b.Own(kinds.ServiceAccount, account)
}
