package backup

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/cert"

	"github.com/argolog/argolog/internal/backup/archive"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/backupjob"
	"github.com/argolog/argolog/planners/components"
)

const (
	// fieldManager is not the operator's, so that why tells a restore's writes from the operator's.
	fieldManager = "argolog-backup"
	// pageSize keeps a page of objects of the largest size within the memory of a small pod.
	pageSize = 25
)

type object = unstructured.Unstructured

// field gives the value at a path, or nothing if there is none of that type. The object may be nil.
func field[T any](o *object, path ...string) (value T) {
	if o == nil {
		return value
	}
	if found, _, err := unstructured.NestedFieldNoCopy(o.Object, path...); err == nil {
		value, _ = found.(T)
	}
	return value
}

func (o *Options) resource(kindName, namespace string) dynamic.ResourceInterface {
	kind := kinds.Get(kindName)
	return o.client.Resource(kind.GVK.GroupVersion().WithResource(kind.Resource)).Namespace(namespace)
}

// get gives nil for an object that does not exist.
func (o *Options) get(ctx context.Context, kind, namespace, name string) (*object, error) {
	live, err := o.resource(kind, namespace).Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	return live, err
}

// each lists a page at a time. A kind whose CRD the cluster lacks has no objects.
func (o *Options) each(ctx context.Context, kind, namespace string, visit archive.Visit) error {
	for options := (metav1.ListOptions{Limit: pageSize}); ; {
		page, err := o.resource(kind, namespace).List(ctx, options)
		if apierrors.IsNotFound(err) && options.Continue == "" {
			return nil
		} else if err != nil {
			return err
		}
		for i := range page.Items {
			if err := visit(&page.Items[i]); err != nil {
				return err
			}
		}
		if options.Continue = page.GetContinue(); options.Continue == "" {
			return nil
		}
	}
}

// annotate sets an annotation to a value in JSON, or with nil removes it. With a uid, it writes only to the object that has it.
func (o *Options) annotate(ctx context.Context, kind, name string, uid types.UID, key string, value any) error {
	if value != nil {
		value = string(quickjson.Marshal(value))
	}
	meta := map[string]any{"annotations": map[string]any{key: value}}
	if uid != "" {
		meta["uid"] = uid
	}
	patch, options := quickjson.Marshal(map[string]any{"metadata": meta}), metav1.PatchOptions{FieldManager: fieldManager}
	if _, err := o.resource(kind, o.Namespace).Patch(ctx, name, types.MergePatchType, patch, options); err != nil {
		return fmt.Errorf("write the annotation %s of %s %s: %w", key, kind, name, err)
	}
	return nil
}

// site is a namespace of this cluster.
type site struct {
	archive.Origin
	// instance is its ArgoCD, or nil.
	instance *object
}

// look finds the ArgoCD of a name or, with none, the oldest, which is the one that the operator runs.
func (o *Options) look(ctx context.Context, name string) (s site, err error) {
	s.Namespace = o.Namespace
	err = o.each(ctx, kinds.ArgoCD, o.Namespace, func(cr *object) error {
		isOldest := s.instance == nil || cr.GetCreationTimestamp().Time.Before(s.instance.GetCreationTimestamp().Time)
		if cr.GetName() == name || (name == "" && isOldest) {
			s.instance, s.Instance = cr, cr.GetName()
		}
		return nil
	})
	if err != nil {
		return s, fmt.Errorf("read the instance: %w", err)
	}
	s.Cluster, err = o.clusterIdentity(ctx)
	return s, err
}

// running is look for a command that needs an instance.
func (o *Options) running(ctx context.Context, name string) (site, error) {
	s, err := o.look(ctx, name)
	if err == nil && s.instance == nil {
		err = fmt.Errorf("namespace %s has no ArgoCD %s", o.Namespace, name)
	}
	return s, cmp.Or(err, s.beingDeleted())
}

func (s site) beingDeleted() error {
	if s.instance != nil && s.instance.GetDeletionTimestamp() != nil {
		return fmt.Errorf("ArgoCD %s/%s is being deleted", s.Namespace, s.Instance)
	}
	return nil
}

// clusterIdentity reads the certificate authorities that Kubernetes publishes in each namespace. Unlike the UID of kube-system,
// they need no right outside it. If the namespace is new or gone, another has the same.
func (o *Options) clusterIdentity(ctx context.Context) (digests []string, err error) {
	published, err := o.get(ctx, kinds.ConfigMap, o.Namespace, rootAuthorities)
	if err == nil && published == nil {
		published, err = o.get(ctx, kinds.ConfigMap, metav1.NamespaceDefault, rootAuthorities)
	}
	if err != nil && !apierrors.IsForbidden(err) {
		return nil, fmt.Errorf("identify the cluster: %w", err)
	}
	bundle := []byte(field[string](published, "data", "ca.crt"))
	if len(bundle) == 0 && err == nil { // it publishes none. The client's come second, as they may be those of a proxy for many clusters.
		bundle = o.trusted
	}
	authorities, err := cert.ParseCertsPEM(bundle)
	if err != nil {
		o.warnf("the cluster cannot be identified, because ConfigMap %s cannot be read or has no certificate", rootAuthorities)
	}
	for _, authority := range authorities {
		digests = append(digests, fmt.Sprintf("%.6x", sha256.Sum256(authority.RawSubjectPublicKeyInfo)))
	}
	return digests, nil
}

// UseExport takes the storage from an ArgoCDExport, and copies its Secret into an empty folder. It gives the export's recipients.
func (o *Options) UseExport(ctx context.Context, namespace, name, dir string) (recipients []string, err error) {
	live, err := o.resource(kinds.ArgoCDExport, namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, fmt.Errorf("read the export in namespace %s: %w", namespace, err)
	}
	// Only these fields are decoded, since a quantity in another can take any time to parse.
	export := api.ArgoCDExport{ObjectMeta: metav1.ObjectMeta{Name: name}}
	unstructured.RemoveNestedField(live.Object, "spec", "storage", "pvc")
	export.Spec.Storage = quickjson.As[*api.ExportStorage](field[any](live, "spec", "storage"))
	place := components.StorageOf(&export)
	secret, err := o.get(ctx, kinds.Secret, namespace, place.SecretName)
	if err != nil {
		return nil, fmt.Errorf("read the export's Secret: %w", err)
	}
	data := quickjson.As[corev1.Secret](secret).Data
	for key, value := range data {
		if err := os.WriteFile(filepath.Join(dir, key), value, 0o600); err != nil {
			return nil, err
		}
	}
	// The identity would be this user's own, whose token must not go to a server that the export's author chose.
	ownServer := slices.ContainsFunc([]string{backupjob.AWSEndpoint, backupjob.AzureEndpoint, backupjob.GCPEndpoint},
		func(key string) bool { return len(data[key]) > 0 })
	o.Storage.WorkloadIdentity = o.Storage.WorkloadIdentity || (place.WorkloadIdentity && !ownServer)
	o.Storage.Backend, o.Storage.Path, o.Storage.SecretDir = place.Backend, place.Path, dir
	return quickjson.As[[]string](field[any](live, "spec", "recipients")), nil
}
