// Package redisha writes the scripts and configuration of a Redis group with sentinels, behind HAProxy.
//
// It is pure, and its output holds no password and no address: the pods' init containers add those. The scripts are
// POSIX sh and keep to what busybox has. They rely on these mounts:
//
//	/readonly-config        the configuration, in a server's init container
//	/readonly               the configuration, in a proxy's init container
//	/health                 the probes
//	/data                   an emptyDir, where init containers leave the finished configuration
//	/app/config/redis-auth  the password (auth) and users.acl
//	/app/config/redis/tls   tls.crt, tls.key and, if the certificate is not self-signed, ca.crt
//
// New probes reach running pods at once, so they use nothing that an init container has left.
package redisha

import (
	"embed"
	"strconv"
	"strings"
)

//go:embed config health parts
var files embed.FS

//go:embed post_start.sh
var postStart string

// Params describes a group.
type Params struct {
	// Announce names the Service of each member, by the ordinal of its pod. They are odd in number, and at least 3.
	Announce []string
	TLS      bool
}

// Config gives the data of the two ConfigMaps.
func Config(p Params) (config, health map[string]string) {
	return render("config", p), render("health", p)
}

// SentinelPostStart gives the command of the sentinel container's post-start hook.
func SentinelPostStart() []string { return []string{"sh", "-c", postStart} }

func render(folder string, p Params) map[string]string {
	var services []string
	for _, name := range p.Announce {
		services = append(services, quote(name))
	}
	members := len(p.Announce)
	t := template{tls: p.TLS, members: members, values: map[string]string{
		"services": strings.Join(services, " "), "members": strconv.Itoa(members), "quorum": strconv.Itoa(members/2 + 1),
	}}
	entries, _ := files.ReadDir(folder) //nolint:errcheck // the folder is embedded
	data := map[string]string{}
	for _, entry := range entries {
		text, _ := files.ReadFile(folder + "/" + entry.Name()) //nolint:errcheck // it was just listed
		data[entry.Name()] = t.fill(string(text))
	}
	return data
}

// quote makes one shell word of any text.
func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
