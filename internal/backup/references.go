package backup

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/yamltext"
	"github.com/argolog/argolog/planners/components"
)

// secretInText matches Argo CD's $NAME:KEY, and the image updater's secret:NAMESPACE/NAME and pullsecret:NAMESPACE/NAME.
var secretInText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$([a-z0-9.-]+):|secret:(?:[a-z0-9-]+/)?([a-z0-9.-]+)`)
})

// serviceCertificates name the Secrets whose certificates are for the addresses of Services, which have the namespace in them.
func serviceCertificates() []string {
	return []string{argocd.RepoTLSSecret, argocd.RedisTLSSecret, "argocd-dex-server-tls"}
}

// references holds, for each namespace, the Secrets and ConfigMaps that saved objects refer to, as KIND/NAME.
type references map[string]map[string]bool

func (r references) add(namespace, kind string, names ...string) {
	if r[namespace] == nil {
		r[namespace] = map[string]bool{}
	}
	for _, name := range names {
		r[namespace][kind+"/"+name] = true
	}
}

// has also counts the Secrets that the agents read by default.
func (r references) has(o *object) bool {
	return r[o.GetNamespace()][o.GetKind()+"/"+o.GetName()] || strings.HasPrefix(o.GetName(), "argocd-agent-")
}

// collect notes what an object refers to. home is the namespace of the instance.
func (r references) collect(o *object, home string) {
	namespace := o.GetNamespace()
	switch o.GetKind() {
	case kinds.ArgoCD:
		r.add(namespace, kinds.Secret, serviceCertificates()...)
		r.add(namespace, kinds.Secret,
			"argocd-server-tls", "ssh-git-creds", components.NameFor(o.GetName(), "ca"), components.NameFor(o.GetName(), "tls"))
		r.walk(namespace, "", o.Object["spec"])
	case kinds.ImageUpdater:
		r.walk(namespace, "", o.Object["spec"])
	case kinds.ApplicationSet:
		r.walk(namespace, "", field[any](o, "spec", "generators"))
		r.walk(home, "", field[any](o, "spec", "generators")) // Argo CD reads generators' ConfigMaps there
	case kinds.NotificationsConfiguration:
		r.add(namespace, kinds.Secret, argocd.NotificationsSecret)
	case kinds.ConfigMap:
		if o.GetName() == updaterConfig || r.has(o) { // a generator plugin's names the Secret with its token
			r.walk(namespace, "", o.Object["data"])
		}
	}
}

// walk goes by the names of fields, such as secretName or configMapKeyRef.name, so that a new field needs no entry here.
func (r references) walk(namespace, key string, value any) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			r.walk(namespace, key, item)
		}
	case map[string]any:
		for inner, child := range v {
			if pointer, isJSONPatch := v["path"].(string); isJSONPatch && inner == "value" {
				inner = path.Base(strings.TrimSuffix(strings.TrimRight(pointer, "/-0123456789"), "/name"))
			} else if inner == "name" {
				inner = key
			}
			r.walk(namespace, inner, child)
		}
	case string:
		var patch any
		switch key = strings.ToLower(key); {
		case strings.Contains(key, "configmap"):
			r.add(namespace, kinds.ConfigMap, v)
		case strings.Contains(key, "secret") || key == "externalcertificate":
			r.add(namespace, kinds.Secret, v)
		case key == "patch":
			if _, fault := yamltext.Decode(v, &patch); fault == nil {
				r.walk(namespace, "", patch)
			}
		}
		for _, match := range secretInText().FindAllStringSubmatch(v, -1) {
			r.add(namespace, kinds.Secret, match[1]+match[2])
		}
	}
}
