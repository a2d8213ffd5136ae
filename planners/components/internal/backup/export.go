// Package backup builds the Jobs that back an instance up and restore it. They run package internal/backup.
//
// Both kinds of Job run in the export's namespace, so its claim, key and credentials never leave it. An instance asks
// for a restore through its status (see Restore), and the export answers with a Job if it consents (see Exports).
package backup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/backupjob"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// The phases of an export and of a restore, beside build.Pending.
const (
	running   = "Running"
	completed = "Completed"
	failed    = "Failed"
)

const defaultKeep = 7

// export is an ArgoCDExport with its defaults filled in.
type export struct {
	*api.ArgoCDExport
	storage api.ExportStorage
}

func withDefaults(resource *api.ArgoCDExport) export { return export{resource, StorageOf(resource)} }

// StorageOf gives an export's storage with its defaults.
func StorageOf(resource *api.ArgoCDExport) api.ExportStorage {
	storage := *cmp.Or(resource.Spec.Storage, &api.ExportStorage{})
	storage.Backend = cmp.Or(strings.ToLower(storage.Backend), backupjob.Local)
	storage.SecretName = cmp.Or(storage.SecretName, build.Shorten(resource.Name+"-export", build.MaxName))
	storage.Path = strings.Trim(storage.Path, "/")
	return storage
}

func (e export) isLocal() bool { return e.storage.Backend == backupjob.Local }

// usesUpstreamTool reports whether the export names an image. Those that people have named hold argocd-operator's tool.
func (e export) usesUpstreamTool() bool { return e.Spec.ImageRef != api.ImageRef{} }

func (e export) needsKey() bool { return len(e.Spec.Recipients) == 0 }

func (e export) consentsTo(namespace string) bool {
	return namespace == e.Namespace || slices.Contains(e.Spec.RestoreNamespaces, namespace)
}

// invalidStorage says why a backup can be neither made nor restored, or nothing.
func (e export) invalidStorage() string {
	switch {
	case !slices.Contains([]string{backupjob.Local, backupjob.AWS, backupjob.Azure, backupjob.GCP}, e.storage.Backend):
		return "spec.storage.backend is not one of local, aws, azure, gcp"
	case !build.ValidName(e.storage.SecretName):
		return "spec.storage.secretName is not a valid name"
	case e.storage.Path != "" && !backupjob.ValidPath(e.storage.Path):
		return "spec.storage.path must be folder names of letters, digits, '.', '_' and '-', with / between them"
	case e.usesUpstreamTool() && (!e.needsKey() || e.storage.WorkloadIdentity):
		return "spec.recipients and spec.storage.workloadIdentity do not work with argocd-operator's tool: remove spec.image and spec.version"
	}
	return ""
}

func (e export) meta(name string) metav1.ObjectMeta {
	meta := e.lastingMeta(name)
	meta.OwnerReferences = build.OwnedBy(kinds.ArgoCDExport, e)
	return meta
}

// lastingMeta has no owner. It is for the key and the claim, which are needed most when the export is gone.
func (e export) lastingMeta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Namespace: e.Namespace, Labels: build.StandardLabels(e.Name, name)}
}

// Exports renders each ArgoCDExport of the namespace, which needs no ArgoCD.
func Exports(b *build.Builder) {
	b.Exports = map[string]api.ArgoCDExportStatus{}
	for _, name := range b.KnownNames(kinds.ArgoCDExport, b.Namespace) {
		resource, err := build.Read[api.ArgoCDExport](b, b.Ref(kinds.ArgoCDExport, name))
		if !b.Known(err) || resource == nil || resource.DeletionTimestamp != nil {
			continue
		}
		b.Exports[name] = renderExport(b, withDefaults(resource))
		b.SetStatus(kinds.ArgoCDExport, resource, b.Exports[name])
	}
}

func renderExport(b *build.Builder, e export) api.ArgoCDExportStatus {
	status := api.ArgoCDExportStatus{Phase: cmp.Or(e.Status.Phase, build.Pending), LastBackup: e.Status.LastBackup}
	addKey(b, e)
	if e.isLocal() {
		addClaim(b, e)
	}
	status.MissingKeys = missingKeys(b, e)
	problem := cmp.Or(e.invalidStorage(), e.describeMissing(status.MissingKeys, b.Secret(e.storage.SecretName).Absent()))
	restores := restoresFrom(b, e)
	if problem == "" {
		addRestoreJobs(b, e, restores)
	}
	if len(restores) == 0 && b.Secret(e.storage.SecretName).Value(backupjob.Identity) != "" {
		warn(b, e, "no restore needs %s now, and it opens the backups: remove it from Secret %s", backupjob.Identity, e.storage.SecretName)
	}

	// A backup runs under the controller's account, so it waits for an instance.
	if b.ArgoCD == nil {
		status.Message = "the namespace has no ArgoCD to back up"
	} else {
		problem = cmp.Or(problem, invalidSchedule(e))
		addBackups(b, e, &status, problem, len(restores) > 0)
		if !b.Copy {
			status.StaleAfter = staleAfter(e, status)
		}
	}
	if problem != "" {
		status.Phase, status.Message = failed, problem
	}
	if status.Phase == failed && status.Message != "" {
		warn(b, e, "%s", status.Message)
	}
	return status
}

func warn(b *build.Builder, e export, format string, args ...any) {
	b.Warn(kinds.ArgoCDExport+" "+e.Name, format, args...)
}

// addKey generates the encryption key, whatever else is wrong with the export.
func addKey(b *build.Builder, e export) {
	name := e.storage.SecretName
	alreadyWanted := slices.ContainsFunc(b.Component.Objects, func(o build.Object) bool {
		return o.Kind == kinds.Secret && o.Manifest.GetName() == name // exports may share a Secret
	})
	if !e.needsKey() || !build.ValidName(name) || alreadyWanted {
		return
	}
	secret := b.Secret(name)
	// A bucket's Secret must come from the user, and another controller would remove a key that it does not know.
	if secret.OtherController() != nil || (!e.isLocal() && secret.Object == nil) {
		return
	}
	meta := e.lastingMeta(name)
	meta.Labels[kinds.TrackedLabel] = "argocd"
	b.GenerateSecret(meta, nil, record.Rules{Orphan: true, Recipes: []record.Recipe{build.PasswordRecipe(backupjob.EncryptionKey, 32)}})
}

// missingKeys gives those that the export's Secret lacks. If that cannot be read, the Job finds out.
func missingKeys(b *build.Builder, e export) []string {
	secret := b.Secret(e.storage.SecretName)
	if secret.Unknown {
		return nil
	}
	has := func(key string) bool { return secret.Value(key) != "" }
	missing := backupjob.MissingCredentials(e.storage.Backend, e.storage.WorkloadIdentity, has)
	if e.needsKey() && secret.OtherController() != nil && !has(backupjob.EncryptionKey) {
		missing = append(missing, backupjob.EncryptionKey)
	}
	return missing
}

func (e export) describeMissing(keys []string, secretAbsent bool) string {
	switch {
	case len(keys) == 0:
		return ""
	case secretAbsent:
		return fmt.Sprintf("Secret %s does not exist; create it with the keys %s", e.storage.SecretName, strings.Join(keys, ", "))
	}
	return fmt.Sprintf("Secret %s lacks %s", e.storage.SecretName, strings.Join(keys, ", "))
}

func addClaim(b *build.Builder, e export) {
	spec := cmp.Or(e.storage.PVC, &corev1.PersistentVolumeClaimSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("2Gi")}},
	})
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: e.lastingMeta(e.Name), Spec: *spec}
	b.Add(kinds.PersistentVolumeClaim, claim, record.Rules{Mode: record.Seed, Orphan: true})
}
