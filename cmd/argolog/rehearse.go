package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/rehearse"
	"github.com/argolog/argolog/planners/components"
)

func rehearseCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "rehearse -n NAMESPACE --version VERSION",
		Short: "Show what another version of Argo CD would do to your Applications",
		Long: `Render each Application with the Argo CD that runs and with another version, and show
the differences. It works on any Argo CD, whoever installed it, and changes none of it.
It starts four short-lived pods in Argo CD's namespace, and removes them at the end.
It exits with 0 if all is the same, with 2 if an Application differs or fails only with
the new version, and with 1 if it cannot run or cannot compare most of them.`,
		Example: `  argolog rehearse -n argocd --version v3.5.7
  argolog rehearse -n argocd --version 3.5.x -o markdown`,
		Args: cobra.NoArgs,
	}
	r, flags := &rehearse.Request{}, command.Flags()
	cluster := clusterFlags(flags)
	flags.StringVarP(&r.Namespace, "namespace", "n", "", "the namespace of the Argo CD (default the kubeconfig's)")
	flags.StringVar(&r.Version, "version", "", "the tag or digest to try, with the repositories of the images that run")
	flags.StringVar(&r.To.Server, "image", "", "the whole image to try")
	flags.StringVar(&r.To.Repo, "repo-image", "", "the whole image to try for the repo server, if it has its own")
	flags.StringVar(&r.RedisImage, "redis-image", components.DefaultRedisImage, "the image of Redis, if the namespace runs none")
	flags.DurationVar(&r.Timeout, "timeout", time.Hour, "give up after this long; the pods go then even if the command was killed")
	flags.BoolVar(&r.Unmasked, "unmasked", false, "show the secrets that manifests hold inline")
	outputFlag(command, &r.Format, "text", "json", "markdown")
	command.MarkFlagsOneRequired("version", "image", "repo-image")
	// These are for the operator's Job.
	for name, value := range map[string]*string{"job": &r.Job, "from-image": &r.From.Server, "from-repo-image": &r.From.Repo} {
		flags.StringVar(value, name, "", "")
		must(flags.MarkHidden(name))
	}
	command.RunE = func(command *cobra.Command, _ []string) error {
		if r.Timeout <= 0 {
			return errors.New("--timeout must be more than 0")
		}
		config, namespace, err := cluster()
		if err != nil {
			return err
		}
		if r.Streams, r.Config = streamsOf(command), config; r.Namespace == "" {
			r.Namespace = namespace
		}
		return exitWith(r.Run(command.Context()))
	}
	return command
}
