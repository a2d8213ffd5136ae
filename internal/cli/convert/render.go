package convert

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// strictness says whether the checks keep invalid values out, as the operator's do.
type strictness bool

const (
	lenient strictness = false
	strict  strictness = true
)

// rendering is what the operator would make of the resource as it stands.
type rendering struct {
	objects
	// settings is how Argo CD will read the objects.
	settings *effective.Instance
	problems []record.Problem
}

// render runs the real planner on a cluster that has every API but OpenShift's own.
func (c *converter) render(checks strictness) *rendering {
	settings := record.Settings{ChecksWarnOnly: checks == lenient}
	if c.clusterWide {
		settings.Env = map[string]string{record.ClusterScopeVariable: c.namespace}
	}
	cluster := simulate.New(settings, time.Unix(0, 0), func(k *kinds.Kind) bool {
		if k.Name == kinds.Route { // with this API, argolog asks OpenShift for certificates
			return c.spec.Server.Route.Enabled
		}
		return k.GVK.Group != "config.openshift.io"
	})
	cluster.Put(kinds.Get(kinds.Namespace), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: c.namespace}})
	// These do not change what has to be carried over, and would only raise problems if they were unknown.
	for _, ref := range []record.Ref{{Kind: kinds.Secret, Name: "argocd-server-tls"}, {Kind: kinds.ConfigMap, Name: c.nameOf("gateway-ca")}} {
		ref.Namespace = c.namespace
		cluster.Emit(record.Event{Type: record.Absent, Ref: ref, Found: true})
	}
	for _, content := range append([]map[string]any{c.manifest()}, c.companions...) {
		kind := kinds.Get(quickjson.As[string](content["kind"]))
		if obj, err := kind.Decode(quickjson.Marshal(content)); err == nil && !kind.RBAC() {
			cluster.Put(kind, obj)
		}
	}
	unit := record.Unit{Namespace: c.namespace}
	result := &rendering{problems: cluster.Plan(unit).Problems}
	for _, wanted := range cluster.State().Desired(unit) {
		if !wanted.Desired.Existing && wanted.Desired.Mode != record.Status {
			o := newObject(quickjson.Read[map[string]any](wanted.Desired.Body.JSON()))
			dropDefaults(o)
			result.objects = append(result.objects, o)
		}
	}
	var pods []*corev1.PodTemplateSpec
	for _, o := range slices.Concat(result.ofKind(kinds.Deployment), result.ofKind(kinds.StatefulSet)) {
		pods = append(pods, new(specOf[appsv1.DeploymentSpec](o).Template))
	}
	result.settings = result.settingsOf(pods)
	return result
}
