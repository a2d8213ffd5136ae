package preview

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/engine/deletion"
	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// Baseline is what manifests are compared with. A preview changes it, so it can be used only once.
type Baseline struct {
	// findFinalized finds the Applications that a deleted instance would leave behind. It is nil for a log.
	findFinalized deletion.Finder

	cluster *simulate.Cluster
	// offline means that the cluster holds only what came from manifests, which applied lists.
	offline bool
	applied map[record.Ref]manifest.Object
	// replaced holds the objects as they were before the new manifests were applied, with nil for those that are new.
	replaced map[record.Ref]*record.Object
	// deleted holds the instances that deleteInstance named.
	deleted     []record.Ref
	assumptions []string
}

// logged starts from a point in a log. The operator keeps the logged settings, except where others are given.
func logged(path string, at history.Point, given record.Settings, about *subject) (*Baseline, error) {
	log, err := history.Open(path)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	if given.Env[record.ClusterScopeVariable] != "" { // it may widen any instance's reach
		about = &subject{}
	}
	moment, err := log.StateAt(at, about.scope)
	for err == nil && about.widen(moment.State) {
		moment, err = log.StateAt(at, about.scope)
	}
	if err != nil {
		return nil, err
	}
	moment.State.ForgetApplications()
	b, was := &Baseline{cluster: simulate.From(moment.State)}, moment.State.Settings()
	b.assumef("The cluster is as it was at entry %d, %s.", moment.Seq, words.Time(moment.Time))
	for _, note := range log.Notes() {
		b.assumef("Of the log: %s.", note)
	}
	if given.Build != was.Build {
		b.assumef("The plan is made by argolog %s, though %s wrote the log.", given.Build, was.Build)
	}
	given.Build, given.FIPS = was.Build, was.FIPS
	if newer, err := catalogue.Parse(given.Catalogue); err == nil { // it can only add to the logged one
		known := moment.State.Catalogue()
		if given.Catalogue = quickjson.Marshal(catalogue.Merge(newer, known)); bytes.Equal(given.Catalogue, quickjson.Marshal(known)) {
			given.Catalogue = nil
		}
	}
	// JSON leaves out the settings that are not given, and merges the variables.
	settings := quickjson.As[record.Settings](was)
	err = quickjson.Unmarshal(quickjson.Marshal(given), &settings)
	if !reflect.DeepEqual(settings, was) {
		b.cluster.Configure(settings)
	}
	return b, err
}

// Offline starts from a cluster in which the operator has done all that the manifests in from
// ask for. It serves Kubernetes' and Argo CD's APIs, and those named, as in Helm, in apiVersions.
func Offline(settings record.Settings, apiVersions []string, from []manifest.Object) (*Baseline, error) {
	served, err := servedAPIs(apiVersions)
	if err != nil {
		return nil, err
	}
	b := &Baseline{cluster: simulate.New(settings, time.Now(), served), offline: true, applied: map[record.Ref]manifest.Object{}}
	var absent []string
	for _, k := range kinds.All() {
		// Only one field needs cert-manager, and it has a warning of its own.
		if version := k.GVK.GroupVersion().String(); !served(k) && k.Use == kinds.Managed && k.Name != kinds.Certificate {
			absent = append(absent, version)
		}
	}
	if absent = slices.Compact(absent); len(absent) > 0 {
		b.assumef("The cluster lacks %s (see --api-versions).", words.And(absent))
	}
	return b, b.install(b.withNamespaces(from))
}

// install applies the manifests and lets the operator finish. It takes two rounds, because a
// paused instance was installed before it was paused: the first leaves the pause out.
func (b *Baseline) install(objects []manifest.Object) error {
	for _, unpause := range []bool{true, false} {
		for _, object := range objects {
			obj, err := kinds.Get(object.Ref.Kind).Decode(object.JSON)
			if err != nil {
				return fmt.Errorf("%s: %w", object.Source, err)
			}
			annotations := obj.GetAnnotations()
			if _, paused := annotations[kinds.PausedAnnotation]; unpause || paused {
				maps.DeleteFunc(annotations, func(key, _ string) bool { return unpause && key == kinds.PausedAnnotation })
				obj.SetAnnotations(annotations)
				b.put(object.Ref, obj)
			}
			b.applied[object.Ref] = object
		}
		if _, err := b.cluster.Converge(); err != nil {
			return err
		}
	}
	return nil
}

func servedAPIs(apiVersions []string) (func(*kinds.Kind) bool, error) {
	for _, name := range apiVersions {
		if group, _, versioned := strings.Cut(name, "/"); !versioned && strings.Contains(group, ".") {
			return nil, fmt.Errorf("--api-versions: %q needs a version, as in route.openshift.io/v1", name)
		}
	}
	return func(k *kinds.Kind) bool {
		version := k.GVK.GroupVersion().String()
		return !k.Optional || strings.HasSuffix(k.GVK.Group, "argoproj.io") ||
			slices.Contains(apiVersions, version) || slices.Contains(apiVersions, version+"/"+k.GVK.Kind)
	}, nil
}

// withNamespaces adds the Namespaces that the objects are in, if there is no cluster to have them. Those have no Source.
func (b *Baseline) withNamespaces(objects []manifest.Object) []manifest.Object {
	known := map[string]bool{"": true}
	for _, object := range objects {
		if object.Ref.Kind == kinds.Namespace {
			known[object.Ref.Name] = true
		}
	}
	all := slices.Clone(objects)
	for _, object := range objects {
		if name := object.Ref.Namespace; b.offline && !known[name] {
			known[name] = true
			all = append(all, manifest.Object{
				Ref: record.Ref{Kind: kinds.Namespace, Name: name}, JSON: fmt.Appendf(nil, `{"metadata":{"name":%q}}`, name),
			})
		}
	}
	return all
}

func (b *Baseline) assumef(format string, args ...any) {
	b.assumptions = append(b.assumptions, fmt.Sprintf(format, args...))
}

// assumed lists all of a preview's assumptions, and adds one for the objects that were needed but unknown.
func (b *Baseline) assumed() []string {
	if env := b.cluster.State().Settings().Env; len(env) > 0 {
		b.assumef("The operator's environment sets %s.", words.And(slices.Sorted(maps.Keys(env))))
	}
	var names []string
	for _, ref := range b.cluster.Assumed() {
		names = append(names, words.Object(ref))
	}
	slices.Sort(names)
	switch names = slices.Compact(names); {
	case len(names) == 0:
	case b.cluster.Fetch != nil:
		b.assumef("Not readable, so unknown: %s.", strings.Join(names, ", "))
	default:
		b.assumef("Not supplied, so unknown: %s.", strings.Join(names, ", "))
	}
	return b.assumptions
}
