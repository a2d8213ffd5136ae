package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/cli/logs"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
)

// logFlags adds the flags that all commands that read the log share. Every such command has the formats text and json.
func logFlags(command *cobra.Command, moreFormats ...string) *logs.Source {
	s, flags := &logs.Source{DefaultDir: defaultDataDir()}, command.Flags()
	outputFlag(command, &s.Format, append([]string{"text", "json"}, moreFormats...)...)
	flags.StringVar(&s.DataDir, "data-dir", "",
		"the log's `path`: a data folder, an export, or - for an export on standard input (default $ARGOLOG_DATA_DIR, or /var/lib/argolog)")
	flags.StringVarP(&s.Namespace, "namespace", "n", "", "look only in this namespace")
	flags.BoolVar(&s.Unmasked, "unmasked", false, "show the secrets that resources hold inline, such as env values")
	flags.BoolVar(&s.Cluster, "cluster", false, "read the logs of the operator's pods, which needs permission to exec into them")
	flags.StringVar(&s.PodNamespace, "operator-namespace", "", "with --cluster, where the operator's pods are (default any namespace)")
	flags.StringVar(&s.PodSelector, "operator-selector", logs.DefaultSelector, "with --cluster, the labels of the operator's pods")
	s.Config = clusterFlags(flags)
	command.MarkFlagsMutuallyExclusive("data-dir", "cluster")
	must(command.RegisterFlagCompletionFunc("namespace", completeNamespace(s)))
	command.PreRun = func(command *cobra.Command, _ []string) { s.Streams = streamsOf(command) }
	return s
}

// filterFlags adds the flags that choose part of the log.
func filterFlags(command *cobra.Command, source *logs.Source) func() (history.Filter, error) {
	var filter history.Filter
	var words history.Choice
	flags := command.Flags()
	namespace := flags.Lookup("namespace")
	namespace.Value = valueFlag{kind: "list", set: func(text string) error {
		defer func() { source.Namespace = filter.Namespaces.Only() }()
		return listFlag(&filter.Namespaces).Set(text)
	}}
	namespace.Usage = "only what concerns these namespaces"
	flags.Var(listFlag(&filter.Instances), "instance", "only what concerns the ArgoCD resources of these names")
	flags.Var(listFlag(&words), "kind", "only what concerns objects of these kinds, such as role,rolebinding")
	flags.Var(&filter.Since, "since", "start at a sequence number, a time, or an age such as 90m, 90d or 2w")
	flags.Var(&filter.Until, "until", "end at a sequence number, a time or an age")
	must(command.RegisterFlagCompletionFunc("instance", completeInstance(source)))
	completeWith(command, "kind", kindWords(""))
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
