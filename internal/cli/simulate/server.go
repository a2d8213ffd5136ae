package simulate

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/recipes"
	"github.com/argolog/argolog/store/record"
)

// server is the API server and its controllers, as the actuator sees them. The folded state is its storage.
// Outside a vault, a Secret's values are the fingerprints that the log has of them.
type server struct {
	*Cluster
	plan *record.Plan
	// made holds what the log would say of the values that recipes have just made up for a Secret.
	made map[record.Ref]*record.Secret
}

// The resourceVersions of an object that is read, and of one that a write has changed.
const asRead, changed = "1", "2"

func (s *server) Get(_ context.Context, ref record.Ref) (kinds.Object, error) {
	obj := s.Cluster.Get(ref)
	if obj == nil {
		return nil, apierrors.NewNotFound(kinds.Get(ref.Kind).GVR().GroupResource(), ref.Name)
	}
	if withValues := s.Secret(ref); withValues != nil {
		obj = withValues
	}
	obj.SetResourceVersion(asRead)
	return obj, nil
}

func (s *server) Create(_ context.Context, k *kinds.Kind, obj kinds.Object, dryRun bool) (kinds.Object, error) {
	if s.state.Object(kube.RefOf(k, obj)) != nil {
		return nil, apierrors.NewAlreadyExists(k.GVR().GroupResource(), obj.GetName())
	}
	s.identify(obj)
	if secret, ok := obj.(*corev1.Secret); ok && secret.Type == corev1.SecretTypeServiceAccountToken {
		merge.SetValues(secret, map[string]string{corev1.ServiceAccountTokenKey: placeholder(fmt.Sprint(s.seq))})
	}
	return s.store(k, obj, dryRun), nil
}

func (s *server) Update(ctx context.Context, k *kinds.Kind, obj kinds.Object, dryRun bool) (kinds.Object, error) {
	// With no real server to ask, a difference that may come from its defaults is taken to do so.
	ref := kube.RefOf(k, obj)
	if dryRun && slices.ContainsFunc(s.plan.Actions, func(a record.Action) bool { return a.Ref == ref && a.Unverified }) {
		return s.Get(ctx, ref)
	}
	return s.store(k, obj, dryRun), nil
}

func (s *server) Patch(ctx context.Context, ref record.Ref, patch []byte, dryRun bool, _ ...string) (kinds.Object, error) {
	k := kinds.Get(ref.Kind)
	if k.Name == kinds.Application { // the state has no body of it
		reply := k.New()
		reply.SetNamespace(ref.Namespace)
		reply.SetName(ref.Name)
		return reply, nil
	}
	live, err := s.Get(ctx, ref)
	if err != nil {
		return nil, err
	}
	document, err := jsonpatch.MergePatch(k.Encode(live), patch)
	if err != nil {
		return nil, err
	}
	obj, err := k.Decode(document)
	if err != nil {
		return nil, err
	}
	return s.Update(ctx, k, obj, dryRun)
}

func (s *server) Delete(_ context.Context, k *kinds.Kind, obj metav1.Object, _ metav1.DeletionPropagation) error {
	s.remove(kube.RefOf(k, obj), true)
	return nil
}

func (s *server) Token(_ context.Context, _, account string, seconds int64) (authenticationv1.TokenRequestStatus, error) {
	expiry := metav1.NewTime(s.now.Add(time.Duration(seconds) * time.Second))
	return authenticationv1.TokenRequestStatus{Token: fmt.Sprint("token-", s.seq, "-of-", account), ExpirationTimestamp: expiry}, nil
}

// store writes an object, and gives the server's reply.
func (s *server) store(k *kinds.Kind, obj kinds.Object, dryRun bool) kinds.Object {
	ref := kube.RefOf(k, obj)
	if dryRun {
		return obj
	}
	if k.Name == kinds.ArgoCD && obj.GetDeletionTimestamp() != nil && len(obj.GetFinalizers()) == 0 {
		s.remove(ref, false)
		return obj
	}
	old := s.state.Object(ref)
	if old != nil {
		obj.SetUID(types.UID(old.UID))
	}
	copied, _ := obj.DeepCopyObject().(kinds.Object)
	next := s.Observe(k, copied)
	switch {
	case k.Workload():
		n := quickjson.Read[record.Workload](next.Status).Wanted
		next.Status = quickjson.Marshal(record.Workload{Wanted: n, Total: n, Ready: n, Updated: n})
	case s.made[ref] != nil && k.Name == kinds.Secret:
		next.Status = quickjson.Marshal(s.made[ref])
	case old != nil && k.Typed() && (k.Name != kinds.Secret || s.Vault == nil):
		next.Status = old.Status
	}
	if old == nil || next.Body.Hash() != old.Body.Hash() || !bytes.Equal(next.Status, old.Status) {
		next.Manager = kinds.FieldManager
		s.Emit(record.Event{Type: record.Observed, Ref: ref, Object: next, Own: true})
		obj.SetResourceVersion(changed)
	}
	return obj
}

// Observe and the methods after it make it the actuator's observer too.
// Each write has been folded by the time that it is reported.
func (s *server) Observe(k *kinds.Kind, obj kinds.Object) *record.Object {
	if k.Name != kinds.Secret || s.Vault != nil {
		return s.record(k, obj)
	}
	values := merge.Values(obj)
	next := s.Sanitizer.Observe(k, obj)
	merge.SetValues(obj, values) // they must not be fingerprinted again
	next.Body, next.Status = record.NewBody(k.Encode(obj)), nil
	return next
}

func (s *server) Report(k *kinds.Kind, obj kinds.Object, _ bool) *record.Object {
	return s.state.Object(kube.RefOf(k, obj))
}

func (s *server) Gone(record.Ref, string) {}

func (s *server) Refreshed(reply kinds.Object) {
	ref := kube.RefOf(kinds.Get(kinds.Application), reply)
	for _, app := range s.state.Applications(s.plan.Namespace) {
		if app.Ref == ref {
			refreshing := *app.Application
			refreshing.Refreshing = true
			s.Emit(record.Event{Type: record.Compared, Ref: ref, Application: &refreshing})
		}
	}
}

func (s *server) Writing(record.Ref, record.Verb) (done func(bool)) { return func(bool) {} }

// make runs recipes for real if there is a vault, and otherwise makes up their values.
func (s *server) make(maker *recipes.Maker, list []record.Recipe) error {
	if s.Vault != nil {
		maker.Now, maker.Weak = s.now, true
		return maker.Run(list)
	}
	facts, ref := &record.Secret{}, record.Ref{Kind: kinds.Secret, Namespace: maker.Object.GetNamespace(), Name: maker.Object.GetName()}
	if _, isSecret := maker.Object.(*corev1.Secret); isSecret {
		if old := s.state.Object(ref); old != nil {
			*facts = quickjson.Read[record.Secret](old.Status)
		}
		s.made[ref] = facts
	}
	for _, recipe := range list {
		s.pretend(recipe, maker.Object, maker.Values, facts)
	}
	merge.SetValues(maker.Object, maker.Values)
	return nil
}

// Recall saves nothing here, where a read is no request.
func (*server) Recall(record.Ref, string, record.Hash) kinds.Object { return nil }
