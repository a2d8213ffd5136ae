package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/internal/cli/convert"
	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/text/show"
)

func convertCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "convert (-f PATH | --cluster)",
		Short: "Print the ArgoCD resource for an Argo CD from Helm or plain manifests",
		Long: `Print the ArgoCD resource, and its companions, that reproduce an Argo CD that the
Helm chart or the plain manifests installed. It writes nothing to the cluster, and
prints no Secret's value.

Standard error lists what to do first, what was not carried over and what will differ.`,
		Example: `  argolog convert --cluster -n argocd > argocd.yaml
  helm template argocd argo/argo-cd -n argocd -f values.yaml | argolog convert -f -`,
		Args: onlyFlags,
	}
	flags := command.Flags()
	files := flags.StringArrayP("filename", "f", nil, "`path` of a file or folder of rendered manifests, or - for standard input; may be repeated")
	namespace := flags.StringP("namespace", "n", "", `namespace of the install (default the context's with a cluster, and "argocd" for manifests that name none)`)
	live := flags.Bool("cluster", false, "read the install from the cluster")
	cluster := clusterFlags(flags)
	_ = command.MarkFlagFilename("filename", "yaml", "yml", "json") // the flag exists

	read := func() ([]manifest.Object, error) {
		if *live == (len(*files) > 0) {
			return nil, errors.New("give either manifests with -f, or --cluster")
		}
		if !*live {
			return manifest.NewReader().ReadAll(*files, command.InOrStdin(), cmp.Or(*namespace, convert.DefaultNamespace))
		}
		config, contextNamespace, err := cluster()
		if err != nil {
			return nil, err
		}
		client, err := kube.New(config)
		if err != nil {
			return nil, err
		}
		*namespace = cmp.Or(*namespace, contextNamespace)
		return convert.Read(command.Context(), client, *namespace)
	}
	command.RunE = func(*cobra.Command, []string) error {
		if *namespace != "" {
			if err := checkNames("--namespace", []string{*namespace}, validation.IsDNS1123Label); err != nil {
				return err
			}
		}
		objects, err := read()
		if err != nil {
			return err
		}
		result, err := convert.Convert(objects, *namespace)
		if err != nil {
			return errors.New(show.Clean(err.Error()))
		}
		return printConversion(command, result)
	}
	return command
}

func printConversion(command *cobra.Command, result *convert.Result) error {
	for _, object := range result.Objects {
		fmt.Fprintln(command.OutOrStdout(), "---")
		if err := printYAML(command.OutOrStdout(), object); err != nil {
			return err
		}
	}
	out := show.NewPrinter(command.ErrOrStderr())
	section := func(title string, notes []string) {
		if len(notes) > 0 {
			out.Line("%s", show.Bold.Of(title))
		}
		for _, note := range notes {
			out.Line("  %s", note)
		}
	}
	section("Before you apply it", result.Needs)
	section("Not carried over", result.Lost)
	section("What will differ", result.Differs)
	section("What stays where it is", result.Stays)
	section("Warnings", result.Warnings)
	return out.Flush()
}
