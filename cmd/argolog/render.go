package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/preview"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/internal/text/show"
)

func renderCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "render -f PATH",
		Short: "Print the objects that manifests ask for",
		Long: `Print the objects that the operator would create for the manifests, with no cluster.

Passwords and keys read "(generated)", and owner references are left out. Problems
and assumptions go to standard error. The exit code is 1 if a field is invalid
or a component blocked.`,
		Example: `  argolog render -f argocd.yaml
  kustomize build overlays/prod | argolog render -f - -n cd -a route.openshift.io/v1`,
	}
	manifests := addManifestFlags(command)
	output := outputFlag(command, "yaml", "json")
	unmasked := command.Flags().Bool("unmasked", false, "show the secrets that manifests hold inline")
	_ = command.MarkFlagRequired("filename") // the flag exists
	command.RunE = func(*cobra.Command, []string) error {
		masker := mask.New()
		if *unmasked {
			masker = nil
		}
		return manifests.render(masker, func(r *preview.Rendering) error {
			out := command.OutOrStdout()
			if output.format == "json" {
				return show.JSON(out, map[string]any{"apiVersion": "v1", "kind": "List", "items": r.Objects})
			}
			for _, object := range r.Objects {
				fmt.Fprintln(out, "---")
				if err := printYAML(out, object); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return command
}
