package access

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// HoldsTrust reports whether a ConfigMap of this name lists the servers or signers that Argo CD believes.
func HoldsTrust(name string) bool {
	return name == argocd.KnownHostsConfigMap || name == argocd.TLSCertsConfigMap || name == argocd.GPGKeysConfigMap
}

// trust has an ability for each host key, certificate and GPG key. Another value under the same name is another ability.
func trust(configMap *corev1.ConfigMap) (all []ability) {
	add := func(subject, action, value string) {
		all = append(all, ability{subject: subject, action: action, kind: action + strings.Join(strings.Fields(value), ""), usual: true})
	}
	for _, key := range slices.Sorted(maps.Keys(configMap.Data)) {
		switch value := configMap.Data[key]; configMap.Name {
		case argocd.GPGKeysConfigMap:
			add("the holder of a GPG key", "sign commits as "+key, value)
		case argocd.TLSCertsConfigMap:
			for certificate := range strings.SplitSeq(value, "-----END CERTIFICATE-----") {
				if strings.TrimSpace(certificate) != "" {
					add("the holder of a TLS certificate", "pass for "+key, certificate)
				}
			}
		case argocd.KnownHostsConfigMap:
			for line := range strings.Lines(value) {
				words := strings.Fields(strings.TrimPrefix(line, "@cert-authority")) // hosts, type, key and a comment
				if len(words) >= 3 && !strings.HasPrefix(words[0], "#") && words[0] != "@revoked" {
					add("the holder of an SSH host key", "pass for "+words[0]+" with "+words[1], words[2])
				}
			}
		}
	}
	return all
}

// Webhooks holds the manifests of argocd-secret and of the ArgoCD, either of which may be nil.
// The spec counts too, because a preview may lack the Secrets that it refers to.
type Webhooks struct{ Secret, Instance []byte }

// CompareWebhooks finds the providers whose webhook loses or gains its secret. Without one, Argo CD takes any request.
func CompareWebhooks(before, after Webhooks) []Change {
	had, has := before.references(), after.references()
	if has == nil { // the copied values stay
		has = had
	}
	was, is := before.guarded(had), after.guarded(has)
	opened := func(more, less []string) map[string][]string {
		var actions []string
		for _, provider := range more {
			if !slices.Contains(less, provider) {
				actions = append(actions, "send webhooks as "+provider+" without a secret")
			}
		}
		return map[string][]string{anyone: actions}
	}
	return slices.Concat(bySubject(opened(was, is), true), bySubject(opened(is, was), false))
}

func (w Webhooks) references() map[string]map[string]any {
	return quickjson.Read[struct {
		Spec struct {
			WebhookSecrets map[string]map[string]any `json:"webhookSecrets"`
		} `json:"spec"`
	}](w.Instance).Spec.WebhookSecrets
}

func (w Webhooks) guarded(references map[string]map[string]any) (providers []string) {
	for provider, fields := range references {
		if len(fields) > 0 {
			providers = append(providers, strings.ToLower(provider))
		}
	}
	for key, value := range quickjson.Read[corev1.Secret](w.Secret).Data {
		if parts := strings.Split(key, "."); len(parts) == 3 && parts[0] == "webhook" && len(value) > 0 {
			providers = append(providers, parts[1])
		}
	}
	slices.Sort(providers)
	return providers
}
