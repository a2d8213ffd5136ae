package preview

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// Adoption is what releasing an adoption hold would do. Its texts name keys and objects, and hold no value.
type Adoption struct {
	// Lost lists the settings, credentials and rights that the other Argo CD has and the instance would not.
	Lost Losses `json:"lost"`
	// Changed lists the settings and credentials that get another value.
	Changed []string `json:"changed,omitempty"`
	// Renamed lists the ports of Services that get another name, and Added the containers that the pods do not have yet.
	Renamed []string `json:"renamed,omitempty"`
	Added   []string `json:"added,omitempty"`
	// Narrowed lists the rights that the old installer gives by default and argolog does not.
	Narrowed []string `json:"narrowed,omitempty"`
	// Server says what becomes of the server's Service, and Accounts which ServiceAccounts are no longer used.
	Server   string   `json:"server,omitempty"`
	Accounts []string `json:"accounts,omitempty"`
	// Updated are the workloads that restart in place, Deleted all that is deleted, and Left what remains unused.
	Updated []record.Ref `json:"updated,omitempty"`
	Deleted []record.Ref `json:"deleted,omitempty"`
	Left    []record.Ref `json:"left,omitempty"`
	// Owners are the tools that say they manage the other Argo CD.
	Owners []string `json:"owners,omitempty"`
	// Stuck means that the handover would not end, so the rest shows only its start.
	Stuck bool `json:"stuck,omitempty"`
}

// Losses are what an adoption would take away.
type Losses struct {
	Settings    []string `json:"settings,omitempty"`
	Credentials []string `json:"credentials,omitempty"`
	Rights      []string `json:"rights,omitempty"`
}

// handover is a namespace and the cluster's scope, before and after a simulated release.
type handover struct {
	namespace     string
	before, after map[record.Ref]kinds.Object
}

// rehearseAdoption releases an instance's adoption hold in the simulation, and compares the outcome with the start.
// It gives nil for an instance that has no such hold.
func (b *Baseline) rehearseAdoption(instance *Instance) (*Adoption, error) {
	ref := record.Ref{Kind: kinds.ArgoCD, Namespace: instance.Namespace, Name: instance.Name}
	cr := b.cluster.Get(ref)
	if cr == nil || !slices.ContainsFunc(instance.Actions, func(a Action) bool { return a.Hold == record.Adoption }) {
		return nil, nil
	}
	h := handover{namespace: instance.Namespace, before: b.objects(instance.Namespace)}
	annotations := overlay(cr.GetAnnotations(), map[string]string{kinds.ReleaseAnnotation: "true"})
	delete(annotations, kinds.PausedAnnotation)
	cr.SetAnnotations(annotations)
	b.put(ref, cr)
	for range 2 { // the second time, an old server has been drained
		if _, err := b.cluster.Converge(); err != nil {
			return nil, err
		}
		b.cluster.Advance(kinds.DrainSeconds * time.Second)
	}
	h.after = b.objects(instance.Namespace)

	a := &Adoption{Stuck: h.after[ref].GetAnnotations()[kinds.ReleaseAnnotation] != "", Server: h.server()}
	h.compareSettings(a)
	h.compareSecrets(a)
	h.compareRights(a)
	a.Renamed, a.Added = h.renamedPorts(), h.addedContainers()
	wanted := map[record.Ref]bool{}
	for _, w := range b.cluster.State().Desired(record.Unit{Namespace: instance.Namespace}) {
		wanted[w.Ref] = true
	}
	h.sortObjects(a, wanted)
	return a, nil
}

func (b *Baseline) objects(namespace string) map[record.Ref]kinds.Object {
	all := map[record.Ref]kinds.Object{}
	for _, ref := range slices.Concat(b.cluster.State().Refs(namespace), b.cluster.State().Refs("")) {
		if obj := b.cluster.Get(ref); obj != nil && ref.Kind != kinds.Pod {
			all[ref] = obj
		}
	}
	return all
}

func sortedRefs(objects map[record.Ref]kinds.Object) []record.Ref {
	return slices.SortedFunc(maps.Keys(objects), record.Ref.Compare)
}

// sortObjects says of each old object whether it is updated, deleted or left.
func (h handover) sortObjects(a *Adoption, wanted map[record.Ref]bool) {
	for _, ref := range sortedRefs(h.before) {
		old, kind := h.before[ref], kinds.Get(ref.Kind)
		ofInstall := ref.Namespace == h.namespace && (old.GetLabels()[kinds.PartOfLabel] == "argocd" || kinds.PartOf(old) != "")
		stillRead := kind.Bulky || kind.Use != kinds.Managed // Argo CD finds Secrets and ConfigMaps by itself
		switch {
		case h.after[ref] == nil:
			a.Deleted = append(a.Deleted, ref)
		case wanted[ref] && kind.Workload():
			a.Updated = append(a.Updated, ref)
		case !wanted[ref] && ofInstall && !stillRead && !h.runsAs(ref):
			a.Left = append(a.Left, ref)
		}
		for _, claim := range kinds.Claims(old) {
			if wanted[ref] && !slices.Contains(a.Owners, claim.Owner) {
				a.Owners = append(a.Owners, claim.Owner)
			}
		}
	}
}

// runsAs reports whether ref is a ServiceAccount that some pods use afterwards.
func (h handover) runsAs(ref record.Ref) bool {
	for _, obj := range h.after {
		if pod := kinds.PodOf(obj); pod != nil && ref.Kind == kinds.ServiceAccount && pod.Spec.ServiceAccountName == ref.Name {
			return true
		}
	}
	return false
}

// workloads gives the workload of each part of Argo CD. One that an ArgoCD controls wins over one that is left.
func workloads(objects map[record.Ref]kinds.Object) map[string]kinds.Object {
	byPart := map[string]kinds.Object{}
	for _, ref := range sortedRefs(objects) {
		obj := objects[ref]
		part := kinds.PartOf(obj)
		if part != "" && kinds.PodOf(obj) != nil && (byPart[part] == nil || kinds.Ours(metav1.GetControllerOfNoCopy(obj))) {
			byPart[part] = obj
		}
	}
	return byPart
}

// server says what becomes of the Services through which clients reach the server.
func (h handover) server() string {
	var kept, broken []string
	for _, ref := range sortedRefs(h.before) {
		old, isService := h.before[ref].(*corev1.Service)
		if !isService || !servesClients(old, workloads(h.before)[kinds.ServerPart]) {
			continue
		}
		next, _ := h.after[ref].(*corev1.Service)
		switch {
		case next == nil || !servesClients(next, workloads(h.after)[kinds.ServerPart]):
			broken = append(broken, "Service "+ref.Name+" would lead nowhere: name it in spec.server.service.name")
		case len(addressChanges(old.Spec, next.Spec)) > 0:
			broken = append(broken, "Service "+ref.Name+" would change its "+words.And(addressChanges(old.Spec, next.Spec)))
		case old.Spec.Type == corev1.ServiceTypeLoadBalancer:
			kept = append(kept, "Service "+ref.Name+" keeps its address and load balancer")
		default:
			kept = append(kept, "Service "+ref.Name+" keeps its address")
		}
	}
	return words.And(append(broken, kept...))
}

// servesClients reports whether a Service leads to the server's pods, on a port other than that for metrics.
func servesClients(service *corev1.Service, server kinds.Object) bool {
	if server == nil || len(service.Spec.Selector) == 0 {
		return false
	}
	selected := labels.SelectorFromSet(service.Spec.Selector).Matches(labels.Set(kinds.PodOf(server).Labels))
	return selected && slices.ContainsFunc(service.Spec.Ports, func(p corev1.ServicePort) bool { return !strings.Contains(p.Name, "metrics") })
}

// addressChanges names the changed fields of a Service that decide where and by whom it is reached.
func addressChanges(old, next corev1.ServiceSpec) (changed []string) {
	keepsPort := func(p corev1.ServicePort) bool {
		return slices.ContainsFunc(next.Ports, func(q corev1.ServicePort) bool { return p.Port == q.Port && p.NodePort == q.NodePort })
	}
	for field, same := range map[string]bool{
		"type":                     cmp.Or(old.Type, corev1.ServiceTypeClusterIP) == cmp.Or(next.Type, corev1.ServiceTypeClusterIP),
		"clusterIP":                old.ClusterIP == next.ClusterIP,
		"ports":                    !slices.ContainsFunc(old.Ports, func(p corev1.ServicePort) bool { return !keepsPort(p) }),
		"loadBalancerIP":           old.LoadBalancerIP == next.LoadBalancerIP,
		"loadBalancerClass":        ptr.Equal(old.LoadBalancerClass, next.LoadBalancerClass),
		"loadBalancerSourceRanges": slices.Equal(old.LoadBalancerSourceRanges, next.LoadBalancerSourceRanges),
		"externalIPs":              slices.Equal(old.ExternalIPs, next.ExternalIPs),
	} {
		if !same {
			changed = append(changed, field)
		}
	}
	slices.Sort(changed)
	return changed
}
