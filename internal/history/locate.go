package history

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// ParseRef reads KIND/NAME or KIND NAME as kubectl does. A name alone is a pod's.
func ParseRef(args []string, namespace string) (record.Ref, error) {
	word, name, ok := strings.Cut(strings.Join(args, "/"), "/")
	if !ok {
		word, name = kinds.Pod, word
	}
	kind := kinds.Parse(word)
	switch {
	case kind == nil:
		return record.Ref{}, fmt.Errorf("argolog records no kind %q; name an object as in deployment/argocd-server", word)
	case name == "":
		return record.Ref{}, fmt.Errorf("the name is missing, as in %s/argocd-server", word)
	case kind.Cluster:
		namespace = ""
	}
	return record.Ref{Kind: kind.Name, Namespace: namespace, Name: name}, nil
}

// matches reports whether ref agrees with each field of pattern that is set.
func matches(pattern, ref record.Ref) bool {
	agrees := func(want, got string) bool { return want == "" || want == got }
	return agrees(pattern.Kind, ref.Kind) && agrees(pattern.Namespace, ref.Namespace) && agrees(pattern.Name, ref.Name)
}

// Objects returns the objects that a file observed or planned to create, and that agree with each field of pattern
// that is set.
func Objects(f *store.File, pattern record.Ref) []record.Ref { return findObjects(f, pattern, false) }

// LatestObjects returns the Objects of the newest file.
func (l *Log) LatestObjects(pattern record.Ref) []record.Ref {
	for f := range l.filesNewestFirst() {
		return Objects(f, pattern)
	}
	return nil
}

func findObjects(f *store.File, pattern record.Ref, podsAsWorkloads bool) []record.Ref {
	found := map[record.Ref]bool{}
	oneIsEnough := pattern.Namespace != "" && pattern.Name != ""
	for entry := range allEntries(f, pattern.Kind, pattern.Namespace, pattern.Name) {
		event := entry.Event
		switch {
		case event != nil && event.Type == record.Observed && matches(pattern, event.Ref):
			ref := event.Ref
			if podsAsWorkloads && ref.Kind == kinds.Pod {
				ref = cmp.Or(statusOf[record.Pod](event.Object).Workload, ref)
			}
			found[ref] = true
		case entry.Plan != nil:
			for _, action := range allActions(entry.Plan) {
				if action.Verb == record.Create && matches(pattern, action.Ref) {
					found[action.Ref] = true
				}
			}
		}
		if oneIsEnough && len(found) > 0 {
			break
		}
	}
	return slices.SortedFunc(maps.Keys(found), record.Ref.Compare)
}

// locate fills in the namespace or name that a pattern lacks, from the newest file that has a match.
// For a pod it returns the workload.
func (l *Log) locate(pattern record.Ref) (record.Ref, error) {
	for f := range l.filesNewestFirst() {
		found := findObjects(f, pattern, true)
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return record.Ref{}, ambiguous(found)
		}
	}
	return record.Ref{}, cmp.Or(l.errIfEmpty(), l.notFound(pattern))
}

func ambiguous(found []record.Ref) error {
	var names []string
	for _, ref := range found {
		names = append(names, ref.Name+" -n "+ref.Namespace)
	}
	return fmt.Errorf("which %s? %s", found[0].Kind, words.List(names, 5))
}

// notFound says that nothing matches a pattern, and lists other objects of the same kind.
func (l *Log) notFound(pattern record.Ref) error {
	message := "the log has no " + words.Object(pattern) + words.Prefixed(" in namespace ", pattern.Namespace)
	var names []string
	for _, ref := range l.LatestObjects(record.Ref{Kind: pattern.Kind, Namespace: pattern.Namespace}) {
		names = append(names, ref.Name)
	}
	slices.Sort(names)
	return errors.New(message + words.Prefixed("; it has ", words.List(slices.Compact(names), 5)))
}
