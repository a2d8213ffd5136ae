package main

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/internal/cli/github"
)

func catalogueCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "catalogue",
		Short: "Fetch the list of Argo CD's releases and advisories",
		Long: `Print a catalogue of Argo CD's releases and security advisories, as GitHub has them
today. Give the file to the operator and to plan with --catalogue. It decides the
default version, what a version such as 3.5.x means, and which versions are
reported as vulnerable. GITHUB_TOKEN, if it is set, raises GitHub's rate limit.`,
		Example: `  argolog catalogue > catalogue.yaml
  argolog catalogue --built-in`,
		Args: cobra.NoArgs,
	}
	client := github.Client{Token: os.Getenv("GITHUB_TOKEN"), Note: func(message string) { command.PrintErrln(message) }}
	command.Flags().StringVar(&client.URL, "github-url", "https://api.github.com", "the `address` of GitHub's API, or of a proxy for it")
	command.Flags().DurationVar(&client.MaxWait, "max-wait", 2*time.Minute, "how long a request may wait for GitHub's rate limit")
	builtIn := command.Flags().Bool("built-in", false, "print the catalogue of this build, and ask nobody")
	command.RunE = func(*cobra.Command, []string) (err error) {
		made := catalogue.BuiltIn()
		if !*builtIn {
			if made, err = client.Catalogue(command.Context(), time.Now()); err != nil {
				return err
			}
		}
		text, err := yaml.Marshal(made)
		if err == nil {
			_, err = command.OutOrStdout().Write(text)
		}
		return err
	}
	return command
}

// readCatalogue gives the built-in catalogue, with what the file at path adds.
func readCatalogue(path string) (*catalogue.Catalogue, error) {
	if path == "" {
		return catalogue.BuiltIn(), nil
	}
	text, err := os.ReadFile(path) //nolint:gosec // the user names the file
	if err != nil {
		return nil, fmt.Errorf("--catalogue: %w", err)
	}
	given, err := catalogue.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("--catalogue: %s: %w", path, err)
	}
	return catalogue.Merge(catalogue.BuiltIn(), given), nil
}
