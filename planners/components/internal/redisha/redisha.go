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
package redisha

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"text/template"
)

//go:embed config health shared.tmpl
var files embed.FS

//go:embed post_start.sh
var postStart string

// Params describes a group.
type Params struct {
	// Announce names the Service of each member, by the ordinal of its pod. They are odd in number, and at least 3.
	Announce []string
	TLS      bool
}

// Quorum is the number of sentinels that make a majority.
func (p Params) Quorum() int { return len(p.Announce)/2 + 1 }

// Config gives the data of the two ConfigMaps.
func Config(p Params) (config, health map[string]string) {
	return render("config", p), render("health", p)
}

// SentinelPostStart gives the command of the sentinel container's post-start hook.
func SentinelPostStart() []string { return []string{"sh", "-c", postStart} }

// render fills in each template of a folder. They are embedded and take no input that can fail, so an error is a bug.
func render(folder string, p Params) map[string]string {
	templates := template.Must(template.New(folder).
		Funcs(template.FuncMap{"quote": quote}).
		ParseFS(files, "shared.tmpl", folder+"/*"))
	entries, _ := fs.ReadDir(files, folder)
	data := map[string]string{}
	for _, entry := range entries {
		var text strings.Builder
		if err := templates.ExecuteTemplate(&text, entry.Name(), p); err != nil {
			panic(fmt.Sprintf("render %s: %v", entry.Name(), err))
		}
		data[entry.Name()] = text.String()
	}
	return data
}

// quote makes one shell word of any text.
func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
