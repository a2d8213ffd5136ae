package history

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/kinds"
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

// matches reports whether ref agrees with each part of pattern that is set.
func matches(pattern, ref record.Ref) bool {
	return ref == record.Ref{Kind: cmp.Or(pattern.Kind, ref.Kind), Namespace: cmp.Or(pattern.Namespace, ref.Namespace), Name: cmp.Or(pattern.Name, ref.Name)}
}

// everything gives a file's snapshot and then its entries, and tells them apart.
func everything(f *store.File, words ...string) iter.Seq2[record.Entry, bool] {
	return func(yield func(entry record.Entry, inSnapshot bool) bool) {
		for entry := range f.Snapshot(words...) {
			if !yield(entry, true) {
				return
			}
		}
		for entry := range f.Entries(words...) {
			if !yield(entry, false) {
				return
			}
		}
	}
}

// mentioned gives the objects that fit a pattern and that a file saw or planned. A pod stands for its workload if resolve is set.
func mentioned(f *store.File, pattern record.Ref, resolve bool) []record.Ref {
	found := map[record.Ref]bool{}
	for entry := range everything(f, pattern.Kind, pattern.Namespace, pattern.Name) {
		if event := entry.Event; event != nil && event.Type == record.Observed && matches(pattern, event.Ref) {
			ref := event.Ref
			if resolve && ref.Kind == kinds.Pod {
				ref = cmp.Or(statusOf[record.Pod](event.Object).Workload, ref)
			}
			found[ref] = true
		} else if entry.Plan != nil {
			for _, action := range slices.Concat(entry.Plan.Actions, entry.Plan.Held) {
				if matches(pattern, action.Ref) && action.Verb == record.Create {
					found[action.Ref] = true
				}
			}
		}
		if len(found) > 0 && pattern.Namespace != "" && pattern.Name != "" {
			break
		}
	}
	return slices.SortedFunc(maps.Keys(found), record.Ref.Compare)
}

// locate fills in the namespace or name that a pattern lacks, from the newest file in which something fits.
func (l *Log) locate(pattern record.Ref) (record.Ref, error) {
	for f := range l.backward() {
		if found := mentioned(f, pattern, true); len(found) == 1 {
			return found[0], nil
		} else if len(found) > 1 {
			return record.Ref{}, ambiguous(found)
		}
	}
	return record.Ref{}, cmp.Or(l.empty(), l.missing(pattern))
}

func ambiguous(found []record.Ref) error {
	var names []string
	for _, ref := range found {
		names = append(names, ref.Name+" -n "+ref.Namespace)
	}
	return fmt.Errorf("which %s? %s", found[0].Kind, few(names, 5))
}

// missing says that nothing fits a pattern, and what comes near.
func (l *Log) missing(pattern record.Ref) error {
	message := "the log has no " + strings.TrimSpace(pattern.Kind+" "+pattern.Name)
	if pattern.Namespace != "" {
		message += " in namespace " + pattern.Namespace
	}
	var names []string
	for _, ref := range l.Latest(record.Ref{Kind: pattern.Kind, Namespace: pattern.Namespace}) {
		names = append(names, ref.Name)
	}
	if slices.Sort(names); len(names) > 0 {
		message += "; it has " + few(slices.Compact(names), 5)
	}
	return errors.New(message)
}

// Latest gives the objects in the newest file that agree with the parts of a pattern that are set.
func (l *Log) Latest(pattern record.Ref) []record.Ref {
	for f := range l.backward() {
		return mentioned(f, pattern, false)
	}
	return nil
}

// few lists the first items and counts the rest.
func few(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}

// label names an object in a sentence.
func label(ref record.Ref) string { return strings.TrimSpace(ref.Kind + " " + ref.Name) }

// statusOf gives the zero T for an object that is nil or has another kind of status.
func statusOf[T any](object *record.Object) (status T) {
	if object != nil {
		_ = json.Unmarshal(object.Status, &status)
	}
	return status
}
