package main

import (
	"cmp"
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/argolog/argolog/engine"
	"github.com/argolog/argolog/internal/operator"
	"github.com/argolog/argolog/internal/operator/lease"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store"
)

func defaultDataDir() string { return cmp.Or(os.Getenv("ARGOLOG_DATA_DIR"), "/var/lib/argolog") }

func runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run",
		Short: "Run the operator",
		Example: `  argolog run --data-dir ./data
  argolog run --leader-elect --label-selector shard=blue --leader-election-id blue
  argolog run --shadow --data-dir ./data    # watch and plan, but write nothing`,
		Args: cobra.NoArgs,
	}
	flags := command.Flags()
	settings, cluster, options := settingsFlags(flags, os.Getenv), clusterFlags(flags), operatorFlags(flags)
	ignoreUpstreamFlags(flags)
	command.RunE = func(command *cobra.Command, _ []string) error {
		o, err := options()
		if err != nil {
			return err
		}
		if o.Settings, err = settings(); err != nil {
			return err
		}
		if o.Config, _, err = cluster(); err != nil {
			return err
		}
		return operator.Run(command.Context(), o)
	}
	return command
}

func operatorFlags(flags *pflag.FlagSet) func() (operator.Options, error) {
	var o operator.Options
	flags.StringVar(&o.DataDir, "data-dir", defaultDataDir(), "`folder` for the log ($ARGOLOG_DATA_DIR)")
	maxSize := resource.QuantityValue{Quantity: *resource.NewQuantity(store.DefaultMaxSize, resource.BinarySI)}
	flags.Var(&maxSize, "log-max-size", "`size` at which the log's oldest files are deleted")
	setRetention := func(text string) (err error) {
		o.LogRetention, err = words.ParseAge(text)
		return err
	}
	flags.Func("log-retention", "how long to keep history if its size allows, as an `age` such as 90d (default for ever)", setRetention)
	flags.StringVar(&o.AuditPath, "audit-log", "", "append a line of JSON for each change to this `file`, or with - to standard output")
	flags.StringVar(&o.LogLevel, "log-level", os.Getenv("LOG_LEVEL"), "debug, info, warn or error; anything else is info ($LOG_LEVEL)")
	flags.BoolVar(&o.Shadow, "shadow", false, "watch, log and plan, but write nothing")
	flags.IntVar(&o.Workers, "workers", engine.DefaultWorkers, "how many plans run at once")

	flags.StringVar(&o.Serve.MetricsAddress, "metrics-bind-address", ":8080", "`address` for /metrics, or 0 for none")
	flags.BoolVar(&o.Serve.Secure, "metrics-secure", false, "serve metrics over TLS, to callers whom the cluster authorises")
	flags.StringVar(&o.Serve.Namespace, "metrics-namespace", "", "also serve callers who may get argocds/metrics in this `namespace`")
	flags.StringVar(&o.Serve.CertDir, "metrics-cert-dir", "", "`folder` with tls.crt and tls.key (default self-signed)")
	flags.StringVar(&o.Serve.HealthAddress, "health-probe-bind-address", ":8081", "`address` for /healthz and /readyz, or 0 for none")

	flags.BoolVar(&o.Lease.Elect, "leader-elect", false, "work only while holding a Lease")
	flags.StringVar(&o.Lease.Name, "leader-election-id", lease.DefaultName, "`name` of the Lease")
	flags.StringVar(&o.Lease.Namespace, "leader-election-namespace", "", "`namespace` of the Lease (default the pod's)")
	flags.DurationVar(&o.Lease.Duration, "leader-election-lease-duration", lease.DefaultDuration,
		"how long a standby waits for a leader that has stopped renewing")
	flags.BoolVar(&o.Lease.Disjoint, "disjoint-from-upstream", false, "do not wait for an argocd-operator that serves other instances")
	flags.StringSliceVar(&o.Lease.UpstreamNamespaces, "upstream-namespaces", nil,
		"`namespaces` where argocd-operator may run, beside its usual ones")

	return func() (operator.Options, error) {
		o.LogSize = maxSize.Value()
		switch {
		case o.LogSize < 1<<20:
			return o, errors.New("--log-max-size must be at least 1Mi")
		case o.LogRetention != 0 && o.LogRetention < time.Hour:
			return o, errors.New("--log-retention must be at least 1h")
		case o.Workers < 1 || o.Workers > 1000:
			return o, errors.New("--workers must be from 1 to 1000")
		}
		return o, nil
	}
}

// ignoreUpstreamFlags lets a command line that was written for argocd-operator go on working.
func ignoreUpstreamFlags(flags *pflag.FlagSet) {
	ignored := pflag.NewFlagSet("", pflag.ContinueOnError)
	for _, name := range []string{"zap-devel", "enable-http2"} {
		ignored.Bool(name, false, "")
	}
	for _, name := range []string{"zap-encoder", "zap-log-level", "zap-stacktrace-level", "zap-time-encoding"} {
		ignored.String(name, "", "")
	}
	ignored.VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	flags.AddFlagSet(ignored)
}
