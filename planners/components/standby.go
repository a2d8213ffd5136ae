package components

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/backupjob"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// standBy keeps a copy from disturbing the original, and a new instance too while its restore may still make it one.
// It comes last, so that no override undoes it, and the checks judge the instance as it will be.
func standBy(b *build.Builder, done []*build.Builder) {
	awaitsRestore := slices.ContainsFunc(done, func(c *build.Builder) bool { return c.Status.Restore != nil && c.Status.Restore.Standby })
	if !b.Copy && !awaitsRestore {
		return
	}
	for _, c := range done {
		if c.Status.Host = ""; c.Status.Phase == build.Pending { // for an Ingress or a Route
			c.Status.Phase = ""
		}
		c.Component.Objects = slices.DeleteFunc(c.Component.Objects, claimsHost)
		for _, o := range c.Component.Objects {
			quieten(b, o.Manifest, TraitsOf(c.Component.Name))
		}
	}
	if b.Copy {
		mark := quickjson.Read[backupjob.Copy]([]byte(b.ArgoCD.Annotations[kinds.CopyAnnotation]))
		b.Status.Conditions = []metav1.Condition{{
			Type: backupjob.CopyCondition, Status: metav1.ConditionTrue, Reason: "NotPromoted",
			Message: "it is a copy of " + cmp.Or(mark.Instance, "another instance") + `. These wait for "argolog backup promote": ` +
				"its controllers, its host names and its rights outside the namespace" + words.Prefixed("; ", mark.DescribeWaiting(20)),
		}}
	}
}

func claimsHost(o Object) bool {
	return slices.Contains([]string{
		kinds.Ingress, kinds.Route, kinds.HTTPRoute, kinds.GRPCRoute, kinds.BackendTLSPolicy, kinds.Certificate,
	}, o.Kind)
}

func quieten(b *build.Builder, manifest metav1.Object, traits Traits) {
	switch m := manifest.(type) {
	case *appsv1.Deployment:
		if traits.Acts {
			m.Spec.Replicas = new(int32(0))
		}
	case *appsv1.StatefulSet:
		if traits.Acts {
			m.Spec.Replicas = new(int32(0))
		}
	case *corev1.Service: // addresses and node ports are the original's
		maps.DeleteFunc(m.Annotations, func(key, _ string) bool { return strings.HasPrefix(key, "external-dns.") })
		m.Spec = corev1.ServiceSpec{
			Type: corev1.ServiceTypeClusterIP, ClusterIP: build.IfSet(corev1.ClusterIPNone, m.Spec.ClusterIP == corev1.ClusterIPNone),
			Selector: m.Spec.Selector, Ports: m.Spec.Ports, PublishNotReadyAddresses: m.Spec.PublishNotReadyAddresses,
		}
		for i := range m.Spec.Ports {
			m.Spec.Ports[i].NodePort = 0
		}
	case *corev1.ConfigMap:
		if m.Name == argocd.SettingsConfigMap && m.Data["url"] != "" {
			m.Data["url"] = "https://" + b.ServerService()
		}
	}
}

// Acts reports whether a live workload is one that a copy does not run, whoever installed it.
func Acts(workload metav1.Object) bool {
	return TraitsOf(workload.GetAnnotations()[kinds.ComponentAnnotation]).Acts || TraitsOfPart(kinds.PartOf(workload)).Acts
}
