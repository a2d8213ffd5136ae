// Package backupjob holds what the planner and the backup jobs must agree on. It does no I/O.
package backupjob

import (
	"encoding/json"
	"regexp"
	"time"
)

// The values of spec.storage.backend.
const (
	Local = "local"
	AWS   = "aws"
	Azure = "azure"
	GCP   = "gcp"
)

// The keys of an export's Secret. Those that argocd-operator knows have its names.
const (
	EncryptionKey = "backup.key"
	// StorageCA holds the certificates of a storage server that public authorities did not sign.
	StorageCA = "storage.ca.crt"

	AWSBucket    = "aws.bucket.name"
	AWSRegion    = "aws.bucket.region"
	AWSKeyID     = "aws.access.key.id"
	AWSAccessKey = "aws.secret.access.key"
	AWSEndpoint  = "aws.endpoint"

	AzureAccount     = "azure.storage.account"
	AzureContainer   = "azure.container.name"
	AzureClientID    = "azure.service.id"
	AzureCertificate = "azure.service.cert"
	AzureTenant      = "azure.tenant.id"
	AzureAccountKey  = "azure.storage.key"
	AzureEndpoint    = "azure.endpoint"

	GCPBucket   = "gcp.bucket.name"
	GCPProject  = "gcp.project.id"
	GCPKeyFile  = "gcp.key.file"
	GCPEndpoint = "gcp.endpoint"
)

// MissingCredentials returns the keys that a backend needs and a Secret does not have.
func MissingCredentials(backend string, has func(key string) bool) (missing []string) {
	var needed []string
	switch backend {
	case AWS:
		needed = []string{AWSBucket, AWSKeyID, AWSAccessKey}
	case Azure:
		needed = []string{AzureAccount, AzureContainer}
		if !has(AzureAccountKey) {
			needed = append(needed, AzureTenant, AzureClientID, AzureCertificate)
		}
	case GCP:
		needed = []string{GCPBucket, GCPProject, GCPKeyFile}
	}
	for _, key := range needed {
		if !has(key) {
			missing = append(missing, key)
		}
	}
	return missing
}

// ValidPath reports whether text is a relative path of plain names, such as an archive's name or team/prod.
func ValidPath(text string) bool {
	const name = `[A-Za-z0-9_][A-Za-z0-9_.-]*`
	matched, _ := regexp.MatchString(`^`+name+`(/`+name+`)*$`, text)
	return matched
}

// ResultAnnotation holds a Result in JSON. A backup sets it on its own Job. A restore sets
// it on a ConfigMap of the instance, because its Job may be in another namespace.
const ResultAnnotation = "argolog/result"

// Result is how one try at a backup or a restore ended.
type Result struct {
	Time time.Time `json:"time"`
	// Error is empty after a success.
	Error   string `json:"error,omitempty"`
	Archive string `json:"archive,omitempty"`
	// Size is the archive's, in bytes.
	Size int64 `json:"size,omitempty"`
	// Objects counts the objects that were saved or restored.
	Objects int `json:"objects,omitempty"`
	// Warning says what a success left undone.
	Warning string `json:"warning,omitempty"`
}

// ResultIn returns the result among an object's annotations, or nil.
func ResultIn(annotations map[string]string) *Result {
	var result Result
	if json.Unmarshal([]byte(annotations[ResultAnnotation]), &result) != nil || result.Time.IsZero() {
		return nil
	}
	return &result
}

// Succeeded is false for nil.
func (r *Result) Succeeded() bool { return r != nil && r.Error == "" }
