package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/draw"
	"github.com/argolog/argolog/internal/cli/export"
	"github.com/argolog/argolog/internal/history"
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
	_ = command.MarkFlagRequired("out")
	command.RunE = func(command *cobra.Command, _ []string) error {
		return source.read(command, func(log *history.Log) error {
			var summary *export.Summary
			err := source.writeOut(command, *out, func(w io.Writer) (err error) {
				summary, err = export.Write(w, log, source.namespace)
				return err
			})
			if err != nil {
				return err
			}
			if *out == "-" {
				return printAnswer(command.ErrOrStderr(), source.output.format, summary, draw.Export)
			}
			return printAnswer(command.OutOrStdout(), source.output.format, summary, draw.Export)
		})
	}
	return command
}
