// Package backup saves an Argo CD's applications, credentials and settings to an encrypted archive, and restores them.
//
// It runs in the Jobs that the planner makes for an ArgoCDExport and for spec.import, never in the operator's process.
// A Job tells the planner how it ended through an annotation: see package backupjob.
package backup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/argolog/argolog/internal/backup/storage"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/planners/backupjob"
)

// maxMessage limits an error in an annotation, from where it is copied to a status.
const maxMessage = 1000

// Options are what a backup and a restore have in common.
type Options struct {
	Client  dynamic.Interface
	Storage storage.Options
	// Namespace is the instance's.
	Namespace string
	// SourceNamespaces are the other namespaces that hold its Applications and ApplicationSets.
	SourceNamespaces []string
	// AdminSecret names the Secret with the admin's password. That name starts with the instance's, so a restore changes it.
	AdminSecret string
	// Log gets a line for each step.
	Log io.Writer
}

func (o *Options) logf(format string, args ...any) {
	fmt.Fprintln(o.Log, show.Clean(fmt.Sprintf(format, args...)))
}

func (o *Options) resource(kindName, namespace string) dynamic.ResourceInterface {
	kind := kinds.Get(kindName)
	return o.Client.Resource(kind.GVK.GroupVersion().WithResource(kind.Resource)).Namespace(namespace)
}

// openStorage returns the encryption key, the storage and the names of the files in it.
func (o *Options) openStorage(ctx context.Context) (key []byte, s storage.Storage, files []string, err error) {
	key, err = os.ReadFile(filepath.Join(o.Storage.SecretDir, backupjob.EncryptionKey))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil, fmt.Errorf("the export's Secret lacks %s", backupjob.EncryptionKey)
	}
	if err != nil {
		return nil, nil, nil, err
	}
	s, err = storage.Open(o.Storage)
	if err != nil {
		return nil, nil, nil, err
	}
	files, err = s.List(ctx)
	if err != nil {
		return nil, nil, nil, fmt.Errorf("list %s: %w", s, err)
	}
	return key, s, files, nil
}

// report records how the work ended on an object, and returns the work's error along with its own.
// With a uid, it writes only to the object that has that UID.
func (o *Options) report(ctx context.Context, kind, name string, uid types.UID, result backupjob.Result, failure error) error {
	if failure != nil {
		message := failure.Error()
		result = backupjob.Result{Error: strings.ToValidUTF8(message[:min(len(message), maxMessage)], "")}
	}
	result.Time = time.Now().UTC().Truncate(time.Second)
	value, _ := json.Marshal(result)
	patch, _ := json.Marshal(map[string]metav1.ObjectMeta{
		"metadata": {UID: uid, Annotations: map[string]string{backupjob.ResultAnnotation: string(value)}},
	})
	// A pod that is being stopped still says so.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 20*time.Second)
	defer cancel()
	_, err := o.resource(kind, o.Namespace).Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: fieldManager})
	if err != nil {
		err = fmt.Errorf("record the result on %s %s: %w", kind, name, err)
	}
	return errors.Join(failure, err)
}

// fieldManager is not the operator's, so that why tells a restore's writes from the operator's.
const fieldManager = "argolog-backup"
