// Package backup saves an Argo CD's applications, credentials and settings to an encrypted archive, and restores them.
//
// It runs in the Jobs that the planner makes for an ArgoCDExport and for spec.import, and on users' machines, but never
// in the operator's process. A Job tells the planner how it ended through an annotation: see package backupjob.
package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/backup/storage"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/backupjob"
)

// maxMessage limits a message in an annotation, from where it is copied to a status.
const maxMessage = 2000

// Options are what all the commands have in common.
type Options struct {
	Storage storage.Options
	// IdentityFile has age identities, in place of the Secret's backup.identity.
	IdentityFile string
	// Namespace is the instance's.
	Namespace string
	// SourceNamespaces are taken for the instance's, beside those that the cluster shows to be.
	SourceNamespaces []string
	// Log gets a line for each step.
	Log io.Writer

	client dynamic.Interface
	// trusted holds the certificate authorities that the client has for the API server.
	trusted []byte
	// mu guards warnings, which say what a success left undone.
	mu       sync.Mutex
	warnings []string
}

// Connect sets the cluster. Listing and verifying work without one.
func (o *Options) Connect(config *rest.Config) (err error) {
	if err := rest.LoadTLSFiles(config); err != nil {
		return err
	}
	config.WarningHandler, o.trusted = o, config.CAData
	o.client, err = dynamic.NewForConfig(config)
	return err
}

// HandleWarningHeader passes on the API server's word that it drops a field.
func (o *Options) HandleWarningHeader(_ int, _, text string) {
	if strings.HasPrefix(text, "unknown field") {
		o.warnf("this cluster's CRDs drop the %s", text)
	}
}

func (o *Options) logf(format string, args ...any) {
	fmt.Fprintln(o.Log, show.Clean(fmt.Sprintf(format, args...))) //nolint:errcheck // the work goes on if nobody reads this
}

func (o *Options) warnf(format string, args ...any) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if warning := fmt.Sprintf(format, args...); !slices.Contains(o.warnings, warning) {
		o.warnings = append(o.warnings, warning)
		o.logf("warning: %s", warning)
	}
}

// report records how the work ended on an object, and returns the work's error along with its own.
func (o *Options) report(ctx context.Context, kind, name string, uid types.UID, result backupjob.Result, failure error) error {
	brief := func(text string) string { return words.Cut(text, maxMessage) }
	result.Time, result.Warning = time.Now().UTC().Truncate(time.Second), brief(strings.Join(o.warnings, "; "))
	if failure != nil {
		result.Error = brief(failure.Error())
	}
	// A pod that is being stopped still says so.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 20*time.Second)
	defer cancel()
	return errors.Join(failure, o.annotate(ctx, kind, name, uid, backupjob.ResultAnnotation, result))
}
