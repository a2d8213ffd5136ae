package e2e

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"pgregory.net/rapid"

	"github.com/argolog/argolog/internal/object/kinds"
)

type fieldMap = map[string]any

func anyText() *rapid.Generator[string] {
	return rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		"", "<<", "=", "on", "~", "null", "1e3", "0o17", "2026-01-01", "---", "a\n---\nb\n", " a\r\n\n", "\x00\x1b\x7f",
		"\u0085\u2028\ufeff\uffff", "# argolog backup ", strings.Repeat("long ", 500),
	}))
}

func anyValue(depth int) *rapid.Generator[any] {
	values := []*rapid.Generator[any]{
		anyText().AsAny(), rapid.Int64().AsAny(), rapid.Float64().AsAny(), rapid.Bool().AsAny(),
		rapid.SampledFrom([]any{nil, math.Copysign(0, -1), 1e21, float64(math.MaxUint64)}),
	}
	if depth > 0 {
		values = append(values, rapid.SliceOfN(anyValue(depth-1), 0, 3).AsAny(), rapid.MapOfN(anyText(), anyValue(depth-1), 0, 4).AsAny())
	}
	return rapid.OneOf(values...)
}

func anyObject(kind string) *rapid.Generator[*unstructured.Unstructured] {
	return rapid.Custom(func(t *rapid.T) *unstructured.Unstructured {
		text := func() string { return anyText().Draw(t, "text") }
		key := rapid.StringMatching(`[a-zA-Z0-9]{1,6}`)
		source := fieldMap{"repoURL": text(), "helm": fieldMap{
			"values": text(), "valuesObject": rapid.MapOfN(anyText(), anyValue(3), 1, 5).Draw(t, "values"),
		}}
		spec := fieldMap{"project": text(), "destination": fieldMap{}, "source": source}
		object := &unstructured.Unstructured{Object: map[string]fieldMap{
			kinds.Secret: {"type": "example.com/a", "data": rapid.MapOf(key, rapid.SliceOf(rapid.Byte())).Draw(t, "data")},
			kinds.ConfigMap: {
				"data": rapid.MapOf(key, anyText()).Draw(t, "data"), "immutable": rapid.Bool().Draw(t, "immutable"),
				"binaryData": fieldMap{"a.bin": rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")},
			},
			kinds.AppProject: {
				"spec":   fieldMap{"description": text()},
				"status": fieldMap{"jwtTokensByRole": fieldMap{text(): fieldMap{"items": []any{fieldMap{"iat": rapid.Int64().Draw(t, "iat")}}}}},
			},
			kinds.Application:                {"spec": spec, "status": fieldMap{"history": []any{fieldMap{"id": 1, "source": source}}}},
			kinds.ApplicationSet:             {"spec": fieldMap{"generators": []any{}, "template": fieldMap{"metadata": fieldMap{}, "spec": spec}}},
			kinds.NotificationsConfiguration: {"spec": fieldMap{"templates": rapid.MapOf(key, anyText()).Draw(t, "templates")}},
			kinds.ImageUpdater:               {"spec": fieldMap{"applicationRefs": []any{fieldMap{"namePattern": text()}}}},
		}[kind]}
		object.SetGroupVersionKind(kinds.Get(kind).GVK)
		object.SetLabels(map[string]string{kinds.PartOfLabel: "argocd", "a": key.Draw(t, "label")})
		object.SetAnnotations(map[string]string{key.Draw(t, "key"): text(), "kubectl.kubernetes.io/last-applied-configuration": text()})
		return object
	})
}

func TestAnyObjectComesBackEqual(t *testing.T) {
	const seeds = 30
	b := newBackupTest(t)
	restored := b.in(b.Namespace + "-restored")
	b.Spec("") // no operator runs, so nothing but the restore writes
	b.Get("configmap/kube-root-ca.crt")
	resource := func(kind, namespace string) dynamic.ResourceInterface {
		return b.Cluster.Dynamic.Resource(kinds.Get(kind).GVK.GroupVersion().WithResource(kinds.Get(kind).Resource)).Namespace(namespace)
	}
	var saved []*unstructured.Unstructured
	for seed := range seeds {
		var owners []metav1.OwnerReference
		for _, kind := range []string{
			kinds.Secret, kinds.ConfigMap, kinds.AppProject, kinds.NotificationsConfiguration, kinds.ImageUpdater,
			kinds.ApplicationSet, kinds.Application,
		} {
			object := anyObject(kind).Example(seed)
			object.SetName(fmt.Sprint("seed-", seed))
			object.SetOwnerReferences(owners)
			object, err := resource(kind, b.Namespace).Create(t.Context(), object, metav1.CreateOptions{})
			b.Must(err)
			if kind == kinds.ApplicationSet {
				owners = []metav1.OwnerReference{*metav1.NewControllerRef(object, object.GroupVersionKind())}
				object.Object["status"] = fieldMap{"resources": []any{fieldMap{"name": object.GetName()}}}
				object, err = resource(kind, b.Namespace).UpdateStatus(t.Context(), object, metav1.UpdateOptions{})
				b.Must(err)
			}
			saved = append(saved, object)
		}
	}
	b.expectSuccess(b.command("create"))
	restored.expectSuccess(restored.command("restore"))

	for _, want := range saved {
		got := restored.Get(strings.ToLower(want.GetKind()) + "/" + want.GetName()).Unstructured
		if owners := want.GetOwnerReferences(); len(owners) > 0 {
			owners[0].UID = restored.Get("applicationset/" + owners[0].Name).GetUID()
			want.SetOwnerReferences(owners)
		}
		for _, own := range []string{"namespace", "uid", "resourceVersion", "creationTimestamp", "managedFields"} {
			unstructured.RemoveNestedField(got.Object, "metadata", own)
			unstructured.RemoveNestedField(want.Object, "metadata", own)
		}
		if diff := cmp.Diff(want.Object, got.Object); diff != "" {
			t.Errorf("%s %s differs:\n%s", want.GetKind(), want.GetName(), diff)
		}
	}
	b.expectSuccess(b.command("restore", "--dry-run"), "0 to create, 0 to overwrite")
}
