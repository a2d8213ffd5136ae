package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/draw"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
)

func logCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "log",
		Short: "Print the events, plans and outcomes",
		Long: `Print the events, plans and outcomes, oldest first.
With -o json, each entry is one line, and carries the manifests that it mentions.
With --rights, print who gained or lost which rights instead, in Kubernetes and in Argo CD.`,
		Example: `  argolog log -n cd --since 1h --cluster
  argolog log --kind role,rolebinding --diff --data-dir /var/lib/argolog
  argolog log --follow --since 1m -o json
  argolog log --rights --since 90d --cluster -o csv`,
		Args: cobra.NoArgs,
	}
	var listing history.Listing
	source, flags := logFlags(command, "csv"), command.Flags()
	filter := filterFlags(command, source)
	flags.BoolVarP(&listing.Follow, "follow", "f", false, "keep printing entries as they are written")
	flags.BoolVarP(&listing.Diffs, "diff", "p", false, "show what each event and action changes")
	flags.BoolVar(&listing.Snapshots, "snapshots", false, "also print the snapshot that each file starts with")
	onlyRights := flags.Bool("rights", false, "print the changes that granted or revoked rights")
	command.MarkFlagsMutuallyExclusive("follow", "cluster")
	for _, other := range []string{"follow", "diff", "snapshots"} {
		command.MarkFlagsMutuallyExclusive("rights", other)
	}
	command.RunE = func(command *cobra.Command, _ []string) (err error) {
		if listing.Filter, err = filter(); err != nil {
			return err
		}
		if *onlyRights {
			return source.read(command, func(log *history.Log) error { return printRights(command, log, listing.Filter, source.output.format) })
		}
		if source.output.format == "csv" {
			return errors.New("-o csv needs --rights")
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

func printRights(command *cobra.Command, log *history.Log, filter history.Filter, format string) error {
	records, err := log.Rights(filter)
	if err != nil || log.Stopped() {
		return err
	}
	if len(records) == 0 {
		log.Note("no change of rights in the log matches the filters")
	}
	switch out := command.OutOrStdout(); format {
	case "csv":
		return draw.RightsCSV(out, records)
	case "json":
		for _, record := range records {
			if err := show.JSONLine(out, record); err != nil {
				return err
			}
		}
		return nil
	default:
		return printAnswer(out, format, records, draw.Rights)
	}
}
