package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/operator/crds"
)

func crdsCommand() *cobra.Command {
	install := &cobra.Command{
		Use:   "install",
		Short: "Install or update the CustomResourceDefinitions",
		Long: `Install or update argolog's CustomResourceDefinitions, and wait until they are served.

Definitions that argocd-operator installed are updated in place and lose their
conversion webhook. Argo CD's own (Application, ApplicationSet, AppProject and
ImageUpdater) are left as they are if they exist. Missing ones are created
with a minimal schema.`,
		Example: `  argolog crds install
  argolog crds install --context staging`,
		Args: cobra.NoArgs,
	}
	cluster := clusterFlags(install.Flags())
	timeout := install.Flags().Duration("timeout", 2*time.Minute, "how long to try")
	install.RunE = func(cmd *cobra.Command, _ []string) error {
		config, _, err := cluster()
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(cmd.Context(), *timeout)
		defer cancel()
		return crds.Install(ctx, config, func(name string, effect crds.Effect) {
			fmt.Fprintln(cmd.OutOrStdout(), name, effect)
		})
	}
	group := &cobra.Command{
		Use:     "crds",
		Short:   "Manage the CustomResourceDefinitions",
		Example: install.Example,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	group.AddCommand(install)
	return group
}
