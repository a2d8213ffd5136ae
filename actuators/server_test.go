package actuators_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/actuators"
	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store/record"
)

// server is an API server in memory, and the observer. It notes each write, and what the observer is told of it.
type server struct {
	*testing.T
	*sanitize.Sanitizer
	objects map[record.Ref]kinds.Object
	version int
	// before runs ahead of a call, such as "update a", "dry-run update a" or "get a". An error is that call's answer.
	before map[string]func() error
	writes []string
	told   []string
	// recalled is what the observer last saw.
	recalled kinds.Object
}

func newServer(t *testing.T) *server {
	return &server{T: t, Sanitizer: sanitize.New(), objects: map[record.Ref]kinds.Object{}, before: map[string]func() error{}}
}

var (
	errRefused  = apierrors.NewBadRequest("refused")
	errConflict = apierrors.NewConflict(schema.GroupResource{}, "", errors.New("the version is old"))
)

func (s *server) refuse(call string, err error) { s.before[call] = func() error { return err } }

func (s *server) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *server) decode(ref record.Ref, manifest string) kinds.Object {
	document, err := yaml.YAMLToJSON([]byte("{" + manifest + "}"))
	s.must(err)
	obj, err := kinds.Get(ref.Kind).Decode(document)
	s.must(err)
	obj.SetNamespace(ref.Namespace)
	obj.SetName(ref.Name)
	return obj
}

// put is another client's write.
func (s *server) put(ref record.Ref, manifest string) { s.store(ref, s.decode(ref, manifest)) }

func (s *server) store(ref record.Ref, obj kinds.Object) {
	s.version++
	obj.SetUID(types.UID(fmt.Sprint("uid-", s.version)))
	if old := s.objects[ref]; old != nil {
		obj.SetUID(old.GetUID())
	}
	obj.SetResourceVersion(strconv.Itoa(s.version))
	s.objects[ref] = clone(obj)
}

func clone(obj kinds.Object) kinds.Object { return obj.DeepCopyObject().(kinds.Object) }

// action plans a write of the object as it is now.
func (s *server) action(verb record.Verb, ref record.Ref, manifest string) record.Action {
	a := record.Action{Component: ref.Name, Verb: verb, Ref: ref}
	if verb != record.Delete {
		body := record.Draft(kinds.Get(ref.Kind).Encode(s.decode(ref, manifest)))
		a.Desired = &record.Desired{Body: body, Rules: record.Rules{Mode: record.Own}}
	}
	if live := s.objects[ref]; live != nil {
		seen := s.Observe(kinds.Get(ref.Kind), clone(live))
		a.UID, a.Seen = seen.UID, seen.Body.Hash()
	}
	return a
}

// run checks a plan's effects, and the writes that it sends.
func (s *server) run(effects, writes string, actions ...record.Action) []record.Result {
	s.Helper()
	s.writes, s.told = nil, nil
	actuator := actuators.New(actuators.Options{Client: s, Observer: s, InFlight: 1})
	results := actuator.Run(s.Context(), &record.Plan{Unit: record.Unit{Namespace: "cd"}, Actions: actions})
	var got []string
	for _, result := range results {
		got = append(got, string(result.Effect))
	}
	if strings.Join(got, " ") != effects || strings.Join(s.writes, ", ") != writes {
		s.Fatalf("the effects are %q and the writes %q, want %q and %q\n%+v", got, s.writes, effects, writes, results)
	}
	return results
}

func (s *server) wantTold(want ...string) {
	s.Helper()
	if !slices.Equal(s.told, want) {
		s.Errorf("the observer was told %q, want %q", s.told, want)
	}
}

func (s *server) call(verb string, ref record.Ref, dryRun bool) error {
	call := verb + " " + ref.Name
	if dryRun {
		call = "dry-run " + call
	}
	if verb != "get" {
		s.writes = append(s.writes, call)
	}
	if hook := s.before[call]; hook != nil {
		return hook()
	}
	return nil
}

func (s *server) Get(_ context.Context, ref record.Ref) (kinds.Object, error) {
	if err := s.call("get", ref, false); err != nil {
		return nil, err
	}
	if s.objects[ref] == nil {
		return nil, apierrors.NewNotFound(schema.GroupResource{}, ref.Name)
	}
	return clone(s.objects[ref]), nil
}

func (s *server) Create(_ context.Context, k *kinds.Kind, obj kinds.Object, dryRun bool) (kinds.Object, error) {
	ref := kube.RefOf(k, obj)
	switch err := s.call("create", ref, dryRun); {
	case err != nil:
		return nil, err
	case s.objects[ref] != nil:
		return nil, apierrors.NewAlreadyExists(schema.GroupResource{}, ref.Name)
	case !dryRun:
		s.store(ref, obj)
	}
	return obj, nil
}

func (s *server) Update(_ context.Context, k *kinds.Kind, obj kinds.Object, dryRun bool) (kinds.Object, error) {
	if err := s.call("update", kube.RefOf(k, obj), dryRun); err != nil {
		return nil, err
	}
	return s.replace(k, clone(obj), dryRun)
}

func (s *server) Patch(_ context.Context, ref record.Ref, patch []byte, dryRun bool, subresource ...string) (kinds.Object, error) {
	if err := s.call(strings.Join(append([]string{"patch"}, subresource...), " "), ref, dryRun); err != nil {
		return nil, err
	}
	k := kinds.Get(ref.Kind)
	document, err := jsonpatch.MergePatch(k.Encode(s.objects[ref]), patch)
	if err != nil {
		return nil, err
	}
	obj, err := k.Decode(document)
	if err != nil {
		return nil, err
	}
	return s.replace(k, obj, dryRun)
}

// replace has a webhook, which takes the label "ignored" off.
func (s *server) replace(k *kinds.Kind, obj kinds.Object, dryRun bool) (kinds.Object, error) {
	ref, labels := kube.RefOf(k, obj), obj.GetLabels()
	if _, has := labels["ignored"]; has {
		obj.SetLabels(nil)
		obj.SetAnnotations(nil)
	}
	switch {
	case obj.GetResourceVersion() != s.objects[ref].GetResourceVersion():
		return nil, errConflict
	case dryRun || string(k.Encode(obj)) == string(k.Encode(s.objects[ref])):
	case obj.GetDeletionTimestamp() != nil && len(obj.GetFinalizers()) == 0:
		delete(s.objects, ref)
	default:
		s.store(ref, obj)
	}
	return obj, nil
}

func (s *server) Delete(_ context.Context, k *kinds.Kind, obj metav1.Object, policy metav1.DeletionPropagation) error {
	ref := kube.RefOf(k, obj)
	switch err := s.call("delete", ref, false); {
	case err != nil:
		return err
	case obj.GetResourceVersion() != s.objects[ref].GetResourceVersion():
		return errConflict
	case s.objects[ref].GetDeletionTimestamp() != nil: // it waits for its finalizers
	case policy == metav1.DeletePropagationForeground:
		s.objects[ref].SetDeletionTimestamp(new(metav1.Now()))
	default:
		delete(s.objects, ref)
	}
	return nil
}

func (s *server) Token(context.Context, string, string, int64) (authenticationv1.TokenRequestStatus, error) {
	return authenticationv1.TokenRequestStatus{}, errRefused
}

func (s *server) Report(k *kinds.Kind, obj kinds.Object, wrote bool) *record.Object {
	s.told = append(s.told, map[bool]string{true: "wrote ", false: "read "}[wrote]+obj.GetName())
	return s.Observe(k, obj)
}

func (s *server) Gone(ref record.Ref, _ string) { s.told = append(s.told, "gone "+ref.Name) }

func (s *server) Writing(_ record.Ref, verb record.Verb) func(bool) {
	s.told = append(s.told, "("+string(verb))
	return func(refused bool) { s.told = append(s.told, map[bool]string{true: "refused)", false: ")"}[refused]) }
}

func (s *server) Recall(record.Ref, string, record.Hash) kinds.Object { return s.recalled }

func (s *server) Refreshed(reply kinds.Object) { s.told = append(s.told, "refreshed "+reply.GetName()) }
