package backup

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/backup/archive"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/written"
	"github.com/argolog/argolog/planners/api"
)

const rolloutStage = "rollout"

// stages are written one after another, so that what an object needs exists before it does. argocd-secret follows the other
// Secrets, because the operator answers a new password or token in those by writing to it. That must not undo its restore.
func stages() []string {
	return []string{
		rolloutStage, kinds.Secret, argoSecret, kinds.ConfigMap, kinds.ArgoCD,
		kinds.NotificationsConfiguration, kinds.AppProject, kinds.ApplicationSet, kinds.Application, kinds.ImageUpdater,
	}
}

// loaded is an archive that has been read whole, with the objects to restore sorted into stages.
type loaded struct {
	entry
	stages map[string]*archive.Spool
	// instance is the saved ArgoCD, or nil. It is in no stage.
	instance *object
	// elsewhere counts the objects in each namespace other than the instance's.
	elsewhere map[string]int
	// projectSources are the sourceNamespaces of all the projects.
	projectSources   []string
	tracking         map[string]string
	signingKey       string
	hasAdminPassword bool
}

// load chooses an archive and reads it. It then calls use.
func (o *Options) load(ctx context.Context, name string, at archive.Origin, use func(*loaded) error) (err error) {
	f, err := o.open(ctx)
	if err != nil {
		return err
	}
	l := &loaded{stages: map[string]*archive.Spool{}, elsewhere: map[string]int{}}
	defer func() {
		for _, spool := range l.stages {
			err = errors.Join(err, spool.Close())
		}
	}()
	if l.entry, err = f.choose(ctx, name, at); err != nil {
		return err
	}
	err = f.scan(ctx, &l.entry, func(saved *object) error {
		if kind := saved.GetKind(); kind != kinds.ArgoCD && !slices.Contains(savedKinds(), kind) {
			o.warnf("left out, because argolog does not restore that kind: every %s", kind)
			return nil
		}
		return l.take(saved)
	})
	if err != nil {
		return err
	}
	if len(l.stages) == 0 {
		return fmt.Errorf("%s holds nothing of Argo CD's", l.name)
	}
	return use(l)
}

func (l *loaded) take(o *object) error {
	makePortable(o, "")
	stage := o.GetKind()
	switch {
	case o.GetKind() == kinds.ArgoCD:
		l.instance = o
		return nil
	case o.GetNamespace() != "":
		l.elsewhere[o.GetNamespace()]++
	case o.GetKind() == kinds.AppProject:
		l.projectSources = append(l.projectSources, sourcePatterns(o)...)
	case is(o, kinds.ConfigMap, argoConfig): // it follows from the spec
		l.tracking = trackingIn(o)
		return nil
	case isData(o.GetKind()) && madeByOperator(o) && !holdsUserData(o):
		return nil
	case is(o, kinds.Secret, argoSecret):
		stage, l.signingKey = argoSecret, field[string](o, "data", written.SigningKey)
		// The server's certificate is for the old instance's host names.
		unstructured.RemoveNestedField(o.Object, "data", corev1.TLSCertKey)
		unstructured.RemoveNestedField(o.Object, "data", corev1.TLSPrivateKeyKey)
	case o.GetAnnotations()[adminAnnotation] != "":
		l.hasAdminPassword = field[string](o, "data", "admin.password") != ""
	}
	return l.add(stage, o)
}

// sourcePatterns gives the sourceNamespaces of an ArgoCD or an AppProject.
func sourcePatterns(o *object) []string {
	return quickjson.As[[]string](field[any](o, "spec", "sourceNamespaces"))
}

func (l *loaded) add(stage string, o *object) error {
	if l.stages[stage] == nil {
		spool, err := archive.NewSpool()
		if err != nil {
			return err
		}
		l.stages[stage] = spool
	}
	return l.stages[stage].Add(o)
}

// addInstance has the restore create the ArgoCD. With the record of its rollout, it starts on the images that it ran,
// and others that the spec or the operator ask for wait for their release.
func (l *loaded) addInstance() error {
	cr := l.instance
	rollout := quickjson.As[api.Rollout](field[any](cr, "status", "rollout"))
	delete(cr.Object, "status")
	unstructured.RemoveNestedField(cr.Object, "spec", "import")
	cr.SetFinalizers(nil)
	removeAnnotations(cr, kinds.ReleaseAnnotation)
	if err := l.add(kinds.ArgoCD, cr); err != nil || rollout.Running.Image == "" {
		return err
	}
	if rollout.Wanted.Images == rollout.Running.Images { // the operator takes a record only if it tells more than the spec does
		rollout = api.Rollout{Phase: api.PhaseComplete, Reason: api.Applied, Running: rollout.Running}
	}
	rollout.Released = false
	return l.add(rolloutStage, &object{Object: quickjson.As[map[string]any](corev1.ConfigMap{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: kinds.ConfigMap},
		ObjectMeta: metav1.ObjectMeta{Name: kinds.RolloutConfigMap(cr.GetName()), Labels: map[string]string{kinds.PartOfLabel: "argocd"}},
		Data:       map[string]string{kinds.RolloutKey: string(quickjson.Marshal(rollout))},
	})})
}
