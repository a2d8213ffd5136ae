package argocd

import (
	"cmp"
	"strings"
)

// WithVersion gives an image with another tag or digest.
func WithVersion(image, version string) string {
	repository, _ := SplitImage(image)
	return JoinImage(repository, version)
}

// JoinImage takes a tag, a digest, or both as tag@digest.
func JoinImage(repository, version string) string {
	if IsDigest(version) {
		return repository + "@" + version
	}
	return repository + ":" + version
}

// IsDigest reports whether a version is a digest with no tag.
func IsDigest(version string) bool {
	return strings.Contains(version, ":") && !strings.Contains(version, "@")
}

// SplitImage gives the digest as the version, or else the tag.
func SplitImage(image string) (repository, version string) {
	repository, version, _ = strings.Cut(image, "@")
	if colon := strings.LastIndex(repository, ":"); colon > strings.LastIndex(repository, "/") {
		return repository[:colon], cmp.Or(version, repository[colon+1:])
	}
	return repository, version
}
