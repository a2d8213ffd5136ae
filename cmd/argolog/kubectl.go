package main

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
)

// asKubectlPlugin adapts the commands to the names under which kubectl runs a plugin, and asks it for completions.
func asKubectlPlugin(root *cobra.Command, args []string) {
	switch strings.TrimSuffix(filepath.Base(args[0]), ".exe") {
	case "kubectl_complete-argolog":
		root.SetArgs(append([]string{cobra.ShellCompRequestCmd}, args[1:]...))
	case "kubectl-argolog":
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl argolog"}
		prefixExamples(root, regexp.MustCompile(`(?m)(^ +|\| )argolog `))
	}
}

func prefixExamples(command *cobra.Command, start *regexp.Regexp) {
	command.Example = start.ReplaceAllString(command.Example, "${1}kubectl argolog ")
	for _, child := range command.Commands() {
		prefixExamples(child, start)
	}
}
