//go:build node && linux

package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/node/internal/given"
)

// The files network.ip and guest/init have these addresses too.
const (
	hostAddress = "192.168.77.1"
	// apiAddress is the Service that pods reach the API server by.
	apiAddress = "10.0.0.1"
)

const bootTimeout = 15 * time.Minute

// frugalKernel turns off what is dear under emulation. Coarse timers matter most: Go's runtime otherwise wakes thousands of times a second.
const frugalKernel = "highres=off tsc=reliable mitigations=off audit=0 apparmor=0 psi=0 nowatchdog norandmaps transparent_hugepage=never " +
	"init_on_alloc=0 randomize_kstack_offset=off hardened_usercopy=off sysctl.net.core.bpf_jit_enable=0"

// machine is what runs inside the network namespace.
type machine struct {
	*run
	cluster *cluster.Cluster
}

// serve starts the cluster, runs the command, and stops the cluster.
func (r *run) serve(ctx context.Context, command []string) error {
	m := &machine{run: r}
	defer m.stop()
	err := perform(ctx, step{"start the control plane", m.startControlPlane}, step{"boot the node and import its images", m.boot})
	if err != nil {
		return err
	}
	return attend(ctx, command, []string{
		given.KubeconfigVariable + "=" + m.cluster.Kubeconfig,
		given.HostVariable + "=" + hostAddress,
		given.ValuesVariable + "=" + filepath.Join(r.work, "values.yaml"),
	}, &syscall.SysProcAttr{})
}

func (m *machine) stop() {
	if m.cluster != nil {
		m.cluster.Stop()
		fmt.Fprintf(os.Stderr, "node: stopped; the logs are in %s\n", filepath.Dir(m.logs))
	}
}

func (m *machine) startControlPlane(ctx context.Context) (err error) {
	if err := execute(ctx, "ip", "-batch", filepath.Join(m.work, "network.ip")); err != nil {
		return err
	}
	m.cluster, err = cluster.Start(ctx, cluster.Options{
		Admission:    []string{"OwnerReferencesPermissionEnforcement"},
		AlternateIPs: []net.IP{net.ParseIP(hostAddress), net.ParseIP(apiAddress)},
		APIServerFlags: []string{
			"--bind-address=0.0.0.0", "--advertise-address=" + hostAddress,
			"--endpoint-reconciler-type=lease", "--kubelet-preferred-address-types=InternalIP",
			"--feature-gates=MutatingAdmissionPolicy=true", "--runtime-config=admissionregistration.k8s.io/v1beta1=true",
		},
	})
	if err != nil {
		return err
	}
	if err := m.loosenProbes(ctx); err != nil {
		return err
	}
	_, err = m.spawn(m.conda("kube-scheduler"), "--kubeconfig="+m.cluster.Kubeconfig, "--secure-port=0", "--leader-elect=false")
	if err != nil {
		return err
	}
	if _, err := m.spawn(m.conda("coredns"), "-conf", filepath.Join(m.work, "Corefile")); err != nil {
		return err
	}
	// A node under emulation may be late with its heartbeat.
	return m.cluster.StartManager(ctx, "--node-monitor-grace-period=10m")
}

func (m *machine) boot(ctx context.Context) error {
	config := rest.CopyConfig(m.cluster.Config)
	config.Host = strings.Replace(config.Host, "127.0.0.1", hostAddress, 1)
	if err := cluster.WriteKubeconfig(m.guest("kubeconfig"), config); err != nil {
		return err
	}
	disk := filepath.Join(m.work, "guest.img")
	if err := execute(ctx, "mke2fs", "-q", "-t", "ext4", "-O", "^has_journal,^metadata_csum", "-d", m.guest(""), disk, "4G"); err != nil {
		return err
	}
	qemu, err := m.spawn("qemu-system-x86_64",
		// One emulated processor needs no locks or barriers. Emulated AVX is slower than the plain code that programs fall back on.
		"-accel", "tcg,tb-size=2000", "-smp", "1", "-cpu", "qemu64,+ssse3,+sse4.1,+sse4.2,+popcnt,+aes,+pclmulqdq",
		"-machine", "q35", "-m", "6G", "-nodefaults", "-display", "none", "-no-reboot",
		// The kernel writes to the serial port, and the programs to a console that costs less.
		"-chardev", "stdio,id=log,mux=on", "-serial", "chardev:log", "-device", "virtio-serial-pci", "-device", "virtconsole,chardev=log",
		"-kernel", filepath.Join(m.cache, "kernel"),
		// The kernel has NVMe built in, so it needs no initrd.
		"-append", `root=/dev/nvme0n1 rootwait rw console=ttyS0 quiet panic=-1 `+frugalKernel+
			` init=/bin/sh -- -c "mount -t devtmpfs dev /dev; mount -o ro /dev/nvme0n2 /mnt && exec sh /mnt/init"`,
		"-drive", "id=root,if=none,format=raw,cache=unsafe,snapshot=on,file="+filepath.Join(m.cache, "root.img"),
		"-drive", "id=guest,if=none,format=raw,cache=unsafe,file="+disk,
		"-device", "nvme,serial=disks", "-device", "nvme-ns,drive=root,nsid=1", "-device", "nvme-ns,drive=guest,nsid=2",
		"-netdev", "tap,id=net,ifname=tap0,script=no,downscript=no", "-device", "virtio-net-pci,netdev=net,romfile=",
		"-device", "virtio-rng-pci",
	)
	if err != nil {
		return err
	}
	return qemu.Until(ctx, bootTimeout, func() error {
		node, err := m.cluster.Get(ctx, "node/node")
		if err != nil {
			return err
		}
		if node.Field(`{.status.conditions[?(@.type=="Ready")].status}{.spec.taints}`) != "True" {
			return fmt.Errorf("the node is not ready: %s", node.Field("{.status.conditions} {.spec.taints}"))
		}
		return nil
	})
}

func (m *machine) loosenProbes(ctx context.Context) error {
	policy, err := files.ReadFile("files/probes.yaml")
	if err != nil {
		return err
	}
	return m.cluster.Apply(ctx, string(policy))
}

func (m *machine) spawn(command ...string) (*cluster.Process, error) {
	return m.cluster.Spawn(filepath.Join(m.logs, filepath.Base(command[0])+".log"), []string{"TMPDIR=" + m.work}, command...)
}

func (m *machine) conda(program string) string {
	return filepath.Join(m.cache, "conda", "bin", program)
}
