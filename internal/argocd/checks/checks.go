// Package checks finds the mistakes in an instance's objects that Argo CD or the API server would stumble over.
//
// A check reads effective settings, so it holds however a value got there. It
// says which part of an object is wrong, and which field that part comes from.
// What is applied is up to the caller. Checks are pure.
// A check that cannot be sure says nothing.
package checks

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// Input is all that checks may know.
type Input struct {
	// Objects are all that the instance should have.
	Objects []Object
	// Version overrules the images' tags, if it is known.
	Version argocd.Version
	// ForeignPolicy holds the keys of argocd-rbac-cm that others have set.
	ForeignPolicy map[string]string
	// Lookup reads a Secret or ConfigMap in the instance's namespace.
	Lookup func(kind, name string) Source
}

// Object is a manifest, with its kind as package kinds names it.
type Object struct {
	Kind     string
	Manifest metav1.Object
	// Origins also tells the user's parts from argolog's own, which need no check.
	Origins origin.Map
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
	// Invalid means that the part should not be applied.
	Invalid bool
	Object  metav1.Object
	origin.Part
	// Resource is the resource that has the field, unless that is the instance.
	Resource record.Ref
	// Field is where in the spec the part comes from, and Line the line in that field's text, from 1, or 0.
	Field   string
	Line    int
	Message string
}

// Run gives the findings of all checks, in a stable order.
func Run(in Input) []Finding {
	r := &run{Input: in, origins: map[metav1.Object]origin.Map{}, configMaps: map[string]metav1.Object{}}
	var manifests []metav1.Object
	for _, object := range in.Objects {
		manifests, r.origins[object.Manifest] = append(manifests, object.Manifest), object.Origins
		if object.Kind == kinds.ConfigMap {
			r.configMaps[object.Manifest.GetName()] = object.Manifest
		}
	}
	r.settings = effective.Read(manifests, in.Version)
	r.checkNotifications()
	if r.config = r.settings.ConfigMaps[argocd.SettingsConfigMap]; r.config != nil {
		r.version, r.release = r.settings.Release()
		r.checkRBAC()
		r.checkConfig()
		r.checkParameters()
		r.checkProviders()
		r.checkExposure()
		r.checkShards()
		r.checkWaysIn()
		r.checkAgreement()
		r.checkTrust()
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
	origins    map[metav1.Object]origin.Map
	configMaps map[string]metav1.Object
	settings   *effective.Instance
	// config is the data of argocd-cm.
	config map[string]string
	// version is unknown if the images do not tell. The release is then the default one.
	version  argocd.Version
	release  *argocd.Release
	findings []Finding
	// regexpClasses counts bytes for isBadRegexp.
	regexpClasses int
}

// site is a part of an object that findings are reported at.
type site struct {
	*run
	object metav1.Object
	part   origin.Part
	// path leads from the part to the value that is wrong, as in .valueFrom.
	path string
	// line translates a line of a text that is inside the part's value. It is nil for the value itself.
	line func(int) int
}

func (r *run) at(object metav1.Object, part origin.Part) site {
	return site{run: r, object: object, part: part}
}

func (r *run) key(configMap, key string) site {
	return r.at(r.configMaps[configMap], origin.Part{Key: key})
}

func (s site) below(path string) site {
	s.path += path
	return s
}

func (s site) fromUser() bool {
	_, found := s.origins[s.object].Find(s.part)
	return found
}

// reportf adds a finding with the severity that the catalog gives its check.
func (s site) reportf(id ID, line int, format string, args ...any) {
	check, _ := Describe(id)
	from := s.origins[s.object].Nearest(s.part)
	if s.line != nil {
		line = s.line(line)
	}
	if from.Rewritten {
		line, s.path = 0, ""
	}
	s.findings = append(s.findings, Finding{
		Check: id, Invalid: check.Invalid, Object: s.object, Part: s.part,
		Resource: from.Resource, Field: from.Field + s.path, Line: line, Message: fmt.Sprintf(format, args...),
	})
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
		word = words.Cut(word, longest) + "..."
	}
	return fmt.Sprintf("%q", word)
}
