package manifest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	openapierrors "k8s.io/kube-openapi/pkg/validation/errors"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
)

// validate checks a well-typed object of a custom kind against its CRD, with the API server's own validator.
func (d *decoder) validate(content map[string]any, s *spec.Schema) {
	errs := validate.NewSchemaValidator(s, nil, "", strfmt.Default).Validate(content).Errors
	slices.SortFunc(errs, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	for _, err := range errs {
		path, message := "spec", err.Error()
		if invalid, ok := errors.AsType[*openapierrors.Validation](err); ok {
			path = strings.TrimPrefix(invalid.Name, ".")
			message = strings.TrimPrefix(message, invalid.Name+" in body ")
		}
		d.refusef(path, "%s", message)
	}
	if len(errs) == 0 {
		d.validateExtensions(content, s, "")
	}
}

// validateExtensions checks what Kubernetes adds to OpenAPI: rules, and lists whose items have keys.
func (d *decoder) validateExtensions(value any, s *spec.Schema, path string) {
	for _, message := range ruleMessages(s) {
		if !holds(message, value) {
			d.refusef(path, "%s", message)
		}
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			d.validateExtensions(value[key], property(s, key), strings.TrimPrefix(path+"."+key, "."))
		}
	case []any:
		seen := map[string]bool{}
		for i, item := range value {
			at, key := fmt.Sprintf("%s[%d]", path, i), listKey(s, item)
			if key != "" && seen[key] {
				d.refusef(at, "an earlier item also has %s", key)
			}
			seen[key] = true
			d.validateExtensions(item, items(s), at)
		}
	}
}

// listKey gives what has to be unique about an item, if anything.
func listKey(s *spec.Schema, item any) string {
	if kind, _ := s.Extensions.GetString("x-kubernetes-list-type"); kind == "set" {
		return fmt.Sprint("the value ", item)
	}
	object, _ := item.(map[string]any)
	keys, _ := s.Extensions.GetStringSlice("x-kubernetes-list-map-keys")
	for i, key := range keys {
		keys[i] = fmt.Sprint(key, " ", object[key])
	}
	return strings.Join(keys, " and ")
}

func ruleMessages(s *spec.Schema) (messages []string) {
	rules, _ := s.Extensions["x-kubernetes-validations"].([]any)
	for _, rule := range rules {
		rule, _ := rule.(map[string]any)
		messages = append(messages, fmt.Sprint(rule["message"]))
	}
	return messages
}

// holds evaluates the CRD's rule that has that message. The rules are in CEL,
// which is too heavy to link, so each is repeated here. Tests check that none
// is missing and that the API server agrees.
func holds(message string, value any) bool {
	self, _ := value.(map[string]any)
	has := func(key string) bool { return self[key] != nil }
	switch message {
	case "spec.sso and spec.oidcConfig cannot both be set":
		return !has("sso") || !has("oidcConfig")
	case "minAvailable and maxUnavailable cannot both be set":
		return !has("minAvailable") || !has("maxUnavailable")
	case "usernameSecretRef and passwordSecretRef must be set together":
		return has("usernameSecretRef") == has("passwordSecretRef")
	case "usernameSecretRef, passwordSecretRef and caSecretRef need remote":
		return has("remote") || !has("usernameSecretRef") && !has("passwordSecretRef") && !has("caSecretRef")
	case "loadBalancerClass and loadBalancerSourceRanges need type LoadBalancer":
		return self["type"] == "LoadBalancer" || !has("loadBalancerClass") && !has("loadBalancerSourceRanges")
	case "cannot have both spec.tls.termination: passthrough and spec.tls.insecureEdgeTerminationPolicy: Allow":
		return self["termination"] != "passthrough" || self["insecureEdgeTerminationPolicy"] != "Allow"
	case "an enabled route needs parentRefs":
		parents, _ := self["parentRefs"].([]any)
		return self["enabled"] != true || len(parents) > 0
	case "must be odd":
		number, _ := value.(int64)
		return number%2 == 1
	}
	return true
}
