package harness

import (
	"fmt"
	"strings"
)

const crd = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[3]s.%[1]s}
spec:
  group: %[1]s
  scope: Namespaced
  names: {kind: %[2]s, plural: %[3]s}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
`

// SchemalessCRD stands in for someone else's API of version v1, in the form that Main takes.
func SchemalessCRD(group, kind string) func() (string, error) {
	return func() (string, error) { return fmt.Sprintf(crd, group, kind, strings.ToLower(kind)+"s"), nil }
}
