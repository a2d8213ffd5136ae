package main

import (
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/internal/cli/convert"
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
	}
	r, flags := &convert.Request{Config: clusterFlags(command.Flags())}, command.Flags()
	filenameFlag(command, &r.Files, "rendered manifests")
	flags.StringVarP(&r.Namespace, "namespace", "n", "",
		`namespace of the install (default the context's with a cluster, and "argocd" for manifests that name none)`)
	flags.BoolVar(&r.Cluster, "cluster", false, "read the install from the cluster")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := checkNames("--namespace", []string{r.Namespace}, validation.IsDNS1123Label); err != nil && r.Namespace != "" {
			return err
		}
		return r.Print(command.Context(), streamsOf(command))
	}
	return command
}
