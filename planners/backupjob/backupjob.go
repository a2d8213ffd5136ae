// Package backupjob holds what the planner and the backup jobs must agree on. It does no I/O.
package backupjob

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/text/words"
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
	// Identity holds the age identity that a restore needs for the archives of an export with recipients.
	Identity = "backup.identity"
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
func MissingCredentials(backend string, workloadIdentity bool, has func(key string) bool) []string {
	var place, credentials []string
	switch backend {
	case AWS:
		place, credentials = []string{AWSBucket}, []string{AWSKeyID, AWSAccessKey}
	case Azure:
		place = []string{AzureAccount, AzureContainer}
		if !has(AzureAccountKey) {
			credentials = []string{AzureTenant, AzureClientID, AzureCertificate}
		}
	case GCP:
		place, credentials = []string{GCPBucket}, []string{GCPProject, GCPKeyFile}
	}
	if workloadIdentity {
		credentials = nil
	}
	return slices.DeleteFunc(append(place, credentials...), has)
}

// ValidPath reports whether text is a relative path of plain names, such as an archive's name or team/prod.
func ValidPath(text string) bool {
	const name = `[A-Za-z0-9_][A-Za-z0-9_.-]*`
	return regexp.MustCompile(`^` + name + `(/` + name + `)*$`).MatchString(text)
}

// ResultAnnotation holds a Result in JSON. A backup sets it on its own Job. A restore sets
// it on a ConfigMap of the instance, because its Job may be in another namespace.
const ResultAnnotation = "argolog/result"

// Result is how one try at a backup or a restore ended.
type Result struct {
	Time time.Time `json:"time"`
	// Error is empty after a success.
	Error string `json:"error,omitempty"`
	// Archive is set once it has been written, or restored as far as that could be done.
	Archive string `json:"archive,omitempty"`
	// Size is the archive's, in bytes.
	Size int64 `json:"size,omitempty"`
	// Objects counts the objects that were saved or restored.
	Objects int `json:"objects,omitempty"`
	// Warning says what a success left undone.
	Warning string `json:"warning,omitempty"`
	// Unfinished names the objects that a restore has yet to write, as NAMESPACE/KIND/NAME. A namespace that has many stands alone.
	Unfinished []string `json:"unfinished,omitempty"`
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

// CopyCondition is the type of the condition with which the operator says that it treats an instance as a copy.
const CopyCondition = "Copy"

// Copy is the value of the annotation argolog/copy-of, in JSON. With any other value, the instance is a copy too.
type Copy struct {
	// Instance names the original and its cluster, for people.
	Instance string `json:"instance"`
	Archive  string `json:"archive"`
	// Waiting counts the archive's objects in each other namespace, which a promotion writes.
	Waiting map[string]int `json:"waiting,omitempty"`
	// Tracking holds the original's keys of argocd-cm by which Argo CD knows its resources.
	Tracking map[string]string `json:"tracking,omitempty"`
}

// DescribeWaiting gives "3 objects in a, 1 object in b", or nothing.
func (c Copy) DescribeWaiting(limit int) string {
	var parts []string
	for _, namespace := range slices.Sorted(maps.Keys(c.Waiting)) {
		parts = append(parts, words.Count(c.Waiting[namespace], "object")+" in "+namespace)
	}
	return words.List(parts, limit)
}
