package main

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/store/record"
)

// version is set by the linker.
var version string

// buildVersion returns the version that the linker set or, without one, the version that Go took from the module or from Git.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	}
	return versionOfProgram()
}

// versionOfProgram names a build for which Go knows no version, such as one from a source archive. Different builds
// need different names, or an upgrade would not go in waves. The start of a program has Go's hash of all its sources.
func versionOfProgram() string {
	path, err := os.Executable()
	if err != nil {
		return "dev"
	}
	program, err := os.Open(path)
	if err != nil {
		return "dev"
	}
	defer program.Close() //nolint:errcheck // read only
	start := make([]byte, 64<<10)
	if _, err := io.ReadFull(program, start); err != nil {
		return "dev"
	}
	return "v0.0.0-source-" + record.Sum(start).String()[:12]
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version of this build",
		Example: "  argolog version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "argolog %s %s %s/%s\n", buildVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
}
