package main

import (
	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/draw"
	"github.com/argolog/argolog/internal/cli/logs"
	"github.com/argolog/argolog/internal/history"
)

func whyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "why (KIND/NAME | POD)",
		Short: "Explain an object's latest changes, from cause to outcome",
		Long: `Explain an object's latest changes, newest first, each with its cause and outcome.
Given a pod, explain its Deployment or StatefulSet. Changes that argolog did not cause are listed too, and marked.
Given one of Argo CD's Applications, say since when it fails, how many others do, and what changed shortly before.`,
		Example: `  argolog why deployment/argocd-repo-server -n cd --cluster
  argolog why argocd-server-6d8f7c9b5-x2x7q --data-dir /var/lib/argolog
  argolog why application/shop -n cd --cluster
  argolog why cm/argocd-cm -n cd --limit 20 -o json`,
		Args: cobra.RangeArgs(1, 2),
	}
	source, limit := logFlags(command), limitFlag(command, 5, "show at most this many changes")
	command.ValidArgsFunction = completeObject(source)
	command.RunE = func(command *cobra.Command, args []string) error {
		ref, err := history.ParseRef(args, source.Namespace)
		if err != nil {
			return err
		}
		source.Namespace = ref.Namespace
		return logs.Ask(command.Context(), source, draw.Why, func(log *history.Log) (*history.Why, error) { return log.Why(ref, *limit) })
	}
	return command
}
