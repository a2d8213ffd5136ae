package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/draw"
	"github.com/argolog/argolog/internal/cli/logs"
	"github.com/argolog/argolog/internal/history"
)

// exitDamaged tells a log that could not be verified from a plan that differs.
const exitDamaged exitCode = 3

func replayCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "replay",
		Short: "Show the desired state and the plan at any point, or verify the recorded plans",
		Long: `Rebuild the operator's state from the log, and show the desired state and the plan at its end or at --to.
With -o yaml or json, the answer includes the desired manifests.

With --verify, make every recorded plan again and compare. Under a newer argolog this previews
the upgrade. The exit code is 1 if a plan acts differently, 3 if damage to the log leaves plans
unverified, and otherwise 0, also if plans differ only in their wording.`,
		Example: `  argolog replay --verify --data-dir /var/lib/argolog
  argolog replay --to 412 -n cd
  argolog replay --to "2026-03-01 14:05" -n cd -o yaml`,
		Args: cobra.NoArgs,
	}
	var to history.Point
	source := logFlags(command, "yaml")
	verify := command.Flags().Bool("verify", false, "check that every recorded plan comes out the same")
	command.Flags().Var(&to, "to", "stop at a sequence number, a time, or an age such as 90m")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if !*verify {
			return logs.Ask(command.Context(), source, draw.Replayed, func(log *history.Log) (*history.Replayed, error) {
				return log.Replay(to, source.Namespace, source.Format != "text")
			})
		}
		if source.Namespace != "" || to != (history.Point{}) {
			return errors.New("--verify checks the whole log, so it takes neither -n nor --to")
		}
		var verified *history.Verified
		err := logs.Ask(command.Context(), source, draw.Verified, func(log *history.Log) (_ *history.Verified, err error) {
			verified, err = log.Verify(buildVersion())
			return verified, err
		})
		switch {
		case err == nil && verified.Different > 0:
			return exitCode(1)
		case err == nil && verified.Damaged:
			return exitDamaged
		}
		return err
	}
	return command
}
