package tenancy

import (
	"strings"

	"github.com/argolog/argolog/planners/api"
)

// UpdaterScope is the updater's own variable, from which its rights follow.
const UpdaterScope = "IMAGE_UPDATER_WATCH_NAMESPACES"

// WatchedByUpdater gives the variable's last value, as that is the one that the pod gets.
func WatchedByUpdater(spec *api.ArgoCDSpec) (value string) {
	for _, v := range spec.ImageUpdater.Env {
		if v.Name == UpdaterScope && spec.ImageUpdater.Enabled {
			value = strings.TrimSpace(v.Value)
		}
	}
	return value
}

// UpdaterNamespaces gives the namespaces that the updater is told to watch by name.
func UpdaterNamespaces(spec *api.ArgoCDSpec) []string {
	if value := WatchedByUpdater(spec); value != "*" {
		return strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' })
	}
	return nil
}
