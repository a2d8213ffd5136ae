package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/history/draw"
	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/show"
)

func logCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "log",
		Short: "Print the events, plans and outcomes",
		Long: `Print the events, plans and outcomes, oldest first.
With -o json, each entry is one line, and carries the manifests that it mentions.`,
		Example: `  argolog log -n cd --since 1h --cluster
  argolog log --kind deployment --diff --data-dir /var/lib/argolog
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
			draw.Entry(p, entry, listing.Kind)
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

// filterFlags adds the flags that choose part of the log.
func filterFlags(command *cobra.Command, source *logSource) func() (history.Filter, error) {
	var filter history.Filter
	flags := command.Flags()
	flags.StringVar(&filter.Instance, "instance", "", "only what concerns the ArgoCD resources of this `name`")
	word := flags.String("kind", "", "only what concerns objects of this kind, such as deployment")
	flags.Var(&filter.Since, "since", "start at a sequence number, a time, or an age such as 90m")
	flags.Var(&filter.Until, "until", "end at a sequence number, a time or an age")
	_ = command.RegisterFlagCompletionFunc("instance", source.completeInstance)
	_ = command.RegisterFlagCompletionFunc("kind", cobra.FixedCompletions(kindWords(""), cobra.ShellCompDirectiveNoFileComp))
	return func() (history.Filter, error) {
		if kind := kinds.Parse(*word); kind != nil {
			filter.Kind = kind.Name
		} else if *word != "" {
			return filter, fmt.Errorf("--kind: argolog records no kind %q", *word)
		}
		filter.Namespace = source.namespace
		return filter, nil
	}
}
