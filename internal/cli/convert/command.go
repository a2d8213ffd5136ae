package convert

import (
	"cmp"
	"context"
	"errors"

	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/text/show"
)

// defaultNamespace is where manifests that name no namespace are taken to be. Argo CD's own expect it.
const defaultNamespace = "argocd"

// Request holds the flags of argolog convert.
type Request struct {
	Files     []string
	Namespace string
	// Cluster reads the install from the cluster that Config gives.
	Cluster bool
	Config  func() (config *rest.Config, namespace string, err error)
}

// Print converts the install. The manifests go to standard output, and the notes to standard error.
func (r *Request) Print(ctx context.Context, streams show.Streams) error {
	objects, err := r.read(ctx, streams)
	if err != nil {
		return err
	}
	result, err := Convert(objects, r.Namespace)
	if err != nil {
		return errors.New(show.Clean(err.Error()))
	}
	if err := show.Manifests(streams.Out, result.Objects); err != nil {
		return err
	}
	out := show.NewPrinter(streams.Err)
	section := func(title string, notes []string) {
		if len(notes) > 0 {
			out.Line("%s", show.Bold.Of(title))
		}
		for _, note := range notes {
			out.Line("  %s", note)
		}
	}
	section("Before you apply it", result.Needs)
	section("Not carried over", result.Lost)
	section("What will differ", result.Differs)
	section("What stays where it is", result.Stays)
	section("Warnings", result.Warnings)
	return out.Flush()
}

func (r *Request) read(ctx context.Context, streams show.Streams) ([]manifest.Object, error) {
	if r.Cluster == (len(r.Files) > 0) {
		return nil, errors.New("give either manifests with -f, or --cluster")
	}
	if !r.Cluster {
		return manifest.NewReader().ReadAll(r.Files, streams.In, cmp.Or(r.Namespace, defaultNamespace))
	}
	config, namespace, err := r.Config()
	if err != nil {
		return nil, err
	}
	client, err := kube.New(config)
	if err != nil {
		return nil, err
	}
	r.Namespace = cmp.Or(r.Namespace, namespace)
	return readCluster(ctx, client, r.Namespace)
}
