package argocd

import "strings"

// WrittenField is a field of the status that Argo CD writes from some version on. An older CRD drops it without a word.
type WrittenField struct {
	Since     Version
	CRD, Path string
}

// The CRDs of Argo CD whose status has grown.
const applicationsCRD, applicationSetsCRD = "applications.argoproj.io", "applicationsets.argoproj.io"

// StatusCRDs names the CRDs that WrittenFields are in.
func StatusCRDs() []string { return []string{applicationsCRD, applicationSetsCRD} }

// WrittenFields gives those that each version has added to Argo CD's manifests/crds, without the copies of new fields of the spec.
func WrittenFields() []WrittenField {
	return []WrittenField{
		{Version{Major: 3, Minor: 1}, applicationsCRD, "status.operationState.syncResult.resources.images"},
		{Version{Major: 3, Minor: 2}, applicationsCRD, "status.operationState.operation.retry.refresh"},
		{Version{Major: 3, Minor: 2}, applicationSetsCRD, "status.resourcesCount"},
		{Version{Major: 3, Minor: 4}, applicationSetsCRD, "status.health"},
		{Version{Major: 3, Minor: 5}, applicationsCRD, "status.summary.isAppOfApps"},
		{Version{Major: 3, Minor: 5}, applicationsCRD, "status.sourceHydrator.lastComparedDryRevision"},
	}
}

// ID names the field in the log.
func (f WrittenField) ID() string { return f.CRD + " " + f.Path }

// Schema is the part of a CRD's schema that says which fields it keeps.
type Schema struct {
	Properties  map[string]*Schema `json:"properties"`
	Items       *Schema            `json:"items"`
	KeepUnknown bool               `json:"x-kubernetes-preserve-unknown-fields"`
}

// Keeps reports whether the API server stores the field at a path such as status.health. Lists take no step.
func (s *Schema) Keeps(path string) bool {
	if s.Items != nil {
		return s.Items.Keeps(path)
	}
	key, rest, _ := strings.Cut(path, ".")
	if inner := s.Properties[key]; inner != nil {
		return rest == "" || inner.Keeps(rest)
	}
	return s.KeepUnknown
}
