//go:build tools

package redis

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/sandbox"
)

// pod does the kubelet's part for one pod.
type pod struct {
	sandbox.Pod
	host
	t *testing.T
	// files holds the data of the ConfigMaps and Secrets, by name.
	files   map[string]map[string]string
	log     *os.File
	stop    context.CancelFunc
	running sync.WaitGroup
}

// image stands in for Alpine's: busybox, getent and the servers, and nothing else on the PATH.
func image(t *testing.T, hosts string) map[string]string {
	dir := t.TempDir()
	must(t, os.Mkdir(dir+"/bin", 0o755))
	link := func(program, name string) {
		path, err := exec.LookPath(program)
		must(t, err)
		must(t, os.Symlink(path, filepath.Join(dir, "bin", name)))
	}
	applets, err := exec.CommandContext(t.Context(), "busybox", "--list").Output()
	must(t, err)
	for applet := range strings.FieldsSeq(string(applets)) {
		link("busybox", applet)
	}
	for _, program := range []string{"getent", "redis-server", "redis-sentinel", "redis-cli", "haproxy"} {
		link(program, program)
	}
	must(t, sandbox.Fill(dir, 0o644, map[string]string{"hosts": "127.0.0.1 localhost\n" + hosts}))
	return map[string]string{
		"/bin": dir + "/bin", "/etc/hosts": dir + "/hosts", "/usr/bin": "/usr/bin", "/usr/sbin": "/usr/sbin",
		"/usr/lib": "/usr/lib", "/lib": "/lib", "/lib64": "/lib64",
	}
}

// start makes the pod anew, with empty volumes, and returns once its probes pass.
func (p *pod) start() {
	p.t.Helper()
	p.mountVolumes()
	p.ip(p.t, "link set eth0 up")
	ctx, stop := context.WithCancel(p.t.Context())
	p.stop = stop
	for _, container := range p.Spec.InitContainers {
		must(p.t, p.process(ctx, &container).Run())
	}
	for _, container := range p.Spec.Containers {
		process := p.process(ctx, &container)
		must(p.t, process.Start())
		p.running.Go(func() { _ = process.Wait() }) //nolint:errcheck // it is killed
	}
	for _, container := range p.Spec.Containers {
		if hooks := container.Lifecycle; hooks != nil {
			_, err := p.run(ctx, p.Command(&container, hooks.PostStart.Exec.Command...)...)
			must(p.t, err)
		}
		for _, probe := range []*corev1.Probe{container.LivenessProbe, container.ReadinessProbe} {
			eventually(p.t, func() error { return p.probe(&container, probe) })
		}
	}
}

// kill is the loss of the pod's node: no connection is closed, and no packet answered.
func (p *pod) kill() {
	p.ip(p.t, "link set eth0 down")
	p.stop()
	p.running.Wait()
}

func (p *pod) mountVolumes() {
	p.Volumes = map[string]string{}
	for _, volume := range p.Spec.Volumes {
		dir := p.t.TempDir()
		p.Volumes[volume.Name] = dir
		if source := volume.ConfigMap; source != nil {
			must(p.t, sandbox.Fill(dir, fs.FileMode(ptr.Deref(source.DefaultMode, 0o644)), p.files[source.Name]))
		} else if source := volume.Secret; source != nil {
			must(p.t, sandbox.Fill(dir, 0o644, p.files[source.SecretName]))
		}
	}
}

func (p *pod) process(ctx context.Context, container *corev1.Container) *exec.Cmd {
	program := slices.Concat(container.Command, container.Args)
	if len(program) == 0 {
		program = []string{"haproxy", "-W", "-db", "-f", "/usr/local/etc/haproxy/haproxy.cfg"} // as its image does
	}
	cmd := command(ctx, p.enter(p.Command(container, program...)...))
	cmd.Stdout, cmd.Stderr = p.log, p.log
	return cmd
}

func (p *pod) probe(container *corev1.Container, probe *corev1.Probe) (err error) {
	switch {
	case probe == nil:
	case probe.Exec != nil:
		_, err = p.run(p.t.Context(), p.Command(container, probe.Exec.Command...)...)
	default:
		_, err = p.run(p.t.Context(), "busybox", "wget", "-Yoff", "-qO-", "http://127.0.0.1:"+probe.HTTPGet.Port.String()+probe.HTTPGet.Path)
	}
	return err
}

func eventually(t *testing.T, check func() error) {
	t.Helper()
	must(t, cluster.Until(t.Context(), 90*time.Second, check))
}
