package preview

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/engine/deletion"
	"github.com/argolog/argolog/informers"
	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// survey starts from a live cluster. It reads that once, as the operator would at its start, and then fetches
// Secrets and ConfigMaps as plans need them. If it can, it lists only what concerns the subject.
func survey(ctx context.Context, config *rest.Config, settings record.Settings, about *subject) (*Baseline, error) {
	client, err := kube.New(config)
	if err != nil {
		return nil, err
	}
	if err := client.Check(ctx); err != nil {
		return nil, err
	}
	sanitizer := sanitize.New()
	state, where := scout(ctx, client, sanitizer, settings, about)
	listing, stop := context.WithCancel(ctx)
	defer stop()
	informers.New(informers.Options{
		Client: client, Settings: settings, Sanitizer: sanitizer, Meter: unmetered{}, Strangers: true, Where: where,
		Emit: func(event record.Event) {
			if foldNow(state, event); state.Started() {
				stop()
			}
		},
	}).Run(listing)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	cluster := simulate.From(state)
	cluster.Sanitizer = sanitizer
	cluster.Fetch = func(ref record.Ref) (kinds.Object, error) {
		obj, err := client.Get(ctx, ref)
		if apierrors.IsNotFound(err) {
			return nil, nil
		}
		return obj, err
	}
	return &Baseline{cluster: cluster, findFinalized: deletion.InCluster(ctx, client)}, nil
}

func foldNow(state *planners.State, event record.Event) {
	state.Fold(record.Entry{Seq: state.Seq() + 1, Time: time.Now(), Event: &event})
}

type unmetered struct{}

func (unmetered) Watched(string, string)      {}
func (unmetered) Listed(time.Duration, error) {}
