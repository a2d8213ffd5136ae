package history

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/application"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// Application is how one of Argo CD's Applications stands at the end of the log.
type Application struct {
	record.Application
	// Others counts the other Applications of its instance that fail in the same way.
	Others int `json:"others"`
}

// Trouble gives when it began to fail, or else when it was last compared if that is too long ago. It is zero if all is well.
func (a *Application) Trouble() time.Time { return cmp.Or(a.Failure.Since, a.Overdue) }

// whyApplication gives an Application's state and, as its Changes, what changed shortly before its trouble began.
func (l *Log) whyApplication(asked record.Ref, limit int) (*Why, error) {
	all := l.applications()
	found := slices.SortedFunc(maps.Keys(all), record.Ref.Compare)
	found = slices.DeleteFunc(found, func(ref record.Ref) bool { return !matches(asked, ref) })
	if len(found) > 1 {
		return nil, ambiguous(found)
	} else if len(found) == 0 {
		place := words.Prefixed(" in namespace ", asked.Namespace)
		return nil, cmp.Or(l.errIfEmpty(), errors.New("the log ends with no "+words.Object(asked)+place))
	}
	own := all[found[0]]
	app := &Application{Application: *own.Application}
	for _, other := range all {
		if other != own && instanceOf(other) == instanceOf(own) && failAlike(own.Application, other.Application) {
			app.Others++
		}
	}
	why := &Why{Ref: own.Ref, Application: app, Changes: []*Change{}}
	if !app.Trouble().IsZero() {
		l.findChangesBefore(why, instanceOf(own), limit)
	}
	why.Answer = l.Answer()
	return why, nil
}

// applications gives the last event about each. The newest file has them all.
func (l *Log) applications() map[record.Ref]*record.Event {
	all := map[record.Ref]*record.Event{}
	for f := range l.filesNewestFirst() {
		for entry := range allEntries(f, string(record.Compared)) {
			if event := entry.Event; event != nil && event.Application != nil {
				all[event.Ref] = event
			} else if event != nil && event.Type == record.Compared {
				delete(all, event.Ref)
			}
		}
		break
	}
	return all
}

func failAlike(a, b *record.Application) bool {
	switch {
	case a.Failure.Class == "":
		return b.Failure.Class == "" && !a.Overdue.IsZero() && !b.Overdue.IsZero()
	case a.Failure.Class != b.Failure.Class || a.Failure.Of != b.Failure.Of:
		return false
	case a.Failure.Of == record.OfRepository:
		return a.Repository == b.Repository
	case a.Failure.Of == record.OfCluster:
		return a.Cluster == b.Cluster
	}
	return application.Gist(a.Failure.Text) == application.Gist(b.Failure.Text)
}

// findChangesBefore looks at the instance's spec, settings and pods, and at the Secrets for the Application's repository and cluster.
func (l *Log) findChangesBefore(why *Why, instance string, limit int) {
	app := why.Application
	why.Since = app.Trouble().Add(-shortly)
	until := app.Trouble()
	if app.Failure.Class == "" {
		until = until.Add(burstGap) // what stopped the controller came after its last comparison
	}
	secrets := map[record.Ref]bool{}
	t := tracker{wants: func(ref record.Ref) bool {
		settings := ref.Kind == kinds.ConfigMap && ref.Name == argocd.SettingsConfigMap
		return ref.Namespace == instance && (ref.Kind == kinds.ArgoCD || isWorkload(ref) || settings || secrets[ref])
	}}
	for f := range l.filesNewestFirst() {
		if f.Time.After(until) {
			continue
		}
		for entry := range allEntries(f, kinds.Secret, instance) {
			if event := entry.Event; event != nil && event.Ref.Kind == kinds.Secret && givesAccess(f, event.Object, &app.Application) {
				secrets[event.Ref] = true
			}
		}
		for _, c := range withoutRepairedDrift(t.read(f, instance)) {
			if c.Hold == "" && c.Time.After(why.Since) && !c.Time.After(until) && (c.Ref.Kind != kinds.ArgoCD || !c.ByArgolog) {
				l.describe(f, c)
				why.Changes = append(why.Changes, c)
			}
		}
		if f.Time.Before(why.Since) {
			break
		}
	}
	// The pods' many changes must not crowd out what people did.
	byHand := func(c *Change) bool { return !c.ByArgolog && c.Rollout == nil && c.Pod == "" }
	ranked := slices.Concat(slices.DeleteFunc(slices.Clone(why.Changes), func(c *Change) bool { return !byHand(c) }),
		slices.DeleteFunc(why.Changes, byHand))
	why.Changes, why.More = append([]*Change{}, ranked[:min(len(ranked), limit)]...), len(ranked) > limit
	slices.SortStableFunc(why.Changes, func(a, b *Change) int { return b.Time.Compare(a.Time) })
}

// givesAccess reports whether a Secret is for an Application's repository or cluster. A template of credentials is for a prefix.
func givesAccess(f *store.File, secret *record.Object, app *record.Application) bool {
	if secret == nil {
		return false
	}
	manifest := quickjson.Read[corev1.Secret](f.Body(secret.Body.Hash()).JSON())
	address := statusOf[record.Secret](secret).Address
	switch manifest.Labels[kinds.SecretTypeLabel] {
	case "cluster":
		return app.Cluster == application.Address(string(manifest.Data["server"])) || app.Cluster == string(manifest.Data["name"])
	case "repo-creds":
		return address != "" && strings.HasPrefix(app.Repository, address)
	}
	return address != "" && strings.EqualFold(app.Repository, address)
}
