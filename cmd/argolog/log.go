package main

import (
	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/history/draw"
	"github.com/argolog/argolog/internal/show"
)

func logCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "log",
		Short: "Print the events, plans and outcomes",
		Long: `Print the events, plans and outcomes, oldest first.
With -o json, each entry is one line, and carries the manifests that it mentions.`,
		Example: `  argolog log -n cd --since 1h --cluster
  argolog log --kind role,rolebinding --diff --data-dir /var/lib/argolog
  argolog log --follow --since 1m -o json`,
		Args: cobra.NoArgs,
	}
	var listing history.Listing
	source, flags := logFlags(command), command.Flags()
	filter := filterFlags(command, source)
	flags.BoolVarP(&listing.Follow, "follow", "f", false, "keep printing entries as they are written")
	flags.BoolVarP(&listing.Diffs, "diff", "p", false, "show what each event and action changes")
	flags.BoolVar(&listing.Snapshots, "snapshots", false, "also print the snapshot that each file starts with")
	command.MarkFlagsMutuallyExclusive("follow", "cluster")
	command.RunE = func(command *cobra.Command, _ []string) (err error) {
		if listing.Filter, err = filter(); err != nil {
			return err
		}
		listing.Bodies = source.output.format == "json"
		return source.read(command, func(log *history.Log) error { return printLog(command, log, listing) })
	}
	return command
}

func printLog(command *cobra.Command, log *history.Log, listing history.Listing) (err error) {
	log.ReportTo(nil) // a progress line would get mixed up with the entries
	p := show.NewPrinter(command.OutOrStdout())
	var found bool
	for entry := range log.Entries(command.Context(), listing) {
		found = found || entry != nil
		switch {
		case entry == nil: // the end of a file
			err = p.Flush()
			printWarnings(command, log.TakeNotes())
		case listing.Bodies:
			err = show.JSONLine(command.OutOrStdout(), entry)
		default:
			draw.Entry(p, entry, listing.Kinds)
		}
		if err != nil {
			return err
		}
	}
	if !found && !listing.Follow {
		printWarnings(command, []string{"no entry of the log matches the filters"})
	}
	return p.Flush()
}
