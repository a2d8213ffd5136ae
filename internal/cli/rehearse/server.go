package rehearse

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/application"
)

// mostRenders is how many requests a server has at once.
const mostRenders = 8

// server is a client of Argo CD's API. It only reads.
type server struct {
	address string
	client  *http.Client
	turns   chan struct{}
}

func newServer(address string, transport http.RoundTripper) *server {
	const longerThanAnyTool = 10 * time.Minute
	return &server{address, &http.Client{Transport: transport, Timeout: longerThanAnyTool}, make(chan struct{}, mostRenders)}
}

func get[T any](ctx context.Context, s *server, path string, query url.Values) (answer T, err error) {
	s.turns <- struct{}{}
	defer func() { <-s.turns }()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.address+path+"?"+query.Encode(), nil)
	if err != nil {
		return answer, err
	}
	response, err := s.client.Do(request)
	if err != nil {
		return answer, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return answer, err
	} else if response.StatusCode != http.StatusOK {
		return answer, errors.New(cmp.Or(quickjson.Read[metav1.Status](body).Message, response.Status))
	}
	return answer, quickjson.Unmarshal(body, &answer)
}

func (s *server) answers(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	_, err := get[struct{}](ctx, s, "/api/version", nil)
	return err
}

const applicationsPath = "/api/v1/applications"

// applications lists those of the instance, in its own namespace and its source namespaces, by name alone.
func (s *server) applications(ctx context.Context) ([]*Application, error) {
	list, err := get[metav1.PartialObjectMetadataList](ctx, s, applicationsPath,
		url.Values{"fields": {"items.metadata.name,items.metadata.namespace"}})
	apps := make([]*Application, len(list.Items))
	for i, item := range list.Items {
		apps[i] = &Application{Namespace: item.Namespace, Name: item.Name}
	}
	slices.SortFunc(apps, func(a, b *Application) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return apps, err
}

// describe notes what kind of Application it is, and gives the query that renders it at the revisions that it was last compared with.
func (s *server) describe(ctx context.Context, app *Application) (url.Values, error) {
	query := url.Values{"appNamespace": {app.Namespace}}
	manifest, err := get[application.Manifest](ctx, s, applicationsPath+"/"+app.Name, query)
	if err != nil {
		return nil, err
	}
	reduced, _ := manifest.Reduce()
	app.automated, app.group = reduced.Automated, reduced.Repository+" "+reduced.Tool
	single, several := manifest.Revisions()
	query.Set("revision", single)
	for i, revision := range several {
		if revision != "" {
			query.Add("revisions", revision)
			query.Add("sourcePositions", strconv.Itoa(i+1))
		}
	}
	return query, nil
}

// render gives an Application's manifests, in JSON. The values of Secrets are hidden.
func (s *server) render(ctx context.Context, app *Application, query url.Values) ([]string, error) {
	answer, err := get[struct {
		Manifests []string `json:"manifests"`
	}](ctx, s, applicationsPath+"/"+app.Name+"/manifests", query)
	return answer.Manifests, err
}
