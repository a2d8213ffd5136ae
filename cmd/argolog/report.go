package main

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/report"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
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
	source, limit := logFlags(command), answerLimit(20000)
	filter := filterFlags(command, source)
	out := command.Flags().String("out", "", "the `file` to write, or - for standard output (default report.html, and - for JSON)")
	command.Flags().Var(&limit, "limit", "keep at most this many of the latest changes")
	command.RunE = func(command *cobra.Command, _ []string) error {
		filter, err := filter()
		if err != nil {
			return err
		}
		return source.read(command, func(log *history.Log) error {
			timeline := log.Timeline(filter, int(limit))
			if source.output.format == "json" {
				return source.writeOut(command, cmp.Or(*out, "-"), func(w io.Writer) error { return show.JSON(w, timeline) })
			}
			path := cmp.Or(*out, "report.html")
			if err := source.writeOut(command, path, func(w io.Writer) error { return report.Write(w, timeline) }); err != nil || path == "-" {
				return err
			}
			p := show.NewPrinter(command.OutOrStdout())
			p.Line("Wrote %s to %s.", words.Count(len(timeline.Changes), "change"), path)
			return p.Flush()
		})
	}
	return command
}
