package informers

import (
	"cmp"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

var (
	workloadRef = record.Ref{Kind: kinds.StatefulSet, Namespace: "cd", Name: "w"}
	podRef      = record.Ref{Kind: kinds.Pod, Namespace: "cd", Name: "w-0"}
)

// edition is one version of the workload, as the API server would give it.
type edition struct {
	version int
	// manager set a field last, in this second.
	manager string
	second  int64
	// keys has a letter for each annotation.
	keys  string
	ready int32
	// foreground means that it is being deleted in the foreground.
	foreground bool
}

func (e edition) object() *appsv1.StatefulSet {
	s := &appsv1.StatefulSet{Status: appsv1.StatefulSetStatus{ReadyReplicas: e.ready}, ObjectMeta: metav1.ObjectMeta{
		Namespace: "cd", Name: "w", UID: "w", ResourceVersion: strconv.Itoa(e.version),
		Annotations:   map[string]string{kinds.InstanceAnnotation: "cd/argocd"},
		ManagedFields: []metav1.ManagedFieldsEntry{{Manager: cmp.Or(e.manager, kinds.FieldManager), Time: new(metav1.Unix(e.second+1, 0))}},
	}}
	for _, key := range e.keys {
		s.Annotations[string(key)] = "set"
	}
	if e.foreground {
		s.DeletionTimestamp, s.Finalizers = new(metav1.Unix(9, 0)), []string{metav1.FinalizerDeleteDependents}
	}
	return s
}

// pod gives a version of the workload's pod, which is terminating if it has a deadline.
func pod(uid string, version int, deadline int64) *corev1.Pod {
	p := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{
		Namespace: "cd", Name: "w-0", UID: types.UID(uid), ResourceVersion: strconv.Itoa(version),
		OwnerReferences: []metav1.OwnerReference{{Kind: kinds.StatefulSet, Name: "w", Controller: new(true)}},
		ManagedFields:   []metav1.ManagedFieldsEntry{{Manager: "controller", Time: new(metav1.Unix(1, 0))}},
	}}
	if deadline != 0 {
		p.DeletionTimestamp = new(metav1.Unix(deadline, 0))
	}
	return p
}

// stage is a bench with a workload that argolog has created, with the keys a and b, and its pod.
type stage struct {
	*bench
	workloads, pods *source
}

func onStage(t *testing.T, name string, test func(stage)) {
	onBench(t, name, func(b *bench) {
		watch := func(kind string) *source {
			return &source{Informers: b.Informers, feed: &feed{kind: kinds.Get(kind)}, health: health{listed: true}}
		}
		s := stage{b, watch(kinds.StatefulSet), watch(kinds.Pod)}
		done := s.Writing(workloadRef, record.Create)
		s.pods.arrive(pod("p", 2, 0))
		s.reply(edition{version: 1, keys: "ab"})
		done(false)
		s.expectAuthors("1 own", "2 by controller")
		test(s)
	})
}

func (s stage) watch(e edition) { s.workloads.arrive(e.object()) }
func (s stage) reply(e edition) { s.Report(s.workloads.feed.kind, e.object(), true) }

// expectAuthors checks the events since the last call, each as its version and who made it.
func (s stage) expectAuthors(want ...string) {
	s.t.Helper()
	synctest.Wait()
	var got []string
	for _, e := range s.events {
		what, who := string(e.Type), ""
		if e.Object != nil {
			what, who = e.Object.Version, e.Object.Manager
		}
		if e.Own && (e.Object == nil || who == kinds.FieldManager) {
			got = append(got, what+" own")
		} else {
			got = append(got, what+" by "+cmp.Or(who, "someone"))
		}
	}
	if s.events = nil; !slices.Equal(got, want) {
		s.t.Fatalf("events %q, want %q", got, want)
	}
}

func TestAWriteIsOwnWhicheverWayItArrives(t *testing.T) {
	removal := edition{version: 3, keys: "a"} // managedFields do not show it
	onStage(t, "the watch overtakes the reply, with a later status", func(s stage) {
		done := s.Writing(workloadRef, record.Update)
		s.watch(removal)
		s.watch(edition{version: 4, keys: "a", ready: 1})
		s.expectAuthors()
		s.reply(removal)
		done(false)
		s.expectAuthors("3 own", "4 own")
	})
	onStage(t, "someone's next edit overtakes the reply, and stays apart from it", func(s stage) {
		done := s.Writing(workloadRef, record.Update)
		s.watch(removal)
		s.watch(edition{version: 4})
		s.reply(removal)
		done(false)
		s.expectAuthors("3 own", "4 by someone")
	})
	onStage(t, "the rate limit lets an event go during the write", func(s stage) {
		for i := range eventBurst + 2 {
			s.watch(edition{version: 2 + i, keys: "ab", ready: int32(i + 1)})
		}
		done := s.Writing(workloadRef, record.Update)
		s.watch(edition{version: 30, keys: "a"})
		time.Sleep(time.Second)
		synctest.Wait()
		s.events = nil
		s.reply(edition{version: 30, keys: "a"})
		done(false)
		s.expectAuthors("30 own")
	})
	onStage(t, "the reply is lost, and the watch was quicker than the error", func(s stage) {
		done := s.Writing(workloadRef, record.Update)
		s.watch(removal)
		done(false)
		s.watch(edition{version: 4})
		s.expectAuthors("3 own", "4 by someone")
	})
	onStage(t, "the reply is lost, and the watch comes after a try that is refused", func(s stage) {
		s.Writing(workloadRef, record.Update)(false)
		s.Writing(workloadRef, record.Update)(true)
		s.watch(edition{version: 2, keys: "ab", ready: 1})
		s.watch(removal)
		s.expectAuthors("2 own", "3 own")
	})
	onStage(t, "the reply to a create is lost", func(s stage) {
		s.workloads.deleted(edition{version: 3}.object())
		s.Writing(workloadRef, record.Create)(false)
		again := edition{version: 4}.object()
		again.UID = "another"
		s.workloads.arrive(again)
		s.expectAuthors("absent by someone", "4 own")
	})
	onStage(t, "a list shows it before the reply", func(s stage) {
		done := s.Writing(workloadRef, record.Update)
		s.watch(edition{version: 2, keys: "ab", ready: 1})
		s.workloads.takeList([]*observation{s.workloads.reduce(removal.object())}, 3)
		s.reply(removal)
		done(false)
		s.expectAuthors("2 own", "3 own")
	})
}

func TestOtherPeoplesChangesAreNeverOwn(t *testing.T) {
	onStage(t, "one that makes the write fail", func(s stage) {
		done := s.Writing(workloadRef, record.Update)
		s.watch(edition{version: 3, keys: "a"})
		done(true)
		s.expectAuthors("3 by someone")
	})
	onStage(t, "one after a write that was lost on its way", func(s stage) {
		s.Writing(workloadRef, record.Update)(false)
		s.watch(edition{version: 3, keys: "abc", manager: "helm", second: 1})
		s.Writing(workloadRef, record.Update)(false)
		s.Report(s.workloads.feed.kind, edition{version: 3, keys: "abc", manager: "helm", second: 1}.object(), false)
		s.watch(edition{version: 4, keys: "ab", manager: "helm", second: 1})
		s.Writing(workloadRef, "")(false)
		s.watch(edition{version: 5, keys: "a", manager: "helm", second: 1})
		s.expectAuthors("3 by helm", "4 by someone", "5 by someone")
	})
	onStage(t, "one that managedFields put down to argolog, and its later status", func(s stage) {
		s.watch(edition{version: 3, keys: "abc"})
		s.watch(edition{version: 4, keys: "abcd", second: 5})
		s.watch(edition{version: 5, keys: "abcd", second: 5, ready: 1})
		s.expectAuthors("3 by someone", "4 by someone", "5 by someone")
	})
	onStage(t, "a deletion in the foreground, although argolog writes meanwhile", func(s stage) {
		s.watch(edition{version: 3, keys: "ab", foreground: true})
		done := s.Writing(workloadRef, record.Update)
		s.reply(edition{version: 4, keys: "a", foreground: true})
		done(false)
		s.workloads.deleted(edition{version: 5}.object())
		s.expectAuthors("3 by someone", "4 own", "absent by someone")
	})
	onStage(t, "a deletion that comes before argolog's", func(s stage) {
		done := s.Writing(workloadRef, record.Delete)
		s.workloads.deleted(edition{version: 3}.object())
		done(true)
		s.expectAuthors("absent by someone")
	})
}

func TestADeletionIsOwnToItsEnd(t *testing.T) {
	onStage(t, "at once", func(s stage) {
		done := s.Writing(workloadRef, record.Delete)
		s.workloads.deleted(edition{version: 3}.object())
		s.Gone(workloadRef, "w")
		done(false)
		s.expectAuthors("absent own")
	})
	onStage(t, "in the foreground", func(s stage) {
		done := s.Writing(workloadRef, record.Delete)
		s.pods.arrive(pod("p", 4, 30))
		s.reply(edition{version: 3, keys: "ab", foreground: true})
		done(false)
		s.watch(edition{version: 5, keys: "abc", foreground: true, manager: "helm", second: 1})
		s.workloads.deleted(edition{version: 6}.object())
		s.expectAuthors("3 own", "4 by someone", "5 by helm", "absent own")
	})
	onStage(t, "of a pod with a grace period, whose successor has its name", func(s stage) {
		done := s.Writing(podRef, record.Delete)
		s.pods.arrive(pod("p", 3, 30))
		s.Report(s.pods.feed.kind, pod("p", 3, 30), true)
		done(false)
		s.pods.arrive(pod("p", 4, 2)) // the kubelet has stopped it
		s.pods.deleted(pod("p", 5, 2))
		s.pods.arrive(pod("q", 6, 0))
		s.pods.arrive(pod("q", 7, 30))
		s.pods.deleted(pod("q", 8, 30))
		s.expectAuthors("3 own", "4 own", "absent own", "6 by controller", "7 by someone", "absent by someone")
	})
	onStage(t, "with no reply", func(s stage) {
		s.Writing(podRef, record.Delete)(false)
		s.pods.arrive(pod("p", 3, 30))
		s.pods.deleted(pod("p", 4, 30))
		s.Writing(workloadRef, record.Delete)(false)
		s.workloads.deleted(edition{version: 5}.object())
		s.expectAuthors("3 own", "absent own", "absent own")
		if len(s.sent)+len(s.flights) > 0 {
			s.t.Errorf("%v and %v are still kept", s.sent, s.flights)
		}
	})
}

func TestASlowWriteHoldsOnlySoManyReports(t *testing.T) {
	onStage(t, "statuses", func(s stage) {
		defer s.Writing(workloadRef, record.Update)(true)
		for i := range 3 * maxHeld {
			s.watch(edition{version: 2 + i, keys: "ab", ready: int32(i + 1)})
		}
		if held := len(s.flights[workloadRef].held); held > maxHeld || len(s.events) == 0 {
			s.t.Errorf("%d are held, and %d were emitted", held, len(s.events))
		}
	})
}
