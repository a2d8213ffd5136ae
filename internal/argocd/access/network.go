package access

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// The annotations by which load balancers and Ingress controllers keep clients out.
var (
	rangesKey  = regexp.MustCompile(`(source-ranges?|inbound-cidrs|ip_(white|allow)list)$`)
	privateKey = regexp.MustCompile(`(?i)internal.*=true$|(scheme|load-?balancer-type)=internal$`)
	loginKey   = regexp.MustCompile(`/auth-(url|type|tls-secret)=`)
)

// addressScope spells a range of addresses as a glob of its bits, so that a wider range covers a narrower one.
func addressScope(text string) string {
	prefix, err := netip.ParsePrefix(text)
	if address, notSingle := netip.ParseAddr(text); notSingle == nil {
		prefix, err = address.Prefix(address.BitLen())
	}
	if err != nil {
		return "{" + text + "}"
	}
	var bits string
	for _, b := range prefix.Addr().AsSlice() {
		bits += fmt.Sprintf("%08b", b)
	}
	return fmt.Sprint(len(bits), ":", bits[:prefix.Bits()], "*")
}

// fromOutside gives who can connect through an object. Its annotations can add to the ranges of addresses.
func fromOutside(name, way string, object metav1.Object, ranges []string) (all []ability) {
	var private, guarded bool
	annotations := object.GetAnnotations()
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if rangesKey.MatchString(key) && !strings.Contains(key, "deny") {
			ranges = slices.Concat(ranges, strings.FieldsFunc(annotations[key], func(r rune) bool { return r == ',' || r == ' ' }))
		}
		entry := key + "=" + annotations[key]
		private, guarded = private || privateKey.MatchString(entry), guarded || loginKey.MatchString(entry)
	}
	action := "connect to the " + name
	for _, addresses := range ranges {
		all = append(all, ability{subject: "clients in " + addresses, action: action, kind: way, scope: addressScope(addresses)})
	}
	if len(ranges) == 0 {
		all = append(all, ability{subject: "clients at any address", action: action, kind: way, scope: "*"})
	}
	if !private {
		all = append(all, ability{subject: "clients outside the private network", action: action, usual: true})
	}
	if !guarded {
		all = append(all, ability{subject: "clients that have not logged in to the proxy", action: action, usual: true})
	}
	return all
}

func serviceReach(service *corev1.Service) (all []ability) {
	name, spec := "Service "+service.Name, &service.Spec
	if spec.Type == corev1.ServiceTypeLoadBalancer {
		all = fromOutside(name, "balancer", service, spec.LoadBalancerSourceRanges)
	}
	if spec.Type == corev1.ServiceTypeLoadBalancer || spec.Type == corev1.ServiceTypeNodePort {
		all = append(all, ability{subject: "clients of the nodes", action: "connect to the " + name})
	}
	for _, address := range spec.ExternalIPs {
		all = append(all, ability{subject: "clients of " + address, action: "connect to the " + name})
	}
	return all
}

// entranceReach takes another class or Gateway for another way in, and another host for the same.
func entranceReach(kind string, object kinds.Object) (all []ability) {
	if !slices.Contains([]string{kinds.Ingress, kinds.Route, kinds.HTTPRoute, kinds.GRPCRoute}, kind) {
		return nil
	}
	spec := quickjson.Read[struct {
		Spec struct {
			Class   string           `json:"ingressClassName"`
			Parents []map[string]any `json:"parentRefs"`
		} `json:"spec"`
	}](kinds.Get(kind).Encode(object)).Spec
	ways := []string{cmp.Or(spec.Class, object.GetAnnotations()["kubernetes.io/ingress.class"])}
	if len(spec.Parents) > 0 {
		ways = nil
	}
	for _, parent := range spec.Parents {
		ways = append(ways, fingerprint([]any{parent["namespace"], parent["name"], parent["sectionName"]}))
	}
	for _, way := range ways {
		all = append(all, fromOutside(kind+" "+object.GetName(), "through "+way, object, nil)...)
	}
	return all
}

// policyReach has an ability for each peer and port that a NetworkPolicy lets in.
func policyReach(policy *networkingv1.NetworkPolicy) (all []ability) {
	for _, rule := range policy.Spec.Ingress {
		ports, peers := []string{"*"}, []ability{{subject: "any client", scope: "*"}}
		if len(rule.Ports) > 0 {
			ports = nil
		}
		for _, port := range rule.Ports {
			ports = append(ports, strings.Replace(fmt.Sprint(port.Port), "<nil>", "*", 1))
		}
		if len(rule.From) > 0 {
			peers = nil
		}
		for _, peer := range rule.From {
			peers = append(peers, peerOf(peer))
		}
		for _, a := range peers {
			for _, port := range ports {
				action := "connect to " + named("port", port) + " behind the NetworkPolicy " + policy.Name
				all = append(all, ability{subject: a.subject, action: action, kind: "ingress", scope: port + "\n" + a.scope})
			}
		}
	}
	return all
}

func peerOf(peer networkingv1.NetworkPolicyPeer) ability {
	if block := peer.IPBlock; block != nil {
		return ability{subject: "clients in " + block.CIDR, scope: addressScope(block.CIDR)}
	}
	text := func(selector *metav1.LabelSelector) string {
		return strings.Replace(metav1.FormatLabelSelector(selector), "<none>", "*", 1)
	}
	pods, namespaces, subject := text(peer.PodSelector), "own", "any pod"
	if pods != "*" {
		subject = "pods with " + pods
	}
	if peer.NamespaceSelector != nil {
		namespaces = text(peer.NamespaceSelector)
		subject += " in " + named("namespace", namespaces)
	}
	return ability{subject: subject, scope: "pods\n" + namespaces + "\n" + pods}
}

// unguarded gives what follows from the absence of a NetworkPolicy, if any of the pods is one that it selects.
func unguarded(policy *networkingv1.NetworkPolicy, podLabels []map[string]string) []ability {
	selector, err := metav1.LabelSelectorAsSelector(&policy.Spec.PodSelector)
	if err == nil && !slices.ContainsFunc(podLabels, func(set map[string]string) bool { return selector.Matches(labels.Set(set)) }) {
		return nil
	}
	return []ability{{subject: "any client", action: "connect to every port, for lack of the NetworkPolicy " + policy.Name}}
}
