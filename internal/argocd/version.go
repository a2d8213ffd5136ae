package argocd

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// ExampleVersion shows the form of a version in messages.
const ExampleVersion = "v3.4.15"

// DefaultMinor is the minor version of an instance that names none.
func DefaultMinor() Version { return Version{Major: 3, Minor: 4, Patch: -1} }

// Version is a version of Argo CD, without a vendor's suffix. The zero Version is an unknown one.
type Version struct {
	Major, Minor int
	// Patch is negative if only the minor version is known.
	Patch int
}

var versionPattern = regexp.MustCompile(`^v?(\d{1,3})\.(\d{1,3})(?:\.(\d{1,4}))?(?:$|[-+_.])`)

// ParseVersion reads a version such as v3.4.7, 3.4 or 3.4.7-debian-12-r0.
func ParseVersion(text string) (Version, bool) {
	parts := versionPattern.FindStringSubmatch(text)
	if parts == nil {
		return Version{}, false
	}
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) //nolint:errcheck // the pattern lets only a few digits through
		return n
	}
	return Version{Major: number(parts[1]), Minor: number(parts[2]), Patch: number(cmp.Or(parts[3], "-1"))}, true
}

// ParseFloating reads a version such as 3.5.x, which stands for the newest patch.
func ParseFloating(text string) (Version, bool) {
	v, ok := ParseVersion(text)
	return v, ok && strings.TrimPrefix(text, "v") == v.MinorName()+".x"
}

// VersionOfImage reads the version from an image's tag, or else looks up its digest.
func VersionOfImage(image string) (Version, bool) {
	name, digest, _ := strings.Cut(image, "@")
	_, tag, _ := strings.Cut(name[strings.LastIndex(name, "/")+1:], ":")
	if version, ok := ParseVersion(tag); ok {
		return version, true
	}
	return ParseVersion(versionOfDigest(digest))
}

// Known reports whether v is a version at all.
func (v Version) Known() bool { return v != Version{} }

// String gives the form of Argo CD's tags, and nothing for an unknown version.
func (v Version) String() string {
	switch {
	case !v.Known():
		return ""
	case v.Patch < 0:
		return "v" + v.MinorName()
	}
	return fmt.Sprintf("v%s.%d", v.MinorName(), v.Patch)
}

// MinorName gives the minor version as people write it, such as 3.4.
func (v Version) MinorName() string { return fmt.Sprintf("%d.%d", v.Major, v.Minor) }

// CompareMinor orders two versions, and ignores their patch numbers.
func (v Version) CompareMinor(other Version) int {
	return cmp.Or(cmp.Compare(v.Major, other.Major), cmp.Compare(v.Minor, other.Minor))
}

// Compare orders two versions.
func (v Version) Compare(other Version) int {
	return cmp.Or(v.CompareMinor(other), cmp.Compare(v.Patch, other.Patch))
}

// MarshalText implements encoding.TextMarshaler.
func (v Version) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Version) UnmarshalText(text []byte) error {
	parsed, ok := ParseVersion(string(text))
	if !ok {
		return fmt.Errorf("%q is not a version such as %s", text, ExampleVersion)
	}
	*v = parsed
	return nil
}
