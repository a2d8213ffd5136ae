package components

import (
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// keepFilled saves from pruning the seeded objects that a user has filled, once their component is turned off.
func keepFilled(b *build.Builder, done []*build.Builder) {
	for _, ref := range []record.Ref{
		b.Ref(kinds.Secret, build.NotificationsSecret),
		b.Ref(kinds.NotificationsConfiguration, build.DefaultNotifications),
		b.Ref(kinds.Secret, build.UpdaterSecret),
		b.Ref(kinds.ConfigMap, build.UpdaterConfig),
		b.Ref(kinds.ConfigMap, build.UpdaterSSHConfig),
	} {
		// The list has all that could be pruned. Asking for any other object would cost a request.
		if slices.Contains(b.KnownNames(ref.Kind, ref.Namespace), ref.Name) && !desired(done, ref) && filled(b, ref) {
			b.Leave(ref, "your data")
		}
	}
}

func desired(done []*build.Builder, ref record.Ref) bool {
	isRef := func(o build.Object) bool { return o.Kind == ref.Kind && o.Manifest.GetName() == ref.Name }
	return slices.ContainsFunc(done, func(b *build.Builder) bool { return slices.ContainsFunc(b.Component.Objects, isRef) })
}

// filled reports whether one of the instance's objects holds more than it was seeded with. In doubt, it does.
func filled(b *build.Builder, ref record.Ref) bool {
	live, err := build.Get[kinds.Object](b, ref)
	if live == nil {
		return err != nil
	}
	if !b.Owns(live) {
		return false
	}
	switch o := live.(type) {
	case *corev1.Secret:
		return len(o.Data) > 0
	case *corev1.ConfigMap:
		return len(o.Data)+len(o.BinaryData) > 0
	}
	configuration, err := build.Read[api.NotificationsConfiguration](b, ref)
	return err != nil || configuration == nil || !reflect.DeepEqual(configuration.Spec, catalog())
}
