package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/preview"
)

func accessCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "access (SUBJECT | ACTION RESOURCE OBJECT) (-f PATH | --cluster)",
		Short: "Show what a group can do in Argo CD, or who can do something",
		Long: `With the name of a group, user or role, show all that it can do in Argo CD. With an
action, a resource and an object, as in a line of policy, show who can do that.
It reads the policy, the default role and the AppProjects as plan --fail-on=grant
does. With --cluster it works on any Argo CD, and reads no Secrets.`,
		Example: `  argolog access ops -f clusters/prod
  argolog access delete application web --cluster -n cd
  argolog access create exec shop/web --cluster -n cd -o json`,
	}
	q := &preview.Question{Inputs: manifestFlags(command), Config: clusterFlags(command.Flags())}
	command.Flags().BoolVar(&q.Cluster, "cluster", false, "read the live cluster")
	outputFlag(command, &q.Format, "text", "json")
	command.Args = func(_ *cobra.Command, args []string) error {
		if q.Words = args; len(args) != 1 && len(args) != 3 {
			return errors.New("give one group, user or role; or an action, a resource and an object, as in: delete application shop/web")
		}
		return nil
	}
	command.RunE = func(command *cobra.Command, _ []string) error { return q.Answer(command.Context()) }
	return command
}
