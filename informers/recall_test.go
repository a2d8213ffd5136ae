package informers

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store/record"
)

// An update replaces the whole object, so anything that a recalled one lacks would be lost.
func TestOnlyAWorkloadThatIsKnownInFullIsRecalled(t *testing.T) {
	onBench(t, "", func(b *bench) {
		kind, ref := kinds.Get(kinds.Deployment), record.Ref{Kind: kinds.Deployment, Namespace: "cd", Name: "d"}
		live := &appsv1.Deployment{
			TypeMeta: metav1.TypeMeta{APIVersion: "apps/v1", Kind: kinds.Deployment},
			ObjectMeta: metav1.ObjectMeta{
				Namespace: "cd", Name: "d", UID: "u", ResourceVersion: "5", Finalizers: []string{"example.com/keep"},
				Annotations: map[string]string{sanitize.RevisionAnnotation: "3", "team": "a"},
			},
		}
		body := b.Report(kind, live.DeepCopy(), false).Body.Hash()
		if diff := cmp.Diff(kinds.Object(live), b.Recall(ref, "u", body)); diff != "" {
			b.t.Errorf("(-live +recalled):\n%s", diff)
		}
		if b.Recall(ref, "another", body) != nil || b.Recall(ref, "u", record.Hash{1}) != nil {
			b.t.Error("it recalls an object that the plan did not see")
		}
		live.ResourceVersion, live.Annotations[corev1.LastAppliedConfigAnnotation] = "6", "{}"
		if b.Report(kind, live, false); b.Recall(ref, "u", body) != nil {
			b.t.Error("it recalls an object without kubectl's annotation")
		}
		if seen := b.Report(kinds.Get(kinds.Secret), secret("s", 1, "value"), false); b.Recall(theSecret(), "s", seen.Body.Hash()) != nil {
			b.t.Error("it recalls a Secret, of which it has only fingerprints")
		}
	})
}
