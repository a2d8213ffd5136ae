package main

import (
	"github.com/spf13/cobra"
)

func reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report",
		Short: "Write a timeline of the changes as one HTML page",
		Long: `Write a timeline of the changes, with a lane for each component, as one HTML page that uses no network.
With -o json, write the same changes as data.`,
		Example: `  argolog report --cluster --out report.html
  argolog report -n cd --since 24h --data-dir cd.argolog --out cd.html`,
		Args: cobra.NoArgs,
	}
	source, limit := logFlags(command), limitFlag(command, 20000, "keep at most this many of the latest changes")
	filter := filterFlags(command, source)
	out := command.Flags().String("out", "", "the `file` to write, or - for standard output (default report.html, and - for JSON)")
	command.RunE = func(command *cobra.Command, _ []string) error {
		filter, err := filter()
		if err != nil {
			return err
		}
		return source.Report(command.Context(), *out, filter, *limit)
	}
	return command
}
