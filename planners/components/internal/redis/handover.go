package redis

import (
	"bytes"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// When HA is switched on or off, the cache has two forms for a while. Clients stay on the
// old one until the new one has a ready pod, and the old one stays until they have left.

// form is Redis as one pod, or as a group behind HAProxy.
type form struct {
	// name is that of the Service that clients call, and of the Deployment behind it.
	name   string
	render func(*build.Builder)
}

func forms(b *build.Builder) (wanted, other form) {
	one, group := form{b.Name("redis"), single}, form{b.Name("redis-ha-haproxy"), highlyAvailable}
	if b.Spec.HA.Enabled {
		return group, one
	}
	return one, group
}

func (f form) ready(b *build.Builder) bool {
	return build.StatusOf[record.Workload](b, b.Ref(kinds.Deployment, f.name)).Ready > 0
}

// serviceName is the Service that clients should call now.
func serviceName(b *build.Builder) string {
	wanted, old := forms(b)
	if old.ready(b) && !wanted.ready(b) {
		return old.name
	}
	return wanted.name
}

// renderForms desires the wanted form, and leaves the old one as it is while clients need it.
func renderForms(b *build.Builder) {
	wanted, old := forms(b)
	wanted.render(b)
	if !old.ready(b) {
		return
	}
	if wanted.ready(b) && clientsLeft(b, old.name) {
		return
	}
	for _, object := range build.New(*b.Inputs).Run("", old.render).Component.Objects {
		b.Add(object.Kind, object.Manifest, record.Rules{Mode: record.Seed, Existing: true})
	}
}

// clientsLeft reports whether no pod of Argo CD can still be calling a Service.
func clientsLeft(b *build.Builder, service string) bool {
	for _, ref := range []record.Ref{
		b.Ref(b.ControllerKind(), b.ControllerName()),
		b.Ref(kinds.Deployment, b.Name("server")),
		b.Ref(kinds.Deployment, b.Name("repo-server")),
	} {
		client := build.Live[kinds.Object](b, ref)
		if client == nil {
			continue
		}
		stillNamesIt := bytes.Contains(kinds.Get(ref.Kind).Encode(client), []byte(`"`+b.Address(service, build.RedisPort)))
		if stillNamesIt || !build.StatusOf[record.Workload](b, ref).Complete() {
			return false
		}
	}
	return true
}
