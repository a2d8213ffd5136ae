// Package application reduces one of Argo CD's Applications to the few fields that show whether Argo CD works.
//
// An Application is a tenant's input, and its errors quote commands and addresses. So every text is cut short and cleaned.
package application

import (
	"cmp"
	"strconv"
	"strings"
	"time"
	"unique"

	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// RefreshAnnotation asks Argo CD to compare an Application now. With the value HardRefresh, it does so past its cache.
const RefreshAnnotation, HardRefresh = "argocd.argoproj.io/refresh", "hard"

// SkipAnnotation on an Application or on its cluster's Secret keeps the controller from comparing it.
const SkipAnnotation = "argocd.argoproj.io/skip-reconcile"

// Manifest is the part of an Application that is decoded. The rest, which is most of it, is passed over.
type Manifest struct {
	Metadata struct {
		Namespace   string    `json:"namespace"`
		Name        string    `json:"name"`
		Version     string    `json:"resourceVersion"`
		Created     time.Time `json:"creationTimestamp"`
		Annotations struct {
			Refresh string `json:"argocd.argoproj.io/refresh"`
			Skip    string `json:"argocd.argoproj.io/skip-reconcile"`
		} `json:"annotations"`
	} `json:"metadata"`
	Spec struct {
		Source   source   `json:"source"`
		Sources  []source `json:"sources"`
		Hydrator struct {
			Dry source `json:"drySource"`
		} `json:"sourceHydrator"`
		Destination struct {
			Server string `json:"server"`
			Name   string `json:"name"`
		} `json:"destination"`
		SyncPolicy struct {
			Automated *struct {
				Enabled *bool `json:"enabled"`
			} `json:"automated"`
		} `json:"syncPolicy"`
	} `json:"spec"`
	Status struct {
		Sync struct {
			Status    string   `json:"status"`
			Revision  string   `json:"revision"`
			Revisions []string `json:"revisions"`
		} `json:"sync"`
		Hydrator struct {
			Last struct {
				Dry string `json:"drySHA"`
			} `json:"lastSuccessfulOperation"`
		} `json:"sourceHydrator"`
		Health      state    `json:"health"`
		Compared    string   `json:"reconciledAt"`
		Controller  string   `json:"controllerNamespace"`
		SourceType  string   `json:"sourceType"`
		SourceTypes []string `json:"sourceTypes"`
		Conditions  []struct {
			Type    string `json:"type"`
			Message string `json:"message"`
			Since   string `json:"lastTransitionTime"`
		} `json:"conditions"`
	} `json:"status"`
}

type source struct {
	Repository string `json:"repoURL"`
	Plugin     struct {
		Name string `json:"name"`
	} `json:"plugin"`
}

type state struct {
	Status string `json:"status"`
}

// Reduce gives the record of an Application, and when it was last compared or else created.
// It sets neither Overdue nor Refreshed, which depend on what was seen before.
func (m *Manifest) Reduce() (record.Application, time.Time) {
	spec, status := &m.Spec, &m.Status
	compared := timeOf(status.Compared)
	automated := spec.SyncPolicy.Automated
	app := record.Application{
		Sync: word(status.Sync.Status), Health: word(status.Health.Status), Controller: word(status.Controller),
		Cluster:   Address(cmp.Or(spec.Destination.Server, spec.Destination.Name)),
		Automated: automated != nil && ptr.Deref(automated.Enabled, true),
		Idle:      Skips(m.Metadata.Annotations.Skip), Uncompared: compared.IsZero(),
		Refreshing: m.Metadata.Annotations.Refresh == HardRefresh,
	}
	failing := 0
	for _, c := range status.Conditions {
		invalid := c.Type == "InvalidSpecError" || c.Type == "UnknownError"
		if !invalid && c.Type != "ComparisonError" {
			continue
		}
		failure, position := classify(c.Message)
		if failure.Since = timeOf(c.Since); invalid {
			app.Idle, failure.Class, failure.Of = true, record.Mistake, ""
		}
		if app.Failure.Class == "" || (failure.Class.Outage() && !app.Failure.Class.Outage()) {
			app.Failure, failing = failure, position
		}
	}
	if app.Failure.Of != record.OfRepository {
		failing = 0
	}
	source, tool := cmp.Or(spec.Hydrator.Dry, spec.Source), status.SourceType
	if failing < len(spec.Sources) {
		source = spec.Sources[failing]
	}
	if failing < len(status.SourceTypes) && len(spec.Sources) > 0 {
		tool = status.SourceTypes[failing]
	}
	app.Repository, app.Tool = Address(source.Repository), word(strings.TrimSpace(tool+" "+source.Plugin.Name))
	return app, cmp.Or(compared, m.Metadata.Created)
}

// Revisions gives what the Application was last compared with: one revision, or one for each of several sources.
// That of a hydrated one is its dry source's. They are empty where none is known.
func (m *Manifest) Revisions() (single string, several []string) {
	switch sync := m.Status.Sync; {
	case len(m.Spec.Sources) > 0 && len(m.Spec.Sources) == len(sync.Revisions):
		return "", sync.Revisions
	case m.Spec.Hydrator.Dry.Repository != "":
		return m.Status.Hydrator.Last.Dry, nil
	default:
		return sync.Revision, nil
	}
}

// Skips reads the value of SkipAnnotation as Argo CD does.
func Skips(value string) bool {
	skip, err := strconv.ParseBool(value)
	return skip && err == nil
}

// timeOf gives the zero time for text that is none.
func timeOf(text string) time.Time {
	t, err := time.Parse(time.RFC3339, text)
	if err != nil {
		return time.Time{}
	}
	return t.UTC()
}

const longestWord = 200

// word cuts a text that many Applications share, and gives one copy of it.
func word(text string) string {
	return unique.Make(words.Cut(text, longestWord)).Value()
}

// Address gives that of a repository or a cluster without a login or a query, in one spelling.
func Address(address string) string {
	scheme, rest, hasScheme := strings.Cut(strings.TrimSpace(address), "://")
	if !hasScheme {
		scheme, rest = "", scheme
	}
	rest, _, _ = strings.Cut(rest, "@sha256:")
	rest = rest[strings.LastIndex(rest, "@")+1:]
	rest, _, _ = strings.Cut(rest, "?")
	if rest = strings.TrimSuffix(strings.TrimRight(rest, "/"), ".git"); hasScheme {
		rest = scheme + "://" + rest
	}
	return word(rest)
}
