// Package operator wires the stages to one cluster and one data folder:
//
//	informers -> engine (store, planners) -> actuators -> informers
//
// If the data folder, the cluster or the CRDs are unusable, it fails at start-up with
// one message. After that it ends only with its context, or when it loses its Lease.
package operator

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/rs/zerolog"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/actuators"
	"github.com/argolog/argolog/engine"
	"github.com/argolog/argolog/engine/deletion"
	"github.com/argolog/argolog/informers"
	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/operator/audit"
	"github.com/argolog/argolog/internal/operator/lease"
	"github.com/argolog/argolog/internal/operator/serve"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/metrics"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// Options are the flags of `argolog run`.
type Options struct {
	Config   *rest.Config
	Settings record.Settings
	DataDir  string
	LogSize  int64
	// LogRetention is 0 if only the size limits the log.
	LogRetention time.Duration
	// AuditPath is where the audit stream goes: a file, - for standard output, or nowhere.
	AuditPath string
	LogLevel  string
	Shadow    bool
	Workers   int
	Serve     serve.Options
	Lease     lease.Options
}

type operator struct {
	Options
	logger  zerolog.Logger
	metrics *metrics.Metrics
	client  *kube.Client
	engine  *engine.Engine
}

// Run runs the operator until ctx ends.
func Run(ctx context.Context, options Options) (err error) {
	o := &operator{Options: options, logger: newLogger(options.LogLevel), metrics: metrics.New(options.Settings.Build)}
	log, err := store.Open(o.DataDir, store.Options{Build: o.Settings.Build, MaxSize: o.LogSize, Retention: o.LogRetention})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, log.Close()) }()
	o.metrics.LogRetention.Set(o.LogRetention.Seconds())
	counted := rest.CopyConfig(o.Config)
	counted.Wrap(o.metrics.CountRequests)
	if o.Lease.Elect = o.Lease.Elect && !o.Shadow; o.Lease.Elect { // a shadow writes nothing, so it can run beside the leader
		o.Lease.Fence = &lease.Fence{}
		counted.Wrap(o.Lease.Fence.Wrap)
	}
	if o.client, err = kube.New(counted); err != nil {
		return err
	}
	if err := o.check(ctx); err != nil && ctx.Err() == nil {
		return err
	}
	engineOptions := engine.Options{Log: log, Metrics: o.metrics, Logger: o.logger, Workers: o.Workers, Standby: o.Lease.Elect}
	if o.AuditPath != "" {
		stream, err := audit.Open(audit.Options{
			Path: o.AuditPath, Build: o.Settings.Build, Shadow: o.Shadow, Metrics: o.metrics, Logger: o.logger,
		})
		if err != nil {
			return err
		}
		defer stream.Close()
		engineOptions.Audit = stream.Take
	}
	o.engine = engine.New(engineOptions)
	PaceCollector(ctx, 5<<20, o.leastGarbage)

	o.Serve.Config, o.Serve.Log = o.Config, o.logger
	o.Serve.Metrics = o.metrics.Handler()
	o.Serve.Live, o.Serve.Ready = o.engine.Live, o.ready
	o.Lease.Log = o.logger
	if err := serve.Start(ctx, o.Serve); err != nil {
		return err
	}
	o.logger.Info().Str("version", o.Settings.Build).Str("dataDir", o.DataDir).Bool("shadow", o.Shadow).Msg("started")
	defer o.logger.Info().Msg("stopped")
	return o.run(ctx)
}

func (o *operator) check(ctx context.Context) error {
	if err := o.client.Check(ctx); err != nil {
		return err
	}
	if o.Shadow {
		return nil // a shadow may run on argocd-operator's CRDs
	}
	return o.client.CheckSchema(ctx)
}

// ready counts a standby too, once it has listed the cluster. So a rolling update hands over to a replica that can start at once.
func (o *operator) ready() error { return errors.Join(o.client.Reachable(), o.engine.Ready()) }

// run watches and folds from the start, and plans and acts while it holds the Lease.
func (o *operator) run(ctx context.Context) error {
	running, stop := context.WithCancel(ctx)
	stages := o.startStages(running)
	defer stages.Wait()
	defer stop()
	return lease.Run(ctx, o.Config, o.Lease, func(leading context.Context) error {
		context.AfterFunc(leading, stop)
		o.metrics.Leading.Set(1)
		defer o.metrics.Leading.Set(0)
		o.engine.Lead()
		stages.Wait()
		return nil
	})
}

func (o *operator) startStages(ctx context.Context) *sync.WaitGroup {
	sanitizer := sanitize.New()
	watches := informers.New(informers.Options{
		Client: o.client, Settings: o.Settings, Sanitizer: sanitizer, Emit: o.engine.Submit, Meter: o.metrics,
	})
	cluster := engine.Cluster{Follow: watches.Follow, Expect: watches.Expect, FindFinalized: deletion.InCluster(ctx, o.client)}
	if !o.Shadow {
		cluster.Act = actuators.New(actuators.Options{Client: o.client, Observer: watches}).Run
		cluster.Announce = o.announcer(ctx)
	}
	var stages sync.WaitGroup
	stages.Go(func() { watches.Run(ctx) })
	stages.Go(func() { o.engine.Run(ctx, cluster) })
	return &stages
}

// announcer turns notices into Events on the instance, where `kubectl describe` shows them.
func (o *operator) announcer(ctx context.Context) func(engine.Notice) {
	const maxMessage = 1024
	recorder, gvk := o.client.Recorder(ctx), kinds.Get(kinds.ArgoCD).GVK
	return func(n engine.Notice) {
		kind := corev1.EventTypeNormal
		if n.Warning {
			kind = corev1.EventTypeWarning
		}
		about := &corev1.ObjectReference{
			APIVersion: gvk.GroupVersion().String(), Kind: gvk.Kind, Namespace: n.Instance.Namespace, Name: n.Instance.Name, UID: types.UID(n.UID),
		}
		recorder.Event(about, kind, n.Reason, words.Cut(n.Message, maxMessage))
	}
}
