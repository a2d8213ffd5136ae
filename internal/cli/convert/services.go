package convert

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/text/words"
)

const serverPort = 8080

// selected gives the one component that a Service, a budget or a ServiceMonitor is for, or nil.
func (c *converter) selected(o *object) *part {
	if o.is(kinds.Service) {
		selector := specOf[corev1.ServiceSpec](o).Selector
		delete(selector, "statefulset.kubernetes.io/pod-name") // that picks one pod of a StatefulSet
		return c.selectedBy(&metav1.LabelSelector{MatchLabels: selector})
	}
	selector := quickjson.As[metav1.LabelSelector](o.block("spec", "selector"))
	if !o.is(kinds.ServiceMonitor) {
		return c.selectedBy(&selector)
	}
	var found *part
	for _, service := range c.input.ofKind(kinds.Service) {
		if len(selector.MatchLabels) == 0 || !labels.SelectorFromSet(selector.MatchLabels).Matches(labels.Set(service.GetLabels())) {
			continue
		}
		if p := c.selected(service); found == nil || p == found {
			found = p
		} else {
			return nil
		}
	}
	return found
}

// targets gives the numbers of the container ports that a Service leads to.
func targets(service corev1.ServiceSpec, p *part) (numbers []int32) {
	for _, port := range service.Ports {
		number := cmp.Or(port.TargetPort.IntVal, port.Port)
		for _, container := range containersOf(p.workload) {
			for _, named := range container.Ports {
				if named.Name != "" && named.Name == port.TargetPort.StrVal {
					number = named.ContainerPort
				}
			}
		}
		numbers = append(numbers, number)
	}
	return numbers
}

func onlyMetrics(o *object) bool {
	return !slices.ContainsFunc(specOf[corev1.ServiceSpec](o).Ports, func(port corev1.ServicePort) bool {
		return !strings.Contains(port.Name+port.TargetPort.StrVal, "metrics")
	})
}

// mainService gives the Service through which a component is called, or nil. Of several, it takes the one named like the workload.
func (c *converter) mainService(p *part) (found *object) {
	for _, o := range c.input.ofKind(kinds.Service) {
		if p == nil || c.selected(o) != p || onlyMetrics(o) {
			continue
		}
		if o.GetName() == p.workload.GetName() || (found == nil && o.ofInstall()) {
			found = o
		}
	}
	return found
}

// services pairs the install's Services with argolog's. One that has no successor is kept, and follows the new pods.
func (c *converter) services(builtIn *rendering) {
	for _, o := range c.input.ofKind(kinds.Service) {
		p := c.selected(o)
		switch {
		case p == nil || o.handled:
		case p.name == haServers || p.name == haProxy:
			o.handled = true
		case o == c.mainService(p) && p.name == argocd.Server:
			c.serverService(o, p)
		case o == c.mainService(p):
			c.pairService(o, p, c.nameOf(p.suffix()))
		case builtIn.get(kinds.Service, o.GetName()) != nil:
			c.pairService(o, p, o.GetName())
		case onlyMetrics(o) && o.ofInstall():
			c.pairService(o, p, c.metricsService(p))
		default:
			c.keepService(o, p)
		}
	}
}

func (c *converter) metricsService(p *part) string {
	switch p.name {
	case argocd.Controller:
		return c.nameOf("metrics")
	case argocd.Server, argocd.Notifications, singleRedis:
		return c.nameOf(p.suffix() + "-metrics")
	}
	return c.nameOf(p.suffix())
}

// serviceSpec gives a Service's spec without its selector, and without what the cluster allocated.
func serviceSpec(o *object) corev1.ServiceSpec {
	spec := specOf[corev1.ServiceSpec](o)
	spec.Selector = nil
	if !o.live() {
		return spec
	}
	spec.ClusterIPs, spec.HealthCheckNodePort = nil, 0
	if spec.ClusterIP != corev1.ClusterIPNone {
		spec.ClusterIP = ""
	}
	if spec.IPFamilyPolicy == nil {
		spec.IPFamilies = nil
	}
	for i := range spec.Ports {
		if spec.Type != corev1.ServiceTypeNodePort {
			spec.Ports[i].NodePort = 0
		}
	}
	return spec
}

// pairService is for the Services whose ports are wiring.
func (c *converter) pairService(o *object, p *part, name string) {
	spec := serviceSpec(o)
	if p.name == argocd.Dex && slices.Contains(targets(spec, p), 5558) {
		*p.scraped = true
	}
	if !slices.EqualFunc(spec.Ports, targets(spec, p), func(port corev1.ServicePort, target int32) bool { return port.Port == target }) {
		c.lost("%s has ports of its own; argolog's Service has the containers' numbers.", o)
	}
	spec.Ports, spec.ClusterIP = nil, ""
	c.pair(o, name, spec)
}

func (c *converter) serverService(o *object, p *part) {
	spec, field := serviceSpec(o), &c.spec.Server.Service
	field.Name = unless(o.GetName(), c.nameOf("server"))
	field.Type, field.Labels, field.Annotations = spec.Type, usersOwn(o.GetLabels()), usersOwn(o.GetAnnotations())
	if spec.Type == corev1.ServiceTypeLoadBalancer {
		field.LoadBalancerSourceRanges = spec.LoadBalancerSourceRanges
		field.LoadBalancerClass = ptr.Deref(spec.LoadBalancerClass, "")
	}
	uiPort, _ := p.process.Value("--port")
	for i, target := range targets(spec, p) {
		port := &spec.Ports[i]
		switch port.Name {
		case "http":
			field.NodePorts.HTTP = port.NodePort
		case "https":
			field.NodePorts.HTTPS = port.NodePort
		}
		if strconv.Itoa(int(target)) == cmp.Or(uiPort, strconv.Itoa(serverPort)) {
			port.TargetPort = intstr.FromInt32(serverPort)
		}
	}
	c.pair(o, o.GetName(), spec)
}

// keepService prints a Service again, with a selector that matches both the old pods and the new ones.
func (c *converter) keepService(o *object, p *part) {
	o.handled = true
	spec := serviceSpec(o)
	for i, number := range targets(spec, p) {
		spec.Ports[i].TargetPort = intstr.FromInt32(number) // the ports' names differ
	}
	spec.Selector = c.nameLabel(p)
	if spec.Selector[kinds.NameLabel] != p.labels[kinds.NameLabel] && p.labels[kinds.ComponentLabel] != "" {
		spec.Selector = map[string]string{kinds.PartOfLabel: p.labels[kinds.PartOfLabel], kinds.ComponentLabel: p.labels[kinds.ComponentLabel]}
		p.common.Labels = maps.Clone(p.common.Labels)
		for key, value := range spec.Selector {
			put(&p.common.Labels, key, value)
		}
	}
	c.addCompanion(o, map[string]any{"spec": untyped(spec)})
	c.differs("%s is not argolog's. It is printed with a selector that matches the new pods too.", o)
}

// networkPolicies turns argolog's policies off if the install has none.
func (c *converter) networkPolicies() {
	var replaced []string
	for _, o := range c.input.ofKind(kinds.NetworkPolicy) {
		selector := quickjson.As[metav1.LabelSelector](o.block("spec", "podSelector"))
		forComponent := c.selectedBy(&selector) != nil || strings.Contains(o.GetName(), "dex-server")
		onlyIngress := o.block("spec")["egress"] == nil || strings.Contains(o.GetName(), "redis-ha")
		if forComponent && onlyIngress && o.ofInstall() {
			o.handled, replaced = true, append(replaced, o.GetName())
		}
	}
	onlyRedis := !slices.ContainsFunc(replaced, func(name string) bool { return !strings.Contains(name, "redis") })
	if onlyRedis {
		c.spec.NetworkPolicy.Enabled = new(false)
		c.differs("Only Argo CD's own pods can reach Redis.")
		return
	}
	c.differs("argolog has NetworkPolicies of its own. What the install's %s allow stays allowed until you delete them.",
		words.Count(len(replaced), "policy"))
}
