package main

import (
	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/history"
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
			return source.PrintRights(command.Context(), listing.Filter)
		}
		return source.PrintEntries(command.Context(), listing)
	}
	return command
}
