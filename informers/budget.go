package informers

import (
	"fmt"
	"time"

	"golang.org/x/time/rate"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

const (
	// objectOverhead is what an object is charged on top of its JSON, so that many small ones count too.
	objectOverhead = 512
	// maxLabelled is the size of the largest object that is kept only for its label.
	maxLabelled = 128 << 10
	// maxListing is how much of one namespace all unfinished lists may hold. The rest is fetched afterwards, a few at a time.
	maxListing = 16 << 20
	// An account's objects of largeObject or more may change by changeRate bytes a second, after a burst of its size.
	largeObject, changeRate = 64 << 10, 1 << 20
)

// allowance is how much of some objects is kept for each namespace. They are separate, so that filling one leaves room in the others.
type allowance struct {
	what string
	mib  int
}

var (
	instanceAllowance = &allowance{"ArgoCD resources", 4}
	requestAllowance  = &allowance{"NamespaceManagement resources", 1}
	projectAllowance  = &allowance{"AppProjects", 8}
	labelAllowance    = &allowance{"objects that only have Argo CD's label", 1}
	mainAllowance     = &allowance{"objects that belong to Argo CD or that it reads", 16}
)

func (a *allowance) exceeded() string {
	return fmt.Sprintf("the namespace is past its limit of %d MiB for %s", a.mib, a.what)
}

// account is one namespace's use of one allowance.
type account struct {
	*allowance
	used int
	// leftOut holds the sizes of the objects that did not fit. They are fetched again when they do.
	leftOut map[record.Ref]int
	// pace limits the changes of large objects. It is nil until there is one.
	pace *rate.Limiter
}

type accountKey struct {
	namespace string
	*allowance
}

func (a *account) room() int { return a.mib<<20 - a.used }

// delay gives how long a change of an object has to wait, so that one namespace cannot keep the loop busy.
func (a *account) delay(size int) time.Duration {
	if size < largeObject {
		return 0
	}
	if a.pace == nil {
		a.pace = rate.NewLimiter(changeRate, a.mib<<20)
	}
	return a.pace.ReserveN(time.Now(), size).Delay()
}

func sizeOf(object *record.Object) int {
	return object.Body.Size() + len(object.Status) + objectOverhead
}

// budgeted reports whether an object counts against a namespace. Cluster-scoped ones are the administrator's.
func (i *Informers) budgeted(ref record.Ref) bool { return ref.Namespace != "" && !i.Strangers }

func (i *Informers) account(namespace string, a *allowance) *account {
	key := accountKey{namespace, a}
	if i.accounts[key] == nil {
		i.accounts[key] = &account{allowance: a}
	}
	return i.accounts[key]
}

// worthKeeping reports whether an object is needed, or only has the label and costs little. The caller holds mu.
func (i *Informers) worthKeeping(ref record.Ref, relevance kinds.Relevance, size int) bool {
	switch {
	case relevance == kinds.Needed || i.gates[ref].exists() || i.followers[ref] > 0:
		return true
	case relevance == kinds.Irrelevant:
		return false
	}
	return !i.budgeted(ref) || i.fitsAsLabelled(ref, size)
}

func (i *Informers) fitsAsLabelled(ref record.Ref, size int) bool {
	labelled := i.accounts[accountKey{ref.Namespace, labelAllowance}]
	return size <= maxLabelled && (labelled == nil || size <= labelled.room())
}

// charge counts an object's new version against its namespace, and reports whether it fits. The caller holds mu.
func (i *Informers) charge(g *gate, s *observation) bool {
	if !i.budgeted(s.ref) {
		return true
	}
	previous := g.release(s.ref)
	defer i.settle(s.ref.Namespace, previous)
	size, from := sizeOf(s.object), mainAllowance
	switch {
	case s.ref.Kind == kinds.ArgoCD:
		from = instanceAllowance
	case s.ref.Kind == kinds.NamespaceManagement:
		from = requestAllowance
	case kinds.Get(s.ref.Kind).Use == kinds.Audited:
		from = projectAllowance
	case s.relevance == kinds.Labelled && i.fitsAsLabelled(s.ref, size):
		from = labelAllowance
	}
	g.account = i.account(s.ref.Namespace, from)
	if size > g.account.room() {
		if g.account.leftOut == nil {
			g.account.leftOut = map[record.Ref]int{}
		}
		g.account.leftOut[s.ref] = size
		return false
	}
	g.size = size
	g.account.used += size
	return true
}

// refund takes an object that is no longer kept off its account. The caller holds mu.
func (i *Informers) refund(g *gate, ref record.Ref) { i.settle(ref.Namespace, g.release(ref)) }

func (g *gate) release(ref record.Ref) (from *account) {
	from = g.account
	if from != nil {
		from.used -= g.size
		delete(from.leftOut, ref)
	}
	g.account, g.size = nil, 0
	return from
}

// settle fetches what there is room for again, and drops an account that is empty.
func (i *Informers) settle(namespace string, a *account) {
	if a == nil {
		return
	}
	room := a.room()
	for ref, size := range a.leftOut {
		if room < objectOverhead {
			break
		}
		if size <= room {
			i.fetches.Add(ref)
			room -= size
		}
	}
	if a.used == 0 && len(a.leftOut) == 0 {
		delete(i.accounts, accountKey{namespace, a.allowance})
	}
}

// listItem is reduce for an object in a list, which stays in memory until the list is complete.
func (s *source) listItem(obj kinds.Object) *observation {
	seen := s.reduce(obj)
	if seen == nil || seen.object == nil || !s.budgeted(seen.ref) {
		return seen
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	namespace, size := seen.ref.Namespace, sizeOf(seen.object)
	if s.inLists[namespace]+size > maxListing {
		seen.object, seen.postponed = nil, true
		return seen
	}
	if s.inList == nil {
		s.inList = map[string]int{}
	}
	s.inList[namespace] += size
	s.inLists[namespace] += size
	return seen
}

// endList undoes what listItem has counted. The caller holds mu.
func (s *source) endList() {
	for namespace, size := range s.inList {
		s.inLists[namespace] -= size
		if s.inLists[namespace] == 0 {
			delete(s.inLists, namespace)
		}
	}
	s.inList = nil
}
