package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/draw"
	"github.com/argolog/argolog/internal/cli/logs"
	"github.com/argolog/argolog/internal/history"
)

func statusCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "status [NAME]",
		Short: "Show an instance's components and objects, with sync and health",
		Long: `Show an instance as a tree of components, objects and pods, as of the end of the log.
With -A, or if several instances match, show one line for each.`,
		Example: `  argolog status -n cd --cluster
  argolog status -A --data-dir /var/lib/argolog
  argolog status -A --state not-ready,invalid,held
  argolog status argocd -n cd --at 14:05`,
		Args: cobra.MaximumNArgs(1),
	}
	var at history.Point
	var states history.Choice
	source := logFlags(command)
	all := command.Flags().BoolP("all-namespaces", "A", false, "show one line for each instance")
	command.Flags().Var(&at, "at", "show the state at a sequence number, a time, or an age such as 90m")
	command.Flags().Var(listFlag(&states), "state", "only the instances in one of these states: "+strings.Join(history.States(), ", "))
	completeWith(command, "state", history.States())
	command.MarkFlagsMutuallyExclusive("all-namespaces", "namespace")
	command.ValidArgsFunction = completeInstance(source)
	command.RunE = func(command *cobra.Command, args []string) error {
		if err := history.CheckStates(states); err != nil {
			return fmt.Errorf("--state: %w", err)
		}
		return logs.Ask(command.Context(), source, draw.Status, func(log *history.Log) (*history.Status, error) {
			status, err := log.Status(source.Namespace, strings.Join(args, ""), at, *all)
			if err == nil {
				status.Keep(states)
			}
			return status, err
		})
	}
	return command
}
