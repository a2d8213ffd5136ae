package redisha

import (
	"os/exec"
	"strings"
	"testing"
)

func TestScriptsParse(t *testing.T) {
	for _, tls := range []bool{false, true} {
		config, health := Config(Params{Announce: []string{"a", "it's", "$(b"}, TLS: tls})
		scripts := []string{config["init.sh"], config["haproxy_init.sh"], SentinelPostStart()[2]}
		for _, probe := range health {
			scripts = append(scripts, probe)
		}
		for _, script := range scripts {
			if out, err := exec.CommandContext(t.Context(), "sh", "-nc", script).CombinedOutput(); err != nil || script == "" {
				t.Errorf("%v: %s in:\n%s", err, out, script)
			}
		}
	}
}

func TestQuorumIsAMajority(t *testing.T) {
	for members, quorum := range map[int]string{3: "2", 5: "3", 7: "4"} {
		config, _ := Config(Params{Announce: make([]string, members)})
		if !strings.Contains(config["init.sh"], "$master 6379 "+quorum+`"`) || !strings.Contains(config["haproxy.cfg"], " ge "+quorum+" ") {
			t.Errorf("%d members do not have a quorum of %s", members, quorum)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "a'b \"$(exit 1)\" `c` \\\n*"
	out, err := exec.CommandContext(t.Context(), "sh", "-c", "printf %s "+quote(name)).Output()
	if err != nil || string(out) != name {
		t.Errorf("the shell read %q, %v", out, err)
	}
}

func TestAnUnknownPlaceholderFails(t *testing.T) {
	for _, text := range []string{"{{quorun}}", "{{each backend}}", "{{ quorum }}", "{{listen port}}"} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%s was filled in", text)
				}
			}()
			template{members: 3, values: map[string]string{"quorum": "2"}}.fill(text)
		}()
	}
}

func TestProbesLeaveNoProcessBehind(t *testing.T) {
	config, health := Config(Params{TLS: true, Announce: []string{"a", "b", "c"}})
	for name, script := range health {
		if strings.Contains(script, "timeout") {
			t.Errorf("%s runs timeout", name)
		}
	}
	if !strings.Contains(config["init.sh"], "timeout 3") {
		t.Error("init.sh would wait for ever for a member that is gone")
	}
}
