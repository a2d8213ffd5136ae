package main

import (
	"github.com/spf13/cobra"
)

func renderCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "render -f PATH",
		Short: "Print the objects that manifests ask for",
		Long: `Print the objects that the operator would create for the manifests, with no cluster.

Passwords and keys read "(generated)", and owner references are left out. Problems
and assumptions go to standard error. The exit code is 1 if a field is invalid
or a component blocked.`,
		Example: `  argolog render -f argocd.yaml
  kustomize build overlays/prod | argolog render -f - -n cd -a route.openshift.io/v1`,
	}
	inputs := manifestFlags(command)
	outputFlag(command, &inputs.Format, "yaml", "json")
	command.Flags().BoolVar(&inputs.Unmasked, "unmasked", false, "show the secrets that manifests hold inline")
	must(command.MarkFlagRequired("filename"))
	command.RunE = func(*cobra.Command, []string) error { return exitWith(inputs.PrintObjects()) }
	return command
}
