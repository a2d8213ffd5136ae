package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/draw"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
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
	source, limit := logFlags(command, "yaml"), answerLimit(10)
	command.Flags().Var(&limit, "limit", "show at most this many generations")
	generation := command.Flags().Int64("generation", 0, "print the manifest of this generation")
	command.ValidArgsFunction = source.completeInstance
	command.RunE = func(command *cobra.Command, args []string) error {
		name := strings.Join(args, "")
		if !command.Flags().Changed("generation") {
			return ask(command, source, draw.History, func(log *history.Log) (*history.History, error) {
				return log.History(source.namespace, name, int(limit))
			})
		}
		return source.read(command, func(log *history.Log) error {
			manifest, err := log.Manifest(source.namespace, name, *generation)
			if err := errors.Join(err, command.Context().Err()); err != nil {
				return err
			}
			if source.output.format == "json" {
				return show.JSON(command.OutOrStdout(), manifest)
			}
			return printYAML(command.OutOrStdout(), manifest)
		})
	}
	return command
}
