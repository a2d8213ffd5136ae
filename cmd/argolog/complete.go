package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/logs"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/store/record"
)

func completeWith(command *cobra.Command, flag string, words []string) {
	must(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

// offer gives a word for each of some objects.
func offer(refs []record.Ref, word func(record.Ref) string) (words []string, _ cobra.ShellCompDirective) {
	for _, ref := range refs {
		words = append(words, show.Clean(word(ref)))
	}
	slices.Sort(words)
	return slices.Compact(words), cobra.ShellCompDirectiveNoFileComp
}

func completeNamespace(s *logs.Source) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return offer(s.Objects(record.Ref{Kind: kinds.ArgoCD}), func(ref record.Ref) string { return ref.Namespace })
	}
}

func completeInstance(s *logs.Source) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return offer(s.Objects(record.Ref{Kind: kinds.ArgoCD, Namespace: s.Namespace}), func(ref record.Ref) string { return ref.Name })
	}
}

// completeObject offers kinds, and after the slash the objects of that kind.
func completeObject(s *logs.Source) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		word, _, named := strings.Cut(typed, "/")
		if pattern, err := history.ParseRef([]string{word, "any"}, s.Namespace); named && err == nil {
			pattern.Name = ""
			return offer(s.Objects(pattern), func(ref record.Ref) string { return word + "/" + ref.Name })
		}
		return kindWords("/"), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
}

func kindWords(suffix string) (words []string) {
	for _, kind := range kinds.All() {
		if kind.Use != kinds.Presence {
			words = append(words, strings.ToLower(kind.Name)+suffix)
		}
	}
	return words
}
