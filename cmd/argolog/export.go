package main

import (
	"github.com/spf13/cobra"
)

func exportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "export --out FILE",
		Short: "Copy the log into one file, which every command reads",
		Long: `Copy the log, whole or for one namespace, into one file that every command reads with --data-dir.
Inline secrets are masked unless --unmasked is given. The values of Secrets are never in the log.`,
		Example: `  argolog export --cluster -n cd --out cd.argolog
  kubectl exec -n argolog argolog-0 -- argolog export --out - > all.argolog`,
		Args: cobra.NoArgs,
	}
	source := logFlags(command)
	out := command.Flags().String("out", "", "the `file` to write, or - for standard output")
	must(command.MarkFlagRequired("out"))
	command.RunE = func(command *cobra.Command, _ []string) error { return source.Export(command.Context(), *out) }
	return command
}
