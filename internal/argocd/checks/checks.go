// Package checks finds the mistakes in an instance's objects that Argo CD or the API server would stumble over.
//
// A check reads effective settings, so it holds however a value got there. It
// says where in the objects the mistake is, and leaves the rest to its caller:
// which field of the spec is to blame, and what is applied. Checks are pure.
// A check that cannot be sure says nothing.
package checks

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/text/words"
)

// Input is all that checks may know.
type Input struct {
	// Objects are all that the instance should have.
	Objects []Object
	// Version overrules the images' tags, if it is known.
	Version argocd.Version
	// Patched means that the objects' labels and annotations may hold text that nothing has checked yet.
	Patched bool
	// ForeignPolicy holds the keys of argocd-rbac-cm that others have set.
	ForeignPolicy map[string]string
	// BuiltIn reports whether a ConfigMap's value is argolog's own default, which needs no check.
	BuiltIn func(configMap, key, value string) bool
	// UserNamed reports whether the name of a variable, volume, container, Secret or ConfigMap may be one that a user wrote.
	// argolog's own names need no check.
	UserNamed func(name string) bool
	// Lookup reads a Secret or ConfigMap in the instance's namespace.
	Lookup func(kind, name string) Source
}

// Object is a manifest, with its kind as package kinds names it.
type Object struct {
	Kind     string
	Manifest metav1.Object
}

// Source is what is known of a Secret or ConfigMap. The zero Source is one of which nothing is known.
type Source struct {
	Known, Exists bool
	Labels        map[string]string
	Keys          []string
}

// Finding is one mistake.
type Finding struct {
	Check ID
	// Invalid means that the value at the place should not be applied.
	Invalid bool
	Place
	// Line is the line within the value, from 1, or 0.
	Line    int
	Message string
}

// Place is a key of a ConfigMap, or a part of another object.
type Place struct {
	ConfigMap, Key string

	Object metav1.Object
	// Container is set for a part of a container.
	Container string
	// Part is the name of the field in the object, such as volumeMounts, and Text a value below that field.
	Part, Text string
}

// Run gives the findings of all checks, in a stable order.
func Run(in Input) []Finding {
	manifests := make([]metav1.Object, len(in.Objects))
	for i, object := range in.Objects {
		manifests[i] = object.Manifest
	}
	r := &run{Input: in, settings: effective.Read(manifests, in.Version)}
	r.checkNotifications()
	if r.config = r.settings.ConfigMaps[argocd.SettingsConfigMap]; r.config != nil {
		r.version, r.release = r.settings.Release()
		r.checkRBAC()
		r.checkConfig()
		r.checkParameters()
		r.checkProviders()
		r.checkExposure()
		r.checkShards()
	}
	for _, w := range r.settings.Workloads {
		r.checkProcess(w)
		r.checkPod(w)
		r.checkPodReferences(w)
	}
	for _, object := range in.Objects {
		r.checkObject(object)
	}
	return r.findings
}

// run is one call of Run.
type run struct {
	Input
	settings *effective.Instance
	// config is the data of argocd-cm.
	config map[string]string
	// version is unknown if the images do not tell. The release is then the default one.
	version  argocd.Version
	release  *argocd.Release
	findings []Finding
	// regexpClasses counts bytes for isBadRegexp.
	regexpClasses int
}

// site is a place that findings are reported at.
type site struct {
	*run
	place Place
	// line translates a line of a text that is inside the place's value. It is nil for the value itself.
	line func(int) int
}

func (r *run) key(configMap, key string) site {
	return site{run: r, place: Place{ConfigMap: configMap, Key: key}}
}

func (r *run) part(object metav1.Object, container, part, text string) site {
	return site{run: r, place: Place{Object: object, Container: container, Part: part, Text: text}}
}

// reportf adds a finding with the severity that the catalog gives its check.
func (s site) reportf(id ID, line int, format string, args ...any) {
	check, _ := Describe(id)
	if s.line != nil {
		line = s.line(line)
	}
	s.findings = append(s.findings, Finding{Check: id, Invalid: check.Invalid, Place: s.place, Line: line, Message: fmt.Sprintf(format, args...)})
}

// warnf adds a warning, for a case in which even a check that finds invalid values cannot be sure.
func (s site) warnf(id ID, format string, args ...any) {
	s.reportf(id, 0, format, args...)
	s.findings[len(s.findings)-1].Invalid = false
}

// suggest ends a message with the name that was probably meant, if there is one.
func suggest(word string, names []string) string {
	if name := words.Nearest(word, names); name != "" {
		return "; did you mean " + name + "?"
	}
	return ""
}

// suggestOrList is for short lists, which can be given whole.
func suggestOrList(word string, names []string) string {
	if suggestion := suggest(word, names); suggestion != "" {
		return suggestion
	}
	return "; use one of " + strings.Join(names, ", ")
}

// quote shows a user's word, and cuts a long one short.
func quote(word string) string {
	const longest = 80
	if len(word) > longest {
		word = strings.ToValidUTF8(word[:longest], "") + "..."
	}
	return fmt.Sprintf("%q", word)
}
