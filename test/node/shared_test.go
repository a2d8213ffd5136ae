//go:build node

package node

import "testing"

// TestOneInstance has the jobs that can share an instance. Each changes the spec as it needs,
// and must work whichever of the others came before it.
func TestOneInstance(t *testing.T) {
	a := install(t, "{}")
	for _, job := range []struct {
		name string
		do   func(*instance)
	}{
		{"Plugin", renderWithPlugin},
		{"LocalUser", useLocalUserToken},
		{"NetworkPolicy", probeNetworkPolicies},
		{"Dex", logInThroughDex},
		{"Ingress", reachThroughIngress},
	} {
		t.Run(job.name, func(t *testing.T) { job.do(a.in(t)) })
	}
}
