package checks

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/text/yamltext"
)

// hostToCome is the address while a Route waits for the router to name its host.
const hostToCome = "https://"

func isURL(text string) bool {
	parsed, err := url.Parse(text)
	return err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != ""
}

func (s site) checkURL(line int, text string) {
	_, rest, _ := strings.Cut(text, "://")
	switch {
	case text == hostToCome:
	case strings.HasPrefix(rest, "http://") || strings.HasPrefix(rest, "https://"):
		s.reportf(Address, line, "Argo CD's address would start with two schemes; give the host without http:// or https://")
	case !isURL(text):
		s.reportf(Address, line, "Argo CD's address must be a URL such as https://cd.example.com")
	}
}

func (s site) checkAdditionalURLs(text string) {
	for _, item := range yamltext.Items(s.decode(text, &[]string{})) {
		s.checkURL(item.Line, textOf(item))
	}
}

// subpathOf gives the fixed start of a path, without the wildcards that Ingress controllers allow. It gives nothing for the root.
func subpathOf(path string) string {
	if i := strings.IndexAny(path, "*(.?$"); i >= 0 {
		path = path[:i]
	}
	if path = strings.Trim(path, "/"); path == "" {
		return ""
	}
	return "/" + path
}

func (r *run) checkSubpath(server *effective.Process, entrances []entrance) {
	root, _ := server.Value("--rootpath")
	base, _ := server.Value("--basehref")
	served := cmp.Or(subpathOf(root), subpathOf(base))
	subpath := served
	for _, e := range entrances {
		path := subpathOf(e.path)
		if path != "" && !strings.HasPrefix(served+"/", path+"/") && !server.Unknown("--rootpath") {
			r.at(e.Manifest, origin.Part{Key: e.pathKey}).reportf(Subpath, 0,
				"the %s leads to %s, but the server does not serve the UI there; "+
					"set server.rootpath and server.basehref to %[2]s in cmdParams", e.Kind, path)
		}
		subpath = cmp.Or(subpath, path)
	}
	address, err := url.Parse(r.config["url"])
	if err != nil || !isURL(r.config["url"]) || (len(entrances) == 0 && !strings.Contains(address.Host, ".")) {
		return
	}
	at := r.key(argocd.SettingsConfigMap, "url")
	switch path := subpathOf(address.Path); {
	case path == "" && subpath != "":
		at.reportf(Subpath, 0, "url lacks the path %s, so links and logins lead to the wrong place; set url in extraConfig to %s://%s%[1]s",
			subpath, address.Scheme, address.Host)
	case path != served && !server.Unknown("--rootpath") && (served != "" || subpath == ""):
		at.reportf(Subpath, 0, "url has the path %s, but the server serves the UI at %s; make url and server.rootpath in cmdParams agree",
			path, cmp.Or(served, "/"))
	}
}

func (r *run) checkSSOAddress(server *effective.Workload, entrances []entrance) {
	key := "oidc.config"
	if r.config[key] == "" {
		key = "dex.config"
	}
	text := r.config["url"]
	address, err := url.Parse(text)
	if r.config[key] == "" || err != nil || text == hostToCome {
		return
	}
	if text == "" || (address.Host == server.Object.GetName() && len(entrances) == 0) {
		r.key(argocd.SettingsConfigMap, key).reportf(SSOAddress, 0,
			"single sign-on needs the address that browsers use; set server.host, or url in extraConfig")
		return
	}
	var hosts []string
	for _, e := range entrances {
		hosts = append(hosts, e.hosts...)
	}
	mayServe := func(host string) bool {
		return host == "" || strings.HasPrefix(host, "*") || strings.EqualFold(host, address.Hostname()) ||
			strings.Contains(r.config["additionalUrls"], "//"+host)
	}
	if len(hosts) > 0 && isURL(text) && !slices.ContainsFunc(hosts, mayServe) {
		r.key(argocd.SettingsConfigMap, "url").reportf(SSOAddress, 0,
			"single sign-on sends browsers back to %s, but the host of the %s is %s; "+
				"make url and server.host agree", address.Hostname(), entrances[0].Kind, hosts[0])
	}
}
