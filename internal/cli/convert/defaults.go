package convert

import (
	"maps"
	"path"
	"strings"
	"sync"

	"github.com/argolog/argolog/internal/object/kinds"
)

// serverDefaults holds the values that the API server fills in, by the key of their block and their own.
var serverDefaults = sync.OnceValue(func() map[string]any {
	defaults := map[string]any{
		"spec.dnsPolicy": "ClusterFirst", "spec.restartPolicy": "Always", "spec.schedulerName": "default-scheduler",
		"spec.terminationGracePeriodSeconds": int64(30), "spec.enableServiceLinks": true,
		"spec.progressDeadlineSeconds": int64(600), "spec.revisionHistoryLimit": int64(10), "spec.podManagementPolicy": "OrderedReady",
		"rollingUpdate.maxSurge": "25%", "rollingUpdate.maxUnavailable": "25%", "rollingUpdate.partition": int64(0),
		"persistentVolumeClaimRetentionPolicy.whenDeleted": "Retain", "persistentVolumeClaimRetentionPolicy.whenScaled": "Retain",
		"ports.protocol": "TCP", "httpGet.scheme": "HTTP", "fieldRef.apiVersion": "v1", "resourceFieldRef.divisor": "0",
		"configMap.defaultMode": int64(0o644), "secret.defaultMode": int64(0o644),
		"projected.defaultMode": int64(0o644), "downwardAPI.defaultMode": int64(0o644),

		"spec.type": "ClusterIP", "spec.sessionAffinity": "None", "spec.ipFamilyPolicy": "SingleStack",
		"spec.externalTrafficPolicy": "Cluster", "spec.internalTrafficPolicy": "Cluster", "spec.allocateLoadBalancerNodePorts": true,

		"parentRefs.group": "gateway.networking.k8s.io", "parentRefs.kind": "Gateway",
		"backendRefs.group": "", "backendRefs.kind": "Service", "backendRefs.weight": int64(1),
		"to.weight": int64(100), "spec.wildcardPolicy": "None",
	}
	for _, list := range []string{"containers", "initContainers"} {
		defaults[list+".terminationMessagePath"], defaults[list+".terminationMessagePolicy"] = "/dev/termination-log", "File"
	}
	for _, probe := range []string{"livenessProbe", "readinessProbe", "startupProbe"} {
		defaults[probe+".successThreshold"], defaults[probe+".failureThreshold"] = int64(1), int64(defaultFailures)
		defaults[probe+".periodSeconds"], defaults[probe+".timeoutSeconds"] = int64(defaultPeriod), int64(defaultTimeout)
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
			standard, has := serverDefaults()[parent+"."+key]
			return value == nil || (has && value == standard)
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

// defaultPullPolicy is the one that a container gets if it states none.
func defaultPullPolicy(image string) string {
	if _, version := splitImage(image); version == "latest" && !strings.Contains(image, "@") {
		return "Always"
	}
	return "IfNotPresent"
}
