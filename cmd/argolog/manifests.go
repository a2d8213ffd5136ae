package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/preview"
)

// manifestFlags adds the flags that plan, render and images share.
func manifestFlags(command *cobra.Command) *preview.Inputs {
	in, flags := &preview.Inputs{}, command.Flags()
	filenameFlag(command, &in.Files, "manifests")
	flags.StringVarP(&in.Namespace, "namespace", "n", "",
		`namespace of the manifests that name none (default "default", or the context's with a cluster)`)
	flags.StringSliceVarP(&in.APIVersions, "api-versions", "a", nil, "optional `APIs` that the cluster has, such as route.openshift.io/v1")
	settings := settingsFlags(flags, os.Getenv)
	command.PreRunE = func(command *cobra.Command, _ []string) (err error) {
		in.Streams = streamsOf(command)
		in.Settings, err = settings()
		return err
	}
	return in
}

// filenameFlag adds -f, and refuses a path that is given without it.
func filenameFlag(command *cobra.Command, paths *[]string, content string) {
	command.Flags().StringArrayVarP(paths, "filename", "f", nil,
		"`path` of a file or folder of "+content+", or - for standard input; may be repeated")
	must(command.MarkFlagFilename("filename", "yaml", "yml", "json"))
	command.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("unexpected argument %q: put -f before each path", args[0])
		}
		return nil
	}
}
