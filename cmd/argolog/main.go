// Command argolog runs the operator, previews its changes and reads its log.
//
// Each command is one file here, with its help and flags, and a line in rootCommand. What it does is in internal/cli.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/logs"
	"github.com/argolog/argolog/internal/operator"
)

// exitCode is an error that sets the exit code and prints nothing, for a command that has already printed its result.
type exitCode int

// exitInterrupted is what a shell reports for a process that Ctrl-C ended.
const exitInterrupted = 130

func (c exitCode) Error() string { return "exit code " + strconv.Itoa(int(c)) }

// exitWith gives the error for what a command returns: its own, or else one for its exit code.
func exitWith(code int, err error) error {
	if err != nil || code == 0 {
		return err
	}
	return exitCode(code)
}

func main() { os.Exit(execute()) }

func execute() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	root := rootCommand()
	asKubectlPlugin(root, os.Args)
	root.PersistentPreRun = func(command *cobra.Command, _ []string) {
		if command.Name() != "run" { // it never ends
			operator.PaceCollector(ctx, 32<<20, func() uint64 { return 100 })
			streams := streamsOf(command).WithProgress()
			root.SetOut(streams.Out)
			root.SetErr(streams.Err)
		}
	}
	err := root.ExecuteContext(ctx)
	streamsOf(root).Progress().Stop()
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	} else if errors.Is(err, logs.ErrInterrupted) {
		return exitInterrupted
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "argolog:", err)
		return 1
	}
	return 0
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "argolog",
		Short: "Run Argo CD from the ArgoCD resource, preview each change, and explain it afterwards",
		Example: `  argolog plan -f argocd.yaml
  argolog run --data-dir /var/lib/argolog
  argolog why deployment/argocd-repo-server -n cd`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	add := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	add("Before a change:", planCommand(), rehearseCommand(), renderCommand(), imagesCommand(), convertCommand(),
		accessCommand(), catalogueCommand())
	add("In the cluster:", runCommand(), crdsCommand(), backupCommand())
	add("Afterwards, from the log:",
		whyCommand(), statusCommand(), historyCommand(), logCommand(), replayCommand(), exportCommand(), reportCommand())
	root.AddCommand(versionCommand())
	return root
}
