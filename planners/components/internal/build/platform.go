package build

import (
	"fmt"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// platform is how the cluster differs from plain Kubernetes.
type platform struct {
	OpenShift bool
	// NoSeccomp means OpenShift 4.10 or older, whose restricted policy refuses seccomp profiles on pods.
	NoSeccomp bool
	// Err says why none of this can be told.
	Err error
}

func (b *Builder) readPlatform() platform {
	served, err := b.Cluster.Serves(kinds.ClusterVersion)
	if b.Settings.Namespaced { // the operator cannot read the ClusterVersion, but it can see which APIs there are
		served, err = b.Cluster.Serves(kinds.Route)
		return platform{OpenShift: served, Err: err}
	} else if !served {
		return platform{Err: err}
	}
	version, err := Read[struct {
		Status struct{ Desired struct{ Version string } }
	}](b, record.Ref{Kind: kinds.ClusterVersion, Name: "version"})
	p := platform{OpenShift: true, Err: err}
	if version != nil {
		var major, minor int
		_, unreadable := fmt.Sscanf(version.Status.Desired.Version, "%d.%d", &major, &minor)
		p.NoSeccomp = unreadable == nil && major == 4 && minor <= 10
	}
	return p
}
