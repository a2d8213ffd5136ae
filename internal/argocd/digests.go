package argocd

import (
	_ "embed"
	"strings"
)

//go:embed digests.txt
var digests string

// versionOfDigest knows the digests that argocd-operator has used as its default image.
func versionOfDigest(digest string) string {
	for line := range strings.Lines(digests) {
		known, version, _ := strings.Cut(strings.TrimSpace(line), " ")
		if known == digest && known != "#" {
			return version
		}
	}
	return ""
}
