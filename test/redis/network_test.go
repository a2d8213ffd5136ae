//go:build tools

package redis

import (
	"bufio"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// host is a network namespace, named by the process that keeps it.
type host int

// newSwitch gives a host that has nothing but a bridge, in a user namespace where the test is root.
func newSwitch(t *testing.T) host {
	h := keep(t, "unshare", "--user", "--map-root-user", "--net")
	h.ip(t, "link add br0 type bridge; address add 10.9.0.1/16 dev br0; link set br0 up")
	return h
}

// attach gives a new host on the switch. It sends from the first of its addresses.
func (h host) attach(t *testing.T, addresses ...string) host {
	other := keep(t, h.enter("unshare", "--net")...)
	h.ip(t, fmt.Sprintf("link add v%d type veth peer name eth0 netns %[1]d; link set v%[1]d master br0 up", other))
	for _, address := range addresses {
		other.ip(t, "address add "+address+"/16 dev eth0")
	}
	other.ip(t, "link set lo up")
	return other
}

// keep starts a process that lasts until its input closes, and so never outlives the test.
func keep(t *testing.T, wrapper ...string) host {
	cmd := command(t.Context(), append(wrapper, "sh", "-c", "echo; exec cat"))
	input, err := cmd.StdinPipe()
	must(t, err)
	output, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() { _, _ = input.Close(), cmd.Wait() }) //nolint:errcheck // it only has to end
	if _, err := bufio.NewReader(output).ReadByte(); err != nil {
		t.Fatalf("%q failed: these tests need user and network namespaces", wrapper)
	}
	return host(cmd.Process.Pid)
}

func (h host) enter(line ...string) []string {
	return slices.Concat([]string{"nsenter", "--target", strconv.Itoa(int(h)), "--user", "--net", "--preserve-credentials"}, line)
}

// ip runs the commands, which have semicolons between them.
func (h host) ip(t *testing.T, commands string) {
	t.Helper()
	for line := range strings.SplitSeq(commands, ";") {
		_, err := h.run(t.Context(), strings.Fields("ip "+line)...)
		must(t, err)
	}
}

func (h host) run(ctx context.Context, line ...string) (string, error) {
	out, err := command(ctx, h.enter(line...)).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", line[len(line)-1], err, out)
	}
	return strings.TrimSpace(string(out)), nil
}

func command(ctx context.Context, line []string) *exec.Cmd {
	return exec.CommandContext(ctx, line[0], line[1:]...)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
