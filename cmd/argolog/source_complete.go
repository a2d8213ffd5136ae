package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/store/record"
)

// complete offers a word for each object in the log that matches a pattern. It never contacts a cluster.
func (s *logSource) complete(command *cobra.Command, pattern record.Ref, word func(record.Ref) string) (words []string, _ cobra.ShellCompDirective) {
	if s.cluster || s.dataDir == "-" {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	if log, err := s.open(command, nil); err == nil {
		defer log.Close() //nolint:errcheck // read only
		for _, ref := range log.LatestObjects(pattern) {
			words = append(words, show.Clean(word(ref)))
		}
	}
	slices.Sort(words)
	return slices.Compact(words), cobra.ShellCompDirectiveNoFileComp
}

func (s *logSource) completeNamespace(command *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	return s.complete(command, record.Ref{Kind: kinds.ArgoCD}, func(ref record.Ref) string { return ref.Namespace })
}

func (s *logSource) completeInstance(command *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	return s.complete(command, record.Ref{Kind: kinds.ArgoCD, Namespace: s.namespace}, func(ref record.Ref) string { return ref.Name })
}

// completeObject offers kinds, and after the slash the objects of that kind.
func (s *logSource) completeObject(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	word, _, named := strings.Cut(typed, "/")
	if pattern, err := history.ParseRef([]string{word, "any"}, s.namespace); named && err == nil {
		pattern.Name = ""
		return s.complete(command, pattern, func(ref record.Ref) string { return word + "/" + ref.Name })
	}
	return kindWords("/"), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

func kindWords(suffix string) (words []string) {
	for _, kind := range kinds.All() {
		if kind.Use != kinds.Presence {
			words = append(words, strings.ToLower(kind.Name)+suffix)
		}
	}
	return words
}
