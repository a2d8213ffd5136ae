package checks

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/argocd/policy"
)

// setting is a flag of one process, with the value that it ends up with.
type setting struct {
	process, flag, value string
	// at is where the value is set.
	at site
}

// settingOf gives nothing if the process does not run or lacks the flag, or if the value comes from elsewhere.
func (r *run) settingOf(process, flag, fallback string) *setting {
	w := r.settings.Running(process)
	if w == nil || w.Process.Process.Flags[flag].Type == "" || w.Process.Unknown(flag) {
		return nil
	}
	p, about := processCheck{r, w}, w.Process.Process.Flags[flag]
	value, _ := w.Process.Value(flag)
	switch about.Type {
	case "bool":
		value = strconv.FormatBool(w.Process.Enabled(flag))
	case "stringSlice":
		value = strings.Join(slices.Compact(slices.Sorted(slices.Values(w.Process.List(flag)))), ",")
	}
	if strings.Contains(value, "$(") {
		return nil
	}
	s := &setting{process, flag, cmp.Or(value, fallback), p.item(corev1.EnvVar{Name: about.Variable})}
	for _, variable := range w.Process.Container.Env {
		source := effective.ConfigMapKey(variable)
		if variable.Name == about.Variable && source != nil && source.Name == argocd.ParamsConfigMap {
			s.at = r.key(source.Name, source.Key)
		}
	}
	for _, arg := range w.Process.Args {
		if arg == flag || strings.HasPrefix(arg, flag+"=") {
			s.at = p.item(arg)
		}
	}
	return s
}

// agree reports two settings that differ, at the one that the user has set.
func agree(a, b *setting, consequence string) {
	if a == nil || b == nil || strings.EqualFold(a.value, b.value) {
		return
	}
	if !a.at.fromUser() {
		a, b = b, a
	}
	if a.at.fromUser() {
		a.at.reportf(Disagreement, 0, "%s has %s=%s, but %s has %s=%s, so %s",
			a.process, a.flag, quote(a.value), b.process, b.flag, quote(b.value), consequence)
	}
}

// checkAgreement checks the settings that two processes must share.
func (r *run) checkAgreement() {
	for _, shared := range []struct{ other, flag, fallback, consequence string }{
		{argocd.Controller, "--redis-compress", "gzip", "they do not share their cache"},
		{argocd.RepoServer, "--redis-compress", "gzip", "they do not share their cache"},
		{argocd.Controller, "--redisdb", "0", "they do not share their cache"},
		{argocd.RepoServer, "--redisdb", "0", "they do not share their cache"},
		{argocd.Controller, "--application-namespaces", "", "only one of them sees some Applications"},
		{argocd.Controller, "--hydrator-enabled", "", "the hydrator works only in part"},
	} {
		server := r.settingOf(argocd.Server, shared.flag, shared.fallback)
		agree(r.settingOf(shared.other, shared.flag, shared.fallback), server, shared.consequence)
	}
	const unreachable = "one of them uses TLS and the other does not"
	plain := r.settingOf(argocd.RepoServer, "--disable-tls", "")
	for _, client := range []string{argocd.Controller, argocd.Server, argocd.ApplicationSet} {
		agree(plain, r.settingOf(client, "--repo-server-plaintext", ""), unreachable)
	}
	agree(plain, r.settingOf(argocd.Notifications, "--argocd-repo-server-plaintext", ""), unreachable)
	if !r.usesOtherDex() {
		agree(r.settingOf(argocd.Dex, "--disable-tls", ""), r.settingOf(argocd.Server, "--dex-server-plaintext", ""), unreachable)
	}
	for _, w := range r.settings.Workloads {
		if w.Process != nil {
			r.checkPorts(w)
		}
	}
	if repo := r.settings.Running(argocd.RepoServer); repo != nil {
		r.checkTimeouts(repo)
		r.checkPlugins(repo)
	}
}

func (r *run) checkPorts(w *effective.Workload) {
	for _, flag := range []string{"--port", "--metrics-port"} {
		s, ports := r.settingOf(w.Process.Name, flag, ""), w.Process.Container.Ports
		if s == nil || !s.at.fromUser() || len(ports) == 0 || len(w.Pod.Spec.Containers) > 1 { // a sidecar may serve the usual port
			continue
		}
		port, err := strconv.Atoi(s.value)
		if err == nil && !slices.ContainsFunc(ports, func(p corev1.ContainerPort) bool { return int(p.ContainerPort) == port }) {
			s.at.reportf(Disagreement, 0, "%s moves %s to the port %d, but its Service and probes keep the usual one", flag, s.process, port)
		}
	}
}

// checkTimeouts finds a longer limit for tools that their callers do not wait for.
func (r *run) checkTimeouts(repo *effective.Workload) {
	const usualLimit = 90 * time.Second
	var longest time.Duration
	var at site
	for _, c := range repo.Pod.Spec.Containers {
		if variable := (argocd.Invocation{Env: c.Env}).Variable("ARGOCD_EXEC_TIMEOUT"); variable != nil {
			if limit, err := time.ParseDuration(variable.Value); err == nil && limit > longest {
				longest, at = limit, r.at(repo.Object, origin.Of(c.Name, *variable))
			}
		}
	}
	var short []string
	for process, key := range map[string]string{argocd.Controller: "controller", argocd.Server: "server"} {
		if s := r.settingOf(process, "--repo-server-timeout-seconds", "60"); s != nil && longest > usualLimit {
			if seconds, err := strconv.ParseFloat(s.value, 64); err == nil && seconds > 0 && seconds < longest.Seconds() {
				short = append(short, key+".repo.server.timeout.seconds")
			}
		}
	}
	if slices.Sort(short); len(short) > 0 {
		at.reportf(Disagreement, 0, "tools may run for %.0f seconds, but the repo server's callers give up sooner; raise %s in cmdParams",
			longest.Seconds(), strings.Join(short, " and "))
	}
}

// checkPlugins checks that the repo server can open the socket of each plugin's sidecar.
func (r *run) checkPlugins(repo *effective.Workload) {
	const imageUser, sockets = 999, "/home/argocd/cmp-server/plugins"
	pod := &repo.Pod.Spec
	userOf := func(c *corev1.Container) *int64 {
		own, shared := cmp.Or(c.SecurityContext, &corev1.SecurityContext{}), cmp.Or(pod.SecurityContext, &corev1.PodSecurityContext{})
		return cmp.Or(own.RunAsUser, shared.RunAsUser)
	}
	holdsSockets := func(mount corev1.VolumeMount) bool {
		return policy.Covers(strings.TrimSuffix(mount.MountPath, "/")+"/*", sockets+"/")
	}
	main := ptr.Deref(userOf(repo.Process.Container), imageUser)
	for _, c := range pod.Containers {
		if c.Name == argocd.RepoServer || !strings.Contains(strings.Join(slices.Concat(c.Command, c.Args), " "), "argocd-cmp-server") {
			continue
		}
		at := r.at(repo.Object, origin.Part{Container: c.Name, Key: "name"})
		moved := (argocd.Invocation{Env: c.Env}).Variable("ARGOCD_PLUGINSOCKFILEPATH") != nil
		if user := ptr.Deref(userOf(&c), main); user != main && main != 0 {
			at.reportf(Disagreement, 0, "the plugin %s runs as the user %d, so the repo server cannot open its socket; use %d", c.Name, user, main)
		} else if !slices.ContainsFunc(c.VolumeMounts, holdsSockets) && !moved {
			at.reportf(Disagreement, 0, "the repo server cannot find the plugin %s; mount the volume plugins at %s", c.Name, sockets)
		}
	}
}
