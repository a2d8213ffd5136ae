package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/engine/deletion"
	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/cli/preview"
	"github.com/argolog/argolog/internal/cli/survey"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

type planFlags struct {
	*manifestFlags
	preview.Options
	from, failOn            []string
	log                     string
	at                      history.Point
	live, verbose, exitCode bool
	delete                  bool
	output                  *logOutput
	cluster                 func() (*rest.Config, string, error)
}

func planCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "plan [-f PATH] [--from PATH | --log PATH | --cluster]",
		Short: "Show what the operator would change",
		Long: `Show what the operator would do if the manifests were applied: which objects change,
which pods restart, and which rights are granted or revoked. It never writes.
It checks the settings too, and exits with 1 if a field is invalid.

It compares with an empty cluster, with older manifests, with a log or with the
live cluster. With the last two and no -f, it shows what argolog would do as things
are. Give it the flags and variables that the operator runs with.`,
		Example: `  argolog plan -f argocd.yaml
  argolog plan -f pr/ --from main/ --fail-on=restart,grant -o markdown
  argolog plan -f argocd.yaml --log export.argolog --at 2h
  argolog plan --cluster -n cd`,
	}
	p, flags := &planFlags{manifestFlags: addManifestFlags(command), cluster: clusterFlags(command.Flags())}, command.Flags()
	flags.StringArrayVar(&p.from, "from", nil, "compare with the older manifests or the dump at this `path`; may be repeated")
	flags.StringVar(&p.log, "log", "", "compare with the data folder or export at this `path`")
	flags.Var(&p.at, "at", "with --log, the point to compare with (default the end)")
	flags.BoolVar(&p.live, "cluster", false, "compare with the live cluster")
	flags.BoolVar(&p.delete, "delete", false, "with --cluster or --log, preview deleting the instance in the namespace given with -n")
	flags.BoolVar(&p.exitCode, "exit-code", false, "exit with 0 for no change, 2 for changes, and 1 for an error or a blocked component")
	flags.StringSliceVar(&p.failOn, "fail-on", nil, "like --exit-code, but only these `kinds` of change count: "+strings.Join(preview.Gates(), ", "))
	flags.BoolVarP(&p.verbose, "verbose", "v", false, "also show new objects' fields, and rights in full")
	flags.BoolVar(&p.Unmasked, "unmasked", false, "show the secrets that manifests hold inline")
	p.output = outputFlag(command, "text", "json", "markdown", "sarif")
	_ = command.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions(preview.Gates(), cobra.ShellCompDirectiveNoFileComp))
	command.RunE = func(*cobra.Command, []string) error { return p.run() }
	return command
}

func (p *planFlags) check() error {
	recorded := p.live || p.log != ""
	switch {
	case recorded && len(p.from) > 0, p.live && p.log != "":
		return errors.New("give only one of --from, --log and --cluster")
	case !recorded && len(p.files) == 0:
		return errors.New("give manifests with -f, or --cluster or --log to plan without any")
	case recorded && len(p.apiVersions) > 0:
		return errors.New("--api-versions is for planning with no cluster or log, which know their APIs")
	case p.delete && (!recorded || len(p.files) > 0 || p.namespace == ""):
		return errors.New("--delete needs -n and either --cluster or --log, and takes no -f")
	case p.log == "" && p.at != history.Point{}:
		return errors.New("--at needs --log")
	case slices.Contains(p.files, "-") && slices.Contains(p.from, "-"):
		return errors.New("-f and --from cannot both read standard input")
	}
	for _, gate := range p.failOn {
		if !slices.Contains(preview.Gates(), gate) {
			return fmt.Errorf("--fail-on: %q is not one of %s", gate, strings.Join(preview.Gates(), ", "))
		}
	}
	return nil
}

func (p *planFlags) run() error {
	if err := p.check(); err != nil {
		return err
	}
	baseline, objects, err := p.baseline()
	if faults := manifest.Errors(err); len(faults) > 0 && p.output.format == "sarif" {
		return errors.Join(err, preview.WriteManifestErrors(p.command.OutOrStdout(), faults))
	}
	if err != nil {
		return err
	}
	if p.delete {
		if err := baseline.DeleteInstance(p.namespace); err != nil {
			return err
		}
	}
	p.Namespace, p.Detailed = p.namespace, p.verbose || p.output.format == "json"
	report, err := baseline.Plan(objects, p.Options)
	if err != nil {
		return err
	}
	switch out := p.command.OutOrStdout(); p.output.format {
	case "json":
		err = show.JSON(out, report)
	case "markdown":
		err = report.WriteMarkdown(out, p.verbose)
	case "sarif":
		err = report.WriteSARIF(out)
	default:
		err = report.WriteText(out, p.verbose)
	}
	gated := p.exitCode || p.command.Flags().Changed("fail-on")
	switch code := report.Summary.ExitCode(p.failOn); {
	case err != nil:
		return err
	case report.Summary.Invalid > 0, gated && code != 0:
		return exitCode(code)
	}
	return nil
}

func (p *planFlags) baseline() (*preview.Baseline, []manifest.Object, error) {
	if !p.live && p.log == "" {
		return p.offline(p.from)
	}
	open, namespace := p.fromLog, ""
	if p.live {
		config, contextNamespace, err := p.cluster()
		if err != nil {
			return nil, nil, err
		}
		open, namespace = func(settings record.Settings) (*preview.Baseline, error) { return p.fromCluster(config, settings) }, contextNamespace
	}
	objects, err := p.read(p.files, namespace)
	if err != nil {
		return nil, nil, err
	} else if len(objects) == 0 && len(p.files) > 0 {
		return nil, nil, fmt.Errorf("there is no ArgoCD resource, nor anything that one reads, in %s", describePaths(p.files))
	}
	settings, err := p.settings()
	if err != nil {
		return nil, nil, err
	}
	baseline, err := open(settings)
	return baseline, objects, err
}

func (p *planFlags) fromCluster(config *rest.Config, settings record.Settings) (*preview.Baseline, error) {
	client, err := kube.New(config)
	if err != nil {
		return nil, err
	}
	cluster, err := survey.Take(p.command.Context(), client, settings)
	if err != nil {
		return nil, err
	}
	baseline := preview.Live(cluster)
	baseline.FindFinalized = deletion.InCluster(p.command.Context(), client)
	return baseline, nil
}

func (p *planFlags) fromLog(settings record.Settings) (*preview.Baseline, error) {
	log, err := history.Open(p.log)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	moment, err := log.StateAt(p.at)
	if err != nil {
		return nil, err
	}
	notes := []string{fmt.Sprintf("The cluster is as it was at entry %d, %s.", moment.Seq, words.Time(moment.Time))}
	for _, note := range log.Notes() {
		notes = append(notes, "Of the log: "+note+".")
	}
	return preview.Logged(moment.State, settings, notes), nil
}
