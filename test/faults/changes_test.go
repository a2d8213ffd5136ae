package faults

import (
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/argolog/argolog/test/internal/harness"
)

const spec = `
extraConfig: {help.chatText: "%d"}
rbac: {policy: "g, team-%[1]d, role:readonly"}
notifications: {enabled: %t}
server: {replicas: %d, ingress: {enabled: %t}}
repo: {env: [{name: REVISION, value: "%d"}]}`

// inputs is all that the users have asked for.
type inputs struct {
	config, replicas, repoEnv       int
	notifications, ingress, managed bool
	// certificate is the manifest of the repo server's TLS Secret.
	certificate string
}

func newInputs() inputs { return inputs{replicas: 1, certificate: newCertificate()} }

func newCertificate() string { return harness.TLSSecret("argocd-repo-server-tls") }

func (in inputs) apply(h *harness.Test) {
	h.Apply(in.certificate)
	h.Spec(fmt.Sprintf(spec, in.config, in.notifications, in.replicas, in.ingress, in.repoEnv))
	if in.managed {
		app(h).ManageFrom(h.Namespace)
	} else {
		app(h).ManageFrom("")
	}
}

// change makes n random changes: creates, updates, rollouts, deletions and drift.
func (s *scene) change(n int) {
	in, client := &s.inputs, s.h.Cluster.In(s.h.Namespace)
	rolls := func(refs ...string) {
		for _, ref := range refs {
			s.reasons[ref]++
		}
	}
	changes := []func(){
		func() { in.config++ },
		func() { in.replicas = 1 + in.replicas%3; rolls(harness.Server) }, // each pod is told their number
		func() { in.notifications = !in.notifications },
		func() { in.ingress = !in.ingress },
		func() { in.managed = !in.managed },
		func() { in.repoEnv++; rolls(harness.RepoServer) },
		func() {
			in.certificate = newCertificate()
			rolls(harness.RepoServer, harness.Server, harness.Controller)
		},
		func() { s.h.Patch("role/argocd-argocd-server", "rules: []") },
		func() {
			if err := client.Delete(s.t.Context(), "service/argocd-repo-server"); !apierrors.IsNotFound(err) {
				s.h.Must(err)
			}
		},
	}
	for i := range n {
		if i > 0 {
			s.pause(200 * time.Millisecond)
		}
		changes[s.random.IntN(len(changes))]()
		in.apply(s.h)
		s.changes++
	}
}
