// Package archive writes and reads the files that backups are kept in. It never holds a whole one in memory.
//
// An archive is a comment with its Header, and then one JSON document for each object. That is also YAML. It is compressed
// with gzip and encrypted by age, so those two programs open it without argolog. The archives of earlier releases and of
// argocd-operator have no header, and hold YAML of any form.
package archive

import (
	"bytes"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
)

const headerPrefix = "# argolog backup "

// Header says what an archive is. It holds nothing secret.
type Header struct {
	Origin
	Time time.Time `json:"time"`
	// Version is that of the Argo CD that ran.
	Version string `json:"version,omitempty"`
	Counts
}

// Origin identifies an instance. What is empty is not known.
type Origin struct {
	// Cluster holds a digest of each of the cluster's certificate authorities.
	Cluster   []string `json:"cluster,omitempty"`
	Namespace string   `json:"namespace"`
	Instance  string   `json:"instance"`
}

// Counts are those of an archive's objects.
type Counts struct {
	Kinds map[string]int `json:"kinds,omitempty"`
	// Added counts those that a new instance lacks: Applications, ApplicationSets, projects, repositories and clusters.
	Added int `json:"added"`
}

func (c *Counts) add(object *unstructured.Unstructured) {
	if c.Kinds == nil {
		c.Kinds = map[string]int{}
	}
	kind := object.GetKind()
	c.Kinds[kind]++
	isProject := kind == kinds.AppProject && object.GetName() != "default"
	if isProject || kind == kinds.Application || kind == kinds.ApplicationSet || object.GetLabels()[kinds.SecretTypeLabel] != "" {
		c.Added++
	}
}

// Total counts the objects of all kinds.
func (c Counts) Total() (total int) {
	for _, count := range c.Kinds {
		total += count
	}
	return total
}

// Equal reports whether two headers say the same.
func (h Header) Equal(other Header) bool {
	return bytes.Equal(quickjson.Marshal(h), quickjson.Marshal(other))
}
