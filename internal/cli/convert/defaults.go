package convert

import (
	"maps"
	"path"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// serverDefaults holds the values that a cluster fills in, by the key of their block and their own.
// Those of built-in kinds are what package merge puts in blank objects.
var serverDefaults = sync.OnceValue(func() map[string]any {
	// These come from CRDs, or do not matter to merge.
	defaults := map[string]any{
		"parentRefs.group": "gateway.networking.k8s.io", "parentRefs.kind": "Gateway", "to.weight": int64(100), "spec.wildcardPolicy": "None",
		"backendRefs.group": "", "backendRefs.kind": "Service", "backendRefs.weight": int64(1),
		"spec.enableServiceLinks": true, "spec.ipFamilyPolicy": "SingleStack", "resourceFieldRef.divisor": "0",
	}
	const container = `{"ports": [{}], "env": [{"valueFrom": {"fieldRef": {}}}],
		"livenessProbe": {"httpGet": {}}, "readinessProbe": {}, "startupProbe": {}}`
	deployment := quickjson.Read[appsv1.Deployment]([]byte(`{"spec": {"template": {"spec": {
		"containers": [` + container + `], "initContainers": [` + container + `],
		"volumes": [{"secret": {}}, {"configMap": {}}, {"projected": {}}, {"downwardAPI": {}}]}}}}`))
	balancer := corev1.Service{Spec: corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer}}
	for _, blank := range []kinds.Object{&deployment, &appsv1.StatefulSet{}, &balancer, &corev1.Service{}} { // the last type counts
		merge.FillDefaults(blank)
		walk("spec", untyped(blank)["spec"], func(parent string, block map[string]any) {
			for key, value := range block {
				// Without these, a successor could keep another value of argolog's own.
				kept := key == "imagePullPolicy" || key == "path" || value == "RollingUpdate"
				if _, isList := value.([]any); !kept && !isList && blockOf(value) == nil {
					defaults[parent+"."+key] = value
				}
			}
		})
	}
	return defaults
})

// dropDefaults makes a manifest and the live object made from it read the same.
func dropDefaults(o *object) {
	if kinds.Get(o.GetKind()) == nil {
		return
	}
	delete(o.Object, "status")
	walk("spec", o.Object["spec"], func(parent string, block map[string]any) {
		maps.DeleteFunc(block, func(key string, value any) bool {
			return value == nil || value == serverDefaults()[parent+"."+key]
		})
		switch parent {
		case "strategy", "updateStrategy":
			if rolling, _ := block["rollingUpdate"].(map[string]any); parent == "updateStrategy" && rolling["maxUnavailable"] == int64(1) {
				delete(rolling, "maxUnavailable")
			}
			if block["type"] == "RollingUpdate" && isEmpty(block["rollingUpdate"]) {
				clear(block)
			}
		case "volumeMounts":
			if at, ok := block["mountPath"].(string); ok {
				block["mountPath"] = path.Clean(at)
			}
		}
	})
}

// withDefaults gives a copy of a container as the API server would store it.
func withDefaults(container corev1.Container) *corev1.Container {
	filled := container.DeepCopy()
	merge.FillContainerDefaults(filled)
	return filled
}
