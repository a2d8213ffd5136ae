package main

import (
	"github.com/spf13/cobra"
)

func imagesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "images -f PATH",
		Short: "List the images that manifests need",
		Long: `List every image that the manifests' pods need, one on each line, with no cluster.

Give it the operator's image flags and variables, as it takes them too. The
operator's own image is listed only if a backup or a restore needs it.`,
		Example: `  argolog images -f instances/
  argolog images -f instances/ --image-registry registry.example/mirror`,
	}
	inputs := manifestFlags(command)
	must(command.MarkFlagRequired("filename"))
	command.RunE = func(*cobra.Command, []string) error { return exitWith(inputs.PrintImages()) }
	return command
}
