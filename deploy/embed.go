// Package deploy carries the CustomResourceDefinitions inside the binary.
// Nothing is parsed until a command asks for it.
package deploy

import "embed"

//go:generate go run ./internal/generate

// CRDs holds argolog's own definitions, as crds/*.yaml.
//
//go:embed crds/*.yaml
var CRDs embed.FS

// ArgoCDCRDs holds stand-ins for Argo CD's definitions, as argocd-crds/*.yaml.
//
//go:embed argocd-crds/*.yaml
var ArgoCDCRDs embed.FS

// Schemas holds the OpenAPI schema of each of CRDs, as schemas/KIND.json.
// In JSON, without descriptions, and with a $ref for each large property, it
// loads in a fraction of the time.
//
//go:embed schemas/*.json
var Schemas embed.FS
