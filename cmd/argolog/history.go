package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/draw"
	"github.com/argolog/argolog/internal/cli/logs"
	"github.com/argolog/argolog/internal/history"
)

func historyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "history [NAME]",
		Short: "List the generations of an instance's spec, or print one to roll back to",
		Long: `List the generations of an instance's spec, newest first: when, by whom, what changed and what followed.
With --generation, print the instance with that spec and its latest metadata, for kubectl replace.`,
		Example: `  argolog history argocd -n cd --cluster
  argolog history argocd -n cd --generation 3 -o yaml | kubectl replace -f -`,
		Args: cobra.MaximumNArgs(1),
	}
	source, limit := logFlags(command, "yaml"), limitFlag(command, 10, "show at most this many generations")
	generation := command.Flags().Int64("generation", 0, "print the manifest of this generation")
	command.ValidArgsFunction = completeInstance(source)
	command.RunE = func(command *cobra.Command, args []string) error {
		name := strings.Join(args, "")
		if command.Flags().Changed("generation") {
			return source.PrintGeneration(command.Context(), name, *generation)
		}
		return logs.Ask(command.Context(), source, draw.History, func(log *history.Log) (*history.History, error) {
			return log.History(source.Namespace, name, *limit)
		})
	}
	return command
}
