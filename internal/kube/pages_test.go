package kube

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// What a list lacks counts as deleted, so one that is cut short must fail.
func TestAPageIsReadWholeOrFails(t *testing.T) {
	list := &corev1.ConfigMapList{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMapList"}, ListMeta: metav1.ListMeta{ResourceVersion: "7", Continue: "next"},
		Items: []corev1.ConfigMap{{ObjectMeta: metav1.ObjectMeta{Name: "a"}}, {ObjectMeta: metav1.ObjectMeta{Name: "b"}}},
	}
	inProtobuf, err := runtime.Encode(protobuf.NewSerializer(nil, nil), list)
	if err != nil {
		t.Fatal(err)
	}
	for _, answer := range [][]byte{inProtobuf, quickjson.Marshal(list)} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			size, _ := strconv.Atoi(r.URL.Query().Get("continue")) //nolint:errcheck // the test wrote it
			_, _ = w.Write(answer[:size])                          //nolint:errcheck // the client notices
		}))
		t.Cleanup(server.Close)
		client, err := New(&rest.Config{Host: server.URL, QPS: -1})
		if err != nil {
			t.Fatal(err)
		}
		for size := range len(answer) + 1 {
			var names []string
			meta, err := client.Objects(kinds.Get(kinds.ConfigMap), "", "").Page(t.Context(), metav1.ListOptions{Continue: strconv.Itoa(size)},
				func(obj kinds.Object) { names = append(names, obj.GetName()) })
			whole := slices.Equal(names, []string{"a", "b"}) && meta.ResourceVersion == "7" && meta.Continue == "next"
			if (err == nil && !whole) || (err != nil && size == len(answer)) {
				t.Errorf("%q gives %v and %+v: %v", answer[:size], names, meta, err)
			}
		}
	}
}
