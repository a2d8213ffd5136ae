package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/preview"
	"github.com/argolog/argolog/store/record"
)

func planCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "plan [-f PATH] [--from PATH | --log PATH | --cluster]",
		Short: "Show what the operator would change",
		Long: `Show what the operator would do if the manifests were applied: which objects change,
which pods restart, and which rights are granted or revoked. It never writes.
It checks the settings too, and exits with 1 if a field is invalid.

It compares with an empty cluster, with older manifests, with a log or with the
live cluster. With the last two and no -f, it shows what argolog would do as things
are. It takes the operator's settings from the log or from the cluster, and those
that you give win. With neither, give it the operator's flags and variables.`,
		Example: `  argolog plan -f argocd.yaml
  argolog plan -f pr/ --from main/ --fail-on=restart,grant -o markdown
  argolog plan -f argocd.yaml --log export.argolog --at 2h
  argolog plan --cluster -n cd`,
	}
	p, flags := &preview.Request{Inputs: manifestFlags(command), Config: clusterFlags(command.Flags())}, command.Flags()
	flags.StringArrayVar(&p.From, "from", nil, "compare with the older manifests or the dump at this `path`; may be repeated")
	flags.StringVar(&p.Log, "log", "", "compare with the data folder or export at this `path`")
	flags.Var(&p.At, "at", "with --log, the point to compare with (default the end)")
	flags.BoolVar(&p.Cluster, "cluster", false, "compare with the live cluster")
	flags.StringVar(&p.Operator, "operator", "",
		"with --cluster, the `namespace/name` of the operator's StatefulSet, or none (default the only one)")
	p.SettingsOf = func(args []string, env map[string]string) (record.Settings, error) {
		return operatorSettings(args, env, flags)
	}
	flags.BoolVar(&p.Delete, "delete", false, "with --cluster or --log, preview deleting the instance in the namespace given with -n")
	flags.BoolVar(&p.Gated, "exit-code", false, "exit with 0 for no change, 2 for changes, and 1 for an error or a blocked component")
	flags.StringSliceVar(&p.FailOn, "fail-on", nil,
		"like --exit-code, but only these `kinds` of change count: "+strings.Join(preview.Gates(), ", "))
	flags.BoolVarP(&p.Verbose, "verbose", "v", false, "also show new objects' fields, and rights in full")
	flags.BoolVar(&p.Unmasked, "unmasked", false, "show the secrets that manifests hold inline")
	outputFlag(command, &p.Format, "text", "json", "markdown", "sarif")
	completeWith(command, "fail-on", preview.Gates())
	command.RunE = func(command *cobra.Command, _ []string) error {
		p.Gated = p.Gated || flags.Changed("fail-on")
		return exitWith(p.PrintPlan(command.Context()))
	}
	return command
}
