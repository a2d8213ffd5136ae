package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/crds"
)

func crdsCommand() *cobra.Command {
	install := &cobra.Command{
		Use:   "install",
		Short: "Install or update the CustomResourceDefinitions",
		Long: `Install or update argolog's CustomResourceDefinitions, and wait until they are served.

Definitions that argocd-operator installed are updated in place and lose their
conversion webhook. Argo CD's own (Application, ApplicationSet, AppProject and
ImageUpdater) get stand-ins, which check the types of fields and nothing more. A
full definition that is already there is kept. To install the full ones, over the
stand-ins too, give --from a file or folder that has them, such as Argo CD's
manifests/crds or its install.yaml.`,
		Example: `  argolog crds install
  argolog crds install --from argo-cd/manifests/crds --context staging`,
		Args: cobra.NoArgs,
	}
	cluster := clusterFlags(install.Flags())
	timeout := install.Flags().Duration("timeout", 2*time.Minute, "how long to try")
	from := install.Flags().StringArray("from", nil,
		"take Argo CD's full definitions from the file or folder at this `path`, or - for standard input; may be repeated")
	disjoint := install.Flags().Bool("disjoint-from-upstream", false, "go on although OLM runs argocd-operator, for other instances")
	install.RunE = func(cmd *cobra.Command, _ []string) error {
		full, err := crds.ReadFull(*from, cmd.InOrStdin())
		if err != nil {
			return err
		}
		config, _, err := cluster()
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(cmd.Context(), *timeout)
		defer cancel()
		if !*disjoint {
			if err := crds.CheckOLM(ctx, config); err != nil {
				return err
			}
		}
		return crds.Install(ctx, config, full, printEffect(cmd))
	}
	group := &cobra.Command{
		Use:     "crds",
		Short:   "Manage the CustomResourceDefinitions",
		Example: install.Example,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	group.AddCommand(install, mendCommand())
	return group
}

func mendCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "mend",
		Short: "Have Argo CD's definitions keep what a newer version writes",
		Long: `Have the installed definitions of Application and ApplicationSet keep unknown fields in
the status, whoever installed them. An upgrade waits while they would drop such a field.
To use a newer version's fields in a spec, run "crds install --from" with its definitions.`,
		Example: "  argolog crds mend",
		Args:    cobra.NoArgs,
	}
	cluster := clusterFlags(command.Flags())
	command.RunE = func(cmd *cobra.Command, _ []string) error {
		config, _, err := cluster()
		if err != nil {
			return err
		}
		return crds.Mend(cmd.Context(), config, printEffect(cmd))
	}
	return command
}

func printEffect(cmd *cobra.Command) func(string, crds.Effect) {
	return func(name string, effect crds.Effect) {
		fmt.Fprintln(cmd.OutOrStdout(), name, effect) //nolint:errcheck // the work goes on if nobody reads this
	}
}
