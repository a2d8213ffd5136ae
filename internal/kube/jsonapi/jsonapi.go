// Package jsonapi makes single calls to the Kubernetes API for kinds that the operator does not manage.
//
// It replaces client-go's typed clients. Any one of those links every API group, which costs memory at start-up.
// Errors from the server keep their status, for package k8s.io/apimachinery/pkg/api/errors.
package jsonapi

import (
	"context"
	"fmt"

	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/object/quickjson"
)

// New returns a client that uses JSON. Its requests need an AbsPath.
func New(config *rest.Config) (*rest.RESTClient, error) {
	client, err := rest.UnversionedRESTClientFor(dynamic.ConfigFor(config))
	if err != nil {
		return nil, fmt.Errorf("make a client for %s: %w", config.Host, err)
	}
	return client, nil
}

// Read sends a request and decodes the response.
func Read[T any](ctx context.Context, request *rest.Request) (*T, error) {
	result := request.Do(ctx)
	body, err := result.Raw()
	if err != nil {
		return nil, result.Error() // that has the status which the server sent
	}
	answer := new(T)
	return answer, quickjson.Unmarshal(body, answer)
}

// Send sends an object, and returns it as the server stored it.
func Send[T any](ctx context.Context, request *rest.Request, object *T) (*T, error) {
	return Read[T](ctx, request.SetHeader("Content-Type", "application/json").Body(quickjson.Marshal(object)))
}
