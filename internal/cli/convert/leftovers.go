package convert

import (
	"maps"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/text/words"
)

// leftovers says what becomes of each object that no step has handled.
func (c *converter) leftovers() {
	read := c.configMapsRead()
	stays, noField := map[string][]string{}, map[string][]string{}
	for _, o := range c.input {
		kind := o.GetKind()
		switch {
		case o.is(kinds.ConfigMap) && read[o.GetName()] && o.ofInstall():
			content := maps.Clone(o.Object)
			maps.DeleteFunc(content, func(key string, _ any) bool { return key != "data" && key != "binaryData" })
			c.addCompanion(o, content)
		case o.handled || isByProduct(o) || !o.ofInstall():
		case o.is(kinds.Secret), o.GetName() == argocd.GPGKeysConfigMap, o.GroupVersionKind().Group == "argoproj.io":
			stays[kind] = append(stays[kind], o.GetName())
		case c.isReplaced(o):
		default:
			noField[kind] = append(noField[kind], o.GetName())
		}
	}
	for _, kind := range sortedKeys(noField) {
		c.lost("No field stands for these, so they stay yours to manage: %s %s.", kind, strings.Join(noField[kind], ", "))
	}
	for _, kind := range sortedKeys(stays) {
		c.Stays = append(c.Stays, kind+" "+words.List(stays[kind], 20))
	}
}

// isByProduct reports whether Kubernetes or Helm makes an object along the way.
func isByProduct(o *object) bool {
	isHook := o.GetAnnotations()["helm.sh/hook"] != "" && strings.Contains(o.GetName(), "redis")
	made := []string{"Pod", "ReplicaSet", "ControllerRevision", "Endpoints", "EndpointSlice", "Event", "Namespace"}
	return isHook || slices.Contains(made, o.GetKind())
}

// isReplaced reports whether an object is an account, role or binding of one of the components. Their rights are compared instead.
func (c *converter) isReplaced(o *object) bool {
	if kind := kinds.Get(o.GetKind()); kind == nil || (!kind.RBAC() && kind.Name != kinds.ServiceAccount) {
		return false
	}
	for _, workload := range c.input {
		account, _ := workload.block("spec", "template", "spec")["serviceAccountName"].(string)
		if !workload.handled || account == "" {
			continue
		}
		grants := slices.Concat(c.grantsTo(c.input, kinds.RoleBinding, account), c.grantsTo(c.input, kinds.ClusterRoleBinding, account))
		if slices.ContainsFunc(grants, func(g grant) bool { return g.binding == o || g.role == o }) {
			return true
		}
	}
	return false
}

// configMapsRead names the ConfigMaps that the spec's pods read, other than Argo CD's own.
func (c *converter) configMapsRead() map[string]bool {
	names := map[string]bool{}
	for _, p := range c.parts {
		walk("", untyped(p.pod), func(key string, block map[string]any) {
			if key == "configMap" || key == "configMapRef" || key == "configMapKeyRef" {
				names[quickjson.As[string](block["name"])] = true
			}
		})
	}
	for _, own := range append(argoCDConfigMaps(), argocd.ParamsConfigMap) {
		delete(names, own)
	}
	return names
}

// addCompanion prints one of the install's objects again, without its installer's marks.
func (c *converter) addCompanion(o *object, content map[string]any) {
	metadata := o.ownMetadata()
	metadata.Name, metadata.Namespace = o.GetName(), c.namespace
	content["apiVersion"], content["kind"], content["metadata"] = o.GetAPIVersion(), o.GetKind(), untyped(metadata)
	c.companions = append(c.companions, content)
}
