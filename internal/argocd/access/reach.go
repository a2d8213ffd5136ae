package access

import (
	"maps"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/yamltext"
)

// Edit is one of an instance's objects, before and after a change. A side is nil if the object is absent there.
type Edit struct {
	Kind          string
	Before, After kinds.Object
}

// CompareObjects is Compare for what Kubernetes and the cloud let an instance's pods do, and for who can connect to them.
// The labels are those of the pods that exist on both sides.
func CompareObjects(edits []Edit, podLabels []map[string]string) []Change {
	gained, lost := map[string][]string{}, map[string][]string{}
	for _, e := range edits {
		note := func(into map[string][]string, less, more kinds.Object) {
			had, has := reachOf(e.Kind, less), reachOf(e.Kind, more)
			if policy, guards := less.(*networkingv1.NetworkPolicy); guards && more == nil {
				has = unguarded(policy, podLabels)
			} else if e.Kind == kinds.NetworkPolicy && less == nil {
				return
			}
			for _, a := range newAbilities(had, has) {
				if less != nil || !a.usual {
					into[a.subject] = append(into[a.subject], a.action)
				}
			}
		}
		note(gained, e.Before, e.After)
		note(lost, e.After, e.Before)
	}
	return slices.Concat(bySubject(gained, true), bySubject(lost, false))
}

func reachOf(kind string, object kinds.Object) []ability {
	switch o := object.(type) {
	case nil:
		return nil
	case *corev1.ServiceAccount:
		return cloudIdentities("the ServiceAccount "+o.Name, o)
	case *corev1.ConfigMap:
		return append(plugins(o), trust(o)...)
	case *corev1.Secret:
		if o.Labels[kinds.SecretTypeLabel] == "cluster" {
			return []ability{{subject: "applications", action: "deploy to the cluster in Secret " + o.Name, kind: string(o.Data["server"])}}
		}
		return nil
	case *corev1.Service:
		return serviceReach(o)
	case *networkingv1.NetworkPolicy:
		return policyReach(o)
	}
	if pod := kinds.PodOf(object); pod != nil {
		return podReach("the pods of "+object.GetName(), pod)
	}
	return entranceReach(kind, object)
}

// identityKey matches the annotations and labels by which clouds and vaults give a pod an identity.
var identityKey = regexp.MustCompile(`(?i)^aadpodidbinding$|identity.*/|/.*(role|identity|service-account)`)

func cloudIdentities(subject string, object metav1.Object) (all []ability) {
	for _, entries := range []map[string]string{object.GetAnnotations(), object.GetLabels()} {
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			if identityKey.MatchString(key) && entries[key] != "false" {
				all = append(all, ability{subject: subject, action: "use the outside identity " + key + ": " + entries[key]})
			}
		}
	}
	return all
}

// plugins has an ability for each plugin's file. Any change of its spec makes it another plugin.
func plugins(configMap *corev1.ConfigMap) (all []ability) {
	for _, key := range slices.Sorted(maps.Keys(configMap.Data)) {
		var plugin struct {
			Kind string
			Spec map[string]any
		}
		if _, fault := yamltext.Decode(configMap.Data[key], &plugin); fault == nil && plugin.Kind == "ConfigManagementPlugin" {
			all = append(all, ability{subject: repositories, action: "run the commands in " + configMap.Name + "'s " + key + " as they are written",
				kind: key + fingerprint(plugin.Spec)})
		}
	}
	return all
}
