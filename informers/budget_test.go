package informers

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

func labelled(namespace string, i, size int) *corev1.ConfigMap {
	return &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, Name: fmt.Sprint("bulk-", i), UID: types.UID(strconv.Itoa(i)), ResourceVersion: "1",
			Labels: map[string]string{kinds.PartOfLabel: "argocd"},
		},
		Data: map[string]string{"blob": strings.Repeat("x", size)},
	}
}

func owned(namespace string, i, size int) *corev1.ConfigMap {
	configMap := labelled(namespace, i, size)
	configMap.OwnerReferences = []metav1.OwnerReference{{APIVersion: "argoproj.io/v1beta1", Kind: kinds.ArgoCD, Controller: new(true)}}
	return configMap
}

func (b *bench) configMaps() *source {
	return &source{Informers: b.Informers, feed: &feed{kind: kinds.Get(kinds.ConfigMap)}, health: health{listed: true}}
}

// tally counts the objects that were emitted and those that were left out, since the last call.
func (b *bench) tally(observed, leftOut int) {
	b.t.Helper()
	b.mu.Lock() // a timer may emit next
	defer b.mu.Unlock()
	for _, e := range b.events {
		if e.Type == record.Observed {
			observed--
		} else if e.OverBudget {
			leftOut--
		}
	}
	if b.events = nil; observed != 0 || leftOut != 0 {
		b.t.Fatalf("%d objects too few were emitted, and %d too few left out", observed, leftOut)
	}
}

func TestBudget(t *testing.T) {
	onBench(t, "a label buys a little room, and a plan can still ask for the rest", func(b *bench) {
		watch := b.configMaps()
		if watch.reduce(labelled("cd", 0, 900_000)) != nil {
			b.t.Error("a large object is kept for its label")
		}
		for i := 1; i <= 20; i++ {
			if seen := watch.reduce(labelled("cd", i, 100_000)); seen != nil {
				watch.updated(seen)
			}
		}
		b.tally(10, 0)
		grown := labelled("cd", 1, 900_000)
		grown.ResourceVersion = "2"
		watch.arrive(grown)
		b.expect("forgotten")
		b.Follow(record.Unit{Namespace: "cd"}, []record.Ref{kube.RefOf(watch.feed.kind, labelled("cd", 0, 0))})
		b.expect()
		if b.fetches.Len() != 1 {
			b.t.Error("the object that a plan follows is not fetched")
		}
	})
	onBench(t, "what does not fit is unknown, and is fetched when there is room", func(b *bench) {
		watch := b.configMaps()
		for i := range 20 {
			watch.arrive(owned("busy", i, 1_000_000))
		}
		b.tally(16, 4)
		edited := owned("busy", 1, 999_999)
		edited.ResourceVersion = "2"
		watch.arrive(edited)
		b.tally(0, 0) // the namespace has used up its burst of changes
		time.Sleep(time.Second)
		b.expect("observed 2")
		watch.arrive(owned("quiet", 0, 1_000_000))
		b.tally(1, 0)
		watch.deleted(owned("busy", 0, 0))
		if b.fetches.Len() != 1 {
			b.t.Errorf("%d objects are fetched for the room of one", b.fetches.Len())
		}
		for i := range 20 {
			watch.deleted(owned("busy", i, 0))
		}
		if len(b.accounts) != 1 {
			b.t.Errorf("%d accounts are left, want the quiet one's", len(b.accounts))
		}
	})
	onBench(t, "a list holds no more than the budget, and fetches the rest", func(b *bench) {
		watch := b.configMaps()
		var all []*observation
		for i := range 20 {
			all = append(all, watch.listItem(owned("busy", i, 1_000_000)))
		}
		if fetch := watch.takeList(all, 1); len(fetch) != 4 || len(b.inLists) != 0 {
			b.t.Errorf("%d objects are fetched, and %v is still counted", len(fetch), b.inLists)
		}
		b.tally(16, 0)
	})
}

func TestSomeKindsHaveLimitsOfTheirOwn(t *testing.T) {
	for name, fitting := range map[string]int{kinds.ArgoCD: 4, kinds.NamespaceManagement: 1, kinds.AppProject: 8} {
		onBench(t, name, func(b *bench) {
			watch := &source{Informers: b.Informers, feed: &feed{kind: kinds.Get(name)}, health: health{listed: true}}
			for i := range fitting + 1 {
				obj, err := watch.feed.kind.Decode(fmt.Appendf(nil,
					`{"metadata": {"namespace": "busy", "name": "o%d", "uid": "%[1]d"}, "spec": {"x": "%1000000s"}}`, i, ""))
				if err != nil {
					b.t.Fatal(err)
				}
				watch.arrive(obj)
			}
			b.tally(fitting, 1)
			b.configMaps().arrive(owned("busy", 0, 1_000_000))
			b.tally(1, 0)
		})
	}
}

func TestRepositoriesLeaveRoomForAnInstallThatIsAdopted(t *testing.T) {
	onBench(t, "1,200 Secrets", func(b *bench) {
		for i := range 1200 {
			s := secret(strconv.Itoa(i), 1, "password")
			s.Name, s.Labels[kinds.SecretTypeLabel] = fmt.Sprint("repo-", i), []string{"repository", "repo-creds"}[i%2]
			b.delivered.arrive(s)
		}
		b.tally(1200, 0)
		for i := range 10 { // nearly all of the room for labelled objects
			b.configMaps().arrive(labelled("cd", i, 100_000))
		}
		b.tally(10, 0)
	})
}
