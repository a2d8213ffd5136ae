package build

import (
	"fmt"

	"github.com/argolog/argolog/store/record"
)

// NewTrigger restarts a workload when hash changes. The sources are the objects that the hash is of.
func NewTrigger(name, hash string, sources ...record.Ref) record.Trigger {
	return record.Trigger{Name: name, Hash: hash, Sources: sources}
}

// Digest hashes values, and gives nothing for none.
func Digest(values map[string]string) string {
	if len(values) == 0 {
		return ""
	}
	return record.Sum(fmt.Appendf(nil, "%q", values)).String() // fmt sorts a map's keys
}
