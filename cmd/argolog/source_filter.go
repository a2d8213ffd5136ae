package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
)

// filterFlags adds the flags that choose part of the log.
func filterFlags(command *cobra.Command, source *logSource) func() (history.Filter, error) {
	var filter history.Filter
	var words history.Choice
	flags := command.Flags()
	namespace := flags.Lookup("namespace")
	namespace.Value = listFlag{&filter.Namespaces, func() { source.namespace = filter.Namespaces.Only() }}
	namespace.Usage = "only what concerns these namespaces"
	flags.Var(listFlag{values: &filter.Instances}, "instance", "only what concerns the ArgoCD resources of these names")
	flags.Var(listFlag{values: &words}, "kind", "only what concerns objects of these kinds, such as role,rolebinding")
	flags.Var(&filter.Since, "since", "start at a sequence number, a time, or an age such as 90m, 90d or 2w")
	flags.Var(&filter.Until, "until", "end at a sequence number, a time or an age")
	_ = command.RegisterFlagCompletionFunc("instance", source.completeInstance)
	_ = command.RegisterFlagCompletionFunc("kind", cobra.FixedCompletions(kindWords(""), cobra.ShellCompDirectiveNoFileComp))
	return func() (history.Filter, error) {
		for _, word := range words {
			kind := kinds.Parse(word)
			if kind == nil {
				return filter, fmt.Errorf("--kind: argolog records no kind %q", word)
			}
			filter.Kinds = append(filter.Kinds, kind.Name)
		}
		return filter, nil
	}
}

// listFlag is a flag whose values are separated by commas, and add up if it is repeated.
type listFlag struct {
	values *history.Choice
	// changed, if it is not nil, is called after each use of the flag.
	changed func()
}

func (l listFlag) String() string { return strings.Join(*l.values, ",") }
func (l listFlag) Type() string   { return "list" }

func (l listFlag) Set(text string) error {
	if text == "" {
		return nil
	}
	for value := range strings.SplitSeq(text, ",") {
		value = strings.TrimSpace(value)
		if value == "" {
			return errors.New("a value is missing beside a comma")
		}
		if !slices.Contains(*l.values, value) {
			*l.values = append(*l.values, value)
		}
	}
	if l.changed != nil {
		l.changed()
	}
	return nil
}
